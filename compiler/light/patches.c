#include "light/patches.h"

#include "base/table.h"
#include "base/text.h"
#include "level/surface.h"

#include <string.h>

/* No piece that a grid cuts off is narrower. */
#define NARROWEST_PIECE 8.0

/* A search for surroundings goes no further out once it has this many. On a fine mesh thousands of
 * faces lie within a luxel of each. */
enum { ENOUGH_SURROUNDINGS = 256 };

static uint32_t corner_vertex(const clv_level *level, const clv_face *face, uint32_t corner) {
    const int32_t edge = level->face_edges.at[face->edges.first + face->edges.count - 1 - corner];
    return level->edges.at[edge < 0 ? -edge : edge].vertices[edge < 0];
}

clv_light_basis clv_patch_basis(const clv_patches *patches, uint32_t face) {
    const clv_patch *patch = &patches->at[face];
    const clv_mapping *mapping =
        &patches->level->mappings.at[patches->level->face_sources.at[face].light_mapping];
    const float *s = mapping->axes[0], *t = mapping->axes[1];
    const clv_vec s_axis = clv_xyz(s[0], s[1], s[2]), t_axis = clv_xyz(t[0], t[1], t[2]),
                  normal = patch->plane.normal;
    const clv_vec across[3] = {clv_cross(t_axis, normal), clv_cross(normal, s_axis),
                               clv_cross(s_axis, t_axis)};
    const double volume = clv_dot(across[2], normal);
    if (!(fabs(volume) * CLV_WORLD_LIMIT > clv_max(clv_length(across[0]), clv_length(across[1]))))
        return (clv_light_basis){.origin = clv_winding_centre(patch->outline)};
    const clv_vec shift = patches->models[patch->model].origin;
    const clv_vec sum =
        clv_along(clv_along(clv_scale(across[2], -clv_height(&patch->plane, shift)), across[0], -s[3]),
                  across[1], -t[3]);
    return (clv_light_basis){
        clv_along(shift, sum, 1 / volume),
        {clv_scale(across[0], CLV_LUXEL / volume), clv_scale(across[1], CLV_LUXEL / volume)}};
}

static void make_patch(clv_arena *arena, clv_patches *patches, uint32_t index, uint32_t model) {
    const clv_level *level = patches->level;
    const clv_face *face = &level->faces.at[index];
    const clv_vec origin = patches->models[model].origin;
    clv_winding *outline = clv_winding_new(arena, face->edges.count);
    if (!outline || face->edges.count < 3) return;
    for (; outline->count < face->edges.count; outline->count++)
        outline->points[outline->count] =
            clv_add(origin, clv_widen(level->vertices.at[corner_vertex(level, face, outline->count)]));
    clv_plane plane = clv_node_plane(level, face->plane);
    plane.dist += clv_dot(plane.normal, origin);
    if (face->flipped) plane = clv_flip(plane);
    const double area = clv_dot(clv_area_vector(outline->points, outline->count), plane.normal) / 2;
    const clv_bounds bounds = clv_winding_bounds(outline);
    const clv_vec zero = clv_xyz(0, 0, 0);
    if (!(area > CLV_ROUNDING) || fabs(clv_length(plane.normal) - 1) > 0.01 ||
        !clv_near(bounds.min, zero, 2 * CLV_WORLD_LIMIT) || !clv_near(bounds.max, zero, 2 * CLV_WORLD_LIMIT))
        return;
    patches->at[index] =
        (clv_patch){.outline = outline,
                    .plane = plane,
                    .bounds = bounds,
                    .area = area,
                    .rules = &patches->models[model].rules,
                    .model = model,
                    .surface = clv_level_texture(level, level->mappings.at[face->mapping].texture).surface};
    const clv_light_basis basis = clv_patch_basis(patches, index);
    patches->at[index].luxel_size = clv_max(clv_length(basis.steps[0]), clv_length(basis.steps[1]));
}

static void place_models(clv_patches *patches, const clv_light_settings *settings) {
    const clv_level *level = patches->level;
    const clv_face_rules world = clv_world_rules(settings), plain = clv_model_rules(&world, &(clv_entity){0});
    for (uint32_t i = 0; i < level->models.count; i++)
        patches->models[i] = (clv_placed_model){.rules = i ? plain : world};
    for (uint32_t i = 1; i < level->entities.count; i++) {
        const uint32_t model = clv_entity_model(level, i);
        if (model == CLV_NONE || !model) continue;
        patches->models[model].rules = clv_model_rules(&world, &level->entities.at[i]);
        clv_entity_origin(&level->entities.at[i], &patches->models[model].origin);
    }
}

/* Faces of one group and one model share their rules. */
static void apply_groups(clv_arena *arena, clv_patches *patches, const clv_indices *mapping_groups,
                         const clv_entities *groups) {
    const clv_level *level = patches->level;
    struct {
        const clv_face_rules *rules;
        uint32_t model;
    } *made = clv_alloc_zeroed(arena, groups->count, sizeof *made, _Alignof(void *));
    for (uint32_t i = 0; made && i < level->faces.count; i++) {
        clv_patch *patch = &patches->at[i];
        const uint32_t mapping = level->faces.at[i].mapping;
        const uint32_t group = mapping < mapping_groups->count ? mapping_groups->at[mapping] : CLV_NONE;
        if (!patch->outline || group >= groups->count) continue;
        if (!made[group].rules || made[group].model != patch->model) {
            const clv_face_rules rules = clv_group_rules(patch->rules, &groups->at[group]);
            made[group].rules = clv_duplicate(arena, &rules, sizeof rules);
            made[group].model = patch->model;
        }
        patch->rules = made[group].rules;
    }
}

static void list_vertex_faces(clv_arena *arena, clv_patches *patches) {
    const clv_level *level = patches->level;
    uint32_t *starts = patches->vertex_starts =
        CLV_ZEROED(arena, uint32_t, (size_t)level->vertices.count + 1);
    if (!starts) return;
    size_t total = 0;
    for (uint32_t i = 0; i < level->faces.count; i++)
        for (uint32_t k = 0; patches->at[i].outline && k < level->faces.at[i].edges.count; k++, total++)
            starts[corner_vertex(level, &level->faces.at[i], k)]++;
    for (uint32_t i = 0; i < level->vertices.count; i++) starts[i + 1] += starts[i];
    patches->vertex_faces = CLV_ALLOC(arena, uint32_t, total <= UINT32_MAX ? total : SIZE_MAX);
    for (uint32_t i = level->faces.count; patches->vertex_faces && i--;)
        for (uint32_t k = 0; patches->at[i].outline && k < level->faces.at[i].edges.count; k++)
            patches->vertex_faces[--starts[corner_vertex(level, &level->faces.at[i], k)]] = i;
}

bool clv_patches_make(clv_arena *arena, const clv_level *level, const clv_light_settings *settings,
                      const clv_indices *mapping_groups, const clv_entities *groups, clv_patches *patches) {
    *patches = (clv_patches){.level = level,
                             .at = CLV_ZEROED(arena, clv_patch, level->faces.count),
                             .models = CLV_ALLOC(arena, clv_placed_model, level->models.count)};
    if (arena->exhausted) return false;
    place_models(patches, settings);
    for (uint32_t model = 0; model < level->models.count; model++) {
        const clv_range faces = level->models.at[model].faces;
        for (uint32_t i = faces.first; i < faces.first + faces.count; i++)
            if (!patches->at[i].outline) make_patch(arena, patches, i, model);
    }
    apply_groups(arena, patches, mapping_groups, groups);
    list_vertex_faces(arena, patches);
    return !arena->exhausted;
}

const char *clv_patch_texture(const clv_patches *patches, uint32_t face) {
    const clv_level *level = patches->level;
    return clv_level_texture(level, level->mappings.at[level->faces.at[face].mapping].texture).name;
}

/* No game draws a trigger. */
bool clv_wants_lightmap(const clv_patches *patches, uint32_t face) {
    const clv_level *level = patches->level;
    return patches->at[face].outline && patches->at[face].surface != CLV_SURFACE_SKY &&
           !(level->mappings.at[level->faces.at[face].mapping].flags & CLV_MAPPING_UNLIT) &&
           !clv_same_name(clv_patch_texture(patches, face), "trigger");
}

/* ---- where one face continues another ---- */

static bool are_alike(const clv_patch *a, const clv_patch *b) {
    return a->model == b->model && b->surface != CLV_SURFACE_SKY &&
           (a->surface == CLV_SURFACE_LIQUID) == (b->surface == CLV_SURFACE_LIQUID);
}

static bool are_flush(const clv_patch *a, const clv_patch *b) {
    return clv_dot(a->plane.normal, b->plane.normal) > CLV_FLAT_COSINE && are_alike(a, b);
}

static bool are_smoothed(const clv_patch *a, const clv_patch *b) {
    const clv_face_rules *first = a->rules, *second = b->rules;
    if (first->smooth_convex > 1 || second->smooth_convex > 1 ||
        first->smooth_group != second->smooth_group || !are_alike(a, b))
        return false;
    const bool concave = clv_height(&a->plane, clv_bounds_centre(&b->bounds)) +
                             clv_height(&b->plane, clv_bounds_centre(&a->bounds)) >
                         0;
    return clv_dot(a->plane.normal, b->plane.normal) >=
           (concave ? clv_max(first->smooth_concave, second->smooth_concave)
                    : clv_max(first->smooth_convex, second->smooth_convex));
}

/* True where the item was not in the set before. */
static bool admit(clv_arena *arena, clv_table *set, uint32_t item) {
    return clv_table_find(set, item) == CLV_NONE && clv_table_add(arena, set, item, 0);
}

clv_indices clv_patch_surroundings(clv_arena *arena, const clv_patches *patches, uint32_t face,
                                   double reach) {
    const clv_patch *own = &patches->at[face];
    const clv_bounds area = clv_bounds_padded(own->bounds, reach);
    clv_indices found = {0};
    clv_table faces = {0}, corners = {0};
    if (admit(arena, &faces, face)) CLV_PUSH(arena, found, face);
    for (uint32_t next = 0; next < found.count && found.count < ENOUGH_SURROUNDINGS; next++) {
        const clv_face *through = &patches->level->faces.at[found.at[next]];
        const bool flush = are_flush(own, &patches->at[found.at[next]]);
        for (uint32_t corner = 0; corner < through->edges.count; corner++) {
            const clv_vec point = patches->at[found.at[next]].outline->points[corner];
            const uint32_t vertex = corner_vertex(patches->level, through, corner),
                           *starts = patches->vertex_starts + vertex;
            if (!clv_bounds_meet(&area, &(clv_bounds){point, point}) || !admit(arena, &corners, vertex))
                continue;
            for (uint32_t i = starts[0]; i < starts[1]; i++) {
                const uint32_t index = patches->vertex_faces[i];
                const clv_patch *other = &patches->at[index];
                if ((are_flush(own, other) ? flush : are_smoothed(own, other)) &&
                    clv_bounds_meet(&area, &other->bounds) && admit(arena, &faces, index))
                    CLV_PUSH(arena, found, index);
            }
        }
    }
    for (uint32_t i = 1; i < found.count; i++) {
        const uint32_t moved = found.at[i];
        uint32_t to = i;
        for (; to && found.at[to - 1] > moved; to--) found.at[to] = found.at[to - 1];
        found.at[to] = moved;
    }
    return found;
}

/* ---- shaping ---- */

static double angle_at_vertex(const clv_patches *patches, uint32_t face, uint32_t vertex) {
    const clv_winding *outline = patches->at[face].outline;
    uint32_t at = 0;
    while (corner_vertex(patches->level, &patches->level->faces.at[face], at) != vertex) at++;
    const clv_vec a = clv_sub(outline->points[clv_next(at, outline->count)], outline->points[at]),
                  b = clv_sub(outline->points[(at ? at : outline->count) - 1], outline->points[at]);
    return atan2(clv_length(clv_cross(a, b)), clv_dot(a, b));
}

/* Weighting by area keeps a wide floor flat beside a narrow bevel. */
static const clv_vec3 *smooth_normals(clv_arena *arena, const clv_patches *patches, uint32_t face) {
    const clv_patch *own = &patches->at[face];
    clv_vec3 *normals =
        own->rules->smooth_convex <= 1 ? CLV_ALLOC(arena, clv_vec3, own->outline->count) : NULL;
    bool bent = false;
    for (uint32_t corner = 0; normals && corner < own->outline->count; corner++) {
        const uint32_t vertex = corner_vertex(patches->level, &patches->level->faces.at[face], corner);
        clv_vec sum = clv_scale(own->plane.normal, CLV_ROUNDING);
        for (uint32_t i = patches->vertex_starts[vertex]; i < patches->vertex_starts[vertex + 1]; i++) {
            const clv_patch *other = &patches->at[patches->vertex_faces[i]];
            if (!are_smoothed(own, other)) continue;
            sum = clv_along(sum, other->plane.normal,
                            other->area * angle_at_vertex(patches, patches->vertex_faces[i], vertex));
            bent |= !are_flush(own, other);
        }
        normals[corner] = clv_narrow(clv_unit(sum));
    }
    return bent ? normals : NULL;
}

static const clv_winding *inset_by(clv_arena *arena, const clv_winding *winding, clv_vec normal,
                                   double margin) {
    const clv_winding *inset = winding;
    for (uint32_t i = 0; i < winding->count; i++) {
        const clv_vec side = clv_sub(winding->points[clv_next(i, winding->count)], winding->points[i]);
        if (clv_length(side) < CLV_SAMPLE_INSET / 4) continue; /* too short to have a sure direction */
        const clv_vec outward = clv_unit(clv_cross(side, normal));
        inset = clv_winding_behind(
            arena, inset, &(clv_plane){outward, clv_dot(outward, winding->points[i]) - margin}, CLV_TOUCHING);
    }
    return inset;
}

void clv_patch_shape(clv_arena *arena, clv_arena *scratch, clv_patches *patches, uint32_t face) {
    clv_patch *patch = &patches->at[face];
    if (!patch->outline || patch->surface == CLV_SURFACE_SKY) return;
    const clv_winding *simple = clv_winding_simplified(scratch, patch->outline);
    const clv_winding *inset = simple ? inset_by(scratch, simple, patch->plane.normal,
                                                 clv_min(CLV_SAMPLE_INSET, clv_winding_girth(simple) / 4))
                                      : NULL;
    if (!inset) inset = patch->outline;
    clv_rim *rims = CLV_ALLOC(arena, clv_rim, inset->count);
    for (uint32_t i = 0; rims && i < inset->count; i++) {
        const clv_vec side = clv_sub(inset->points[clv_next(i, inset->count)], inset->points[i]),
                      direction = clv_unit(side);
        rims[patch->rim_count++] =
            (clv_rim){clv_narrow(inset->points[i]), clv_narrow(direction),
                      clv_narrow(clv_cross(patch->plane.normal, direction)), (float)clv_length(side)};
    }
    patch->rims = rims;
    patch->normals = smooth_normals(arena, patches, face);
}

void clv_dice(clv_arena *arena, const clv_winding *winding, double size, bool on_grid, clv_pieces *pieces) {
    if (!winding) return;
    const clv_bounds bounds = clv_winding_bounds(winding);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = bounds.min.at[axis], high = bounds.max.at[axis], middle = (low + high) / 2;
        const double cut = on_grid ? size * floor(middle / size + 0.5) : middle;
        if (on_grid ? clv_min(cut - low, high - cut) < NARROWEST_PIECE : high - low <= size) continue;
        const clv_winding *parts[2];
        clv_winding_split(arena, winding, &(clv_plane){clv_axis(axis), cut}, CLV_TOUCHING, parts);
        clv_dice(arena, parts[CLV_FRONT], size, on_grid, pieces);
        clv_dice(arena, parts[CLV_BACK], size, on_grid, pieces);
        return;
    }
    CLV_PUSH(arena, *pieces, winding);
}
