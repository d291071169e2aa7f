/* The report as JSON, which is also what a later review reads. */
#include "base/text.h"
#include "clash/job.h"
#include "support/encoding.h"

#include <jansson.h>
#include <stdlib.h>

/* Surveyed coordinates run to millions, and are wanted to a micrometre. */
enum { SURVEY_DIGITS = 13 };

typedef struct {
    const clv_clash_report *report;
    clv_arena scratch;
    bool failed; /* a report that lacks anything is worse than none */
} json_writer;

static void put(json_writer *write, json_t *record, const char *key, json_t *value) {
    write->failed |= json_object_set_new(record, key, value) != 0;
}

static void append(json_writer *write, json_t *list, json_t *value) {
    write->failed |= json_array_append_new(list, value) != 0;
}

static json_t *optional_text(const char *text) {
    return *text ? json_string(text) : json_null();
}

static json_t *point_as_json(const double point[3]) {
    return json_pack("[f, f, f]", point[0], point[1], point[2]);
}

static json_t *region_as_json(const clv_clash_region *region) {
    return json_pack("[o, o]", point_as_json(region->min), point_as_json(region->max));
}

static void put_fact(json_writer *write, json_t *record, const char *side, const char *fact, json_t *value) {
    put(write, record, clv_text_format(&write->scratch, "%s_%s", side, fact), value);
}

static void put_groups(json_writer *write, json_t *record, const char *side,
                       const clv_clash_element *element) {
    json_t *systems = json_array();
    for (uint32_t i = 0; i < element->system_count; i++)
        append(write, systems, json_string(element->systems[i]));
    put_fact(write, record, side, "model",
             element->model == CLV_NONE ? json_null() : json_integer(element->model));
    put_fact(write, record, side, "class", optional_text(element->class_name));
    put_fact(write, record, side, "storey", optional_text(element->storey));
    put_fact(write, record, side, "systems", systems);
}

static json_t *optional_line(uint32_t line) {
    return line ? json_integer(line) : json_null();
}

static json_t *clash_as_json(json_writer *write, const clv_clash *clash) {
    json_t *record = json_pack(
        "{s:s, s:s, s:s, s:f, s:o, s:o, s:o, s:o, s:o, s:s, s:s, s:s, s:o}", "kind",
        clv_clash_kind_name(clash->kind), "a", clash->a->name, "b", clash->b->name, "distance",
        clash->distance, "point", point_as_json(clash->point), "a_guid", optional_text(clash->a->guid),
        "b_guid", optional_text(clash->b->guid), "a_line", optional_line(clash->a->line), "b_line",
        optional_line(clash->b->line), "id", clash->id, "item", write->report->items[clash->item].id,
        "status", clv_clash_status_name(clash->status), "note", optional_text(clash->note));
    put_groups(write, record, "a", clash->a);
    put_groups(write, record, "b", clash->b);
    put(write, record, "region", region_as_json(&clash->region));
    if (clash->status != CLV_CLASH_APPROVED && !clash->approval_lapsed) return record;
    put(write, record, clash->approval_lapsed ? "lapsed_approval" : "approval",
        json_pack("{s:s, s:f, s:o}", "kind", clv_clash_kind_name(clash->approval.kind), "distance",
                  clash->approval.distance, "region", region_as_json(&clash->approval.region)));
    return record;
}

static json_t *item_as_json(json_writer *write, const clv_clash_item *item) {
    json_t *clashes = json_array();
    for (uint32_t i = 0; i < item->clash_count; i++)
        append(write, clashes, json_string(item->clashes[i]->id));
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:o}", "id", item->id, "status",
                     clv_clash_status_name(item->status), "lead", item->lead->name, "lead_guid",
                     optional_text(item->lead->guid), "lead_line", optional_line(item->lead->line), "clashes",
                     clashes);
}

static json_t *report_as_json(json_writer *write) {
    const clv_clash_report *report = write->report;
    json_t *clashes = json_array(), *resolved = json_array(), *items = json_array(), *models = json_array(),
           *counts = json_object();
    for (uint32_t i = 0; i < report->clash_count; i++)
        append(write, clashes, clash_as_json(write, &report->clashes[i]));
    for (uint32_t i = 0; i < report->status_counts[CLV_CLASH_RESOLVED]; i++)
        append(write, resolved, clash_as_json(write, &report->resolved[i]));
    for (uint32_t i = 0; i < report->item_count; i++)
        append(write, items, item_as_json(write, &report->items[i]));
    for (const clv_clash_model *model = report->models; model < report->models + report->model_count; model++)
        append(write, models,
               json_pack("{s:s, s:f, s:s}", "file", clv_as_utf8(&write->scratch, model->path), "scale",
                         model->scale, "up", model->up == CLV_UP_Y ? "y" : "z"));
    for (clv_clash_status status = 0; status <= CLV_CLASH_RESOLVED; status++)
        put(write, counts, clv_clash_status_name(status), json_integer(report->status_counts[status]));
    return json_pack("{s:I, s:I, s:f, s:I, s:o, s:o, s:o, s:o, s:f, s:o}", "elements",
                     (json_int_t)report->element_count, "triangles", (json_int_t)report->triangle_count,
                     "tolerance", report->tolerance, "ignored", (json_int_t)report->ignored_count, "clashes",
                     clashes, "resolved", resolved, "items", items, "models", models, "clearance",
                     report->clearance, "counts", counts);
}

const char *clv_clash_json(clv_clash_report *report) {
    json_writer write = {.report = report};
    json_t *all = report_as_json(&write);
    char *text =
        all && !write.failed ? json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(SURVEY_DIGITS)) : NULL;
    const char *copy = text ? clv_text_format(&((clv_clash_job *)report)->lasting, "%s\n", text) : NULL;
    free(text);
    json_decref(all);
    clv_arena_free(&write.scratch);
    return copy;
}
