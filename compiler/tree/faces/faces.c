#include "tree/faces/faces.h"

#include "support/batches.h"
#include "tree/csg/merge.h"
#include "tree/faces/subdivide.h"
#include "tree/faces/tjunctions.h"

enum { NODES_PER_TASK = 128 };

typedef struct {
    clv_tree_node *root;
    const clv_plane *planes;
    const clv_mapping *mappings;
    clv_lightmap_limit limit;
    clv_tree_nodes nodes; /* those that have facets */
} model;

/* One face, and the leaves that will have it among their marksurfaces. */
typedef struct {
    const clv_tree_node *root;
    clv_arena *scratch;
    clv_indices leaves;
    bool behind_fence;
} face_listing;

/* Engines refuse a node whose children are the same, and reach a node's faces only from a leaf in the PVS. So
 * a fence has a record of its own where its sibling is solid too. */
static bool needs_record(const clv_tree_node *leaf) {
    if (clv_kind_contents(leaf->kind) != CLV_SOLID) return true;
    clv_tree_node *const *pair = leaf->parent->children;
    const clv_tree_node *sibling = pair[pair[CLV_FRONT] == leaf];
    return clv_is_leaf(sibling) && clv_kind_contents(sibling->kind) == CLV_SOLID && !sibling->has_record &&
           leaf->kind >= sibling->kind;
}

void clv_number_open_leaves(clv_arena *arena, clv_tree_node *node, clv_tree_nodes *open_leaves) {
    if (!clv_is_leaf(node)) {
        clv_number_open_leaves(arena, node->children[CLV_FRONT], open_leaves);
        clv_number_open_leaves(arena, node->children[CLV_BACK], open_leaves);
    } else if (needs_record(node)) {
        node->has_record = true;
        node->number = open_leaves->count;
        CLV_PUSH(arena, *open_leaves, node);
    }
}

static bool list_in_leaves_near(face_listing *listing, const clv_tree_node *node, const clv_bounds *area) {
    if (!clv_bounds_meet(&node->bounds, area)) return false;
    if (!clv_is_leaf(node)) {
        const bool in_front = list_in_leaves_near(listing, node->children[CLV_FRONT], area);
        return list_in_leaves_near(listing, node->children[CLV_BACK], area) || in_front;
    }
    clv_list_leaf(listing->scratch, &listing->leaves, node);
    return clv_lists_faces(node);
}

/* A fence lists no faces: the nearest open leaves around it do that for it. */
static bool visit_leaf(void *user, clv_tree_node *leaf) {
    face_listing *listing = user;
    clv_list_leaf(listing->scratch, &listing->leaves, leaf);
    if (leaf->kind != CLV_BRUSH_DETAIL_FENCE) return false;
    listing->behind_fence = true;
    for (uint32_t margin = 1; margin < CLV_WORLD_LIMIT; margin *= 4) {
        const clv_bounds around = clv_bounds_padded(leaf->bounds, margin);
        if (list_in_leaves_near(listing, listing->root, &around)) break;
    }
    return false;
}

/* A face that borders no open leaf is dropped. Where its node's cell is very thin, the leaf may lie beyond
 * that. */
static void add_face(const model *from, clv_tree_node *node, const clv_facet *piece, clv_batch *batch) {
    face_listing listing = {.root = from->root, .scratch = &batch->scratch};
    const clv_leaf_search search = {from->planes, &batch->scratch, piece->plane,
                                    CLV_HAIRLINE, visit_leaf,      &listing};
    if (!piece->winding) return;
    clv_tree_visit_before(&search, node, piece->winding);
    if (!listing.leaves.count) clv_tree_visit_bordering(&search, from->root, piece->winding);
    if (!listing.leaves.count) return;
    const clv_model_face face = {
        .winding = clv_winding_copy(&batch->arena, piece->winding),
        .plane = piece->plane,
        .mapping = piece->mapping,
        .element = piece->element,
        .node = node,
        .leaves =
            clv_duplicate(&batch->arena, listing.leaves.at, listing.leaves.count * sizeof *listing.leaves.at),
        .leaf_count = listing.leaves.count,
        .behind_fence = listing.behind_fence,
    };
    CLV_YIELD(batch, face);
}

static void merge_node_facets(const void *user, uint32_t index, clv_batch *batch) {
    const model *from = user;
    clv_facets_merge(&batch->arena, &batch->scratch, &(clv_merge_rules){.planes = from->planes},
                     &from->nodes.at[index]->facets);
}

static void add_node_faces(const void *user, uint32_t index, clv_batch *batch) {
    const model *from = user;
    clv_tree_node *node = from->nodes.at[index];
    const clv_facets pieces = clv_subdivide(
        &batch->scratch, &(clv_subdivision){from->planes, from->mappings, from->limit, node->cautious},
        &node->facets);
    const clv_mark mark = clv_arena_mark(&batch->scratch);
    CLV_EACH (clv_facet, piece, pieces) {
        add_face(from, node, piece, batch);
        if (piece->mirrored) {
            piece->plane ^= 1;
            piece->winding = clv_winding_reversed(&batch->scratch, piece->winding);
            add_face(from, node, piece, batch);
        }
        clv_arena_rewind(&batch->scratch, mark);
    }
}

/* Makes cautious the nodes of faces that welding pushed over a lightmap's size. False if there are none. */
static bool find_overgrown(const model *from, const clv_surface_mesh *mesh) {
    bool found = false;
    CLV_EACH (const clv_model_face, face, mesh->faces) {
        if (face->sheet || face->node->cautious ||
            clv_lightmap_fits(from->limit, &from->mappings[face->mapping], mesh->vertices.at, face->corners,
                              face->corner_count))
            continue;
        found = face->node->cautious = true;
    }
    return found;
}

static void make_room_on_nodes(clv_tree_node *node, uint32_t *end) {
    if (clv_is_leaf(node)) return;
    node->faces.first = node->faces.count ? *end : 0;
    *end += node->faces.count;
    node->faces.count = 0;
    make_room_on_nodes(node->children[CLV_FRONT], end);
    make_room_on_nodes(node->children[CLV_BACK], end);
}

/* Adds the draped faces, and puts all in the order of their nodes: a counting sort, in the nodes' own
 * ranges, which it leaves empty again. */
static void join_draped(clv_arena *arena, clv_tree_node *root, const clv_model_faces *draped,
                        clv_model_faces *faces) {
    clv_model_face *ordered = CLV_ALLOC(arena, clv_model_face, (size_t)faces->count + draped->count);
    if (!ordered) return;
    const clv_model_faces both[2] = {*faces, *draped};
    uint32_t end = 0;
    for (uint32_t i = 0; i < 2; i++)
        CLV_EACH (const clv_model_face, face, both[i]) face->node->faces.count++;
    make_room_on_nodes(root, &end);
    for (uint32_t i = 0; i < 2; i++)
        CLV_EACH (const clv_model_face, face, both[i]) ordered[face->node->faces.first++] = *face;
    for (uint32_t i = 0; i < end; i++) ordered[i].node->faces.first = 0;
    *faces = (clv_model_faces){ordered, end, end};
}

static bool has_facets(const clv_tree_node *node) {
    return node->facets.count > 0;
}

bool clv_make_faces(clv_arena *arena, clv_tree_node *root, const clv_plane *planes, const clv_scene *scene,
                    const clv_model_faces *draped, clv_surface_mesh *mesh) {
    model from = {.root = root,
                  .planes = planes,
                  .mappings = scene->mappings.at,
                  .limit = clv_lightmap_limit_of(scene->game)};
    clv_tree_list_nodes(arena, root, has_facets, &from.nodes);
    clv_run_loop(arena, &(clv_loop){from.nodes.count, NODES_PER_TASK, merge_node_facets, &from, 0});
    /* Welding can push a face over the lightmap limit. Then its node is cut again, with a margin. Each
     * attempt marks at least one more node, so this ends. */
    clv_arena attempt = {0};
    do {
        clv_arena_free(&attempt);
        CLV_COLLECT(&attempt, mesh->faces, from.nodes.count, NODES_PER_TASK, add_node_faces, &from);
        if (draped->count) join_draped(&attempt, root, draped, &mesh->faces);
    } while (clv_fix_tjunctions(&attempt, planes, mesh) && find_overgrown(&from, mesh));
    clv_arena_absorb(arena, &attempt);
    for (uint32_t i = 0; i < mesh->faces.count; i++) {
        clv_range *faces = &mesh->faces.at[i].node->faces;
        if (!faces->count++) faces->first = i;
    }
    return !arena->exhausted;
}
