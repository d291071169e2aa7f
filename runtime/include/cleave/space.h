/* A level's space as data, for a game's own physics, AI and tools: brushes, leaves and walkable triangles.
 *
 * Each works on every format. An index that is out of range gives a zeroed or empty answer, and only the
 * calls that create something allocate. */
#ifndef CLEAVE_SPACE_H
#define CLEAVE_SPACE_H

#include <cleave/shapes.h>

CLV_BEGIN_API

/* ---- brushes ----
 *
 * The convex solids that sweeps meet, in their models' own coordinates. They may overlap. Another compiler's
 * Quake or Half-Life file stores none: there each is a leaf that is not empty, and clip brushes are missing.
 */

uint32_t clv_level_brush_count(const clv_level *level);

typedef struct {
    uint32_t contents, model;
    uint32_t element; /* or CLV_NONE */
    clv_box bounds;
    uint32_t
        side_count; /* the brush is what lies behind all of these; a file's own bevels may be among them */
    uint32_t bevel_count; /* more planes, which only touch it, for a box to be swept by moving them out */
    uint32_t corner_count;
} clv_brush_info;

clv_brush_info clv_level_brush(const clv_level *level, uint32_t brush);

typedef struct {
    clv_plane3 plane; /* faces out */
    uint32_t texture; /* or CLV_NONE */
} clv_brush_side_info;

/* The sides count from 0, and the bevels follow them. */
clv_brush_side_info clv_level_brush_side(const clv_level *level, uint32_t brush, uint32_t side);

clv_vec3 clv_level_brush_corner(const clv_level *level, uint32_t brush, uint32_t corner);

/* ---- leaves and portals ---- */

/* How the world's leaves lie together. It is worked out from the tree, and does not need the level afterward.
 */
typedef struct clv_leaf_graph clv_leaf_graph;

clv_leaf_graph *clv_leaf_graph_create(const clv_level *level, clv_error *error);
void clv_leaf_graph_free(clv_leaf_graph *graph);

/* The world's leaves are below this, numbered as clv_level_leaf_at gives them. */
uint32_t clv_leaf_graph_count(const clv_leaf_graph *graph);

/* An opening from one leaf into another. The other has its twin, which faces back. */
typedef struct {
    uint32_t leaf;       /* that it leads to */
    clv_plane3 plane;    /* faces that leaf */
    clv_polygon polygon; /* the graph's own */
} clv_leaf_portal;

/* A leaf is convex. One of solid or sky has no portals, and leaf 0 no bounds either. Clip brushes, brush
 * models and Quake 3's detail brushes shape no leaf, and may block a portal. */
typedef struct {
    uint32_t contents;
    clv_box bounds;                 /* tight; in a level that is not sealed, they end 96 units outside it */
    const clv_leaf_portal *portals; /* one for each neighbour, in rising order of those */
    uint32_t portal_count;
} clv_leaf_shape;

clv_leaf_shape clv_leaf_graph_leaf(const clv_leaf_graph *graph, uint32_t leaf);

/* ---- walkable triangles ---- */

/* Start from clv_walkable_defaults(). */
typedef struct {
    uint32_t mask;  /* the contents that stop the walker */
    float steepest; /* as in clv_move_options */
    uint32_t model; /* 0 for the world, or a brush model in its own coordinates */
    bool y_up;      /* the level's (x y z) is given as (x z -y), as Recast has it */
} clv_walkable_options;

/* What stops a player in the world, with floors of up to 45.6 degrees, and Y up. */
clv_walkable_options clv_walkable_defaults(void);

enum { CLV_NOT_WALKABLE = 0, CLV_WALKABLE = 63 }; /* Recast's own numbers for these areas */

/* The arguments of rcRasterizeTriangles. */
typedef struct {
    const float *vertices;  /* three numbers each */
    const int32_t *indices; /* three for each triangle, anticlockwise from the open side */
    const uint8_t *areas;   /* one for each triangle */
    uint32_t vertex_count, triangle_count;
    clv_box bounds;
    bool lacks_clip; /* the file has its clip brushes, if any, only in its clip hulls: they are not here */
} clv_walkable;

/* The surface that a walker can meet, whether it is drawn or not: floors, and the walls and ceilings that
 * limit its room. Nothing that is buried in a brush or outside the level is walkable. It does not need the
 * level afterward. Returns NULL on failure. */
clv_walkable *clv_walkable_create(const clv_level *level, const clv_walkable_options *options,
                                  clv_error *error);
void clv_walkable_free(clv_walkable *walkable);

CLV_END_API

#endif
