#include "cli/build.h"

#include "base/system.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/json.h"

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

static void add_to_rule(void *user, const char *path) {
    run *job = user;
    if (strpbrk(path, "\r\n")) return; /* neither Make nor Ninja can spell such a name */
    if (job->rule.count) clv_text_append(&job->arena, &job->rule, " \\\n ");
    for (; *path; path++)
        clv_text_append(&job->arena, &job->rule, "%s%c",
                        *path == '$'          ? "$"
                        : strchr(" #", *path) ? "\\"
                                              : "",
                        *path);
}

static bool write_depfile(run *job, clv_error *error) {
    clv_text_append(&job->arena, &job->rule, "\n");
    if (job->arena.exhausted) return CLV_OUT_OF_MEMORY(error, job->request->depfile);
    return clv_write_file(job->request->depfile, &(clv_span){job->rule.at, job->rule.count}, 1, error);
}

static const char *side_file(run *job, const char *extension) {
    return clv_with_extension(&job->arena, job->request->output, extension);
}

static void remove_side_file(run *job, const char *extension) {
    const char *path = side_file(job, extension);
    if (path) remove(path);
}

static void write_side_file(run *job, const char *extension, const clv_bytes *text, const char *what) {
    const char *path = side_file(job, extension);
    clv_error error;
    if (job->arena.exhausted) return;
    if (clv_write_file(path, &(clv_span){text->at, text->count}, 1, &error))
        fprintf(stderr, "  %s: %s\n", path, what);
    else
        report_failure(&error);
}

static void show_leak(void *user, const clv_leak *leak) {
    run *job = user;
    job->leaked = true;
    fprintf(stderr, "leak at (%g %g %g)\n", leak->position.x, leak->position.y, leak->position.z);
    clv_bytes trail = {0}, opening = {0};
    for (uint32_t i = 0; i < leak->trail_count; i++)
        clv_text_append(&job->arena, &trail, "%.9g %.9g %.9g\n", leak->trail[i].x, leak->trail[i].y,
                        leak->trail[i].z);
    write_side_file(job, ".pts", &trail, "the way out, to load in the editor as a point file");
    clv_text_append(&job->arena, &opening, "PRT1\n2\n1\n4 0 1");
    for (uint32_t i = 0; i < 4; i++)
        clv_text_append(&job->arena, &opening, " (%.9g %.9g %.9g)%s", leak->opening[i].x, leak->opening[i].y,
                        leak->opening[i].z, i == 3 ? "\n" : "");
    if (leak->has_opening)
        write_side_file(job, ".leak.prt", &opening, "the opening, to load as a portal file");
    else
        remove_side_file(job, ".leak.prt");
}

/* What an earlier run left would now mislead an editor or another vis. */
static bool update_side_files(run *job, const clv_level *level, clv_error *error) {
    if (!job->leaked) {
        remove_side_file(job, ".pts");
        remove_side_file(job, ".leak.prt");
    }
    if (!clv_save_lit(level, job->request->output, error)) return false;
    if (!job->request->writes_portals) return true;
    const char *portals = side_file(job, ".prt");
    if (!portals) return CLV_OUT_OF_MEMORY(error, NULL);
    if (clv_level_describe(level).clusters) return clv_save_portals(level, portals, error);
    remove(portals);
    return true;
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
    options.observer = (clv_observer){&job,         console_message, console_progress,
                                      record_stage, show_leak,       options.observer.missing_texture,
                                      NULL};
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
