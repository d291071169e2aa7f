#include "base/text.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    console screen; /* first, so that the console's functions take a whole run */
    clv_arena arena;
    const char *output;
    json_t *stages;
    bool leaked;
} run;

static void record_stage(void *user, const clv_stage *stage) {
    run *job = user;
    console_stage(&job->screen, stage);
    json_t *counts = json_object();
    for (uint32_t i = 0; i < stage->count_count; i++)
        json_object_set_new(counts, stage->counts[i].name, json_integer((json_int_t)stage->counts[i].value));
    json_array_append_new(job->stages, json_pack("{s:s, s:f, s:o}", "name", stage->name, "seconds", stage->seconds, "counts", counts));
}

static void write_trail(void *user, const clv_leak *leak) {
    run *job = user;
    job->leaked = true;
    clv_bytes text = {0};
    for (uint32_t i = 0; i < leak->trail_count; i++) {
        const char *line = clv_text_format(&job->arena, "%.9g %.9g %.9g\n", leak->trail[i].x, leak->trail[i].y, leak->trail[i].z);
        if (line) clv_bytes_append(&job->arena, &text, line, strlen(line));
    }
    const char *path = clv_with_extension(&job->arena, job->output, ".pts");
    clv_error error;
    if (job->arena.exhausted) return;
    if (clv_write_file(path, &(clv_span){text.at, text.count}, 1, &error))
        fprintf(stderr, "%s: the way out, to load in the editor as a point file\n", path);
    else report_failure(&error);
}

static bool write_stats(const run *job, const clv_level *level, const char *path, double seconds, clv_error *error) {
    json_t *stats = json_pack("{s:f, s:O, s:o}", "seconds", seconds, "stages", job->stages, "level", level_as_json(level));
    return save_json(stats, path, error);
}

static int compile(run *job, const char *input, const clv_compile_options *options, const char *stats) {
    const double start = clv_seconds();
    clv_error error;
    clv_level *level = clv_compile(input, options, &error);
    const bool done = level && (!stats || write_stats(job, level, stats, clv_seconds() - start, &error)) &&
                      clv_level_save(level, job->output, &error);
    if (done) {
        const char *stale_trail = job->leaked ? NULL : clv_with_extension(&job->arena, job->output, ".pts");
        if (stale_trail) remove(stale_trail);
        const clv_level_info info = clv_level_describe(level);
        printf("%s: %s, %u faces, %u leaves, %s, in %.2f s\n", job->output, info.format, info.faces, info.leaves,
               info.pvs_bytes ? "with a PVS" : "no PVS", clv_seconds() - start);
    }
    clv_level_free(level);
    return done ? EXIT_DONE : report_failure(&error);
}

int run_compile(int argc, char **argv) {
    run job = {.screen = console_open(), .stages = json_array()};
    clv_compile_options options = clv_compile_defaults();
    text_list wad_paths = {CLV_ALLOC(&job.arena, const char *, (size_t)argc), 0};
    const char *input = NULL, *stats = NULL;
    bool no_light = false;
    const flag flags[] = {
        {"output", "OUT.bsp", "where to write; by default beside the map", take_text, &job.output, 'o'},
        {"vis", "none|fast|full", "how tight a PVS to compute; by default full", take_vis, &options.vis, 0},
        {"no-light", NULL, "make no lightmaps (this release makes none in any case)", take_switch, &no_light, 0},
        {"allow-leaks", NULL, "write a map that leaks, without a PVS", take_switch, &options.allow_leaks, 0},
        {"strict", NULL, "fail on any warning", take_switch, &options.strict, 0},
        {"wad-path", "DIR", "a folder to search for WADs; may be repeated", take_another_text, &wad_paths, 0},
        {"game", "DIR", "a game's folder, for its WADs and palette", take_text, &options.game, 0},
        {"palette", "FILE", "the palette of the WADs' textures", take_text, &options.palette, 0},
        {"threads", "N", "by default one for each core", take_threads, &options.threads, 0},
        {"stats", "FILE.json", "write each stage's time and counts", take_text, &stats, 0},
        {0},
    };
    const command spec = {"cleave compile", "IN.map", "Compiles a map into a Quake .bsp with a tree, clip hulls and a PVS.",
                          "cleave compile maps/cloister.map -o cloister.bsp", flags};
    int status = wad_paths.items ? parse_arguments(&spec, argc, argv, &input) : EXIT_BAD_INPUT;
    if (status == KEEP_GOING && !job.output) job.output = clv_with_extension(&job.arena, input, ".bsp");
    if (status == KEEP_GOING && !job.output) status = EXIT_BAD_INPUT;
    /* A .bsp given as input is refused when it is read, with its own message. */
    if (status == KEEP_GOING && (clv_name_ends(job.output, ".map") || (stats && clv_name_ends(stats, ".map"))))
        status = usage_error(&spec, "writing to a .map would destroy a map's source");
    if (status == KEEP_GOING) {
        options.wad_paths = wad_paths.items;
        options.wad_path_count = wad_paths.count;
        options.observer = (clv_observer){&job, console_message, console_progress, record_stage, write_trail};
        status = compile(&job, input, &options, stats);
    }
    json_decref(job.stages);
    clv_arena_free(&job.arena);
    return status;
}
