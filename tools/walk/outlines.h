/* Shapes that a tree implies but a file does not store: a leaf's sides, portals and clip hulls. */
#ifndef CLEAVE_OUTLINES_H
#define CLEAVE_OUTLINES_H

#include "geometry/polyhedron.h"
#include "level/level.h"

/* A polygon between two parts of space. */
typedef struct {
    const clv_winding *winding; /* faces into sides[0] */
    uint32_t sides[2]; /* of a portal, as portal_side numbers them; of a hull, sides[1] is its model */
} outline;

typedef CLV_ARRAY(outline) outlines;

/* The file's own portals, between clusters. Where it has none, those between its open leaves. */
outlines find_portals(clv_arena *arena, const clv_level *level);

/* The cluster or the leaf that find_portals knows a leaf as. Below the level's count of leaves, or CLV_NONE.
 */
uint32_t portal_side(const clv_level *level, uint32_t leaf);

/* Where hull 1 or 2 of each model turns from open to solid, facing the open. */
outlines find_hull(clv_arena *arena, const clv_level *level, uint32_t hull);

/* The open leaf that holds a point. False in solid. */
bool find_leaf_shape(clv_arena *arena, const clv_level *level, clv_vec3 point, clv_polyhedron *shape);

/* A face as a winding, moved by `offset`. NULL when memory runs out. */
const clv_winding *face_winding(clv_arena *arena, const clv_level *level, uint32_t face, clv_vec3 offset);

/* A tree of nodes, or of clip nodes. Its ends are its negative children. */
typedef struct {
    const clv_level *level;
    bool clips;
} any_tree;

typedef struct {
    void (*visit)(void *context, const clv_winding *piece, int32_t end);
    void *context;
} piece_visitor;

/* Cuts a polygon into the pieces that lie in each end under `at`. One that lies on a node's plane
 * goes to the side that `toward` points to. */
void cut_by_tree(clv_arena *scratch, any_tree tree, int32_t at, const clv_winding *winding, clv_vec toward,
                 piece_visitor visitor);

#endif
