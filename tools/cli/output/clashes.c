#include "cli/output/clashes.h"

#include "cli/output/csv.h"
#include "cli/output/names.h"

#include <stdio.h>

/* Surveyed coordinates run to millions, and are wanted to a micrometre. */
enum { SURVEY_DIGITS = 13 };

static uint32_t row_count(const clv_clash_report *report) {
    return report->clash_count + report->status_counts[CLV_CLASH_RESOLVED];
}

static const clv_clash *row_at(const clv_clash_report *report, uint32_t row) {
    return row < report->clash_count ? &report->clashes[row] : &report->resolved[row - report->clash_count];
}

/* ---- CSV ---- */

static void print_cell(const char *text) {
    putchar(',');
    print_csv_text(text);
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 128) text++;
    return !*text;
}

static void print_csv_row(const clv_clash_report *report, const clv_clash *clash, bool reviewed) {
    fputs(clv_clash_kind_name(clash->kind), stdout);
    print_cell(clash->a->name);
    print_cell(clash->b->name);
    printf(",%.*g", SURVEY_DIGITS, clash->distance);
    for (uint32_t axis = 0; axis < 3; axis++) printf(",%.*g", SURVEY_DIGITS, clash->point[axis]);
    print_cell(clash->a->guid);
    print_cell(clash->b->guid);
    if (reviewed) {
        printf(",%s", clv_clash_status_name(clash->status));
        print_cell(clash->id);
        print_cell(report->items[clash->item].id);
        print_cell(clash->note);
    }
    putchar('\n');
}

static void print_as_csv(const clv_clash_report *report, clash_listing how) {
    bool all_ascii = true;
    for (uint32_t i = 0; i < row_count(report); i++) {
        const clv_clash *clash = row_at(report, i);
        all_ascii &= is_ascii(clash->a->name) && is_ascii(clash->b->name) && is_ascii(clash->note);
    }
    if (!all_ascii) fputs("\xef\xbb\xbf", stdout); /* Excel reads UTF-8 only after a byte-order mark */
    printf("kind,a,b,distance,x,y,z,a_guid,b_guid%s\n",
           how.reviewed || how.groups ? ",status,id,item,note" : "");
    for (uint32_t i = 0; !how.groups && i < row_count(report); i++)
        print_csv_row(report, row_at(report, i), how.reviewed);
    for (uint32_t i = 0; how.groups && i < report->item_count; i++)
        for (uint32_t j = 0; j < report->items[i].clash_count; j++)
            print_csv_row(report, report->items[i].clashes[j], true);
}

/* ---- tables ---- */

/* An item is shown by its first clash. */
typedef struct {
    const clv_clash *clash;
    const char *id, *a, *b;
    uint32_t more; /* of the item's clashes */
} table_row;

static table_row table_row_at(const clv_clash_report *report, bool groups, uint32_t row) {
    if (!groups) {
        const clv_clash *clash = row_at(report, row);
        return (table_row){clash, clash->id, clash->a->name, clash->b->name, 0};
    }
    const clv_clash_item *item = &report->items[row];
    return (table_row){item->clashes[0], item->id, item->lead->name,
                       clv_clash_other(report, item->clashes[0])->name, item->clash_count - 1};
}

static int widened(int width, const char *name) {
    const int needed = name_width(name);
    return needed > width ? needed : width;
}

static void print_rows(const clv_clash_report *report, clash_listing how) {
    const uint32_t count = how.groups ? report->item_count : row_count(report);
    const bool has_ids = how.groups || how.reviewed;
    int a_width = 1, b_width = 1;
    for (uint32_t i = 0; i < count; i++) {
        a_width = widened(a_width, table_row_at(report, how.groups, i).a);
        b_width = widened(b_width, table_row_at(report, how.groups, i).b);
    }
    if (!count) return;
    if (has_ids) printf("%-*s  %-8s  ", CLV_CLASH_ID_LENGTH, how.groups ? "item" : "id", "status");
    printf("%-9s %9s  %-*s  %-*s  point\n", "kind", "distance", a_width, "a", b_width, "b");
    for (uint32_t i = 0; i < count; i++) {
        const table_row row = table_row_at(report, how.groups, i);
        const clv_clash *clash = row.clash;
        if (has_ids) printf("%s  %-8s  ", row.id, clv_clash_status_name(clash->status));
        printf("%-9s %9.4g  ", clv_clash_kind_name(clash->kind), clash->distance);
        print_name(row.a, a_width + 2);
        print_name(row.b, b_width + 2);
        printf("(%.3f %.3f %.3f)", clash->point[0], clash->point[1], clash->point[2]);
        if (row.more) printf("  and %u more", row.more);
        if (clash->approval_lapsed)
            printf("  worse or moved since it was approved as %s, %.4g",
                   clv_clash_kind_name(clash->approval.kind), clash->approval.distance);
        putchar('\n');
    }
}

static void print_summary(const clv_clash_report *report, clash_listing how) {
    printf("%u clash%s among %u element%s", report->clash_count, report->clash_count == 1 ? "" : "es",
           report->element_count, report->element_count == 1 ? "" : "s");
    if (report->tolerance > 0) printf(", at a tolerance of %g", report->tolerance);
    if (report->ignored_count) printf("; %u more ignored by rules", report->ignored_count);
    if (how.groups) printf("; %u item%s", report->item_count, report->item_count == 1 ? "" : "s");
    for (clv_clash_status status = 0; how.reviewed && status <= CLV_CLASH_RESOLVED; status++)
        printf("%s%u %s", status ? ", " : "\nclashes: ", report->status_counts[status],
               clv_clash_status_name(status));
    putchar('\n');
}

void print_clashes(const clv_clash_report *report, clash_listing how) {
    if (how.as_csv) {
        print_as_csv(report, how);
        return;
    }
    print_rows(report, how);
    print_summary(report, how);
}
