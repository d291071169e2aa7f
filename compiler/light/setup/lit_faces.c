#include "light/setup/lit_faces.h"

#include "light/setup/rules.h"

/* Inverts the lightmap's two axes and the plane, by Cramer's rule. */
clv_light_basis clv_luxel_basis(const clv_lit_faces *lit_faces, uint32_t face) {
    const clv_lit_face *lit = &lit_faces->at[face];
    const clv_lightmap *lightmap = &lit_faces->level->lightmaps.at[face];
    const float *s = lightmap->axes[0], *t = lightmap->axes[1];
    const clv_vec s_axis = clv_xyz(s[0], s[1], s[2]), t_axis = clv_xyz(t[0], t[1], t[2]),
                  normal = lit->plane.normal;
    const clv_vec across[3] = {clv_cross(t_axis, normal), clv_cross(normal, s_axis),
                               clv_cross(s_axis, t_axis)};
    const double volume = clv_dot(across[2], normal);
    if (!(fabs(volume) * CLV_LARGEST_LUXEL > clv_max(clv_length(across[0]), clv_length(across[1]))))
        return (clv_light_basis){.origin = clv_winding_centre(lit->outline)};
    const clv_vec shift = lit_faces->models[lit->model].origin;
    const clv_vec sum = clv_along(
        clv_along(clv_scale(across[2], -clv_height(&lit->plane, shift)), across[0], -s[3]), across[1], -t[3]);
    return (clv_light_basis){clv_along(shift, sum, 1 / volume),
                             {clv_scale(across[0], 1 / volume), clv_scale(across[1], 1 / volume)}};
}

/* A mesh's elements have names, and come after all brushes. */
static bool is_of_mesh(const clv_level *level, uint32_t face) {
    return level->element_names.count && clv_face_element(level, face) >= level->element_names.at[0].element;
}

static uint32_t contents_beside(const clv_level *level, const clv_lit_face *lit, double height) {
    const clv_vec centre = clv_winding_centre(lit->outline),
                  point = clv_along(centre, lit->plane.normal, height - clv_height(&lit->plane, centre));
    return level->leaves.at[clv_level_leaf_at(level, clv_narrow(point))].contents;
}

/* A brush that fills nothing has the same open space on both sides of its faces. */
static bool parts_nothing(const clv_level *level, const clv_lit_face *lit) {
    const uint32_t behind = contents_beside(level, lit, -CLV_TOUCHING);
    return !(behind & (CLV_SOLID | CLV_SKY)) && behind == contents_beside(level, lit, CLV_TOUCHING);
}

static void make_lit_face(clv_arena *arena, clv_lit_faces *lit_faces, uint32_t index, uint32_t model) {
    const clv_level *level = lit_faces->level;
    const clv_face *face = &level->faces.at[index];
    const clv_vec origin = lit_faces->models[model].origin;
    clv_winding *outline = clv_winding_new(arena, face->corners.count);
    if (!outline || face->corners.count < 3) return;
    for (; outline->count < face->corners.count; outline->count++)
        outline->points[outline->count] =
            clv_add(origin, clv_widen(level->vertices.at[clv_outline_vertex(level, face, outline->count)]));
    clv_plane plane = clv_node_plane(level, face->plane);
    plane.dist += clv_dot(plane.normal, origin);
    if (face->flipped) plane = clv_flip(plane);
    const clv_material *material = clv_face_material(level, face);
    const double area = clv_dot(clv_area_vector(outline->points, outline->count), plane.normal) / 2;
    const clv_bounds bounds = clv_winding_bounds(outline);
    const clv_vec zero = clv_xyz(0, 0, 0);
    if (!(area > CLV_ROUNDING) || !clv_near(bounds.min, zero, 2 * CLV_WORLD_LIMIT) ||
        !clv_near(bounds.max, zero, 2 * CLV_WORLD_LIMIT))
        return;
    lit_faces->at[index] =
        (clv_lit_face){.outline = outline,
                       .plane = plane,
                       .bounds = bounds,
                       .area = area,
                       .rules = &lit_faces->models[model].rules,
                       .model = model,
                       .material = material,
                       .surface = lit_faces->game->surface_of ? lit_faces->game->surface_of(material, model)
                                                              : material->traits.surface};
    lit_faces->at[index].is_sheer = lit_faces->game->solid_casts && !model && !is_of_mesh(level, index) &&
                                    parts_nothing(level, &lit_faces->at[index]);
    const clv_light_basis basis = clv_luxel_basis(lit_faces, index);
    lit_faces->at[index].luxel_size = clv_max(clv_length(basis.steps[0]), clv_length(basis.steps[1]));
}

static void place_model(const clv_level *level, const clv_light_settings *settings,
                        const clv_face_rules *world, const clv_entity *entity, clv_placed_model *placed) {
    clv_entity_origin(entity, &placed->origin);
    placed->rules = settings->game->model_rules
                        ? settings->game->model_rules(level, settings, world, entity, &placed->origin)
                        : clv_model_rules(settings, world, entity);
}

static void place_models(clv_lit_faces *lit_faces, const clv_light_settings *settings) {
    const clv_level *level = lit_faces->level;
    clv_face_rules world = clv_world_rules(settings);
    if (settings->game->amend_world) settings->game->amend_world(level, settings, &world);
    clv_placed_model plain = {0};
    place_model(level, settings, &world, &(clv_entity){0}, &plain);
    for (uint32_t i = 0; i < level->models.count; i++)
        lit_faces->models[i] = i ? plain : (clv_placed_model){.rules = world};
    for (uint32_t i = 1; i < level->entities.count; i++) {
        const uint32_t model = clv_entity_model(level, i);
        if (model != CLV_NONE && model)
            place_model(level, settings, &world, &level->entities.at[i], &lit_faces->models[model]);
    }
}

static void index_models(clv_arena *arena, clv_lit_faces *lit_faces) {
    const clv_level *level = lit_faces->level;
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, level->models.count);
    for (uint32_t i = 0; boxes && i < level->models.count; i++) {
        clv_placed_model *placed = &lit_faces->models[i];
        const clv_bounds own = clv_bounds_padded(clv_widen_box(level->models.at[i].inset_bounds), 1);
        boxes[i] = placed->bounds =
            (clv_bounds){clv_add(own.min, placed->origin), clv_add(own.max, placed->origin)};
    }
    if (boxes && level->models.count > 1)
        clv_box_index_build(arena, boxes + 1, level->models.count - 1, &lit_faces->model_index);
}

/* Faces of one group and one model share their rules. */
static void apply_groups(clv_arena *arena, clv_lit_faces *lit_faces, const clv_light_settings *settings,
                         const clv_indices *mapping_groups, const clv_entities *groups) {
    const clv_level *level = lit_faces->level;
    struct {
        const clv_face_rules *rules;
        uint32_t model;
    } *made = clv_alloc_zeroed(arena, groups->count, sizeof *made, _Alignof(void *));
    for (uint32_t i = 0; made && i < level->faces.count; i++) {
        clv_lit_face *lit = &lit_faces->at[i];
        const uint32_t mapping = level->faces.at[i].mapping;
        const uint32_t group = mapping < mapping_groups->count ? mapping_groups->at[mapping] : CLV_NONE;
        if (!lit->outline || group >= groups->count) continue;
        if (!made[group].rules || made[group].model != lit->model) {
            const clv_face_rules rules = clv_group_rules(settings, lit->rules, &groups->at[group]);
            made[group].rules = clv_duplicate(arena, &rules, sizeof rules);
            made[group].model = lit->model;
        }
        lit->rules = made[group].rules;
    }
}

/* Faces of one texture that shared their rules still do. */
static void apply_textures(clv_arena *arena, clv_lit_faces *lit_faces, const clv_light_settings *settings) {
    const clv_level *level = lit_faces->level;
    struct {
        const clv_face_rules *before, *after;
    } *made = clv_alloc_zeroed(arena, level->materials.count, sizeof *made, _Alignof(void *));
    for (uint32_t i = 0; made && !arena->exhausted && i < level->faces.count; i++) {
        clv_lit_face *lit = &lit_faces->at[i];
        const uint32_t material = level->mappings.at[level->faces.at[i].mapping].material;
        if (!lit->outline || material >= level->materials.count) continue;
        if (made[material].before != lit->rules) {
            clv_face_rules rules = *lit->rules;
            made[material].before = made[material].after = lit->rules;
            if (settings->game->texture_rules(level, settings, lit->material, &rules))
                made[material].after = clv_duplicate(arena, &rules, sizeof rules);
        }
        lit->rules = made[material].after;
    }
}

static void list_vertex_faces(clv_arena *arena, clv_lit_faces *lit_faces) {
    const clv_level *level = lit_faces->level;
    uint32_t *starts = lit_faces->vertex_starts =
        CLV_ZEROED(arena, uint32_t, (size_t)level->vertices.count + 1);
    if (!starts) return;
    size_t total = 0;
    for (uint32_t i = 0; i < level->faces.count; i++)
        for (uint32_t k = 0; lit_faces->at[i].outline && k < level->faces.at[i].corners.count; k++, total++)
            starts[clv_outline_vertex(level, &level->faces.at[i], k)]++;
    for (uint32_t i = 0; i < level->vertices.count; i++) starts[i + 1] += starts[i];
    lit_faces->vertex_faces = CLV_ALLOC(arena, uint32_t, total <= UINT32_MAX ? total : SIZE_MAX);
    for (uint32_t i = level->faces.count; lit_faces->vertex_faces && i--;)
        for (uint32_t k = 0; lit_faces->at[i].outline && k < level->faces.at[i].corners.count; k++)
            lit_faces->vertex_faces[--starts[clv_outline_vertex(level, &level->faces.at[i], k)]] = i;
}

bool clv_lit_faces_make(clv_arena *arena, const clv_level *level, const clv_light_settings *settings,
                        const clv_indices *mapping_groups, const clv_entities *groups,
                        clv_lit_faces *lit_faces) {
    *lit_faces = (clv_lit_faces){.level = level,
                                 .game = settings->game,
                                 .at = CLV_ZEROED(arena, clv_lit_face, level->faces.count),
                                 .models = CLV_ALLOC(arena, clv_placed_model, level->models.count)};
    if (arena->exhausted) return false;
    place_models(lit_faces, settings);
    index_models(arena, lit_faces);
    for (uint32_t model = 0; model < level->models.count; model++) {
        const clv_range faces = level->models.at[model].faces;
        for (uint32_t i = faces.first; i < faces.first + faces.count; i++)
            if (!lit_faces->at[i].outline) make_lit_face(arena, lit_faces, i, model);
    }
    if (!settings->game->model_rules) apply_groups(arena, lit_faces, settings, mapping_groups, groups);
    if (settings->game->texture_rules) apply_textures(arena, lit_faces, settings);
    list_vertex_faces(arena, lit_faces);
    return !arena->exhausted;
}

bool clv_takes_light(const clv_level *level, uint32_t face) {
    const clv_face *found = &level->faces.at[face];
    const clv_material *material = clv_face_material(level, found);
    const clv_material_traits *traits = &material->traits;
    if (traits->surface == CLV_SURFACE_SKY || traits->flags & CLV_MATERIAL_NO_LIGHTMAP ||
        traits->texture_flags & CLV_TEXTURE_HIDDEN)
        return false;
    /* Quake 2 shows no light on a window, but later engines for it do. */
    return !(level->mappings.at[found->mapping].flags & CLV_MAPPING_UNLIT) ||
           (traits->transparency > 0 && traits->surface != CLV_SURFACE_LIQUID);
}

bool clv_wants_lightmap(const clv_lit_faces *lit_faces, uint32_t face) {
    return lit_faces->at[face].outline && clv_takes_light(lit_faces->level, face);
}
