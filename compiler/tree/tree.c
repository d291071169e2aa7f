#include "tree/tree.h"

#include "tree/planes.h"

/* A smaller subtree is not worth a task of its own. */
enum { FACETS_PER_TASK = 192 };

/* A needle's corners all lie this near one line. */
#define NEEDLE_RADIUS (4 * CLV_HAIRLINE)

/* One task. It owns what it reads, so that no task waits for another. */
typedef struct {
    const clv_tree_plan *plan;
    clv_arena *whole_tree; /* shared: takes over `arena` at the end */
    clv_arena arena, scratch;
} builder;

/* The part of space that a node is for. */
typedef struct {
    clv_cell cell;
    clv_facet *facets;
    uint32_t count;
} region;

static clv_vec farthest_corner(const clv_cell *cell, clv_vec from) {
    clv_vec farthest = from;
    double most = 0;
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        const clv_vec offset = clv_sub(cell->corners[i], from);
        if (clv_dot(offset, offset) <= most) continue;
        most = clv_dot(offset, offset);
        farthest = cell->corners[i];
    }
    return farthest;
}

static bool is_needle(const clv_cell *cell) {
    const clv_vec end = farthest_corner(cell, cell->corners[0]),
                  line = clv_unit(clv_sub(end, cell->corners[0]));
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        const clv_vec offset = clv_cross(clv_sub(cell->corners[i], end), line);
        if (clv_dot(offset, offset) > NEEDLE_RADIUS * NEEDLE_RADIUS) return false;
    }
    return true;
}

static bool is_thin(const clv_cell *cell) {
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        uint32_t corner = 0;
        while (corner < cell->corner_count &&
               clv_height(&cell->planes[i], cell->corners[corner]) > -2 * CLV_HAIRLINE)
            corner++;
        if (corner == cell->corner_count) return true;
    }
    return false;
}

static bool is_pinched(const clv_cell *cell) {
    for (const clv_plane *a = cell->planes; a < cell->planes + cell->plane_count; a++) {
        for (const clv_plane *b = cell->planes; b < a; b++) {
            if (clv_dot(a->normal, b->normal) > -0.99) continue;
            const clv_plane gap = {clv_add(a->normal, b->normal), a->dist + b->dist};
            if (clv_heights(&gap, cell->corners, cell->corner_count).high > -CLV_HAIRLINE) return true;
        }
    }
    return false;
}

/* No facet passes through a leaf, so one point speaks for it. But a hairline crack is filled and has
 * no facet at its mouth: a thin leaf that runs from one into the open must not become a wall there. */
static void make_leaf(const clv_tree_plan *plan, const clv_cell *cell, clv_tree_node *leaf) {
    const clv_vec inside = clv_cell_sample(cell);
    leaf->substance = plan->substance_at(plan->context, inside);
    if (plan->splitter.purpose == CLV_FOR_SURVEY) {
        leaf->slender = !clv_seals(leaf->substance) && (is_needle(cell) || is_thin(cell));
        leaf->pinched = !clv_seals(leaf->substance) && is_pinched(cell);
    } else if (clv_is_opaque(leaf->substance) && is_thin(cell)) {
        for (uint32_t i = 0; i < cell->corner_count && clv_is_opaque(leaf->substance); i++) {
            const clv_substance there =
                plan->substance_at(plan->context, clv_along(inside, clv_sub(cell->corners[i], inside), 0.95));
            if (!clv_is_opaque(there)) leaf->substance = there;
        }
    }
}

static void keep_on_node(builder *build, clv_facet facet, clv_tree_node *node) {
    if (facet.borrowed) facet.winding = clv_winding_copy(&build->arena, facet.winding);
    if (facet.winding) node->facets.at[node->facets.count++] = facet;
}

/* Where a facet goes, after CLV_FRONT and CLV_BACK. */
enum { ACROSS = 2, ON_NODE, NOWHERE, PLACES };

/* Even the thinnest sliver is kept: it may be all that crosses a thin leaf. */
static uint8_t place_of(const clv_splitter *splitter, const clv_facet *facet, uint32_t id) {
    const clv_plane *plane = &splitter->planes[id];
    const double height = clv_height(plane, clv_xyz(facet->centre[0], facet->centre[1], facet->centre[2]));
    const double reach =
        clv_dot(clv_abs(plane->normal), clv_xyz(facet->half[0], facet->half[1], facet->half[2]));
    if (fabs(height) > reach + 1) return height < 0;
    if ((facet->plane & ~1u) == id)
        return splitter->purpose == CLV_FOR_DRAWING && facet->mapping != CLV_NONE ? ON_NODE : NOWHERE;
    const clv_plane knife = clv_plane_crossing(plane, &splitter->planes[facet->plane]);
    const clv_interval heights = clv_winding_heights(facet->winding, &knife);
    return heights.high <= CLV_ROUNDING ? CLV_BACK : heights.low >= -CLV_ROUNDING ? CLV_FRONT : ACROSS;
}

static void split_facet(builder *build, clv_facet facet, const clv_tree_node *node, region sides[2]) {
    const clv_plane *planes = build->plan->splitter.planes;
    const clv_plane knife = clv_plane_crossing(&planes[node->plane], &planes[facet.plane]);
    const clv_winding *parts[2];
    clv_winding_split(&build->scratch, facet.winding, &knife, CLV_ROUNDING, parts);
    facet.borrowed = true;
    for (uint32_t side = 0; side < 2; side++)
        if (parts[side]) sides[side].facets[sides[side].count++] = clv_facet_reshaped(facet, parts[side]);
}

/* The larger side takes over the region's list. False when memory runs out. */
static bool share_facets(builder *build, const region *space, clv_tree_node *node, region sides[2]) {
    uint8_t *places = CLV_ALLOC(&build->scratch, uint8_t, space->count);
    uint32_t counts[PLACES] = {0};
    if (!places) return false;
    for (uint32_t i = 0; i < space->count; i++)
        counts[places[i] = place_of(&build->plan->splitter, &space->facets[i], node->plane)]++;
    const uint32_t smaller = counts[CLV_BACK] < counts[CLV_FRONT];
    sides[!smaller].facets = space->facets;
    sides[smaller].facets = CLV_ALLOC(&build->scratch, clv_facet, counts[smaller] + counts[ACROSS]);
    node->facets = (clv_facets){CLV_ALLOC(&build->arena, clv_facet, counts[ON_NODE]), 0, counts[ON_NODE]};
    if (!sides[smaller].facets || !node->facets.at) return false;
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

/* Picks the node's plane and cuts the cell with it. False where no facet is left that cuts it. */
static bool split_cell(builder *build, region *space, clv_tree_node *node, region sides[2]) {
    const clv_splitter *splitter = &build->plan->splitter;
    while (space->facets && space->count) {
        const uint32_t chosen =
            clv_choose_splitter(splitter, &build->scratch, space->facets, space->count, &space->cell);
        node->plane = space->facets[chosen].plane & ~1u;
        node->structural = space->facets[chosen].tier <= CLV_TIER_STRUCTURE;
        clv_cell parts[2];
        const clv_winding *section = clv_cell_split(&build->scratch, &space->cell,
                                                    &splitter->planes[node->plane], CLV_THINNEST_LEAF, parts);
        if (section) {
            if (splitter->purpose == CLV_FOR_SURVEY ||
                (splitter->purpose == CLV_FOR_DRAWING && node->structural))
                node->section = clv_winding_copy(&build->arena, section);
            for (uint32_t side = 0; side < 2; side++) sides[side] = (region){.cell = parts[side]};
            return share_facets(build, space, node, sides);
        }
        space->facets[chosen] = space->facets[--space->count];
    }
    return false;
}

static void start_task(const clv_tree_plan *plan, clv_arena *whole_tree, const region *space,
                       clv_tree_node *node);

static void build_node(builder *build, region *space, clv_tree_node *node) {
    if (build->scratch.exhausted || build->arena.exhausted) return;
    const clv_mark mark = clv_arena_mark(&build->scratch);
    *node = (clv_tree_node){.bounds = space->cell.bounds, .number = CLV_NONE};
    region sides[2];
    clv_tree_node *children =
        split_cell(build, space, node, sides) ? CLV_ALLOC(&build->arena, clv_tree_node, 2) : NULL;
    if (children) {
        node->children[CLV_FRONT] = &children[CLV_FRONT];
        node->children[CLV_BACK] = &children[CLV_BACK];
        const uint32_t smaller = sides[CLV_BACK].count < sides[CLV_FRONT].count;
        if (sides[smaller].count >= FACETS_PER_TASK)
            start_task(build->plan, build->whole_tree, &sides[smaller], &children[smaller]);
        else
            build_node(build, &sides[smaller], &children[smaller]);
        build_node(build, &sides[!smaller], &children[!smaller]);
    } else {
        node->structural = false;
        make_leaf(build->plan, &space->cell, node);
    }
    clv_arena_rewind(&build->scratch, mark);
}

static void run_task(builder *build, region *space, clv_tree_node *node) {
    build_node(build, space, node);
    clv_arena_retire(&build->scratch, &build->arena);
#pragma omp critical(clv_shared_arena)
    clv_arena_absorb(build->whole_tree, &build->arena);
}

static void start_task(const clv_tree_plan *plan, clv_arena *whole_tree, const region *space,
                       clv_tree_node *node) {
    builder build = {.plan = plan, .whole_tree = whole_tree};
    region own = {clv_cell_copy(&build.scratch, &space->cell),
                  clv_duplicate(&build.scratch, space->facets, space->count * sizeof(clv_facet)),
                  space->count};
    for (uint32_t i = 0; own.facets && i < own.count; i++)
        if (own.facets[i].borrowed)
            own.facets[i].winding = clv_winding_copy(&build.scratch, own.facets[i].winding);
#pragma omp task firstprivate(build, own, node)
    run_task(&build, &own, node);
}

static bool are_one_leaf(const clv_tree_node *node, clv_tree_purpose purpose) {
    const clv_tree_node *front = node->children[CLV_FRONT], *back = node->children[CLV_BACK];
    if (!clv_is_leaf(front) || !clv_is_leaf(back)) return false;
    if (clv_substance_contents(front->substance) != clv_substance_contents(back->substance)) return false;
    if (clv_is_opaque(front->substance) && clv_is_opaque(back->substance)) return true;
    return purpose == CLV_FOR_HULL ||
           (front->substance == back->substance && !node->structural && !node->facets.count);
}

static void prune(clv_tree_node *node, clv_tree_purpose purpose) {
    if (clv_is_leaf(node)) return;
    prune(node->children[CLV_FRONT], purpose);
    prune(node->children[CLV_BACK], purpose);
    if (are_one_leaf(node, purpose))
        *node = (clv_tree_node){
            .bounds = node->bounds, .substance = node->children[CLV_FRONT]->substance, .number = CLV_NONE};
}

clv_tree_node *clv_tree_build(clv_arena *arena, const clv_tree_plan *plan, clv_facets *facets) {
    clv_tree_node *root = CLV_ALLOC(arena, clv_tree_node, 1);
    region space = {clv_cell_of_box(arena, plan->space), facets->at, facets->count};
    if (arena->exhausted) return NULL;
#pragma omp taskgroup
    run_task(&(builder){.plan = plan, .whole_tree = arena}, &space, root);
    facets->count = 0;
    if (arena->exhausted) return NULL;
    if (plan->splitter.purpose != CLV_FOR_SURVEY) prune(root, plan->splitter.purpose);
    return root;
}

const clv_tree_node *clv_tree_leaf_at(const clv_tree_node *node, const clv_plane *planes, clv_vec point) {
    while (!clv_is_leaf(node)) node = node->children[clv_height(&planes[node->plane], point) < 0];
    return node;
}

bool clv_tree_visit_bordering(const clv_leaf_search *search, clv_tree_node *node,
                              const clv_winding *polygon) {
    while (!clv_is_leaf(node)) {
        const clv_plane *plane = &search->planes[node->plane];
        const clv_winding *parts[2] = {NULL, NULL};
        if (node->plane == (search->plane & ~1u)) {
            parts[search->plane & 1] = polygon;
        } else {
            const clv_plane knife = clv_plane_crossing(plane, &search->planes[search->plane]);
            clv_winding_split(search->scratch, polygon, &knife, CLV_ROUNDING, parts);
        }
        const double cosine = clv_dot(plane->normal, search->planes[search->plane].normal);
        if (fabs(cosine) > 0.99) { /* the leaf beyond a thin one borders it too */
            const clv_interval heights = clv_winding_heights(polygon, plane);
            if (heights.low < CLV_HAIRLINE && heights.high > -CLV_HAIRLINE) parts[cosine < 0] = polygon;
        }
        const uint32_t side = parts[CLV_BACK] != NULL;
        if (side && parts[CLV_FRONT] &&
            clv_tree_visit_bordering(search, node->children[CLV_FRONT], parts[CLV_FRONT]))
            return true;
        polygon = parts[side];
        node = node->children[side];
        if (!polygon) return false;
    }
    return search->visit(search->context, node);
}

void clv_tree_list_nodes(clv_arena *arena, clv_tree_node *node, bool (*is_wanted)(const clv_tree_node *),
                         clv_tree_nodes *nodes) {
    if (clv_is_leaf(node)) return;
    if (is_wanted(node)) CLV_PUSH(arena, *nodes, node);
    clv_tree_list_nodes(arena, node->children[CLV_FRONT], is_wanted, nodes);
    clv_tree_list_nodes(arena, node->children[CLV_BACK], is_wanted, nodes);
}

uint32_t clv_tree_count_nodes(const clv_tree_node *node) {
    return clv_is_leaf(node) ? 0
                             : 1 + clv_tree_count_nodes(node->children[CLV_FRONT]) +
                                   clv_tree_count_nodes(node->children[CLV_BACK]);
}
