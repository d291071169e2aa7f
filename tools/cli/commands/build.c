#include "cli/commands/build.h"
#include "common/say.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/output/json.h"
#include "common/console.h"
#include "platform/os.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    console screen; /* first, so that the console's functions take a whole run */
    const build_request *request;
    clv_arena arena;
    json_t *stages;
    CLV_ARRAY(const char *) outputs; /* all that it may write or remove */
    const clv_leak *leak;            /* a copy, or NULL */
} run;

static void record_stage(void *user, const clv_stage *stage) {
    run *job = user;
    console_stage(&job->screen, stage);
    json_t *counts = json_object();
    for (uint32_t i = 0; i < stage->count_count; i++)
        json_object_set_new(counts, stage->counts[i].name, json_integer((json_int_t)stage->counts[i].value));
    json_array_append_new(job->stages, json_pack("{s:s, s:f, s:o}", "name", stage->name, "seconds",
                                                 stage->seconds, "counts", counts));
}

static bool add_output(run *job, const char *path, clv_error *error) {
    CLV_EACH (const char *const, other, job->outputs)
        if (path && clv_same_target(&job->arena, path, *other))
            return CLV_FAIL(error, CLV_ERROR_FILE, *other, 0,
                            "two outputs would be this one file; give one of them another name");
    if (path) CLV_PUSH(&job->arena, job->outputs, path);
    return !job->arena.exhausted || CLV_OUT_OF_MEMORY(error, job->request->output);
}

static bool add_side_file(run *job, const char *extension, clv_error *error) {
    return add_output(job, clv_with_extension(&job->arena, job->request->output, extension), error);
}

static bool list_outputs(run *job, clv_error *error) {
    const build_request *request = job->request;
    return add_output(job, request->output, error) && add_output(job, request->stats, error) &&
           add_output(job, request->depfile, error) && add_side_file(job, ".lit", error) &&
           add_side_file(job, ".lux", error) && add_side_file(job, ".lit2", error) &&
           add_side_file(job, ".dlit", error) && add_side_file(job, ".pts", error) &&
           add_side_file(job, ".leak.prt", error) && add_side_file(job, ".prt", error) &&
           add_side_file(job, ".texinfo.json", error);
}

static bool outputs_spare_inputs(const run *job, clv_error *error) {
    CLV_EACH (const char *const, output, job->outputs)
        if (!inputs_spared_by(job->screen.inputs, *output, error)) return false;
    return true;
}

/* What Make and Ninja need before a character of a file's name. */
static const char *escape_for(char letter) {
    if (letter == '$') return "$";
    return letter == ' ' || letter == '#' ? "\\" : "";
}

static void add_to_rule(clv_arena *arena, clv_bytes *rule, const char *path) {
    if (strpbrk(path, "\r\n")) return; /* neither can spell such a name */
    if (rule->count) clv_text_append(arena, rule, " \\\n ");
    for (; *path; path++) clv_text_append(arena, rule, "%s%c", escape_for(*path), *path);
}

static bool write_depfile(run *job, clv_error *error) {
    clv_bytes rule = {0};
    add_to_rule(&job->arena, &rule, job->request->output);
    clv_text_append(&job->arena, &rule, ":");
    CLV_EACH (const char *const, path, job->screen.inputs->paths) add_to_rule(&job->arena, &rule, *path);
    clv_text_append(&job->arena, &rule, "\n");
    return clv_save_bytes(&job->arena, rule, job->request->depfile, error);
}

static void name_side_file(run *job, const char *extension, const char *what) {
    const char *path = clv_with_extension(&job->arena, job->request->output, extension);
    if (path) say("  %s: %s\n", path, what);
}

/* The trail is written at once, since the compile may end here. */
static void show_leak(void *user, const clv_leak *leak) {
    run *job = user;
    clv_leak *copy = clv_duplicate(&job->arena, leak, sizeof *leak);
    if (copy) copy->trail = clv_duplicate(&job->arena, leak->trail, leak->trail_count * sizeof *leak->trail);
    job->leak = copy;
    say("leak at (%g %g %g)\n", leak->position.x, leak->position.y, leak->position.z);
    clv_error error;
    if (!outputs_spare_inputs(job, &error) || !clv_save_leak(leak, job->request->output, &error)) {
        if (!job->request->options.allow_leaks) report_failure(&error); /* else it fails the build later */
        return;
    }
    name_side_file(job, ".pts", "the way out, to load in the editor as a point file");
    if (leak->has_opening) name_side_file(job, ".leak.prt", "the opening, to load as a portal file");
}

static bool save_level(const run *job, const clv_level *level, clv_error *error) {
    const build_request *request = job->request;
    const clv_side_files wanted = {request->writes_portals, request->writes_texinfo, job->leak};
    return job->arena.exhausted ? CLV_OUT_OF_MEMORY(error, request->output)
                                : clv_save_with_side_files(level, request->output, &wanted, error);
}

static bool write_stats(const run *job, const clv_level *level, double seconds, clv_error *error) {
    json_t *stats = json_pack("{s:f, s:O, s:o}", "seconds", seconds, "stages", job->stages, "level",
                              level_as_json(level));
    return save_json(stats, job->request->stats, error);
}

int build_level(const build_request *request) {
    const double start = clv_seconds();
    run job = {.screen = console_open(), .request = request, .stages = json_array()};
    input_files inputs = {0};
    job.screen.inputs = request->followed ? request->followed : &inputs;
    job.screen.shows_repeats = request->shows_repeats;
    job.screen.hidden = request->hidden;
    inputs_add(job.screen.inputs, request->input);
    if (request->options.palette) inputs_add(job.screen.inputs, request->options.palette);
    clv_compile_options options = request->options;
    options.observer = console_observer(&job.screen);
    options.observer.stage_done = record_stage;
    options.observer.leak = show_leak;
    options.observer.missing_texture = request->options.observer.missing_texture;
    if (!request->followed) options.observer.file_missing = NULL;
    clv_error error;
    const bool is_level = clv_name_ends(request->input, ".bsp"); /* the reader has better words for that */
    const bool may_start = list_outputs(&job, &error) && (is_level || outputs_spare_inputs(&job, &error));
    clv_level *level = may_start ? clv_compile(request->input, &options, &error) : NULL;
    console_flush(&job.screen);
    const bool done = level && outputs_spare_inputs(&job, &error) &&
                      (!request->stats || write_stats(&job, level, clv_seconds() - start, &error)) &&
                      (!request->depfile || write_depfile(&job, &error)) && save_level(&job, level, &error);
    if (done) {
        const clv_level_info info = clv_level_describe(level);
        show("%s: %s, %u faces, %u leaves, %s%s, in %.2f s\n", request->output, info.format, info.faces,
             info.leaves, info.pvs_bytes ? "with a PVS" : "no PVS", job.leak ? ", LEAKS" : "",
             clv_seconds() - start);
    }
    clv_level_free(level);
    json_decref(job.stages);
    inputs_clear(&inputs);
    clv_arena_free(&job.arena);
    return done ? EXIT_DONE : report_failure(&error);
}
