/* Shapes that a tree implies but a file does not store: a leaf's sides, portals and clip hulls. */
#ifndef CLEAVE_WORLD_OUTLINES_H
#define CLEAVE_WORLD_OUTLINES_H

#include "base/array.h"
#include "geometry/polyhedron.h"

#include <cleave/level.h>

/* A polygon between two parts of space. */
typedef struct {
    const clv_winding *winding; /* faces into sides[0] */
    uint32_t sides[2]; /* of a portal, as portal_side numbers them; of a hull, sides[1] is its model */
} outline;

typedef CLV_ARRAY(outline) outlines;

/* The file's own portals, between clusters. Where it has none, those between its open leaves. */
outlines find_portals(clv_arena *arena, const clv_level *level);

/* The cluster or leaf that find_portals knows a leaf as: below the count of leaves, or CLV_NONE. */
uint32_t portal_side(const clv_level *level, uint32_t leaf);

/* Where hull 1 or 2 of each model turns from open to solid, facing the open. */
outlines find_hull(clv_arena *arena, const clv_level *level, uint32_t hull);

/* The open leaf that holds a point. False in solid. */
bool find_leaf_shape(clv_arena *arena, const clv_level *level, clv_vec3 point, clv_polyhedron *shape);

/* A face as a winding, moved by `offset`. NULL when memory runs out. */
const clv_winding *face_winding(clv_arena *arena, const clv_level *level, uint32_t face, clv_vec3 offset);

typedef void piece_visitor(void *context, const clv_winding *piece, uint32_t leaf);

/* Cuts a face into pieces, each with one of the world's leaves in front of it. */
void cut_by_leaves(clv_arena *scratch, const clv_level *level, const clv_winding *face, piece_visitor *visit,
                   void *context);

#endif
