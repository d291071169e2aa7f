/* Conservative visibility between clusters. docs/visibility.md has the argument.
 *
 * Two symmetric bit matrices close in on the answer. `maybe` only loses pairs and is the result;
 * `sure` only gains pairs and merely saves work. Pairs in maybe but not in sure are undecided.
 *
 *   1. bound.c        A bit-parallel flood gives each portal the clusters that it might see.
 *   2. sight_lines.c  Lines aimed at undecided pairs prove most of the visible ones.
 *   3. beams.c        Each cluster pushes beams outward, carrying its undecided targets. A target that
 *                     no beam reaches is hidden.
 *
 * Steps 2 and 3 run in rounds (solve.c). A job reads the matrices as they stood when its round began
 * and logs what it finds, so the result does not depend on which thread ran it, or when. */
#ifndef CLV_FLOW_FLOW_H
#define CLV_FLOW_FLOW_H

#include "level/level.h"
#include "vis/flow/outline.h"
#include "vis/flow/shaft.h"

/* Clusters in one clv_set256, and the words of a row that they take. */
enum { BLOCK = 256, BLOCK_WORDS = BLOCK / 64 };

/* The hole between two clusters. */
typedef struct {
    window shape;
    outline_frame frame;
    plane plane; /* the shape winds anticlockwise about its normal */
    box bounds;
} opening;

/* One direction through an opening. */
typedef struct {
    plane plane; /* faces `to` */
    const opening *opening;
    uint32_t from, to, reverse;
    bool flush; /* lies almost in the plane of a portal just before it */
} portal;

/* Eight ways out of a cluster, for rays: each a portal, or a four-sided slice of one. */
typedef struct {
    vec8 edges[4], moments[4]; /* the Pluecker coordinates of each side */
    uint32_t to[8];
    uint32_t used; /* a bit for each lane */
} exits;

typedef struct {
    uint32_t clusters, portal_count;
    uint32_t words; /* in a row of bits: a whole number of blocks */
    portal *portals;
    uint32_t *first_portal;       /* out of each cluster; one more entry ends the last */
    uint32_t *first_link, *links; /* the portals that a line can cross straight after each portal */
    uint32_t *first_exits;        /* of each cluster, and one more */
    exits *exits;
    box *cluster_bounds;    /* of a cluster's portals: seeing a cluster is seeing one of them */
    uint64_t *maybe, *sure; /* a row for each cluster */
    uint64_t *might;        /* bounds what lines through each portal can reach: see might_word */
    const lane_tables *tables;
} flow;

#define EACH_PORTAL(p, f, cluster)                                                                           \
    for (uint32_t p = (f)->first_portal[cluster], p##_end = (f)->first_portal[(cluster) + 1]; (p) < p##_end; \
         (p)++)
#define EACH_LINK(l, f, p)                                                                                   \
    for (uint32_t l = (f)->first_link[p], l##_end = (f)->first_link[(p) + 1]; (l) < l##_end; (l)++)

CLV_HOT uint64_t *row(const flow *f, uint64_t *matrix, uint32_t index) {
    return matrix + (size_t)index * f->words;
}

/* Stored word by word, as a job asks about a few targets of many neighbouring portals. */
CLV_HOT uint64_t *might_word(const flow *f, uint32_t p, uint32_t word) {
    return &f->might[(size_t)word * f->portal_count + p];
}

CLV_HOT uint32_t might_see(const flow *f, uint32_t p, uint32_t cluster) {
    return *might_word(f, p, cluster >> 6) >> (cluster & 63) & 1;
}

/* The shaft of the lines through window a of portal p and then window b of portal q. */
CLV_HOT void make_shaft(shaft *s, const window *a, const portal *p, const window *b, const portal *q) {
    shaft_between(s, (shaft_end){a, p->opening->plane.n, p->plane},
                  (shaft_end){b, q->opening->plane.n, flipped(q->plane)});
}

/* A line crosses p before q only behind q and in front of p: cuts both windows down to that. The
 * exception lets lines through a cluster thinner than CLV_GRAZE, whose two sides seem one plane. */
CLV_HOT bool clip_facing(const flow *f, window *a, const portal *p, window *b, const portal *q) {
    if (clip(f->tables, b, p->plane) && clip(f->tables, a, flipped(q->plane))) return true;
    return dot(p->plane.n, q->plane.n) > (float)CLV_SHALLOW_COSINE &&
           clv_above(heights(&b->v, p->plane), -CLV_GRAZE) && clv_below(heights(&a->v, q->plane), CLV_GRAZE);
}

/* One thread's current job, and what its jobs have found in this round. */
typedef struct {
    const flow *flow;
    clv_arena arena;
    clv_indices lines;          /* runs of clusters that lie on one line, each ended by CLV_NONE */
    CLV_ARRAY(uint64_t) hidden; /* pairs, one cluster in each half */
    uint32_t cluster;           /* the source */
    uint64_t random;
    uint64_t *known; /* the source's row of `sure`, with this job's own finds */
    struct sweeper *sweeper;
} worker;

/* `points` is room to work in, for as many as the portal has. */
void CLV_WIDE(clv_flow_shape_opening)(opening *o, const clv_portal_graph *graph, const clv_portal *source,
                                      clv_vec *points);

/* Each returns false when memory runs out. */
bool CLV_WIDE(clv_flow_build)(flow *f, clv_arena *arena, const clv_portal_graph *graph, uint32_t threads);
bool CLV_WIDE(clv_flow_bound)(flow *f, clv_arena *arena, uint32_t threads);
bool CLV_WIDE(clv_flow_prepare_rays)(flow *f, clv_arena *arena);
bool CLV_WIDE(clv_flow_prepare_beams)(worker *k);

/* The jobs. The first aims at most one line at each undecided pair. */
void CLV_WIDE(clv_flow_cast_rays)(worker *k);
void CLV_WIDE(clv_flow_sweep_beams)(worker *k);

/* Shoots a line from a random point of `near`, on the source's portal p, through one of `far`.
 * Returns where in k->lines it logged the clusters on that line, or CLV_NONE if it proved nothing. */
uint32_t CLV_WIDE(clv_flow_shoot)(worker *k, uint32_t p, const window *near, const window *far);

#endif
