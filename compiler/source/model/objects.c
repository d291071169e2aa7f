#include "source/model/objects.h"

#include "base/text.h"

#include <string.h>

/* Classes, by how their names start. */
static const char *const points[] = {"info_",         "item_",           "weapon_", "ammo_",
                                     "monster_",      "path_",           "misc_",   "ambient_",
                                     "trigger_relay", "trigger_counter", "light",   NULL};
static const char *const of_world[] = {"worldspawn", "func_group", "func_detail", NULL};
static const char *const volumes[] = {"trigger_", "func_ladder", NULL};

/* Names that give a class. A mesh may well be called item_3 or info_board, and an empty light_target. */
static const char *const naming_meshes[] = {"info_player_", "func_", "trigger_", NULL};
static const char *const naming_empties[] = {"info_", "item_", "weapon_",  "ammo_", "monster_",
                                             "path_", "misc_", "ambient_", NULL};

bool clv_starts_with_any(const char *name, const char *const *prefixes) {
    while (*prefixes && !clv_name_starts(name, *prefixes)) prefixes++;
    return *prefixes != NULL;
}

/* Up to an ending such as ".001" or "_2_gate". */
static size_t class_length(const char *name) {
    size_t length = strcspn(name, ". ");
    for (size_t i = length; i--;)
        if (name[i] == '_' && name[i + 1] >= '0' && name[i + 1] <= '9') length = i;
    return length;
}

/* Its classname property, or else the class that its name starts with; or NULL. */
static const char *class_of(clv_arena *arena, const clv_soup *soup, const clv_soup_node *node,
                            bool is_empty) {
    for (uint32_t i = 0; i < node->properties.count; i++) {
        const clv_soup_property *property = &soup->properties.at[node->properties.first + i];
        if (clv_same_name(property->key, "classname") && *property->value) return property->value;
    }
    if (clv_name_starts(node->name, CLV_START_NAME)) return CLV_START_NAME;
    if (!clv_starts_with_any(node->name, naming_meshes) &&
        !(is_empty && clv_starts_with_any(node->name, naming_empties)))
        return NULL;
    char *name = clv_text_copy(arena, node->name, class_length(node->name));
    for (char *letter = name; letter && *letter; letter++) *letter = clv_lower(*letter);
    return name;
}

static clv_object_kind kind_of(const char *classname) {
    if (clv_starts_with_any(classname, of_world)) return CLV_OBJECT_WORLD;
    if (clv_starts_with_any(classname, points)) return CLV_OBJECT_POINT;
    return clv_starts_with_any(classname, volumes) ? CLV_OBJECT_VOLUME : CLV_OBJECT_MESH;
}

typedef struct {
    clv_arena *arena;
    const clv_soup *soup;
    clv_model_objects *objects;
    uint32_t *owners; /* the object of each element, or CLV_NONE so far */
} object_finder;

/* Returns its index, or the world's. */
static uint32_t add_object(const object_finder *find, clv_object_kind kind, const char *classname,
                           clv_soup_node node) {
    const clv_model_object object = {kind, classname, node, .bounds = clv_no_bounds()};
    return kind != CLV_OBJECT_WORLD && CLV_PUSH(find->arena, *find->objects, object)
               ? find->objects->count - 1
               : 0;
}

/* A node with no class goes with the brush model above it. An empty with nothing under it is a place to aim
 * at. */
static void add_nodes(const object_finder *find) {
    const clv_soup *soup = find->soup;
    uint32_t *holders = CLV_ALLOC(find->arena, uint32_t, soup->nodes.count);
    bool *is_parent = CLV_ZEROED(find->arena, bool, soup->nodes.count);
    if (!holders || !is_parent) return;
    CLV_EACH (const clv_soup_node, node, soup->nodes)
        if (node->parent != CLV_NONE) is_parent[node->parent] = true;
    for (uint32_t i = 0; i < soup->nodes.count; i++) {
        const clv_soup_node *node = &soup->nodes.at[i];
        const bool is_empty = node->element == CLV_NONE && !is_parent[i];
        holders[i] = node->parent == CLV_NONE ? 0 : holders[node->parent];
        const char *classname = node->light == CLV_NONE ? class_of(find->arena, soup, node, is_empty) : NULL;
        if (!classname && is_empty && node->light == CLV_NONE && *node->name) classname = "info_notnull";
        const uint32_t owner =
            classname ? add_object(find, kind_of(classname), classname, *node) : holders[i];
        if (find->objects->at[owner].kind != CLV_OBJECT_POINT) holders[i] = owner;
        if (node->element != CLV_NONE && (classname || find->owners[node->element] == CLV_NONE))
            find->owners[node->element] = owner;
    }
}

/* IFC's doors, and the elements of a file with no nodes, which stand at the middle of their foot. */
static void add_elements(const object_finder *find) {
    const clv_soup *soup = find->soup;
    for (uint32_t i = 0; i < soup->elements.count; i++) {
        const clv_soup_element *element = &soup->elements.at[i];
        const clv_bounds bounds = clv_soup_bounds(soup, element->triangles);
        clv_soup_node node = {element->name,        CLV_NONE, i, CLV_NONE, clv_bounds_centre(&bounds),
                              .axes = {clv_axis(0)}};
        node.origin.z = bounds.min.z;
        uint32_t owner = find->owners[i];
        if (clv_name_starts(clv_soup_groups(element).class_name, "IfcDoor")) {
            owner = add_object(find, CLV_OBJECT_DOOR, "func_door", node);
        } else if (owner == CLV_NONE) {
            const char *classname = class_of(find->arena, soup, &node, false);
            owner = classname ? add_object(find, kind_of(classname), classname, node) : 0;
        }
        CLV_PUSH(find->arena, find->objects->at[owner].elements, i);
        clv_bounds_join(&find->objects->at[owner].bounds, bounds);
    }
}

/* For an object with no triangles. */
static void shape_empty(clv_model_object *object) {
    const clv_vec *axes = object->node.axes;
    const clv_vec half = clv_add(clv_abs(axes[0]), clv_add(clv_abs(axes[1]), clv_abs(axes[2])));
    object->bounds = (clv_bounds){clv_sub(object->node.origin, half), clv_add(object->node.origin, half)};
    if (object->kind == CLV_OBJECT_MESH) object->kind = CLV_OBJECT_POINT;
}

bool clv_find_objects(clv_arena *arena, const clv_soup *soup, clv_model_objects *objects) {
    const object_finder find = {arena, soup, objects, CLV_ALLOC(arena, uint32_t, soup->elements.count)};
    if (!find.owners || !CLV_PUSH(arena, *objects, (clv_model_object){.bounds = clv_no_bounds()}))
        return false;
    for (uint32_t i = 0; i < soup->elements.count; i++) find.owners[i] = CLV_NONE;
    add_nodes(&find);
    add_elements(&find);
    for (uint32_t i = 1; i < objects->count; i++)
        if (!objects->at[i].elements.count) shape_empty(&objects->at[i]);
    return !arena->exhausted;
}

bool clv_object_soup(clv_arena *arena, const clv_soup *whole, const clv_model_object *object, clv_vec pivot,
                     clv_soup *part) {
    *part = *whole;
    const bool moves = clv_length(pivot) > 0;
    if (object->elements.count == whole->elements.count && !moves) return true;
    memset(&part->elements, 0, sizeof part->elements);
    memset(&part->triangles, 0, sizeof part->triangles);
    if (moves) memset(&part->vertices, 0, sizeof part->vertices);
    part->bounds = (clv_bounds){clv_sub(object->bounds.min, pivot), clv_sub(object->bounds.max, pivot)};
    CLV_EACH (const uint32_t, index, object->elements) {
        clv_soup_element element = whole->elements.at[*index];
        const clv_soup_triangle *source = whole->triangles.at + element.triangles.first;
        element.triangles.first = part->triangles.count;
        for (uint32_t i = 0; i < element.triangles.count; i++) {
            clv_soup_triangle triangle = source[i];
            triangle.element = part->elements.count;
            for (uint32_t corner = 0; moves && corner < 3; corner++) {
                clv_soup_vertex vertex = whole->vertices.at[triangle.corners[corner]];
                vertex.position = clv_sub(vertex.position, pivot);
                triangle.corners[corner] = part->vertices.count;
                CLV_PUSH(arena, part->vertices, vertex);
            }
            CLV_PUSH(arena, part->triangles, triangle);
        }
        CLV_PUSH(arena, part->elements, element);
    }
    return !arena->exhausted;
}
