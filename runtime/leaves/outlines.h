/* Polygons that show a level's trees, for a program that draws them: portals, clip hulls and leaves. */
#ifndef CLV_LEAVES_OUTLINES_H
#define CLV_LEAVES_OUTLINES_H

#include "base/array.h"
#include "geometry/polyhedron.h"

#include <cleave/level.h>

/* A polygon between two parts of space. */
typedef struct {
    const clv_winding *winding; /* faces into sides[0] */
    uint32_t sides[2]; /* of a portal, as clv_portal_side numbers them; of a hull, sides[1] is its model */
} clv_outline;

typedef CLV_ARRAY(clv_outline) clv_outlines;

/* The file's own portals, between clusters. Where it has none, those between its open leaves. */
clv_outlines clv_portal_outlines(clv_arena *arena, const clv_level *level);

/* The cluster or leaf that clv_portal_outlines knows a leaf as: below the count of leaves, or CLV_NONE. */
uint32_t clv_portal_side(const clv_level *level, uint32_t leaf);

/* Where a clip hull of each model turns from open to solid, facing the open. In a level that collides by
 * brushes, where one would for its game's player (1), or for Quake's large monster (2). */
clv_outlines clv_hull_outlines(clv_arena *arena, const clv_level *level, uint32_t hull);

/* The sides of the brushes that have some of these contents and stop no shot, facing out. They are what a
 * level without clip hulls has in their place. */
clv_outlines clv_clip_outlines(clv_arena *arena, const clv_level *level, uint32_t contents);

/* The world's leaves are from 1 to this. */
uint32_t clv_last_world_leaf(const clv_level *level);

/* The open leaf that holds a point. False in solid. */
bool clv_leaf_shape_at(clv_arena *arena, const clv_level *level, clv_vec3 point, clv_polyhedron *shape);

/* A face, anticlockwise and moved by `offset`. NULL when memory runs out. */
const clv_winding *clv_face_winding(clv_arena *arena, const clv_level *level, uint32_t face, clv_vec3 offset);

typedef void clv_piece_visitor(void *context, const clv_winding *piece, uint32_t leaf);

/* Cuts a face into pieces, each with one of the world's leaves in front of it. */
void clv_cut_by_leaves(clv_arena *scratch, const clv_level *level, const clv_winding *face,
                       clv_piece_visitor *visit, void *context);

#endif
