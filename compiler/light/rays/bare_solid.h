/* Where the world's solid or sky meets open space with no face to show it, as under a texture that is not
 * drawn. */
#ifndef CLV_RAYS_BARE_SOLID_H
#define CLV_RAYS_BARE_SOLID_H

#include "light/setup/lit_faces.h"

typedef struct {
    const clv_winding *outline;
    clv_plane plane; /* which faces the open */
    bool is_sky;
} clv_bare_side;

typedef CLV_ARRAY(clv_bare_side) clv_bare_sides;

/* Check the arena's `exhausted`. */
clv_bare_sides clv_find_bare_solid(clv_arena *arena, const clv_lit_faces *lit_faces);

#endif
