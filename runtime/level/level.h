/* The level in memory. The compiler fills it in, the bsp_ files read and write it, and once
 * clv_level_check has passed it, every index in it can be trusted. */
#ifndef CLV_LEVEL_LEVEL_H
#define CLV_LEVEL_LEVEL_H

#include "geometry/vec.h"
#include "level/collision_index.h"
#include "level/entities.h"

#include <cleave/level.h>

enum {
    CLV_HULLS = 3,       /* a point, the player's box and the large box */
    CLV_FACE_STYLES = 4, /* lightmaps on one face */
    CLV_NO_STYLE = 255,  /* ends a face's styles */
    CLV_LUXEL = 16,      /* texels between lightmap samples */
    CLV_MIP_LEVELS = 4,
    CLV_NAME_SIZE = 16,     /* of a texture's name in a file, with its zero */
    CLV_MAX_TEXTURE = 8192, /* texels along a side */
    CLV_MAX_DEPTH = 4096,   /* of any tree, which bounds the stack that queries need */
    CLV_HULL_EMPTY = -1,
    CLV_HULL_SOLID = -2,
    CLV_MAPPING_UNLIT = 1, /* a flag: no lightmap, and so no limit on a face's size */
};

typedef struct {
    clv_vec3 normal;
    float dist;
    uint32_t type; /* 0 to 2 along an axis; 3 to 5 nearest to one */
} clv_level_plane;

/* A child from 0 up is a node, and a negative one is the leaf ~child. Child 0 is in front. */
typedef struct {
    uint32_t plane;
    int32_t children[2];
    clv_box bounds;
    clv_range faces;
} clv_node;

/* A negative child is CLV_HULL_SOLID or some kind of open space. */
typedef struct {
    uint32_t plane;
    int32_t children[2];
} clv_clip_node;

typedef struct {
    uint32_t contents;
    int32_t foreign_contents; /* a file's code that has no bit of ours, kept for saving; else 0 */
    uint32_t pvs_row;         /* where its row starts, or CLV_NONE for "sees everything" */
    clv_box bounds;
    clv_range faces; /* in marksurfaces */
    uint8_t ambient[4];
} clv_leaf;

/* Texel s is dot(axes[0], position) + axes[0][3], and t likewise. */
typedef struct {
    float axes[2][4];
    uint32_t texture, flags;
} clv_mapping;

typedef struct {
    uint32_t plane, flipped;
    clv_range edges; /* in face_edges */
    uint32_t mapping;
    uint8_t styles[CLV_FACE_STYLES];
    uint32_t light; /* its first sample, or CLV_NONE */
} clv_face;

typedef struct {
    uint32_t element;       /* or CLV_NONE */
    uint32_t light_mapping; /* the mapping that lays out its lightmap */
} clv_face_source;

/* A piece of the source: a brush, or a named part of a mesh. */
typedef struct {
    uint32_t entity, line; /* the entity is counted in the source, where groups are entities too */
} clv_element;

/* Both texts are offsets into `names`. These records are in the order of their elements. */
typedef struct {
    uint32_t element, name, guid;
} clv_element_name;

typedef CLV_ARRAY(clv_element_name) clv_element_names;

typedef struct {
    uint32_t vertices[2];
} clv_edge;

typedef struct {
    char name[CLV_NAME_SIZE + 1];
    uint32_t width, height;
    const uint8_t *mips[CLV_MIP_LEVELS]; /* all NULL where the file has no pixels */
} clv_texture;

typedef struct {
    uint32_t texture;
    uint32_t first; /* of its width * height pixels */
} clv_true_colour;

/* Textures that came with colours of their own. Their 8-bit pixels are the nearest that the palette has. */
typedef struct {
    CLV_ARRAY(clv_true_colour) textures;
    clv_indices pixels; /* the bytes of each are red, green, blue and alpha */
} clv_true_colours;

typedef struct {
    clv_box inset_bounds; /* engines move each side out by a unit */
    clv_vec3 origin;
    int32_t roots[CLV_HULLS + 1]; /* a node, then clip nodes; the last is unused */
    uint32_t leaf_count;          /* the world's leaves are 1 to leaf_count */
    clv_range faces;
} clv_model;

typedef struct {
    clv_vec3 normal;
    float dist;
    uint32_t face; /* one that is drawn as this side is, or CLV_NONE */
} clv_brush_side;

typedef struct {
    clv_box bounds;
    uint32_t contents, model, element;
    clv_range sides;          /* the real ones, then bevels */
    clv_range corners, edges; /* none where it is its bounds; an edge counts from the first corner */
} clv_brush;

typedef struct {
    clv_vec3 corners[3];
    uint32_t face;
} clv_triangle;

/* What a sweep must test in one leaf. Both ranges are in `members`. */
typedef struct {
    clv_range brushes, triangles;
} clv_leaf_solids;

typedef struct {
    CLV_ARRAY(clv_brush) brushes;
    CLV_ARRAY(clv_brush_side) sides;
    CLV_ARRAY(clv_vec3) corners;
    CLV_ARRAY(clv_edge) edges;
    CLV_ARRAY(clv_triangle) triangles;
    /* Solid leaves all have the number 0, so a leaf is found at 2 * its parent node + its side. */
    CLV_ARRAY(clv_leaf_solids) leaves;
    clv_indices members;

    clv_collision_index index;
} clv_collision;

/* The points run anticlockwise about the normal, which faces from clusters[0] to clusters[1]. */
typedef struct {
    uint32_t clusters[2];
    clv_vec3 normal;
    float dist;
    clv_range points;
} clv_portal;

/* A cluster is a convex room whose leaves differ only by detail, and share one row of the PVS. */
typedef struct {
    clv_indices leaf_clusters; /* for the world's leaves from 1 on; CLV_NONE inside the sky */
    CLV_ARRAY(clv_portal) portals;
    CLV_ARRAY(clv_vec3) points;
} clv_portal_graph;

/* Groups and detail leave no entity in a level, so their light keys are kept here. */
typedef struct {
    clv_indices of_mapping; /* an entity in `text`; none where it is CLV_NONE or the list has ended */
    clv_bytes text;         /* as in the entity lump */
} clv_light_groups;

typedef struct {
    char name[24];
    clv_span bytes;
} clv_extra_lump;

struct clv_level {
    clv_arena arena; /* holds everything below, and the level itself */
    const char *name;

    clv_entities entities;
    CLV_ARRAY(clv_model) models;
    CLV_ARRAY(clv_level_plane) planes;
    CLV_ARRAY(clv_node) nodes;
    CLV_ARRAY(clv_leaf) leaves;
    CLV_ARRAY(clv_clip_node) clip_nodes;
    clv_indices marksurfaces;

    CLV_ARRAY(clv_face) faces;
    CLV_ARRAY(clv_face_source) face_sources; /* one for each face */
    CLV_ARRAY(clv_element) elements;
    clv_element_names element_names;
    clv_bytes names;               /* each ends with a zero */
    CLV_ARRAY(int32_t) face_edges; /* a negative one is edge -e, run backwards */
    CLV_ARRAY(clv_edge) edges;
    CLV_ARRAY(clv_vec3) vertices;
    CLV_ARRAY(clv_mapping) mappings;
    CLV_ARRAY(clv_texture) textures;
    clv_true_colours true_colours;
    CLV_ARRAY(clv_palette) palette; /* one, or none */

    clv_bytes pvs;              /* packed rows: see level/pvs.h */
    clv_bytes light, rgb_light; /* one byte a sample; three, or none */
    clv_light_groups light_groups;
    clv_portal_graph graph; /* empty where the file has no portals */
    clv_collision collision;
    bool collision_derived; /* from another compiler's leaves: it has no clip brushes, and is not saved */

    bool prefers_bsp2; /* even where BSP29 would do */

    /* What a loaded file had, to be saved as it was. */
    clv_span entity_lump, texture_lump;
    CLV_ARRAY(clv_extra_lump) extra_lumps;
};

/* An empty level, or NULL when memory runs out. Messages call it `name`. */
clv_level *clv_level_new(const char *name);

/* Reads and checks a file but derives nothing, for tools that only rewrite it. */
clv_level *clv_level_read(const char *path, clv_error *error);

/* Checks every offset, index, number and tree link. */
bool clv_level_check(const clv_level *level, clv_error *error);

uint32_t clv_cluster_count(const clv_portal_graph *graph);

/* The model that a face is in; the world for CLV_NONE. */
uint32_t clv_model_of_face(const clv_level *level, uint32_t face);

/* The box of hull 1 or 2 about its origin; a point for hull 0. */
clv_bounds clv_hull_box(uint32_t hull);

clv_level_plane clv_level_plane_of(clv_plane plane);

static inline clv_plane clv_node_plane(const clv_level *level, uint32_t plane) {
    return (clv_plane){clv_widen(level->planes.at[plane].normal), level->planes.at[plane].dist};
}

static inline uint32_t clv_world_leaves(const clv_level *level) {
    return level->models.at[0].leaf_count;
}

/* The vertex at which a face's edge starts, or ends. An edge that is listed as negative runs backwards. */
static inline uint32_t clv_edge_vertex(const clv_level *level, const clv_face *face, uint32_t corner,
                                       bool end) {
    const int32_t edge = level->face_edges.at[face->edges.first + corner];
    return level->edges.at[edge < 0 ? -edge : edge].vertices[(edge < 0) != end];
}

static inline clv_vec3 clv_face_vertex(const clv_level *level, const clv_face *face, uint32_t corner) {
    return level->vertices.at[clv_edge_vertex(level, face, corner, false)];
}

#endif
