#include "base/system.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "walk/play.h"

#include <math.h>
#include <stdio.h>

enum { TURN_FRAMES = 128, LARGEST_SIDE = 16384 };

typedef struct {
    const char *input, *screenshot;
    clv_compile_options options;
    clv_camera camera; /* not a number where the command line does not say */
    int32_t size[2];
    bool turn_bench;
} request;

static const char *take_size(void *size, const char *value) {
    float sides[2];
    const bool read = read_number_list(value, 'x', sides, 2);
    for (uint32_t i = 0; i < 2; i++) {
        if (!read || sides[i] < 1 || sides[i] > LARGEST_SIDE)
            return "a width and a height such as 1280x720, up to 16384";
        ((int32_t *)size)[i] = (int32_t)sides[i];
    }
    return NULL;
}

static const char *take_fov(void *fov, const char *value) {
    float *degrees = fov;
    return take_number(fov, value) || *degrees < 1 || *degrees > 179 ? "degrees from 1 to 179" : NULL;
}

static clv_camera camera_for(const request *asked, const clv_level *level) {
    clv_camera camera = world_start(level);
    if (!isnan(asked->camera.eye.x)) camera.eye = asked->camera.eye;
    if (!isnan(asked->camera.yaw)) camera.yaw = asked->camera.yaw;
    camera.pitch = asked->camera.pitch;
    camera.fov = asked->camera.fov;
    return camera;
}

static void bench_turn(world *place, display *screen, clv_camera camera) {
    world_draw(place, screen, camera); /* drivers compile shaders at the first draw */
    screen->gl.Finish();
    const double start = clv_seconds();
    for (uint32_t frame = 0; frame < TURN_FRAMES; frame++) {
        camera.yaw += 360.0f / TURN_FRAMES;
        world_draw(place, screen, camera);
        screen->gl.Flush();
    }
    screen->gl.Finish();
    printf("%.1f fps\n", TURN_FRAMES / (clv_seconds() - start));
}

static bool use_world(const request *asked, world *place, display *screen, clv_error *error) {
    const clv_camera camera = camera_for(asked, place->level);
    if (asked->turn_bench) bench_turn(place, screen, camera);
    if (asked->screenshot) {
        world_draw(place, screen, camera);
        return display_save_png(screen, asked->screenshot, error);
    }
    if (!asked->turn_bench) {
        fputs(PLAY_KEYS "\n", stderr);
        const clv_camera last = play(place, screen, asked->input, camera);
        printf("--eye %.2f,%.2f,%.2f --yaw %.1f --pitch %.1f\n", last.eye.x, last.eye.y, last.eye.z, last.yaw,
               last.pitch);
    }
    return true;
}

static bool show_level(const request *asked, const clv_level *level, bool just_compiled, clv_error *error) {
    clv_palette palette;
    const bool seeks_palette =
        !just_compiled && (asked->options.palette || !clv_level_describe(level).has_palette);
    if (seeks_palette && !clv_find_palette(asked->input, &asked->options, &palette, error)) return false;
    display screen;
    world place = {0};
    const bool done = display_open(&screen, asked->size[0], asked->size[1],
                                   asked->screenshot || asked->turn_bench, error) &&
                      world_open(&place, level, seeks_palette ? &palette : NULL, error) &&
                      use_world(asked, &place, &screen, error);
    world_close(&place);
    display_close(&screen);
    return done;
}

static int walk(const request *asked) {
    const bool is_source = clv_name_ends(asked->input, ".map") || clv_is_mesh_path(asked->input);
    clv_error error;
    clv_level *level =
        is_source ? clv_compile(asked->input, &asked->options, &error) : clv_level_load(asked->input, &error);
    const bool done = level && show_level(asked, level, is_source, &error);
    clv_level_free(level);
    return done ? EXIT_DONE : report_failure(&error);
}

int main(int argc, char **argv) {
    console messages = console_open();
    clv_arena arena = {0};
    text_list wad_paths = {CLV_ALLOC(&arena, const char *, (size_t)argc), 0};
    request asked = {.options = clv_compile_defaults(), .camera = clv_camera_defaults(), .size = {1280, 720}};
    asked.camera.eye.x = asked.camera.yaw = NAN;
    asked.options.observer = console_observer(&messages);
    const flag flags[] = {
        {"eye", "X,Y,Z", "where to start; by default the player's start", take_point, &asked.camera.eye, 0},
        {"yaw", "D", "degrees anticlockwise from +X", take_number, &asked.camera.yaw, 0},
        {"pitch", "D", "degrees down from level", take_number, &asked.camera.pitch, 0},
        {"fov", "D", "degrees across at 4:3; by default 90", take_fov, &asked.camera.fov, 0},
        {"size", "WxH", "by default 1280x720", take_size, asked.size, 0},
        {"screenshot", "OUT.png", "save one picture and exit; needs no display", take_text, &asked.screenshot,
         0},
        {"turn-bench", NULL, "time one full turn on the spot and exit", take_switch, &asked.turn_bench, 0},
        {"game", "DIR", "a game's folder, for its WADs and palette", take_text, &asked.options.game, 0},
        {"palette", "FILE", "the palette of the level's textures", take_text, &asked.options.palette, 0},
        {"wad-path", "DIR", "for a .map: a folder to search for WADs", take_another_text, &wad_paths, 0},
        {"allow-leaks", NULL, "for a .map: walk it even if it leaks", take_switch, &asked.options.allow_leaks,
         0},
        {0},
    };
    const command spec = {"cleave walk", "LEVEL.bsp|IN.map",
                          "Walks through a level. A .map is compiled first, in memory.\n" PLAY_KEYS,
                          "cleave walk maps/cloister.map --screenshot cloister.png", flags};
    int status = wad_paths.items ? parse_arguments(&spec, argc, argv, &asked.input) : EXIT_BAD_INPUT;
    asked.options.wad_paths = wad_paths.items;
    asked.options.wad_path_count = wad_paths.count;
    if (status == KEEP_GOING && asked.screenshot &&
        (clv_name_ends(asked.screenshot, ".map") || clv_name_ends(asked.screenshot, ".bsp")))
        status = usage_error(&spec, "--screenshot takes the picture's name, not '%s'", asked.screenshot);
    if (status == KEEP_GOING) status = walk(&asked);
    clv_arena_free(&arena);
    return status;
}
