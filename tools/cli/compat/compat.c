/* qbsp, vis and light: this program under the names, and with the arguments, of ericw-tools'. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/build.h"
#include "cli/commands/commands.h"
#include "cli/compat/flag_lists.h"
#include "cli/compat/light_outputs.h"
#include "common/console.h"
#include "common/say.h"

#include <stdio.h>
#include <string.h>

/* For a bare -soft: half the supersampling, which a later flag may still set. */
#define AUTOMATIC_SOFTENING UINT32_MAX

enum { MOST_THREADS = 256, MOST_SOFTENING = 8 };

typedef struct {
    const char *program;
    clv_arena arena;
    build_request build;
    text_list folders;
    CLV_ARRAY(clv_setting) settings;
    bool only_entities, names_lit;
} compat_request;

static bool is(const char *name, const char *flag_name) {
    return strcmp(name, flag_name) == 0;
}

static void warn(const compat_request *asked, const char *name, const char *what) {
    say("%s: warning: -%s %s\n", asked->program, name, what);
}

/* ericw-tools takes any number, so one past Cleave's limit is no error. */
static const char *take_up_to(const compat_request *asked, const char *name, const char *value, uint32_t most,
                              uint32_t *count) {
    double number = 0;
    if (!clv_read_numbers(value, &number, 1)) return "a number";
    if (number > most) say("%s: warning: -%s counts as its limit of %u\n", asked->program, name, most);
    *count = number > most ? most : number > 0 ? (uint32_t)number : 0;
    return NULL;
}

/* What a flag asks a console to hide. */
static uint32_t hidden_by(const char *name) {
    if (is(name, "quiet") || is(name, "noverbose")) return HIDE_PROGRESS | HIDE_STAGES;
    if (is(name, "nopercent") || is(name, "noprogress")) return HIDE_PROGRESS;
    return is(name, "nostat") ? HIDE_STAGES : 0;
}

static const char *take_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_compile_options *options = &asked->build.options;
    const bool on = is_switched_on(value);
    if (is(name, "threads")) return take_up_to(asked, name, value, MOST_THREADS, &options->threads);
    if (is(name, "gamedir")) options->game = value;
    if (is(name, "basedir") && !options->game) options->game = value;
    if (is(name, "basedir") || clv_name_ends(name, "path")) take_another_text(&asked->folders, value);
    if (on) asked->build.hidden |= hidden_by(name);
    if (is(name, "onlyents")) asked->only_entities = on;
    if (is(name, "prtfile")) options->portal_file = value;
    if (is(name, "fast") && on) options->vis = CLV_VIS_FAST;
    if (clv_name_starts(name, "noambient") && on)
        return take_silent(&options->silent,
                           is(name, "noambient") ? "sky,water,slime,lava" : name + strlen("noambient"));
    return NULL;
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
        {"notex", CLV_OMIT_TEXTURE_PIXELS, true},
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
    if (is(name, "bsp2") || is(name, "2psb")) options->force_bsp2 = on;
    if (is(name, "2psb") && on) warn(asked, name, "writes BSP2, which engines take in its place");
    if (is(name, "xwadpath")) warn(asked, name, "is taken as -wadpath, so its textures go into the level");
    if (is(name, "noextendedsurfflags")) asked->build.writes_texinfo = !on;
    if (is(name, "lmscale")) return take_scaled_texels(&options->light.luxel_texels, value, 16);
    if (is(name, "keep-omitted-layers")) options->keep_omitted_layers = true;
    return take_flag(target, name, value);
}

/* Most of light's flags stand for the worldspawn key of the same name. */
static const char *take_light_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_light_options *light = &asked->build.options.light;
    if (is(name, "threads") || clv_name_ends(name, "dir") || is(name, "path") || is(name, "onlyents") ||
        hidden_by(name))
        return take_flag(target, name, value);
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

/* Tools are handed the .map, the .bsp or the bare name alike. */
static const char *file_as(clv_arena *arena, const char *given, const char *extension) {
    if (clv_name_ends(given, extension)) return given;
    if (clv_name_ends(given, ".map") || clv_name_ends(given, ".bsp"))
        return clv_with_extension(arena, given, extension);
    return clv_text_format(arena, "%s%s", given, extension);
}

static int parse_request(compat_command spec, int argc, char **argv, compat_request *asked) {
    const char *files[2];
    spec.target = asked;
    spec.arena = &asked->arena;
    const int status = parse_compat_arguments(&spec, argc, argv, files);
    if (status != KEEP_GOING) return status;
    build_request *build = &asked->build;
    const bool is_source = clv_is_file(files[0]) && !clv_name_ends(files[0], ".bsp");
    build->input = is_source ? files[0] : file_as(&asked->arena, files[0], ".map");
    build->output = file_as(&asked->arena, files[1] ? files[1] : files[0], ".bsp");
    build->options.light.settings = asked->settings.at;
    build->options.light.setting_count = asked->settings.count;
    use_wad_paths(&build->options, &asked->folders);
    return asked->arena.exhausted ? report_out_of_memory() : KEEP_GOING;
}

/* ericw-tools has one status for every failure, a leak included. */
static int run(compat_command spec, int argc, char **argv, int (*work)(compat_request *)) {
    compat_request asked = {spec.program, .build.options = clv_compile_defaults(),
                            .folders.arena = &asked.arena};
    asked.build.options.allow_leaks = true;
    asked.build.writes_texinfo = true;
    int status = parse_request(spec, argc, argv, &asked);
    if (status == KEEP_GOING) status = work(&asked);
    clv_arena_free(&asked.arena);
    return status == EXIT_DONE ? EXIT_DONE : EXIT_BAD_INPUT;
}

/* Build scripts look for these words. */
static void name_missing_texture(void *user, const char *name) {
    (void)user;
    char shown[128];
    snprintf(shown, sizeof shown, "%s", name);
    clv_hide_control_characters(shown);
    printf("WARNING: unable to find texture %s\n", shown);
}

/* `map` may be NULL, as for clv_update_entities. */
static int update_entities(const char *map, const build_request *build) {
    console screen = console_open();
    screen.hidden = build->hidden;
    clv_compile_options options = build->options;
    options.observer = console_observer(&screen);
    clv_error error;
    const bool done = clv_update_entities(map, build->output, &options, &error);
    console_flush(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

static int build_tree(compat_request *asked) {
    if (asked->only_entities) return update_entities(asked->build.input, &asked->build);
    asked->build.options.vis = CLV_VIS_NONE;
    asked->build.options.light.enabled = false;
    asked->build.options.observer.missing_texture = name_missing_texture;
    asked->build.writes_portals = true;
    return build_level(&asked->build);
}

int run_as_qbsp(int argc, char **argv) {
    compat_command spec = {
        .program = "qbsp",
        .usage = "[options] IN.map [OUT.bsp]",
        .summary = "Compiles a map into a .bsp with no PVS and no light, with a .prt and a .texinfo.json.",
        .example = "qbsp -leaktest maps/cloister.map cloister.bsp",
        .flags = &qbsp_flags,
        .take = take_qbsp_flag,
        .most_files = 2,
    };
    return run(spec, argc, argv, build_tree);
}

static int compute_pvs(compat_request *asked) {
    return vis_level(asked->build.output, asked->build.options, asked->build.hidden);
}

int run_as_vis(int argc, char **argv) {
    compat_command spec = {
        .program = "vis",
        .usage = "[options] LEVEL.bsp",
        .summary =
            "Replaces a level's PVS. It also takes the levels, and the arguments, of Half-Life's hlvis,\n"
            "Quake 2's q2tool -vis and Quake 3's q3map2 -vis.",
        .example = "vis -fast cloister.bsp",
        .flags = &vis_flags,
        .take = take_flag,
        .most_files = 1,
    };
    return run(spec, argc, argv, compute_pvs);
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
        .usage = "[options] LEVEL.bsp",
        .summary = "Replaces a level's lightmaps. Most flags set the worldspawn key of the same name.",
        .example = "light -extra -bounce cloister.bsp",
        .flags = &light_flags,
        .take = take_light_flag,
        .most_files = 1,
    };
    return run(spec, argc, argv, compute_light);
}
