#include "base/system.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/clash_flags.h"
#include "cli/light_flags.h"
#include "walk/frame.h"
#include "walk/play.h"
#include "walk/tour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 16384, MOST_ANISOTROPY = 16, LATEST_TIME = 3600 };

typedef struct {
    level_source source;
    const char *screenshot;
    clv_vec3 eye; /* like the angles, not a number where the command line does not say */
    float yaw, pitch, time;
    settings chosen;
    clv_game_mode mode;
    int32_t size[2];
    uint32_t first_clash;
    bool tours, turn_bench, full_screen, flying;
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

static bool read_within(float *number, const char *value, float least, float most) {
    return !take_number(number, value) && *number >= least && *number <= most;
}

static const char *take_fov(void *fov, const char *value) {
    return read_within(fov, value, LEAST_FOV, MOST_FOV) ? NULL : "degrees from 1 to 179";
}

static const char *take_brightness(void *brightness, const char *value) {
    return read_within(brightness, value, LEAST_BRIGHTNESS, MOST_BRIGHTNESS) ? NULL
                                                                             : "a number from 0.25 to 8";
}

static const char *take_sensitivity(void *sensitivity, const char *value) {
    return read_within(sensitivity, value, LEAST_SENSITIVITY, MOST_SENSITIVITY) ? NULL
                                                                                : "a number from 0.1 to 20";
}

static const char *take_time(void *seconds, const char *value) {
    return read_within(seconds, value, 0, LATEST_TIME) ? NULL : "seconds from 0 to 3600";
}

static const char *take_anisotropy(void *samples, const char *value) {
    float number = 0;
    if (!read_within(&number, value, 1, MOST_ANISOTROPY)) return "a number from 1 to 16";
    *(uint32_t *)samples = (uint32_t)number;
    return NULL;
}

/* The place of a word in a list that commas and spaces part, or CLV_NONE. */
static uint32_t find_word(const char *list, const char *word, size_t length) {
    for (uint32_t place = 0; *list; place++, list += strspn(list, ", ")) {
        if (strcspn(list, ",") == length && strncmp(list, word, length) == 0) return place;
        list += strcspn(list, ",");
    }
    return CLV_NONE;
}

static const char *take_overlays(void *overlays, const char *value) {
    do {
        const uint32_t place = find_word(OVERLAY_NAMES, value, strcspn(value, ","));
        if (place == CLV_NONE) return "some of " OVERLAY_NAMES;
        *(uint32_t *)overlays |= 1u << place;
        value += strcspn(value, ",");
    } while (*value++);
    return NULL;
}

static const char *take_mode(void *mode, const char *value) {
    const uint32_t place = find_word("easy, normal, hard, deathmatch", value, strlen(value));
    if (place == CLV_NONE) return "easy, normal, hard or deathmatch";
    *(clv_game_mode *)mode = place;
    return NULL;
}

static void take_place(const request *asked, session *walk) {
    if (asked->source.clashes) tour_step(walk, (int32_t)asked->first_clash - 1);
    clv_camera camera = session_camera(walk);
    if (!isnan(asked->eye.x)) camera.eye = asked->eye;
    if (!isnan(asked->yaw)) camera.yaw = asked->yaw;
    if (!isnan(asked->pitch)) camera.pitch = asked->pitch;
    avatar_place(&walk->user, &camera);
    walk->user.flying |= asked->flying || asked->screenshot || asked->turn_bench;
    session_advance(walk, &(steering){0}, asked->time);
}

static bool save_picture(session *walk, const char *path, clv_error *error) {
    frame_draw(walk);
    if (walk->counting) { /* the statistics show the frame before */
        frame_finish_count(walk);
        frame_draw(walk);
    }
    return display_save_png(walk->screen, path, error);
}

static bool play_and_watch(const request *asked, session *walk, uint64_t stamp, clv_error *error) {
    watcher watch;
    if (!watcher_start(&watch, &asked->source, stamp, error)) return false;
    if (asked->full_screen) display_toggle_full_screen(walk->screen);
    play(walk, &watch);
    if (watcher_stop(&watch)) return true;
    fflush(stdout);
    display_close(walk->screen);
    _Exit(EXIT_DONE);
}

static bool run_session(const request *asked, display *screen, loaded_level loaded, uint64_t stamp,
                        clv_error *error) {
    const double start = clv_seconds() - loaded.seconds;
    session walk;
    bool done = session_open(&walk, screen, loaded, asked->mode, &asked->chosen, error);
    screen->gl.Finish();
    if (done && asked->turn_bench) fprintf(stderr, "opened in %.3f s\n", clv_seconds() - start);
    if (done) take_place(asked, &walk);
    if (done && asked->turn_bench) bench_turn(&walk);
    if (done && asked->screenshot) done = save_picture(&walk, asked->screenshot, error);
    if (done && !asked->turn_bench && !asked->screenshot) done = play_and_watch(asked, &walk, stamp, error);
    session_close(&walk);
    return done;
}

static int walk_level(const request *asked) {
    const uint64_t stamp = source_stamp(&asked->source);
    loaded_level loaded = source_load(&asked->source);
    clv_error error = loaded.error;
    const display_kind kind = asked->screenshot   ? DISPLAY_HIDDEN
                              : asked->turn_bench ? DISPLAY_FOR_TIMING
                                                  : DISPLAY_WINDOW;
    display screen = {0};
    const bool ready = loaded.level && display_open(&screen, asked->size[0], asked->size[1], kind, &error);
    const bool done = ready && run_session(asked, &screen, loaded, stamp, &error);
    if (!ready) loaded_level_free(&loaded);
    display_close(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

int main(int argc, char **argv) {
    clv_arena arena = {0};
    text_list wad_paths = {CLV_ALLOC(&arena, const char *, (size_t)argc), 0};
    request asked = {.source.options = clv_compile_defaults(),
                     .eye.x = NAN,
                     .yaw = NAN,
                     .pitch = NAN,
                     .first_clash = 1,
                     .chosen = settings_defaults(),
                     .mode = CLV_GAME_NORMAL,
                     .size = {1280, 720}};
    clv_compile_options *options = &asked.source.options;
    settings *chosen = &asked.chosen;
    clash_request clashes = {.options = clv_clash_defaults()};
    const flag flags[] = {
        {"eye", "X,Y,Z", "where to start; by default the player's start", take_point, &asked.eye, 0},
        {"yaw", "D", "degrees anticlockwise from +X", take_number, &asked.yaw, 0},
        {"pitch", "D", "degrees down from level", take_number, &asked.pitch, 0},
        {"fly", NULL, "start in flight", take_switch, &asked.flying, 0},
        {"mode", "NAME", "whose entities: easy, normal (the default), hard or deathmatch", take_mode,
         &asked.mode, 0},
        {"fov", "D", "degrees across at 4:3; by default 90", take_fov, &chosen->fov, 0},
        {"brightness", "N", "by default 1; more lifts the shadows", take_brightness,
         &chosen->drawing.brightness, 0},
        {"pixelated", NULL, "show texels as sharp squares", take_switch, &chosen->drawing.pixelated, 0},
        {"anisotropy", "N", "samples of a slanted texture; by default 4", take_anisotropy,
         &chosen->drawing.anisotropy, 0},
        {"sensitivity", "N", "of the mouse; by default 1", take_sensitivity, &chosen->sensitivity, 0},
        {"invert-mouse", NULL, "moving the mouse forward looks down", take_switch, &chosen->invert_mouse, 0},
        {"size", "WxH", "by default 1280x720", take_size, asked.size, 0},
        {"fullscreen", NULL, "fill the screen", take_switch, &asked.full_screen, 0},
        {"show", "NAME,...", "overlays, such as stats,leaves,portals,map", take_overlays, &chosen->overlays,
         0},
        {"time", "S", "let the level run for some seconds first", take_time, &asked.time, 0},
        {"screenshot", "OUT.png", "save one picture and exit; needs no display", take_text, &asked.screenshot,
         0},
        {"turn-bench", NULL, "time one full turn on the spot and exit", take_switch, &asked.turn_bench, 0},
        {"game", "DIR", "a game's folder, for its WADs and palette", take_text, &options->game, 0},
        {"palette", "FILE", "the palette of the level's textures", take_text, &options->palette, 0},
        {"wad-path", "DIR", "for a source: a folder to search for WADs", take_another_text, &wad_paths, 0},
        {"vis", "none|fast|full", "for a source: how tight a PVS to compute", take_vis, &options->vis, 0},
        {"no-light", NULL, "for a source: make no lightmaps", take_negation, &options->light.enabled, 0},
        LIGHT_FLAGS(&options->light),
        {"scale", "N", "map units in one of a mesh's: 32 for metres", take_scale, &options->scale, 0},
        {"up", "y|z", "a mesh's up axis", take_up, &options->up, 0},
        {"allow-leaks", NULL, "for a source: walk it even if it leaks", take_switch, &options->allow_leaks,
         0},
        {"clashes", NULL, "for a source: tour its clashes, with K and J", take_switch, &asked.tours, 0},
        {"against", "B", "tour its clashes with this model instead", take_text, &asked.source.against, 0},
        {"first-clash", "N", "where the tour starts; by default 1", take_count, &asked.first_clash, 0},
        CLASH_FLAGS(clashes),
        {0},
    };
    const command spec = {
        "cleave walk", "LEVEL.bsp|IN",
        "Walks through a level, and loads it again whenever its file is saved. A source is\n"
        "compiled in memory. W A S D move, the mouse looks, H lists the other keys and Esc quits.",
        "cleave walk maps/cloister.map --show stats,map", flags};
    int status = wad_paths.items ? parse_arguments(&spec, argc, argv, &asked.source.path) : EXIT_BAD_INPUT;
    options->wad_paths = wad_paths.items;
    options->wad_path_count = wad_paths.count;
    if (status == KEEP_GOING && asked.screenshot &&
        (clv_name_ends(asked.screenshot, ".map") || clv_name_ends(asked.screenshot, ".bsp")))
        status = usage_error(&spec, "--screenshot takes the picture's name, not '%s'", asked.screenshot);
    if (asked.tours || asked.source.against) asked.source.clashes = &clashes.options;
    if (status == KEEP_GOING && asked.source.clashes && clv_name_ends(asked.source.path, ".bsp"))
        status = usage_error(&spec, "clashes are found in a model or a .map, not in a .bsp");
    clv_error error;
    if (status == KEEP_GOING && !gather_rules(&clashes, &error)) status = report_failure(&error);
    if (!asked.screenshot && !asked.turn_bench) options->cache = clv_cache_create(NULL); /* for each save */
    if (status == KEEP_GOING) status = walk_level(&asked);
    clv_cache_free(options->cache);
    clv_arena_free(&clashes.arena);
    clv_arena_free(&arena);
    return status;
}
