/* A box along the axes against a model's pieces. A brush's sides are weighed eight at a time in floats,
 * which either rules the brush out or names the one side that the exact test then needs. */
#include "collide/lanes.h"
#include "collide/level_trace.h"
#include "collide/passage.h"

typedef struct {
    clv_vec3 start, motion, half;
    float doubt; /* how far off a height in floats may be */
} float_sweep;

typedef struct {
    clv_piece_search pieces;
    float_sweep box;
} box_search;

typedef struct {
    clv_f8 enter, leave, entry_side;
    uint32_t clear, near, outside; /* whether any side is so */
} weighing;

CLV_HOT clv_f8 dot8(const clv_f8 normals[3], clv_vec3 v) {
    return normals[0] * v.x + normals[1] * v.y + normals[2] * v.z;
}

CLV_HOT void weigh(const float_sweep *box, const clv_side_block *block, float first_side, weighing *sides) {
    clv_f8 planes[4];
    memcpy(planes, block, sizeof planes);
    const clv_f8 lengths[3] = {clv_abs8(planes[0]), clv_abs8(planes[1]), clv_abs8(planes[2])};
    const clv_f8 height = dot8(planes, box->start) - planes[3] - dot8(lengths, box->half);
    const clv_f8 rise = dot8(planes, box->motion);
    const clv_f8 clearance = height - ((float)CLV_SWEEP_SKIN + box->doubt), crossing = clearance / -rise;
    const clv_i8 outside = clv_less8(clv_splat(0), clearance);
    sides->outside |= clv_lane_bits(outside);
    sides->near |= clv_below(clv_min8(clv_abs8(height), clv_abs8(height + rise)),
                             (float)(2 * CLV_SWEEP_SKIN + CLV_TOUCHING) + 2 * box->doubt);
    sides->clear |= clv_lane_bits(outside & clv_less8(clv_splat(0), clearance + rise));
    const clv_i8 later = outside & clv_less8(sides->enter, crossing);
    sides->enter = clv_select8(later, crossing, sides->enter);
    sides->entry_side = clv_select8(later, first_side + (clv_f8){0, 1, 2, 3, 4, 5, 6, 7}, sides->entry_side);
    const clv_i8 leaving = ~outside & clv_less8(clv_splat(0), rise);
    sides->leave = clv_min8(clv_select8(leaving, (box->doubt - height) / rise, sides->leave), sides->leave);
}

/* False where the box stays clear of the brush until `limit`. */
CLV_HOT bool may_meet(const float_sweep *box, const clv_finder *finder, uint32_t brush, float limit,
                      weighing *sides) {
    const clv_range blocks = finder->brushes[brush].blocks;
    *sides = (weighing){.enter = clv_splat(-1), .leave = clv_splat(limit)};
    for (uint32_t i = 0; i < blocks.count; i++)
        weigh(box, &finder->blocks[blocks.first + i], (float)(CLV_LANES * i), sides);
    return !(sides->clear | clv_lane_bits(clv_less8(sides->leave, clv_greatest8(sides->enter))));
}

CLV_HOT float doubt_of(const float_sweep *box) {
    const clv_vec3 start = box->start, motion = box->motion, half = box->half;
    return (float)CLV_FLOAT_SLOP / 2 *
           ((fabsf(start.x) + fabsf(start.y) + fabsf(start.z)) +
            (fabsf(motion.x) + fabsf(motion.y) + fabsf(motion.z)) + (half.x + half.y + half.z));
}

static bool meet_piece(void *context, uint32_t piece) {
    box_search *search = context;
    clv_trace *trace = search->pieces.trace;
    const clv_collision *collision = search->pieces.collision;
    if (piece >= collision->brushes.count) return clv_meet_piece(&search->pieces, piece);
    weighing sides;
    if (!(collision->finder.brushes[piece].contents & trace->mask) ||
        !may_meet(&search->box, &collision->finder, piece, clv_time_limit(trace), &sides))
        return true;
    if (sides.near || !sides.outside) return clv_meet_piece(&search->pieces, piece);

    const uint32_t latest =
        (uint32_t)__builtin_ctz(~clv_lane_bits(clv_less8(sides.enter, clv_greatest8(sides.enter))));
    const uint32_t side = (uint32_t)clv_lane(&sides.entry_side, latest), lane = side % CLV_LANES;
    const clv_side_block *block =
        &collision->finder.blocks[collision->finder.brushes[piece].blocks.first + side / CLV_LANES];
    const clv_plane plane = {clv_xyz(block->at[0][lane], block->at[1][lane], block->at[2][lane]),
                             block->at[3][lane]};
    clv_passage through = clv_passage_begin(trace);
    if (clv_pass(trace, &through, plane, clv_dot(clv_abs(plane.normal), trace->probe.half)) &&
        clv_passage_end(trace, &through)) {
        search->pieces.found = piece;
        search->pieces.side = side;
    }
    return true;
}

CLV_HOT clv_vec3 rounded(clv_vec v) {
    return (clv_vec3){(float)v.x, (float)v.y, (float)v.z};
}

void CLV_WIDE(clv_search_with_box)(const clv_bvh *bvh, clv_piece_search *pieces) {
    const clv_trace *trace = pieces->trace;
    box_search search = {
        *pieces, {rounded(trace->probe.basis.origin), rounded(trace->motion), rounded(trace->probe.half), 0}};
    search.box.doubt = doubt_of(&search.box);
    CLV_WIDE(clv_bvh_sweep)
    (bvh, trace, search.box.doubt <= CLV_SWEEP_GAP ? meet_piece : clv_meet_piece, &search);
    *pieces = search.pieces;
}

/* ---- most short sweeps meet nothing, and this shows it without setting up a trace ---- */

enum { ROOM = 32 };

/* Lists the pieces whose boxes meet some bounds, breadth first. ROOM or more means that it gave up. */
CLV_HOT uint32_t list_pieces(const clv_bvh_node *all, clv_box bounds, int32_t *links) {
    int32_t queue[ROOM + CLV_LANES];
    uint32_t head = 0, tail = 0, count = 0;
    for (const clv_bvh_node *node = all;; node = &all[queue[head++]]) {
        clv_i8 own;
        memcpy(&own, node->links, sizeof own);
        const uint32_t met = clv_lanes_within(&node->boxes, &bounds, 0),
                       items = met & clv_lane_bits(own >> 31);
        clv_store8(queue + tail, clv_packed((clv_f8)own, met ^ items));
        clv_store8(links + count, clv_packed((clv_f8)own, items));
        tail += (uint32_t)__builtin_popcount(met ^ items);
        count += (uint32_t)__builtin_popcount(items);
        if ((tail | count) >= ROOM) return ROOM;
        if (head == tail) return count;
    }
}

CLV_HOT void bound_axis(float from, float to, float *low, float *high) {
    const float pad = 2 * (float)CLV_SWEEP_GAP;
    *low += (from < to ? from : to) - pad;
    *high += (to < from ? from : to) + pad;
}

bool CLV_WIDE(clv_is_surely_clear)(const clv_collision *collision, const clv_sweep *sweep) {
    const clv_finder *finder = &collision->finder;
    const clv_vec3 from = sweep->from, to = sweep->to, low = sweep->box.min, high = sweep->box.max;
    const clv_vec3 half = {(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
    const clv_vec3 middle = {low.x + half.x, low.y + half.y, low.z + half.z};
    float_sweep box = {{from.x + middle.x, from.y + middle.y, from.z + middle.z},
                       {to.x - from.x, to.y - from.y, to.z - from.z},
                       half,
                       0};
    box.doubt =
        doubt_of(&box) + (float)CLV_FLOAT_SLOP / 2 * (fabsf(middle.x) + fabsf(middle.y) + fabsf(middle.z));
    const float length = fabsf(box.motion.x) + fabsf(box.motion.y) + fabsf(box.motion.z);
    if (!(length < finder->models->pieces.girth / (4 * CLV_FIRST_STRETCHES) &&
          box.doubt <= (float)CLV_SWEEP_GAP && half.x >= 0 && half.y >= 0 && half.z >= 0))
        return false;
    clv_box bounds = sweep->box;
    bound_axis(from.x, to.x, &bounds.min.x, &bounds.max.x);
    bound_axis(from.y, to.y, &bounds.min.y, &bounds.max.y);
    bound_axis(from.z, to.z, &bounds.min.z, &bounds.max.z);
    const uint32_t fork = clv_fork_near(&finder->solid, box.start);
    int32_t links[ROOM + CLV_LANES];
    const uint32_t count = list_pieces(finder->models->pieces.at, bounds, links);
    if (count >= ROOM) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t piece = (uint32_t)~links[i];
        weighing sides;
        if (piece >= collision->brushes.count ||
            (finder->brushes[piece].contents & sweep->mask && may_meet(&box, finder, piece, 1, &sides)))
            return false;
    }
    return !clv_solid_under(&finder->solid, fork, box.start);
}
