#include "light/rays/fans.h"

#include "geometry/bvh.h"

enum { STACK_SIZE = CLV_LANES * CLV_BVH_MAX_DEPTH };

/* ---- going down the tree ---- */

typedef struct {
    int32_t child;
    uint32_t ways; /* a bit for each that meets it */
    float gap;
} visit;

/* Stacks the children that a box meets as it goes any of some ways, with the nearest on top. */
CLV_HOT visit *stack_children(const clv_caster_node *node, const clv_box *from, const clv_fan *fan,
                              const float *longest, uint32_t ways, visit *top) {
    const vec8 low = minus8((vec8){node->planes[0], node->planes[1], node->planes[2]}, splat3(from->max)),
               high = minus8((vec8){node->planes[3], node->planes[4], node->planes[5]}, splat3(from->min));
    clv_i8 met = {0};
    for (; ways; ways &= ways - 1) {
        const uint32_t way = clv_lowest_bit(ways);
        const vec8 inverse = splat3(fan->inverses[way]);
        const vec8 one = {low.x * inverse.x, low.y * inverse.y, low.z * inverse.z},
                   other = {high.x * inverse.x, high.y * inverse.y, high.z * inverse.z};
        const vec8 in = min3(one, other), out = max3(one, other);
        const clv_f8 first = clv_max8(clv_max8(in.x, in.y), clv_max8(in.z, clv_splat(0))),
                     last = clv_min8(clv_min8(out.x, out.y), clv_min8(out.z, clv_splat(longest[way])));
        met |= ~clv_less8(last, first) & clv_splat_int((int32_t)(ways & -ways));
    }
    const vec8 apart = max3(max3(low, scaled8(high, clv_splat(-1))), (vec8){0});
    const clv_f8 gaps = dots8(apart, apart);
    const visit *base = top;
    /* An empty lane's box is inside out. */
    for (uint32_t lanes = clv_lane_bits(~clv_equal8(met, clv_splat_int(0)) & ~clv_less8(high.x, low.x));
         lanes; lanes &= lanes - 1) {
        const uint32_t lane = clv_lowest_bit(lanes);
        const visit child = {node->children[lane], (uint32_t)met[lane], clv_lane(&gaps, lane)};
        visit *to = top++;
        for (; to > base && to[-1].gap < child.gap; to--) *to = to[-1];
        *to = child;
    }
    return top;
}

CLV_HOT uint32_t all_ways(const clv_fan *fan) {
    return (uint32_t)(((uint64_t)1 << fan->count) - 1);
}

/* ---- from one point ---- */

CLV_HOT void clip_rays(const clv_caster *caster, uint32_t number, clv_vec3 from, const clv_fan *fan,
                       uint32_t ways, clv_fan_hits *hits) {
    const float depth = caster->dist - dot(from, caster->normal);
    const clv_f8 inside = dot8(&caster->inward, from) - caster->offsets;
    for (; ways; ways &= ways - 1) {
        const uint32_t way = clv_lowest_bit(ways);
        const clv_vec3 heading = fan->ways[way];
        const float time = depth / dot(heading, caster->normal), length = hits->lengths[way];
        const clv_f8 times = clv_splat(time),
                     least = clv_min8(inside + times * dot8(&caster->inward, heading), times);
        bool hit =
            clv_lane_bits(clv_less8(clv_splat(0), least) & clv_less8(times, clv_splat(length))) == UINT8_MAX;
        if (caster->mask) hit = hit && clv_is_opaque_at(caster->mask, along(from, heading, time));
        /* A branch here would be wrong half of the time. */
        hits->lengths[way] = (const float[]){length, time}[hit];
        hits->casters[way] = (const uint32_t[]){hits->casters[way], number}[hit];
    }
}

void CLV_WIDE(clv_cast_fan)(const clv_caster_tree *tree, clv_vec3 from, const clv_fan *fan,
                            clv_ray_filter filter, clv_fan_hits *hits) {
    for (uint32_t i = 0; i < CLV_FAN_WAYS; i++) {
        hits->lengths[i] = CLV_ENDLESS_RAY;
        hits->casters[i] = CLV_NONE;
    }
    visit stack[STACK_SIZE], *top = stack + (tree->nodes != NULL);
    *stack = (visit){.ways = all_ways(fan)};
    while (top > stack) {
        const visit next = *--top;
        if (next.child >= 0)
            top = stack_children(&tree->nodes[next.child], &(clv_box){from, from}, fan, hits->lengths,
                                 next.ways, top);
        else if (clv_passes_filter(&tree->at[~next.child], filter))
            clip_rays(&tree->at[~next.child], (uint32_t)~next.child, from, fan, next.ways, hits);
    }
}

/* ---- from many ---- */

typedef struct {
    clv_fan_rays *rays;
    float longest[CLV_FAN_WAYS];
    uint32_t live; /* the ways that have a ray of some length */
    bool shades;
} fan_search;

/* How far some points are under a caster's plane, and inside each of its edges. */
typedef struct {
    clv_f8 depth, inside[CLV_LANES];
} standing;

CLV_HOT void stand(const clv_caster *caster, uint32_t edges, const vec8 *points, standing *stands) {
    stands->depth = clv_splat(caster->dist) - dot8(points, caster->normal);
    for (uint32_t edge = 0; edge < edges; edge++)
        stands->inside[edge] =
            dot8(points, lane3(&caster->inward, edge)) - clv_splat_lane(&caster->offsets, edge);
}

/* `edges` and `is_masked` are constants, so that its loops unroll and have no branch. Spare edges hold every
 * point. */
CLV_HOT void clip_packets(fan_search *search, const clv_caster *caster, uint32_t edges, bool is_masked,
                          uint32_t ways) {
    clv_fan_rays *rays = search->rays;
    standing stands[CLV_FAN_PACKETS];
    for (const vec8 *points = NULL; ways; ways &= ways - 1) {
        const uint32_t way = clv_lowest_bit(ways);
        for (uint32_t i = 0; points != rays->points[way] && i < rays->packets; i++)
            stand(caster, edges, &rays->points[way][i], &stands[i]);
        points = rays->points[way];
        const clv_vec3 heading = rays->fan.ways[way];
        const clv_f8 slowness = clv_splat(1 / dot(heading, caster->normal)),
                     slopes = dot8(&caster->inward, heading);
        clv_f8 longest = {0}, *lengths = rays->lengths[way];
        for (uint32_t i = 0; i < rays->packets; i++) {
            const clv_f8 time = stands[i].depth * slowness;
            clv_f8 least = time;
            for (uint32_t edge = 0; edge < edges; edge++)
                least = clv_min8(least, stands[i].inside[edge] + time * clv_splat_lane(&slopes, edge));
            clv_i8 hit = clv_less8(clv_splat(0), least) & clv_less8(time, lengths[i]);
            if (is_masked) {
                const vec8 places = along8(points[i], splat3(heading), time);
                hit = mask_of(clv_opaque_lanes(caster->mask, &places, clv_lane_bits(hit)));
            }
            lengths[i] = search->shades ? clv_keep8(~hit, lengths[i]) : clv_select8(hit, time, lengths[i]);
            longest = clv_max8(longest, lengths[i]);
        }
        if (search->shades)
            search->live &= ~((uint32_t)!clv_above(longest, 0) << way);
        else
            search->longest[way] = greatest8(longest);
    }
}

CLV_HOT void search_tree(const clv_caster_tree *tree, clv_ray_filter filter, clv_fan_rays *rays,
                         bool shades) {
    fan_search search = {.rays = rays, .shades = shades};
    for (uint32_t way = 0; way < rays->fan.count; way++) {
        clv_f8 longest = {0};
        for (uint32_t i = 0; i < rays->packets; i++) longest = clv_max8(longest, rays->lengths[way][i]);
        search.longest[way] = greatest8(longest);
        search.live |= (uint32_t)(search.longest[way] > 0) << way;
    }
    visit stack[STACK_SIZE], *top = stack + (tree->nodes != NULL);
    *stack = (visit){.ways = search.live};
    while (top > stack) {
        const visit next = *--top;
        const uint32_t ways = next.ways & search.live;
        if (!ways) continue;
        if (next.child >= 0) {
            top = stack_children(&tree->nodes[next.child], &rays->bounds, &rays->fan, search.longest, ways,
                                 top);
            continue;
        }
        const clv_caster *caster = &tree->at[~next.child];
        if (!clv_passes_filter(caster, filter)) continue;
        if (caster->mask)
            clip_packets(&search, caster, CLV_LANES, true, ways);
        else if (caster->edge_count <= 4)
            clip_packets(&search, caster, 4, false, ways);
        else
            clip_packets(&search, caster, CLV_LANES, false, ways);
    }
}

void CLV_WIDE(clv_clip_fans)(const clv_caster_tree *tree, clv_ray_filter filter, clv_fan_rays *rays) {
    search_tree(tree, filter, rays, false);
}

void CLV_WIDE(clv_shade_fans)(const clv_caster_tree *tree, clv_ray_filter filter, clv_fan_rays *rays) {
    search_tree(tree, filter, rays, true);
}

/* ---- to targets ---- */

/* Returns the targets that no ray reaches any longer. */
CLV_HOT uint32_t cut_lines(clv_sight_lines *lines, const clv_caster *caster, uint32_t edges, uint32_t ways) {
    standing stands[CLV_FAN_PACKETS];
    for (uint32_t i = 0; i < lines->packets; i++) stand(caster, edges, &lines->points[i], &stands[i]);
    uint32_t hidden = 0;
    for (; ways; ways &= ways - 1) {
        const uint32_t way = clv_lowest_bit(ways);
        const clv_vec3 target = lines->targets[way];
        const float depth = caster->dist - dot(target, caster->normal), side = copysignf(1, -depth);
        const clv_f8 inside = dot8(&caster->inward, target) - caster->offsets;
        uint32_t left = 0;
        for (uint32_t i = 0; i < lines->packets; i++) {
            /* A ray meets the plane at the mean of its ends, each weighted by the other's distance. */
            const clv_f8 beyond = stands[i].depth * clv_splat(side);
            clv_f8 least = beyond;
            for (uint32_t edge = 0; edge < edges; edge++)
                least = clv_min8(least, stands[i].inside[edge] * clv_splat(fabsf(depth)) +
                                            beyond * clv_splat_lane(&inside, edge));
            uint32_t stopped = clv_above(least, 0) & lines->open[way][i];
            if (caster->mask) {
                const vec8 places = along8(lines->points[i], minus8(splat3(target), lines->points[i]),
                                           beyond / (beyond + clv_splat(fabsf(depth))));
                stopped = clv_opaque_lanes(caster->mask, &places, stopped);
            }
            left |= lines->open[way][i] ^= (uint8_t)stopped;
        }
        hidden |= (uint32_t)!left << way;
    }
    return hidden;
}

/* The targets that a caster's plane parts from some of a box. */
CLV_HOT uint32_t ways_across(const clv_caster *caster, clv_vec3 centre, clv_vec3 half, const vec8 *targets) {
    uint32_t front = 0, back = 0;
    for (uint32_t i = 0; i < CLV_FAN_WAYS / 8; i++) {
        const clv_f8 heights = dot8(&targets[i], caster->normal) - clv_splat(caster->dist);
        front |= clv_above(heights, CLV_LAMP_ON_SURFACE) << 8 * i;
        back |= clv_below(heights, -CLV_LAMP_ON_SURFACE) << 8 * i;
    }
    const float height = dot(centre, caster->normal) - caster->dist,
                spread = dot(half, absolute(caster->normal));
    return (height < spread ? front : 0) | (height > -spread ? back : 0);
}

/* The box holds its rays as it moves until its centre is at their target. */
void CLV_WIDE(clv_cut_sight_lines)(const clv_caster_tree *tree, clv_ray_filter filter,
                                   clv_sight_lines *lines) {
    const clv_vec3 half = scaled(along(lines->bounds.max, lines->bounds.min, -1), 0.5f),
                   centre = along(lines->bounds.min, half, 1);
    clv_fan fan;
    fan.count = 0;
    vec8 targets[CLV_FAN_WAYS / 8] = {0};
    float longest[CLV_FAN_WAYS];
    for (uint32_t i = 0; i < lines->count; i++) {
        clv_add_to_fan(&fan, along(lines->targets[i], centre, -1));
        set_lane3(&targets[i / 8], i % 8, lines->targets[i]);
        longest[i] = 1;
    }
    uint32_t live = all_ways(&fan);
    visit stack[STACK_SIZE], *top = stack + (tree->nodes != NULL);
    *stack = (visit){.ways = live};
    while (top > stack) {
        const visit next = *--top;
        uint32_t ways = next.ways & live;
        if (!ways) continue;
        if (next.child >= 0) {
            top = stack_children(&tree->nodes[next.child], &lines->bounds, &fan, longest, ways, top);
            continue;
        }
        const clv_caster *caster = &tree->at[~next.child];
        ways &= ways_across(caster, centre, half, targets);
        if (!ways || !clv_passes_filter(caster, filter)) continue;
        live &= ~(caster->edge_count <= 4 ? cut_lines(lines, caster, 4, ways)
                                          : cut_lines(lines, caster, CLV_LANES, ways));
    }
}
