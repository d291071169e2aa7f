#include "tree/bsp/partition.h"

#include "support/jobs.h"
#include "tree/bsp/prune.h"
#include "tree/bsp/wedges.h"

#include <stdatomic.h>

enum {
    FACETS_PER_TASK = 192, /* a smaller subtree is not worth a task of its own */
    LEVELS_PER_TASK = 64,  /* a new task lets go of the cells and lists of the levels above it */
    LONG_CLUSTER = 256,    /* units; to halve a shorter one hides little more */
};

/* What all the tasks of one tree share. */
typedef struct {
    clv_arena *arena; /* takes over each task's at its end */
    clv_lock arena_lock;
    atomic_bool too_deep;
} whole_tree;

/* One task. It owns what it reads, so that no task waits for another. */
typedef struct {
    const clv_tree_plan *plan;
    whole_tree *tree;
    clv_arena arena, scratch;
} subtree_task;

/* The part of space that a node is for. */
typedef struct {
    clv_cell cell;
    clv_facet *facets;
    uint32_t count, depth;
    uint32_t halvings; /* that its cluster has had */
    clv_headway headway;
    clv_tree_node *parent;
} node_region;

static void keep_on_node(subtree_task *build, clv_facet facet, clv_tree_node *node) {
    if (facet.borrowed) facet.winding = clv_winding_copy(&build->arena, facet.winding);
    if (facet.winding) CLV_PUSH(&build->arena, node->facets, facet);
}

static bool is_drawn(const clv_splitter *splitter, const clv_facet *facet) {
    return splitter->purpose == CLV_FOR_DRAWING && facet->mapping != CLV_NONE;
}

static const clv_plane *plane_of(const clv_splitter *splitter, const clv_tree_node *node) {
    return node->free ? node->free : &splitter->planes[node->plane];
}

/* Where a facet goes, after CLV_FRONT and CLV_BACK. */
enum { ACROSS = 2, ON_NODE, NOWHERE, PLACES };

/* Even the thinnest sliver is kept: it may be all that crosses a thin leaf. */
static uint8_t place_of(const clv_splitter *splitter, const clv_facet *facet, const clv_tree_node *node) {
    const clv_plane *plane = plane_of(splitter, node);
    const double height = clv_facet_clear_height(facet, plane);
    if (height != 0) return height < 0 ? CLV_BACK : CLV_FRONT;
    if ((facet->plane & ~1u) == node->plane) return is_drawn(splitter, facet) ? ON_NODE : NOWHERE;
    const clv_plane knife = clv_plane_crossing(plane, &splitter->planes[facet->plane]);
    const clv_interval heights = clv_winding_heights(facet->winding, &knife);
    return heights.high <= CLV_ROUNDING ? CLV_BACK : heights.low >= -CLV_ROUNDING ? CLV_FRONT : ACROSS;
}

static void split_facet(subtree_task *build, clv_facet facet, const clv_tree_node *node,
                        node_region sides[2]) {
    const clv_splitter *splitter = &build->plan->splitter;
    const clv_plane knife = clv_plane_crossing(plane_of(splitter, node), &splitter->planes[facet.plane]);
    const clv_winding *parts[2];
    clv_winding_split(&build->scratch, facet.winding, &knife, CLV_ROUNDING, parts);
    facet.borrowed = true;
    for (uint32_t side = 0; side < 2; side++)
        if (parts[side]) sides[side].facets[sides[side].count++] = clv_facet_reshaped(facet, parts[side]);
}

/* The larger side takes over the region's list. False when memory runs out. */
static bool share_facets(subtree_task *build, const node_region *space, clv_tree_node *node,
                         node_region sides[2]) {
    uint8_t *places = CLV_ALLOC(&build->scratch, uint8_t, space->count);
    uint32_t counts[PLACES] = {0};
    if (!places) return false;
    for (uint32_t i = 0; i < space->count; i++)
        counts[places[i] = place_of(&build->plan->splitter, &space->facets[i], node)]++;
    const uint32_t smaller = counts[CLV_BACK] < counts[CLV_FRONT];
    sides[!smaller].facets = space->facets;
    sides[smaller].facets = CLV_ALLOC(&build->scratch, clv_facet, counts[smaller] + counts[ACROSS]);
    if (!sides[smaller].facets || !CLV_RESERVE(&build->arena, node->facets, counts[ON_NODE])) return false;
    for (uint32_t i = 0; i < space->count; i++) {
        if (places[i] < ACROSS)
            sides[places[i]].facets[sides[places[i]].count++] = space->facets[i];
        else if (places[i] == ACROSS)
            split_facet(build, space->facets[i], node, sides);
        else if (places[i] == ON_NODE)
            keep_on_node(build, space->facets[i], node);
    }
    return true;
}

/* Gives the node a plane that is no facet's, if that cuts the cell, and returns its section. */
static const clv_winding *cut_freely(subtree_task *build, const clv_cell *cell, const clv_plane *plane,
                                     clv_tree_node *node, clv_cell parts[2]) {
    clv_cell halves[2];
    const clv_winding *section = clv_cell_split(&build->scratch, cell, plane, CLV_THINNEST_LEAF, halves);
    node->free = section ? clv_duplicate(&build->arena, plane, sizeof *plane) : NULL;
    if (!node->free) return NULL;
    node->plane = CLV_NONE;
    for (uint32_t side = 0; side < 2; side++) parts[side] = halves[side];
    return section;
}

/* Gives the node the plane that was chosen, or one that must come before it, and returns its section. */
static const clv_winding *cut_cell(subtree_task *build, const node_region *space, const clv_choice *chosen,
                                   clv_tree_node *node, clv_cell parts[2]) {
    const clv_splitter *splitter = &build->plan->splitter;
    const clv_facet *facet = &space->facets[chosen->facet];
    const clv_winding *section =
        chosen->halves ? cut_freely(build, &space->cell, &chosen->halving, node, parts) : NULL;
    node->structural = splitter->purpose == CLV_FOR_FILL || facet->priority <= CLV_PRIORITY_STRUCTURE;
    if (section) return section;
    node->plane = facet->plane & ~1u;
    const clv_plane *plane = &splitter->planes[node->plane];
    section = clv_cell_split(&build->scratch, &space->cell, plane, CLV_THINNEST_LEAF, parts);
    clv_plane bevel;
    if (!section || splitter->purpose == CLV_FOR_FILL ||
        !clv_wedge_needs_bevel(&space->cell, plane, section, &bevel))
        return section;
    const clv_winding *across = cut_freely(build, &space->cell, &bevel, node, parts);
    return across ? across : section;
}

static void start_sides(const node_region *space, const clv_cell parts[2], clv_tree_node *node,
                        node_region sides[2]) {
    for (uint32_t side = 0; side < 2; side++)
        sides[side] = (node_region){
            .cell = parts[side], .depth = space->depth + 1, .headway = space->headway, .parent = node};
}

/* Whether a region is a cluster, if it is open and nothing more is done. */
static bool ends_structure(const node_region *space) {
    return space->parent && space->parent->structural &&
           (!space->count || clv_first_priority(space->facets, space->count) > CLV_PRIORITY_STRUCTURE);
}

/* Halves a cluster that is long. That cuts no face of the structure, as those are on nodes above it. */
static bool halve_cluster(subtree_task *build, const node_region *space, clv_tree_node *node,
                          node_region sides[2]) {
    const clv_tree_plan *plan = build->plan;
    if (space->halvings >= plan->halvings) return false;
    const clv_vec size = clv_bounds_size(&space->cell.bounds);
    const uint32_t axis = clv_major_axis(size);
    if (size.at[axis] <= LONG_CLUSTER || !ends_structure(space) ||
        (!space->count && clv_is_opaque(plan->kind_at(plan->user, clv_cell_sample(&space->cell)))))
        return false;
    const clv_plane across = {clv_axis(axis),
                              floor(clv_bounds_centre(&space->cell.bounds).at[axis]) + CLV_OFF_GRID_HALVING};
    clv_cell parts[2];
    if (!cut_freely(build, &space->cell, &across, node, parts)) return false;
    node->structural = true;
    start_sides(space, parts, node, sides);
    sides[CLV_FRONT].halvings = sides[CLV_BACK].halvings = space->halvings + 1;
    return share_facets(build, space, node, sides);
}

/* Picks the node's plane and cuts the cell with it. False where no facet is left that cuts it. */
static bool split_cell(subtree_task *build, node_region *space, clv_tree_node *node, node_region sides[2]) {
    const clv_splitter *splitter = &build->plan->splitter;
    if (halve_cluster(build, space, node, sides)) return true;
    while (space->facets && space->count) {
        const clv_choice chosen = clv_choose_splitter(splitter, &build->scratch, space->facets, space->count,
                                                      &space->cell, &space->headway);
        clv_cell parts[2];
        const clv_winding *section = cut_cell(build, space, &chosen, node, parts);
        if (section) {
            if (splitter->purpose == CLV_FOR_FILL) node->section = clv_winding_copy(&build->arena, section);
            start_sides(space, parts, node, sides);
            return share_facets(build, space, node, sides);
        }
        clv_facet *stray = &space->facets[chosen.facet];
        if (is_drawn(splitter, stray)) keep_on_node(build, *stray, node);
        *stray = space->facets[--space->count];
    }
    return false;
}

static void start_task(subtree_task *parent, const node_region *space, clv_tree_node *node);

static bool has_failed(const subtree_task *build) {
    return build->scratch.exhausted || build->arena.exhausted || build->tree->too_deep;
}

/* Only a side with few facets is a recursive call, so the stack stays small however deep the tree is. */
static void build_subtree(subtree_task *build, node_region space, clv_tree_node *node) {
    const clv_mark mark = clv_arena_mark(&build->scratch);
    for (uint32_t levels = 1; !has_failed(build); levels++) {
        *node = (clv_tree_node){.parent = space.parent, .bounds = space.cell.bounds, .number = CLV_NONE};
        node_region sides[2];
        clv_tree_node *children =
            split_cell(build, &space, node, sides) ? CLV_ALLOC(&build->arena, clv_tree_node, 2) : NULL;
        if (!children) {
            node->structural = false;
            /* No facet passes through a leaf, so one point stands for all of it. */
            const clv_vec sample = clv_cell_sample(&space.cell);
            node->kind = build->plan->kind_at(build->plan->user, sample);
            if (build->plan->mixing && clv_lists_faces(node) && node->kind != CLV_BRUSH_AIR)
                node->mixture = clv_mixture_at(build->plan->mixing, sample);
            break;
        }
        if (space.depth >= CLV_MAX_DEPTH) build->tree->too_deep = true;
        node->children[CLV_FRONT] = &children[CLV_FRONT];
        node->children[CLV_BACK] = &children[CLV_BACK];
        const uint32_t smaller = sides[CLV_BACK].count < sides[CLV_FRONT].count;
        if (sides[smaller].count >= FACETS_PER_TASK)
            start_task(build, &sides[smaller], &children[smaller]);
        else
            build_subtree(build, sides[smaller], &children[smaller]);
        space = sides[!smaller];
        node = &children[!smaller];
        if (levels == LEVELS_PER_TASK) {
            start_task(build, &space, node);
            break;
        }
    }
    clv_arena_rewind(&build->scratch, mark);
}

typedef struct {
    subtree_task build;
    node_region space;
    clv_tree_node *node;
} pending_subtree;

static void run_task(void *user, uint32_t index) {
    (void)index;
    pending_subtree own = *(const pending_subtree *)user; /* which may be in the scratch that is freed here */
    subtree_task *build = &own.build;
    build_subtree(build, own.space, own.node);
    clv_arena_retire(&build->scratch, &build->arena);
    clv_acquire(&build->tree->arena_lock);
    clv_arena_absorb(build->tree->arena, &build->arena);
    clv_release(&build->tree->arena_lock);
}

static void run_root_task(void *user) {
    run_task(user, 0);
}

static void start_task(subtree_task *parent, const node_region *space, clv_tree_node *node) {
    clv_arena scratch = {0};
    node_region own = *space;
    own.cell = clv_cell_copy(&scratch, &space->cell);
    own.facets = clv_duplicate(&scratch, space->facets, space->count * sizeof(clv_facet));
    for (uint32_t i = 0; own.facets && i < own.count; i++)
        if (own.facets[i].borrowed) own.facets[i].winding = clv_winding_copy(&scratch, own.facets[i].winding);
    pending_subtree *task = CLV_ALLOC(&scratch, pending_subtree, 1);
    if (!task) {
        clv_arena_retire(&scratch, &parent->arena);
        return;
    }
    *task = (pending_subtree){{parent->plan, parent->tree, .scratch = scratch}, own, node};
    clv_spawn(run_task, task, 0);
}

/* On one thread, so that the numbers are always the same. */
static bool number_free_planes(const clv_tree_plan *plan, clv_tree_node *node) {
    if (clv_is_leaf(node)) return true;
    if (node->free) node->plane = clv_plane_add(plan->planes, *node->free);
    return node->plane != CLV_NONE && number_free_planes(plan, node->children[CLV_FRONT]) &&
           number_free_planes(plan, node->children[CLV_BACK]);
}

clv_tree_node *clv_partition(clv_arena *arena, const clv_tree_plan *plan, clv_facets *facets) {
    clv_tree_node *root = CLV_ALLOC(arena, clv_tree_node, 1);
    const node_region space = {clv_cell_of_box(arena, plan->space), facets->at, facets->count,
                               .headway = {facets->count, 0}};
    whole_tree tree = {.arena = arena};
    if (arena->exhausted) return NULL;
    clv_task_group(run_root_task, &(pending_subtree){{.plan = plan, .tree = &tree}, space, root});
    facets->count = 0;
    if (arena->exhausted || tree.too_deep) return NULL;
    if (!number_free_planes(plan, root)) arena->exhausted = true;
    if (arena->exhausted) return NULL;
    if (plan->splitter.purpose != CLV_FOR_FILL)
        clv_prune(arena, plan->planes->list.at, root, plan->splitter.purpose);
    return arena->exhausted ? NULL : root;
}
