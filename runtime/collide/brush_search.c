/* A box along the axes against a model's pieces. A brush's sides are weighed eight at a time in floats,
 * which either rules the brush out or names the one side that the exact test then needs. */
#include "collide/lanes.h"
#include "collide/level_trace.h"
#include "collide/passage.h"

typedef struct {
    clv_piece_search pieces;
    clv_vec3 start, motion, half;
    float doubt; /* how far off a height in floats may be */
} box_search;

typedef struct {
    clv_f8 enter, leave, entry_side;
    uint32_t clear, near, outside; /* whether any side is so */
} weighing;

CLV_HOT clv_f8 dot8(const clv_f8 normals[3], clv_vec3 v) {
    return normals[0] * v.x + normals[1] * v.y + normals[2] * v.z;
}

CLV_HOT void weigh(const box_search *search, const clv_side_block *block, float first_side, weighing *sides) {
    clv_f8 planes[4];
    memcpy(planes, block, sizeof planes);
    const clv_f8 lengths[3] = {clv_abs8(planes[0]), clv_abs8(planes[1]), clv_abs8(planes[2])};
    const clv_f8 height = dot8(planes, search->start) - planes[3] - dot8(lengths, search->half);
    const clv_f8 rise = dot8(planes, search->motion);
    const clv_f8 clearance = height - ((float)CLV_SWEEP_SKIN + search->doubt), crossing = clearance / -rise;
    const clv_i8 outside = clv_less8(clv_splat(0), clearance);
    sides->outside |= clv_lane_bits(outside);
    sides->near |= clv_below(clv_min8(clv_abs8(height), clv_abs8(height + rise)),
                             2 * ((float)CLV_SWEEP_SKIN + search->doubt));
    sides->clear |= clv_lane_bits(outside & clv_less8(clv_splat(0), clearance + rise));
    const clv_i8 later = outside & clv_less8(sides->enter, crossing);
    sides->enter = clv_select8(later, crossing, sides->enter);
    sides->entry_side = clv_select8(later, first_side + (clv_f8){0, 1, 2, 3, 4, 5, 6, 7}, sides->entry_side);
    const clv_i8 leaving = ~outside & clv_less8(clv_splat(0), rise);
    sides->leave =
        clv_min8(clv_select8(leaving, (search->doubt - height) / rise, sides->leave), sides->leave);
}

static bool meet_piece(void *context, uint32_t piece) {
    box_search *search = context;
    clv_trace *trace = search->pieces.trace;
    const clv_collision *collision = search->pieces.collision;
    if (piece >= collision->brushes.count) return clv_meet_piece(&search->pieces, piece);
    const clv_brush_blocks *brush = &collision->finder.brushes[piece];
    if (!(brush->contents & trace->mask)) return true;
    const clv_side_block *blocks = collision->finder.blocks + brush->blocks.first;
    weighing sides = {.enter = clv_splat(-1), .leave = clv_splat(clv_time_limit(trace))};
    for (uint32_t i = 0; i < brush->blocks.count; i++)
        weigh(search, &blocks[i], (float)(CLV_LANES * i), &sides);
    const clv_f8 enter = clv_greatest8(sides.enter);
    if (sides.clear | clv_lane_bits(clv_less8(sides.leave, enter))) return true;
    if (sides.near || !sides.outside) return clv_meet_piece(&search->pieces, piece);

    const uint32_t latest = (uint32_t)__builtin_ctz(~clv_lane_bits(clv_less8(sides.enter, enter)));
    const uint32_t side = (uint32_t)clv_lane(&sides.entry_side, latest), lane = side % CLV_LANES;
    const clv_side_block *block = &blocks[side / CLV_LANES];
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

void CLV_WIDE(clv_search_with_box)(const clv_bvh *bvh, clv_piece_search *pieces) {
    const clv_trace *trace = pieces->trace;
    const clv_vec sizes =
        clv_add(clv_add(clv_abs(trace->probe.basis.origin), clv_abs(trace->motion)), trace->probe.half);
    const double doubt = CLV_FLOAT_SLOP / 2 * (sizes.x + sizes.y + sizes.z);
    if (doubt > CLV_SWEEP_GAP) {
        CLV_WIDE(clv_bvh_sweep)(bvh, trace, clv_meet_piece, pieces);
        return;
    }
    box_search search = {*pieces, clv_narrow(trace->probe.basis.origin), clv_narrow(trace->motion),
                         clv_narrow(trace->probe.half), (float)doubt};
    CLV_WIDE(clv_bvh_sweep)(bvh, trace, meet_piece, &search);
    *pieces = search.pieces;
}
