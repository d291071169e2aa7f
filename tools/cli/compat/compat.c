/* qbsp, vis and light: this program under the names, and with the arguments, of ericw-tools'. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/build.h"
#include "cli/commands/commands.h"
#include "cli/compat/compat_flags.h"

#include <stdio.h>
#include <string.h>

#define PATH_FLAGS "threads= gamedir= basedir= path= "

/* For a bare -soft: half the supersampling, which a later flag may still set. */
#define AUTOMATIC_SOFTENING UINT32_MAX

typedef struct {
    clv_arena arena;
    build_request build;
    text_list folders;
    CLV_ARRAY(clv_setting) settings;
} compat_request;

static bool is(const char *name, const char *flag_name) {
    return strcmp(name, flag_name) == 0;
}

static const char *take_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_compile_options *options = &asked->build.options;
    const bool on = !value || !is(value, "0");
    if (is(name, "threads")) return take_threads(&options->threads, value);
    if (is(name, "gamedir")) options->game = value;
    if (is(name, "basedir") && !options->game) options->game = value;
    if (is(name, "basedir") || clv_name_ends(name, "path")) take_another_text(&asked->folders, value);
    if (is(name, "leaktest")) options->allow_leaks = !on;
    if (is(name, "bsp2") || is(name, "2psb")) options->force_bsp2 = on;
    if (is(name, "keep-omitted-layers")) options->keep_omitted_layers = true;
    if (is(name, "fast") && on) options->vis = CLV_VIS_FAST;
    if (clv_name_starts(name, "noambient") && on)
        return take_silent(&options->silent,
                           is(name, "noambient") ? "sky,water,slime,lava" : name + strlen("noambient"));
    return NULL;
}

/* Most of light's flags stand for the worldspawn key of the same name. */
static const char *take_light_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_light_options *light = &asked->build.options.light;
    if (is(name, "threads") || clv_name_ends(name, "dir") || is(name, "path"))
        return take_flag(target, name, value);
    if (clv_name_starts(name, "extra"))
        return take_supersample(&light->supersample, is(name, "extra") ? "2" : "4");
    if (is(name, "soft") && value && !is(value, "-1")) return take_soften(&light->soften, value);
    if (is(name, "soft")) {
        light->soften = AUTOMATIC_SOFTENING;
        return NULL;
    }
    float number = 0;
    if (value && !read_number_list(value, ',', &number, 1)) return "a number";
    if (is(name, "phong") && (!value || number != 0)) return NULL; /* it only allows what the map asks for */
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
    compat_request asked = {.build.options = clv_compile_defaults(), .folders.arena = &asked.arena};
    asked.build.options.allow_leaks = true;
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

static int build_tree(compat_request *asked) {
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
        .summary = "Compiles a map into a .bsp with no PVS and no light, and writes its portals as a .prt.",
        .example = "qbsp -leaktest maps/cloister.map cloister.bsp",
        .honoured = PATH_FLAGS "wadpath= xwadpath= leaktest? bsp2? 2psb? keep-omitted-layers",
        .harmless = "bspx? wrbrushes? splitturb? litwater? transwater? oldaxis? allowupgrade? software? "
                    "nosoftware forcegoodtree? chop? nochop chopfragment? leakdist= midsplitsurffraction= "
                    "midsplitbrushfraction= maxnodesize= maxedges= tjunc= epsilon= microvolume= worldextent= "
                    "filldetail? loghulls? logbmodels? keepprt? oldleak? bspleak? nopercent noedgereuse? "
                    "noextendedsurfflags?",
        .lacking =
            "nofill? filltype= nofilldetail nomerge? noclip? noskip? includeskip? nodetail? onlyents? "
            "splitsky? splitspecial? nolitwater nosplitturb notranswater transsky? nooldaxis "
            "noallowupgrade q2bsp qbism q2rtx hexen2 hlbsp add= subdivide= nosubdivide lmscale= "
            "oldrottex? wrbrushesonly? bspxonly? bmodelcontents? notriggermodels? notex? "
            "missing_textures_as_zero_size? notjunc omitdetail? omitdetailwall? omitdetailillusionary? "
            "omitdetailfence? convert= aliasdef= texturedefs= outsidedebug? debugchop? debugleak? "
            "debugbspbrushes? debugleafvolumes? debugexpand+ expand forceprt1? objexport? contenthack?",
        .take = take_flag,
        .most_files = 2,
    };
    return run(spec, argc, argv, build_tree);
}

static int compute_pvs(compat_request *asked) {
    return vis_level(asked->build.output, asked->build.options);
}

int run_as_vis(int argc, char **argv) {
    compat_command spec = {
        .program = "vis",
        .usage = "[options] LEVEL.bsp",
        .summary = "Replaces a level's PVS.",
        .example = "vis -fast cloister.bsp",
        .honoured =
            PATH_FLAGS "fast? noambient? noambientsky? noambientwater? noambientslime? noambientlava?",
        .harmless = "level= nostate? noautoclean autoclean? targetchecks= vv",
        .lacking = "visdist= phsonly? q2rtx",
        .take = take_flag,
        .most_files = 1,
    };
    return run(spec, argc, argv, compute_pvs);
}

static int compute_light(compat_request *asked) {
    clv_compile_options *options = &asked->build.options;
    if (options->light.soften == AUTOMATIC_SOFTENING) options->light.soften = options->light.supersample / 2;
    return light_level(asked->build.output, *options);
}

int run_as_light(int argc, char **argv) {
    compat_command spec = {
        .program = "light",
        .usage = "[options] LEVEL.bsp",
        .summary = "Replaces a level's lightmaps. Most flags set the worldspawn key of the same name.",
        .example = "light -extra -bounce cloister.bsp",
        .honoured = PATH_FLAGS
        "extra extra4 soft? bounce? bouncestyled? bouncescale= bouncecolorscale= dirt? dirty? "
        "dirtdepth= dirtscale= dirtgain= dirtangle= range= dist= gamma= anglescale= anglesense= light= "
        "minlight= maxlight= phong? phong_angle= sunlight= sunlight2= sunlight3= sunlight_penumbra= "
        "sunlight_dirt? sunlight2_dirt? minlight_dirt? spotlightautofalloff?",
        .harmless = "gate= visapprox= novisapprox emissivequality= lit? bspx? bspxlit? dirtmode= sunsamples=",
        .lacking =
            "surflight_subdivide= world_units_per_luxel= onlyents? litonly? nolighting? nolights? "
            "facestyles= exportobj? lmshift= dirtdebug phongdebug bouncedebug bouncelightsdebug "
            "surflight_dump phongdebug_obj debugoccluded debugneighbours debugmottle debugface+ "
            "debugvert+ highlightseams? addmin? lit2 lux bspxlux lmscale= bspxonly hdr bspxhdr novanilla "
            "wrnormals arghradcompat radlights= lightgrid? lightgrid_dist+ lightgrid_format= q2rtx",
        .take = take_light_flag,
        .most_files = 1,
    };
    return run(spec, argc, argv, compute_light);
}
