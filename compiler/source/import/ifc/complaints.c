#include "source/import/ifc/complaints.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_CAUSE = 300, DEEPEST = 500 };

static const char *text_in(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

/* Its first line, with the record that it is about. */
static const char *worded(clv_arena *arena, const char *message, const char *instance) {
    size_t length = strcspn(message, "\r\n");
    while (length && strchr(": .", message[length - 1])) length--;
    const char *equals = strchr(instance, '=');
    if (length > LONGEST_CAUSE) length = LONGEST_CAUSE;
    if (!equals) return clv_text_copy(arena, message, length);
    return clv_text_format(arena, "%.*s (%.*s #%u)", (int)length, message, (int)strcspn(equals + 1, "("),
                           equals + 1, clv_step_id(instance));
}

static void read_entry(clv_arena *arena, const json_t *entry, clv_ifc_complaints *complaints) {
    const char *message = text_in(entry, "message"), *instance = text_in(entry, "instance");
    const char *type = instance + strcspn(instance, "I");
    const uint32_t product = clv_step_id(text_in(entry, "product"));
    complaints->lacks_schema |= clv_name_starts(message, "No support for file schema");
    complaints->has_read_model |= *instance || strstr(message, "No geometrical elements found");
    complaints->lacks_units |= clv_name_starts(message, "Unable to detect unit");
    /* Its warnings are about what it mended, except where it lost a face. A material with no colour is an
     * error to it. */
    if (!clv_same_name(text_in(entry, "level"), "Error") && !clv_name_starts(message, "Failed to convert"))
        return;
    if (clv_name_starts(type, "IfcMaterial") || clv_name_starts(type, "IfcStyled") ||
        clv_name_starts(type, "IfcSurfaceStyle"))
        return;
    const char *cause = worded(arena, message, instance);
    const uint32_t ids[] = {product, clv_step_id(instance)};
    if (!cause || !CLV_PUSH(arena, complaints->causes, cause)) return;
    for (size_t i = 0; i < CLV_COUNT_OF(ids); i++)
        if (ids[i] && clv_table_find(&complaints->of_record, ids[i]) == CLV_NONE)
            clv_table_add(arena, &complaints->of_record, ids[i], complaints->causes.count - 1);
    if (!product && !*instance && !complaints->general) complaints->general = cause;
}

void clv_ifc_read_complaints(clv_arena *arena, clv_span log, clv_ifc_complaints *complaints) {
    const char *last_plain = NULL;
    for (const char *line = (const char *)log.data; *(line += strspn(line, "\r\n. "));) {
        const size_t length = strcspn(line, "\r\n");
        json_t *entry = json_loadb(line, length, 0, NULL);
        if (entry) read_entry(arena, entry, complaints);
        if (!entry) last_plain = line;
        json_decref(entry);
        line += length;
    }
    if (last_plain && !complaints->general) complaints->general = worded(arena, last_plain, "");
}

typedef struct {
    clv_arena *arena;
    clv_ifc_complaints *complaints;
    const clv_step_file *file;
} cause_search;

/* In `under`, a cause is counted from 0, and CLV_NONE is none. */
#define UNSEEN (CLV_NONE - 1)

/* The deepest is the most exact. A record that is not there is a cause too: the converter passes over one. */
static uint32_t cause_under(const cause_search *search, const char *reference, uint32_t depth) {
    clv_ifc_complaints *complaints = search->complaints;
    const uint32_t id = clv_step_id(reference);
    const clv_step_record *record = clv_step_find(search->file, id);
    if (!id || depth > DEEPEST) return CLV_NONE;
    if (!record) {
        const char *cause = clv_text_format(search->arena, "it needs #%u, which is not in the file", id);
        return cause && CLV_PUSH(search->arena, complaints->causes, cause) ? complaints->causes.count - 1
                                                                           : CLV_NONE;
    }
    uint32_t *known = &complaints->under[record - search->file->records.at];
    if (*known != UNSEEN) return *known;
    *known = CLV_NONE;
    if (clv_name_starts(record->type, "IfcGeometricRepresentation")) return CLV_NONE; /* a context */
    for (const char *at = record->type; *known == CLV_NONE && (at = clv_step_next_reference(at));)
        *known = cause_under(search, at, depth + 1);
    if (*known == CLV_NONE) *known = clv_table_find(&complaints->of_record, id);
    return *known;
}

static uint32_t cause_in_product(const cause_search *search, const clv_step_record *record) {
    uint32_t cause = cause_under(search, clv_step_attribute(record, CLV_IFC_SHAPE), 0);
    if (cause == CLV_NONE) cause = cause_under(search, clv_step_attribute(record, CLV_IFC_PLACEMENT), 0);
    return cause != CLV_NONE ? cause : clv_table_find(&search->complaints->of_record, record->id);
}

const char *clv_ifc_complaint_of(clv_arena *arena, clv_ifc_complaints *complaints, const clv_step_file *file,
                                 const clv_ifc_product *product) {
    if (!complaints->under) {
        complaints->under = CLV_ALLOC(arena, uint32_t, file->records.count);
        if (!complaints->under) return NULL;
        for (uint32_t i = 0; i < file->records.count; i++) complaints->under[i] = UNSEEN;
    }
    const cause_search search = {arena, complaints, file};
    const uint32_t own = cause_in_product(&search, product->record);
    if (own != CLV_NONE) return complaints->causes.at[own];
    CLV_EACH (const uint32_t, opening, product->openings) {
        const uint32_t cause = cause_in_product(&search, clv_step_find(file, *opening));
        if (cause != CLV_NONE)
            return clv_text_format(arena, "its opening #%u is not cut: %s", *opening,
                                   complaints->causes.at[cause]);
    }
    return NULL;
}
