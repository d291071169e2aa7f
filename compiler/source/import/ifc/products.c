#include "source/import/ifc/products.h"

#include "base/text.h"
#include "source/import/ifc/classes.h"

#include <string.h>

enum { GUID = 0, NAME = 2, OBJECT_TYPE = 4, LONG_NAME = 7, PROXY_TYPE = 8 };
enum { DEEPEST = 64 }; /* of wholes within wholes; it ends a ring */

typedef struct {
    clv_arena *arena;
    const clv_step_file *file;
    clv_name_table classes;
    /* From an id to the ids of what holds it, of what it is part of, of its systems and of its openings. */
    clv_table containers, wholes, systems, openings;
} product_reader;

static bool is_among(const char *word, const char *const *words) {
    while (*words && !clv_step_says(word, *words)) words++;
    return *words != NULL;
}

#define IS_ONE_OF(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

static bool is_system(const clv_step_record *group) {
    return group && IS_ONE_OF(group->type, "IfcSystem", "IfcDistributionSystem", "IfcDistributionCircuit",
                              "IfcElectricalCircuit", "IfcBuildingSystem", "IfcBuiltSystem");
}

/* Files the id in one attribute under each of those in another. */
static void relate(product_reader *read, clv_table *table, const clv_step_record *relation, uint32_t keys,
                   uint32_t value) {
    const clv_step_record *target = clv_step_follow(read->file, relation, value);
    const char *list = clv_step_attribute(relation, keys);
    if (!target) return;
    if (clv_step_id(list)) clv_table_add(read->arena, table, clv_step_id(list), target->id);
    CLV_STEP_EACH(item, list) clv_table_add(read->arena, table, clv_step_id(item), target->id);
}

static void read_relation(product_reader *read, const clv_step_record *record) {
    if (clv_step_is(record, "IfcRelContainedInSpatialStructure")) {
        relate(read, &read->containers, record, 4, 5);
    } else if (IS_ONE_OF(record->type, "IfcRelAggregates", "IfcRelNests", "IfcRelAdheresToElement",
                         "IfcRelProjectsElement")) {
        relate(read, &read->wholes, record, 5, 4);
    } else if (clv_step_is(record, "IfcRelVoidsElement")) {
        relate(read, &read->openings, record, 4, 5);
    } else if (IS_ONE_OF(record->type, "IfcRelAssignsToGroup", "IfcRelAssignsToGroupByFactor")) {
        if (is_system(clv_step_follow(read->file, record, 6))) relate(read, &read->systems, record, 4, 6);
    }
}

static const char *text_of(const product_reader *read, const clv_step_record *record, uint32_t attribute) {
    return clv_step_text(read->arena, clv_step_attribute(record, attribute));
}

/* A bridge, a road or a railway has parts in the place of storeys. */
static const char *storey_of(const product_reader *read, uint32_t id) {
    for (uint32_t depth = 0; depth < DEEPEST && id != CLV_NONE; depth++) {
        const clv_step_record *record = clv_step_find(read->file, id);
        if (IS_ONE_OF(record->type, "IfcBuildingStorey", "IfcFacilityPart", "IfcFacilityPartCommon",
                      "IfcBridgePart", "IfcRoadPart", "IfcRailwayPart", "IfcMarinePart")) {
            const char *name = text_of(read, record, NAME);
            return *name ? name : text_of(read, record, LONG_NAME);
        }
        const uint32_t container = clv_table_find(&read->containers, id);
        id = container != CLV_NONE ? container : clv_table_find(&read->wholes, id);
    }
    return "";
}

static void add_once(clv_arena *arena, clv_indices *ids, uint32_t id) {
    CLV_EACH (const uint32_t, known, *ids)
        if (*known == id) return;
    CLV_PUSH(arena, *ids, id);
}

/* Its own, those of what it is part of, and those that these are part of. */
static const char *systems_of(const product_reader *read, uint32_t id) {
    if (!read->systems.count) return "";
    clv_indices reached = {0};
    clv_bytes names = {0};
    CLV_PUSH(read->arena, reached, id);
    for (uint32_t i = 0; i < reached.count; i++) {
        const clv_step_record *record = clv_step_find(read->file, reached.at[i]);
        const uint32_t whole = clv_table_find(&read->wholes, record->id);
        for (uint32_t probe = 0, system;
             (system = clv_table_next(&read->systems, record->id, &probe)) != CLV_NONE;)
            add_once(read->arena, &reached, system);
        if (whole != CLV_NONE && reached.count < DEEPEST) add_once(read->arena, &reached, whole);
        const char *name = is_system(record) ? text_of(read, record, NAME) : "";
        if (*name) clv_text_append(read->arena, &names, "%s%s", names.count ? "\n" : "", name);
    }
    return names.count && !read->arena->exhausted ? (const char *)names.at : "";
}

static bool is_body(const clv_step_record *representation) {
    const char *identifier = clv_step_attribute(representation, 1),
               *kind = clv_step_attribute(representation, 2);
    if (!identifier || !kind) return true; /* it is damaged, and so worth a warning */
    identifier += *identifier == '\'';
    kind += *kind == '\'';
    return clv_step_is(representation, "IfcShapeRepresentation") &&
           !IS_ONE_OF(identifier, "Axis", "FootPrint", "Box", "Annotation", "Profile", "Plan", "CoG",
                      "Clearance", "Lighting", "Reference", "SurveyPoints") &&
           !IS_ONE_OF(kind, "Point", "PointCloud", "Curve", "Curve2D", "Curve3D", "GeometricCurveSet",
                      "Annotation2D", "BoundingBox", "Text");
}

static bool has_body(const clv_step_file *file, const clv_step_record *shape) {
    CLV_STEP_EACH(item, clv_step_attribute(shape, 2))
    if (is_body(clv_step_target(file, item))) return true;
    return !shape;
}

/* Room that one trade asks another to leave. */
static bool is_provision(const clv_step_record *record) {
    const char *type = clv_step_attribute(record, OBJECT_TYPE);
    return clv_step_is(record, "IfcBuildingElementProxy") &&
           (IS_ONE_OF(clv_step_attribute(record, PROXY_TYPE), "ProvisionForVoid", "ProvisionForSpace") ||
            (*type == '\'' && IS_ONE_OF(type + 1, "ProvisionForVoid", "ProvisionForSpace")));
}

static void read_product(product_reader *read, const clv_step_record *record, clv_ifc_products *products) {
    const char *guid = clv_step_attribute(record, GUID);
    if (!guid || *guid != '\'' || !clv_step_id(clv_step_attribute(record, CLV_IFC_SHAPE))) return;
    const clv_step_record *shape = clv_step_follow(read->file, record, CLV_IFC_SHAPE);
    const char *type = clv_text_copy(read->arena, record->type, strcspn(record->type, "( \t\r\n/"));
    const clv_ifc_class class = clv_ifc_class_named(&read->classes, type);
    if (!type || (!class.is_known && !clv_step_is(shape, "IfcProductDefinitionShape"))) return;
    const char *name = text_of(read, record, NAME);
    clv_ifc_product product = {
        .record = record,
        .name = *name ? name : clv_text_format(read->arena, "%s #%u", class.name, record->id),
        .guid = text_of(read, record, GUID),
        .groups = {class.name, storey_of(read, record->id), systems_of(read, record->id)},
        .is_physical = class.is_physical && !is_provision(record),
        .has_body = has_body(read->file, shape)};
    for (uint32_t probe = 0, opening;
         (opening = clv_table_next(&read->openings, record->id, &probe)) != CLV_NONE;)
        CLV_PUSH(read->arena, product.openings, opening);
    clv_table_add(read->arena, &products->by_id, record->id, products->list.count);
    CLV_PUSH(read->arena, products->list, product);
    if (class.is_physical) return;
    CLV_EACH (const char *const, listed, products->notional_classes)
        if (*listed == class.name) return;
    CLV_PUSH(read->arena, products->notional_classes, class.name);
}

bool clv_ifc_read_products(clv_arena *arena, const clv_step_file *file, clv_ifc_products *products) {
    *products = (clv_ifc_products){0};
    product_reader read = {.arena = arena, .file = file};
    if (!clv_ifc_list_classes(arena, &read.classes)) return false;
    CLV_EACH (const clv_step_record, record, file->records)
        if (clv_name_starts(record->type, "IfcRel")) read_relation(&read, record);
    CLV_EACH (const clv_step_record, record, file->records) read_product(&read, record, products);
    return !arena->exhausted;
}

static bool is_called_body(const clv_step_record *representation) {
    const char *identifier = clv_step_attribute(representation, 1);
    return identifier && clv_name_starts(identifier, "'Body'") && is_body(representation);
}

/* Writes the list again over its copy, which it cannot outgrow. */
static void keep_bodies(const clv_step_file *file, const char *list, char *copy) {
    bool has_named_body = false;
    CLV_STEP_EACH(item, list) has_named_body |= is_called_body(clv_step_target(file, item));
    const size_t size = (size_t)(clv_step_end(list) - list);
    if (*list != '(' || !memchr(list, ')', size)) return;
    memset(copy + 1, ' ', size - 1);
    char *to = copy;
    CLV_STEP_EACH(item, list) {
        if (!clv_step_id(item) || !(has_named_body ? is_called_body : is_body)(clv_step_target(file, item)))
            continue;
        const size_t length = 1 + strspn(item + 1, "0123456789");
        if (to > copy) *to = ',';
        memcpy(to + 1, item, length);
        to += 1 + length;
    }
    to[to == copy] = ')';
}

void clv_ifc_keep_bodies(const clv_step_file *file, const clv_ifc_products *products, char *copy) {
    CLV_EACH (const clv_ifc_product, product, products->list) {
        const char *list = clv_step_attribute(clv_step_follow(file, product->record, CLV_IFC_SHAPE), 2);
        if (list && product->is_physical)
            keep_bodies(file, list, copy + (list - (const char *)file->text.data));
    }
}
