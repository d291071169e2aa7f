#include "tree/bsp/split_rules.h"

#include "base/table.h"

static double cost_by_rule(clv_split_rule rule, const clv_split *split) {
    const double total = (double)split->front + split->back + split->cut + split->coplanar + 1;
    const double uneven = fabs((double)split->front - split->back);
    /* Each second term is under 1, so it only breaks ties. */
    if (rule == CLV_SPLIT_BALANCED) return uneven + split->cut / total;
    return split->cut + uneven / total + (rule == CLV_SPLIT_AXIAL && !split->axial ? total : 0);
}

static clv_interval heights_over(const clv_plane *plane, const clv_facet *facet) {
    const double height = clv_facet_clear_height(facet, plane);
    return height != 0 ? (clv_interval){height, height} : clv_winding_heights(facet->winding, plane);
}

static clv_split describe(const clv_plane *planes, uint32_t id, const clv_facet *facets, uint32_t count,
                          const clv_bounds *node) {
    const clv_plane *plane = &planes[id];
    clv_split split = {.normal = clv_narrow(plane->normal),
                       .dist = (float)plane->dist,
                       .axial = clv_is_axial(plane->normal),
                       .node = clv_narrow_bounds(*node)};
    for (const clv_facet *facet = facets; facet < facets + count; facet++) {
        if (facet->plane >> 1 == id >> 1) {
            split.coplanar++;
            split.area += facet->area;
            continue;
        }
        const clv_interval heights = heights_over(plane, facet);
        const bool front = heights.high > CLV_TOUCHING, back = heights.low < -CLV_TOUCHING;
        split.cut += front && back;
        split.front += front && !back;
        split.back += !front;
    }
    return split;
}

/* The first facet on each plane of the earliest priority. */
static clv_indices list_candidates(clv_arena *scratch, const clv_facet *facets, uint32_t count) {
    const clv_split_priority priority = clv_first_priority(facets, count);
    clv_indices candidates = {0};
    clv_table listed = {0};
    for (uint32_t i = 0; i < count; i++)
        if (facets[i].priority == priority && clv_table_find(&listed, facets[i].plane >> 1) == CLV_NONE &&
            clv_table_add(scratch, &listed, facets[i].plane >> 1, i))
            CLV_PUSH(scratch, candidates, i);
    return candidates;
}

uint32_t clv_split_by_rule(const clv_split_options *options, clv_arena *scratch, const clv_plane *planes,
                           const clv_facet *facets, uint32_t count, const clv_bounds *node) {
    const clv_mark mark = clv_arena_mark(scratch);
    const clv_indices candidates = list_candidates(scratch, facets, count);
    uint32_t best = candidates.count ? candidates.at[0] : 0;
    if (candidates.count > 1 && !options->cost && options->rule == CLV_SPLIT_RANDOM) {
        /* The node itself seeds the draw, so the order in which threads reach nodes does not matter. */
        const uint64_t draw =
            clv_hash_mix(clv_hash_mix(clv_hash_bytes(node, sizeof *node), count), options->seed);
        best = candidates.at[clv_hash_mix(draw, 0) % candidates.count];
    } else if (candidates.count > 1 && (options->cost || options->rule != CLV_SPLIT_FIRST)) {
        double least = INFINITY;
        CLV_EACH (const uint32_t, candidate, candidates) {
            const clv_split split = describe(planes, facets[*candidate].plane & ~1u, facets, count, node);
            const double cost =
                options->cost ? options->cost(options->user, &split) : cost_by_rule(options->rule, &split);
            if (!(cost < least)) continue;
            least = cost;
            best = *candidate;
        }
    }
    clv_arena_rewind(scratch, mark);
    return best;
}
