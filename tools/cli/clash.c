#include "base/text.h"
#include "cli/clash_flags.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"

#include <string.h>

enum { EXIT_CLASHES = 1 };

static json_t *optional_line(uint32_t line) {
    return line ? json_integer(line) : json_null();
}

static void print_as_json(const clv_clash_report *report) {
    json_t *clashes = json_array();
    for (const clv_clash *clash = report->clashes; clash < report->clashes + report->clash_count; clash++)
        json_array_append_new(
            clashes, json_pack("{s:s, s:s, s:s, s:f, s:[f, f, f], s:s?, s:s?, s:o, s:o}", "kind",
                               clv_clash_kind_name(clash->kind), "a", clash->a->name, "b", clash->b->name,
                               "distance", clash->distance, "point", clash->point[0], clash->point[1],
                               clash->point[2], "a_guid", *clash->a->guid ? clash->a->guid : NULL, "b_guid",
                               *clash->b->guid ? clash->b->guid : NULL, "a_line",
                               optional_line(clash->a->line), "b_line", optional_line(clash->b->line)));
    json_t *all = json_pack("{s:I, s:I, s:f, s:I, s:o}", "elements", (json_int_t)report->element_count,
                            "triangles", (json_int_t)report->triangle_count, "tolerance", report->tolerance,
                            "ignored", (json_int_t)report->ignored_count, "clashes", clashes);
    json_dumpf(all, stdout,
               JSON_INDENT(2) | JSON_REAL_PRECISION(13)); /* survey coordinates have many digits */
    putchar('\n');
    json_decref(all);
}

/* A spreadsheet would take these for a formula, a number or a date, unless an apostrophe comes first. */
static void print_cell(const char *text) {
    const char *start = text + strspn(text, " ");
    const bool misleads =
        *start && (strchr("=+-@\t\r\n", *start) || !start[strspn(start, "0123456789 .,:/-+%$()eE")] ||
                   clv_same_name(start, "true") || clv_same_name(start, "false"));
    fputs(misleads ? ",\"'" : ",\"", stdout);
    for (; *text; text++) {
        if (*text == '"') putchar('"');
        putchar(*text);
    }
    putchar('"');
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 128) text++;
    return !*text;
}

static void print_as_csv(const clv_clash_report *report) {
    const clv_clash *end = report->clashes + report->clash_count, *clash = report->clashes;
    while (clash < end && is_ascii(clash->a->name) && is_ascii(clash->b->name)) clash++;
    /* Excel reads UTF-8 only after a byte-order mark. */
    printf("%skind,a,b,distance,x,y,z,a_guid,b_guid\n", clash < end ? "\xef\xbb\xbf" : "");
    for (clash = report->clashes; clash < end; clash++) {
        fputs(clv_clash_kind_name(clash->kind), stdout);
        print_cell(clash->a->name);
        print_cell(clash->b->name);
        printf(",%.13g,%.13g,%.13g,%.13g", clash->distance, clash->point[0], clash->point[1],
               clash->point[2]);
        print_cell(clash->a->guid);
        print_cell(clash->b->guid);
        putchar('\n');
    }
}

/* Counts characters, and shows control characters as ?. */
static int print_name(const char *name, bool only_count) {
    int width = 0;
    for (; *name; name++) {
        width += ((uint8_t)*name & 0xc0) != 0x80;
        if (!only_count) putchar((uint8_t)*name < ' ' ? '?' : *name);
    }
    return width;
}

static void print_as_table(const clv_clash_report *report) {
    const clv_clash *end = report->clashes + report->clash_count;
    int widths[2] = {1, 1};
    for (const clv_clash *clash = report->clashes; clash < end; clash++) {
        for (uint32_t side = 0; side < 2; side++) {
            const int width = print_name((side ? clash->b : clash->a)->name, true);
            if (width > widths[side]) widths[side] = width;
        }
    }
    if (report->clash_count)
        printf("%-9s %9s  %-*s  %-*s  point\n", "kind", "distance", widths[0], "a", widths[1], "b");
    for (const clv_clash *clash = report->clashes; clash < end; clash++) {
        printf("%-9s %9.4g  ", clv_clash_kind_name(clash->kind), clash->distance);
        for (uint32_t side = 0; side < 2; side++)
            printf("%*s", widths[side] + 2 - print_name((side ? clash->b : clash->a)->name, false), "");
        printf("(%.3f %.3f %.3f)\n", clash->point[0], clash->point[1], clash->point[2]);
    }
    printf("%u clash%s among %u element%s", report->clash_count, report->clash_count == 1 ? "" : "es",
           report->element_count, report->element_count == 1 ? "" : "s");
    if (report->tolerance > 0) printf(", at a tolerance of %g", report->tolerance);
    if (report->ignored_count) printf("; %u more ignored by rules", report->ignored_count);
    putchar('\n');
}

int run_clash(int argc, char **argv) {
    console screen = console_open();
    clash_request request = {.options = clv_clash_defaults()};
    request.options.reading.observer = console_observer(&screen);
    bool as_json = false, as_csv = false;
    const flag flags[] = {
        CLASH_FLAGS(request),
        {"json", NULL, "print JSON", take_switch, &as_json, 0},
        {"csv", NULL, "print CSV", take_switch, &as_csv, 0},
        {"threads", "N", "by default one for each core", take_threads, &request.options.reading.threads, 0},
        {0},
    };
    const command spec = {
        "cleave clash", "A [B]",
        "Lists the elements that overlap, come too near or are doubled, within a model or between two.\n"
        "In a .map it lists doubled brushes and faces that flicker. The exit status is 1 if there are any.",
        "cleave clash maps/pump_house.obj maps/pump_house_pipes.obj --clearance 0.05", flags};
    text_list inputs = {CLV_ALLOC(&request.arena, const char *, (size_t)argc), 0};
    int status = inputs.items ? parse_many_arguments(&spec, argc, argv, &inputs) : EXIT_BAD_INPUT;
    if (status == KEEP_GOING && inputs.count > 2)
        status = usage_error(&spec, "it takes one model or two, not %u", inputs.count);
    if (status == KEEP_GOING && as_json && as_csv)
        status = usage_error(&spec, "choose one of --json and --csv");
    if (status != KEEP_GOING) {
        clv_arena_free(&request.arena);
        return status;
    }
    clv_error error;
    const char *second = inputs.count > 1 ? inputs.items[1] : NULL;
    clv_clash_report *report = gather_rules(&request, &error)
                                   ? clv_find_clashes(inputs.items[0], second, &request.options, &error)
                                   : NULL;
    clv_arena_free(&request.arena);
    if (!report) return report_failure(&error);
    (as_json ? print_as_json : as_csv ? print_as_csv : print_as_table)(report);
    status = report->clash_count ? EXIT_CLASHES : EXIT_DONE;
    clv_clash_report_free(report);
    return status;
}
