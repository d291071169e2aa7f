#include "source/import/gltf/nodes.h"

#include "base/text.h"
#include "source/import/gltf/accessors.h"
#include "source/import/gltf/primitives.h"
#include "source/import/guid.h"

#include <float.h>
#include <string.h>

/* Of the tree under a node. The counts stop just over their limits. */
typedef struct {
    uint32_t height, nodes, triangles; /* the first is 0 until it is measured */
    bool has_parent;
} subtree_size;

typedef struct {
    clv_gltf *gltf;
    clv_soup *soup;
    clv_gltf_nodes *nodes;
    subtree_size *sizes;
} node_reader;

static const char *const instance_keys[] = {"TRANSLATION", "ROTATION", "SCALE"};

static json_t *instancing_of(const json_t *node) {
    return json_object_get(clv_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

static uint32_t instance_count(clv_gltf *gltf, const json_t *node) {
    json_t *attributes = instancing_of(node);
    const char *any = json_object_iter_key(json_object_iter(attributes));
    return any ? clv_gltf_item_count(gltf, attributes, any) : 0;
}

static void add_size(subtree_size *sum, double nodes, double triangles) {
    sum->nodes = (uint32_t)clv_min(sum->nodes + nodes, CLV_MAX_NODES + 1);
    sum->triangles = (uint32_t)clv_min(sum->triangles + triangles, CLV_MAX_TRIANGLES + 1);
}

/* A small file can place one mesh a great many times, so all is counted before any is copied. */
static bool measure(node_reader *read, uint32_t index, uint32_t depth) {
    clv_gltf *gltf = read->gltf;
    subtree_size *known = &read->sizes[index], size = {.height = 1};
    if (depth + (known->height ? known->height : 1) > CLV_MAX_NODE_DEPTH)
        return CLV_GLTF_REFUSE(gltf, "its nodes make a ring, or nest deeper than the limit of %d",
                               CLV_MAX_NODE_DEPTH);
    if (known->height) return true;
    const json_t *node = clv_gltf_at(gltf, "nodes", index), *children = json_object_get(node, "children"),
                 *primitives = json_object_get(clv_gltf_follow(gltf, "meshes", json_object_get(node, "mesh")),
                                               "primitives");
    const double instances = instance_count(gltf, node);
    add_size(&size, 1 + instances, 0);
    for (size_t i = 0; i < json_array_size(primitives); i++)
        add_size(&size, 0,
                 clv_max(instances, 1) *
                     clv_max(clv_gltf_triangle_count(gltf, json_array_get(primitives, i)), 1));
    for (size_t i = 0; i < json_array_size(children); i++) {
        const uint32_t child = clv_gltf_index(gltf, "nodes", json_array_get(children, i));
        if (gltf->failed || !measure(read, child, depth + 1)) return false;
        subtree_size *under = &read->sizes[child];
        under->has_parent = true;
        if (under->height >= size.height) size.height = under->height + 1;
        add_size(&size, under->nodes, under->triangles);
    }
    *known = size;
    return !gltf->failed;
}

/* `turn` is a quaternion, with its real part last. */
static clv_transform composed(clv_vec origin, const double turn[4], clv_vec scale) {
    const clv_vec axis = clv_xyz(turn[0], turn[1], turn[2]);
    const double square = clv_dot(axis, axis) + turn[3] * turn[3];
    clv_transform made = {.origin = origin};
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec across = clv_cross(axis, clv_axis(i)),
                      change = clv_along(clv_cross(axis, across), across, turn[3]);
        made.axes[i] = clv_scale(clv_along(clv_axis(i), change, square > 0 ? 2 / square : 0), scale.at[i]);
    }
    return made;
}

static clv_transform own_transform(clv_gltf *gltf, const json_t *node) {
    double matrix[16] = {0}, turn[4] = {0, 0, 0, 1};
    clv_vec origin = clv_xyz(0, 0, 0), scale = clv_xyz(1, 1, 1);
    clv_gltf_numbers(gltf, node, "matrix", matrix, 16);
    clv_gltf_numbers(gltf, node, "translation", origin.at, 3);
    clv_gltf_numbers(gltf, node, "rotation", turn, 4);
    clv_gltf_numbers(gltf, node, "scale", scale.at, 3);
    return json_object_get(node, "matrix") ? clv_gltf_matrix(matrix) : composed(origin, turn, scale);
}

/* JSON has room for doubles, but a fraction that is exactly a float was most likely rounded to one. */
static bool came_as_floats(clv_vec v) {
    bool has_fraction = false;
    for (uint32_t i = 0; i < 3; i++) {
        if (!(fabs(v.at[i]) < FLT_MAX) || (float)v.at[i] != v.at[i]) return false;
        has_fraction |= v.at[i] != floor(v.at[i]);
    }
    return has_fraction;
}

/* False for what is no text, number or truth. */
static bool print_value(clv_arena *arena, const json_t *value, clv_bytes *text) {
    const double number = json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
    if (json_is_string(value))
        clv_text_append(arena, text, "%s%s", text->count ? " " : "", json_string_value(value));
    else if (json_is_number(value) || json_is_boolean(value))
        clv_text_append(arena, text, "%s%.*g", text->count ? " " : "", number == floor(number) ? 15 : 7,
                        number);
    else
        return false;
    return true;
}

static void add_properties(node_reader *read, const json_t *owner, clv_range *range) {
    clv_arena *arena = read->gltf->book->arena;
    json_t *extras = json_object_get(owner, "extras");
    for (void *at = json_object_iter(extras); at; at = json_object_iter_next(extras, at)) {
        const json_t *value = json_object_iter_value(at);
        clv_bytes text = {0};
        bool is_plain = json_is_array(value) || print_value(arena, value, &text);
        for (size_t i = 0; i < json_array_size(value) && is_plain; i++)
            is_plain = print_value(arena, json_array_get(value, i), &text);
        const clv_soup_property made = {clv_text_format(arena, "%s", json_object_iter_key(at)),
                                        text.at ? (const char *)text.at : ""};
        if (is_plain) range->count += CLV_PUSH(arena, read->soup->properties, made);
    }
}

static const char *guid_of(clv_arena *arena, const json_t *node) {
    static const char *const keys[] = {"GlobalId", "guid", "IfcGUID"};
    const char *name = clv_gltf_text(node, "name");
    json_t *extras = json_object_get(node, "extras");
    for (void *at = json_object_iter(extras); at; at = json_object_iter_next(extras, at))
        for (size_t key = 0; key < CLV_COUNT_OF(keys); key++)
            if (json_is_string(json_object_iter_value(at)) &&
                clv_same_name(json_object_iter_key(at), keys[key]))
                name = json_string_value(json_object_iter_value(at));
    return clv_guid_of(arena, name);
}

/* Gives its index, or CLV_NONE for one that is dark. It shines down the node's Z. */
static uint32_t add_light(node_reader *read, const json_t *light, const clv_transform *place) {
    clv_gltf *gltf = read->gltf;
    const char *type = clv_gltf_text(light, "type");
    clv_vec colour = clv_xyz(1, 1, 1);
    clv_gltf_numbers(gltf, light, "color", colour.at, 3);
    for (uint32_t i = 0; i < 3; i++) colour.at[i] = clv_clamp(colour.at[i], 0, FLT_MAX);
    const double most = colour.at[clv_major_axis(colour)],
                 strength = most * clv_gltf_number(gltf, light, "intensity", 1);
    if (!light || !(strength > 0)) return CLV_NONE;
    clv_soup_light made = {place->origin,
                           clv_unit(clv_scale(place->axes[2], -1)),
                           clv_scale(colour, 1 / most),
                           .is_sun = strcmp(type, "directional") == 0,
                           .strength = clv_min(strength, FLT_MAX),
                           .range = clv_clamp(clv_gltf_number(gltf, light, "range", 0), 0, FLT_MAX)};
    if (strcmp(type, "spot") == 0) {
        const json_t *spot = json_object_get(light, "spot");
        made.cone[1] = clv_clamp(clv_gltf_number(gltf, spot, "outerConeAngle", M_PI / 4) * 180 / M_PI, 0, 90);
        made.cone[0] =
            clv_clamp(clv_gltf_number(gltf, spot, "innerConeAngle", 0) * 180 / M_PI, 0, made.cone[1]);
    }
    return CLV_PUSH(gltf->book->arena, read->soup->lights, made) ? read->soup->lights.count - 1 : CLV_NONE;
}

static bool keep_node(node_reader *read, clv_soup_node shown, clv_gltf_node own, const clv_transform *place) {
    clv_recipe_book *book = read->gltf->book;
    if (!(clv_length(clv_abs(place->origin)) + clv_length(place->axes[0]) + clv_length(place->axes[1]) +
              clv_length(place->axes[2]) <
          FLT_MAX))
        return CLV_GLTF_REFUSE(read->gltf, "the node '%s' has a transform that is not finite",
                               clv_gltf_text(own.source, "name"));
    shown.element = CLV_NONE;
    shown.origin = place->origin;
    memcpy(shown.axes, place->axes, sizeof shown.axes);
    CLV_PUSH(book->arena, read->soup->nodes, shown);
    CLV_PUSH(&book->scratch, read->nodes->list, own);
    return clv_gltf_is_sound(read->gltf);
}

/* Each is a nameless node under the one that lists them, and an element of its own. */
static bool add_instances(node_reader *read, uint32_t parent, const json_t *mesh,
                          const clv_transform *place) {
    const json_t *node = read->nodes->list.at[parent].source;
    const uint32_t count = instance_count(read->gltf, node);
    clv_gltf_accessor parts[3];
    for (uint32_t i = 0; i < 3; i++)
        parts[i] = clv_gltf_access(read->gltf, instancing_of(node), instance_keys[i], count, i == 1 ? 4 : 3);
    for (uint32_t i = 0; i < count; i++) {
        double turn[4] = {0, 0, 0, 1};
        for (uint32_t part = 0; part < 4 && parts[1].data; part++)
            turn[part] = clv_gltf_value(&parts[1], i, part);
        const clv_transform own = composed(parts[0].data ? clv_gltf_vector(&parts[0], i) : clv_xyz(0, 0, 0),
                                           turn,
                                           parts[2].data ? clv_gltf_vector(&parts[2], i) : clv_xyz(1, 1, 1)),
                            whole = clv_transform_under(place, own);
        clv_note_float(read->soup, clv_transform_direction(place, own.origin));
        if (!keep_node(read, (clv_soup_node){"", parent, .light = CLV_NONE},
                       (clv_gltf_node){node, mesh, "", read->nodes->list.count, i + 1}, &whole))
            return false;
    }
    return true;
}

/* A nameless node is a part of the one above it, if it is the only child or a GUID says so. */
static uint32_t owner_of(const node_reader *read, const char *name, const char *guid, uint32_t parent) {
    const clv_gltf_node *above = parent == CLV_NONE ? NULL : &read->nodes->list.at[parent];
    const bool is_part = above && !*name && !*guid &&
                         (*above->guid || json_array_size(json_object_get(above->source, "children")) == 1);
    return is_part ? above->owner : read->nodes->list.count;
}

static bool add_node(node_reader *read, uint32_t index, uint32_t parent, const clv_transform *above) {
    clv_gltf *gltf = read->gltf;
    clv_soup *soup = read->soup;
    clv_arena *arena = gltf->book->arena;
    const json_t *node = clv_gltf_at(gltf, "nodes", index), *children = json_object_get(node, "children");
    if (json_is_false(json_object_get(clv_gltf_extension(node, "KHR_node_visibility"), "visible")))
        return true;
    const json_t *mesh = clv_gltf_follow(gltf, "meshes", json_object_get(node, "mesh")),
                 *light = clv_gltf_follow(
                     gltf, "lights",
                     json_object_get(clv_gltf_extension(node, "KHR_lights_punctual"), "light"));
    const clv_transform own = own_transform(gltf, node), place = clv_transform_under(above, own);
    read->nodes->place_of[index] = place;
    if (came_as_floats(own.origin)) clv_note_float(soup, clv_transform_direction(above, own.origin));
    const char *name = clv_gltf_text(node, "name"), *guid = guid_of(arena, node);
    clv_soup_node shown = {clv_text_format(arena, "%s", name), parent,
                           .light = add_light(read, light, &place),
                           .properties = {soup->properties.count, 0}};
    add_properties(read, node, &shown.properties);
    add_properties(read, mesh, &shown.properties);
    add_properties(read, light, &shown.properties);
    const uint32_t self = soup->nodes.count;
    const bool is_instanced = instance_count(gltf, node) > 0;
    if (!keep_node(
            read, shown,
            (clv_gltf_node){node, is_instanced ? NULL : mesh, guid, owner_of(read, name, guid, parent), 0},
            &place) ||
        (is_instanced && !add_instances(read, self, mesh, &place)))
        return false;
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!add_node(read, clv_gltf_index(gltf, "nodes", json_array_get(children, i)), self, &place))
            return false;
    return true;
}

/* Those of the scene that the file names, or of its first; with no scene, every node that has no parent. */
static clv_indices list_roots(node_reader *read) {
    clv_gltf *gltf = read->gltf;
    const uint32_t named = clv_gltf_index(gltf, "scenes", json_object_get(gltf->root, "scene")),
                   shown = named == CLV_NONE ? 0 : named, count = clv_gltf_count(gltf, "scenes");
    const json_t *scene = clv_gltf_at(gltf, "scenes", shown), *listed = json_object_get(scene, "nodes");
    if (count > 1)
        clv_note(gltf->book->context, 0, "of the file's %u scenes only scenes[%u] '%s' is read", count, shown,
                 clv_gltf_text(scene, "name"));
    add_properties(read, scene, &read->soup->scene_properties);
    clv_indices roots = {0};
    for (size_t i = 0; i < json_array_size(listed); i++)
        CLV_PUSH(&gltf->book->scratch, roots, clv_gltf_index(gltf, "nodes", json_array_get(listed, i)));
    for (uint32_t i = 0; !scene && i < clv_gltf_count(gltf, "nodes"); i++)
        if (!read->sizes[i].has_parent) CLV_PUSH(&gltf->book->scratch, roots, i);
    return roots;
}

bool clv_gltf_add_nodes(clv_gltf *gltf, clv_soup *soup, clv_gltf_nodes *nodes) {
    const uint32_t count = clv_gltf_count(gltf, "nodes");
    const clv_transform top = clv_no_transform();
    node_reader read = {gltf, soup, nodes, CLV_ZEROED(&gltf->book->scratch, subtree_size, count + 1)};
    nodes->place_of = CLV_ALLOC(&gltf->book->scratch, clv_transform, count + 1);
    for (uint32_t i = 0; i < count && clv_gltf_is_sound(gltf); i++) {
        nodes->place_of[i] = top;
        measure(&read, i, 0);
    }
    if (!clv_gltf_is_sound(gltf)) return false;
    const clv_indices roots = list_roots(&read);
    if (!clv_gltf_is_sound(gltf)) return false;
    subtree_size all = {0};
    CLV_EACH (const uint32_t, root, roots)
        add_size(&all, read.sizes[*root].nodes, read.sizes[*root].triangles);
    if (all.nodes > CLV_MAX_NODES)
        return CLV_GLTF_REFUSE(gltf, "the model is over the limit of %d nodes", CLV_MAX_NODES);
    if (all.triangles > CLV_MAX_TRIANGLES)
        return CLV_GLTF_REFUSE(gltf, CLV_TOO_MANY_INSTANCES, CLV_MAX_TRIANGLES);
    nodes->triangles = all.triangles;
    CLV_EACH (const uint32_t, root, roots)
        if (!add_node(&read, *root, CLV_NONE, &top)) return false;
    return true;
}
