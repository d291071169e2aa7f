/* A probe against one convex piece, by separating planes. Pushing a plane that touches the piece out
 * by the probe's reach turns the probe into a point, which is in the piece while it is behind all. */
#ifndef CLV_PASSAGE_H
#define CLV_PASSAGE_H

#include "collide/trace.h"

/* The part of the motion that is behind all the planes so far. */
typedef struct {
    double enter, leave;
    double height, approach; /* over the plane of entry: at the start, and how much it falls */
    clv_vec normal;
    bool starts_inside;
    bool grazes; /* it stays outside the plane of `normal`, and only comes within its skin */
} clv_passage;

static inline clv_passage clv_passage_begin(const clv_trace *trace) {
    if (trace->exits) trace->exits->count = 0;
    return (clv_passage){.enter = -1, .leave = 1, .starts_inside = true};
}

/* How near a probe may come to a surface from some height over it. One that starts near may go
 * halfway to just inside, so that a slide along it can round either way, even between two walls. */
static inline double clv_skin_at(const clv_margins *margins, double height, double reach) {
    const double deepest = reach > margins->touching ? -margins->touching / 2 : 0;
    return clv_max(clv_min(margins->skin, (height + deepest) / 2), deepest);
}

/* Narrows the passage by one plane. False where the motion stays clear of the piece. */
static inline bool clv_pass(const clv_trace *trace, clv_passage *through, clv_plane plane, double reach) {
    const clv_margins *margins = &trace->margins;
    const double height = clv_height(&plane, trace->probe.basis.origin) - reach;
    const double approach = -clv_dot(plane.normal, trace->motion);
    if (height < -margins->touching) {
        if (approach < height) through->leave = clv_min(through->leave, height / approach);
        if (trace->exits) clv_exits_add(trace->exits, plane.normal, -height);
        return true;
    }
    through->starts_inside = false;
    /* What has no width must not slip along the seam between two brushes. */
    if (reach <= margins->touching && height <= margins->touching && fabs(approach) <= margins->touching)
        return true;
    const double clearance = clv_max(height - clv_skin_at(margins, height, reach), 0);
    if (approach <= clearance) return false;
    if (clearance > through->enter * approach) {
        through->enter = clearance / approach;
        through->height = height;
        through->approach = approach;
        if (!through->grazes) through->normal = plane.normal;
    }
    /* Such a plane is the wall that it slides along, and the plane of entry only a seam in that wall. */
    if (approach <= height + margins->touching && reach > margins->touching) {
        through->grazes = true;
        through->normal = plane.normal;
    }
    return true;
}

/* Makes the passage the trace's finding where it starts inside or comes sooner, and says whether. */
static inline bool clv_passage_end(clv_trace *trace, const clv_passage *through) {
    clv_finding *found = &trace->found;
    if (through->starts_inside) {
        found->start_solid = true;
        found->leave = through->leave;
        return true;
    }
    if (through->enter < 0 || through->enter > through->leave || through->enter >= found->contact)
        return false;
    found->contact = through->enter;
    found->stop = (through->height - trace->margins.gap) / through->approach;
    found->normal = through->normal;
    return true;
}

#endif
