/* cleave plot: a picture of a level, or a chart of a comparison. */
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"
#include "common/inputs.h"

#include <cleave/study.h>

#include <math.h>
#include <string.h>

static const char *const view_names[] = {
    [CLV_PLOT_PLAN] = "plan",      [CLV_PLOT_PVS] = "pvs",   [CLV_PLOT_MATRIX] = "matrix",
    [CLV_PLOT_HEAT] = "heat",      [CLV_PLOT_TREE] = "tree", [CLV_PLOT_LEAVES] = "leaves",
    [CLV_PLOT_PORTALS] = "portals"};

static const char *take_view(void *view, const char *value) {
    const uint32_t index = find_name(value, strlen(value), view_names, CLV_COUNT_OF(view_names));
    if (index == CLV_NONE) return "plan, pvs, matrix, heat, tree, leaves or portals";
    *(clv_plot_view *)view = index;
    return NULL;
}

static const char *usual_extension(clv_plot_view view) {
    if (view == CLV_PLOT_TREE) return "dot";
    return view == CLV_PLOT_LEAVES || view == CLV_PLOT_PORTALS ? "obj" : "svg";
}

static bool plot_level(const char *input, const clv_plot_options *options, const char *output,
                       clv_error *error) {
    clv_level *level = open_level(input, NULL, error);
    input_files inputs = {0};
    inputs_add_level(&inputs, input);
    if (level &&
        (!clv_level_describe(level).clusters || clv_level_conventions(level).dialect != CLV_DIALECT_QUAKE))
        inputs_add_beside(&inputs, input, ".prt");
    const bool done =
        level && inputs_spared_by(&inputs, output, error) && clv_plot(level, options, output, error);
    inputs_clear(&inputs);
    clv_level_free(level);
    return done;
}

static bool chart_rows(clv_arena *arena, const char *input, const json_t *table, const text_list *names,
                       const char *output, clv_error *error) {
    const size_t count = json_array_size(table);
    const uint32_t column_count = names->items.count;
    const char *const *columns = names->items.at;
    const char **groups = CLV_ALLOC(arena, const char *, count),
               **rows = CLV_ALLOC(arena, const char *, count);
    double *values = CLV_ALLOC(arena, double, (count * column_count));
    if (arena->exhausted) return CLV_OUT_OF_MEMORY(error, input);
    if (!count)
        return CLV_BAD_INPUT(error, input, 0, "this is not a list of rows, as cleave compare --json prints");
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(table, i);
        groups[i] = json_string_value(json_object_get(row, "map"));
        rows[i] = json_string_value(json_object_get(row, "setting"));
        if (!groups[i] || !rows[i])
            return CLV_BAD_INPUT(error, input, 0, "row %zu lacks its map or its setting", i + 1);
        for (uint32_t column = 0; column < column_count; column++) {
            const json_t *value = json_object_get(row, columns[column]);
            if (!json_is_number(value) && !json_is_null(value))
                return CLV_BAD_INPUT(error, input, 0, "row %zu has no number called %s", i + 1,
                                     columns[column]);
            values[i * column_count + column] = json_is_null(value) ? NAN : json_number_value(value);
        }
    }
    return clv_plot_chart(&(clv_chart){(uint32_t)count, column_count, groups, rows, columns, values}, output,
                          error);
}

static bool plot_comparison(clv_arena *arena, const char *input, const char *names, const char *output,
                            clv_error *error) {
    text_list columns = {.arena = arena};
    clv_span text;
    if (!split_list(names, &columns)) return CLV_OUT_OF_MEMORY(error, input);
    if (!clv_spare_inputs(output, &input, 1, error) || !clv_read_file(arena, input, &text, error))
        return false;
    json_error_t fault;
    json_t *table = json_loadb((const char *)text.data, text.size, 0, &fault);
    const bool done =
        table ? chart_rows(arena, input, table, &columns, output, error)
              : CLV_BAD_INPUT(error, input, fault.line > 0 ? (uint32_t)fault.line : 0, "%s", fault.text);
    json_decref(table);
    return done;
}

static int plot_command(clv_arena *arena, int argc, char **argv) {
    clv_plot_options options = clv_plot_defaults();
    const char *input = NULL, *output = NULL, *columns = "seconds,nodes,splits,portals,faces_in_view";
    const flag flags[] = {
        {"output", "OUT",
         "a .svg or .png; for the tree a .dot; for leaves and portals a .obj; for portals a .prt", take_text,
         &output, 'o'},
        {"view", "plan|pvs|matrix|heat|tree|leaves|portals", "by default plan", take_view, &options.view, 0},
        {"eye", "X,Y,Z", "whose PVS to show; by default the player's start", take_point, &options.eye, 0},
        {"height", "Z", "of the plan, by default the eye's; or of the floor whose heat to show", take_number,
         &options.height, 0},
        {"size", "PIXELS", "of the longer side; by default 1000", take_count, &options.size, 0},
        {"depth", "N", "show only so many levels of the tree", take_count, &options.depth, 0},
        {"prt1", NULL, "write a .prt as PRT1, between clusters, even where PRT2 is needed for leaves",
         take_switch, &options.as_prt1, 0},
        {"columns", "NAME,...", "the figures of a comparison to chart", take_text, &columns, 0},
        {0},
    };
    const command spec = {
        "cleave plot", "LEVEL.bsp|COMPARISON.json",
        "Draws a level's tree, portals and PVS, or charts what cleave compare --json printed." ANY_LEVEL,
        "cleave plot cloister.bsp --view heat -o heat.png", flags};
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    const bool is_chart = clv_name_ends(input, ".json");
    const char *ending =
        is_chart ? ".chart.svg"
                 : clv_text_format(arena, ".%s.%s", view_names[options.view], usual_extension(options.view));
    if (!output && ending) output = clv_with_extension(arena, input, ending);
    if (!output) return report_out_of_memory();
    clv_error error;
    const bool done = is_chart ? plot_comparison(arena, input, columns, output, &error)
                               : plot_level(input, &options, output, &error);
    if (!done) return report_failure(&error);
    puts(output);
    return EXIT_DONE;
}

int run_plot(int argc, char **argv) {
    return run_with_arena(plot_command, argc, argv);
}
