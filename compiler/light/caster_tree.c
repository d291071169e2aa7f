/* Builds a tree of casters by the surface-area heuristic. */
#include "light/casters.h"

enum { BINS = 12 };

typedef struct {
    uint32_t *items, count;
    clv_box bounds;
} bunch;

typedef struct {
    const clv_box *boxes;
    clv_caster_node *nodes;
    uint32_t node_count;
} builder;

static const clv_box no_box = {{VAST, VAST, VAST}, {-VAST, -VAST, -VAST}};

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static void join(clv_box *box, const clv_box *other) {
    *box = (clv_box){{lesser(box->min.x, other->min.x), lesser(box->min.y, other->min.y),
                      lesser(box->min.z, other->min.z)},
                     {greater(box->max.x, other->max.x), greater(box->max.y, other->max.y),
                      greater(box->max.z, other->max.z)}};
}

static float half_area(const clv_box *box) {
    const clv_vec3 size = along(box->max, box->min, -1);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static float coordinate(clv_vec3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static bunch bunch_of(const builder *build, uint32_t *items, uint32_t count) {
    bunch made = {.count = count, .bounds = no_box};
    made.items = items;
    for (uint32_t i = 0; i < count; i++) join(&made.bounds, &build->boxes[items[i]]);
    return made;
}

/* Slices of a bunch's bounds along one axis. */
typedef struct {
    uint32_t axis;
    float twice_low, scale;
} slicing;

static uint32_t bin_of(const slicing *slices, const clv_box *box) {
    const float at =
        (coordinate(box->min, slices->axis) + coordinate(box->max, slices->axis) - slices->twice_low) *
        slices->scale;
    return at > 0 ? (uint32_t)lesser(at, BINS - 1) : 0;
}

typedef struct {
    float cost;
    slicing slices;
    uint32_t first_high_bin;
    clv_box low, high;
} cut;

static void try_axis(const builder *build, const bunch *whole, uint32_t axis, cut *best) {
    const float low = coordinate(whole->bounds.min, axis), high = coordinate(whole->bounds.max, axis);
    const slicing slices = {axis, 2 * low, BINS / (2 * (high - low))};
    clv_box bins[BINS], above[BINS];
    uint32_t counts[BINS] = {0};
    for (uint32_t i = 0; i < BINS; i++) bins[i] = no_box;
    for (uint32_t i = 0; i < whole->count; i++) {
        const clv_box *box = &build->boxes[whole->items[i]];
        const uint32_t bin = bin_of(&slices, box);
        join(&bins[bin], box);
        counts[bin]++;
    }
    clv_box sum = no_box;
    for (uint32_t i = BINS; i--; above[i] = sum) join(&sum, &bins[i]);
    sum = no_box;
    for (uint32_t i = 1, below = 0; i < BINS; i++) {
        below += counts[i - 1];
        if (!counts[i - 1] || below == whole->count) continue;
        join(&sum, &bins[i - 1]);
        const float cost =
            half_area(&sum) * (float)below + half_area(&above[i]) * (float)(whole->count - below);
        if (cost < best->cost) *best = (cut){cost, slices, i, sum, above[i]};
    }
}

/* Leaves one part in `whole` and returns the other. */
static bunch divide(const builder *build, bunch *whole, bool freely) {
    cut best = {.cost = INFINITY};
    for (uint32_t axis = 0; axis < 3 && freely && whole->count > 2; axis++)
        try_axis(build, whole, axis, &best);
    uint32_t *items = whole->items, low = 0;
    const uint32_t count = whole->count;
    if (best.cost == INFINITY) {
        *whole = bunch_of(build, items, count / 2);
        return bunch_of(build, items + count / 2, count - count / 2);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items[i];
        items[i] = items[low];
        items[low] = item;
        low += bin_of(&best.slices, &build->boxes[item]) < best.first_high_bin;
    }
    *whole = (bunch){items, low, best.low};
    return (bunch){items + low, count - low, best.high};
}

static uint32_t share_out(const builder *build, bunch whole, uint32_t depth, bunch parts[8]) {
    uint32_t count = 0;
    if (whole.count <= 8) {
        for (; count < whole.count; count++) parts[count] = bunch_of(build, whole.items + count, 1);
        return count;
    }
    for (parts[count++] = whole; count < 8; count++) {
        bunch *widest = NULL;
        for (bunch *part = parts; part < parts + count; part++)
            if (part->count > 1 && (!widest || half_area(&part->bounds) > half_area(&widest->bounds)))
                widest = part;
        if (!widest) break;
        parts[count] = divide(build, widest, depth < CLV_CASTER_FREE_DEPTH);
    }
    return count;
}

static int32_t add_node(builder *build, bunch whole, uint32_t depth) {
    clv_caster_node *node = &build->nodes[build->node_count++];
    bunch parts[8];
    const uint32_t count = share_out(build, whole, depth, parts);
    for (uint32_t i = 0; i < 8; i++) {
        const clv_box *box = i < count ? &parts[i].bounds : &no_box;
        for (uint32_t axis = 0; axis < 3; axis++) {
            node->planes[axis][i] = coordinate(box->min, axis);
            node->planes[3 + axis][i] = coordinate(box->max, axis);
        }
        node->children[i] = i >= count            ? ~0
                            : parts[i].count == 1 ? ~(int32_t)*parts[i].items
                                                  : add_node(build, parts[i], depth + 1);
    }
    return (int32_t)(node - build->nodes);
}

bool clv_caster_tree_build(clv_arena *arena, const clv_caster *casters, const clv_box *boxes, uint32_t count,
                           clv_caster_tree *tree) {
    *tree = (clv_caster_tree){.at = casters, .count = count};
    if (!count) return true;
    /* A node with nodes below it has eight children and any other at least two, so 4/7 would do. */
    builder build = {boxes, CLV_ALLOC(arena, clv_caster_node, (size_t)count * 5 / 8 + 2), 0};
    uint32_t *items = CLV_ALLOC(arena, uint32_t, count);
    if (!build.nodes || !items) return false;
    for (uint32_t i = 0; i < count; i++) items[i] = i;
    const bunch whole = bunch_of(&build, items, count);
    add_node(&build, whole, 0);
    tree->nodes = build.nodes;
    tree->bounds = whole.bounds;
    return true;
}
