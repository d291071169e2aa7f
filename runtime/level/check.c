#include "level/check.h"

#include "base/bits.h"
#include "base/error.h"
#include "level/level.h"
#include "level/pvs.h"

#include <inttypes.h>

/* Records may share the items of a list, and models a tree. Counted once for each use, they may come to
 * SHARING times what the file holds, and SPARE_USES more. Past that, a small file would cost any amount of
 * time and memory. Clip hulls are never unfolded, so theirs costs only a query's time, and they get more. */
enum { SHARING = 4, SPARE_USES = 1 << 18, SPARE_HULL_USES = 1 << 24 };

typedef struct {
    const clv_level *level;
    clv_arena scratch;
    clv_error *error;
    bool failed;
} checker;

bool clv_report_damage(const clv_level *level, const char *item, uint32_t index, const char *fault,
                       clv_error *error) {
    return CLV_BAD_INPUT(error, level->name, 0, "the file is damaged: %s %u %s", item, index, fault);
}

static void report(checker *check, const char *item, uint32_t index, const char *fault) {
    if (!check->failed) clv_report_damage(check->level, item, index, fault, check->error);
    check->failed = true;
}

static inline void require(checker *check, bool holds, const char *item, uint32_t index, const char *fault) {
    if (!holds) report(check, item, index, fault);
}

static void require_depth(checker *check, uint32_t depth, const char *cause) {
    if (depth < CLV_MAX_DEPTH || check->failed) return;
    clv_set_error(check->error, CLV_ERROR_INPUT, check->level->name, 0,
                  "%s deeper than the limit of %d levels", cause, CLV_MAX_DEPTH);
    check->failed = true;
}

static void limit_uses(checker *check, const char *items, uint64_t uses, uint32_t held, uint32_t spare) {
    const uint64_t limit = (uint64_t)SHARING * held + spare;
    if (uses <= limit || check->failed) return;
    clv_set_error(check->error, CLV_ERROR_INPUT, check->level->name, 0,
                  "the file is damaged: its %u %s are shared past the limit of %" PRIu64 " uses", held, items,
                  limit);
    check->failed = true;
}

/* A range that runs past its list is left for the check that can name its record. */
static uint64_t uses_of(clv_range range, uint32_t held) {
    return clv_range_within(range, held) ? range.count : 0;
}

#define LIMIT_SHARING(check, items, records, range, list)                                                    \
    do {                                                                                                     \
        uint64_t uses = 0;                                                                                   \
        for (uint32_t i = 0; i < (records).count; i++) uses += uses_of((records).at[i].range, (list).count); \
        limit_uses(check, items, uses, (list).count, SPARE_USES);                                            \
    } while (0)

static void check_sharing(checker *check) {
    const clv_level *level = check->level;
    const clv_collision *solids = &level->collision;
    LIMIT_SHARING(check, "face corners", level->faces, corners, level->corners);
    LIMIT_SHARING(check, "leaf faces", level->leaves, faces, level->marksurfaces);
    LIMIT_SHARING(check, "leaf surfaces", level->leaves, surfaces, level->surfaces.of_leaves);
    LIMIT_SHARING(check, "brush sides", level->plane_brushes, sides, level->brush_planes);
    LIMIT_SHARING(check, "faces", level->nodes, faces, level->faces);
    LIMIT_SHARING(check, "faces", level->models, faces, level->faces);
    LIMIT_SHARING(check, "portal points", level->graph.portals, points, level->graph.points);
    LIMIT_SHARING(check, "brush sides", solids->brushes, sides, solids->sides);
    LIMIT_SHARING(check, "brush corners", solids->brushes, corners, solids->corners);
    LIMIT_SHARING(check, "brush edges", solids->brushes, edges, solids->edges);
    LIMIT_SHARING(check, "leaf members", solids->leaves, brushes, solids->members);
    LIMIT_SHARING(check, "leaf members", solids->leaves, triangles, solids->members);
}

static bool is_box(clv_box box) {
    return clv_is_finite(box.min) && clv_is_finite(box.max);
}

static bool is_plane(clv_vec3 normal, float dist) {
    return fabs(clv_dot(clv_widen(normal), clv_widen(normal)) - 1) < CLV_STORED_NORMAL &&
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
        require(check, clv_is_position(level->vertices.at[i]), "vertex", i, "is not a position");
    for (uint32_t i = 0; i < level->corners.count; i++)
        require(check, level->corners.at[i] < level->vertices.count, "corner", i,
                "names a vertex that is not there");
}

static bool is_sound_lightmap(const clv_level *level, const clv_lightmap *lightmap) {
    const uint32_t first = lightmap->first_sample;
    return first <= level->light.count || first == CLV_NONE || !level->light.count;
}

static bool has_sound_lightmap(const clv_level *level, uint32_t face) {
    return face < level->lightmaps.count && is_sound_lightmap(level, &level->lightmaps.at[face]) &&
           (!level->plain_lightmaps.count || (face < level->plain_lightmaps.count &&
                                              is_sound_lightmap(level, &level->plain_lightmaps.at[face])));
}

/* Only a file's own axes are there yet: the rest are laid out later. */
static void check_densities(checker *check) {
    const clv_level *level = check->level;
    const clv_bytes *shifts = &level->luxel_shifts;
    for (uint32_t i = 0; level->plain_lightmaps.count && i < level->faces.count; i++) {
        const clv_lightmap *lightmap = &level->lightmaps.at[i];
        for (uint32_t j = 0; lightmap->width && j < 8; j++)
            require(check, isfinite(lightmap->axes[j / 4][j % 4]), "face", i,
                    "has a lightmap whose axes are no numbers");
        require(check, !shifts->count || (i < shifts->count && shifts->at[i] <= CLV_MAX_LUXEL_SHIFT), "face",
                i, "has an impossible lightmap scale");
    }
}

static void check_grid_child(checker *check, uint64_t *reached, uint32_t child, uint32_t depth) {
    const clv_light_grid *grid = &check->level->light_grid;
    if (child & CLV_GRID_MISSING || check->failed) return;
    if (child & CLV_GRID_BLOCK) {
        child -= CLV_GRID_BLOCK;
        require(check, child < grid->blocks.count, "light grid block", child, "is not there");
        return;
    }
    require(check, child < grid->nodes.count && !clv_has_bit(reached, child), "light grid node", child,
            "is not there, is its own ancestor or has two parents");
    require_depth(check, depth, "the light grid is");
    if (check->failed) return;
    clv_set_bit(reached, child);
    for (uint32_t i = 0; i < 8; i++)
        check_grid_child(check, reached, grid->nodes.at[child].children[i], depth + 1);
}

static void check_light_grid(checker *check) {
    const clv_light_grid *grid = &check->level->light_grid;
    const clv_grid_shape *shape = grid->shape.at;
    if (!grid->shape.count) return;
    require(check,
            clv_is_position(shape->origin) && clv_is_finite(shape->step) && shape->step.x > 0 &&
                shape->step.y > 0 && shape->step.z > 0 &&
                (shape->size[0] | shape->size[1] | shape->size[2]) <= INT32_MAX,
            "light grid", 0, "has an impossible place, spacing or size");
    require(check,
            !grid->samples.count ||
                (double)shape->size[0] * shape->size[1] * shape->size[2] == grid->samples.count,
            "light grid", 0, "has points that are not there");
    for (uint32_t i = 0; i < grid->blocks.count; i++) {
        const clv_grid_block *block = &grid->blocks.at[i];
        require(check,
                block->first_point + (double)block->size[0] * block->size[1] * block->size[2] <=
                    grid->points.count,
                "light grid block", i, "has points that are not there");
    }
    for (uint32_t i = 0; i < grid->points.count; i++)
        require(check,
                grid->points.at[i].first == CLV_NONE ||
                    clv_range_within(grid->points.at[i], grid->layers.count),
                "light grid point", i, "has light that is not there");
    uint64_t *reached = CLV_ZEROED(&check->scratch, uint64_t, grid->nodes.count / 64 + 1);
    if (reached) check_grid_child(check, reached, shape->root, 0);
}

static void check_faces(checker *check) {
    const clv_level *level = check->level;
    for (uint32_t i = 0; i < level->mappings.count; i++) {
        const clv_mapping *mapping = &level->mappings.at[i];
        for (uint32_t j = 0; j < 8; j++)
            require(check, isfinite(mapping->axes[j / 4][j % 4]), "texture mapping", i,
                    "has a value that is no number");
        require(check, mapping->material < level->materials.count || !level->materials.count,
                "texture mapping", i, "names a texture that is not there");
    }
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_face *face = &level->faces.at[i];
        require(check, face->plane < level->planes.count, "face", i, "names a plane that is not there");
        require(check, clv_range_within(face->corners, level->corners.count), "face", i,
                "has corners that are not there");
        require(check, face->mapping < level->mappings.count, "face", i,
                "names a texture mapping that is not there");
        require(check, has_sound_lightmap(level, i), "face", i, "has a lightmap that is not there");
        require(check,
                i < level->face_sources.count &&
                    level->face_sources.at[i].light_mapping < level->mappings.count &&
                    is_optional(level->face_sources.at[i].element, level->elements.count),
                "face", i, "has a source that is not there");
    }
    for (uint32_t i = 0; i < level->marksurfaces.count; i++)
        require(check, level->marksurfaces.at[i] < level->faces.count, "leaf face", i,
                "names a face that is not there");
}

static bool has_own_triangles(const clv_level *level, const clv_draw_surface *surface) {
    for (uint32_t i = 0; i < surface->faces.count; i++) {
        const clv_face *face = &level->faces.at[surface->faces.first + i];
        if (face->corners.count != 3) return false;
        for (uint32_t corner = 0; corner < 3; corner++)
            if (clv_corner_vertex(level, face, corner) - surface->vertices.first >= surface->vertices.count)
                return false;
    }
    return true;
}

static bool are_numbers(const clv_vertex_attributes *own) {
    return isfinite(own->texture[0]) && isfinite(own->texture[1]) && isfinite(own->light[0]) &&
           isfinite(own->light[1]) && clv_is_finite(own->normal);
}

static void check_draw_surfaces(checker *check) {
    const clv_level *level = check->level;
    const clv_draw_surfaces *surfaces = &level->surfaces;
    const clv_light_pages *pages = &level->light_pages;
    uint32_t next_face = 0;
    for (uint32_t i = 0; i < surfaces->all.count; i++) {
        const clv_draw_surface *surface = &surfaces->all.at[i];
        require(check,
                surface->faces.first == next_face && clv_range_within(surface->faces, level->faces.count) &&
                    clv_range_within(surface->vertices, level->vertices.count) &&
                    has_own_triangles(level, surface),
                "surface", i, "has triangles or vertices that are not there");
        require(check,
                surface->material < level->materials.count && surface->model < level->models.count &&
                    is_optional(surface->fog, surfaces->fogs.count) &&
                    is_optional(surface->light_page, pages->count),
                "surface", i, "names a texture, a model, a fog or a lightmap that is not there");
        next_face += surface->faces.count;
    }
    require(check,
            !surfaces->all.count ||
                (next_face == level->faces.count && surfaces->of_models.count == level->models.count &&
                 surfaces->attributes.count == level->vertices.count),
            "model", 0, "has other faces, models or vertices than its surfaces");
    require(check,
            3.0 * pages->size * pages->size * pages->count == surfaces->page_rgb.count &&
                !(pages->deluxe && pages->count % 2),
            "lightmap page", pages->count, "is not whole");
    for (uint32_t i = 0; i < surfaces->attributes.count; i++)
        require(check, are_numbers(&surfaces->attributes.at[i]), "vertex", i,
                "has a value that is no number");
    for (uint32_t i = 0; i < surfaces->of_leaves.count; i++)
        require(check, surfaces->of_leaves.at[i] < surfaces->all.count, "leaf surface", i,
                "names a surface that is not there");
    for (uint32_t i = 0; i < surfaces->of_models.count; i++)
        require(check, clv_range_within(surfaces->of_models.at[i], surfaces->all.count), "model", i,
                "has surfaces that are not there");
    for (uint32_t i = 0; i < surfaces->fogs.count; i++) {
        const clv_fog *fog = &surfaces->fogs.at[i];
        require(check,
                fog->material < level->materials.count && is_optional(fog->plane, level->planes.count) &&
                    is_box(fog->bounds),
                "fog", i, "has a texture, a side or bounds that are not there");
    }
}

static void check_names_and_colours(checker *check) {
    const clv_level *level = check->level;
    const uint32_t text = level->names.count;
    CLV_EACH (const clv_element_name, named, level->element_names)
        require(check, named->name < text && named->guid < text && !level->names.at[text - 1], "element",
                named->element, "has a name that is not there");
    CLV_EACH (const clv_element_class, own, level->element_classes)
        require(check,
                own->class_name < text && own->storey < text && own->systems < text &&
                    !level->names.at[text - 1],
                "element", own->element, "has a class, a storey or systems that are not there");
    CLV_EACH (const clv_true_colour, own, level->true_colours.textures) {
        const clv_texture_info info = clv_level_texture(level, own->material);
        require(check,
                clv_range_within((clv_range){own->first, info.width * info.height},
                                 level->true_colours.pixels.count),
                "texture", own->material, "has colours that are not there");
    }
    CLV_EACH (const clv_finish, finish, level->true_colours.finishes) {
        const clv_texture_info info = clv_level_texture(level, finish->material);
        const clv_range glows = {finish->first_glow, info.width * info.height};
        require(check,
                finish->transparency >= 0 && finish->transparency <= 1 &&
                    (glows.first == CLV_NONE || clv_range_within(glows, level->true_colours.glows.count)),
                "texture", finish->material, "has an impossible transparency or glow");
    }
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
        require(check, clv_range_within(leaf->faces, level->marksurfaces.count), "leaf", i,
                "has faces that are not there");
        require(check, clv_range_within(leaf->surfaces, level->surfaces.of_leaves.count), "leaf", i,
                "has surfaces that are not there");
        require(check, is_box(leaf->bounds), "leaf", i, "has bounds that are no numbers");
        require(check, is_optional(leaf->cluster, level->cluster_count) && leaf->area < level->area_count,
                "leaf", i, "is in a cluster or an area that is not there");
    }
}

static void check_models(checker *check) {
    const clv_level *level = check->level;
    require(check, level->models.count && clv_world_leaves(level) < level->leaves.count, "model", 0,
            "(the world) or its leaves are not there");
    for (uint32_t i = 0; i < level->models.count; i++) {
        const clv_model *model = &level->models.at[i];
        require(check, is_child(level, model->roots[0]), "model", i, "has a tree that is not there");
        for (uint32_t hull = 1; hull < level->hulls->count; hull++) /* a file without hulls leaves these 0 */
            require(check, is_clip_child(level, model->roots[hull]) || !model->roots[hull], "model", i,
                    "has a clip hull that is not there");
        require(check, clv_range_within(model->faces, level->faces.count), "model", i,
                "has faces that are not there");
        require(check, is_box(model->inset_bounds), "model", i, "has bounds that are no numbers");
    }
}

/* Returns the number of nodes under `at`. */
static uint32_t check_tree(checker *check, uint64_t *reached, int32_t at, uint32_t depth) {
    if (at < 0 || check->failed) return 0;
    require(check, !clv_has_bit(reached, (uint32_t)at), "node", (uint32_t)at,
            "is its own ancestor or has two parents");
    require_depth(check, depth, "a tree is");
    clv_set_bit(reached, (uint32_t)at);
    const int32_t *children = check->level->nodes.at[at].children;
    const uint32_t front = check_tree(check, reached, children[0], depth + 1);
    return 1 + front + check_tree(check, reached, children[1], depth + 1);
}

/* Models may share a whole tree, but no part of one. */
static void check_trees(checker *check) {
    const clv_level *level = check->level;
    uint64_t *reached = CLV_ZEROED(&check->scratch, uint64_t, level->nodes.count / 64 + 1);
    uint32_t *root_sizes = CLV_ZEROED(&check->scratch, uint32_t, level->nodes.count);
    if (!reached || !root_sizes) return;
    uint64_t uses = 0;
    CLV_EACH (const clv_model, model, level->models) {
        const int32_t root = model->roots[0];
        if (root < 0) continue;
        if (!root_sizes[root]) root_sizes[root] = check_tree(check, reached, root, 0);
        uses += root_sizes[root];
    }
    limit_uses(check, "nodes", uses, level->nodes.count, SPARE_USES);
}

/* All zero until it has been walked. */
typedef struct {
    uint32_t height, size; /* the size counts a shared node for each way to it, up to INT32_MAX */
} subtree;

/* Clip hulls may share any subtree, so each is walked once. A cycle shows as too much depth. */
static subtree check_hull(checker *check, subtree *known, int32_t at, uint32_t depth) {
    if (at < 0 || check->failed) return (subtree){0};
    require_depth(check, depth + known[at].height, "a clip node is its own ancestor, or lies");
    if (!known[at].height) {
        const int32_t *children = check->level->clip_nodes.at[at].children;
        const subtree front = check_hull(check, known, children[0], depth + 1);
        const subtree back = check_hull(check, known, children[1], depth + 1);
        const uint32_t size = 1 + front.size + back.size;
        known[at] = (subtree){1 + (front.height > back.height ? front.height : back.height),
                              size < INT32_MAX ? size : INT32_MAX};
    }
    return known[at];
}

static void check_hulls(checker *check) {
    const clv_level *level = check->level;
    subtree *known = CLV_ZEROED(&check->scratch, subtree, level->clip_nodes.count);
    if (!known || !level->clip_nodes.count) return;
    CLV_EACH (const clv_model, model, level->models)
        for (uint32_t hull = 1; hull < level->hulls->count; hull++)
            limit_uses(check, "clip nodes", check_hull(check, known, model->roots[hull], 0).size,
                       level->clip_nodes.count, SPARE_HULL_USES);
}

static void check_rows(checker *check, bool hearing) {
    const clv_level *level = check->level;
    const clv_bytes *rows = hearing ? &level->phs : &level->pvs;
    uint64_t *checked = CLV_ZEROED(&check->scratch, uint64_t, rows->count / 64 + 1);
    for (uint32_t i = 1; checked && rows->count && i <= clv_world_leaves(level) && !check->failed; i++) {
        const uint32_t start = hearing ? level->leaves.at[i].phs_row : level->leaves.at[i].pvs_row;
        if (start == CLV_NONE || (start < rows->count && clv_has_bit(checked, start))) continue;
        require(check,
                start < rows->count &&
                    clv_pvs_row_fits(rows->at + start, rows->count - start, clv_pvs_row_bytes(level)),
                "leaf", i,
                hearing ? "has a PHS row that runs past its lump" : "has a PVS row that runs past its lump");
        if (!check->failed) clv_set_bit(checked, start);
    }
}

static void check_visibility(checker *check) {
    const clv_level *level = check->level;
    check_rows(check, false);
    check_rows(check, true);
    for (uint32_t i = 0; i < level->area_portals.count; i++) {
        const clv_area_portal *portal = &level->area_portals.at[i];
        require(check, portal->areas[0] < level->area_count && portal->areas[1] < level->area_count,
                "area portal", i, "joins an area that is not there");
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
        require(check, clv_is_position(graph->points.at[i]), "portal point", i, "is not a position");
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
            solids->leaves.count == 2 * level->nodes.count || level->collision_derived ||
                !(solids->leaves.count | solids->brushes.count),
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
        const clv_vec3 *corners = solids->triangles.at[i].corners;
        require(check,
                clv_is_position(corners[0]) && clv_is_position(corners[1]) && clv_is_position(corners[2]) &&
                    is_optional(solids->triangles.at[i].face, level->faces.count),
                "triangle", i, "has an impossible corner or face");
    }
}

static void check_plane_brushes(checker *check) {
    const clv_level *level = check->level;
    const clv_collision *solids = &level->collision;
    for (uint32_t i = 0; i < level->plane_brushes.count; i++) {
        const clv_plane_brush *brush = &level->plane_brushes.at[i];
        require(check,
                clv_range_within(brush->sides, level->brush_planes.count) &&
                    brush->model < level->models.count,
                "brush", i, "has sides or a model that is not there");
    }
    for (uint32_t i = 0; i < level->brush_planes.count; i++) {
        const clv_brush_plane *side = &level->brush_planes.at[i];
        require(check,
                side->plane < level->planes.count && is_optional(side->material, level->materials.count),
                "brush side", i, "names a plane or a texture that is not there");
    }
    for (uint32_t i = 0; solids->triangle_traits.count && i < solids->triangles.count; i++)
        require(check,
                i < solids->triangle_traits.count &&
                    solids->triangle_traits.at[i].model < level->models.count &&
                    solids->triangle_traits.at[i].material < level->materials.count,
                "triangle", i, "names a model or a texture that is not there");
}

bool clv_level_check(const clv_level *level, clv_error *error) {
    /* Each step may rely on those before it. */
    void (*const steps[])(checker *) = {
        check_sharing,   check_points,    check_faces,      check_names_and_colours, check_nodes,
        check_models,    check_trees,     check_hulls,      check_visibility,        check_portals,
        check_collision, check_densities, check_light_grid, check_draw_surfaces,     check_plane_brushes};
    checker check = {.level = level, .error = error};
    for (size_t i = 0; i < CLV_COUNT_OF(steps) && !check.failed; i++) steps[i](&check);
    const bool exhausted = check.scratch.exhausted;
    clv_arena_free(&check.scratch);
    return exhausted ? CLV_OUT_OF_MEMORY(error, level->name) : !check.failed;
}
