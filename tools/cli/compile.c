#include "base/system.h"
#include "base/text.h"
#include "cli/algorithm_flags.h"
#include "cli/build.h"
#include "cli/commands.h"
#include "cli/light_flags.h"

int run_compile(int argc, char **argv) {
    clv_arena arena = {0};
    build_request request = {.options = clv_compile_defaults()};
    clv_compile_options *options = &request.options;
    text_list wad_paths = {CLV_ALLOC(&arena, const char *, (size_t)argc), 0};
    bool watches = false;

    const flag flags[] = {
        {"output", "OUT.bsp", "where to write; by default beside the map", take_text, &request.output, 'o'},
        {"vis", "none|fast|full",
         "how tight a PVS to compute; by default full. For study: flood, textbook, sampled", take_vis,
         &options->vis, 0},
        {"no-light", NULL, "make no lightmaps", take_negation, &options->light.enabled, 0},
        LIGHT_FLAGS(&options->light),
        {"allow-leaks", NULL, "write a map that leaks, without a PVS", take_switch, &options->allow_leaks, 0},
        {"strict", NULL, "fail on any warning", take_switch, &options->strict, 0},
        {"keep-omitted-layers", NULL, "compile layers marked \"omit from export\" too", take_switch,
         &options->keep_omitted_layers, 0},
        {"wad-path", "DIR", "a folder to search for WADs and pictures; may be repeated", take_another_text,
         &wad_paths, 0},
        {"game", "DIR", "a game's folder, for its textures and palette", take_text, &options->game, 0},
        {"palette", "FILE", "the palette of the WADs' textures", take_text, &options->palette, 0},
        {"scale", "N", "map units in one of a mesh's: 32 for metres", take_scale, &options->scale, 0},
        {"up", "y|z", "a mesh's up axis", take_up, &options->up, 0},
        {"no-ambient", "KIND,...", "no ambient sound from sky, water, slime or lava", take_silent,
         &options->silent, 0},
        {"splitter", "RULE", SPLITTER_HELP, take_splitter, &options->splitter, 0},
        {"bsp2", NULL, "write BSP2 even where BSP29 would do", take_switch, &options->force_bsp2, 0},
        {"prt", NULL, "write the portals as OUT.prt too", take_switch, &request.writes_portals, 0},
        {"threads", "N", "by default one for each core", take_threads, &options->threads, 0},
        {"stats", "FILE.json", "write each stage's time and counts", take_text, &request.stats, 0},
        {"depfile", "FILE.d", "list the files that were used, as a rule for Make or Ninja", take_text,
         &request.depfile, 0},
        {"watch", NULL, "compile again on each save, reusing what the edit left alone", take_switch, &watches,
         0},
        {0},
    };
    const command spec = {"cleave compile", "IN.map|MESH",
                          "Compiles a map, or an OBJ, glTF, STL, PLY or IFC model, into a Quake .bsp with a "
                          "tree, clip hulls, a PVS and lightmaps.",
                          "cleave compile maps/cloister.map -o cloister.bsp", flags};
    int status = wad_paths.items ? parse_arguments(&spec, argc, argv, &request.input) : EXIT_BAD_INPUT;
    if (status == KEEP_GOING && !request.output)
        request.output = clv_with_extension(&arena, request.input, ".bsp");
    if (status == KEEP_GOING && !request.output) status = EXIT_BAD_INPUT;
    const char *const written[] = {request.output, request.stats, request.depfile};
    for (size_t i = 0; i < CLV_COUNT_OF(written) && status == KEEP_GOING; i++) {
        if (written[i] && clv_name_ends(written[i], ".map"))
            status = usage_error(&spec, "writing to a .map would destroy a map's source");
        if (clv_is_mesh_path(written[i]))
            status = usage_error(&spec, "the output is a .bsp; 'cleave export' makes a mesh of that");
    }
    options->wad_paths = wad_paths.items;
    options->wad_path_count = wad_paths.count;
    if (status == KEEP_GOING) status = watches ? watch_level(request) : build_level(&request);
    clv_arena_free(&arena);
    return status;
}
