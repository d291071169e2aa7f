/* A shape against one convex piece, by separating planes. Pushing a plane that touches the piece out
 * by the shape's reach turns the shape into a point, which is in the piece while it is behind all.
 * What is left is to clip a segment by planes, as Cyrus and Beck do. */
#ifndef CLV_CONVEX_CLIPPING_H
#define CLV_CONVEX_CLIPPING_H

#include "collide/convex/trace.h"

/* The part of the motion that is behind all the planes so far. */
typedef struct {
    double enter, leave;
    double height, approach; /* over the plane of entry: at the start, and how much it falls */
    clv_vec normal;
    bool starts_inside;
    bool grazes; /* it stays outside the plane of `normal`, and only comes within its skin */
} clv_clipping;

static inline clv_clipping clv_clipping_begin(const clv_trace *trace) {
    if (trace->exits) trace->exits->count = 0;
    return (clv_clipping){.enter = -1, .leave = 1, .starts_inside = true};
}

/* How near a shape may come to a surface from some height over it. One that starts near may go
 * halfway to just inside, so that a slide along it can round either way, even between two walls. */
static inline double clv_skin_at(const clv_margins *margins, double height, double reach) {
    const double deepest = reach > margins->touching ? -margins->touching / 2 : 0;
    return clv_max(clv_min(margins->skin, (height + deepest) / 2), deepest);
}

/* Clips the motion by one plane. False where the motion stays clear of the piece. */
static inline bool clv_clip_by_plane(const clv_trace *trace, clv_clipping *clip, clv_plane plane,
                                     double reach) {
    const clv_margins *margins = &trace->margins;
    const double height = clv_height(&plane, trace->shape.basis.origin) - reach;
    const double approach = -clv_dot(plane.normal, trace->motion);
    if (height < -margins->touching) { /* it starts behind, so this plane can only be a way out */
        if (approach < height) clip->leave = clv_min(clip->leave, height / approach);
        if (trace->exits) clv_exits_add(trace->exits, plane.normal, -height);
        return true;
    }
    clip->starts_inside = false;
    /* What has no width must not slip along the seam between two brushes. */
    if (reach <= margins->touching && height <= margins->touching && fabs(approach) <= margins->touching)
        return true;
    const double clearance = clv_max(height - clv_skin_at(margins, height, reach), 0);
    if (approach <= clearance) return false;
    if (clearance > clip->enter * approach) {
        clip->enter = clearance / approach;
        clip->height = height;
        clip->approach = approach;
        if (!clip->grazes) clip->normal = plane.normal;
    }
    /* A plane that it comes near and never crosses is the wall that it slides along, and the plane of
     * entry is then only a seam in that wall. */
    if (approach <= height + margins->touching && reach > margins->touching) {
        clip->grazes = true;
        clip->normal = plane.normal;
    }
    return true;
}

/* Makes this the trace's result where it starts inside or comes sooner. True where it did. */
static inline bool clv_clipping_commit(clv_trace *trace, const clv_clipping *clip) {
    clv_trace_result *found = &trace->found;
    if (clip->starts_inside) {
        found->start_solid = true;
        found->leave = clip->leave;
        return true;
    }
    if (clip->enter < 0 || clip->enter > clip->leave || clip->enter >= found->contact) return false;
    found->contact = clip->enter;
    found->stop = (clip->height - trace->margins.gap) / clip->approach;
    found->normal = clip->normal;
    return true;
}

#endif
