/* cleave light: new lightmaps for a finished level. */
#include "cli/commands/commands.h"
#include "common/console.h"

int light_level(const char *path, clv_compile_options options, uint32_t hidden) {
    console screen = console_open();
    screen.hidden = hidden;
    options.observer = console_observer(&screen);
    clv_error error;
    const bool done = can_change_in_place(path, &error) && clv_light_file(path, &options, &error);
    console_flush(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

int run_light(int argc, char **argv) {
    clv_compile_options options = clv_compile_defaults();
    const flag flags[] = {
        LIGHT_FLAGS(&options),
        {"game", "DIR", "a game's folder, for the palette of a level that has none", take_text, &options.game,
         0},
        {"palette", "FILE", "that palette", take_text, &options.palette, 0},
        THREADS_FLAG(&options),
        {0},
    };
    const command spec = {"cleave light", "LEVEL.bsp",
                          "Replaces a level's lightmaps, and LEVEL.lit where its light has colour.",
                          "cleave light cloister.bsp --final", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    return status == KEEP_GOING ? light_level(input, options, 0) : status;
}
