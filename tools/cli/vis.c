#include "cli/commands.h"
#include "cli/console.h"

int run_vis(int argc, char **argv) {
    clv_compile_options options = clv_compile_defaults();
    const flag flags[] = {
        {"vis", "none|fast|full",
         "how tight a PVS to compute; by default full. For study: flood, textbook, sampled", take_vis,
         &options.vis, 0},
        {"portals", "FILE.prt", "use these portals: PRT1, PRT2 or PRT1-AM", take_text, &options.portal_file,
         0},
        {"no-ambient", "KIND,...", "no ambient sound from sky, water, slime or lava", take_silent,
         &options.silent, 0},
        {"threads", "N", "by default one for each core", take_threads, &options.threads, 0},
        {0},
    };
    const command spec = {"cleave vis", "LEVEL.bsp",
                          "Replaces a level's PVS. The portals come from the file, or else from LEVEL.prt.",
                          "cleave vis cloister.bsp --vis fast", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    console screen = console_open();
    options.observer = console_observer(&screen);
    clv_error error;
    return clv_vis_file(input, &options, &error) ? EXIT_DONE : report_failure(&error);
}
