#include "cli/compat/request.h"

#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "common/console.h"
#include "common/say.h"

#include <stdio.h>

enum { MOST_THREADS = 256 };

const char *take_up_to(const compat_request *asked, const char *name, const char *value, uint32_t most,
                       uint32_t *count) {
    double number = 0;
    if (!clv_read_numbers(value, &number, 1)) return "a number";
    if (number > most) say("%s: warning: -%s counts as its limit of %u\n", asked->program, name, most);
    *count = number > most ? most : number > 0 ? (uint32_t)number : 0;
    return NULL;
}

uint32_t hidden_by(const char *name) {
    if (is(name, "quiet") || is(name, "noverbose")) return HIDE_PROGRESS | HIDE_STAGES;
    if (is(name, "nopercent") || is(name, "noprogress")) return HIDE_PROGRESS;
    return is(name, "nostat") ? HIDE_STAGES : 0;
}

const char *take_common_flag(void *target, const char *name, const char *value) {
    compat_request *asked = target;
    clv_compile_options *options = &asked->build.options;
    const bool on = is_switched_on(value);
    if (is(name, "threads")) return take_up_to(asked, name, value, MOST_THREADS, &options->threads);
    if (is(name, "gamedir")) options->game = value;
    if (is(name, "basedir") && !options->game) options->game = value;
    if (is(name, "basedir") || clv_name_ends(name, "path")) take_another_text(&asked->folders, value);
    if (on) asked->build.hidden |= hidden_by(name);
    if (is(name, "onlyents")) asked->only_entities = on;
    if (is(name, "chart")) asked->shows_chart = on;
    if (is(name, "prtfile")) options->portal_file = value;
    if (is(name, "fast") && on) options->vis = CLV_VIS_FAST;
    if (clv_name_starts(name, "noambient") && on)
        return take_silent(&options->silent,
                           is(name, "noambient") ? "sky,water,slime,lava" : name + strlen("noambient"));
    return NULL;
}

/* Tools are handed the .map, the .bsp or the bare name alike. */
static const char *file_as(clv_arena *arena, const char *given, const char *extension) {
    if (clv_name_ends(given, extension)) return given;
    if (clv_name_ends(given, ".map") || clv_name_ends(given, ".bsp"))
        return clv_with_extension(arena, given, extension);
    return clv_text_format(arena, "%s%s", given, extension);
}

void use_lists(compat_request *asked) {
    clv_compile_options *options = &asked->build.options;
    options->light.settings = asked->settings.at;
    options->light.setting_count = asked->settings.count;
    options->embedded_wads = asked->embedded_wads.items.at;
    options->embedded_wad_count = asked->embedded_wads.items.count;
    use_wad_paths(options, &asked->folders);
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
    use_lists(asked);
    return asked->arena.exhausted ? report_out_of_memory() : KEEP_GOING;
}

int run_compat(compat_command spec, int argc, char **argv, int (*work)(compat_request *)) {
    compat_request asked = {spec.program, .build.options = clv_compile_defaults(),
                            .folders.arena = &asked.arena, .embedded_wads.arena = &asked.arena};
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
    show("WARNING: unable to find texture %s\n", shown);
}

int update_entities(const char *map, const build_request *build) {
    console screen = console_open();
    screen.hidden = build->hidden;
    clv_compile_options options = build->options;
    options.observer = console_observer(&screen);
    clv_error error;
    const bool done = clv_update_entities(map, build->output, &options, &error);
    console_flush(&screen);
    return done ? EXIT_DONE : report_failure(&error);
}

int build_tree(compat_request *asked) {
    if (asked->only_entities) return update_entities(asked->build.input, &asked->build);
    asked->build.options.vis = CLV_VIS_NONE;
    asked->build.options.light.enabled = false;
    asked->build.options.observer.missing_texture = name_missing_texture;
    asked->build.writes_portals = true;
    return build_level(&asked->build);
}

int add_chart(const compat_request *asked, int status) {
    return status == EXIT_DONE && asked->shows_chart ? describe_level(asked->build.output, false) : status;
}

int compute_pvs(compat_request *asked) {
    return add_chart(asked, vis_level(asked->build.output, asked->build.options, asked->build.hidden));
}
