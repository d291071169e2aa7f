/* hlcsg, hlbsp, hlvis and hlrad: this program under the names, and with the arguments, of Half-Life's tools.
 * Cleave has no step between brushes and a tree, so hlcsg builds both. hlbsp fails on a leak, and builds
 * again only for flags of its own. */
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/compat/flag_lists.h"
#include "cli/compat/half_life_chain.h"
#include "common/say.h"
#include "platform/os.h"

#include <stdlib.h>

enum { MOST_BOUNCES = 100, EXTRA_BOUNCES = 12 };

static const char *take_tool_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    if (is(name, "nolog")) asked->writes_no_log = true;
    if (is(name, "noresetlog")) asked->keeps_log = true;
    if (is(name, "noclip")) asked->build.options.flags |= CLV_EMPTY_CLIP_HULLS;
    if (is(name, "nofill")) asked->build.options.flags |= CLV_KEEP_OUTSIDE;
    return take_common_flag(target, name, value);
}

static int run_tool(compat_command spec, int argc, char **argv, compat_work *work) {
    spec.peer = "ZHLT's, VHLT's and SDHLT's";
    spec.usage = "[options] NAME";
    spec.most_files = 1;
    return run_compat(spec, argc, argv, work);
}

/* ---- hlcsg ---- */

static const char *take_cliptype(compat_request *asked, const char *value) {
    static const struct {
        const char *name;
        clv_clip_type type;
    } types[] = {{"simple", CLV_CLIP_EXACT},
                 {"precise", CLV_CLIP_CENTRED},
                 {"normalized", CLV_CLIP_ROUNDED},
                 {"legacy", CLV_CLIP_ROUNDED},
                 {"smallest", CLV_CLIP_ROUNDED}};
    for (size_t i = 0; i < CLV_COUNT_OF(types); i++) {
        if (!clv_same_name(value, types[i].name)) continue;
        asked->build.options.clip_type = types[i].type;
        if (clv_same_name(value, "smallest") && is(asked->program, "hlcsg"))
            say("hlcsg: warning: -cliptype smallest is taken as normalized, since Cleave always adds "
                "bevels\n");
        return NULL;
    }
    return "simple, precise, normalized, legacy or smallest";
}

/* The flags that all four tools honour, and that change no level. */
static bool is_about_run(const char *name) {
    return is(name, "threads") || is(name, "chart") || is(name, "nolog");
}

static const char *take_csg_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_compile_options *options = &asked->build.options;
    if (!is_about_run(name))
        clv_text_append(&asked->arena, &asked->csg_flags, "%s %s\n", name, value ? value : "");
    if (is(name, "cliptype")) return take_cliptype(asked, value);
    if (is(name, "nowadtextures")) asked->embeds_all = true;
    if (is(name, "wadinclude")) take_another_text(&asked->embedded_wads, value);
    if (is(name, "wadautodetect")) options->flags &= ~(uint32_t)CLV_KEEP_UNUSED_WADS;
    if (is(name, "nowadautodetect")) options->flags |= CLV_KEEP_UNUSED_WADS;
    if (is(name, "keep-omitted-layers")) options->keep_omitted_layers = true;
    return take_tool_flag(target, name, value);
}

/* No player has the WADs of tool textures. */
static int build_half_life_tree(compat_request *asked) {
    take_another_text(&asked->embedded_wads, "zhlt.wad");
    take_another_text(&asked->embedded_wads, "sdhlt.wad");
    use_lists(asked);
    asked->build.options.target = CLV_DIALECT_HALF_LIFE;
    if (!asked->embeds_all) asked->build.options.flags |= CLV_REFER_TO_WADS;
    asked->build.writes_texinfo = false;
    return asked->arena.exhausted ? report_out_of_memory() : build_tree(asked);
}

static int csg_work(compat_request *asked) {
    const char *handed_on = beside_level(asked, ".csg");
    clv_error error;
    if (!clv_spare_inputs(handed_on, &asked->build.input, 1, &error) || !clv_remove_file(handed_on, &error) ||
        !clv_remove_file(beside_level(asked, ".lin"), &error))
        return report_failure(&error);
    const int status = build_half_life_tree(asked);
    if (status != EXIT_DONE) return status;
    clv_text_append(&asked->arena, &asked->csg_flags, "\n");
    return clv_save_bytes(&asked->arena, asked->csg_flags, handed_on, &error) ? add_chart(asked, status)
                                                                              : report_failure(&error);
}

static int csg_in_chain(compat_request *asked) {
    return run_in_chain(asked, csg_work);
}

int run_as_hlcsg(int argc, char **argv) {
    const compat_command spec = {
        .program = "hlcsg",
        .summary = "Compiles NAME.map into a Half-Life NAME.bsp with no PVS and no light, for hlbsp to pass.",
        .example = "hlcsg -nowadtextures -cliptype precise maps/half-life/sluice",
        .flags = &hlcsg_flags,
        .take = take_csg_flag,
    };
    return run_tool(spec, argc, argv, csg_in_chain);
}

/* ---- hlbsp ---- */

static bool recall_csg_flags(compat_request *asked, const char *path, clv_error *error) {
    if (!clv_is_file(path))
        return CLV_FAIL(error, CLV_ERROR_FILE, path, 0,
                        "there is no such file; run Cleave's hlcsg before each hlbsp");
    clv_span text;
    if (!clv_read_file(&asked->arena, path, &text, error)) return false;
    for (const char *line = (const char *)text.data; *line && *line != '\n';) {
        const size_t length = strcspn(line, "\n");
        char *name = clv_text_copy(&asked->arena, line, length);
        if (!name) return CLV_OUT_OF_MEMORY(error, path);
        char *space = strchr(name, ' ');
        if (space) *space = 0;
        if (!space || take_csg_flag(asked, name, space + 1))
            return CLV_BAD_INPUT(error, path, 0, "this is not as hlcsg left it; run that again");
        line += length + (line[length] != 0);
    }
    return true;
}

static int report_leak(compat_request *asked) {
    clv_error error;
    if (!write_line_file(asked, &error)) return report_failure(&error);
    say("%s: error: LEAK: the map is not sealed; load %s or %s in the editor as a point file\n",
        asked->build.input, beside_level(asked, ".pts"), beside_level(asked, ".lin"));
    return EXIT_LEAK;
}

static int bsp_work(compat_request *asked) {
    const bool has_own_flags = asked->build.options.flags != 0;
    const char *handed_on = beside_level(asked, ".csg");
    clv_error error;
    if (!recall_csg_flags(asked, handed_on, &error) || !clv_remove_file(beside_level(asked, ".lin"), &error))
        return report_failure(&error);
    const int status = has_own_flags && !asked->only_entities ? build_half_life_tree(asked) : EXIT_DONE;
    if (status != EXIT_DONE) return status;
    if (!asked->only_entities && clv_is_file(beside_level(asked, ".pts"))) return report_leak(asked);
    if (!has_own_flags && !asked->only_entities)
        show("%s: the tree is hlcsg's, and no leak was found\n", asked->build.output);
    return clv_remove_file(handed_on, &error) ? add_chart(asked, status) : report_failure(&error);
}

static int bsp_in_chain(compat_request *asked) {
    return run_in_chain(asked, bsp_work);
}

int run_as_hlbsp(int argc, char **argv) {
    const compat_command spec = {
        .program = "hlbsp",
        .summary = "Passes the tree that hlcsg built. On a leak it fails, and leaves NAME.pts and NAME.lin.",
        .example = "hlbsp -chart maps/half-life/sluice",
        .flags = &hlbsp_flags,
        .take = take_tool_flag,
    };
    return run_tool(spec, argc, argv, bsp_in_chain);
}

/* ---- hlvis ---- */

static int vis_in_chain(compat_request *asked) {
    return run_in_chain(asked, compute_pvs);
}

int run_as_hlvis(int argc, char **argv) {
    const compat_command spec = {
        .program = "hlvis",
        .summary = "Replaces the PVS of NAME.bsp. Unless -fast is given it is as tight as with -full.",
        .example = "hlvis -full maps/half-life/sluice",
        .flags = &hlvis_flags,
        .take = take_tool_flag,
    };
    return run_tool(spec, argc, argv, vis_in_chain);
}

/* ---- hlrad ---- */

static const char *add_setting(compat_request *asked, const char *name, const char *value) {
    CLV_PUSH(&asked->arena, asked->settings, (clv_setting){name, value});
    return NULL;
}

/* Most are the light's settings of the same name. */
static const char *take_rad_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_light_options *light = &asked->build.options.light;
    if (is_about_run(name)) return take_tool_flag(target, name, value);
    if (is(name, "waddir")) return take_another_text(&asked->folders, value);
    if (is(name, "lights")) return add_setting(asked, "radlights", value);
    if (is(name, "pre25")) return add_setting(asked, "limiter", "188");
    if (is(name, "extra")) return take_supersample(&light->supersample, "4");
    if (is(name, "fast")) return take_light_quality(&light->quality, "low");
    if (!value) return add_setting(asked, is(name, "nopaque") ? "noopaque" : name, "1");
    if (is(name, "bounce")) return take_up_to(asked, name, value, MOST_BOUNCES, (uint32_t *)&light->bounces);
    const uint32_t wanted = is(name, "ambient") || clv_name_starts(name, "colour") ? 3 : 1;
    double numbers[3];
    if (clv_read_numbers(value, numbers, 3) < wanted) return wanted == 1 ? "a number" : "three numbers";
    return add_setting(asked, name, value);
}

/* The tools' own lights.rad comes first, so that a map's files override it. */
static void add_own_lights(compat_request *asked) {
    char *self = clv_os_program_path();
    const char *folder = self ? clv_folder_of(&asked->arena, self) : NULL;
    const char *path = folder ? clv_find_file(&asked->arena, folder, "lights.rad") : NULL;
    free(self);
    if (!path || !CLV_RESERVE(&asked->arena, asked->settings, 1)) return;
    memmove(asked->settings.at + 1, asked->settings.at, asked->settings.count++ * sizeof *asked->settings.at);
    asked->settings.at[0] = (clv_setting){"radlights", path};
}

static int rad_work(compat_request *asked) {
    clv_light_options *light = &asked->build.options.light;
    if (light->supersample && light->bounces < 0) light->bounces = EXTRA_BOUNCES;
    if (light->quality == CLV_QUALITY_LOW) light->bounces = 0; /* -fast wins over both */
    add_own_lights(asked);
    use_lists(asked);
    return add_chart(asked, light_level(asked->build.output, asked->build.options, asked->build.hidden));
}

static int rad_in_chain(compat_request *asked) {
    return run_in_chain(asked, rad_work);
}

int run_as_hlrad(int argc, char **argv) {
    const compat_command spec = {
        .program = "hlrad",
        .summary = "Replaces the lightmaps of NAME.bsp.",
        .example = "hlrad -extra -chart maps/half-life/sluice",
        .flags = &hlrad_flags,
        .take = take_rad_flag,
    };
    return run_tool(spec, argc, argv, rad_in_chain);
}
