#include "light/rays/rays.h"

#include "base/bits.h"
#include "geometry/bvh.h"
#include "light/rays/hits.h"

enum { STACK_SIZE = CLV_LANES * CLV_BVH_MAX_DEPTH };

/* ---- going down the tree ---- */

/* A box whose six sides move at steady rates. Each side meets the facing side of a node's box at
 * some time, before or after which the two are apart. */
typedef struct {
    float start[6], inverse_speed[6];
    float entry_cap[6], exit_floor[6]; /* make a time count as an entry or as an exit, and not as both */
    bool is_parallel; /* a quicker test: the box keeps its size, and enters and leaves by these sides */
    uint32_t near_sides[3], far_sides[3];
} ray_beam;

CLV_HOT ray_beam beam_of(clv_box start, clv_box speed) {
    ray_beam made = {
        .start = {start.max.x, start.max.y, start.max.z, start.min.x, start.min.y, start.min.z},
        .inverse_speed = {speed.max.x, speed.max.y, speed.max.z, speed.min.x, speed.min.y, speed.min.z}};
    for (uint32_t i = 0; i < 6; i++) {
        made.inverse_speed[i] = clv_safe_inverse(made.inverse_speed[i]);
        const bool enters = (made.inverse_speed[i] > 0) == (i < 3);
        made.entry_cap[i] = made.exit_floor[i] = enters ? INFINITY : -INFINITY;
    }
    return made;
}

/* It starts at the lamp, where it is narrow and one caster is likely to stop all of it. */
CLV_HOT ray_beam beam_from_lamp(clv_vec3 lamp, clv_box end) {
    return beam_of((clv_box){lamp, lamp}, (clv_box){along(end.min, lamp, -1), along(end.max, lamp, -1)});
}

CLV_HOT ray_beam parallel_beam(clv_box start, clv_vec3 way) {
    ray_beam made = {
        .start = {start.max.x, start.max.y, start.max.z, start.min.x, start.min.y, start.min.z},
        .inverse_speed = {clv_safe_inverse(way.x), clv_safe_inverse(way.y), clv_safe_inverse(way.z)},
        .is_parallel = true};
    for (uint32_t i = 0; i < 3; i++) {
        made.near_sides[i] = made.inverse_speed[i] > 0 ? i : i + 3;
        made.far_sides[i] = made.inverse_speed[i] > 0 ? i + 3 : i;
    }
    return made;
}

/* A bit for each child that the beam meets by the time `longest`. `entry` gets the times. */
CLV_HOT uint32_t children_in_beam(const ray_beam *path, const clv_caster_node *node, float longest,
                                  clv_f8 *entry) {
    clv_f8 in = clv_splat(0), out = clv_splat(longest);
    for (uint32_t i = 0; path->is_parallel && i < 3; i++) {
        const uint32_t entered = path->near_sides[i], left = path->far_sides[i];
        const clv_f8 slowness = clv_splat(path->inverse_speed[i]);
        in = clv_max8(in, (node->planes[entered] - clv_splat(path->start[entered])) * slowness);
        out = clv_min8(out, (node->planes[left] - clv_splat(path->start[left])) * slowness);
    }
    for (uint32_t i = 0; !path->is_parallel && i < 6; i++) {
        const clv_f8 time = (node->planes[i] - clv_splat(path->start[i])) * clv_splat(path->inverse_speed[i]);
        in = clv_max8(in, clv_min8(time, clv_splat(path->entry_cap[i])));
        out = clv_min8(out, clv_max8(time, clv_splat(path->exit_floor[i])));
    }
    *entry = in;
    return ~clv_lane_bits(clv_less8(out, in)) & UINT8_MAX;
}

typedef struct {
    int32_t child;
    float entry;
} stack_entry;

/* Returns the nearest of some children, and stacks the others with the nearer on top. */
CLV_HOT int32_t nearest_child(stack_entry **top, const clv_caster_node *node, uint32_t chosen,
                              const clv_f8 *entry) {
    uint32_t lane = clv_lowest_bit(chosen);
    stack_entry nearest = {node->children[lane], clv_lane(entry, lane)};
    const stack_entry *base = *top;
    for (chosen &= chosen - 1; chosen; chosen &= chosen - 1) {
        lane = clv_lowest_bit(chosen);
        const stack_entry child = {node->children[lane], clv_lane(entry, lane)};
        const bool is_nearer = child.entry < nearest.entry;
        const stack_entry farther = is_nearer ? nearest : child;
        nearest = is_nearer ? child : nearest;
        stack_entry *to = (*top)++;
        for (; to > base && to[-1].entry < farther.entry; to--) *to = to[-1];
        *to = farther;
    }
    return nearest.child;
}

/* The next caster in a beam, roughly the nearest first, or NULL. */
CLV_HOT const clv_caster *next_caster(const clv_caster_tree *tree, const ray_beam *path, float longest,
                                      const stack_entry *stack, stack_entry **top) {
    while (*top > stack) {
        const stack_entry next = *--*top;
        for (int32_t at = next.child; next.entry <= longest;) {
            if (at < 0) return &tree->at[~at];
            clv_f8 entry;
            const uint32_t chosen = children_in_beam(path, &tree->nodes[at], longest, &entry);
            if (!chosen) break;
            at = nearest_child(top, &tree->nodes[at], chosen, &entry);
        }
    }
    return NULL;
}

CLV_HOT stack_entry *stack_root(const clv_caster_tree *tree, stack_entry *stack) {
    *stack = (stack_entry){0, 0};
    return stack + (tree->nodes != NULL);
}

/* ---- shadows ---- */

typedef struct {
    const clv_shadow_rays *rays;
    clv_vec3 centre, half;
    float target_w; /* 1 for a point and 0 for a direction: the target's homogeneous coordinate */
} shadow_search;

/* The shadow of a caster is a convex volume: behind its plane, and inside a plane through each
 * edge. The points' box is tried against that first. True where no ray is left. */
CLV_HOT bool apply_shadow(const shadow_search *search, const clv_caster *caster) {
    const clv_shadow_rays *rays = search->rays;
    const float side = dot(caster->normal, rays->target) - search->target_w * caster->dist,
                target_height = fabsf(side);
    const clv_vec3 away = scaled(caster->normal, side > 0 ? -1 : 1);
    const float depth = dot(away, search->centre) + (side > 0 ? caster->dist : -caster->dist),
                depth_spread = dot(absolute(away), search->half);
    if (depth + depth_spread <= 0 || target_height <= search->target_w * CLV_LAMP_ON_SURFACE ||
        !clv_passes_filter(caster, rays->filter))
        return false;

    /* The plane through the target and an edge is `at_centre` at the box's centre, has the gradient `slopes`,
     * and is positive on the shadow's side. Each lane has one edge. */
    const clv_f8 at_target =
        dot8(&caster->inward, rays->target) - clv_splat(search->target_w) * caster->offsets;
    const vec8 slopes = along8(scaled8(caster->inward, clv_splat(target_height)), splat3(away), at_target);
    const clv_f8 at_centre =
        (dot8(&caster->inward, search->centre) - caster->offsets) * clv_splat(target_height) +
        at_target * clv_splat(depth);
    const clv_f8 spread =
        dot8(&(vec8){clv_abs8(slopes.x), clv_abs8(slopes.y), clv_abs8(slopes.z)}, search->half);
    if (clv_below(at_centre + spread, 0)) return false;
    const uint32_t crossed_edges = clv_below(at_centre - spread, 0) & ((1u << caster->edge_count) - 1);
    if (!crossed_edges && depth > depth_spread && !caster->mask &&
        (!rays->lengths || depth + depth_spread < target_height * rays->shortest))
        return true;

    uint32_t left = 0;
    for (uint32_t i = 0; i < rays->count; i++) {
        if (!rays->open[i]) continue;
        const vec8 point = minus8(rays->points[i], splat3(search->centre));
        const clv_f8 behind = dot8(&point, away) + clv_splat(depth);
        clv_f8 inside =
            rays->lengths ? clv_min8(behind, clv_splat(target_height) * rays->lengths[i] - behind) : behind;
        for (uint32_t edges = crossed_edges; edges; edges &= edges - 1) {
            const uint32_t edge = clv_lowest_bit(edges);
            inside = clv_min8(inside, dot8(&point, lane3(&slopes, edge)) + clv_splat_lane(&at_centre, edge));
        }
        uint32_t stopped = clv_above(inside, 0) & rays->open[i];
        if (caster->mask && stopped) {
            const vec8 way =
                minus8(splat3(rays->target), scaled8(rays->points[i], clv_splat(search->target_w)));
            const vec8 hits =
                along8(rays->points[i], way,
                       behind / (clv_splat(target_height) + clv_splat(search->target_w) * behind));
            stopped = clv_opaque_lanes(caster->mask, &hits, stopped);
        }
        left |= rays->open[i] ^= (uint8_t)stopped;
    }
    return !left;
}

CLV_HOT bool apply_shadows_in(const clv_caster_tree *tree, const shadow_search *search, const ray_beam *path,
                              float longest, uint32_t *last_caster) {
    stack_entry stack[STACK_SIZE], *top = stack_root(tree, stack);
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, path, longest, stack, &top));) {
        if (!apply_shadow(search, caster)) continue;
        *last_caster = (uint32_t)(caster - tree->at);
        return false;
    }
    return true;
}

bool CLV_WIDE(clv_cast_shadows)(const clv_caster_tree *tree, const clv_shadow_rays *rays,
                                uint32_t *last_caster) {
    const clv_box bounds = rays->bounds;
    const clv_vec3 half = scaled(along(bounds.max, bounds.min, -1), 0.5f), target = rays->target;
    const shadow_search search = {rays, along(bounds.min, half, 1), half, rays->lengths ? 0 : 1};
    if (*last_caster != CLV_NONE && apply_shadow(&search, &tree->at[*last_caster])) return false;
    if (rays->lengths) {
        const ray_beam path = parallel_beam(bounds, target);
        return apply_shadows_in(tree, &search, &path, rays->longest, last_caster);
    }
    const ray_beam path = beam_from_lamp(target, bounds);
    return apply_shadows_in(tree, &search, &path, 1, last_caster);
}

clv_indices CLV_WIDE(clv_casters_in_beam)(clv_arena *arena, const clv_caster_tree *tree,
                                          const clv_shadow_rays *rays) {
    const ray_beam path = rays->lengths ? parallel_beam(rays->bounds, rays->target)
                                        : beam_from_lamp(rays->target, rays->bounds);
    const float longest = rays->lengths ? rays->longest : 1;
    clv_indices found = {0};
    stack_entry stack[STACK_SIZE], *top = stack_root(tree, stack);
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, &path, longest, stack, &top));)
        if (clv_passes_filter(caster, rays->filter)) CLV_PUSH(arena, found, (uint32_t)(caster - tree->at));
    return found;
}

/* ---- first hits ---- */

/* A bit for each point that is inside four edges, from `first` on. Spare edges hold every point. */
CLV_HOT uint32_t inside_edges(const clv_caster *caster, const vec8 *points, uint32_t first) {
    clv_f8 depths[4];
    CLV_UNROLL_4
    for (uint32_t i = 0; i < 4; i++)
        depths[i] =
            dot8(points, lane3(&caster->inward, first + i)) - clv_splat_lane(&caster->offsets, first + i);
    return clv_above(clv_min8(clv_min8(depths[0], depths[1]), clv_min8(depths[2], depths[3])), 0);
}

CLV_HOT bool clip_at(const clv_ray_bundle *bundle, const clv_caster *caster) {
    bool cut = false;
    for (uint32_t i = 0; i < bundle->count; i++) {
        const clv_f8 time = (clv_splat(caster->dist) - dot8(&bundle->from[i], caster->normal)) /
                            dot8(&bundle->ways[i], caster->normal);
        uint32_t hit = clv_above(time, 0) & clv_lane_bits(clv_less8(time, bundle->lengths[i]));
        if (!hit) continue;
        const vec8 points = along8(bundle->from[i], bundle->ways[i], time);
        hit &= inside_edges(caster, &points, 0);
        if (caster->edge_count > 4) hit &= inside_edges(caster, &points, 4);
        if (caster->mask) hit = clv_opaque_lanes(caster->mask, &points, hit);
        bundle->lengths[i] = clv_select8(mask_of(hit), time, bundle->lengths[i]);
        cut |= hit != 0;
    }
    return cut;
}

CLV_HOT bool clip_in_beam(const clv_caster_tree *tree, const clv_ray_bundle *bundle, const ray_beam *path) {
    stack_entry stack[STACK_SIZE], *top = stack_root(tree, stack);
    float longest = bundle->longest;
    bool cut = false;
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, path, longest, stack, &top));) {
        if (!clv_passes_filter(caster, bundle->filter) || !clip_at(bundle, caster)) continue;
        clv_f8 lengths = *bundle->lengths;
        for (uint32_t i = 1; i < bundle->count; i++) lengths = clv_max8(lengths, bundle->lengths[i]);
        longest = greatest8(lengths);
        cut = true;
    }
    return cut;
}

bool CLV_WIDE(clv_clip_bundle)(const clv_caster_tree *tree, const clv_ray_bundle *bundle) {
    const clv_vec3 spread = along(bundle->way_bounds.max, bundle->way_bounds.min, -1);
    if (spread.x + spread.y + spread.z == 0) {
        const ray_beam path = parallel_beam(bundle->from_bounds, bundle->way_bounds.min);
        return clip_in_beam(tree, bundle, &path);
    }
    const ray_beam path = beam_of(bundle->from_bounds, bundle->way_bounds);
    return clip_in_beam(tree, bundle, &path);
}

const clv_caster *CLV_WIDE(clv_cast_ray)(const clv_caster_tree *tree, clv_vec3 from, clv_vec3 way,
                                         float *length, clv_ray_filter filter) {
    const ray_beam path = parallel_beam((clv_box){from, from}, way);
    stack_entry stack[STACK_SIZE], *top = stack_root(tree, stack);
    const clv_caster *first = NULL;
    float nearest = *length;
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, &path, nearest, stack, &top));) {
        const float time = (caster->dist - dot(from, caster->normal)) / dot(way, caster->normal);
        const clv_vec3 point = along(from, way, time);
        const bool is_nearer = time < nearest || (time == nearest && first && caster < first);
        if (!(time > 0 && is_nearer) || clv_below(dot8(&caster->inward, point) - caster->offsets, 0) ||
            !clv_passes_filter(caster, filter) || (caster->mask && !clv_is_opaque_at(caster->mask, point)))
            continue;
        first = caster;
        nearest = time;
    }
    *length = nearest;
    return first;
}
