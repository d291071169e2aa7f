/* cleave compare: a row of figures for each map and setting, or for each finished level. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "common/say.h"
#include "platform/os.h"

#include <cleave/study.h>
#include <cleave/verify.h>

#include <math.h>
#include <string.h>

typedef struct {
    clv_arena *arena;
    clv_compile_options options;
    text_list splitters, methods;
    uint32_t runs, tries;
    json_t *rows;
} comparison;

static json_t *map_name(const char *path) {
    const char *name = clv_file_name(path), *dot = strrchr(name, '.');
    return text_as_json(name, dot ? (size_t)(dot - name) : strlen(name));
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
    clv_measures measures;
    if (!clv_measure(level, &measures, error) || !clv_verify(level, &asked, &verdict, error)) return false;
    const struct {
        const char *name;
        json_t *value;
    } cells[] = {
        {"map", map_name(path)},
        {"setting", text_as_json(setting, strlen(setting))},
        {"seconds", figure_if(!isnan(seconds), seconds)},
        {"nodes", json_integer(measures.nodes)},
        {"depth", json_integer(measures.depth)},
        {"splits", json_integer(measures.splits)},
        {"leaves", json_integer(measures.leaves)},
        {"faces", json_integer(measures.faces)},
        {"portals", count_if(measures.portals != CLV_NONE, measures.portals)},
        {"pvs_leaves", json_real(measures.pvs_leaves)},
        {"faces_in_view", figure_if(measures.eyes, measures.faces_in_view)},
        {"most_in_view", count_if(measures.eyes, measures.most_faces_in_view)},
        {"misses", count_if(!verdict.checks[CLV_CHECK_PVS].skipped, verdict.faults)},
        {"sweep_ns", count_if(measures.eyes, (uint64_t)(1e9 * measures.sweep_seconds))},
    };
    json_t *row = json_object();
    for (size_t i = 0; i < CLV_COUNT_OF(cells); i++) json_object_set_new(row, cells[i].name, cells[i].value);
    return json_array_append_new(job->rows, row) == 0 || CLV_OUT_OF_MEMORY(error, path);
}

static bool add_compile(comparison *job, const char *path, const char *splitter, const char *method,
                        clv_error *error) {
    take_splitter(&job->options.splitter, splitter);
    take_vis(&job->options.vis, method);
    const char *setting = clv_text_format(job->arena, "%s, %s", splitter, method);
    if (!setting) return CLV_OUT_OF_MEMORY(error, path);
    char *heading = clv_text_format(job->arena, "%s: %s", path, setting);
    if (!heading) return CLV_OUT_OF_MEMORY(error, path);
    clv_hide_control_characters(heading);
    say("%s%s\n", heading, job->options.vis == CLV_VIS_SAMPLED ? " (not conservative)" : "");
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
        clv_level *level = open_level(path, NULL, &error);
        const bool done = level && add_row(job, path, path, level, NAN, &error);
        clv_level_free(level);
        return done ? EXIT_DONE : report_failure(&error);
    }
    CLV_EACH (const char *const, splitter, job->splitters.items)
        CLV_EACH (const char *const, method, job->methods.items)
            if (!add_compile(job, path, *splitter, *method, &error)) return report_failure(&error);
    return EXIT_DONE;
}

/* Splits a flag's value at its commas, and has the flag check each part. */
static int take_each(const command *spec, const flag *option, const char *value, text_list *parts) {
    int status = split_list(value, parts) ? KEEP_GOING : report_out_of_memory();
    for (uint32_t i = 0; i < parts->items.count && status == KEEP_GOING; i++)
        status = apply_flag(spec, option, parts->items.at[i]);
    return status;
}

static int compare(comparison *job, const text_list *inputs, bool as_json, bool as_csv) {
    int status = EXIT_DONE;
    job->rows = json_array();
    CLV_EACH (const char *const, path, inputs->items) {
        const int result = add_input(job, *path);
        if (status == EXIT_DONE) status = result;
    }
    if (as_json)
        print_json(json_incref(job->rows));
    else
        print_rows(job->rows, as_csv);
    json_decref(job->rows);
    return status;
}

static int compare_command(clv_arena *arena, int argc, char **argv) {
    comparison job = {
        arena,     clv_compile_defaults(), .splitters.arena = arena, .methods.arena = arena, .runs = 1,
        .tries = 4};
    text_list inputs = {.arena = arena}, wad_paths = {.arena = arena};
    const char *splitters = "default", *methods = "full";
    bool as_json = false, as_csv = false;
    const flag flags[] = {
        {"splitter", "RULE,...", SPLITTER_HELP, take_text, &splitters, 0},
        {"vis", "METHOD,...", "none, fast, full, flood, textbook or sampled; each runs with each splitter",
         take_text, &methods, 0},
        TARGET_FLAG(&job.options),
        {"runs", "N", "compile so many times, and give the least time", take_count, &job.runs, 0},
        {"tries", "N", "sight lines at each portal, to find misses; by default 4", take_count, &job.tries, 0},
        {"allow-leaks", NULL, "take maps that leak too; they get no PVS", take_switch,
         &job.options.allow_leaks, 0},
        {"wad-path", "DIR", "a folder to search for textures; may be repeated", take_another_text, &wad_paths,
         0},
        THREADS_FLAG(&job.options),
        {"csv", NULL, "print CSV", take_switch, &as_csv, 0},
        {"json", NULL, "print JSON, which cleave plot can chart", take_switch, &as_json, 0},
        {0},
    };
    const command spec = {
        "cleave compare", "IN.map|MESH|LEVEL.bsp...",
        "Measures maps under several settings, and finished levels as they are, in one table.",
        "cleave compare maps/cloister.map --splitter default,first,balanced --vis full,flood", flags};
    const flag splitter = {"splitter", .take = take_splitter, .target = &job.options.splitter};
    const flag method = {"vis", .take = take_vis, .target = &job.options.vis};
    int status = parse_many_arguments(&spec, argc, argv, &inputs);
    if (status == KEEP_GOING) status = take_each(&spec, &splitter, splitters, &job.splitters);
    if (status == KEEP_GOING) status = take_each(&spec, &method, methods, &job.methods);
    if (status != KEEP_GOING) return status;
    if (as_json && as_csv) return usage_error(&spec, "give --csv or --json, not both");
    if (!use_wad_paths(&job.options, &wad_paths)) return report_out_of_memory();
    job.options.light.enabled = false;
    return compare(&job, &inputs, as_json, as_csv);
}

int run_compare(int argc, char **argv) {
    return run_with_arena(compare_command, argc, argv);
}
