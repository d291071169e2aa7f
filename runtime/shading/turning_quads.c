#include "shading/turning_quads.h"

#include "geometry/vec.h"

#include <string.h>

/* A quad is four vertices in a row, with two triangles. */

static void make_sprite(clv_buffer_vertex quad[4], uint32_t indices[6], uint32_t first) {
    static const uint32_t order[6] = {0, 1, 2, 0, 2, 3};
    clv_vec middle = {0};
    for (size_t i = 0; i < 4; i++) middle = clv_along(middle, clv_widen(quad[i].position), 0.25);
    const float half_side = (float)(clv_distance(middle, clv_widen(quad->position)) * sqrt(0.5));
    for (size_t i = 0; i < 4; i++) {
        quad[i].position = clv_narrow(middle);
        quad[i].s = (float)(i == 1 || i == 2);
        quad[i].t = (float)(i >= 2);
        quad[i].normal = (clv_vec3){half_side * (1 - 2 * quad[i].s), half_side * (1 - 2 * quad[i].t), 0};
    }
    for (size_t i = 0; i < 6; i++) indices[i] = first + order[i];
}

/* The axis joins the middles of the shortest edge and of the one across from it. */
static void make_beam(clv_buffer_vertex quad[4], const uint32_t indices[6], uint32_t first) {
    clv_vec corners[4];
    for (size_t i = 0; i < 4; i++) corners[i] = clv_widen(quad[i].position);
    size_t partner = 1; /* of corner 0: and so i ^ partner is that of corner i */
    for (size_t i = 2; i < 4; i++)
        if (clv_distance(corners[0], corners[i]) < clv_distance(corners[0], corners[partner])) partner = i;
    const size_t far = partner == 1 ? 2 : 1;
    const clv_vec axis = clv_unit(
        clv_sub(clv_add(corners[far], corners[far ^ partner]), clv_add(corners[0], corners[partner])));
    const clv_vec a = corners[(indices[0] - first) % 4], b = corners[(indices[1] - first) % 4],
                  c = corners[(indices[2] - first) % 4];
    const clv_vec inward = clv_cross(clv_sub(b, a), clv_sub(c, a)), side = clv_cross(axis, inward);
    for (size_t i = 0; i < 4; i++) {
        const clv_vec middle = clv_lerp(corners[i], corners[i ^ partner], 0.5),
                      out = clv_sub(corners[i], middle);
        quad[i].position = clv_narrow(middle);
        quad[i].normal = clv_narrow(clv_scale(axis, copysign(clv_length(out), clv_dot(out, side))));
    }
}

/* What is left over after the quads has no area, and so does not show. */
static void turn_quads(clv_buffer_store *store, const clv_draw_surface_info *info, clv_deform_kind kind,
                       uint32_t first) {
    uint32_t *indices = store->indices + store->shown.faces[info->first_face].first_index, quad = 0;
    for (; quad < info->vertex_count / 4 && quad < info->face_count / 2; quad++, first += 4, indices += 6) {
        if (kind == CLV_DEFORM_SPRITE)
            make_sprite(&store->vertices[first], indices, first);
        else
            make_beam(&store->vertices[first], indices, first);
    }
    memset(indices, 0, sizeof *indices * 3 * (info->face_count - 2 * quad));
}

void clv_make_quads_turn(clv_buffer_store *store, const clv_level *level, uint32_t surface,
                         const clv_shader *shader) {
    for (uint32_t i = 0; i < shader->deform_count && !shader->is_sky; i++) {
        const clv_deform_kind kind = shader->deforms[i].kind;
        if (kind != CLV_DEFORM_SPRITE && kind != CLV_DEFORM_BEAM) continue;
        const clv_draw_surface_info info = clv_level_draw_surface(level, surface);
        turn_quads(store, &info, kind, store->first_vertices[surface]);
        return;
    }
}
