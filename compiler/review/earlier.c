/* Reads an earlier report, which a reviewer may have edited. One from before reports had ids serves too. */
#include "base/files.h"
#include "base/text.h"
#include "review/ledger.h"
#include "support/encoding.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    clv_ledger *ledger;
    clv_context context;
    clv_table clash_ids;
    const char *what; /* is being read: a clash or an item, */
    size_t number;    /* counted from 1 */
} report_reader;

static bool refuse(report_reader *read, const char *key, const char *wanted) {
    return CLV_REFUSE(&read->context, 0, "the \"%s\" of %s %zu should be %s", key, read->what, read->number,
                      wanted);
}

/* A lasting copy, or "" where there is none. */
static const char *text_of(report_reader *read, const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    const char *copy = text ? clv_text_format(&read->ledger->job->lasting, "%s", text) : NULL;
    return copy ? copy : "";
}

static bool read_id(report_reader *read, const json_t *record, const char *key,
                    char id[CLV_CLASH_ID_LENGTH + 1]) {
    const char *text = text_of(read, record, key);
    if (*text && (strlen(text) != CLV_CLASH_ID_LENGTH || text[strspn(text, "0123456789abcdef")]))
        return refuse(read, key, "as Cleave wrote it");
    memcpy(id, text, strlen(text) + 1);
    return true;
}

static bool read_status(report_reader *read, const json_t *record, clv_clash_status *status) {
    const json_t *value = json_object_get(record, "status");
    const char *text = value ? text_of(read, record, "status") : "open";
    for (*status = 0; *status <= CLV_CLASH_RESOLVED; ++*status)
        if (clv_same_name(text, clv_clash_status_name(*status))) return true;
    return refuse(read, "status", "new, open, approved or resolved");
}

static bool read_point(const json_t *list, double point[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!json_is_number(json_array_get(list, axis))) return false;
        point[axis] = json_number_value(json_array_get(list, axis));
    }
    return clv_is_finite(clv_narrow(clv_vec_of(point)));
}

/* What a clash and an approval both have. */
static bool read_measures(report_reader *read, const json_t *record, clv_clash_approval *measures) {
    const char *kind = text_of(read, record, "kind");
    for (measures->kind = 0; !clv_same_name(kind, clv_clash_kind_name(measures->kind)); measures->kind++)
        if (measures->kind == CLV_CLASH_FLICKER)
            return refuse(read, "kind", "hard, duplicate, clearance or flicker");
    const json_t *distance = json_object_get(record, "distance"), *region = json_object_get(record, "region"),
                 *point = json_object_get(record, "point");
    if (!json_is_number(distance)) return refuse(read, "distance", "a number");
    measures->distance = json_number_value(distance);
    return (read_point(region ? json_array_get(region, 0) : point, measures->region.min) &&
            read_point(region ? json_array_get(region, 1) : point, measures->region.max)) ||
           refuse(read, "region", "two points");
}

/* `side` is the key of its name, and starts the keys of the rest. NULL on failure. */
static const clv_clash_element *read_element(report_reader *read, const json_t *record, const char *side) {
    clv_clash_job *job = read->ledger->job;
    if (!json_is_string(json_object_get(record, side))) return (void)refuse(read, side, "a name"), NULL;
    const char *guid = clv_text_format(&job->arena, "%s_guid", side),
               *line = clv_text_format(&job->arena, "%s_line", side),
               *class_name = clv_text_format(&job->arena, "%s_class", side),
               *storey = clv_text_format(&job->arena, "%s_storey", side);
    clv_clash_element *element = CLV_ALLOC(&job->lasting, clv_clash_element, 1);
    if (!element || job->arena.exhausted) return (void)CLV_NO_MEMORY(&read->context), NULL;
    *element = (clv_clash_element){.name = text_of(read, record, side),
                                   .guid = text_of(read, record, guid),
                                   .line = (uint32_t)json_integer_value(json_object_get(record, line)),
                                   .model = CLV_NONE,
                                   .class_name = text_of(read, record, class_name),
                                   .storey = text_of(read, record, storey)};
    return element;
}

static bool read_item(report_reader *read, const json_t *record) {
    clv_ledger *ledger = read->ledger;
    clv_clash_item item = {.lead = read_element(read, record, "lead")};
    if (!item.lead || !read_id(read, record, "id", item.id) || !read_status(read, record, &item.status))
        return false;
    if (!*item.id || clv_find_item(ledger, item.id) != CLV_NONE) return refuse(read, "id", "its own");
    const uint32_t index = clv_add_item(ledger, item.id, item.lead);
    if (index == CLV_NONE) return CLV_NO_MEMORY(&read->context);
    ledger->items.at[index].status = item.status;
    return true;
}

/* A clash is approved by its own status, or by its item's. One that has the record of an approval and another
 * status has had that withdrawn. */
static bool read_approval(report_reader *read, const json_t *record, clv_clash *clash) {
    const json_t *approval = json_object_get(record, "approval");
    const bool by_item =
        clash->item != CLV_NONE && read->ledger->items.at[clash->item].status == CLV_CLASH_APPROVED;
    if (json_is_object(approval)) return read_measures(read, approval, &clash->approval);
    if (by_item || clash->status == CLV_CLASH_APPROVED) clv_approve(clash);
    return true;
}

static bool read_clash(report_reader *read, const json_t *record) {
    clv_ledger *ledger = read->ledger;
    clv_clash clash = {.note = text_of(read, record, "note")};
    clv_clash_approval measures;
    char item[CLV_CLASH_ID_LENGTH + 1];
    if (!read_point(json_object_get(record, "point"), clash.point))
        return refuse(read, "point", "three numbers");
    if (!read_measures(read, record, &measures) || !read_status(read, record, &clash.status) ||
        !read_id(read, record, "id", clash.id) || !read_id(read, record, "item", item))
        return false;
    clash.a = read_element(read, record, "a");
    clash.b = clash.a ? read_element(read, record, "b") : NULL;
    if (!clash.b) return false;
    if (*clash.id && clv_table_find(&read->clash_ids, clv_hash_text(clash.id)) != CLV_NONE)
        return refuse(read, "id", "its own");
    clv_table_add(&ledger->job->arena, &read->clash_ids, clv_hash_text(clash.id), 0);
    clash.kind = measures.kind;
    clash.distance = measures.distance;
    clash.region = measures.region;
    clash.item = clv_find_item(ledger, item);
    if (!read_approval(read, record, &clash)) return false;
    return CLV_PUSH(&ledger->job->arena, ledger->earlier, clash) || CLV_NO_MEMORY(&read->context);
}

static bool read_each(report_reader *read, const json_t *list, const char *what,
                      bool (*read_one)(report_reader *, const json_t *)) {
    read->what = what;
    for (read->number = 1; read->number <= json_array_size(list); read->number++)
        if (!read_one(read, json_array_get(list, read->number - 1))) return false;
    return true;
}

static bool read_report(report_reader *read, const json_t *report) {
    const json_t *clashes = json_object_get(report, "clashes"), *models = json_object_get(report, "models"),
                 *first = json_array_get(models, 0);
    if (!json_is_array(clashes))
        return CLV_REFUSE(&read->context, 0,
                          "it has no list of \"clashes\", so it is no report of cleave clash");
    read->ledger->earlier_model_count = (uint32_t)json_array_size(models);
    read->ledger->earlier_frame =
        (clv_clash_model){.scale = json_number_value(json_object_get(first, "scale")),
                          .up = clv_same_name(text_of(read, first, "up"), "y") ? CLV_UP_Y : CLV_UP_Z};
    return read_each(read, json_object_get(report, "items"), "item", read_item) &&
           read_each(read, clashes, "clash", read_clash);
}

bool clv_read_earlier(clv_ledger *ledger) {
    clv_clash_job *job = ledger->job;
    report_reader read = {ledger, .context = clv_context_start(job->context.options, job->options->earlier,
                                                               job->context.error)};
    clv_span bytes;
    if (!clv_read_file(&job->arena, read.context.file, &bytes, read.context.error)) return false;
    const char *text = (const char *)clv_plain_text(&job->arena, bytes).data;
    if (text) text = clv_as_utf8(&job->arena, text);
    if (!text) return CLV_NO_MEMORY(&read.context);
    json_error_t fault;
    json_t *report = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!report)
        return CLV_REFUSE(&read.context, fault.line > 0 ? (uint32_t)fault.line : 0,
                          "an earlier report must be JSON, as --report writes it: %s", fault.text);
    const bool done = read_report(&read, report);
    json_decref(report);
    return done;
}
