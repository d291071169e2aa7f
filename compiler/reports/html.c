/* One page that holds its own pictures, runs no script and may fetch nothing. */
#include "base/paths.h"
#include "reports/markup.h"
#include "support/encoding.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
    "'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 15px/1.4 system-ui, sans-serif; color: #1c2430; max-width: 84em; margin: 1.5em auto; "
    "padding: 0 1em }\n"
    "h1 { margin: 0 } h2 { font-size: 1.1em; margin: 0 0 .3em } p { margin: .4em 0 }\n"
    "article { display: flex; flex-wrap: wrap; gap: 1.2em; border-top: 1px solid #ccd3dd; margin-top: 1em; "
    "padding-top: 1em;\n"
    "  break-inside: avoid }\n"
    "article img { flex: 0 1 480px; min-width: 0; height: auto; align-self: start; border: 1px solid #ccd3dd "
    "}\n"
    "article > div { flex: 1 1 28em; min-width: 0 }\n"
    "bdi { overflow-wrap: anywhere } small, th { color: #566173 } label { margin-right: 1em } a { color: "
    "inherit }\n"
    "table { border-collapse: collapse; width: 100%; font-size: .9em }\n"
    "th, td { text-align: left; vertical-align: top; padding: .25em .8em .25em 0; border-top: 1px solid "
    "#e6eaf0 }\n"
    "th, td + td { white-space: nowrap }\n"
    "@media screen { .rows { max-height: 18em; overflow: auto } }\n"
    "mark { color: #fff; border-radius: .3em; padding: 0 .4em; font-weight: 600; print-color-adjust: exact "
    "}\n"
    "mark.new { background: #b3261e } mark.open { background: #9a5b00 }\n"
    "mark.approved { background: #5b4fc4 } mark.resolved { background: #1d7a46 }\n"
    "#new:not(:checked) ~ .new, #open:not(:checked) ~ .open, #approved:not(:checked) ~ .approved,\n"
    "#resolved:not(:checked) ~ .resolved { display: none }\n"
    "</style>\n";

static void add_status(clv_markup *out, clv_clash_status status) {
    CLV_MARKUP(out, "<mark class=\"%s\">%s</mark>", clv_clash_status_name(status),
               clv_clash_status_name(status));
}

static void add_fact(clv_markup *out, const char *fact, uint32_t *count) {
    if (*fact) clv_markup_text(out, (*count)++ ? " &middot; <bdi>" : "<bdi>", fact, "</bdi>");
}

static void add_facts(clv_markup *out, const clv_clash_element *element) {
    uint32_t count = 0;
    CLV_MARKUP(out, "<small>");
    if (element->model != CLV_NONE)
        add_fact(out, clv_file_name(out->report->models[element->model].path), &count);
    add_fact(out, element->class_name, &count);
    add_fact(out, element->storey, &count);
    for (uint32_t i = 0; i < element->system_count; i++) add_fact(out, element->systems[i], &count);
    add_fact(out, element->guid, &count);
    CLV_MARKUP(out, "</small>");
}

static void add_clash(clv_markup *out, const clv_clash *clash) {
    const clv_clash_element *other = clv_clash_other(out->report, clash);
    clv_markup_text(out, "<tr><td><bdi>", clv_element_label(other), "</bdi><br>");
    add_facts(out, other);
    if (clash->approval_lapsed || *clash->note) {
        CLV_MARKUP(out, "<br><em>");
        clv_markup_remarks(out, clash);
        CLV_MARKUP(out, "</em>");
    }
    CLV_MARKUP(out, "<td>%s, ", clv_clash_kind_name(clash->kind));
    clv_markup_distance(out, clash->distance);
    CLV_MARKUP(out, "<br><small>%.3f %.3f %.3f</small><td>", clash->point[0], clash->point[1],
               clash->point[2]);
    add_status(out, clash->status);
    CLV_MARKUP(out, "<br><small>%s</small>\n", clash->id);
}

static void add_item(clv_markup *out, uint32_t index) {
    const clv_clash_item *item = &out->report->items[index];
    CLV_MARKUP(out, "<article class=\"%s\" id=\"%s\">\n<img width=\"%d\" height=\"%d\" alt=\"",
               clv_clash_status_name(item->status), item->id, CLV_SHOT_WIDTH, CLV_SHOT_HEIGHT);
    clv_markup_title(out, item, "", "");
    CLV_MARKUP(out, "\" src=\"data:image/png;base64,");
    clv_append_base64(out->arena, &out->text, out->shots[index].png);
    CLV_MARKUP(out, "\">\n<div>\n<h2>%u. ", index + 1);
    clv_markup_title(out, item, "<bdi>", "</bdi>");
    CLV_MARKUP(out, "</h2>\n<p>");
    add_status(out, item->status);
    CLV_MARKUP(out, " <a href=\"#%s\">%s</a><br>", item->id, item->id);
    add_facts(out, item->lead);
    CLV_MARKUP(
        out, "\n<div class=\"rows\"><table>\n<tr><th>Against<th>Kind, distance and point<th>Status and id\n");
    for (uint32_t i = 0; i < item->clash_count; i++) add_clash(out, item->clashes[i]);
    CLV_MARKUP(out, "</table></div>\n</div>\n</article>\n");
}

static void add_summary(clv_markup *out) {
    const clv_clash_report *report = out->report;
    CLV_MARKUP(out, "<h1>Clash report</h1>\n<p>");
    for (uint32_t i = 0; i < report->model_count; i++)
        clv_markup_text(out, i ? ", <bdi>" : "<bdi>", clv_file_name(report->models[i].path), "</bdi>");
    CLV_MARKUP(out, "\n<p><b>%u clash%s</b> among %u elements, at a tolerance of ", report->clash_count,
               report->clash_count == 1 ? "" : "es", report->element_count);
    clv_markup_distance(out, report->tolerance);
    if (report->clearance > 0) {
        CLV_MARKUP(out, " and a clearance of ");
        clv_markup_distance(out, report->clearance);
    }
    if (report->ignored_count) CLV_MARKUP(out, "; %u more ignored by rules", report->ignored_count);
    CLV_MARKUP(out,
               ".\n<p>In a picture, an item's own element is <b style=\"color: #%06X\">blue</b>, those that "
               "it clashes with are "
               "<b style=\"color: #%06X\">red</b>, and a ring marks each point. Points are in the first "
               "model's units and axes.</p>\n",
               CLV_LEAD_COLOUR, CLV_OTHER_COLOUR);
    uint32_t counts[CLV_CLASH_STATUSES] = {0};
    for (uint32_t i = 0; i < report->item_count; i++) counts[report->items[i].status]++;
    for (clv_clash_status status = 0; status <= CLV_CLASH_RESOLVED; status++) {
        const char *name = clv_clash_status_name(status);
        CLV_MARKUP(out, "<input type=\"checkbox\" id=\"%s\" checked> <label for=\"%s\">", name, name);
        add_status(out, status);
        CLV_MARKUP(out, " %u item%s</label>\n", counts[status], counts[status] == 1 ? "" : "s");
    }
}

void clv_write_html(clv_markup *out) {
    CLV_MARKUP(out, "%s", head);
    clv_markup_text(out, "<title>Clashes of ", clv_file_name(out->report->models->path), "</title>\n");
    add_summary(out);
    for (uint32_t i = 0; i < out->report->item_count; i++) add_item(out, i);
    CLV_MARKUP(out, "</html>\n");
}
