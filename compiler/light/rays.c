#include "light/rays.h"

#include "base/bits.h"

/* ---- going down the tree ---- */

/* A box whose six sides move at steady rates. Each side meets the facing side of a node's box at
 * some time, before or after which the two are apart. */
typedef struct {
    float start[6], slowness[6];
    float entry_cap[6], exit_floor[6]; /* make a time count as an entry or as an exit, and not as both */
    bool is_parallel;                  /* a shorter way: the box keeps its size, and enters by these sides */
    uint32_t near_sides[3], far_sides[3];
} beam;

CLV_HOT float slowness_of(float speed) {
    return fabsf(speed) > 1e-20f ? 1 / speed : 1e20f;
}

CLV_HOT beam beam_of(clv_box start, clv_box speed) {
    beam made = {.start = {start.max.x, start.max.y, start.max.z, start.min.x, start.min.y, start.min.z},
                 .slowness = {speed.max.x, speed.max.y, speed.max.z, speed.min.x, speed.min.y, speed.min.z}};
    for (uint32_t i = 0; i < 6; i++) {
        made.slowness[i] = slowness_of(made.slowness[i]);
        const bool enters = (made.slowness[i] > 0) == (i < 3);
        made.entry_cap[i] = made.exit_floor[i] = enters ? INFINITY : -INFINITY;
    }
    return made;
}

CLV_HOT beam parallel_beam(clv_box start, clv_vec3 way) {
    beam made = {.start = {start.max.x, start.max.y, start.max.z, start.min.x, start.min.y, start.min.z},
                 .slowness = {slowness_of(way.x), slowness_of(way.y), slowness_of(way.z)},
                 .is_parallel = true};
    for (uint32_t i = 0; i < 3; i++) {
        made.near_sides[i] = made.slowness[i] > 0 ? i : i + 3;
        made.far_sides[i] = made.slowness[i] > 0 ? i + 3 : i;
    }
    return made;
}

CLV_HOT uint32_t children_in_beam(const beam *path, const clv_caster_node *node, float longest,
                                  clv_f8 *entry) {
    clv_f8 in = clv_splat(0), out = clv_splat(longest);
    for (uint32_t i = 0; path->is_parallel && i < 3; i++) {
        const uint32_t entered = path->near_sides[i], left = path->far_sides[i];
        in = clv_max8(in, (node->planes[entered] - path->start[entered]) * path->slowness[i]);
        out = clv_min8(out, (node->planes[left] - path->start[left]) * path->slowness[i]);
    }
    for (uint32_t i = 0; !path->is_parallel && i < 6; i++) {
        const clv_f8 time = (node->planes[i] - path->start[i]) * path->slowness[i];
        in = clv_max8(in, clv_min8(time, clv_splat(path->entry_cap[i])));
        out = clv_min8(out, clv_max8(time, clv_splat(path->exit_floor[i])));
    }
    *entry = in;
    return ~clv_lane_bits(clv_less8(out, in)) & UINT8_MAX;
}

typedef struct {
    int32_t child;
    float entry;
} waiting;

/* Returns the nearest of some children, and stacks the others with the nearer on top. */
CLV_HOT int32_t nearest_child(waiting **top, const clv_caster_node *node, uint32_t chosen,
                              const clv_f8 *entry) {
    uint32_t lane = clv_lowest_bit(chosen);
    waiting nearest = {node->children[lane], clv_lane(entry, lane)};
    const waiting *base = *top;
    for (chosen &= chosen - 1; chosen; chosen &= chosen - 1) {
        lane = clv_lowest_bit(chosen);
        const waiting child = {node->children[lane], clv_lane(entry, lane)};
        const bool is_nearer = child.entry < nearest.entry;
        const waiting farther = is_nearer ? nearest : child;
        nearest = is_nearer ? child : nearest;
        waiting *to = (*top)++;
        for (; to > base && to[-1].entry < farther.entry; to--) *to = to[-1];
        *to = farther;
    }
    return nearest.child;
}

/* The next caster in a beam, roughly the nearest first, or NULL. */
CLV_HOT const clv_caster *next_caster(const clv_caster_tree *tree, const beam *path, float longest,
                                      const waiting *stack, waiting **top) {
    while (*top > stack) {
        const waiting next = *--*top;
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

CLV_HOT waiting *stack_root(const clv_caster_tree *tree, waiting *stack) {
    *stack = (waiting){0, 0};
    return stack + (tree->nodes != NULL);
}

/* ---- casters ---- */

CLV_HOT bool counts(const clv_caster *caster, clv_ray_filter filter) {
    return caster->channels & filter.channels &&
           (caster->only_for == CLV_NONE || caster->only_for == filter.model) &&
           !(filter.passes_sky && caster->is_sky);
}

static uint32_t wrapped_texel(const float axis[4], clv_vec3 point, uint32_t size) {
    const float repeats = (dot((clv_vec3){axis[0], axis[1], axis[2]}, point) + axis[3]) / (float)size;
    const float texel = (repeats - floorf(repeats)) * (float)size;
    return texel >= 0 && texel < (float)size ? (uint32_t)texel : 0;
}

static bool is_opaque_at(const clv_stencil *stencil, clv_vec3 point) {
    const size_t texel = wrapped_texel(stencil->axes[0], point, stencil->width) +
                         (size_t)stencil->width * wrapped_texel(stencil->axes[1], point, stencil->height);
    return stencil->rgba[4 * texel + 3] > UINT8_MAX / 2;
}

static uint32_t opaque_lanes(const clv_stencil *stencil, const vec8 *points, uint32_t lanes) {
    for (uint32_t rest = lanes; rest; rest &= rest - 1)
        if (!is_opaque_at(stencil, lane3(points, clv_lowest_bit(rest)))) lanes &= ~(rest & -rest);
    return lanes;
}

CLV_HOT clv_vec3 absolute(clv_vec3 a) {
    return (clv_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

/* ---- shadows ---- */

typedef struct {
    const clv_sheaf *sheaf;
    clv_vec3 centre, half;
    float nearness; /* 1 for a point and 0 for a direction: the target's homogeneous coordinate */
} shadow_search;

/* The shadow of a caster is a convex volume: behind its plane, and inside a plane through each
 * edge. The points' box is tried against that first. True where no ray is left. */
CLV_HOT bool darken(const shadow_search *search, const clv_caster *caster) {
    const clv_sheaf *sheaf = search->sheaf;
    const float side = dot(caster->normal, sheaf->target) - search->nearness * caster->dist,
                before = fabsf(side);
    const clv_vec3 away = scaled(caster->normal, side > 0 ? -1 : 1);
    const float depth = dot(away, search->centre) + (side > 0 ? caster->dist : -caster->dist),
                depth_spread = dot(absolute(away), search->half);
    if (depth + depth_spread <= 0 || before <= search->nearness * CLV_LAMP_ON_SURFACE ||
        !counts(caster, sheaf->filter))
        return false;

    const clv_f8 at_target = dot8(&caster->inward, sheaf->target) - search->nearness * caster->offsets;
    const vec8 slopes = along8(scaled8(caster->inward, clv_splat(before)), splat3(away), at_target);
    const clv_f8 at_centre =
        (dot8(&caster->inward, search->centre) - caster->offsets) * before + at_target * depth;
    const clv_f8 spread =
        dot8(&(vec8){clv_abs8(slopes.x), clv_abs8(slopes.y), clv_abs8(slopes.z)}, search->half);
    if (clv_below(at_centre + spread, 0)) return false;
    const uint32_t crossed_edges = clv_below(at_centre - spread, 0) & ((1u << caster->edge_count) - 1);
    if (!crossed_edges && depth > depth_spread && !caster->stencil &&
        (!sheaf->lengths || depth + depth_spread < before * sheaf->shortest))
        return true;

    uint32_t left = 0;
    for (uint32_t i = 0; i < sheaf->count; i++) {
        if (!sheaf->open[i]) continue;
        const vec8 point = minus8(sheaf->points[i], splat3(search->centre));
        const clv_f8 behind = dot8(&point, away) + depth;
        clv_f8 inside = sheaf->lengths ? clv_min8(behind, before * sheaf->lengths[i] - behind) : behind;
        for (uint32_t edges = crossed_edges; edges; edges &= edges - 1) {
            const uint32_t edge = clv_lowest_bit(edges);
            inside = clv_min8(inside, dot8(&point, lane3(&slopes, edge)) + clv_lane(&at_centre, edge));
        }
        uint32_t stopped = clv_above(inside, 0) & sheaf->open[i];
        if (caster->stencil && stopped) {
            const vec8 way =
                minus8(splat3(sheaf->target), scaled8(sheaf->points[i], clv_splat(search->nearness)));
            const vec8 hits = along8(sheaf->points[i], way, behind / (before + search->nearness * behind));
            stopped = opaque_lanes(caster->stencil, &hits, stopped);
        }
        left |= sheaf->open[i] ^= (uint8_t)stopped;
    }
    return !left;
}

CLV_HOT bool shade_along(const clv_caster_tree *tree, const shadow_search *search, const beam *path,
                         float longest, uint32_t *last_caster) {
    waiting stack[CLV_CASTER_STACK], *top = stack_root(tree, stack);
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, path, longest, stack, &top));) {
        if (!darken(search, caster)) continue;
        *last_caster = (uint32_t)(caster - tree->at);
        return false;
    }
    return true;
}

bool CLV_WIDE(clv_cast_shadows)(const clv_caster_tree *tree, const clv_sheaf *sheaf, uint32_t *last_caster) {
    const clv_box bounds = sheaf->bounds;
    const clv_vec3 half = scaled(along(bounds.max, bounds.min, -1), 0.5f), target = sheaf->target;
    const shadow_search search = {sheaf, along(bounds.min, half, 1), half, sheaf->lengths ? 0 : 1};
    if (*last_caster != CLV_NONE && darken(&search, &tree->at[*last_caster])) return false;
    if (sheaf->lengths) {
        const beam path = parallel_beam(bounds, target);
        return shade_along(tree, &search, &path, sheaf->longest, last_caster);
    }
    /* The beam starts at the lamp, where it is narrow and one caster is likely to stop all of it. */
    const beam path = beam_of((clv_box){target, target},
                              (clv_box){along(bounds.min, target, -1), along(bounds.max, target, -1)});
    return shade_along(tree, &search, &path, 1, last_caster);
}

/* ---- first hits ---- */

CLV_HOT bool cut_at(const clv_bundle *bundle, const clv_caster *caster) {
    bool cut = false;
    for (uint32_t i = 0; i < bundle->count; i++) {
        const clv_f8 time =
            (caster->dist - dot8(&bundle->from[i], caster->normal)) / dot8(&bundle->ways[i], caster->normal);
        uint32_t hit = clv_above(time, 0) & clv_lane_bits(clv_less8(time, bundle->lengths[i]));
        if (!hit) continue;
        const vec8 points = along8(bundle->from[i], bundle->ways[i], time);
        clv_f8 inside = clv_splat(1);
        for (uint32_t edge = 0; edge < caster->edge_count; edge++)
            inside = clv_min8(inside,
                              dot8(&points, lane3(&caster->inward, edge)) - clv_lane(&caster->offsets, edge));
        hit &= clv_above(inside, 0);
        if (caster->stencil) hit = opaque_lanes(caster->stencil, &points, hit);
        bundle->lengths[i] = clv_select8(mask_of(hit), time, bundle->lengths[i]);
        cut |= hit != 0;
    }
    return cut;
}

CLV_HOT bool cut_along(const clv_caster_tree *tree, const clv_bundle *bundle, const beam *path) {
    waiting stack[CLV_CASTER_STACK], *top = stack_root(tree, stack);
    float longest = bundle->longest;
    bool cut = false;
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, path, longest, stack, &top));) {
        if (!counts(caster, bundle->filter) || !cut_at(bundle, caster)) continue;
        clv_f8 lengths = *bundle->lengths;
        for (uint32_t i = 1; i < bundle->count; i++) lengths = clv_max8(lengths, bundle->lengths[i]);
        longest = greatest8(lengths);
        cut = true;
    }
    return cut;
}

bool CLV_WIDE(clv_cut_bundle)(const clv_caster_tree *tree, const clv_bundle *bundle) {
    const clv_vec3 spread = along(bundle->way_bounds.max, bundle->way_bounds.min, -1);
    if (spread.x + spread.y + spread.z == 0) {
        const beam path = parallel_beam(bundle->from_bounds, bundle->way_bounds.min);
        return cut_along(tree, bundle, &path);
    }
    const beam path = beam_of(bundle->from_bounds, bundle->way_bounds);
    return cut_along(tree, bundle, &path);
}

const clv_caster *CLV_WIDE(clv_cast_ray)(const clv_caster_tree *tree, clv_vec3 from, clv_vec3 way,
                                         float *length, clv_ray_filter filter) {
    const beam path = parallel_beam((clv_box){from, from}, way);
    waiting stack[CLV_CASTER_STACK], *top = stack_root(tree, stack);
    const clv_caster *first = NULL;
    float nearest = *length;
    for (const clv_caster *caster = NULL; (caster = next_caster(tree, &path, nearest, stack, &top));) {
        const float time = (caster->dist - dot(from, caster->normal)) / dot(way, caster->normal);
        const clv_vec3 point = along(from, way, time);
        if (!(time > 0 && time < nearest) || clv_below(dot8(&caster->inward, point) - caster->offsets, 0) ||
            !counts(caster, filter) || (caster->stencil && !is_opaque_at(caster->stencil, point)))
            continue;
        first = caster;
        nearest = time;
    }
    *length = nearest;
    return first;
}
