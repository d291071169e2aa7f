/* cleave clash: prints the report as a table, CSV or JSON. */
#include "cli/commands/commands.h"
#include "cli/output/csv.h"
#include "cli/output/json.h"
#include "cli/output/names.h"
#include "common/clash_flags.h"
#include "common/console.h"

enum { EXIT_CLASHES = 1 };

/* Surveyed coordinates run to millions, and are wanted to a micrometre. */
enum { SURVEY_DIGITS = 13 };

static json_t *optional_line(uint32_t line) {
    return line ? json_integer(line) : json_null();
}

static json_t *optional_text(const char *text) {
    return *text ? json_string(text) : json_null();
}

static json_t *clash_as_json(const clv_clash *clash) {
    const double *point = clash->point;
    json_t *record = json_pack("{s:s, s:s, s:s, s:f, s:[f, f, f]}", "kind", clv_clash_kind_name(clash->kind),
                               "a", clash->a->name, "b", clash->b->name, "distance", clash->distance, "point",
                               point[0], point[1], point[2]);
    json_object_set_new(record, "a_guid", optional_text(clash->a->guid));
    json_object_set_new(record, "b_guid", optional_text(clash->b->guid));
    json_object_set_new(record, "a_line", optional_line(clash->a->line));
    json_object_set_new(record, "b_line", optional_line(clash->b->line));
    return record;
}

/* A report that lacks a clash is worse than none. */
static bool print_as_json(const clv_clash_report *report) {
    json_t *clashes = json_array();
    for (uint32_t i = 0; i < report->clash_count; i++)
        json_array_append_new(clashes, clash_as_json(&report->clashes[i]));
    const bool is_whole = json_array_size(clashes) == report->clash_count;
    json_t *all = json_pack("{s:I, s:I, s:f, s:I, s:o}", "elements", (json_int_t)report->element_count,
                            "triangles", (json_int_t)report->triangle_count, "tolerance", report->tolerance,
                            "ignored", (json_int_t)report->ignored_count, "clashes", clashes);
    const bool done = all && is_whole;
    if (done) print_json_with_digits(json_incref(all), SURVEY_DIGITS);
    json_decref(all);
    return done;
}

static void print_cell(const char *text) {
    putchar(',');
    print_csv_text(text);
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 128) text++;
    return !*text;
}

static void print_as_csv(const clv_clash_report *report) {
    const clv_clash *end = report->clashes + report->clash_count;
    bool all_ascii = true;
    for (const clv_clash *clash = report->clashes; clash < end; clash++)
        all_ascii &= is_ascii(clash->a->name) && is_ascii(clash->b->name);
    if (!all_ascii) fputs("\xef\xbb\xbf", stdout); /* Excel reads UTF-8 only after a byte-order mark */
    puts("kind,a,b,distance,x,y,z,a_guid,b_guid");
    for (const clv_clash *clash = report->clashes; clash < end; clash++) {
        fputs(clv_clash_kind_name(clash->kind), stdout);
        print_cell(clash->a->name);
        print_cell(clash->b->name);
        printf(",%.*g", SURVEY_DIGITS, clash->distance);
        for (uint32_t axis = 0; axis < 3; axis++) printf(",%.*g", SURVEY_DIGITS, clash->point[axis]);
        print_cell(clash->a->guid);
        print_cell(clash->b->guid);
        putchar('\n');
    }
}

static int widened(int width, const char *name) {
    const int needed = name_width(name);
    return needed > width ? needed : width;
}

static void print_as_table(const clv_clash_report *report) {
    const clv_clash *end = report->clashes + report->clash_count;
    int a_width = 1, b_width = 1;
    for (const clv_clash *clash = report->clashes; clash < end; clash++) {
        a_width = widened(a_width, clash->a->name);
        b_width = widened(b_width, clash->b->name);
    }
    if (report->clash_count)
        printf("%-9s %9s  %-*s  %-*s  point\n", "kind", "distance", a_width, "a", b_width, "b");
    for (const clv_clash *clash = report->clashes; clash < end; clash++) {
        printf("%-9s %9.4g  ", clv_clash_kind_name(clash->kind), clash->distance);
        print_name(clash->a->name, a_width + 2);
        print_name(clash->b->name, b_width + 2);
        printf("(%.3f %.3f %.3f)\n", clash->point[0], clash->point[1], clash->point[2]);
    }
    printf("%u clash%s among %u element%s", report->clash_count, report->clash_count == 1 ? "" : "es",
           report->element_count, report->element_count == 1 ? "" : "s");
    if (report->tolerance > 0) printf(", at a tolerance of %g", report->tolerance);
    if (report->ignored_count) printf("; %u more ignored by rules", report->ignored_count);
    putchar('\n');
}

static int clash_command(clv_arena *arena, int argc, char **argv) {
    console screen = console_open();
    clash_request request = {.options = clv_clash_defaults(), .rules.arena = arena};
    request.options.reading.observer = console_observer(&screen);
    bool as_json = false, as_csv = false;
    const flag flags[] = {
        CLASH_FLAGS(request),
        {"json", NULL, "print JSON", take_switch, &as_json, 0},
        {"csv", NULL, "print CSV", take_switch, &as_csv, 0},
        IFC_FLAG(&request.options.reading),
        THREADS_FLAG(&request.options.reading),
        {0},
    };
    const command spec = {
        "cleave clash", "A [B]",
        "Lists the elements that overlap, come too near or are doubled, within a model or between two.\n"
        "In a .map it lists doubled brushes and faces that flicker. The exit status is 1 if there are any.",
        "cleave clash maps/pump_house.obj maps/pump_house_pipes.obj --clearance 0.05", flags};
    text_list inputs = {.arena = arena};
    int status = parse_many_arguments(&spec, argc, argv, &inputs);
    if (status != KEEP_GOING) return status;
    const uint32_t count = inputs.items.count;
    if (count > 2) return usage_error(&spec, "it takes one model or two, not %u", count);
    if (as_json && as_csv) return usage_error(&spec, "give --csv or --json, not both");

    clv_error error;
    if (!gather_rules(&request, &error)) return report_failure(&error);
    const char *second = count > 1 ? inputs.items.at[1] : NULL;
    clv_clash_report *report = clv_find_clashes(inputs.items.at[0], second, &request.options, &error);
    console_flush(&screen);
    if (!report) return report_failure(&error);
    status = report->clash_count ? EXIT_CLASHES : EXIT_DONE;
    if (as_csv)
        print_as_csv(report);
    else if (!as_json)
        print_as_table(report);
    else if (!print_as_json(report))
        status = report_out_of_memory();
    clv_clash_report_free(report);
    return status;
}

int run_clash(int argc, char **argv) {
    return run_with_arena(clash_command, argc, argv);
}
