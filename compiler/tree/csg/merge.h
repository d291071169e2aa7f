/* Face merging: joins coplanar facets that are alike, share an edge and make a convex whole. */
#ifndef CLV_CSG_MERGE_H
#define CLV_CSG_MERGE_H

#include "tree/csg/facet.h"

typedef struct {
    const clv_plane *planes;
    /* Whether a facet may take a larger shape. NULL allows any. */
    bool (*allows)(const void *user, const clv_facet *facet, const clv_winding *shape);
    const void *user;
} clv_merge_rules;

/* New windings go into `arena`. Many facets run as tasks, which it waits for. */
void clv_facets_merge(clv_arena *arena, clv_arena *scratch, const clv_merge_rules *rules, clv_facets *facets);

#endif
