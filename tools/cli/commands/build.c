#include "cli/commands/build.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/output/json.h"
#include "common/console.h"
#include "platform/os.h"
#include "vis/portals/prt_write.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    console screen; /* first, so that the console's functions take a whole run */
    const build_request *request;
    clv_arena arena;
    json_t *stages;
    CLV_ARRAY(const char *) outputs; /* all that it may write or remove */
    bool leaked;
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
           add_side_file(job, ".pts", error) && add_side_file(job, ".leak.prt", error) &&
           (!request->writes_portals || add_side_file(job, ".prt", error));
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

static bool remove_side_file(run *job, const char *extension, clv_error *error) {
    const char *path = clv_with_extension(&job->arena, job->request->output, extension);
    return path ? clv_remove_file(path, error) : CLV_OUT_OF_MEMORY(error, job->request->output);
}

static bool write_side_file(run *job, const char *extension, const clv_bytes *text, const char *what,
                            clv_error *error) {
    const char *path = clv_with_extension(&job->arena, job->request->output, extension);
    if (job->arena.exhausted) return CLV_OUT_OF_MEMORY(error, job->request->output);
    if (!clv_write_file(path, &(clv_span){text->at, text->count}, 1, error)) return false;
    fprintf(stderr, "  %s: %s\n", path, what);
    return true;
}

static bool write_trail(run *job, const clv_leak *leak, clv_error *error) {
    clv_bytes text = {0};
    for (uint32_t i = 0; i < leak->trail_count; i++) {
        const clv_vec3 point = leak->trail[i];
        clv_text_append(&job->arena, &text, "%.9g %.9g %.9g\n", point.x, point.y, point.z);
    }
    return write_side_file(job, ".pts", &text, "the way out, to load in the editor as a point file", error);
}

static bool write_opening(run *job, const clv_leak *leak, clv_error *error) {
    if (!leak->has_opening) return remove_side_file(job, ".leak.prt", error);
    const clv_bytes text = clv_prt_of_polygon(&job->arena, leak->opening, CLV_COUNT_OF(leak->opening));
    return write_side_file(job, ".leak.prt", &text, "the opening, to load as a portal file", error);
}

static void show_leak(void *user, const clv_leak *leak) {
    run *job = user;
    job->leaked = true;
    fprintf(stderr, "leak at (%g %g %g)\n", leak->position.x, leak->position.y, leak->position.z);
    clv_error error;
    if (!outputs_spare_inputs(job, &error)) {
        if (!job->request->options.allow_leaks) report_failure(&error); /* else it fails the build later */
        return;
    }
    if (!write_trail(job, leak, &error)) report_failure(&error);
    if (!write_opening(job, leak, &error)) report_failure(&error);
}

static bool update_portal_file(run *job, const clv_level *level, clv_error *error) {
    if (!clv_level_describe(level).clusters) return remove_side_file(job, ".prt", error);
    const char *path = clv_with_extension(&job->arena, job->request->output, ".prt");
    return path ? clv_save_portals(level, path, error) : CLV_OUT_OF_MEMORY(error, job->request->output);
}

/* What an earlier run left would now mislead an editor or another vis. */
static bool update_side_files(run *job, const clv_level *level, clv_error *error) {
    if (job->request->writes_portals && !update_portal_file(job, level, error)) return false;
    if (job->request->writes_texinfo && !clv_save_texinfo(level, job->request->output, error)) return false;
    return job->leaked || (remove_side_file(job, ".pts", error) && remove_side_file(job, ".leak.prt", error));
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
    inputs_add(job.screen.inputs, request->input);
    clv_compile_options options = request->options;
    options.observer = console_observer(&job.screen);
    options.observer.stage_done = record_stage;
    options.observer.leak = show_leak;
    options.observer.missing_texture = request->options.observer.missing_texture;
    if (!request->followed) options.observer.file_missing = NULL;
    clv_error error;
    clv_level *level = list_outputs(&job, &error) ? clv_compile(request->input, &options, &error) : NULL;
    console_flush(&job.screen);
    const bool done = level && outputs_spare_inputs(&job, &error) &&
                      (!request->stats || write_stats(&job, level, clv_seconds() - start, &error)) &&
                      (!request->depfile || write_depfile(&job, &error)) &&
                      clv_save_with_lit(level, request->output, &error) &&
                      update_side_files(&job, level, &error);
    if (done) {
        const clv_level_info info = clv_level_describe(level);
        printf("%s: %s, %u faces, %u leaves, %s%s, in %.2f s\n", request->output, info.format, info.faces,
               info.leaves, info.pvs_bytes ? "with a PVS" : "no PVS", job.leaked ? ", LEAKS" : "",
               clv_seconds() - start);
    }
    clv_level_free(level);
    json_decref(job.stages);
    inputs_clear(&inputs);
    clv_arena_free(&job.arena);
    return done ? EXIT_DONE : report_failure(&error);
}
