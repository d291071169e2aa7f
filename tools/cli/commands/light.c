/* cleave light: new lightmaps for a finished level. */
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "common/console.h"
#include "common/say.h"

int light_level(const char *path, clv_compile_options options, uint32_t hidden) {
    console screen = console_open();
    screen.hidden = hidden;
    options.observer = console_observer(&screen);
    clv_error error;
    const bool done = can_change_in_place(path, &error) && clv_light_file(path, &options, &error);
    console_flush(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

/* For a target that was not given: the flag cannot name this one. */
#define NO_TARGET CLV_DIALECT_QUAKE3

/* The file says which game it is for, so --target can only make sure. */
static int find_game(const char *path, clv_dialect target, clv_dialect *game) {
    clv_error error;
    clv_level *level = open_level(path, NULL, &error);
    if (!level) return report_failure(&error);
    const clv_conventions conventions = clv_level_conventions(level);
    clv_level_free(level);
    *game = conventions.dialect;
    if (target == NO_TARGET || target == *game) return KEEP_GOING;
    say("%s: error: this is a %s level, and --target names another game; leave that out, or compile the map "
        "for it\n",
        path, conventions.game);
    return EXIT_BAD_INPUT;
}

static int light_command(clv_arena *arena, int argc, char **argv) {
    clv_compile_options options = clv_compile_defaults();
    clv_dialect target = NO_TARGET;
    bool is_final = false;
    text_list wad_paths = {.arena = arena};
    const flag flags[] = {
        LIGHT_FLAGS(&options, &is_final),
        {"target", TARGET_NAMES, "refuse a level of any other game", take_target, &target, 0},
        {"wad-path", "DIR", "a folder to search for the WADs that a level refers to; may be repeated",
         take_another_text, &wad_paths, 0},
        {"game", "DIR", "a game's folder, for the textures and palette that a level lacks", take_text,
         &options.game, 0},
        {"palette", "FILE", "that palette", take_text, &options.palette, 0},
        THREADS_FLAG(&options),
        {0},
    };
    const command spec = {
        "cleave light", "LEVEL.bsp",
        "Replaces the lightmaps of a Quake, Half-Life or Quake 2 level, each with its game's look, and\n"
        "Quake's LEVEL.lit where the light has colour.",
        "cleave light cloister.bsp --final", flags};
    const char *input = NULL;
    int status = parse_arguments(&spec, argc, argv, &input);
    if (status == KEEP_GOING && (is_final || target != NO_TARGET))
        status = find_game(input, target, &options.target);
    if (status != KEEP_GOING) return status;
    if (is_final) make_light_final(&options.light, options.target);
    return use_wad_paths(&options, &wad_paths) ? light_level(input, options, 0) : report_out_of_memory();
}

int run_light(int argc, char **argv) {
    return run_with_arena(light_command, argc, argv);
}
