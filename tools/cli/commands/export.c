/* cleave export: a level as a mesh. */
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "common/console.h"

#include <cleave/export.h>

#include <stdio.h>

static bool export_file(const char *input, const char *output, clv_export_options options,
                        clv_compile_options finding, clv_error *error) {
    input_files inputs = {0};
    inputs_add_level(&inputs, input);
    console screen = console_open();
    screen.inputs = &inputs;
    finding.observer = console_observer(&screen);
    clv_level *level = open_level(input, &finding, error);
    clv_looks *looks = NULL;
    clv_palette palette;
    if (level && clv_level_conventions(level).dialect == CLV_DIALECT_QUAKE &&
        (finding.palette || !clv_level_describe(level).has_palette))
        options.palette = &palette;
    const bool ready = level && (!options.palette || clv_find_palette(input, &finding, &palette, error)) &&
                       find_looks(level, &finding, &looks, error);
    options.looks = looks;
    console_flush(&screen);
    options.inputs = inputs.paths.at;
    options.input_count = inputs.paths.count;
    options.backed_up = console_backup;
    const bool done =
        ready && inputs_spared_by(&inputs, output, error) && clv_export_level(level, output, &options, error);
    free_looks(looks);
    clv_level_free(level);
    inputs_clear(&inputs);
    return done;
}

int run_export(int argc, char **argv) {
    clv_export_options options = clv_export_defaults();
    clv_compile_options finding = clv_compile_defaults();
    const char *input = NULL, *output = NULL;
    bool bakes = false, omits_light = false;
    uint32_t megatexels = (uint32_t)(options.baked_texels / 1e6);
    const flag flags[] = {
        {"output", "OUT.glb|gltf|obj", "where to write, and in which format", take_text, &output, 'o'},
        {"scale", "N", "map units in one of the mesh's; by default 32, for metres", take_scale,
         &options.scale, 0},
        {"bake-light", NULL, "multiply the light into new pictures, which any viewer shows", take_switch,
         &bakes, 0},
        {"bake-size", "N", "millions of texels in those pictures; by default at most 32", take_count,
         &megatexels, 0},
        {"no-light", NULL, "leave out the lightmaps and the second UV set", take_switch, &omits_light, 0},
        {"game", "DIR", "a game's folder, for its textures and palette", take_text, &finding.game, 0},
        {"palette", "FILE", "the palette of a Quake level's textures", take_text, &finding.palette, 0},
        {0},
    };
    const command spec = {"cleave export", "LEVEL.bsp",
                          "Writes a level's faces, textures and light as glTF or OBJ, with Y up." ANY_LEVEL,
                          "cleave export cloister.bsp -o cloister.glb", flags};
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    /* A default beside the level could be the very model that it was compiled from. */
    if (!output) return usage_error(&spec, "it needs -o, with a name that ends in .glb, .gltf or .obj");
    if (bakes && omits_light) return usage_error(&spec, "--bake-light and --no-light rule each other out");
    if (bakes || omits_light) options.light = bakes ? CLV_EXPORT_BAKED_LIGHT : CLV_EXPORT_NO_LIGHT;
    options.baked_texels = 1e6 * megatexels;
    clv_error error;
    if (!export_file(input, output, options, finding, &error)) return report_failure(&error);
    puts(output);
    return EXIT_DONE;
}
