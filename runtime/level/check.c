/* The one check of a level, after which queries trust it. */
#include "base/bits.h"
#include "base/error.h"
#include "level/level.h"
#include "level/pvs.h"

typedef struct {
    const clv_level *level;
    clv_arena scratch;
    clv_error *error;
    bool failed;
} checker;

static void report(checker *check, const char *item, uint32_t index, const char *fault) {
    if (!check->failed)
        clv_set_error(check->error, CLV_ERROR_INPUT, check->level->name, 0, "the file is damaged: %s %u %s",
                      item, index, fault);
    check->failed = true;
}

static inline void require(checker *check, bool holds, const char *item, uint32_t index, const char *fault) {
    if (!holds) report(check, item, index, fault);
}

static bool is_position(clv_vec3 point) {
    return clv_near(clv_widen(point), clv_xyz(0, 0, 0), 4 * CLV_WORLD_LIMIT);
}

static bool is_box(clv_box box) {
    return clv_is_finite(box.min) && clv_is_finite(box.max);
}

static bool is_plane(clv_vec3 normal, float dist) {
    return fabs(clv_dot(clv_widen(normal), clv_widen(normal)) - 1) < 0.01 &&
           fabsf(dist) < 8 * CLV_WORLD_LIMIT;
}

static bool is_optional(uint32_t index, uint32_t count) {
    return index < count || index == CLV_NONE;
}

static void check_points(checker *check) {
    const clv_level *level = check->level;
    for (uint32_t i = 0; i < level->planes.count; i++)
        require(check, is_plane(level->planes.at[i].normal, level->planes.at[i].dist), "plane", i,
                "has an impossible normal or distance");
    for (uint32_t i = 0; i < level->vertices.count; i++)
        require(check, is_position(level->vertices.at[i]), "vertex", i, "is not a position");
    for (uint32_t i = 0; i < level->edges.count;
         i++) { /* edge 0 is a placeholder, checked where it is used */
        const uint32_t *ends = level->edges.at[i].vertices;
        require(check, i == 0 || (ends[0] < level->vertices.count && ends[1] < level->vertices.count), "edge",
                i, "names a vertex that is not there");
    }
    for (uint32_t i = 0; i < level->face_edges.count; i++) {
        const int64_t edge = level->face_edges.at[i];
        require(check,
                edge < level->edges.count && -edge < level->edges.count &&
                    (edge || level->edges.at[0].vertices[0] < level->vertices.count),
                "face edge", i, "names an edge that is not there");
    }
}

static void check_faces(checker *check) {
    const clv_level *level = check->level;
    for (uint32_t i = 0; i < level->mappings.count; i++) {
        const clv_mapping *mapping = &level->mappings.at[i];
        for (uint32_t j = 0; j < 8; j++)
            require(check, isfinite(mapping->axes[j / 4][j % 4]), "texture mapping", i,
                    "has a value that is no number");
        require(check, mapping->texture < level->textures.count || !level->textures.count, "texture mapping",
                i, "names a texture that is not there");
    }
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_face *face = &level->faces.at[i];
        require(check, face->plane < level->planes.count, "face", i, "names a plane that is not there");
        require(check, clv_range_within(face->edges, level->face_edges.count), "face", i,
                "has edges that are not there");
        require(check, face->mapping < level->mappings.count, "face", i,
                "names a texture mapping that is not there");
        require(check, face->light <= level->light.count || face->light == CLV_NONE || !level->light.count,
                "face", i, "has a lightmap that is not there");
        require(check,
                i < level->face_sources.count &&
                    level->face_sources.at[i].light_mapping < level->mappings.count &&
                    is_optional(level->face_sources.at[i].element, level->elements.count),
                "face", i, "has a source that is not there");
    }
    const uint32_t text = level->names.count;
    CLV_EACH (const clv_element_name, named, level->element_names)
        require(check, named->name < text && named->guid < text && !level->names.at[text - 1], "element",
                named->element, "has a name that is not there");
    CLV_EACH (const clv_true_colour, own, level->true_colours.textures) {
        const clv_texture_info info = clv_level_texture(level, own->texture);
        require(check,
                clv_range_within((clv_range){own->first, info.width * info.height},
                                 level->true_colours.pixels.count),
                "texture", own->texture, "has colours that are not there");
    }
    for (uint32_t i = 0; i < level->leaf_faces.count; i++)
        require(check, level->leaf_faces.at[i] < level->faces.count, "leaf face", i,
                "names a face that is not there");
}

static bool is_child(const clv_level *level, int32_t child) {
    return child < 0 ? (uint32_t)~child < level->leaves.count : (uint32_t)child < level->nodes.count;
}

static bool is_clip_child(const clv_level *level, int32_t child) {
    return child < 0 || (uint32_t)child < level->clip_nodes.count;
}

static void check_nodes(checker *check) {
    const clv_level *level = check->level;
    for (uint32_t i = 0; i < level->nodes.count; i++) {
        const clv_node *node = &level->nodes.at[i];
        require(check, node->plane < level->planes.count, "node", i, "names a plane that is not there");
        require(check, is_child(level, node->children[0]) && is_child(level, node->children[1]), "node", i,
                "has a child that is not there");
        require(check, clv_range_within(node->faces, level->faces.count), "node", i,
                "has faces that are not there");
        require(check, is_box(node->bounds), "node", i, "has bounds that are no numbers");
    }
    for (uint32_t i = 0; i < level->clip_nodes.count; i++) {
        const clv_clip_node *node = &level->clip_nodes.at[i];
        require(check, node->plane < level->planes.count, "clip node", i, "names a plane that is not there");
        require(check, is_clip_child(level, node->children[0]) && is_clip_child(level, node->children[1]),
                "clip node", i, "has a child that is not there");
    }
    for (uint32_t i = 0; i < level->leaves.count; i++) {
        const clv_leaf *leaf = &level->leaves.at[i];
        require(check, clv_range_within(leaf->faces, level->leaf_faces.count), "leaf", i,
                "has faces that are not there");
        require(check, is_box(leaf->bounds), "leaf", i, "has bounds that are no numbers");
    }
}

static void check_models(checker *check) {
    const clv_level *level = check->level;
    require(check, level->models.count && clv_world_leaves(level) < level->leaves.count, "model", 0,
            "(the world) or its leaves are not there");
    for (uint32_t i = 0; i < level->models.count; i++) {
        const clv_model *model = &level->models.at[i];
        require(check, is_child(level, model->roots[0]), "model", i, "has a tree that is not there");
        for (uint32_t hull = 1; hull < CLV_HULLS; hull++) /* a file without hulls leaves these 0 */
            require(check, is_clip_child(level, model->roots[hull]) || !model->roots[hull], "model", i,
                    "has a clip hull that is not there");
        require(check, clv_range_within(model->faces, level->faces.count), "model", i,
                "has faces that are not there");
        require(check, is_box(model->inset_bounds), "model", i, "has bounds that are no numbers");
    }
}

static void check_tree(checker *check, uint64_t *reached, int32_t at, uint32_t depth) {
    if (at < 0 || check->failed) return;
    require(check, !clv_has_bit(reached, (uint32_t)at), "node", (uint32_t)at,
            "is its own ancestor or has two parents");
    if (depth >= CLV_MAX_DEPTH) {
        clv_set_error(check->error, CLV_ERROR_INPUT, check->level->name, 0,
                      "a tree is deeper than the limit of %d levels", CLV_MAX_DEPTH);
        check->failed = true;
    }
    clv_set_bit(reached, (uint32_t)at);
    for (uint32_t side = 0; side < 2; side++)
        check_tree(check, reached, check->level->nodes.at[at].children[side], depth + 1);
}

/* Clip hulls may share subtrees, so each node's height is kept. A cycle shows as too much depth. */
static uint32_t check_hull(checker *check, uint16_t *heights, int32_t at, uint32_t depth) {
    if (at < 0 || check->failed) return 0;
    require(check, depth + heights[at] < CLV_MAX_DEPTH, "clip node", (uint32_t)at,
            "is its own ancestor or lies deeper than the limit of 4096");
    if (!heights[at]) {
        const int32_t *children = check->level->clip_nodes.at[at].children;
        const uint32_t front = check_hull(check, heights, children[0], depth + 1);
        const uint32_t back = check_hull(check, heights, children[1], depth + 1);
        heights[at] = (uint16_t)(1 + (front > back ? front : back));
    }
    return heights[at];
}

static void check_links(checker *check) {
    const clv_level *level = check->level;
    uint64_t *reached = CLV_ZEROED(&check->scratch, uint64_t, level->nodes.count / 64 + 1);
    uint64_t *is_root = CLV_ZEROED(&check->scratch, uint64_t, level->nodes.count / 64 + 1);
    uint16_t *heights = CLV_ZEROED(&check->scratch, uint16_t, level->clip_nodes.count);
    if (!reached || !is_root || !heights) return;
    CLV_EACH (const clv_model, model, level->models) {
        if (model->roots[0] >= 0 &&
            !clv_has_bit(is_root, (uint32_t)model->roots[0])) { /* models may share a tree */
            clv_set_bit(is_root, (uint32_t)model->roots[0]);
            check_tree(check, reached, model->roots[0], 0);
        }
        for (uint32_t hull = 1; hull < CLV_HULLS && level->clip_nodes.count; hull++)
            check_hull(check, heights, model->roots[hull], 0);
    }
}

static void check_pvs(checker *check) {
    const clv_level *level = check->level;
    uint64_t *checked = CLV_ZEROED(&check->scratch, uint64_t, level->pvs.count / 64 + 1);
    for (uint32_t i = 1; checked && level->pvs.count && i <= clv_world_leaves(level) && !check->failed; i++) {
        const uint32_t start = level->leaves.at[i].pvs_row;
        if (start == CLV_NONE || (start < level->pvs.count && clv_has_bit(checked, start))) continue;
        require(check,
                start < level->pvs.count && clv_pvs_row_fits(level->pvs.at + start, level->pvs.count - start,
                                                             clv_pvs_row_bytes(level)),
                "leaf", i, "has a PVS row that runs past its lump");
        if (!check->failed) clv_set_bit(checked, start);
    }
}

static void check_portals(checker *check) {
    const clv_portal_graph *graph = &check->level->graph;
    const uint64_t most_clusters = graph->leaf_clusters.count + 2 * (uint64_t)graph->portals.count;
    require(check, graph->leaf_clusters.count == clv_world_leaves(check->level) || !most_clusters, "model", 0,
            "has other leaves than its portals");
    for (uint32_t i = 0; i < graph->leaf_clusters.count; i++)
        require(check, graph->leaf_clusters.at[i] < most_clusters || graph->leaf_clusters.at[i] == CLV_NONE,
                "leaf", i + 1, "is in a cluster that is not there");
    for (uint32_t i = 0; i < graph->portals.count; i++) {
        const clv_portal *portal = &graph->portals.at[i];
        require(check,
                portal->clusters[0] < most_clusters && portal->clusters[1] < most_clusters &&
                    portal->clusters[0] != portal->clusters[1],
                "portal", i, "does not join two clusters");
        require(check, portal->points.count >= 3 && clv_range_within(portal->points, graph->points.count),
                "portal", i, "has points that are not there");
        require(check, is_plane(portal->normal, portal->dist), "portal", i, "has an impossible plane");
    }
    for (uint32_t i = 0; i < graph->points.count; i++)
        require(check, is_position(graph->points.at[i]), "portal point", i, "is not a position");
}

static bool lists_only(const clv_indices *members, clv_range range, uint32_t count) {
    if (!clv_range_within(range, members->count)) return false;
    for (uint32_t i = 0; i < range.count; i++)
        if (members->at[range.first + i] >= count) return false;
    return true;
}

static bool has_sound_outline(const clv_collision *solids, const clv_brush *brush) {
    bool sound = clv_range_within(brush->corners, solids->corners.count) &&
                 clv_range_within(brush->edges, solids->edges.count);
    for (uint32_t i = 0; sound && i < brush->corners.count; i++)
        sound = clv_is_finite(solids->corners.at[brush->corners.first + i]);
    for (uint32_t i = 0; sound && i < 2 * brush->edges.count; i++)
        sound = solids->edges.at[brush->edges.first + i / 2].vertices[i % 2] < brush->corners.count;
    return sound;
}

static void check_collision(checker *check) {
    const clv_level *level = check->level;
    const clv_collision *solids = &level->collision;
    require(check,
            solids->leaves.count == 2 * level->nodes.count || !(solids->leaves.count | solids->brushes.count),
            "model", 0, "has another tree than its collision data");
    for (uint32_t i = 0; i < solids->leaves.count; i++)
        require(check,
                lists_only(&solids->members, solids->leaves.at[i].brushes, solids->brushes.count) &&
                    lists_only(&solids->members, solids->leaves.at[i].triangles, solids->triangles.count),
                "node", i / 2, "lists a brush or a triangle that is not there");
    for (uint32_t i = 0; i < solids->brushes.count; i++) {
        const clv_brush *brush = &solids->brushes.at[i];
        require(check,
                clv_range_within(brush->sides, solids->sides.count) && brush->model < level->models.count &&
                    is_optional(brush->element, level->elements.count) && is_box(brush->bounds),
                "brush", i, "has sides, bounds, a model or a source that is not there");
        require(check, has_sound_outline(solids, brush), "brush", i,
                "has a corner or an edge that is not there");
    }
    for (uint32_t i = 0; i < solids->sides.count; i++) {
        const clv_brush_side *side = &solids->sides.at[i];
        require(check, is_plane(side->normal, side->dist) && is_optional(side->face, level->faces.count),
                "brush side", i, "has an impossible plane or face");
    }
    for (uint32_t i = 0; i < solids->triangles.count; i++) {
        const clv_triangle *triangle = &solids->triangles.at[i];
        for (uint32_t corner = 0; corner < 3; corner++)
            require(check,
                    is_position(triangle->corners[corner]) && is_optional(triangle->face, level->faces.count),
                    "triangle", i, "has an impossible corner or face");
    }
}

bool clv_level_check(const clv_level *level, clv_error *error) {
    /* Each step may rely on those before it. */
    void (*const steps[])(checker *) = {check_points, check_faces, check_nodes,   check_models,
                                        check_links,  check_pvs,   check_portals, check_collision};
    checker check = {.level = level, .error = error};
    for (size_t i = 0; i < CLV_COUNT_OF(steps) && !check.failed; i++) steps[i](&check);
    const bool exhausted = check.scratch.exhausted;
    clv_arena_free(&check.scratch);
    return exhausted ? CLV_OUT_OF_MEMORY(error, level->name) : !check.failed;
}
