/* A floating-point filter for an axis-aligned box. A brush's sides are tested eight at a time in floats,
 * which either rules the brush out or names the one side that the exact test then needs. */
#include "collide/convex/clipping.h"
#include "collide/level/level_trace.h"
#include "collide/search/lanes.h"
#include "simd/wide_vec.h"

typedef struct {
    clv_vec3 start, motion, half;
    float error; /* how far off a height in floats may be */
} float_sweep;

typedef struct {
    clv_piece_search pieces;
    float_sweep box;
} box_search;

/* As clv_clipping, but each lane is for every eighth side, and each errs toward a hit. */
typedef struct {
    clv_f8 enter, leave, entry_side;
    uint32_t outside; /* not 0 where it starts outside some side, */
    uint32_t clear;   /* stays outside one, */
    uint32_t near;    /* or starts or ends so near one that only the exact test can decide */
} side_clipping;

CLV_HOT void clip_by_block(const float_sweep *box, const clv_side_block *block, float first_side,
                           side_clipping *sides) {
    const vec8 normals = {clv_load8(block->at[0]), clv_load8(block->at[1]), clv_load8(block->at[2])};
    const vec8 lengths = {clv_abs8(normals.x), clv_abs8(normals.y), clv_abs8(normals.z)};
    const clv_f8 height = dot8(&normals, box->start) - clv_load8(block->at[3]) - dot8(&lengths, box->half);
    const clv_f8 rise = dot8(&normals, box->motion);
    const clv_f8 clearance = height - ((float)CLV_SWEEP_SKIN + box->error), crossing = clearance / -rise;
    const clv_i8 outside = clv_less8(clv_splat(0), clearance);
    sides->outside |= clv_lane_bits(outside);
    sides->near |= clv_below(clv_min8(clv_abs8(height), clv_abs8(height + rise)),
                             (float)(2 * CLV_SWEEP_SKIN + CLV_TOUCHING) + 2 * box->error);
    sides->clear |= clv_lane_bits(outside & clv_less8(clv_splat(0), clearance + rise));
    const clv_i8 later = outside & clv_less8(sides->enter, crossing);
    sides->enter = clv_select8(later, crossing, sides->enter);
    sides->entry_side = clv_select8(later, first_side + (clv_f8){0, 1, 2, 3, 4, 5, 6, 7}, sides->entry_side);
    const clv_i8 leaving = ~outside & clv_less8(clv_splat(0), rise);
    sides->leave = clv_min8(clv_select8(leaving, (box->error - height) / rise, sides->leave), sides->leave);
}

/* False where the box stays clear of the brush until `limit`. */
CLV_HOT bool may_meet(const float_sweep *box, const clv_collision_index *index, uint32_t brush, float limit,
                      side_clipping *sides) {
    const clv_range blocks = index->brushes[brush].blocks;
    *sides = (side_clipping){.enter = clv_splat(-1), .leave = clv_splat(limit)};
    for (uint32_t i = 0; i < blocks.count; i++)
        clip_by_block(box, &index->blocks[blocks.first + i], (float)(CLV_LANES * i), sides);
    return !(sides->clear | clv_lane_bits(clv_less8(sides->leave, clv_greatest8(sides->enter))));
}

CLV_HOT float sum_of_sizes(clv_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

CLV_HOT float error_of(const float_sweep *box) {
    return (float)CLV_FLOAT_SLOP / 2 *
           (sum_of_sizes(box->start) + sum_of_sizes(box->motion) + sum_of_sizes(box->half));
}

CLV_HOT clv_plane plane_of_side(const clv_collision_index *index, uint32_t brush, uint32_t side) {
    const clv_side_block *block = &index->blocks[index->brushes[brush].blocks.first + side / CLV_LANES];
    const uint32_t lane = side % CLV_LANES;
    return (clv_plane){clv_xyz(block->at[0][lane], block->at[1][lane], block->at[2][lane]),
                       block->at[3][lane]};
}

static bool meet_piece(void *context, uint32_t piece) {
    box_search *search = context;
    clv_trace *trace = search->pieces.trace;
    const clv_collision *collision = search->pieces.collision;
    if (piece >= collision->brushes.count) return clv_meet_piece(&search->pieces, piece);
    clv_prefetch(&collision->brushes.at[piece].contents); /* for a hit to be described */
    side_clipping sides;
    if (!(collision->index.brushes[piece].contents & trace->mask) ||
        !may_meet(&search->box, &collision->index, piece, clv_time_limit(trace), &sides))
        return true;
    if (sides.near || !sides.outside) return clv_meet_piece(&search->pieces, piece);

    const uint32_t side = (uint32_t)clv_lane(&sides.entry_side, clv_greatest_lane(sides.enter));
    clv_prefetch(&collision->sides.at[collision->brushes.at[piece].sides.first] + side);
    const clv_plane plane = plane_of_side(&collision->index, piece, side);
    clv_clipping clip = clv_clipping_begin(trace);
    if (clv_clip_by_plane(trace, &clip, plane, clv_dot(clv_abs(plane.normal), trace->shape.half)) &&
        clv_clipping_commit(trace, &clip)) {
        search->pieces.found = piece;
        search->pieces.side = side;
    }
    return true;
}

void CLV_WIDE(clv_search_with_box)(const clv_bvh *bvh, clv_piece_search *pieces) {
    const clv_trace *trace = pieces->trace;
    box_search search = {*pieces,
                         {clv_rounded(trace->shape.basis.origin), clv_rounded(trace->motion),
                          clv_rounded(trace->shape.half), 0}};
    search.box.error = error_of(&search.box);
    clv_item_visitor *visit = search.box.error <= CLV_SWEEP_GAP ? meet_piece : clv_meet_piece;
    CLV_WIDE(clv_bvh_sweep)(bvh, trace, visit, &search);
    *pieces = search.pieces;
}

/* ---- where a box touches the brush that it has hit ---- */

/* The part of a line through `middle`, along an axis, that is within `slack` of a brush. It is inside out
 * where there is none. */
CLV_HOT clv_interval span_within(const clv_collision_index *index, uint32_t brush, clv_vec3 middle,
                                 uint32_t axis, float half, float slack) {
    const clv_range blocks = index->brushes[brush].blocks;
    clv_f8 behind = clv_splat(-half), ahead = behind; /* minus how far it goes each way */
    for (const clv_side_block *block = index->blocks + blocks.first;
         block < index->blocks + blocks.first + blocks.count; block++) {
        const vec8 normals = {clv_load8(block->at[0]), clv_load8(block->at[1]), clv_load8(block->at[2])};
        const clv_f8 rise = clv_load8(block->at[axis]),
                     height = dot8(&normals, middle) - clv_load8(block->at[3]) - slack;
        const clv_f8 reach = height / clv_max8(clv_abs8(rise), clv_splat((float)CLV_ROUNDING));
        const clv_i8 falls = clv_less8(rise, clv_splat(0));
        behind = clv_max8(behind, clv_select8(falls, reach, behind));
        ahead = clv_max8(ahead, clv_select8(falls, ahead, reach));
    }
    return (clv_interval){clv_greatest8(behind)[0], -clv_greatest8(ahead)[0]};
}

bool CLV_WIDE(clv_find_point_of_box)(const clv_collision_index *index, uint32_t brush, clv_trace *trace) {
    clv_trace_result *found = &trace->found;
    const clv_vec centre = clv_along(trace->shape.basis.origin, trace->motion, found->contact);
    const clv_f8 normal = clv_lanes_of(found->normal), half = clv_lanes_of(trace->shape.half);
    const float slack =
        2 * (float)trace->margins.skin + (float)CLV_FLOAT_SLOP * sum_of_sizes(clv_rounded(centre));
    /* It touches with a corner, an edge or a face, as the normal is square to none, one or two axes. */
    const clv_i8 is_free =
        clv_less8(clv_abs8(normal) * clv_max8(half, clv_splat(slack)), clv_splat(slack / 4));
    const clv_f8 inward = clv_keep8(~is_free, (clv_f8)((clv_i8)half | ((clv_i8)normal & INT32_MIN))),
                 free_half = clv_keep8(is_free, half);
    const uint32_t axis = clv_lowest_bit(clv_lane_bits(is_free)) % 3;
    const clv_vec middle = clv_sub(centre, clv_xyz(inward[0], inward[1], inward[2]));
    const clv_interval span =
        span_within(index, brush, clv_rounded(middle), axis, clv_lane(&free_half, axis), slack);
    if (span.low > span.high) return false;
    const clv_vec point = clv_along(middle, clv_axis(axis), (span.low + span.high) / 2);
    const double height =
        clv_dot(found->normal,
                clv_sub(point, clv_along(trace->shape.basis.origin, trace->motion, found->stop))) +
        clv_dot(clv_abs(found->normal), trace->shape.half) + trace->margins.gap;
    found->point = clv_along(point, found->normal, -height);
    return true;
}

/* ---- most short sweeps meet nothing, and this shows it without setting up a trace ---- */

enum { LIST_SIZE = 32, SHORT_IN_GIRTH = 48 };

/* Lists the pieces whose boxes meet some bounds, breadth first. LIST_SIZE means that it gave up. */
CLV_HOT uint32_t list_pieces(const clv_bvh_node *all, clv_box bounds, int32_t *links) {
    int32_t queue[LIST_SIZE + CLV_LANES];
    uint32_t head = 0, tail = 0, count = 0;
    for (const clv_bvh_node *node = all;; node = &all[queue[head++]]) {
        const clv_f8 own = clv_load8(node->links);
        const uint32_t met = clv_lanes_within(&node->boxes, &bounds, 0);
        const uint32_t items = met & clv_lane_bits((clv_i8)own >> 31), nodes = met ^ items;
        clv_store8(queue + tail, clv_packed(own, nodes));
        clv_store8(links + count, clv_packed(own, items));
        tail += clv_count_lanes(nodes);
        count += clv_count_lanes(items);
        if ((tail | count) >= LIST_SIZE) return LIST_SIZE;
        if (head == tail) return count;
    }
}

CLV_HOT void bound_axis(float from, float to, float pad, float *low, float *high) {
    *low += (from < to ? from : to) - pad;
    *high += (to < from ? from : to) + pad;
}

bool CLV_WIDE(clv_is_surely_clear)(const clv_collision *collision, const clv_sweep *sweep,
                                   const clv_box *around) {
    const clv_collision_index *index = &collision->index;
    const clv_vec3 from = sweep->from, to = sweep->to, low = around->min, high = around->max;
    const clv_vec3 half = {(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
    const clv_vec3 middle = {low.x + half.x, low.y + half.y, low.z + half.z};
    float_sweep box = {{from.x + middle.x, from.y + middle.y, from.z + middle.z},
                       {to.x - from.x, to.y - from.y, to.z - from.z},
                       half,
                       0};
    if (!(sum_of_sizes(box.motion) < index->models->pieces.girth / SHORT_IN_GIRTH)) return false;
    const uint32_t cube = clv_cube_at(&index->solid, box.start),
                   solid_start = clv_solid_node_of_cube(&index->solid, cube);
    box.error = error_of(&box) + (float)CLV_FLOAT_SLOP / 2 * sum_of_sizes(middle);
    if (!(box.error <= (float)CLV_SWEEP_GAP && half.x >= 0 && half.y >= 0 && half.z >= 0)) return false;
    if (!(sweep->mask & index->models->contents)) return true;
    const float pad = (float)CLV_SWEEP_SKIN + 2 * box.error;
    clv_box bounds = *around;
    bound_axis(from.x, to.x, pad, &bounds.min.x, &bounds.max.x);
    bound_axis(from.y, to.y, pad, &bounds.min.y, &bounds.max.y);
    bound_axis(from.z, to.z, pad, &bounds.min.z, &bounds.max.z);
    if (!(sweep->mask & CLV_PASSABLE) &&
        clv_is_within_clearance(clv_clearance_of(&index->solid, cube), bounds))
        return true;
    const uint32_t solid_node = clv_solid_node_near(&index->solid, solid_start, box.start);
    int32_t links[LIST_SIZE + CLV_LANES];
    const uint32_t count = list_pieces(index->models->pieces.at, bounds, links);
    if (count >= LIST_SIZE) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t piece = (uint32_t)~links[i];
        side_clipping sides;
        if (piece >= collision->brushes.count ||
            (index->brushes[piece].contents & sweep->mask && may_meet(&box, index, piece, 1, &sides)))
            return false;
    }
    return !clv_solid_under(&index->solid, solid_node, box.start);
}
