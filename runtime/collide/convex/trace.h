/* One query's work. A trace moves a shape past convex pieces, and keeps the first that it meets.
 * Levels, meshes and worlds differ only in how they find the pieces. */
#ifndef CLV_CONVEX_TRACE_H
#define CLV_CONVEX_TRACE_H

#include "collide/convex/swept_shape.h"

typedef struct {
    double touching; /* an overlap no deeper than this is none */
    double skin;     /* coming this near is a hit */
    double gap;      /* how far short a hit stops */
} clv_margins;

#define CLV_SWEEP_MARGINS ((clv_margins){CLV_TOUCHING, CLV_SWEEP_SKIN, CLV_SWEEP_GAP})

/* The shortest few ways out of one piece, shortest first. Moving by any `d` for which
 * dot(normal, d) >= dist leaves it. */
typedef struct {
    clv_plane ways[32];
    uint32_t count;
    bool only_shortest; /* the rest may be left out */
} clv_exits;

void clv_exits_add(clv_exits *exits, clv_vec normal, double depth);

/* Later than any time of a motion. */
#define CLV_NO_CONTACT 2.0

/* Times are fractions of the motion. */
typedef struct {
    double contact; /* when the shape comes within the skin, or CLV_NO_CONTACT */
    double stop;    /* when it is a gap short of that */
    double leave;   /* where it starts solid: a time until which it stays so */
    double along;   /* where either is a capsule: the place on its core, in arms from its centre */
    clv_vec normal, point;
    bool start_solid; /* the search ends at the first piece that it starts in */
    uint32_t contents, face, texture, entity, element, source_line, triangle;
    clv_body body;
} clv_trace_result;

typedef struct {
    clv_swept_shape shape;
    clv_vec motion;
    clv_margins margins;
    uint32_t mask;
    clv_exits *exits; /* where not NULL, gets those of the piece that it starts in */
    clv_trace_result found;
} clv_trace;

/* Traces against everything in some scene. */
typedef void clv_tracer(const void *scene, clv_trace *trace);

/* A bare ray with no margins, for a search whose visitor has its own test. */
static inline clv_trace clv_ray_trace(clv_vec from, clv_vec motion) {
    return (clv_trace){.shape.basis.origin = from, .motion = motion, .found.contact = CLV_NO_CONTACT};
}

/* Leaves a result with contents, and nothing else that says what was hit. */
static inline void clv_clear_source(clv_trace_result *found, uint32_t contents) {
    found->contents = contents;
    found->face = found->texture = found->entity = found->element = found->triangle = CLV_NONE;
    found->source_line = 0;
    found->body = 0;
}

static inline void clv_trace_reset(clv_trace *trace) {
    trace->found.contact = CLV_NO_CONTACT;
    trace->found.start_solid = false;
}

/* For a trace that has found the shape wholly inside some surface, which it cannot leave without a hit. */
static inline void clv_trace_enclosed(clv_trace *trace) {
    trace->found.start_solid = true;
    trace->found.leave = clv_min(trace->found.contact, 1);
    clv_clear_source(&trace->found, CLV_SOLID);
    if (trace->exits) trace->exits->count = 0;
}

/* Runs a tracer on a scene that lies in other coordinates. True where it found something sooner. */
bool clv_trace_within(clv_trace *trace, const clv_basis *basis, clv_tracer *tracer, const void *scene);

/* Whole queries. An invalid sweep misses and ends at `from`, or overlaps nothing. */
clv_hit clv_run_sweep(const clv_sweep *sweep, clv_tracer *tracer, const void *scene);
clv_overlap clv_run_overlap(const clv_sweep *place, clv_tracer *tracer, const void *scene);

/* Runs a trace that is ready, for a point that moves with the shape. */
clv_hit clv_run_trace(clv_trace *trace, clv_vec3 from, clv_vec3 to, clv_tracer *tracer, const void *scene);

/* False where the sweep is invalid. The store is for its volume, and may be NULL where it has none. */
bool clv_trace_begin(clv_trace *trace, const clv_sweep *sweep, clv_vec3 to, clv_convex_store *store);

/* The hit of a sweep that met nothing, or was refused. */
clv_hit clv_miss(clv_vec3 end);

#endif
