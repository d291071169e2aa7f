#include "geometry/bvh.h"

/* Below a depth that only hostile input reaches, nodes are split evenly to bound the recursion. */
enum { BINS = 16, DEEPEST_UNEVEN = 24 };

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

typedef struct {
    clv_box box;
    uint32_t item, bin;
} entry;

typedef struct {
    entry *at;
    uint32_t count;
    clv_box box;
} group;

static group group_of(entry *entries, uint32_t count) {
    group made = {entries, count, clv_no_box()};
    for (uint32_t i = 0; i < count; i++) clv_box_join(&made.box, entries[i].box);
    return made;
}

static clv_vec twice_centre(const entry *item) {
    return clv_add(clv_widen(item->box.min), clv_widen(item->box.max));
}

/* Puts the entries in bins along their centres' widest spread. False where they have none. */
static bool fill_bins(const group *whole, group bins[BINS]) {
    clv_bounds centres = clv_no_bounds();
    for (uint32_t i = 0; i < whole->count; i++) clv_bounds_add(&centres, twice_centre(&whole->at[i]));
    const uint32_t axis = clv_major_axis(clv_bounds_size(&centres));
    const double spread = clv_bounds_size(&centres).at[axis];
    if (!(spread > CLV_ROUNDING)) return false;
    const double scale = (BINS - 0.5) / spread;
    for (uint32_t i = 0; i < BINS; i++) bins[i] = (group){.box = clv_no_box()};
    for (entry *item = whole->at; item < whole->at + whole->count; item++) {
        item->bin = (uint32_t)((twice_centre(item).at[axis] - centres.min.at[axis]) * scale);
        bins[item->bin].count++;
        clv_box_join(&bins[item->bin].box, item->box);
    }
    return true;
}

/* In two, by the surface area heuristic. */
static void split(group whole, bool evenly, group *low, group *high) {
    group bins[BINS], above[BINS];
    if (evenly || whole.count == 2 || !fill_bins(&whole, bins)) {
        *low = group_of(whole.at, whole.count / 2);
        *high = group_of(whole.at + low->count, whole.count - low->count);
        return;
    }
    above[BINS - 1] = bins[BINS - 1];
    for (uint32_t i = BINS - 1; i--;) {
        above[i] = (group){NULL, above[i + 1].count + bins[i].count, above[i + 1].box};
        clv_box_join(&above[i].box, bins[i].box);
    }
    group below = {whole.at, 0, clv_no_box()};
    double least = INFINITY;
    uint32_t first_high = 1;
    for (uint32_t i = 1; i < BINS; i++) {
        if (!bins[i - 1].count && i > 1) continue;
        below.count += bins[i - 1].count;
        clv_box_join(&below.box, bins[i - 1].box);
        const double cost = half_area(below.box) * below.count + half_area(above[i].box) * above[i].count;
        if (cost >= least && i > 1) continue;
        least = cost;
        first_high = i;
        *low = below;
    }
    *high = (group){whole.at + whole.count - above[first_high].count, above[first_high].count,
                    above[first_high].box};
    for (uint32_t i = 0, placed = 0; i < whole.count; i++) {
        const entry item = whole.at[i];
        if (item.bin >= first_high) continue;
        whole.at[i] = whole.at[placed];
        whole.at[placed++] = item;
    }
}

/* The largest of the groups that can be split, or CLV_NONE. */
static uint32_t next_to_split(const group *groups, uint32_t count, bool evenly) {
    uint32_t chosen = CLV_NONE;
    double largest = -1;
    for (uint32_t i = 0; i < count; i++) {
        const double size = evenly ? groups[i].count : half_area(groups[i].box) * groups[i].count;
        if (groups[i].count < 2 || size <= largest) continue;
        largest = size;
        chosen = i;
    }
    return chosen;
}

static bool add_node(clv_arena *arena, clv_bvh *bvh, group whole, uint32_t depth) {
    const uint32_t at = bvh->count;
    const bool evenly = depth > DEEPEST_UNEVEN || whole.count <= CLV_LANES;
    group groups[CLV_LANES] = {whole};
    uint32_t count = 1;
    for (uint32_t chosen; count < CLV_LANES && (chosen = next_to_split(groups, count, evenly)) != CLV_NONE;
         count++)
        split(groups[chosen], evenly, &groups[chosen], &groups[count]);
    if (!CLV_PUSH(arena, *bvh, (clv_bvh_node){.links = {0}})) return false;
    clv_boxes_clear(&bvh->at[at].boxes);
    for (uint32_t lane = 0; lane < count; lane++) {
        clv_set_lane(&bvh->at[at].boxes, lane, groups[lane].box);
        bvh->at[at].links[lane] =
            groups[lane].count == 1 ? ~(int32_t)groups[lane].at->item : (int32_t)bvh->count;
        if (groups[lane].count > 1 && !add_node(arena, bvh, groups[lane], depth + 1)) return false;
    }
    return true;
}

bool clv_bvh_build(clv_arena *scratch, const uint32_t *items, uint32_t count, clv_item_box *box_of,
                   const void *context, clv_bvh *bvh) {
    *bvh = (clv_bvh){0};
    if (!count) return true;
    entry *entries = CLV_ALLOC(scratch, entry, count);
    if (!entries || !CLV_RESERVE(scratch, *bvh, count / 3 + 1)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items ? items[i] : i;
        entries[i] = (entry){box_of(context, item), item, 0};
    }
    return add_node(scratch, bvh, group_of(entries, count), 0);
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
    return area > 0 ? 1 + area / half_area(clv_boxes_union(&bvh->at->boxes)) : 1;
}
