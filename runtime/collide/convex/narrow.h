/* The narrow phase: the exact tests of a trace against one piece. Each is true where the piece has become the
 * result, of which it sets the times and the normal. The caller then says what the piece was, and the point
 * where they touch is worked out last, for the one piece that was met first. */
#ifndef CLV_CONVEX_NARROW_H
#define CLV_CONVEX_NARROW_H

#include "collide/convex/trace.h"
#include "collide/convex/triangle.h"

bool clv_meet_brush(clv_trace *trace, const clv_collision *collision, const clv_brush *brush);
bool clv_meet_triangle(clv_trace *trace, const clv_tri *triangle);

/* A tracer for a clv_swept_shape that stands still. It sets the point too. */
void clv_trace_shape(const void *shape, clv_trace *trace);

/* These set the point of a contact. The piece, or the corners, may be NULL where unknown. */
void clv_find_point(clv_trace *trace, const clv_convex *piece);
void clv_find_point_on_triangle(clv_trace *trace, const clv_vec3 corners[3]);
void clv_find_point_on_brush(clv_trace *trace, const clv_collision *collision, const clv_brush *brush);

#endif
