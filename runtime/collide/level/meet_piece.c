/* The exact test of a shape against one brush or triangle of a level. */
#include "collide/level/level_trace.h"

bool clv_meet_piece(void *context, uint32_t piece) {
    clv_piece_search *search = context;
    const clv_collision *collision = search->collision;
    clv_trace *trace = search->trace;
    bool met = false;
    if (piece < collision->brushes.count) {
        const clv_brush *brush = &collision->brushes.at[piece];
        met = brush->contents & trace->mask && clv_meet_brush(trace, collision, brush);
    } else if (trace->mask &
               clv_triangle_contents(collision, piece - collision->brushes.count, &trace->shape)) {
        const clv_tri corners = clv_tri_of(collision->triangles.at[piece - collision->brushes.count].corners);
        met = clv_meet_triangle(trace, &corners);
    }
    if (met) *search = (clv_piece_search){collision, trace, piece, CLV_NONE};
    return !trace->found.start_solid;
}
