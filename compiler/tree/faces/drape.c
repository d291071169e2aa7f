#include "tree/faces/drape.h"

#include "tree/csg/merge.h"
#include "tree/faces/subdivide.h"

enum {
    MAX_IN_LEAF = 64,     /* sheets */
    NARROWEST_HALVED = 4, /* units */
};

/* Gives a leaf a plane across the middle of the points' widest spread. */
static void halve(const clv_drape_target *target, clv_tree_node *leaf, const clv_vec *points,
                  uint32_t count) {
    const clv_bounds spread = clv_bounds_of(points, count);
    const uint32_t axis = clv_major_axis(clv_bounds_size(&spread));
    if (clv_bounds_size(&spread).at[axis] < NARROWEST_HALVED) return;
    const clv_plane plane = {clv_axis(axis),
                             floor(clv_bounds_centre(&spread).at[axis]) + CLV_OFF_GRID_HALVING};
    clv_tree_node *halves = CLV_ALLOC(target->arena, clv_tree_node, 2);
    const clv_winding *section = clv_winding_across(target->arena, &plane, &leaf->bounds);
    const uint32_t id = section ? clv_plane_id(target->planes, plane, section, CLV_SNAP) : CLV_NONE;
    if (!halves || id == CLV_NONE) return;
    for (uint32_t side = 0; side < 2; side++) {
        halves[side] = *leaf;
        halves[side].parent = leaf;
    }
    halves[CLV_FRONT].bounds.min.at[axis] = halves[CLV_BACK].bounds.max.at[axis] = plane.dist;
    leaf->plane = id;
    for (uint32_t side = 0; side < 2; side++) leaf->children[side] = &halves[side];
}

/* There is a point for each sheet. They are reordered. */
static void divide_crowded(const clv_drape_target *target, clv_tree_node *node, clv_vec *points,
                           uint32_t count) {
    if (count <= MAX_IN_LEAF) return;
    if (clv_is_leaf(node) && clv_lists_faces(node)) halve(target, node, points, count);
    if (clv_is_leaf(node)) return;
    uint32_t in_front = 0;
    for (uint32_t i = 0; i < count; i++) {
        const clv_vec point = points[i];
        if (clv_height(&target->planes->list.at[node->plane], point) < 0) continue;
        points[i] = points[in_front];
        points[in_front++] = point;
    }
    divide_crowded(target, node->children[CLV_FRONT], points, in_front);
    divide_crowded(target, node->children[CLV_BACK], points + in_front, count - in_front);
}

static clv_vec just_before(const clv_scene_sheet *sheet, const clv_winding *piece) {
    return clv_along(clv_winding_centre(piece), sheet->plane.normal, CLV_SHEET_ON_PLANE);
}

void clv_divide_crowded_leaves(const clv_drape_target *target) {
    const clv_scene_sheets *sheets = target->sheets;
    clv_vec *points = CLV_ALLOC(target->arena, clv_vec, sheets->count);
    if (!points) return;
    for (uint32_t i = 0; i < sheets->count; i++)
        points[i] = just_before(&sheets->at[i], sheets->at[i].winding);
    divide_crowded(target, target->root, points, sheets->count);
}

typedef struct {
    const clv_drape_target *target;
    clv_arena scratch;
    const clv_scene_sheet *sheet;
    uint32_t plane;      /* the sheet's */
    clv_facets pieces;   /* of the sheet; `mapping` groups those that may merge: on one node, or on none */
    uint32_t nodes_met;  /* that have its plane; each starts a group */
    clv_tree_node *node; /* of the face being listed */
    clv_indices leaves;
} draper;

/* Returns whether the piece lies in the node's plane, and then gives it to the side that it faces. */
static bool split_piece(draper *drape, const clv_tree_node *node, const clv_winding *piece,
                        const clv_winding *parts[2]) {
    const clv_plane *plane = &drape->target->planes->list.at[node->plane];
    const double cosine = clv_dot(plane->normal, drape->sheet->plane.normal);
    if (fabs(cosine) > CLV_SHALLOW_COSINE) {
        const clv_interval heights = clv_winding_heights(piece, plane);
        if (heights.high <= CLV_SHEET_ON_PLANE && heights.low >= -CLV_SHEET_ON_PLANE) {
            parts[CLV_FRONT] = cosine > 0 ? piece : NULL;
            parts[CLV_BACK] = cosine > 0 ? NULL : piece;
            return true;
        }
    }
    clv_winding_split(&drape->scratch, piece, plane, CLV_FLAT, parts);
    return false;
}

/* A piece in a solid leaf may still be at its surface. */
static const clv_tree_node *leaf_before(const draper *drape, const clv_tree_node *leaf,
                                        const clv_winding *piece) {
    return clv_lists_faces(leaf) ? leaf
                                 : clv_tree_leaf_at(drape->target->root, drape->target->planes->list.at,
                                                    just_before(drape->sheet, piece));
}

static void keep_piece(draper *drape, const clv_winding *piece, uint32_t group) {
    if (piece)
        CLV_PUSH(&drape->scratch, drape->pieces,
                 clv_facet_reshaped((clv_facet){.plane = drape->plane, .mapping = group}, piece));
}

/* Returns true where all of a piece shows and it need not be cut. Else keeps the parts that show. */
static bool shows_whole(draper *drape, const clv_tree_node *node, const clv_winding *piece, uint32_t group) {
    if (!piece) return true;
    if (clv_is_leaf(node))
        return !clv_is_opaque(node->kind) || clv_winding_width(piece) < CLV_SHEET_ON_PLANE ||
               !clv_is_opaque(leaf_before(drape, node, piece)->kind);
    const clv_winding *parts[2];
    split_piece(drape, node, piece, parts);
    /* A face stays within the node that has its plane, where every engine can draw it. */
    const bool is_home = !group && node->plane == (drape->plane & ~1u);
    if (is_home) group = ++drape->nodes_met;
    const bool whole[2] = {shows_whole(drape, node->children[CLV_FRONT], parts[CLV_FRONT], group),
                           shows_whole(drape, node->children[CLV_BACK], parts[CLV_BACK], group)};
    if (whole[CLV_FRONT] && whole[CLV_BACK] && !is_home) return true;
    for (uint32_t side = 0; side < 2; side++)
        if (whole[side]) keep_piece(drape, parts[side], group);
    return false;
}

/* The face goes on the node that has its plane, or else on the lowest that holds all of it. */
static void list_in_leaves(draper *drape, clv_tree_node *node, const clv_winding *piece, bool is_placed) {
    while (piece && !clv_is_leaf(node)) {
        const clv_winding *parts[2];
        const bool lies_in = split_piece(drape, node, piece, parts),
                   is_cut = parts[CLV_FRONT] && parts[CLV_BACK];
        if (!is_placed) drape->node = node;
        is_placed |= is_cut || (lies_in && node->plane == (drape->plane & ~1u));
        if (is_cut) list_in_leaves(drape, node->children[CLV_FRONT], parts[CLV_FRONT], true);
        piece = parts[parts[CLV_BACK] != NULL];
        node = node->children[parts[CLV_BACK] != NULL];
    }
    if (!piece) return;
    if (!clv_lists_faces(node) && !is_placed) drape->node = drape->target->root; /* its leaf may be any */
    clv_list_leaf(&drape->scratch, &drape->leaves, leaf_before(drape, node, piece));
}

static void add_face(draper *drape, const clv_winding *piece, clv_model_faces *draped) {
    const clv_scene_sheet *sheet = drape->sheet;
    clv_arena *arena = drape->target->arena;
    drape->leaves = (clv_indices){0};
    list_in_leaves(drape, drape->target->root, piece, false);
    if (!drape->leaves.count) return;
    const clv_model_face face = {
        .winding = piece == sheet->winding ? piece : clv_winding_copy(arena, piece),
        .plane = drape->plane,
        .mapping = sheet->mapping,
        .element = sheet->element,
        .node = drape->node,
        .leaves = clv_duplicate(arena, drape->leaves.at, drape->leaves.count * sizeof *drape->leaves.at),
        .leaf_count = drape->leaves.count,
        .sheet = sheet,
    };
    if (face.winding && face.leaves) CLV_PUSH(arena, *draped, face);
}

static void drape_sheet(draper *drape, clv_model_faces *draped) {
    const clv_drape_target *target = drape->target;
    const clv_scene_sheet *sheet = drape->sheet;
    drape->pieces = (clv_facets){0};
    drape->nodes_met = 0;
    drape->plane = clv_plane_id(target->planes, sheet->plane, sheet->winding, CLV_SNAP);
    if (drape->plane == CLV_NONE) return;
    if (shows_whole(drape, target->root, sheet->winding, 0)) keep_piece(drape, sheet->winding, 0);
    const clv_subdivision rules = {target->planes->list.at, target->scene->mappings.at,
                                   clv_lightmap_limit_of(target->scene->game), .cautious = true};
    clv_arena sorting = {0};
    clv_facets_merge(&drape->scratch, &sorting, &(clv_merge_rules){.planes = rules.planes}, &drape->pieces);
    clv_arena_retire(&sorting, &drape->scratch);
    CLV_EACH (clv_facet, piece, drape->pieces) {
        piece->mapping = sheet->light_mapping;
        const clv_facets parts = clv_subdivide(&drape->scratch, &rules, &(clv_facets){piece, 1, 1});
        CLV_EACH (const clv_facet, cut, parts) add_face(drape, cut->winding, draped);
    }
}

void clv_drape_sheets(const clv_drape_target *target, clv_model_faces *draped) {
    draper drape = {.target = target};
    CLV_EACH (const clv_scene_sheet, sheet, *target->sheets) {
        drape.sheet = sheet;
        drape_sheet(&drape, draped);
        clv_arena_rewind(&drape.scratch, (clv_mark){0});
    }
    clv_arena_retire(&drape.scratch, target->arena);
}
