#include "tree/faces.h"

/* The original engine's lightmaps span at most this many luxels each way. */
enum { MOST_LUXELS = 16 };

typedef struct {
    clv_arena *arena, scratch;
    clv_tree_node *root;
    const clv_plane *planes;
    const clv_mapping *mappings;
    clv_surface_mesh *mesh;
    clv_model_face face; /* being listed in its leaves */
} maker;

static void number_leaves(maker *make, clv_tree_node *node) {
    if (!clv_is_leaf(node)) {
        number_leaves(make, node->children[CLV_FRONT]);
        number_leaves(make, node->children[CLV_BACK]);
    } else if (clv_substance_contents(node->substance) != CLV_SOLID) {
        node->number = make->mesh->open_leaves.count;
        CLV_PUSH(make->arena, make->mesh->open_leaves, node);
    }
}

static void list_in_leaf(maker *make, const clv_tree_node *leaf) {
    clv_indices *leaves = &make->mesh->leaves;
    for (uint32_t i = make->face.leaves.first; i < leaves->count; i++)
        if (leaves->at[i] == leaf->number) return;
    CLV_PUSH(make->arena, *leaves, leaf->number);
}

static bool list_in_leaves_near(maker *make, const clv_tree_node *node, const clv_bounds *area) {
    if (!clv_bounds_meet(&node->bounds, area)) return false;
    if (!clv_is_leaf(node)) {
        const bool in_front = list_in_leaves_near(make, node->children[CLV_FRONT], area);
        return list_in_leaves_near(make, node->children[CLV_BACK], area) || in_front;
    }
    if (node->substance <= CLV_DETAIL_FENCE) return false;
    list_in_leaf(make, node);
    return true;
}

/* A fence is solid in the file and so lists no faces: the open leaves around it do that for it. */
static bool visit_leaf(void *context, clv_tree_node *leaf) {
    maker *make = context;
    if (leaf->substance > CLV_DETAIL_FENCE) list_in_leaf(make, leaf);
    make->face.behind_fence |= leaf->substance == CLV_DETAIL_FENCE;
    for (uint32_t margin = 1; leaf->substance == CLV_DETAIL_FENCE && margin < CLV_WORLD_LIMIT; margin *= 4) {
        const clv_bounds around = clv_bounds_padded(leaf->bounds, margin);
        if (list_in_leaves_near(make, make->root, &around)) break;
    }
    return false;
}

/* A face that borders no open leaf is dropped. */
static void add_face(maker *make, clv_tree_node *node, const clv_facet *facet, const clv_winding *winding) {
    make->face = (clv_model_face){
        winding, facet->plane, facet->mapping, facet->element, node, {make->mesh->leaves.count, 0},
        {0},     false};
    const clv_leaf_search search = {make->planes, &make->scratch, facet->plane, visit_leaf, make};
    clv_tree_visit_bordering(&search, node->children[facet->plane & 1], winding);
    make->face.leaves.count = make->mesh->leaves.count - make->face.leaves.first;
    if (make->face.leaves.count) CLV_PUSH(make->arena, make->mesh->faces, make->face);
}

/* Where a face's lightmap would be too large along an axis, finds the plane that cuts off all that fits. */
static bool find_cut(const float axis[4], const clv_winding *winding, clv_plane *cut) {
    const clv_plane texels = {clv_xyz(axis[0], axis[1], axis[2]), -axis[3]};
    const clv_interval range = clv_winding_heights(winding, &texels);
    const double density = clv_length(texels.normal);
    /* Welding moves corners, and engines round them to float. */
    const double margin =
        clv_min(2 * CLV_WELD * density + 0x1p-22 * clv_max(-range.low, range.high), CLV_LUXEL / 4.0);
    const double first = floor((range.low - margin) / CLV_LUXEL);
    if (ceil((range.high + margin) / CLV_LUXEL) - first <= MOST_LUXELS) return false;
    const double texel = (first + MOST_LUXELS - 0.5) * CLV_LUXEL;
    *cut = (clv_plane){clv_scale(texels.normal, 1 / density), (texel + texels.dist) / density};
    return true;
}

static void subdivide(maker *make, clv_tree_node *node, const clv_facet *facet, const clv_winding *winding,
                      uint32_t axis) {
    const clv_mapping *mapping = &make->mappings[facet->mapping];
    if (axis == 2 || mapping->flags & CLV_MAPPING_UNLIT) {
        if (winding) add_face(make, node, facet, winding);
        return;
    }
    for (clv_plane cut; winding && find_cut(mapping->axes[axis], winding, &cut);) {
        const clv_winding *parts[2];
        clv_winding_split(make->arena, winding, &cut, CLV_ROUNDING, parts);
        if (!parts[CLV_BACK]) break;
        subdivide(make, node, facet, parts[CLV_BACK], axis + 1);
        winding = parts[CLV_FRONT];
    }
    if (winding) subdivide(make, node, facet, winding, axis + 1);
}

static void add_node_faces(maker *make, clv_tree_node *node) {
    if (clv_is_leaf(node)) return;
    node->facets.count =
        clv_facets_merge(make->arena, &make->scratch, make->planes, node->facets.at, node->facets.count);
    CLV_EACH (const clv_facet, facet, node->facets) {
        subdivide(make, node, facet, facet->winding, 0);
        clv_facet inner = *facet;
        inner.plane ^= 1;
        if (facet->mirrored)
            subdivide(make, node, &inner, clv_winding_reversed(make->arena, facet->winding), 0);
        clv_arena_rewind(&make->scratch, (clv_mark){0});
    }
    add_node_faces(make, node->children[CLV_FRONT]);
    add_node_faces(make, node->children[CLV_BACK]);
}

bool clv_make_faces(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                    const clv_mapping *mappings, clv_surface_mesh *mesh) {
    maker make = {.arena = arena, .root = root, .planes = planes, .mappings = mappings, .mesh = mesh};
    number_leaves(&make, root);
    add_node_faces(&make, root);
    clv_arena_retire(&make.scratch, arena);
    return !arena->exhausted;
}
