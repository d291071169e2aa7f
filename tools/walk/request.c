#include "walk/request.h"

#include "base/text.h"
#include "common/compile_flags.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_SIDE = 16384, MAX_ANISOTROPY = 16, LATEST_TIME = 3600 };

#define DEFAULT_MODE CLV_GAME_NORMAL

/* A picture or a timing shows the level alone, unless asked. */
enum { SHOWN_IN_A_WINDOW = SHOW_ENTITIES | SHOW_TARGETS };

/* In the order of their bits. */
static const char *const overlay_names[] = {"stats", "wireframe", "leaves",   "portals",  "hull1",
                                            "hull2", "light",     "textures", "overdraw", "leak",
                                            "map",   "help",      "grid",     "entities", "targets"};
#define OVERLAY_HELP                                                                                         \
    "stats, wireframe, leaves, portals, hull1, hull2, light, textures, overdraw, leak, map, help, grid, "    \
    "entities, targets"

static const char *const mode_names[] = {[CLV_GAME_EASY] = "easy",
                                         [CLV_GAME_NORMAL] = "normal",
                                         [CLV_GAME_HARD] = "hard",
                                         [CLV_GAME_DEATHMATCH] = "deathmatch"};

static const char *take_size(void *size, const char *value) {
    float sides[2];
    const bool read = read_number_list(value, 'x', sides, 2);
    for (uint32_t i = 0; i < 2; i++) {
        if (!read || sides[i] < 1 || sides[i] > LARGEST_SIDE)
            return "a width and a height such as 1280x720, up to 16384";
        ((int32_t *)size)[i] = (int32_t)sides[i];
    }
    return NULL;
}

static const char *take_fov(void *fov, const char *value) {
    return read_number_within(value, MIN_FOV, MAX_FOV, fov) ? NULL : "degrees from 1 to 179";
}

static const char *take_brightness(void *brightness, const char *value) {
    const bool read = read_number_within(value, MIN_BRIGHTNESS, MAX_BRIGHTNESS, brightness);
    return read ? NULL : "a number from 0.25 to 8";
}

static const char *take_sensitivity(void *sensitivity, const char *value) {
    const bool read = read_number_within(value, MIN_SENSITIVITY, MAX_SENSITIVITY, sensitivity);
    return read ? NULL : "a number from 0.1 to 20";
}

static const char *take_time(void *seconds, const char *value) {
    return read_number_within(value, 0, LATEST_TIME, seconds) ? NULL : "seconds from 0 to 3600";
}

static const char *take_anisotropy(void *samples, const char *value) {
    float number = 0;
    if (!read_number_within(value, 1, MAX_ANISOTROPY, &number)) return "a number from 1 to 16";
    *(uint32_t *)samples = (uint32_t)number;
    return NULL;
}

static const char *take_overlays(void *overlays, const char *value) {
    const bool read = read_name_set(value, overlay_names, CLV_COUNT_OF(overlay_names), overlays);
    return read ? NULL : "some of " OVERLAY_HELP;
}

static const char *take_mode(void *mode, const char *value) {
    const uint32_t index = find_name(value, strlen(value), mode_names, CLV_COUNT_OF(mode_names));
    if (index == CLV_NONE) return "easy, normal, hard or deathmatch";
    *(clv_game_mode *)mode = index;
    return NULL;
}

static int check_request(const command *spec, const request *asked) {
    const char *picture = asked->screenshot;
    if (picture &&
        (clv_name_ends(picture, ".map") || clv_name_ends(picture, ".bsp") || clv_is_mesh_path(picture)))
        return usage_error(spec, "--screenshot takes the picture's name, not '%s'", picture);
    if (asked->source.clashes && source_is_compiled(&asked->source))
        return usage_error(spec, "clashes are found in a model or a .map, not in a .bsp");
    return KEEP_GOING;
}

static request usual_request(clv_arena *arena) {
    return (request){.source.options = clv_compile_defaults(),
                     .clashes = clash_request_start(arena),
                     .hidden_sets.arena = arena,
                     .eye.x = NAN,
                     .yaw = NAN,
                     .pitch = NAN,
                     .first_clash = 1,
                     .chosen = settings_defaults(),
                     .mode = DEFAULT_MODE,
                     .size = {1280, 720}};
}

static bool reviews_models(const request *asked) {
    return asked->source.clashes && clv_is_mesh_path(asked->source.path);
}

static void choose_what_shows(request *asked, const text_list *fgds, uint32_t hidden) {
    const bool has_window = !asked->screenshot && !asked->turn_bench;
    if ((has_window && !reviews_models(asked)) || fgds->items.count)
        asked->chosen.overlays |= SHOWN_IN_A_WINDOW;
    asked->chosen.overlays &= ~hidden;
    asked->source.fgds = fgds->items.at;
    asked->source.fgd_count = fgds->items.count;
    asked->source.skips_entities =
        !has_window && !asked->picks && !(asked->chosen.overlays & SHOWN_IN_A_WINDOW);
}

/* Any flag that only a tour has a use for starts one. */
static int take_models(const command *spec, text_list *models, bool tours, request *asked) {
    clash_request *clashes = &asked->clashes;
    if (!models->items.count) return report_out_of_memory();
    models->items.at[0] = asked->source.path;
    const int status = gather_clash_request(spec, models, clashes);
    if (status != KEEP_GOING) return status;
    const clv_clash_model *own = clashes->models.at;
    asked->source.options.scale = own->scale != 0 ? own->scale : clashes->options.reading.scale;
    asked->source.options.up = own->up != CLV_UP_AUTO ? own->up : clashes->options.reading.up;
    if (tours || models->items.count > 1 || asked->isolates || asked->hidden_sets.items.count ||
        clashes->groups || clashes->these.items.count || clashes->those.items.count ||
        clashes->options.earlier) {
        asked->source.clashes = &clashes->options;
        asked->source.models = own;
        asked->source.model_count = clashes->models.count;
    }
    return KEEP_GOING;
}

int parse_request(clv_arena *arena, int argc, char **argv, request *asked) {
    *asked = usual_request(arena);
    clv_compile_options *options = &asked->source.options;
    settings *chosen = &asked->chosen;
    text_list wad_paths = {.arena = arena}, fgds = wad_paths, models = wad_paths;
    take_another_text(&models, ""); /* the level's own comes first */
    uint32_t hidden = 0;
    bool tours = false, is_final = false;
    const flag flags[] = {
        {"eye", "X,Y,Z", "where to start; by default the player's start", take_point, &asked->eye, 0},
        {"yaw", "D", "degrees anticlockwise from +X", take_number, &asked->yaw, 0},
        {"pitch", "D", "degrees down from level", take_number, &asked->pitch, 0},
        {"fly", NULL, "start in flight", take_switch, &asked->flying, 0},
        {"mode", "easy|normal|hard|deathmatch", "whose entities to show; by default normal", take_mode,
         &asked->mode, 0},
        {"fov", "D", "degrees across at 4:3; by default 90", take_fov, &chosen->fov, 0},
        {"brightness", "N", "by default 1; more lifts the shadows", take_brightness,
         &chosen->drawing.brightness, 0},
        {"pixelated", NULL, "show texels as sharp squares", take_switch, &chosen->drawing.pixelated, 0},
        {"anisotropy", "N", "samples of a slanted texture; by default 4", take_anisotropy,
         &chosen->drawing.anisotropy, 0},
        {"sensitivity", "N", "of the mouse; by default 1", take_sensitivity, &chosen->sensitivity, 0},
        {"invert-mouse", NULL, "moving the mouse forward looks down", take_switch, &chosen->invert_mouse, 0},
        {"size", "WxH", "by default 1280x720", take_size, asked->size, 0},
        {"fullscreen", NULL, "fill the screen", take_switch, &asked->full_screen, 0},
        {"show", "NAME,...", OVERLAY_HELP, take_overlays, &chosen->overlays, 0},
        {"hide", "NAME,...", "leave out some that a window starts with: entities, targets, leak",
         take_overlays, &hidden, 0},
        {"fgd", "FILE", "the entities' sizes and colours; by default the map's FGD, or Cleave's",
         take_another_text, &fgds, 0},
        {"to-leak", NULL, "start at the leak, as L does; implies --allow-leaks", take_switch, &asked->to_leak,
         0},
        {"to-warning", "N", "start at a warning, as U does", take_count, &asked->to_warning, 0},
        {"pick", NULL, "pick what is in the middle of the picture", take_switch, &asked->picks, 0},
        {"time", "S", "let the level run for some seconds first", take_time, &asked->time, 0},
        {"screenshot", "OUT.png", "save one picture and exit; needs no display", take_text,
         &asked->screenshot, 0},
        {"turn-bench", NULL, "time one full turn on the spot and exit", take_switch, &asked->turn_bench, 0},
        {"game", "DIR", "a game's or a mod's folder, for its levels, archives and pictures", take_text,
         &options->game, 0},
        {"palette", "FILE", "the palette of the level's textures", take_text, &options->palette, 0},
        {"wad-path", "DIR", "a folder to search for WADs", take_another_text, &wad_paths, 0},
        TARGET_FLAG(options),
        CLIP_FLAG(options),
        VIS_FLAG(options),
        {"no-light", NULL, "for a source: make no lightmaps", take_negation, &options->light.enabled, 0},
        LIGHT_FLAGS(options, &is_final),
        IFC_FLAG(options),
        {"allow-leaks", NULL, "for a source: walk it even if it leaks", take_switch, &options->allow_leaks,
         0},
        {"clashes", NULL, "for a source: tour its clashes, with K and J", take_switch, &tours, 0},
        {"against", "B", "tour its clashes with this model instead; may be repeated", take_another_text,
         &models, 0},
        {"hide-elements", "SET", "start the tour without these, such as class=IfcSlab", take_selector,
         &asked->hidden_sets, 0},
        {"isolate", NULL, "start the tour with each clash shown alone, as Enter does", take_switch,
         &asked->isolates, 0},
        {"first-clash", "N", "where the tour starts; by default 1", take_count, &asked->first_clash, 0},
        CLASH_FLAGS(asked->clashes),
        {0},
    };
    const command spec = {
        "cleave walk", "LEVEL|IN",
        "Walks through a level, and loads it again whenever a file of it is saved. A source is\n"
        "compiled in memory. W A S D move, the mouse looks, H lists the other keys and Esc quits.\n"
        "A level is a .bsp, one in an archive (pak1.pk3/dm1), or a level's name with --game.",
        "cleave walk maps/cloister.map --show stats,map", flags};
    int status = parse_arguments(&spec, argc, argv, &asked->source.path);
    if (status == KEEP_GOING) status = take_models(&spec, &models, tours, asked);
    if (status == KEEP_GOING) status = check_request(&spec, asked);
    if (status != KEEP_GOING) return status;
    options->allow_leaks |= asked->to_leak;
    if (is_final) make_light_final(&options->light, options->target);
    if (!use_wad_paths(options, &wad_paths) || arena->exhausted) return report_out_of_memory();
    choose_what_shows(asked, &fgds, hidden);
    return KEEP_GOING;
}

static void print_overlays(const char *before, uint32_t overlays) {
    for (uint32_t i = 0; i < CLV_COUNT_OF(overlay_names); i++) {
        if (!(overlays >> i & 1)) continue;
        printf("%s%s", before, overlay_names[i]);
        before = ",";
    }
}

void print_restart_flags(const request *asked, const session *walk) {
    const clv_camera camera = session_camera(walk);
    const settings usual = settings_defaults(), *chosen = &walk->chosen;
    printf("--eye %.2f,%.2f,%.2f --yaw %.1f --pitch %.1f", camera.eye.x, camera.eye.y, camera.eye.z,
           camera.yaw, camera.pitch);
    if (chosen->fov != usual.fov) printf(" --fov %g", chosen->fov);
    if (chosen->drawing.brightness != usual.drawing.brightness)
        printf(" --brightness %.2f", chosen->drawing.brightness);
    if (chosen->drawing.anisotropy != usual.drawing.anisotropy)
        printf(" --anisotropy %u", chosen->drawing.anisotropy);
    if (chosen->sensitivity != usual.sensitivity) printf(" --sensitivity %.2f", chosen->sensitivity);
    if (chosen->invert_mouse) printf(" --invert-mouse");
    if (chosen->drawing.pixelated) printf(" --pixelated");
    if (walk->user.flying) printf(" --fly");
    if (walk->mode != DEFAULT_MODE) printf(" --mode %s", mode_names[walk->mode]);
    const uint32_t at_first = usual.overlays | SHOWN_IN_A_WINDOW;
    print_overlays(" --show ", chosen->overlays & ~(reviews_models(asked) ? usual.overlays : at_first));
    print_overlays(" --hide ", at_first & ~chosen->overlays);
    putchar('\n');
}
