/* A shape against a model's pieces, which are its brushes and triangles. */
#include "collide/level/level_trace.h"

void clv_trace_pieces(const clv_level_part *part, clv_trace *trace) {
    const clv_collision *collision = &part->level->collision;
    const clv_bvh *pieces = &collision->index.models[part->model].pieces;
    clv_piece_search search = {collision, trace, CLV_NONE, CLV_NONE};
    if (clv_shape_is_aligned(&trace->shape) && trace->margins.skin == CLV_SWEEP_SKIN)
        CLV_SEARCH(clv_search_with_box, pieces, &search);
    else
        CLV_SEARCH(clv_bvh_sweep, pieces, trace, clv_meet_piece, &search);
    if (search.found != CLV_NONE) clv_describe_hit(part, search.found, search.side, trace);
}
