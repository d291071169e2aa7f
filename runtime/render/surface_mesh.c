#include "render/surface_mesh.h"

#include "geometry/vec.h"

#include <string.h>

/* ---- quads that turn to the camera: four vertices in a row, with two triangles ---- */

static void make_sprite(clv_vertex quad[4], uint32_t indices[6], uint32_t first) {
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
static void make_beam(clv_vertex quad[4], const uint32_t indices[6], uint32_t first) {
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
static void make_quads_turn(clv_deform_kind kind, const clv_draw_surface_info *info, clv_vertex *vertices,
                            uint32_t *indices) {
    uint32_t quad = 0;
    for (; quad < info->vertex_count / 4 && quad < info->face_count / 2; quad++) {
        if (kind == CLV_DEFORM_SPRITE)
            make_sprite(&vertices[(size_t)4 * quad], &indices[(size_t)6 * quad], 4 * quad);
        else
            make_beam(&vertices[(size_t)4 * quad], &indices[(size_t)6 * quad], 4 * quad);
    }
    memset(&indices[(size_t)6 * quad], 0, sizeof *indices * 3 * (info->face_count - 2 * quad));
}

/* ---- the mesh ---- */

typedef struct {
    clv_arena *scratch;
    const clv_level *level;
    const clv_batches *batches;
    const clv_page_grid *grid;
    clv_gl_surfaces *mesh;
} mesh_builder;

static bool add_surface(const mesh_builder *build, uint32_t surface, uint32_t batch) {
    const clv_draw_surface_info info = clv_level_draw_surface(build->level, surface);
    clv_vertex *vertices = CLV_ALLOC(build->scratch, clv_vertex, info.vertex_count);
    uint32_t *indices = CLV_ALLOC(build->scratch, uint32_t, (size_t)3 * info.face_count);
    if (!vertices || !indices) return false;
    clv_draw_surface_mesh(build->level, surface, vertices, indices);
    const clv_shader *shader = build->batches->at[batch].shader;
    for (uint32_t i = 0; i < shader->deform_count && !shader->is_sky; i++) {
        if (shader->deforms[i].kind != CLV_DEFORM_SPRITE && shader->deforms[i].kind != CLV_DEFORM_BEAM)
            continue;
        make_quads_turn(shader->deforms[i].kind, &info, vertices, indices);
        break;
    }
    clv_gl_surfaces *mesh = build->mesh;
    const uint32_t first = (uint32_t)mesh->vertex_count, *index = indices;
    for (uint32_t i = 0; i < info.face_count; i++, index += 3)
        mesh->faces[info.first_face + i] =
            (clv_surface_face){{first + index[0], first + index[1], first + index[2]}, batch};
    const uint32_t cell = build->batches->at[batch].has_light_page ? build->grid->cells[info.light_page] : 0;
    const uint32_t full_light = clv_level_conventions(build->level).full_light,
                   columns = build->grid->columns;
    for (uint32_t i = 0; i < info.vertex_count; i++) {
        clv_surface_vertex *made = &mesh->vertices[mesh->vertex_count++];
        *made = (clv_surface_vertex){vertices[i], {(uint16_t)(cell % columns), (uint16_t)(cell / columns)}};
        clv_brighten(vertices[i].colour, full_light, made->own.colour);
    }
    return true;
}

bool clv_gl_surfaces_build(clv_arena *arena, clv_arena *scratch, const clv_level *level,
                           const clv_batches *batches, const clv_page_grid *grid, clv_gl_surfaces *mesh) {
    const clv_level_info info = clv_level_describe(level);
    size_t vertices = 0;
    for (uint32_t i = 0; i < info.draw_surfaces; i++)
        vertices += clv_level_draw_surface(level, i).vertex_count;
    *mesh = (clv_gl_surfaces){.faces = CLV_ALLOC(arena, clv_surface_face, info.faces),
                              .vertices = CLV_ALLOC(scratch, clv_surface_vertex, vertices),
                              .face_count = info.faces};
    if (!mesh->faces || !mesh->vertices) return false;
    for (uint32_t i = 0; i < info.faces; i++) mesh->faces[i] = (clv_surface_face){.batch = CLV_NONE};
    const mesh_builder build = {scratch, level, batches, grid, mesh};
    const clv_mark mark = clv_arena_mark(scratch);
    for (uint32_t i = 0; i < info.draw_surfaces; i++) {
        if (batches->of_surfaces[i] != CLV_NONE && !add_surface(&build, i, batches->of_surfaces[i]))
            return false;
        clv_arena_rewind(scratch, mark);
    }
    return true;
}
