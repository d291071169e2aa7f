#include "base/system.h"
#include "base/text.h"
#include "cli/algorithm_flags.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/table.h"

#include <cleave/study.h>
#include <cleave/verify.h>

#include <math.h>
#include <string.h>

typedef struct {
    clv_arena arena;
    clv_compile_options options;
    text_list splitters, methods;
    uint32_t runs, tries;
    json_t *rows;
} comparison;

/* A file's name need not be UTF-8, which JSON insists on. */
static json_t *name_as_json(comparison *job, const char *name, size_t length) {
    char *copy = clv_text_copy(&job->arena, name, length);
    json_t *text = json_string(copy);
    for (char *at = copy; !text && at && *at; at++)
        if ((uint8_t)*at > '~') *at = '?';
    return text ? text : json_string(copy);
}

static json_t *map_name(comparison *job, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    return name_as_json(job, name, dot ? (size_t)(dot - name) : strlen(name));
}

static json_t *count_if(bool known, uint64_t count) {
    return known ? json_integer((json_int_t)count) : json_null();
}

static json_t *figure_if(bool known, double figure) {
    return known ? json_real(figure) : json_null();
}

static bool add_row(comparison *job, const char *path, const char *setting, const clv_level *level,
                    double seconds, clv_error *error) {
    clv_verify_options asked = clv_verify_defaults();
    asked.checks = 1u << CLV_CHECK_PVS;
    asked.tries = job->tries;
    asked.compile = job->options;
    clv_verification verdict;
    clv_measures m;
    if (!clv_measure(level, &m, error) || !clv_verify(level, &asked, &verdict, error)) return false;
    const struct {
        const char *name;
        json_t *value;
    } cells[] = {
        {"map", map_name(job, path)},
        {"setting", name_as_json(job, setting, strlen(setting))},
        {"seconds", figure_if(!isnan(seconds), seconds)},
        {"nodes", json_integer(m.nodes)},
        {"depth", json_integer(m.depth)},
        {"splits", json_integer(m.splits)},
        {"leaves", json_integer(m.leaves)},
        {"faces", json_integer(m.faces)},
        {"portals", count_if(m.portals != CLV_NONE, m.portals)},
        {"pvs_leaves", json_real(m.pvs_leaves)},
        {"faces_in_view", figure_if(m.eyes, m.faces_in_view)},
        {"most_in_view", count_if(m.eyes, m.most_faces_in_view)},
        {"misses", count_if(!verdict.checks[CLV_CHECK_PVS].skipped, verdict.faults)},
        {"sweep_ns", count_if(m.eyes, (uint64_t)(1e9 * m.sweep_seconds))},
    };
    json_t *row = json_object();
    for (size_t i = 0; i < CLV_COUNT_OF(cells); i++) json_object_set_new(row, cells[i].name, cells[i].value);
    return json_array_append_new(job->rows, row) == 0 || CLV_OUT_OF_MEMORY(error, path);
}

static bool add_compile(comparison *job, const char *path, const char *splitter, const char *method,
                        clv_error *error) {
    take_splitter(&job->options.splitter, splitter);
    take_vis(&job->options.vis, method);
    const char *setting = clv_text_format(&job->arena, "%s, %s", splitter, method);
    if (!setting) return CLV_OUT_OF_MEMORY(error, path);
    fprintf(stderr, "%s: %s%s\n", path, setting,
            job->options.vis == CLV_VIS_SAMPLED ? " (not conservative)" : "");
    clv_level *level = NULL;
    double least = INFINITY;
    for (uint32_t run = 0; !run || (level && run < job->runs); run++) {
        clv_level_free(level);
        const double start = clv_seconds();
        level = clv_compile(path, &job->options, error);
        least = fmin(least, clv_seconds() - start);
    }
    const bool done = level && add_row(job, path, setting, level, least, error);
    clv_level_free(level);
    return done;
}

/* What cannot be compiled or loaded is reported, and the other rows are still made. */
static int add_input(comparison *job, const char *path) {
    clv_error error;
    if (clv_name_ends(path, ".bsp")) {
        clv_level *level = clv_level_load(path, &error);
        const bool done = level && add_row(job, path, path, level, NAN, &error);
        clv_level_free(level);
        return done ? EXIT_DONE : report_failure(&error);
    }
    for (uint32_t s = 0; s < job->splitters.count; s++)
        for (uint32_t m = 0; m < job->methods.count; m++)
            if (!add_compile(job, path, job->splitters.items[s], job->methods.items[m], &error))
                return report_failure(&error);
    return EXIT_DONE;
}

static int check_list(const command *spec, const char *name, text_list list,
                      const char *(*take)(void *, const char *), void *target) {
    for (uint32_t i = 0; i < list.count; i++) {
        const char *expected = take(target, list.items[i]);
        if (expected) return usage_error(spec, "--%s takes %s, not '%s'", name, expected, list.items[i]);
    }
    return KEEP_GOING;
}

static int compare(comparison *job, text_list inputs, bool as_json, bool as_csv) {
    int status = EXIT_DONE;
    job->rows = json_array();
    for (uint32_t i = 0; i < inputs.count; i++) {
        const int result = add_input(job, inputs.items[i]);
        if (status == EXIT_DONE) status = result;
    }
    if (as_json)
        print_json(json_incref(job->rows));
    else
        print_rows(job->rows, as_csv);
    json_decref(job->rows);
    return status;
}

int run_compare(int argc, char **argv) {
    comparison job = {.options = clv_compile_defaults(), .runs = 1, .tries = 4};
    text_list inputs = {CLV_ALLOC(&job.arena, const char *, (size_t)argc), 0},
              wad_paths = {CLV_ALLOC(&job.arena, const char *, (size_t)argc), 0};
    const char *splitters = "default", *methods = "full";
    bool as_json = false, as_csv = false;
    const flag flags[] = {
        {"splitter", "RULE,...", SPLITTER_HELP, take_text, &splitters, 0},
        {"vis", "METHOD,...", "none, fast, full, flood, textbook or sampled; each runs with each splitter",
         take_text, &methods, 0},
        {"runs", "N", "compile so many times, and give the least time", take_count, &job.runs, 0},
        {"tries", "N", "sight lines at each portal, to find misses; by default 4", take_count, &job.tries, 0},
        {"allow-leaks", NULL, "take maps that leak too; they get no PVS", take_switch,
         &job.options.allow_leaks, 0},
        {"wad-path", "DIR", "a folder to search for textures; may be repeated", take_another_text, &wad_paths,
         0},
        {"threads", "N", "by default one for each core", take_threads, &job.options.threads, 0},
        {"csv", NULL, "print CSV", take_switch, &as_csv, 0},
        {"json", NULL, "print JSON, which cleave plot can chart", take_switch, &as_json, 0},
        {0},
    };
    const command spec = {
        "cleave compare", "IN.map|MESH|LEVEL.bsp...",
        "Measures maps under several settings, and finished levels as they are, in one table.",
        "cleave compare maps/cloister.map --splitter default,first,balanced --vis full,flood", flags};
    int status = job.arena.exhausted ? EXIT_BAD_INPUT : parse_many_arguments(&spec, argc, argv, &inputs);
    if (status == KEEP_GOING &&
        !(split_list(&job.arena, splitters, &job.splitters) && split_list(&job.arena, methods, &job.methods)))
        status = EXIT_BAD_INPUT;
    if (status == KEEP_GOING)
        status = check_list(&spec, "splitter", job.splitters, take_splitter, &job.options.splitter);
    if (status == KEEP_GOING) status = check_list(&spec, "vis", job.methods, take_vis, &job.options.vis);
    if (status == KEEP_GOING && as_json && as_csv)
        status = usage_error(&spec, "give --csv or --json, not both");
    job.options.light.enabled = false;
    job.options.wad_paths = wad_paths.items;
    job.options.wad_path_count = wad_paths.count;
    if (status == KEEP_GOING) status = compare(&job, inputs, as_json, as_csv);
    clv_arena_free(&job.arena);
    return status;
}
