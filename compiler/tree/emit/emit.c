#include "tree/emit/emit.h"

#include <string.h>

typedef struct {
    clv_level *level;
    clv_arena *arena, scratch;
    clv_table planes, edges; /* the level's, by their bytes and by their ends */
    clv_bytes edge_shared;   /* for each edge, whether a second face has it */

    /* The model being added. */
    const clv_model_build *hull;
    uint32_t first_face;
    uint32_t next_leaf;
} emitter;

static uint32_t plane_index(emitter *build, clv_level_plane plane) {
    const uint64_t key = clv_hash_bytes(&plane, sizeof plane);
    uint32_t index = clv_table_find_item(&build->planes, key, build->level->planes.at, &plane, sizeof plane);
    if (index != CLV_NONE) return index;
    index = build->level->planes.count;
    if (CLV_PUSH(build->arena, build->level->planes, plane))
        clv_table_add(&build->scratch, &build->planes, key, index);
    return index;
}

static uint32_t level_plane(emitter *build, uint32_t id) {
    return plane_index(build, clv_level_plane_of(build->hull->solids.planes.list.at[id & ~1u]));
}

/* Two faces share an edge by running it opposite ways. Software renderers allow no third. */
static int32_t face_edge(emitter *build, uint32_t from, uint32_t to) {
    for (uint32_t probe = 0;;) {
        const uint32_t edge = clv_table_next(&build->edges, (uint64_t)to << 32 | from, &probe);
        if (edge == CLV_NONE) break;
        if (build->edge_shared.at[edge]) continue;
        build->edge_shared.at[edge] = true;
        return -(int32_t)edge;
    }
    const uint32_t edge = build->level->edges.count;
    if (CLV_RESERVE(&build->scratch, build->edge_shared, 1) &&
        CLV_PUSH(build->arena, build->level->edges, (clv_edge){{from, to}})) {
        build->edge_shared.at[build->edge_shared.count++] = false;
        clv_table_add(&build->scratch, &build->edges, (uint64_t)from << 32 | to, edge);
    }
    return (int32_t)edge;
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

static void add_faces(emitter *build) {
    clv_level *level = build->level;
    const clv_surface_mesh *mesh = &build->hull->mesh;
    const uint32_t first_vertex = level->vertices.count;
    CLV_EACH (const clv_vec3, vertex, mesh->vertices) CLV_PUSH(build->arena, level->vertices, *vertex);
    CLV_EACH (const clv_model_face, face, mesh->faces) {
        const uint32_t *corners = face->corners, count = face->corner_count;
        level->faces.at[level->faces.count++] = (clv_face){
            .plane = level_plane(build, face->plane),
            .flipped = face->plane & 1,
            .edges = {level->face_edges.count, count},
            .mapping = face->mapping,
            .styles = {CLV_NO_STYLE, CLV_NO_STYLE, CLV_NO_STYLE, CLV_NO_STYLE},
            .light = CLV_NONE,
        };
        CLV_PUSH(build->arena, level->face_sources, (clv_face_source){face->element, face->mapping});
        uint32_t from = best_first_corner(mesh->vertices.at, corners, count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t to = (from ? from : count) - 1; /* a file's faces run clockwise */
            level->face_edges.at[level->face_edges.count++] =
                face_edge(build, first_vertex + corners[from], first_vertex + corners[to]);
            from = to;
        }
    }
}

static void add_leaves(emitter *build) {
    clv_level *level = build->level;
    CLV_EACH (clv_tree_node *const, leaf, build->hull->mesh.open_leaves)
        level->leaves.at[level->leaves.count++] = (clv_leaf){.contents = clv_kind_contents((*leaf)->kind),
                                                             .pvs_row = CLV_NONE,
                                                             .bounds = clv_narrow_bounds((*leaf)->bounds)};
}

/* Each face knows its leaves; this turns that round. `leaves` are the model's. */
static void add_leaf_faces(emitter *build, clv_leaf *leaves) {
    clv_level *level = build->level;
    const clv_surface_mesh *mesh = &build->hull->mesh;
    CLV_EACH (const clv_model_face, face, mesh->faces)
        for (uint32_t i = 0; i < face->leaf_count; i++) leaves[face->leaves[i]].faces.count++;
    uint32_t end = level->marksurfaces.count;
    for (clv_leaf *leaf = leaves; leaf < leaves + mesh->open_leaves.count; leaf++) {
        const uint32_t count = leaf->faces.count;
        leaf->faces = (clv_range){end, 0};
        end += count;
    }
    level->marksurfaces.count = end;
    for (uint32_t index = 0; index < mesh->faces.count; index++) {
        const clv_model_face *face = &mesh->faces.at[index];
        const clv_bounds own = clv_winding_bounds(face->winding);
        for (uint32_t i = 0; i < face->leaf_count; i++) {
            clv_leaf *leaf = &leaves[face->leaves[i]];
            level->marksurfaces.at[leaf->faces.first + leaf->faces.count++] = build->first_face + index;
            if (!face->behind_fence) continue;
            clv_bounds bounds = clv_widen_box(leaf->bounds); /* engines cull a face with its leaf */
            clv_bounds_join(&bounds, own);
            leaf->bounds = clv_narrow_bounds(bounds);
        }
    }
}

/* Returns the child code, and adds the bounds of all that can be drawn under it to `bounds`. */
static int32_t add_node(emitter *build, const clv_tree_node *node, clv_bounds *bounds) {
    clv_level *level = build->level;
    if (clv_is_leaf(node)) {
        if (clv_kind_contents(node->kind) == CLV_SOLID) return ~0;
        if (!clv_is_opaque(node->kind))
            clv_bounds_join(bounds, clv_widen_box(level->leaves.at[build->next_leaf].bounds));
        return ~(int32_t)build->next_leaf++;
    }
    const uint32_t index = level->nodes.count++;
    clv_bounds own = clv_no_bounds();
    for (uint32_t i = 0; i < node->faces.count; i++)
        clv_bounds_join(&own, clv_winding_bounds(build->hull->mesh.faces.at[node->faces.first + i].winding));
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

static clv_box inset_box(const clv_bounds *bounds) {
    if (clv_bounds_empty(bounds)) return (clv_box){0};
    const clv_bounds inset = clv_bounds_padded(*bounds, -1); /* inside out, if it is thin */
    return (clv_box){clv_narrow(inset.min), clv_narrow(inset.max)};
}

static void add_model(emitter *build) {
    clv_level *level = build->level;
    const clv_model_build *hull = build->hull;
    build->first_face = level->faces.count;
    build->next_leaf = level->leaves.count;
    add_faces(build);
    add_leaves(build);
    add_leaf_faces(build, level->leaves.at + build->next_leaf);
    clv_bounds drawn = clv_no_bounds();
    const clv_model model = {
        .inset_bounds = inset_box(&hull->scene->models.at[hull->model].bounds),
        .roots = {add_node(build, hull->root, &drawn)},
        .leaf_count = hull->mesh.open_leaves.count,
        .faces = {build->first_face, hull->mesh.faces.count},
    };
    CLV_PUSH(build->arena, level->models, model);
}

static void add_portals(emitter *build, const clv_model_build *world) {
    clv_portal_graph *graph = &build->level->graph;
    size_t points = 0;
    CLV_EACH (const clv_tree_portal, portal, world->portals) points += portal->winding->count;
    if (!CLV_RESERVE(build->arena, graph->portals, world->portals.count) ||
        !CLV_RESERVE(build->arena, graph->points, points))
        return;
    CLV_EACH (const uint32_t, cluster, world->leaf_clusters)
        CLV_PUSH(build->arena, graph->leaf_clusters, *cluster);
    CLV_EACH (const clv_tree_portal, portal, world->portals) {
        const clv_plane *plane = &world->solids.planes.list.at[portal->plane];
        const clv_mark mark = clv_arena_mark(&build->scratch);
        const clv_winding *shape = clv_winding_simplified(&build->scratch, portal->winding);
        if (shape && clv_winding_width(shape) >= CLV_SNAP) {
            CLV_PUSH(build->arena, graph->portals,
                     (clv_portal){{portal->cells[CLV_BACK], portal->cells[CLV_FRONT]},
                                  clv_narrow(plane->normal),
                                  (float)plane->dist,
                                  {graph->points.count, shape->count}});
            for (uint32_t i = 0; i < shape->count; i++)
                CLV_PUSH(build->arena, graph->points, clv_narrow(shape->points[i]));
        }
        clv_arena_rewind(&build->scratch, mark);
    }
}

/* Makes room for all the models at once. Only the number of edges is a guess: most are shared. */
static bool reserve(emitter *build, const clv_model_build *hulls, uint32_t models) {
    size_t vertices = 0, faces = 0, corners = 0, listings = 0, leaves = 1, nodes = 0;
    for (const clv_model_build *hull = hulls; hull < hulls + models; hull++) {
        vertices += hull->mesh.vertices.count;
        faces += hull->mesh.faces.count;
        leaves += hull->mesh.open_leaves.count;
        nodes += clv_tree_count_nodes(hull->root);
        CLV_EACH (const clv_model_face, face, hull->mesh.faces) {
            corners += face->corner_count;
            listings += face->leaf_count;
        }
    }
    clv_level *level = build->level;
    clv_arena *arena = build->arena;
    return CLV_RESERVE(arena, level->vertices, vertices) && CLV_RESERVE(arena, level->faces, faces) &&
           CLV_RESERVE(arena, level->face_sources, faces) && CLV_RESERVE(arena, level->face_edges, corners) &&
           CLV_RESERVE(arena, level->edges, corners / 2 + corners / 8) &&
           CLV_RESERVE(arena, level->leaves, leaves) && CLV_RESERVE(arena, level->marksurfaces, listings) &&
           CLV_RESERVE(arena, level->nodes, nodes);
}

#define TAKE_ARRAY(to, from) ((to).at = (from).at, (to).count = (from).count, (to).capacity = (from).capacity)

void clv_emit_scene(clv_level *level, const clv_scene *scene) {
    level->entities = scene->entities;
    level->true_colours = scene->true_colours;
    level->light_groups = scene->light_groups;
    TAKE_ARRAY(level->elements, scene->elements);
    TAKE_ARRAY(level->mappings, scene->mappings);
    TAKE_ARRAY(level->textures, scene->textures);
    level->palette.count = 0;
    if (scene->has_palette) CLV_PUSH(&level->arena, level->palette, scene->palette);
}

bool clv_emit_level(clv_level *level, const clv_scene *scene, const clv_model_build *hulls) {
    emitter build = {.level = level, .arena = &level->arena};
    clv_emit_scene(level, scene);
    if (!reserve(&build, hulls, scene->models.count)) return false;

    /* Leaf 0 is every solid leaf, and edge 0 goes unused because it has no negative. */
    CLV_PUSH(build.arena, level->leaves, (clv_leaf){.contents = CLV_SOLID, .pvs_row = CLV_NONE});
    CLV_PUSH(build.arena, level->edges, (clv_edge){{0, 0}});
    CLV_PUSH(&build.scratch, build.edge_shared, true);

    for (size_t model = 0; model < scene->models.count && !build.arena->exhausted && !build.scratch.exhausted;
         model++) {
        build.hull = &hulls[model];
        add_model(&build);
    }
    add_portals(&build, &hulls[0]);
    clv_arena_retire(&build.scratch, build.arena);
    return !level->arena.exhausted;
}

/* Their planes come last, as in BSP29 faces can name only the first 32768. */
bool clv_emit_clip_hulls(clv_level *level, const clv_model_build *hulls) {
    emitter build = {.level = level, .arena = &level->arena};
    const uint32_t models = level->models.count;
    size_t total = 0;
    for (uint32_t i = 0; i < (CLV_HULLS - 1) * models; i++) total += hulls[i].clip_tree.count;
    if (!CLV_RESERVE(build.arena, level->clip_nodes, total)) return false;
    for (uint32_t i = 0; i < level->planes.count; i++)
        clv_table_add(&build.scratch, &build.planes,
                      clv_hash_bytes(&level->planes.at[i], sizeof *level->planes.at), i);
    for (const clv_model_build *hull = hulls; hull < hulls + (size_t)(CLV_HULLS - 1) * models; hull++) {
        const int32_t root = (int32_t)level->clip_nodes.count;
        level->models.at[hull->model].roots[hull->hull] = root;
        CLV_EACH (const clv_clip_split, split, hull->clip_tree) {
            clv_clip_node *node = &level->clip_nodes.at[level->clip_nodes.count++];
            node->plane = plane_index(&build, split->plane);
            for (uint32_t side = 0; side < 2; side++)
                node->children[side] = split->children[side] + (split->children[side] < 0 ? 0 : root);
        }
    }
    clv_arena_retire(&build.scratch, build.arena);
    return !level->arena.exhausted;
}
