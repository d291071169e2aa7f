/* cleave compile: its flags. build.c does the work. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/build.h"
#include "cli/commands/commands.h"

#include <string.h>

static int refuse_to_overwrite_sources(const command *spec, const build_request *request) {
    const char *const written[] = {request->output, request->stats, request->depfile};
    for (size_t i = 0; i < CLV_COUNT_OF(written); i++) {
        if (!written[i]) continue;
        if (clv_is_mesh_path(written[i]))
            return usage_error(spec, "the output is a .bsp; 'cleave export' makes a mesh of that");
        if (clv_name_ends(written[i], ".map") || strcmp(written[i], request->input) == 0)
            return usage_error(spec, "writing to '%s' would destroy a map's source", written[i]);
    }
    return KEEP_GOING;
}

static int compile_command(clv_arena *arena, int argc, char **argv) {
    build_request request = {.options = clv_compile_defaults()};
    clv_compile_options *options = &request.options;
    text_list wad_paths = {.arena = arena}, embedded_wads = {.arena = arena};
    bool watches = false, is_final = false, refers_to_wads = false, forces_qbsp = false;

    const flag flags[] = {
        {"output", "OUT.bsp", "where to write; by default beside the map", take_text, &request.output, 'o'},
        TARGET_FLAG(options),
        VIS_FLAG(options),
        {"no-light", NULL, "make no lightmaps", take_negation, &options->light.enabled, 0},
        LIGHT_FLAGS(options, &is_final),
        {"allow-leaks", NULL, "write a map that leaks, without a PVS", take_switch, &options->allow_leaks, 0},
        {"strict", NULL, "fail on any warning", take_switch, &options->strict, 0},
        {"all-warnings", NULL, "print every warning, with none folded", take_switch, &request.shows_repeats,
         0},
        {"keep-omitted-layers", NULL, "compile layers marked \"omit from export\" too", take_switch,
         &options->keep_omitted_layers, 0},
        {"wad-path", "DIR", "a folder to search for WADs and pictures; may be repeated", take_another_text,
         &wad_paths, 0},
        {"game", "DIR", "a game's folder, for its textures and palette", take_text, &options->game, 0},
        {"palette", "FILE", "the palette of the WADs' textures", take_text, &options->palette, 0},
        {"refer-to-wads", NULL, "for Half-Life: leave textures in their WADs, which players then need",
         take_switch, &refers_to_wads, 0},
        {"embed-wad", "NAME", "the same, but for WADs with this in their path; may be repeated",
         take_another_text, &embedded_wads, 0},
        CLIP_FLAG(options),
        MESH_FLAGS(options),
        AMBIENT_FLAG(options),
        {"splitter", "RULE", SPLITTER_HELP, take_splitter, &options->splitter, 0},
        {"bsp2", NULL, "write BSP2 even where BSP29 would do", take_switch, &options->force_bsp2, 0},
        {"qbsp", NULL, "for Quake 2: write QBSP even where IBSP would do", take_switch, &forces_qbsp, 0},
        {"prt", NULL, "write the portals as OUT.prt too", take_switch, &request.writes_portals, 0},
        THREADS_FLAG(options),
        {"stats", "FILE.json", "write each stage's time and counts", take_text, &request.stats, 0},
        {"depfile", "FILE.d", "list the files that were used, as a rule for Make or Ninja", take_text,
         &request.depfile, 0},
        {"watch", NULL, "compile again when any file that it uses is saved, reusing what it can", take_switch,
         &watches, 0},
        {0},
    };
    const command spec = {
        "cleave compile", "IN.map|MESH",
        "Compiles a map, or an OBJ, glTF, STL, PLY or IFC model, into a .bsp for Quake, Half-Life\n"
        "or Quake 2, with a tree, collision, a PVS and lightmaps.",
        "cleave compile maps/cloister.map -o cloister.bsp", flags};
    int status = parse_arguments(&spec, argc, argv, &request.input);
    if (status == KEEP_GOING) status = refuse_to_overwrite_sources(&spec, &request);
    if (status != KEEP_GOING) return status;
    refers_to_wads |= embedded_wads.items.count > 0;
    if (refers_to_wads && options->target != CLV_DIALECT_HALF_LIFE)
        return usage_error(&spec, "--refer-to-wads and --embed-wad are for --target half-life");
    if (forces_qbsp && options->target != CLV_DIALECT_QUAKE2)
        return usage_error(&spec, "--qbsp is for --target quake2");
    if (options->force_bsp2 && options->target != CLV_DIALECT_QUAKE)
        return usage_error(&spec, "--bsp2 is for --target quake");
    if (options->clip_type != CLV_CLIP_EXACT && options->target == CLV_DIALECT_QUAKE2)
        return usage_error(&spec, "--clip-type is for --target quake or half-life, which have clip hulls");
    if (refers_to_wads) options->flags |= CLV_REFER_TO_WADS;
    if (is_final) make_light_final(&options->light, options->target);
    options->force_bsp2 |= forces_qbsp;
    options->embedded_wads = embedded_wads.items.at;
    options->embedded_wad_count = embedded_wads.items.count;
    if (!request.output) request.output = clv_with_extension(arena, request.input, ".bsp");
    if (!request.output || !use_wad_paths(options, &wad_paths)) return report_out_of_memory();
    return watches ? watch_level(request) : build_level(&request);
}

int run_compile(int argc, char **argv) {
    return run_with_arena(compile_command, argc, argv);
}
