/* Overlap tests between bodies. One of the two is taken a convex piece at a time, and each piece is traced,
 * with no motion, against the other. */
#include "collide/world/world.h"

/* A trace for which being within CLV_TOUCHING is overlapping. */
static clv_trace touch_trace(const clv_swept_shape *shape) {
    return (clv_trace){.shape = *shape,
                       .margins.touching = -CLV_TOUCHING,
                       .mask = CLV_BLOCKS_PLAYER,
                       .found.contact = CLV_NO_CONTACT};
}

static bool shape_touches(const clv_world *world, const clv_swept_shape *shape, uint32_t slot) {
    clv_trace trace = touch_trace(shape);

    clv_trace_body(world, slot, &trace);
    return trace.found.start_solid;
}

typedef struct {
    const clv_world *world;
    uint32_t slot, other;
    clv_basis basis; /* of the body whose pieces are tested */
    bool touching;
} piece_search;

static void test_piece(piece_search *search, const clv_convex *piece) {
    clv_swept_shape shape = clv_shape_of_convex(piece);
    shape.basis = clv_basis_out(&search->basis, &shape.basis);
    search->touching = shape_touches(search->world, &shape, search->other);
}

static bool test_mesh_triangle(void *context, uint32_t triangle) {
    piece_search *search = context;
    clv_vec3 corners[3];
    clv_convex_store store;
    clv_trimesh_corners(search->world->details.at[search->slot].mesh, triangle, corners);
    test_piece(search, clv_convex_of_triangle(&store, corners));
    return !search->touching;
}

static bool test_model_piece(void *context, uint32_t piece) {
    piece_search *search = context;
    const clv_collision *collision = &search->world->level->collision;
    clv_convex_store store;
    const uint32_t loose = piece - collision->brushes.count,
                   mask = search->world->details.at[search->slot].has_own_contents ? CLV_BLOCKS_PLAYER
                                                                                   : UINT32_MAX;
    if (piece < collision->brushes.count) {
        if (collision->brushes.at[piece].contents & mask)
            test_piece(search, clv_convex_of_brush(&store, collision, &collision->brushes.at[piece]));
    } else if (clv_triangle_contents(collision, loose, &(clv_swept_shape){0}) & mask) { /* as it is drawn */
        test_piece(search, clv_convex_of_triangle(&store, collision->triangles.at[loose].corners));
    }
    return !search->touching;
}

/* Whether a piece of a mesh or a model touches another body, or is inside it. */
static bool a_piece_touches(const clv_world *world, uint32_t slot, uint32_t other) {
    const clv_body_detail *detail = &world->details.at[slot];
    piece_search search = {world, slot, other, clv_basis_of(&world->states.at[slot].pose), .touching = false};
    const clv_basis other_basis = clv_basis_of(&world->states.at[other].pose);
    const clv_basis between = clv_basis_in(&search.basis, &other_basis);
    const clv_bounds reach = clv_bounds_padded(
        clv_bounds_out(&between, clv_widen_box(world->states.at[other].bounds)), CLV_TOUCHING);
    const clv_bvh *pieces =
        detail->mesh ? &detail->mesh->bvh : &world->level->collision.index.models[detail->model].pieces;
    CLV_SEARCH(clv_bvh_near, pieces, reach, &(double){0},
               detail->mesh ? test_mesh_triangle : test_model_piece, &search);
    return search.touching;
}

typedef struct {
    const clv_trimesh *outer, *inner;
    clv_basis inner_in_outer;
    bool enclosed;
} corner_search;

static bool test_corner(void *context, uint32_t triangle) {
    corner_search *search = context;
    const clv_vec corner = clv_trimesh_tri(search->inner, triangle).at[0];
    search->enclosed = clv_trimesh_encloses(search->outer, clv_point_out(&search->inner_in_outer, corner));
    return !search->enclosed;
}

/* For surfaces that do not touch. `inner` may be in several parts, so one corner cannot speak for all. */
static bool encloses_some_of(clv_posed_trimesh outer, clv_posed_trimesh inner) {
    if (!outer.mesh->solid) return false;
    const clv_basis outer_basis = clv_basis_of(&outer.pose), inner_basis = clv_basis_of(&inner.pose);
    const clv_basis outer_in_inner = clv_basis_in(&inner_basis, &outer_basis);
    const clv_bounds reach = clv_bounds_out(&outer_in_inner, clv_widen_box(outer.mesh->info.bounds));
    corner_search search = {outer.mesh, inner.mesh, clv_basis_in(&outer_basis, &inner_basis), false};
    CLV_SEARCH(clv_bvh_near, &inner.mesh->bvh, reach, &(double){0}, test_corner, &search);
    return search.enclosed;
}

static bool stop_at_first(void *found, const clv_closest *pair) {
    (void)pair;
    *(bool *)found = true;
    return false;
}

static bool meshes_touch(clv_posed_trimesh a, clv_posed_trimesh b) {
    bool touching = false;
    clv_trimesh_near_triangles(a, b, (float)CLV_TOUCHING, stop_at_first, &touching);
    return touching || encloses_some_of(a, b) || encloses_some_of(b, a);
}

/* Spheres and boxes along the axes are a box with a radius around it, and need no trace. */
static bool is_rounded_box(const clv_body_state *state) {
    return state->kind <= CLV_BODY_AABB && clv_is_zero(state->pose.angles);
}

static bool rounded_boxes_touch(const clv_body_state *const both[2]) {
    clv_vec apart = clv_xyz(0, 0, 0), half = apart;
    double radius = CLV_TOUCHING;
    for (uint32_t i = 0; i < 2; i++) {
        const clv_bounds bounds = clv_widen_box(both[i]->bounds);
        const double is_round = both[i]->kind == CLV_BODY_SPHERE;
        apart = clv_sub(clv_add(clv_bounds_centre(&bounds), clv_widen(both[i]->pose.origin)), apart);
        half = clv_along(half, clv_bounds_size(&bounds), (1 - is_round) / 2);
        radius += is_round * clv_bounds_size(&bounds).x / 2;
    }
    const clv_vec over = clv_sub(clv_abs(apart), half);
    const clv_vec gap = clv_xyz(clv_max(over.x, 0), clv_max(over.y, 0), clv_max(over.z, 0));
    return clv_dot(gap, gap) <= radius * radius;
}

static bool bodies_touch(const clv_world *world, uint32_t a, uint32_t b) {
    const clv_body_state *const both[2] = {&world->states.at[a], &world->states.at[b]};
    if (is_rounded_box(both[0]) && is_rounded_box(both[1])) return rounded_boxes_touch(both);
    if (both[0]->kind > both[1]->kind) return bodies_touch(world, b, a);
    if (both[0]->kind < CLV_BODY_MESH) {
        const clv_swept_shape shape = clv_body_shape(world, a);
        return shape_touches(world, &shape, b);
    }
    const clv_body_detail *first = &world->details.at[a], *second = &world->details.at[b];
    if (second->mesh)
        return meshes_touch((clv_posed_trimesh){first->mesh, both[0]->pose},
                            (clv_posed_trimesh){second->mesh, both[1]->pose});
    /* The second is a model. The level itself is never the one that is taken in pieces. */
    if (first->model == 0) return a_piece_touches(world, b, a);
    const bool may_enclose = first->mesh && first->mesh->solid && second->model != 0;
    return a_piece_touches(world, a, b) || (may_enclose && a_piece_touches(world, b, a));
}

/* ---- lists ---- */

typedef struct {
    const clv_world *world;
    const clv_filter *filter;
    const clv_swept_shape *shape;
    clv_body *bodies;
    size_t count, capacity;
} body_list;

static bool list_if_touching(void *context, uint32_t slot) {
    body_list *list = context;
    if (!clv_filter_sees(list->world, list->filter, slot) || !shape_touches(list->world, list->shape, slot))
        return true;
    /* In the order of their slots, which does not depend on how they have moved. */
    size_t at = list->count < list->capacity ? list->count : list->capacity;
    list->count++;
    for (; at && slot < (uint32_t)list->bodies[at - 1]; at--)
        if (at < list->capacity) list->bodies[at] = list->bodies[at - 1];
    if (at < list->capacity) list->bodies[at] = clv_body_at(list->world, slot);
    return true;
}

size_t clv_world_touching(const clv_world *world, const clv_volume *volume, const clv_filter *filter,
                          clv_body *bodies, size_t capacity) {
    clv_convex_store store;
    clv_swept_shape shape;
    if (!clv_filter_is_valid(world, filter) || !clv_shape_of_volume(volume, &store, &shape)) return 0;
    const clv_trace trace = touch_trace(&shape);
    body_list list = {world, filter, &shape, NULL, 0, capacity};
    list.bodies = bodies;
    CLV_SEARCH(clv_octree_sweep, &world->tree, &trace, list_if_touching, &list);
    return list.count;
}

/* Candidates wait in a batch while the processor fetches their bodies. */
enum { BATCH = 32 };

typedef struct {
    const clv_world *world;
    const clv_filter *filter;
    bool exact;
    clv_pair *pairs;
    size_t count, capacity;
    uint32_t waiting[BATCH][2], waiting_count;
} pair_list;

static void list_pair(pair_list *list, uint32_t a, uint32_t b) {
    const clv_world *world = list->world;
    if (!clv_bodies_may_meet(world, a, b) || !clv_filter_sees(world, list->filter, a) ||
        !clv_filter_sees(world, list->filter, b) || (list->exact && !bodies_touch(world, a, b)))
        return;
    const clv_body first = clv_body_at(world, a), second = clv_body_at(world, b);
    if (list->count < list->capacity)
        list->pairs[list->count] = first < second ? (clv_pair){first, second} : (clv_pair){second, first};
    list->count++;
}

static void list_batch(pair_list *list) {
    for (uint32_t i = 0; i < list->waiting_count; i++)
        list_pair(list, list->waiting[i][0], list->waiting[i][1]);
    list->waiting_count = 0;
}

static void take_candidate(void *context, uint32_t a, uint32_t b) {
    pair_list *list = context;
    if (list->waiting_count == BATCH) list_batch(list);
    uint32_t *slots = list->waiting[list->waiting_count++];
    slots[0] = a;
    slots[1] = b;
    for (uint32_t i = 0; i < 2; i++) {
        clv_prefetch(&list->world->states.at[slots[i]]);
        clv_prefetch(&list->world->states.at[slots[i]].enabled); /* it may span two cache lines */
    }
}

static size_t list_pairs(float margin, pair_list *list) {
    if (!(margin >= 0) || !clv_filter_is_valid(list->world, list->filter)) return 0;
    CLV_SEARCH(clv_octree_pairs, &list->world->tree, margin, take_candidate, list);
    list_batch(list);
    return list->count;
}

size_t clv_world_pairs(const clv_world *world, const clv_filter *filter, clv_pair *pairs, size_t capacity) {
    return list_pairs((float)CLV_SWEEP_GAP, &(pair_list){world, filter, true, pairs, .capacity = capacity});
}

size_t clv_world_candidates(const clv_world *world, float margin, const clv_filter *filter, clv_pair *pairs,
                            size_t capacity) {
    return list_pairs(margin, &(pair_list){world, filter, false, pairs, .capacity = capacity});
}
