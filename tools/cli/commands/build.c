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
    clv_bytes rule; /* the output, a colon, and the files that it was made from */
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

/* What Make and Ninja need before a character of a file's name. */
static const char *escape_for(char letter) {
    if (letter == '$') return "$";
    return letter == ' ' || letter == '#' ? "\\" : "";
}

static void add_to_rule(void *user, const char *path) {
    run *job = user;
    if (strpbrk(path, "\r\n")) return; /* neither can spell such a name */
    if (job->rule.count) clv_text_append(&job->arena, &job->rule, " \\\n ");
    for (; *path; path++) clv_text_append(&job->arena, &job->rule, "%s%c", escape_for(*path), *path);
}

static bool write_depfile(run *job, clv_error *error) {
    clv_text_append(&job->arena, &job->rule, "\n");
    return clv_save_bytes(&job->arena, job->rule, job->request->depfile, error);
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
    if (!clv_save_lit(level, job->request->output, error)) return false;
    if (job->request->writes_portals && !update_portal_file(job, level, error)) return false;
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
    clv_compile_options options = request->options;
    options.observer = (clv_observer){.user = &job,
                                      .message = console_message,
                                      .progress = console_progress,
                                      .stage_done = record_stage,
                                      .leak = show_leak,
                                      .missing_texture = request->options.observer.missing_texture};
    if (request->depfile) {
        options.observer.file_used = add_to_rule;
        add_to_rule(&job, request->output);
        clv_text_append(&job.arena, &job.rule, ":");
        add_to_rule(&job, request->input);
    }
    clv_error error;
    clv_level *level = clv_compile(request->input, &options, &error);
    const bool done = level && (!request->stats || write_stats(&job, level, clv_seconds() - start, &error)) &&
                      (!request->depfile || write_depfile(&job, &error)) &&
                      clv_level_save(level, request->output, &error) &&
                      update_side_files(&job, level, &error);
    if (done) {
        const clv_level_info info = clv_level_describe(level);
        printf("%s: %s, %u faces, %u leaves, %s%s, in %.2f s\n", request->output, info.format, info.faces,
               info.leaves, info.pvs_bytes ? "with a PVS" : "no PVS", job.leaked ? ", LEAKS" : "",
               clv_seconds() - start);
    }
    clv_level_free(level);
    json_decref(job.stages);
    clv_arena_free(&job.arena);
    return done ? EXIT_DONE : report_failure(&error);
}
