#include "source/import/gltf/primitives.h"

#include "base/text.h"
#include "source/import/gltf/accessors.h"

#include <float.h>
#include <stdio.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct {
    clv_gltf_accessor positions, normals;
    double weight;
} morph_target;

typedef struct {
    clv_gltf_accessor joints, weights;
} joint_set;

typedef struct {
    clv_gltf_mesher *mesher;
    const clv_gltf_placed_mesh *placed;
    clv_gltf_accessor positions, normals, uvs, colours, indices;
    CLV_ARRAY(morph_target) targets;
    CLV_ARRAY(joint_set) joint_sets;
    uint32_t material, first_vertex;
} primitive_reader;

static uint32_t triangles_of(uint32_t mode, uint32_t corners) {
    if (mode == TRIANGLES) return corners / 3;
    return (mode == TRIANGLE_STRIP || mode == TRIANGLE_FAN) && corners > 2 ? corners - 2 : 0;
}

uint32_t clv_gltf_triangle_count(clv_gltf *gltf, const json_t *primitive) {
    return triangles_of(
        clv_gltf_whole(gltf, primitive, "mode", TRIANGLES),
        json_object_get(primitive, "indices")
            ? clv_gltf_item_count(gltf, primitive, "indices")
            : clv_gltf_item_count(gltf, json_object_get(primitive, "attributes"), "POSITION"));
}

uint32_t clv_gltf_material_of(clv_gltf *gltf, const json_t *primitive) {
    const uint32_t material = clv_gltf_index(gltf, "materials", json_object_get(primitive, "material"));
    return material == CLV_NONE ? clv_gltf_count(gltf, "materials") : material;
}

/* One of those that are numbered, as TEXCOORD_1 is. */
static clv_gltf_accessor attribute(const primitive_reader *read, const json_t *attributes, const char *name,
                                   uint32_t set, uint32_t width) {
    char key[32];
    snprintf(key, sizeof key, "%s_%u", name, set);
    return clv_gltf_access(read->mesher->gltf, attributes, key, read->positions.count, width);
}

static void find_uvs(primitive_reader *read, const json_t *attributes) {
    clv_gltf_mesher *mesher = read->mesher;
    const uint32_t set = mesher->gltf->book->recipes.at[read->material].base.layout.uv_set;
    read->uvs = attribute(read, attributes, "TEXCOORD", set, 2);
    if (read->uvs.data || mesher->lacked_uvs || mesher->gltf->failed) return;
    mesher->lacked_uvs = true;
    clv_warn(mesher->gltf->book->context, (clv_place){0}, "export it with its UVs",
             "%s lacks TEXCOORD_%u, so it shows one texel of its picture", read->placed->name, set);
}

static void find_attributes(primitive_reader *read, const json_t *primitive) {
    clv_gltf *gltf = read->mesher->gltf;
    const json_t *attributes = json_object_get(primitive, "attributes"),
                 *targets = json_object_get(primitive, "targets");
    read->positions = clv_gltf_access(gltf, attributes, "POSITION", 0, 3);
    read->indices = clv_gltf_access(gltf, primitive, "indices", 0, 1);
    const uint32_t count = read->positions.count;
    read->normals = clv_gltf_access(gltf, attributes, "NORMAL", count, 3);
    read->colours = attribute(read, attributes, "COLOR", 0, 3);
    if (read->mesher->soup->materials.at[read->material].picture.rgba) find_uvs(read, attributes);
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const double weight = json_number_value(json_array_get(read->placed->weights, i));
        if (weight == 0) continue;
        const morph_target target = {clv_gltf_access(gltf, json_array_get(targets, i), "POSITION", count, 3),
                                     clv_gltf_access(gltf, json_array_get(targets, i), "NORMAL", count, 3),
                                     weight};
        CLV_PUSH(&gltf->book->scratch, read->targets, target);
    }
    for (uint32_t set = 0; read->placed->joint_count; set++) {
        const joint_set next = {attribute(read, attributes, "JOINTS", set, 4),
                                attribute(read, attributes, "WEIGHTS", set, 4)};
        if (!next.joints.data || !next.weights.data ||
            !CLV_PUSH(&gltf->book->scratch, read->joint_sets, next))
            break;
    }
}

/* The node's place; or for a skinned vertex, a blend of its joints'. */
static clv_transform place_of(const primitive_reader *read, uint32_t index) {
    clv_transform sum = {0};
    double total = 0;
    for (uint32_t i = 0; i < 4 * read->joint_sets.count; i++) {
        const joint_set *set = &read->joint_sets.at[i / 4];
        const double joint = clv_gltf_value(&set->joints, index, i % 4),
                     weight = clv_gltf_value(&set->weights, index, i % 4);
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < read->placed->joint_count)) {
            CLV_GLTF_REFUSE(read->mesher->gltf, "vertex %u of %s names a joint that its skin lacks",
                            index + 1, read->placed->name);
            break;
        }
        const clv_transform *by = &read->placed->joints[(uint32_t)joint];
        for (uint32_t axis = 0; axis < 3; axis++)
            sum.axes[axis] = clv_along(sum.axes[axis], by->axes[axis], weight);
        sum.origin = clv_along(sum.origin, by->origin, weight);
        total += weight;
    }
    if (!(total > 0)) return read->placed->place;
    for (uint32_t axis = 0; axis < 3; axis++) sum.axes[axis] = clv_scale(sum.axes[axis], 1 / total);
    sum.origin = clv_scale(sum.origin, 1 / total);
    return sum;
}

static void add_vertex(const primitive_reader *read, uint32_t index) {
    clv_gltf *gltf = read->mesher->gltf;
    clv_soup *soup = read->mesher->soup;
    clv_vec position = clv_gltf_vector(&read->positions, index),
            normal = read->normals.data ? clv_gltf_vector(&read->normals, index) : clv_xyz(0, 0, 0);
    CLV_EACH (const morph_target, target, read->targets) {
        if (target->positions.data)
            position = clv_along(position, clv_gltf_vector(&target->positions, index), target->weight);
        if (target->normals.data && read->normals.data)
            normal = clv_along(normal, clv_gltf_vector(&target->normals, index), target->weight);
    }
    const clv_transform place = place_of(read, index);
    clv_soup_vertex vertex = {clv_transform_point(&place, position),
                              .normal = clv_transform_normal(&place, normal)};
    if (read->uvs.data)
        clv_lay_out(&gltf->book->recipes.at[read->material], clv_gltf_value(&read->uvs, index, 0),
                    clv_gltf_value(&read->uvs, index, 1), vertex.uv);
    if (!(clv_length(vertex.position) < FLT_MAX) || !isfinite(vertex.uv[0] + vertex.uv[1]))
        CLV_GLTF_REFUSE(gltf, CLV_BAD_VERTEX, index + 1, read->placed->name);
    clv_note_float(soup, clv_transform_direction(&place, position));
    clv_bounds_add(&soup->bounds, vertex.position);
    CLV_PUSH(gltf->book->arena, soup->vertices, vertex);
}

/* Primitives may share their vertices, so only those that one uses are copied. */
static void add_triangle(const primitive_reader *read, const uint32_t corners[3]) {
    clv_gltf_mesher *mesher = read->mesher;
    clv_soup *soup = mesher->soup;
    clv_soup_triangle triangle = {.material = read->material, .element = soup->elements.count};
    clv_vec colour = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < 3; i++) {
        const double named = read->indices.data ? clv_gltf_value(&read->indices, corners[i], 0) : corners[i];
        if (!(named >= 0 && named < read->positions.count)) {
            CLV_GLTF_REFUSE(mesher->gltf,
                            "a triangle of %s has the index %.0f, but there are only %u vertices",
                            read->placed->name, named, read->positions.count);
            return;
        }
        const uint32_t index = (uint32_t)named;
        if (mesher->copy_of.at[index] <= read->first_vertex) {
            add_vertex(read, index);
            mesher->copy_of.at[index] = soup->vertices.count;
        }
        triangle.corners[i] = mesher->copy_of.at[index] - 1;
        if (read->colours.data) colour = clv_along(colour, clv_gltf_vector(&read->colours, index), 1.0 / 3);
    }
    if (read->colours.data)
        triangle.material = clv_tinted_material(mesher->gltf->book, soup, read->material, colour);
    CLV_PUSH(mesher->gltf->book->arena, soup->triangles, triangle);
}

static void add_primitive(clv_gltf_mesher *mesher, const clv_gltf_placed_mesh *placed,
                          const json_t *primitive) {
    clv_gltf *gltf = mesher->gltf;
    const uint32_t mode = clv_gltf_whole(gltf, primitive, "mode", TRIANGLES);
    if (mode < TRIANGLES || mode > TRIANGLE_FAN) {
        mesher->other_primitives++;
        return;
    }
    primitive_reader read = {mesher, placed, .material = clv_gltf_material_of(gltf, primitive),
                             .first_vertex = mesher->soup->vertices.count};
    clv_gltf_unpack_draco(gltf, primitive);
    find_attributes(&read, primitive);
    if (!read.positions.data) return;
    while (mesher->copy_of.count < read.positions.count && CLV_PUSH(&gltf->book->scratch, mesher->copy_of, 0))
        continue;
    const uint32_t count = triangles_of(mode, read.indices.data ? read.indices.count : read.positions.count);
    for (uint32_t i = 0; i < count && clv_gltf_is_sound(gltf); i++) {
        const uint32_t start = mode == TRIANGLES ? 3 * i : i;
        const bool turns_over = clv_transform_mirrors(&placed->place) != (mode == TRIANGLE_STRIP && i % 2);
        add_triangle(&read, (uint32_t[]){mode == TRIANGLE_FAN ? 0 : start, start + 1 + turns_over,
                                         start + 2 - turns_over});
    }
}

void clv_gltf_add_mesh(clv_gltf_mesher *mesher, const clv_gltf_placed_mesh *placed) {
    const json_t *primitives = json_object_get(placed->mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && clv_gltf_is_sound(mesher->gltf); i++)
        add_primitive(mesher, placed, json_array_get(primitives, i));
}
