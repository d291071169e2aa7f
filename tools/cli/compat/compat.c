/* qbsp, vis and light: this program under the names, and with the arguments, of ericw-tools'. */
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/compat/flag_lists.h"
#include "cli/compat/light_outputs.h"
#include "cli/compat/request.h"
#include "common/say.h"

#include <string.h>

/* For a bare -soft: half the supersampling, which a later flag may still set. */
#define AUTOMATIC_SOFTENING UINT32_MAX

enum { MOST_SOFTENING = 8 };

static void warn(const compat_request *asked, const char *name, const char *what) {
    say("%s: warning: -%s %s\n", asked->program, name, what);
}

static const char *take_qbsp_flag(void *target, const char *name, const char *value) {
    static const struct {
        const char *name;
        uint32_t flags;
        bool when; /* the state of the switch that sets them */
    } switches[] = {
        {"omitdetail",
         CLV_OMIT_DETAIL | CLV_OMIT_DETAIL_WALL | CLV_OMIT_DETAIL_FENCE | CLV_OMIT_DETAIL_ILLUSIONARY, true},
        {"omitdetailwall", CLV_OMIT_DETAIL_WALL, true},
        {"omitdetailfence", CLV_OMIT_DETAIL_FENCE, true},
        {"omitdetailillusionary", CLV_OMIT_DETAIL_ILLUSIONARY, true},
        {"nodetail", CLV_DETAIL_AS_STRUCTURE, true},
        {"nofill", CLV_KEEP_OUTSIDE, true},
        {"noclip", CLV_EMPTY_CLIP_HULLS, true},
        {"wrbrushesonly", CLV_EMPTY_CLIP_HULLS, true},
        {"bspxonly", CLV_EMPTY_CLIP_HULLS, true},
        {"notex", CLV_OMIT_TEXTURE_PIXELS | CLV_REFER_TO_WADS, true},
        {"litwater", CLV_UNLIT_LIQUIDS, false},
        {"splitturb", CLV_UNLIT_LIQUIDS, false},
        {"nolitwater", CLV_UNLIT_LIQUIDS, true},
        {"nosplitturb", CLV_UNLIT_LIQUIDS, true},
    };
    compat_request *asked = target;
    clv_compile_options *options = &asked->build.options;
    const bool on = is_switched_on(value);
    for (size_t i = 0; i < CLV_COUNT_OF(switches); i++)
        if (is(name, switches[i].name) && on == switches[i].when) options->flags |= switches[i].flags;
    if (is(name, "leaktest")) options->allow_leaks = !on;
    if (is(name, "bsp2") || is(name, "2psb") || is(name, "qbism")) options->force_bsp2 = on;
    if (is(name, "hlbsp") && on) options->target = CLV_DIALECT_HALF_LIFE;
    if ((is(name, "q2bsp") || is(name, "qbism")) && on) options->target = CLV_DIALECT_QUAKE2;
    if (is(name, "2psb") && on) warn(asked, name, "writes BSP2, which engines take in its place");
    if (is(name, "xwadpath")) warn(asked, name, "is taken as -wadpath, so its textures go into the level");
    if (is(name, "noextendedsurfflags")) asked->build.writes_texinfo = !on;
    if (is(name, "lmscale")) return take_scaled_texels(&options->light.luxel_texels, value, 16);
    if (is(name, "keep-omitted-layers")) options->keep_omitted_layers = true;
    return take_common_flag(target, name, value);
}

/* Most of light's flags stand for the worldspawn key of the same name. */
static const char *take_light_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_light_options *light = &asked->build.options.light;
    if (is(name, "threads") || clv_name_ends(name, "dir") || is(name, "path") || is(name, "onlyents") ||
        hidden_by(name))
        return take_common_flag(target, name, value);
    if (clv_name_starts(name, "extra"))
        return take_supersample(&light->supersample, is(name, "extra") ? "2" : "4");
    if (is(name, "soft") && value && *value != '-')
        return take_up_to(asked, name, value, MOST_SOFTENING, &light->soften);
    if (is(name, "soft")) {
        light->soften = AUTOMATIC_SOFTENING;
        return NULL;
    }
    if (is(name, "lit")) asked->names_lit = is_switched_on(value);
    const char *expected = NULL;
    if (take_output_flag(&asked->build.options, name, value, &expected)) return expected;
    double numbers[3];
    const uint32_t count = value ? clv_read_numbers(value, numbers, 3) : 1;
    if (!count) return "a number";
    if (strstr(name, "color") && !strstr(name, "scale") && count < 3) return "three numbers";
    if ((clv_name_ends(name, "mangle") || is(name, "sun_angle")) && count == 1) /* a yaw, with no pitch */
        value = clv_text_format(&asked->arena, "%s 0", value);
    if (is(name, "phong") && is_switched_on(value)) return NULL; /* it only allows what the map asks for */
    CLV_PUSH(&asked->arena, asked->settings, (clv_setting){name, value ? value : "1"});
    return NULL;
}

int run_as_qbsp(int argc, char **argv) {
    compat_command spec = {
        .program = "qbsp",
        .peer = "ericw-tools'",
        .usage = "[options] IN.map [OUT.bsp]",
        .summary = "Compiles a map into a .bsp with no PVS and no light, with a .prt and a .texinfo.json.",
        .example = "qbsp -leaktest maps/cloister.map cloister.bsp",
        .flags = &qbsp_flags,
        .take = take_qbsp_flag,
        .most_files = 2,
    };
    return run_compat(spec, argc, argv, build_tree);
}

int run_as_vis(int argc, char **argv) {
    compat_command spec = {
        .program = "vis",
        .peer = "ericw-tools'",
        .usage = "[options] LEVEL.bsp",
        .summary =
            "Replaces a level's PVS. It also takes the levels, and the arguments, of Half-Life's hlvis,\n"
            "Quake 2's q2tool -vis and Quake 3's q3map2 -vis.",
        .example = "vis -fast cloister.bsp",
        .flags = &vis_flags,
        .take = take_common_flag,
        .most_files = 1,
    };
    return run_compat(spec, argc, argv, compute_pvs);
}

static int compute_light(compat_request *asked) {
    if (asked->only_entities) return update_entities(NULL, &asked->build);
    clv_compile_options *options = &asked->build.options;
    if (options->light.soften == AUTOMATIC_SOFTENING) options->light.soften = options->light.supersample / 2;
    if (options->light.storage & CLV_STORE_NO_FALLBACK && !asked->names_lit)
        options->light.storage |= CLV_STORE_NO_LIT;
    return light_level(asked->build.output, *options, asked->build.hidden);
}

int run_as_light(int argc, char **argv) {
    compat_command spec = {
        .program = "light",
        .peer = "ericw-tools'",
        .usage = "[options] LEVEL.bsp",
        .summary = "Replaces a level's lightmaps. Most flags set the worldspawn key of the same name.",
        .example = "light -extra -bounce cloister.bsp",
        .flags = &light_flags,
        .take = take_light_flag,
        .most_files = 1,
    };
    return run_compat(spec, argc, argv, compute_light);
}
