#include "support/files.h"
#include "support/oracles.h"
#include "walk/world.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { WIDTH = 320, HEIGHT = 180 };

typedef struct {
    uint8_t rgb[HEIGHT][WIDTH][3];
} picture;

static display screen;

static uint32_t draw(world *place, clv_camera camera, picture *result) {
    const uint32_t calls = world_draw(place, &screen, camera);
    display_read_pixels(&screen, result->rgb[0][0]);
    assert_int_equal(screen.gl.GetError(), GL_NO_ERROR);
    return calls;
}

static void check_culling(const clv_level *level, uint64_t seed) {
    static picture culled, whole;
    world place;
    assert_true(world_open(&place, level, NULL, NULL));
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    for (int trial = 0; trial < 40; trial++) {
        clv_camera camera = clv_camera_defaults();
        do camera.eye = clv_narrow(random_point(&seed, bounds.min, bounds.max));
        while (
            clv_sweep_box(
                level, &(clv_sweep){camera.eye, camera.eye, {{-4, -4, -4}, {4, 4, 4}}, .mask = CLV_BLOCKS_SIGHT})
                .start_solid);
        camera.yaw = (float)uniform(&seed, 0, 360);
        camera.pitch = (float)uniform(&seed, -45, 45);
        assert_in_range(draw(&place, camera, &culled), 1, 4);
        camera.skip_pvs = camera.skip_frustum = true;
        draw(&place, camera, &whole);
        assert_true(memcmp(&culled, &whole, sizeof whole) == 0);
        int black = 0; /* the background shows only through a hole */
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            black += memcmp(culled.rgb[i / WIDTH][i % WIDTH], "\0\0", 3) == 0;
        assert_in_range(black, 0, 2);
    }
    world_close(&place);
}

static void culling_does_not_change_the_picture(void **state) {
    clv_level *sample = compile_sample();
    check_culling(sample, 15);
    clv_level_free(sample);
    map *maze = map_with_maze(16);
    check_culling(compile(maze), 17);
    map_free(maze);
}

static void paint(clv_level *level, const char *name, uint8_t left, uint8_t right) {
    uint8_t *pixels = CLV_ALLOC(&level->arena, uint8_t, (size_t)64 * 64);
    for (int i = 0; i < 64 * 64; i++) pixels[i] = i % 64 < 32 ? left : right;
    CLV_EACH (clv_texture, texture, level->textures)
        if (strcmp(texture->name, name) == 0) texture->mips[0] = pixels;
}

static void assert_pixel(const picture *shown, int x, int red, int green, int blue) {
    const int expected[3] = {red, green, blue};
    const uint8_t *pixel = shown->rgb[HEIGHT / 2][x];
    for (int channel = 0; channel < 3; channel++) assert_near(pixel[channel], expected[channel], 2);
}

/* Looking down from 120 units, a pixel is a unit of the floor. */
static void textures_lightmaps_and_holes_show_where_they_should(void **state) {
    static picture shown;
    map *source = map_with_room();
    add_entity(source, "func_illusionary");
    add_box(source, V(64, -64, 0), V(128, 64, 1), "{grate");
    clv_level *level = compile_room(source);
    const clv_palette palette = {.rgb = {[1] = {200, 0, 0}, [2] = {0, 100, 0}, [3] = {0, 0, 100}}};
    paint(level, "wall", 1, 2);
    paint(level, "{grate", 3, 255);
    const clv_camera camera = {{0, 0, 120}, .yaw = 90, .pitch = 90, .fov = 90};
    world place;
    assert_true(world_open(&place, level, &palette, NULL));
    assert_int_equal(draw(&place, camera, &shown), 2);
    assert_pixel(&shown, WIDTH / 2 + 16, 221, 0, 0); /* floors are shaded 1.1 */
    assert_pixel(&shown, WIDTH / 2 + 48, 0, 110, 0);
    assert_pixel(&shown, WIDTH / 2 - 16, 0, 110, 0);
    assert_pixel(&shown, WIDTH / 2 + 80, 0, 0, 110);
    assert_pixel(&shown, WIDTH / 2 + 112, 0, 110, 0);
    world_close(&place);

    for (int i = 0; i < 17 * 17; i++) CLV_PUSH(&level->arena, level->light, 64);
    CLV_EACH (clv_face, face, level->faces) face->light = face->styles[0] = 0;
    assert_true(world_open(&place, level, &palette, NULL));
    draw(&place, camera, &shown);
    assert_pixel(&shown, WIDTH / 2 + 16, 100, 0, 0);
    world_close(&place);
    map_free(source);
}

/* Mesa leaks a little from modules that it has unloaded, which no suppression can name. */
static int open_display(void **state) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    clv_error error;
    const bool opened = display_open(&screen, WIDTH, HEIGHT, true, &error);
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    if (!opened) print_error("%s\n", error.message);
    return !opened;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_does_not_change_the_picture),
        cmocka_unit_test(textures_lightmaps_and_holes_show_where_they_should),
    };
    return cmocka_run_group_tests(tests, open_display, NULL);
}
