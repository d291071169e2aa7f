#include "tree/emit/emit.h"

#include "tree/emit/plane_table.h"

typedef struct {
    clv_level *level;
    clv_arena *arena, scratch;
    clv_plane_table planes;

    /* The model being added. */
    const clv_drawn_model *model;
    uint32_t first_face;
    uint32_t next_leaf;
} emitter;

static uint32_t level_plane(emitter *build, uint32_t id) {
    return clv_emit_plane(&build->planes, clv_level_plane_of(build->model->planes[id & ~1u]));
}

/* Engines draw a face as a fan from its first corner. This finds one whose neighbours are real corners, so
 * that the fan has no flat triangle to crack, or else gives 0. */
static uint32_t best_first_corner(const clv_vec3 *vertices, const uint32_t *corners, uint32_t count) {
    for (uint32_t i = 0; i < count && count > 3; i++) {
        clv_vec3 around[5];
        for (uint32_t k = 0; k < 5; k++) around[k] = vertices[corners[(i + count + k - 2) % count]];
        if (!clv_is_straight(around[0], around[1], around[2]) &&
            !clv_is_straight(around[2], around[3], around[4]))
            return i;
    }
    return 0;
}

/* For the face that was added last. A normal that lies in its plane, or beyond it, is of no use. */
static void add_normals(clv_level *level, const clv_scene_sheet *sheet) {
    const clv_face *face = &level->faces.at[level->faces.count - 1];
    const clv_vec facing = sheet->plane.normal;
    const double side =
        clv_dot(clv_normal_at(sheet->normals, clv_winding_centre(sheet->winding)), facing) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < face->corners.count; i++) {
        const clv_vec point = clv_widen(clv_face_vertex(level, face, i)),
                      normal = clv_unit(clv_scale(clv_normal_at(sheet->normals, point), side));
        level->normals.at[face->corners.first + i] =
            clv_pack_normal(clv_dot(normal, facing) > CLV_GRAZING_NORMAL ? normal : facing);
    }
}

static void add_faces(emitter *build) {
    clv_level *level = build->level;
    const clv_surface_mesh *mesh = &build->model->mesh;
    const uint32_t first_vertex = level->vertices.count;
    CLV_EACH (const clv_vec3, vertex, mesh->vertices) CLV_PUSH(build->arena, level->vertices, *vertex);
    CLV_EACH (const clv_model_face, face, mesh->faces) {
        const uint32_t *corners = face->corners, count = face->corner_count;
        level->faces.at[level->faces.count++] = (clv_face){
            .plane = level_plane(build, face->plane),
            .flipped = face->plane & 1,
            .corners = {level->corners.count, count},
            .mapping = face->mapping,
        };
        level->face_sources.at[level->face_sources.count++] =
            (clv_face_source){face->element, face->sheet ? face->sheet->light_mapping : face->mapping};
        const uint32_t first = best_first_corner(mesh->vertices.at, corners, count);
        for (uint32_t i = 0; i < count; i++) /* a level's faces run clockwise */
            level->corners.at[level->corners.count++] =
                first_vertex + corners[first >= i ? first - i : first + count - i];
        if (face->sheet && face->sheet->normals) add_normals(level, face->sheet);
    }
}

static void add_leaves(emitter *build) {
    clv_level *level = build->level;
    const clv_surface_mesh *mesh = &build->model->mesh;
    CLV_EACH (clv_tree_node *const, leaf, mesh->open_leaves)
        level->leaves.at[level->leaves.count++] =
            (clv_leaf){.contents = clv_leaf_contents(*leaf),
                       .pvs_row = CLV_NONE,
                       .bounds = clv_narrow_bounds((*leaf)->bounds),
                       .faces = {level->marksurfaces.count + (*leaf)->faces.first, (*leaf)->faces.count}};
    CLV_EACH (const uint32_t, face, mesh->marksurfaces)
        level->marksurfaces.at[level->marksurfaces.count++] = build->first_face + *face;
}

/* Returns the child code, and adds the bounds of all that can be drawn under it to `bounds`. */
static int32_t add_node(emitter *build, const clv_tree_node *node, clv_bounds *bounds) {
    clv_level *level = build->level;
    if (clv_is_leaf(node)) {
        if (!node->has_record) return ~0;
        if (!clv_is_opaque(node->kind))
            clv_bounds_join(bounds, clv_widen_box(level->leaves.at[build->next_leaf].bounds));
        return ~(int32_t)build->next_leaf++;
    }
    const uint32_t index = level->nodes.count++;
    clv_bounds own = clv_no_bounds();
    for (uint32_t i = 0; i < node->faces.count; i++)
        clv_bounds_join(&own, clv_winding_bounds(build->model->mesh.faces.at[node->faces.first + i].winding));
    const uint32_t plane = level_plane(build, node->plane);
    const int32_t front = add_node(build, node->children[CLV_FRONT], &own),
                  back = add_node(build, node->children[CLV_BACK], &own);
    clv_bounds_join(bounds, own);
    level->nodes.at[index] = (clv_node){plane,
                                        {front, back},
                                        clv_narrow_bounds(clv_bounds_empty(&own) ? node->bounds : own),
                                        {build->first_face + node->faces.first, node->faces.count}};
    return (int32_t)index;
}

static clv_box stored_box(const clv_game *game, const clv_bounds *bounds) {
    if (clv_bounds_empty(bounds)) return (clv_box){0};
    const clv_bounds stored = clv_stored_bounds(game, *bounds);
    return (clv_box){clv_narrow(stored.min), clv_narrow(stored.max)};
}

static void add_model(emitter *build, clv_box bounds) {
    clv_level *level = build->level;
    const clv_drawn_model *own = build->model;
    build->first_face = level->faces.count;
    build->next_leaf = level->leaves.count;
    add_faces(build);
    add_leaves(build);
    clv_bounds drawn = clv_no_bounds();
    const clv_model model = {
        .inset_bounds = bounds,
        .roots = {add_node(build, own->root, &drawn)},
        .leaf_count = own->mesh.open_leaves.count,
        .faces = {build->first_face, own->mesh.faces.count},
    };
    CLV_PUSH(build->arena, level->models, model);
}

static void add_visblockers(emitter *build, const clv_tree_nodes *leaves) {
    bool any = false;
    CLV_EACH (clv_tree_node *const, leaf, *leaves) any |= (*leaf)->kind == CLV_BRUSH_VISBLOCKER;
    for (uint32_t i = 0; any && i < leaves->count; i++)
        CLV_PUSH(build->arena, build->level->graph.in_visblocker,
                 leaves->at[i]->kind == CLV_BRUSH_VISBLOCKER);
}

static void add_portals(emitter *build, const clv_drawn_model *world) {
    clv_portal_graph *graph = &build->level->graph;
    size_t points = 0;
    CLV_EACH (const clv_tree_portal, portal, world->portals) points += portal->winding->count;
    if (!CLV_RESERVE(build->arena, graph->portals, world->portals.count) ||
        !CLV_RESERVE(build->arena, graph->points, points))
        return;
    CLV_EACH (const uint32_t, cluster, world->leaf_clusters)
        CLV_PUSH(build->arena, graph->leaf_clusters, *cluster);
    CLV_EACH (const clv_tree_portal, portal, world->portals) {
        const clv_plane *plane = &world->planes[portal->plane];
        const clv_mark mark = clv_arena_mark(&build->scratch);
        const clv_winding *shape = clv_winding_simplified(&build->scratch, portal->winding);
        if (shape && clv_winding_width(shape) >= CLV_SNAP) {
            CLV_PUSH(build->arena, graph->portals,
                     (clv_portal){{portal->cells[CLV_BACK]->number, portal->cells[CLV_FRONT]->number},
                                  clv_narrow(plane->normal),
                                  (float)plane->dist,
                                  {graph->points.count, shape->count}});
            for (uint32_t i = 0; i < shape->count; i++)
                CLV_PUSH(build->arena, graph->points, clv_narrow(shape->points[i]));
        }
        clv_arena_rewind(&build->scratch, mark);
    }
}

/* A portal that does not part two areas is left out. */
static void add_areas(emitter *build, const clv_tree_areas *areas) {
    clv_level *level = build->level;
    for (uint32_t i = 0; i < areas->of_leaves.count && i + 1 < level->leaves.count; i++)
        level->leaves.at[i + 1].area = areas->of_leaves.at[i];
    for (uint32_t i = 0; i < areas->portals.count; i++) {
        const clv_portal_finding *found = &areas->portals.at[i];
        const uint32_t lower = found->areas[1] < found->areas[0];
        if (found->area_count == 2)
            CLV_PUSH(build->arena, level->area_portals,
                     (clv_area_portal){{found->areas[lower], found->areas[!lower]},
                                       i + 1,
                                       clv_narrow_bounds(found->bounds)});
    }
}

/* Makes room for all the models at once. */
static bool reserve(clv_level *level, const clv_drawn_model *models, uint32_t count) {
    size_t vertices = 0, faces = 0, corners = 0, marksurfaces = 0, leaves = 1, nodes = 0;
    bool is_smooth = false;
    for (const clv_drawn_model *model = models; model < models + count; model++) {
        vertices += model->mesh.vertices.count;
        faces += model->mesh.faces.count;
        leaves += model->mesh.open_leaves.count;
        nodes += clv_tree_count_nodes(model->root);
        marksurfaces += model->mesh.marksurfaces.count;
        CLV_EACH (const clv_model_face, face, model->mesh.faces) {
            corners += face->corner_count;
            is_smooth |= face->sheet && face->sheet->normals;
        }
    }
    clv_arena *arena = &level->arena;
    if (is_smooth) {
        level->normals =
            (clv_indices){CLV_ZEROED(arena, uint32_t, corners), (uint32_t)corners, (uint32_t)corners};
        if (!level->normals.at) return false;
    }
    return CLV_RESERVE(arena, level->vertices, vertices) && CLV_RESERVE(arena, level->faces, faces) &&
           CLV_RESERVE(arena, level->face_sources, faces) && CLV_RESERVE(arena, level->lightmaps, faces) &&
           CLV_RESERVE(arena, level->corners, corners) && CLV_RESERVE(arena, level->leaves, leaves) &&
           CLV_RESERVE(arena, level->marksurfaces, marksurfaces) && CLV_RESERVE(arena, level->nodes, nodes);
}

#define TAKE_ARRAY(to, from) ((to).at = (from).at, (to).count = (from).count, (to).capacity = (from).capacity)

void clv_emit_scene(clv_level *level, const clv_scene *scene) {
    level->entities = scene->entities;
    level->true_colours = scene->true_colours;
    level->light_groups = scene->light_groups;
    level->names = scene->names;
    level->element_names = scene->element_names;
    level->element_classes = scene->element_classes;
    TAKE_ARRAY(level->elements, scene->elements);
    TAKE_ARRAY(level->mappings, scene->mappings);
    TAKE_ARRAY(level->materials, scene->materials);
    clv_apply_finishes(level);
    level->palette.count = 0;
    if (scene->has_palette && scene->game->textures == CLV_TEXTURES_IN_LEVEL)
        CLV_PUSH(&level->arena, level->palette, scene->palette);
}

bool clv_emit_level(clv_level *level, const clv_scene *scene, const clv_drawn_model *models) {
    clv_emit_scene(level, scene);
    if (!reserve(level, models, scene->models.count)) return false;
    emitter build = {.level = level, .arena = &level->arena};
    build.planes = clv_plane_table_of(level, &build.scratch);
    CLV_PUSH(build.arena, level->leaves,
             (clv_leaf){.contents = CLV_SOLID, .pvs_row = CLV_NONE}); /* stands for all solid */
    for (size_t i = 0; i < scene->models.count && !build.arena->exhausted && !build.scratch.exhausted; i++) {
        build.model = &models[i];
        add_model(&build, stored_box(scene->game, &scene->models.at[i].bounds));
    }
    add_portals(&build, &models[0]);
    add_areas(&build, &models[0].areas);
    add_visblockers(&build, &models[0].mesh.open_leaves);
    clv_arena_retire(&build.scratch, build.arena);
    if (level->arena.exhausted) return false;
    level->lightmaps.count = level->faces.count;
    clv_lay_out_lightmaps(level, scene->game->format->texels_per_luxel);
    clv_remove_light(level);
    return true;
}
