#include "support/screen.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

/* The sanitizer guesses the bounds of a loaded module's thread-local block from its address. When Mesa's
 * falls 16 bytes into a page the guess is wrong, and the leak check crashes (google/sanitizers#1322).
 * Leaks are found without those bounds. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
#endif

/* Mesa leaks a little from modules that it has unloaded, which no suppression can name. */
int open_screen(void **state) {
    static display screen;
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    clv_error error;
    const bool opened = display_open(&screen, WIDTH, HEIGHT, DISPLAY_HIDDEN, &error);
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    if (!opened) print_error("%s\n", error.message);
    *state = &screen;
    return !opened;
}

void open_session(session *walk, void **state, clv_level *level, const clv_palette *palette) {
    loaded_level loaded = {level, .has_palette = palette != NULL};
    if (palette) loaded.palette = *palette;
    const settings chosen = settings_defaults();
    if (!session_open(walk, *state, loaded, CLV_GAME_NORMAL, &chosen, &loaded.error))
        fail_msg("%s", loaded.error.message);
}

clv_level *finish_room(map *source) {
    clv_level *level = compile_room(source);
    source->level = NULL;
    map_free(source);
    return level;
}

void look_from(session *walk, clv_vec3 eye, float yaw, float pitch) {
    avatar_place(&walk->user, &(clv_camera){eye, .yaw = yaw, .pitch = pitch});
}

const picture *draw(session *walk) {
    static picture shown;
    frame_draw(walk);
    display_read_pixels(walk->screen, shown.rgb[0][0]);
    assert_int_equal(walk->screen->gl.GetError(), GL_NO_ERROR);
    return &shown;
}

uint32_t count_differences(const picture *a, const picture *b) {
    uint32_t count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += memcmp(a->rgb[y][x], b->rgb[y][x], 3) != 0;
    return count;
}
