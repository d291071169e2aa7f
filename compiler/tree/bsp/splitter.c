#include "tree/bsp/splitter.h"

#include "base/bits.h"
#include "tree/bsp/split_rules.h"
#include "tree/bsp/tally.h"

#include <string.h>

/* A plane's cost is counted in facets split. */
typedef struct {
    uint32_t candidates;    /* the most planes that are scored at one node */
    uint32_t samples;       /* the most facets that they are scored against */
    uint32_t fewest_halved; /* facets at a node, for it to consider a plane that is no facet's */
    uint32_t patience; /* levels that may pass without headway, before such a plane is taken at any cost */
    double imbalance;  /* for each facet that one side has more than the other */
    double used;       /* gained for each facet that lies in the plane */
    double cover;      /* gained, times the root of the count, where its facets wall off the whole cell */
    double slanted;    /* for a plane that is not axial, times the root of the count */
    double lesser;     /* a split of a later priority's facet */
    double halving;    /* for a plane that is no facet's, times the root of the count */
} weights;

static const weights weights_for[] = {
    [CLV_FOR_FILL] = {16, 128, 64, 6, 0.05, 0.3, 1, 0.2, 1, 1},
    [CLV_FOR_DRAWING] = {48, 1024, 128, 24, 0.05, 0.5, 2, 0.3, 0.5, 3},
    [CLV_FOR_HULL] = {32, 512, 32, 10, 0.05, 0.5, 1, 0.1, 1, 1},
};

static weights weights_of(const clv_splitter *splitter) {
    weights chosen = weights_for[splitter->purpose];
    if (!splitter->choice) return chosen;
    chosen.imbalance *= splitter->choice->weights.balance;
    chosen.used *= splitter->choice->weights.coplanar;
    chosen.cover *= splitter->choice->weights.cover;
    chosen.slanted *= splitter->choice->weights.slant;
    return chosen;
}

typedef struct {
    uint32_t facet; /* the first on the plane */
    uint32_t count; /* of all that lie in it */
    float area;
} candidate;

/* One candidate for each plane of the priority. Returns how many. */
static uint32_t gather(clv_arena *scratch, const clv_facet *facets, uint32_t count, uint32_t last_priority,
                       candidate *found) {
    /* A hash table of two to four slots a facet, each 0 or one more than an index into `found`. */
    const uint32_t mask = (4u << clv_highest_bit(count)) - 1;
    uint32_t *slots = CLV_ZEROED(scratch, uint32_t, (size_t)mask + 1), planes = 0;
    for (uint32_t i = 0; slots && i < count; i++) {
        if (facets[i].priority > last_priority) continue;
        const uint32_t pair = facets[i].plane >> 1;
        uint32_t at = pair * 2654435761u >> 8 & mask;
        while (slots[at] && facets[found[slots[at] - 1].facet].plane >> 1 != pair) at = (at + 1) & mask;
        if (!slots[at]) {
            found[planes] = (candidate){i, 0, 0};
            slots[at] = ++planes;
        }
        found[slots[at] - 1].count++;
        found[slots[at] - 1].area += facets[i].area;
    }
    return planes;
}

/* Cuts the list down to the largest of each of `most` interleaved runs, which keeps both big and far-flung
 * planes. */
static uint32_t thin_out(candidate *candidates, uint32_t count, uint32_t most) {
    if (count <= most) return count;
    for (uint32_t run = 0; run < most; run++) {
        candidate best = {.area = -1};
        for (uint32_t i = run; i < count; i += most)
            if (candidates[i].area > best.area) best = candidates[i];
        candidates[run] = best;
    }
    return most;
}

/* An even sample of a node's facets. */
typedef struct {
    const clv_facet **facets;
    clv_box_group *boxes;
    uint8_t *across; /* space for clv_tally_boxes to write */
    uint32_t count;
    double scale; /* facets that each stands for */
} sample;

static sample take_sample(clv_arena *scratch, const clv_facet *facets, uint32_t count,
                          uint32_t first_priority, uint32_t last_priority, uint32_t most) {
    uint32_t members = 0;
    for (uint32_t i = 0; i < count; i++)
        members += facets[i].priority >= first_priority && facets[i].priority <= last_priority;
    const uint32_t stride = members / most + 1, groups = members / stride / 8 + 1;
    sample taken = {CLV_ALLOC(scratch, const clv_facet *, 8 * (size_t)groups),
                    CLV_ALLOC(scratch, clv_box_group, groups), CLV_ALLOC(scratch, uint8_t, groups), 0,
                    stride};
    if (!taken.facets || !taken.boxes || !taken.across) return (sample){0};
    memset(&taken.boxes[groups - 1], 0, sizeof *taken.boxes);
    for (uint32_t i = 0, wait = 0; members && i < count; i++) {
        if (facets[i].priority < first_priority || facets[i].priority > last_priority || wait--) continue;
        wait = stride - 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            taken.boxes[taken.count / 8].centre[axis][taken.count % 8] = facets[i].centre[axis];
            taken.boxes[taken.count / 8].half[axis][taken.count % 8] = facets[i].half[axis];
        }
        taken.facets[taken.count++] = &facets[i];
    }
    return taken;
}

/* Bounds decide for an axial plane. For any other, the facets whose bounds it crosses are looked at. */
static clv_tally tally(const clv_splitter *splitter, const sample *among, const clv_plane *plane) {
    clv_tally sides = CLV_WIDE_PICK(clv_tally_boxes, splitter->portable_kernels)(among->boxes, among->count,
                                                                                 plane, among->across);
    if (!sides.across || clv_is_axial(plane->normal)) return sides;
    sides.across = 0;
    for (uint32_t group = 0; 8 * group < among->count; group++) {
        for (uint32_t lanes = among->across[group]; lanes; lanes &= lanes - 1) {
            const clv_interval heights =
                clv_winding_heights(among->facets[8 * group + clv_lowest_bit(lanes)]->winding, plane);
            const bool front = heights.high > CLV_TOUCHING, back = heights.low < -CLV_TOUCHING;
            sides.front += front && !back;
            sides.back += back && !front;
            sides.across += front && back;
        }
    }
    return sides;
}

/* Roughly the area of a cut through the cell. */
static double section_area(const clv_cell *cell, clv_vec normal) {
    const clv_vec size = clv_bounds_size(&cell->bounds);
    return size.x * size.y * size.z / clv_dot(clv_abs(normal), size);
}

/* A node's facets, and the priority that its plane must come from. */
typedef struct {
    const clv_facet *facets;
    uint32_t count, priority;
    const clv_cell *cell;
    bool stalled;
} node_contents;

/* Across the widest spread of the facets' centres, at their mean. It keeps off the grid, and so off their
 * planes. */
static clv_plane halving_plane(const sample *among) {
    clv_bounds spread = clv_no_bounds();
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < among->count; i++) {
        const float *at = among->facets[i]->centre;
        const clv_vec centre = clv_xyz(at[0], at[1], at[2]);
        clv_bounds_add(&spread, centre);
        sum = clv_add(sum, centre);
    }
    const uint32_t axis = clv_major_axis(clv_bounds_size(&spread));
    return (clv_plane){clv_axis(axis), floor(sum.at[axis] / among->count) + CLV_OFF_GRID_HALVING};
}

/* The cost of splitting a sample, by how its facets fall. */
static double cost_of_sides(const weights *weight, const sample *among, clv_tally sides) {
    return among->scale * (sides.across + weight->imbalance * fabs((double)sides.front - sides.back));
}

/* On a round or an all but flat surface, each facet's plane takes off only that facet, or cuts through all
 * the others. A plane across the middle then keeps the tree shallow. Returns its cost, or INFINITY where it
 * is no use. */
static double try_halving(const clv_splitter *splitter, const weights *weight, const node_contents *node,
                          const sample *peers, clv_plane *plane) {
    const double count = peers->count * peers->scale;
    if (count < weight->fewest_halved || node->priority == CLV_PRIORITY_HINT) return INFINITY;
    *plane = halving_plane(peers);
    const clv_tally sides = tally(splitter, peers, plane);
    if (sides.front <= peers->count / 8 || sides.back <= peers->count / 8) return INFINITY;
    return node->stalled ? -INFINITY : weight->halving * sqrt(count) + cost_of_sides(weight, peers, sides);
}

/* Each later term of a cost only adds, so a candidate is given up as soon as it has lost. */
static clv_choice cheapest(const clv_splitter *splitter, const weights *weight, clv_arena *scratch,
                           const node_contents *node, const candidate *candidates, uint32_t count) {
    const uint32_t last_peer = node->priority == CLV_PRIORITY_HINT ? CLV_PRIORITY_STRUCTURE : node->priority;
    const sample peers = take_sample(scratch, node->facets, node->count, 0, last_peer, weight->samples);
    const sample lesser = take_sample(scratch, node->facets, node->count, last_peer + 1, CLV_PRIORITY_DETAIL,
                                      weight->samples / 2);
    const double size = sqrt(peers.count * peers.scale);
    clv_choice best = {.facet = candidates[0].facet};
    double least = try_halving(splitter, weight, node, &peers, &best.halving);
    best.halves = least < INFINITY;
    for (const candidate *option = candidates; option < candidates + count; option++) {
        const clv_plane *plane = &splitter->planes[node->facets[option->facet].plane];
        const double slant = clv_is_axial(plane->normal) ? 0 : weight->slanted * size;
        const double covered = clv_min(option->area / section_area(node->cell, plane->normal), 1);
        double cost = slant - weight->used * option->count - weight->cover * size * covered;
        if (cost >= least) continue;
        cost += cost_of_sides(weight, &peers, tally(splitter, &peers, plane));
        if (cost < least && lesser.count)
            cost += weight->lesser * lesser.scale * tally(splitter, &lesser, plane).across;
        if (cost >= least) continue;
        least = cost;
        best = (clv_choice){.facet = option->facet};
    }
    return best;
}

clv_choice clv_choose_splitter(const clv_splitter *splitter, clv_arena *scratch, const clv_facet *facets,
                               uint32_t count, const clv_cell *cell, clv_headway *headway) {
    if (clv_has_split_rule(splitter->choice))
        return (clv_choice){.facet = clv_split_by_rule(splitter->choice, scratch, splitter->planes, facets,
                                                       count, &cell->bounds)};
    const weights weight = weights_of(splitter);
    const uint32_t priority =
        splitter->purpose == CLV_FOR_FILL ? CLV_PRIORITY_BURIED : clv_first_priority(facets, count);
    const clv_mark mark = clv_arena_mark(scratch);
    candidate *candidates = CLV_ALLOC(scratch, candidate, count);
    if (!candidates) return (clv_choice){0};
    headway->levels++;
    if (count < headway->count - headway->count / 4) *headway = (clv_headway){count, 0};
    const bool stalled = headway->levels > weight.patience;
    const uint32_t choices =
        thin_out(candidates, gather(scratch, facets, count, priority, candidates), weight.candidates);
    clv_choice best = {.facet = choices ? candidates[0].facet : 0};
    if (choices > 1)
        best = cheapest(splitter, &weight, scratch, &(node_contents){facets, count, priority, cell, stalled},
                        candidates, choices);
    clv_arena_rewind(scratch, mark);
    return best;
}
