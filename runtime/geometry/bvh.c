#include "geometry/bvh.h"

enum { BINS = 16 };

#define PACKED_2(rest) (rest), (rest) << 8, (rest) << 8 | 1, (rest) << 16 | 1 << 8
#define PACKED_4(rest)                                                                                       \
    PACKED_2(rest), PACKED_2((rest) << 8 | 2), PACKED_2((rest) << 8 | 3), PACKED_2((rest) << 16 | 3 << 8 | 2)
#define PACKED_6(rest)                                                                                       \
    PACKED_4(rest), PACKED_4((rest) << 8 | 4), PACKED_4((rest) << 8 | 5), PACKED_4((rest) << 16 | 5 << 8 | 4)
const uint64_t clv_packings[256] = {PACKED_6(UINT64_C(0)), PACKED_6(UINT64_C(6)), PACKED_6(UINT64_C(7)),
                                    PACKED_6(UINT64_C(7) << 8 | 6)};

void clv_boxes_clear(clv_boxes *boxes) {
    for (uint32_t lane = 0; lane < CLV_LANES; lane++) clv_set_lane(boxes, lane, clv_no_box());
}

clv_box clv_boxes_union(const clv_boxes *boxes) {
    clv_box whole = clv_no_box();
    for (uint32_t lane = 0; lane < CLV_LANES; lane++) clv_box_join(&whole, clv_lane_box(boxes, lane));
    return whole;
}

static double half_area(clv_box box) {
    const clv_vec size = clv_sub(clv_widen(box.max), clv_widen(box.min));
    return size.x < 0 ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

static float girth_of(clv_box box) {
    return (box.max.x - box.min.x) + (box.max.y - box.min.y) + (box.max.z - box.min.z);
}

/* The ways to sort items into bins: by their centres along each axis, and by their size. */
enum { BY_SIZE = 3, SORTINGS };

typedef struct {
    clv_box box;
    uint32_t item;
    float keys[SORTINGS];
} bvh_entry;

typedef struct {
    bvh_entry *at;
    uint32_t count;
    clv_box box;
} bvh_group;

static bvh_group group_of(bvh_entry *entries, uint32_t count) {
    bvh_group made = {entries, count, clv_no_box()};
    for (uint32_t i = 0; i < count; i++) clv_box_join(&made.box, entries[i].box);
    return made;
}

typedef struct {
    uint32_t sorting, first_high;
    double least, scale; /* turn a key into a bin */
    double cost;
    bvh_group low, high;
} parting;

static uint32_t bin_of(const parting *way, const bvh_entry *item) {
    return (uint32_t)((item->keys[way->sorting] - way->least) * way->scale);
}

/* By the surface area heuristic. */
static void try_sorting(const bvh_group *whole, uint32_t sorting, clv_interval keys, parting *best) {
    const uint32_t used = whole->count < BINS ? whole->count : BINS;
    parting way = {.sorting = sorting, .least = keys.low, .scale = (used - 0.5) / (keys.high - keys.low)};
    bvh_group bins[BINS], above[BINS + 1];
    for (uint32_t i = 0; i < used; i++) bins[i] = (bvh_group){.box = clv_no_box()};
    for (const bvh_entry *item = whole->at; item < whole->at + whole->count; item++) {
        bvh_group *bin = &bins[bin_of(&way, item)];
        bin->count++;
        clv_box_join(&bin->box, item->box);
    }
    way.low = above[used] = (bvh_group){whole->at, 0, clv_no_box()};
    for (uint32_t i = used; i-- > 1;) {
        above[i] = (bvh_group){NULL, above[i + 1].count + bins[i].count, above[i + 1].box};
        clv_box_join(&above[i].box, bins[i].box);
    }
    for (way.first_high = 1; way.first_high < used; way.first_high++) {
        way.low.count += bins[way.first_high - 1].count;
        clv_box_join(&way.low.box, bins[way.first_high - 1].box);
        way.high = above[way.first_high];
        way.cost = half_area(way.low.box) * way.low.count + half_area(way.high.box) * way.high.count;
        if (way.cost < best->cost) *best = way;
    }
}

static parting best_parting(const bvh_group *whole, bool thorough) {
    clv_interval keys[SORTINGS];
    for (uint32_t i = 0; i < SORTINGS; i++) keys[i] = (clv_interval){INFINITY, -INFINITY};
    for (const bvh_entry *item = whole->at; item < whole->at + whole->count; item++)
        for (uint32_t i = 0; i < SORTINGS; i++)
            keys[i] =
                (clv_interval){clv_min(keys[i].low, item->keys[i]), clv_max(keys[i].high, item->keys[i])};
    const uint32_t widest = clv_major_axis(
        clv_xyz(keys[0].high - keys[0].low, keys[1].high - keys[1].low, keys[2].high - keys[2].low));
    parting best = {.cost = INFINITY};
    for (uint32_t i = 0; i < SORTINGS; i++)
        if ((thorough || i == widest) && keys[i].high > keys[i].low) try_sorting(whole, i, keys[i], &best);
    return best;
}

typedef struct {
    clv_arena *arena;
    clv_bvh *bvh;
    bool thorough;
} bvh_builder;

/* Leaves one part in `low`. False, and no change, where a group that fits one node is better off whole. */
static bool split(const bvh_builder *job, bool evenly, bvh_group *low, bvh_group *high) {
    const bvh_group whole = *low;
    const parting way = evenly ? (parting){.cost = INFINITY} : best_parting(&whole, job->thorough);
    if (way.cost == INFINITY) {
        *low = group_of(whole.at, whole.count / 2);
        *high = group_of(whole.at + low->count, whole.count - low->count);
        return true;
    }
    const double nodes_area =
        (way.low.count > 1) * half_area(way.low.box) + (way.high.count > 1) * half_area(way.high.box);
    if (whole.count <= CLV_LANES && nodes_area >= half_area(whole.box)) return false;
    *low = way.low;
    *high = (bvh_group){whole.at + way.low.count, way.high.count, way.high.box};
    for (uint32_t i = 0, placed = 0; i < whole.count; i++) {
        const bvh_entry item = whole.at[i];
        if (bin_of(&way, &item) >= way.first_high) continue;
        whole.at[i] = whole.at[placed];
        whole.at[placed++] = item;
    }
    return true;
}

/* The largest of the groups that can be split and have no bit in `kept`, or CLV_NONE. */
static uint32_t next_to_split(const bvh_group *groups, uint32_t count, uint32_t kept, bool evenly) {
    uint32_t chosen = CLV_NONE;
    double largest = -1;
    for (uint32_t i = 0; i < count; i++) {
        const double size = evenly ? groups[i].count : half_area(groups[i].box);
        if (groups[i].count < 2 || kept >> i & 1 || size <= largest) continue;
        largest = size;
        chosen = i;
    }
    return chosen;
}

static bool add_node(const bvh_builder *job, bvh_group whole, uint32_t depth) {
    clv_bvh *bvh = job->bvh;
    const uint32_t at = bvh->count;
    const bool evenly = depth > CLV_BVH_UNEVEN_DEPTH || whole.count <= CLV_LANES;
    bvh_group groups[CLV_LANES] = {whole};
    uint32_t count = 1;
    for (uint32_t chosen, kept = 0;
         count < CLV_LANES && (chosen = next_to_split(groups, count, kept, evenly)) != CLV_NONE;) {
        if (split(job, evenly, &groups[chosen], &groups[count]))
            count++;
        else
            kept |= 1u << chosen;
    }
    if (!CLV_PUSH(job->arena, *bvh, (clv_bvh_node){.links = {0}})) return false;
    clv_boxes_clear(&bvh->at[at].boxes);
    for (uint32_t lane = 0; lane < count; lane++) {
        clv_set_lane(&bvh->at[at].boxes, lane, groups[lane].box);
        bvh->at[at].links[lane] =
            groups[lane].count == 1 ? ~(int32_t)groups[lane].at->item : (int32_t)bvh->count;
        if (groups[lane].count > 1 && !add_node(job, groups[lane], depth + 1)) return false;
    }
    return true;
}

static bvh_entry entry_of(uint32_t item, clv_box box) {
    const clv_bounds bounds = clv_widen_box(box);
    const clv_vec3 centre = clv_narrow(clv_bounds_centre(&bounds));
    return (bvh_entry){box, item, {centre.x, centre.y, centre.z, (float)(sqrt(fabs(half_area(box))) / 4)}};
}

bool clv_bvh_build(clv_arena *scratch, const uint32_t *items, uint32_t count, clv_item_box *box_of,
                   const void *context, bool thorough, clv_bvh *bvh) {
    *bvh = (clv_bvh){0};
    if (!count) return true;
    bvh_entry *entries = CLV_ALLOC(scratch, bvh_entry, count);
    if (!entries || !CLV_RESERVE(scratch, *bvh, count / 3 + 1)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items ? items[i] : i;
        entries[i] = entry_of(item, box_of(context, item));
    }
    const bvh_group whole = group_of(entries, count);
    bvh->girth = girth_of(whole.box);
    return add_node(&(bvh_builder){scratch, bvh, thorough}, whole, 0);
}

double clv_bvh_refit(clv_bvh *bvh, clv_item_box *box_of, const void *context) {
    double area = 0;
    for (uint32_t at = bvh->count; at--;) {
        clv_bvh_node *node = &bvh->at[at];
        for (uint32_t lane = 0; lane < CLV_LANES && node->links[lane]; lane++) {
            const int32_t link = node->links[lane];
            const clv_box box =
                link < 0 ? box_of(context, (uint32_t)~link) : clv_boxes_union(&bvh->at[link].boxes);
            clv_set_lane(&node->boxes, lane, box);
            if (link > 0) area += half_area(box);
        }
    }
    const clv_box whole = clv_boxes_union(&bvh->at->boxes);
    bvh->girth = girth_of(whole);
    return area > 0 ? 1 + area / half_area(whole) : 1;
}
