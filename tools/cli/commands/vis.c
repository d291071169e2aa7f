/* cleave vis: a new PVS for a finished level. */
#include "cli/commands/commands.h"
#include "common/console.h"

int vis_level(const char *path, clv_compile_options options, uint32_t hidden) {
    console screen = console_open();
    screen.hidden = hidden;
    options.observer = console_observer(&screen);
    clv_error error;
    const bool done = can_change_in_place(path, &error) && clv_vis_file(path, &options, &error);
    console_flush(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

int run_vis(int argc, char **argv) {
    clv_compile_options options = clv_compile_defaults();
    const flag flags[] = {
        VIS_FLAG(&options),
        {"portals", "FILE.prt", "use these portals: any compiler's", take_text, &options.portal_file, 0},
        AMBIENT_FLAG(&options),
        THREADS_FLAG(&options),
        {0},
    };
    const command spec = {
        "cleave vis", "LEVEL.bsp",
        "Replaces the PVS of a Quake, Half-Life, Quake 2 or Quake 3 level, and Quake 2's PHS.\n"
        "The portals come from the file, or else from LEVEL.prt.",
        "cleave vis cloister.bsp --vis fast", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    return status == KEEP_GOING ? vis_level(input, options, 0) : status;
}
