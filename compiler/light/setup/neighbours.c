/* Face adjacency and phong normals: where one face continues another, flat or smoothed. */
#include "base/table.h"
#include "light/setup/lit_faces.h"

/* A search for surroundings goes no further out once it has this many. On a fine mesh thousands of
 * faces lie within a luxel of each. */
enum { ENOUGH_SURROUNDINGS = 256 };

static bool are_alike(const clv_lit_face *a, const clv_lit_face *b) {
    return a->model == b->model && b->surface != CLV_SURFACE_SKY &&
           (a->surface == CLV_SURFACE_LIQUID) == (b->surface == CLV_SURFACE_LIQUID);
}

static bool are_flush(const clv_lit_face *a, const clv_lit_face *b) {
    return clv_dot(a->plane.normal, b->plane.normal) > CLV_FLAT_COSINE && are_alike(a, b);
}

static bool are_smoothed(const clv_lit_face *a, const clv_lit_face *b) {
    const clv_face_rules *first = a->rules, *second = b->rules;
    if (first->smooth_convex > 1 || second->smooth_convex > 1 ||
        first->smooth_group != second->smooth_group || !are_alike(a, b))
        return false;
    if (first->parts_textures && a->material != b->material)
        return clv_dot(a->plane.normal, b->plane.normal) >= first->smooth_between;
    const bool concave = clv_height(&a->plane, clv_bounds_centre(&b->bounds)) +
                             clv_height(&b->plane, clv_bounds_centre(&a->bounds)) >
                         0;
    return clv_dot(a->plane.normal, b->plane.normal) >=
           (concave ? clv_max(first->smooth_concave, second->smooth_concave)
                    : clv_max(first->smooth_convex, second->smooth_convex));
}

/* What a mesh gave a corner of a face's outline, as clv_pack_normal has it. */
static uint32_t given_normal(const clv_level *level, uint32_t face, uint32_t corner) {
    const clv_range corners = level->faces.at[face].corners;
    return level->normals.count == level->corners.count
               ? level->normals.at[corners.first + corners.count - 1 - corner]
               : 0;
}

/* The face has that vertex. */
static uint32_t corner_at(const clv_level *level, uint32_t face, uint32_t vertex) {
    uint32_t corner = 0;
    while (clv_outline_vertex(level, &level->faces.at[face], corner) != vertex) corner++;
    return corner;
}

/* Whether a face has this given normal at a vertex, and turns less than a right angle from `own`. */
static bool shares_normal(const clv_lit_faces *lit_faces, const clv_lit_face *own, uint32_t normal,
                          uint32_t face, uint32_t vertex) {
    const uint32_t theirs = given_normal(lit_faces->level, face, corner_at(lit_faces->level, face, vertex));
    return theirs && clv_dot(own->plane.normal, lit_faces->at[face].plane.normal) > 0 &&
           clv_dot(clv_unpack_normal(normal), clv_unpack_normal(theirs)) > CLV_SAME_SHADING;
}

/* True where the item was not in the set before. */
static bool admit(clv_arena *arena, clv_table *set, uint32_t item) {
    return clv_table_find(set, item) == CLV_NONE && clv_table_add(arena, set, item, 0);
}

static void sort_few(uint32_t *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t moved = items[i];
        uint32_t to = i;
        for (; to && items[to - 1] > moved; to--) items[to] = items[to - 1];
        items[to] = moved;
    }
}

/* A breadth-first search through shared vertices. A flush face counts only if flush ones lead to it. */
clv_indices clv_face_neighbours(clv_arena *arena, const clv_lit_faces *lit_faces, uint32_t face,
                                double reach) {
    const clv_lit_face *own = &lit_faces->at[face];
    const clv_bounds area = clv_bounds_padded(own->bounds, reach);
    clv_indices found = {0};
    clv_table faces = {0}, corners = {0};
    if (admit(arena, &faces, face)) CLV_PUSH(arena, found, face);
    for (uint32_t next = 0; next < found.count && found.count < ENOUGH_SURROUNDINGS; next++) {
        const clv_face *through = &lit_faces->level->faces.at[found.at[next]];
        const bool flush = are_flush(own, &lit_faces->at[found.at[next]]);
        for (uint32_t corner = 0; corner < through->corners.count; corner++) {
            const clv_vec point = lit_faces->at[found.at[next]].outline->points[corner];
            const uint32_t vertex = clv_outline_vertex(lit_faces->level, through, corner),
                           *starts = lit_faces->vertex_starts + vertex;
            if (!clv_bounds_meet(&area, &(clv_bounds){point, point}) || !admit(arena, &corners, vertex))
                continue;
            const uint32_t normal = given_normal(lit_faces->level, found.at[next], corner);
            for (uint32_t i = starts[0]; i < starts[1]; i++) {
                const uint32_t index = lit_faces->vertex_faces[i];
                const clv_lit_face *other = &lit_faces->at[index];
                const bool continues = normal ? shares_normal(lit_faces, own, normal, index, vertex)
                                       : are_flush(own, other) ? flush
                                                               : are_smoothed(own, other);
                if (continues && clv_bounds_meet(&area, &other->bounds) && admit(arena, &faces, index))
                    CLV_PUSH(arena, found, index);
            }
        }
    }
    sort_few(found.at, found.count);
    return found;
}

/* ---- shaping ---- */

static double angle_at_vertex(const clv_lit_faces *lit_faces, uint32_t face, uint32_t vertex) {
    const clv_winding *outline = lit_faces->at[face].outline;
    const uint32_t at = corner_at(lit_faces->level, face, vertex);
    const clv_vec a = clv_sub(outline->points[clv_next(at, outline->count)], outline->points[at]),
                  b = clv_sub(outline->points[(at ? at : outline->count) - 1], outline->points[at]);
    return clv_atan2(clv_length(clv_cross(a, b)), clv_dot(a, b));
}

/* Weighting by area keeps a wide floor flat beside a narrow bevel. */
static const clv_vec3 *smooth_normals(clv_arena *arena, const clv_lit_faces *lit_faces, uint32_t face) {
    const clv_lit_face *own = &lit_faces->at[face];
    clv_vec3 *normals =
        own->rules->smooth_convex <= 1 ? CLV_ALLOC(arena, clv_vec3, own->outline->count) : NULL;
    bool bent = false;
    for (uint32_t corner = 0; normals && corner < own->outline->count; corner++) {
        const uint32_t vertex =
            clv_outline_vertex(lit_faces->level, &lit_faces->level->faces.at[face], corner);
        clv_vec sum = clv_scale(own->plane.normal, CLV_ROUNDING);
        for (uint32_t i = lit_faces->vertex_starts[vertex]; i < lit_faces->vertex_starts[vertex + 1]; i++) {
            const clv_lit_face *other = &lit_faces->at[lit_faces->vertex_faces[i]];
            if (!are_smoothed(own, other)) continue;
            sum = clv_along(sum, other->plane.normal,
                            other->area * angle_at_vertex(lit_faces, lit_faces->vertex_faces[i], vertex));
            bent |= !are_flush(own, other);
        }
        normals[corner] = clv_narrow(clv_unit(sum));
    }
    return bent ? normals : NULL;
}

static const clv_vec3 *given_normals(clv_arena *arena, const clv_level *level, uint32_t face) {
    const uint32_t count = level->faces.at[face].corners.count;
    clv_vec3 *normals = CLV_ALLOC(arena, clv_vec3, count);
    for (uint32_t corner = 0; normals && corner < count; corner++)
        normals[corner] = clv_narrow(clv_unpack_normal(given_normal(level, face, corner)));
    return normals;
}

static const clv_winding *inset_by(clv_arena *arena, const clv_winding *winding, clv_vec normal,
                                   double margin) {
    const clv_winding *inset = winding;
    for (uint32_t i = 0; i < winding->count; i++) {
        const clv_vec side = clv_sub(winding->points[clv_next(i, winding->count)], winding->points[i]);
        if (clv_length(side) < CLV_SAMPLE_INSET / 4) continue; /* too short to have a sure direction */
        clv_plane wall = clv_edge_wall(winding, i, normal);
        wall.dist -= margin;
        inset = clv_winding_behind(arena, inset, &wall, CLV_TOUCHING);
    }
    return inset;
}

void clv_lit_face_shape(clv_arena *arena, clv_arena *scratch, clv_lit_faces *lit_faces, uint32_t face) {
    clv_lit_face *lit = &lit_faces->at[face];
    if (!lit->outline || lit->surface == CLV_SURFACE_SKY) return;
    const clv_winding *simple = clv_winding_simplified(scratch, lit->outline);
    const clv_winding *inset = simple ? inset_by(scratch, simple, lit->plane.normal,
                                                 clv_min(CLV_SAMPLE_INSET, clv_winding_width(simple) / 4))
                                      : NULL;
    if (!inset) inset = lit->outline;
    clv_inset_edge *edges = CLV_ALLOC(arena, clv_inset_edge, inset->count);
    for (uint32_t i = 0; edges && i < inset->count; i++) {
        const clv_vec side = clv_sub(inset->points[clv_next(i, inset->count)], inset->points[i]),
                      direction = clv_unit(side);
        edges[lit->edge_count++] =
            (clv_inset_edge){clv_narrow(inset->points[i]), clv_narrow(direction),
                             clv_narrow(clv_cross(lit->plane.normal, direction)), (float)clv_length(side)};
    }
    lit->edges = edges;
    lit->normals = lit->rules->may_smooth && given_normal(lit_faces->level, face, 0)
                       ? given_normals(arena, lit_faces->level, face)
                       : smooth_normals(arena, lit_faces, face);
}
