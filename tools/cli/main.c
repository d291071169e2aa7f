/* cleave, which is also one of ericw-tools' or Half-Life's tools when it is run under that name. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "platform/os.h"

#include <string.h>

static const subcommand subcommands[] = {
    {"compile", "compile a .map or a mesh into a .bsp", run_compile},
    {"vis", "compute the PVS of a .bsp, in place", run_vis},
    {"verify", "judge the structure, hulls and PVS of any .bsp", run_verify},
    {"light", "compute the lightmaps of a .bsp, in place", run_light},
    {"compare", "measure maps under several algorithms, in one table", run_compare},
    {"plot", "draw a level's tree, portals and PVS, or a comparison", run_plot},
    {"walk", "walk through a .bsp, a .map or a mesh", run_walk},
    {"info", "show what a .bsp holds", run_info},
    {"trace", "cast a ray or sweep a box through a .bsp", run_trace},
    {"clash", "list what overlaps, within a model or between two", run_clash},
    {"export", "write a .bsp as glTF or OBJ", run_export},
    {"generate", "write a seeded .map of any size", run_generate},
    {0},
};

static const subcommand other_names[] = {
    {"qbsp", .run = run_as_qbsp},   {"vis", .run = run_as_vis},
    {"light", .run = run_as_light}, {"hlcsg", .run = run_as_hlcsg},
    {"hlbsp", .run = run_as_hlbsp}, {"hlvis", .run = run_as_hlvis},
    {"hlrad", .run = run_as_hlrad}, {0},
};

/* This must come before a statically linked libgomp reads the environment. */
CLV_BEFORE_MAIN static void tune_process(void) {
    static void *volatile kept;
    kept = clv_os_tune_process();
    (void)kept;
}

static bool is_called(const char *path, const char *name) {
    const char *file = clv_file_name(path);
    return clv_same_name(file, name) ||
           (clv_name_starts(file, name) && clv_same_name(file + strlen(name), ".exe"));
}

static int dispatch(int argc, char **argv) {
    const char *path = argc ? argv[0] : "";
    for (const subcommand *tool = other_names; tool->name; tool++)
        if (is_called(path, tool->name)) return tool->run(argc, argv);
    const program spec = {"cleave", "cleave compile maps/cloister.map -o cloister.bsp", subcommands};
    return run_program(&spec, argc, argv);
}

int main(int argc, char **argv) {
    return run_main(dispatch, argc, argv);
}
