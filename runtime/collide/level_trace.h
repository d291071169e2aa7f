/* Tracing one model of a level, in the model's own coordinates. */
#ifndef CLV_LEVEL_TRACE_H
#define CLV_LEVEL_TRACE_H

#include "collide/narrow.h"

typedef struct {
    const clv_level *level;
    uint32_t model;
} clv_level_part;

/* A tracer for a clv_level_part. */
void clv_trace_model(const void *scene, clv_trace *trace);

/* Against the model's brushes and triangles alone. */
void clv_trace_pieces(const clv_level_part *part, clv_trace *trace);

/* A box of the hull's size against one of the model's clip hulls. */
void clv_trace_hull(const clv_level_part *part, uint32_t hull, clv_trace *trace);

/* Fills in the point and the source of a finding. Either piece, or both, may be NULL. */
void clv_describe_finding(const clv_level_part *part, const clv_brush *brush, const clv_triangle *triangle,
                          clv_trace *trace);

#endif
