/* Subdivision: cuts facets down to the largest lightmap that the game's own engine takes. */
#ifndef CLV_FACES_SUBDIVIDE_H
#define CLV_FACES_SUBDIVIDE_H

#include "tree/csg/facet.h"

typedef struct {
    double luxel;  /* in texels */
    double luxels; /* the most that a face may span each way */
} clv_lightmap_limit;

static inline clv_lightmap_limit clv_lightmap_limit_of(const clv_game *game) {
    return (clv_lightmap_limit){game->format->texels_per_luxel, game->max_luxels};
}

typedef struct {
    const clv_plane *planes;
    const clv_mapping *mappings;
    clv_lightmap_limit limit;
    /* A corner on the grid may lie exactly on a lightmap's limit, unless this is set. Welding can
     * still push such a face over: clv_lightmap_fits tells. */
    bool cautious;
} clv_subdivision;

/* The pieces of some facets. They and their windings are in `arena`, or are the facets' own. */
clv_facets clv_subdivide(clv_arena *arena, const clv_subdivision *rules, const clv_facets *facets);

/* No fewer pieces than this can come of the facets. */
double clv_least_pieces(clv_lightmap_limit limit, const clv_mapping *mappings, const clv_facets *facets);

/* Whether a face with these corners is small enough, however an engine rounds. */
bool clv_lightmap_fits(clv_lightmap_limit limit, const clv_mapping *mapping, const clv_vec3 *vertices,
                       const uint32_t *corners, uint32_t count);

/* Where a corner goes when it becomes a vertex, unless it is welded to another. */
clv_vec3 clv_snap_corner(clv_vec corner);

#endif
