/* The level in memory, the same for every file format. The compiler or a format's reader fills it in, and
 * once clv_level_check has passed it, every index in it can be trusted. */
#ifndef CLV_LEVEL_LEVEL_H
#define CLV_LEVEL_LEVEL_H

#include "geometry/vec.h"
#include "level/collision_index.h"
#include "level/draw_surfaces.h"
#include "level/entities.h"
#include "level/lightmaps.h"
#include "level/materials.h"

#include <cleave/level.h>

enum {
    CLV_MAX_HULLS = 4,    /* of a model, counting the one for points */
    CLV_MAX_DEPTH = 4096, /* of any tree, which bounds the stack that queries need */
    CLV_HULL_EMPTY = -1,
    CLV_HULL_SOLID = -2,
    CLV_MAPPING_UNLIT = 1, /* a flag: no lightmap, and so no limit on a face's size */
};

/* The boxes that a level has trees for, each about its origin. Hull 0 is a point, and its tree is the drawn
 * one. The rest are clip hulls, of clip nodes. */
typedef struct {
    uint32_t count;
    clv_bounds boxes[CLV_MAX_HULLS];
} clv_hull_set;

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

/* The ambient sounds that engines play in a leaf. */
typedef enum {
    CLV_AMBIENT_WATER,
    CLV_AMBIENT_SKY,
    CLV_AMBIENT_SLIME,
    CLV_AMBIENT_LAVA,
    CLV_AMBIENTS
} clv_ambient;

typedef struct {
    uint32_t contents; /* exactly CLV_SOLID in solid */
    uint32_t cluster;  /* its bit in a row of the PVS; CLV_NONE in solid and in brush models */
    uint32_t pvs_row;  /* where its own row starts, or CLV_NONE for "sees everything" */
    uint32_t phs_row;  /* likewise, in a level that has a PHS */
    uint32_t area;     /* the part of the level, between doors that can shut it off, that it is in */
    clv_box bounds;
    clv_range faces;               /* in marksurfaces */
    clv_range surfaces;            /* in surfaces.of_leaves */
    uint8_t ambient[CLV_AMBIENTS]; /* how loud each is */
} clv_leaf;

/* Where two areas meet, and a door can part them. */
typedef struct {
    uint32_t areas[2];
    uint32_t number; /* that an entity names it by, or CLV_NONE */
    clv_box bounds;
} clv_area_portal;

/* How a material lies on a face: Quake's texinfo. Texel s is dot(axes[0], position) + axes[0][3], and t
 * likewise. */
typedef struct {
    float axes[2][4];
    uint32_t material, flags;
} clv_mapping;

/* A convex polygon. */
typedef struct {
    uint32_t plane, flipped;
    clv_range corners; /* clockwise, seen from the front */
    uint32_t mapping;
} clv_face;

/* The normal that a smooth surface has at a face's corner: three fields of 10 bits from the lowest, each
 * 512 + 511 times a part. It is 0 on a flat face. */
static inline uint32_t clv_pack_normal(clv_vec normal) {
    uint32_t packed = 0;
    for (uint32_t i = 0; i < 3; i++) packed |= (uint32_t)(512.5 + 511 * normal.at[i]) << 10 * i;
    return packed;
}

static inline clv_vec clv_unpack_normal(uint32_t packed) {
    clv_vec normal;
    for (uint32_t i = 0; i < 3; i++) normal.at[i] = (packed >> 10 * i & 1023) - 512.0;
    return clv_unit(normal);
}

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

/* The same for clv_element_groups, of those elements that have a class. */
typedef struct {
    uint32_t element, class_name, storey, systems;
} clv_element_class;

typedef CLV_ARRAY(clv_element_class) clv_element_classes;

typedef struct {
    uint32_t vertices[2];
} clv_edge;

/* A model with no tree has an empty leaf of no cluster for its root. */
typedef struct {
    clv_box inset_bounds; /* engines move each side out by a unit */
    clv_vec3 origin;
    int32_t roots[CLV_MAX_HULLS]; /* of each hull: a node, then clip nodes */
    uint32_t leaf_count;          /* the world's leaves are 1 to leaf_count */
    clv_range faces;
} clv_model;

/* For a model's inset_bounds. A thin box comes out inverted, and must stay so. */
static inline clv_box clv_inset_box(clv_box box) {
    return (clv_box){{box.min.x + 1, box.min.y + 1, box.min.z + 1},
                     {box.max.x - 1, box.max.y - 1, box.max.z - 1}};
}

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

/* Bits of clv_triangle_traits.stops. */
enum { CLV_STOPS_BOXES = 1 << 0, CLV_STOPS_OTHER_SHAPES = 1 << 1 };

typedef struct {
    uint32_t contents, model, material;
    uint32_t
        stops; /* a curve has coarse triangles for boxes, as in its game, and the drawn ones for all else */
} clv_triangle_traits;

/* A brush as a file has it, by its planes alone. They may be bevels, or leave it no volume. */
typedef struct {
    uint32_t contents, model;
    clv_range sides;
    uint32_t stored_contents; /* in Quake 2's own bits, which say more */
} clv_plane_brush;

typedef struct {
    uint32_t plane;
    uint32_t material; /* or CLV_NONE */
} clv_brush_plane;

/* The brushes and triangles that reach into one leaf. Both ranges are in `members`. */
typedef struct {
    clv_range brushes, triangles;
} clv_leaf_solids;

typedef struct {
    CLV_ARRAY(clv_brush) brushes;
    CLV_ARRAY(clv_brush_side) sides;
    CLV_ARRAY(clv_vec3) corners;
    CLV_ARRAY(clv_edge) edges;
    CLV_ARRAY(clv_triangle) triangles;
    clv_indices side_materials; /* one for each side, or CLV_NONE; empty where only faces tell */
    CLV_ARRAY(clv_triangle_traits)
    triangle_traits; /* one for each; else they are solid, and their faces tell */
    /* Only for other programs that read the file; empty where the brushes were made from leaves. Solid leaves
     * all have the number 0, so a leaf is found at 2 * its parent node + its side. */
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

/* What vis works on. A cluster here is a convex cell whose leaves differ only by detail. A format whose PVS
 * has a bit for each leaf, as Quake's does, numbers clv_leaf.cluster more finely. */
typedef struct {
    clv_indices leaf_clusters; /* for the world's leaves from 1 on; CLV_NONE inside the sky */
    CLV_ARRAY(clv_portal) portals;
    CLV_ARRAY(clv_vec3) points;
    clv_indices in_visblocker; /* 1 or 0 for those leaves; empty where all are 0 */
} clv_portal_graph;

/* Whether two of the world's leaves are kept from seeing each other where they meet. */
static inline bool clv_visblocker_parts(const clv_portal_graph *graph, uint32_t a, uint32_t b) {
    const clv_indices *inside = &graph->in_visblocker;
    return a - 1 < inside->count && b - 1 < inside->count && inside->at[a - 1] != inside->at[b - 1];
}

/* Groups and detail leave no entity in a level, so their light keys are kept here. */
typedef struct {
    clv_indices of_mapping; /* an entity in `text`; none where it is CLV_NONE or the list has ended */
    clv_bytes text;         /* as in the entity lump */
} clv_light_groups;

/* Point (x y z) of a light grid is at origin + (x y z) * step. */
typedef struct {
    clv_vec3 step;
    uint32_t size[3];
    clv_vec3 origin;
    uint32_t root; /* as a node's child */
} clv_grid_shape;

/* A child is a node, a block with CLV_GRID_BLOCK set, or nothing where CLV_GRID_MISSING is. */
#define CLV_GRID_BLOCK 0x80000000u
#define CLV_GRID_MISSING 0x40000000u

/* A child's number has 4 where x is at least middle[0], 2 for y and 1 for z. */
typedef struct {
    uint32_t middle[3], children[8];
} clv_grid_node;

/* A box of points, which run along x, then y, then z. */
typedef struct {
    uint32_t low[3], size[3], first_point;
} clv_grid_block;

typedef struct {
    uint8_t style, rgb[3];
} clv_grid_layer;

/* Toward the light, in 127ths. Its length is the share of the layer that comes from there. */
typedef struct {
    int8_t toward[3];
    uint8_t check; /* clv_grid_check of its layer: another program may replace the layers and keep these */
} clv_grid_direction;

static inline uint8_t clv_grid_check(clv_grid_layer layer) {
    return (uint8_t)(1 + layer.style + 3 * layer.rgb[0] + 5 * layer.rgb[1] + 7 * layer.rgb[2]);
}

/* A point of a grid that has no tree. It is in solid where all its ambient light is 0. */
typedef struct {
    uint8_t ambient[3], directed[3]; /* see clv_conventions.full_light */
    uint8_t from_up, around;         /* toward the light, in 256ths of a turn */
} clv_dense_grid_point;

/* Light in open space, for what has no lightmap. */
typedef struct {
    CLV_ARRAY(clv_grid_shape) shape; /* one, or none */
    CLV_ARRAY(clv_grid_node) nodes;
    CLV_ARRAY(clv_grid_block) blocks;
    CLV_ARRAY(clv_range) points; /* of layers; `first` is CLV_NONE in solid */
    CLV_ARRAY(clv_grid_layer) layers;
    CLV_ARRAY(clv_grid_direction) directions; /* they count only where there is one for each layer */
    CLV_ARRAY(clv_dense_grid_point) samples; /* in place of all those: every point, along x, then y, then z */
} clv_light_grid;

/* A lump that a file had, to be saved as it was. Cleave reads none of it, or not all. */
typedef struct {
    char name[24];
    clv_span bytes;
    bool describes_light; /* and so does not fit new lightmaps */
} clv_extra_lump;

typedef CLV_ARRAY(clv_extra_lump) clv_extra_lumps;

typedef struct clv_format clv_format;

struct clv_level {
    clv_arena arena; /* holds everything below, and the level itself */
    const char *name;
    clv_entities entities;
    CLV_ARRAY(clv_material) materials;
    const clv_hull_set *hulls;
    clv_dialect dialect;
    uint32_t cluster_count, area_count;
    clv_light_pages light_pages;
    uint32_t light_kinds;  /* those that only its reader can know */
    bool solid_by_brushes; /* plane_brushes and triangles say what is where, and sweeps meet nothing else */

    /* From here to collision.index are arrays with no pointer in their items. level/arrays.c lists them. */
    CLV_ARRAY(clv_model) models;
    CLV_ARRAY(clv_level_plane) planes;
    CLV_ARRAY(clv_node) nodes;
    CLV_ARRAY(clv_leaf) leaves;
    CLV_ARRAY(clv_clip_node) clip_nodes;
    clv_indices marksurfaces; /* the faces of each leaf */

    CLV_ARRAY(clv_face) faces;
    clv_indices corners; /* the vertices of each face */
    clv_indices normals; /* one clv_pack_normal for each corner, or none */
    CLV_ARRAY(clv_vec3) vertices;
    CLV_ARRAY(clv_mapping) mappings;
    clv_draw_surfaces surfaces;
    clv_indices frames; /* the materials of each animation */
    clv_true_colours true_colours;
    CLV_ARRAY(clv_palette) palette; /* one, or none */

    CLV_ARRAY(clv_face_source) face_sources; /* one for each face */
    CLV_ARRAY(clv_element) elements;
    clv_element_names element_names;
    clv_element_classes element_classes;
    clv_bytes names; /* each ends with a zero */

    CLV_ARRAY(clv_lightmap) lightmaps; /* one for each face */
    /* Where those have a density of their own, one for each face at the format's; else none. */
    CLV_ARRAY(clv_lightmap) plain_lightmaps;
    clv_bytes luxel_shifts; /* where that density goes by the texture: each face's log2 of texels a luxel */
    clv_bytes light, rgb_light; /* one byte a sample; three, or none */
    clv_indices hdr_light;      /* one clv_pack_hdr a sample, or none */
    clv_bytes light_directions; /* one clv_pack_direction a sample, or none */
    clv_light_grid light_grid;
    clv_light_groups light_groups;

    clv_bytes pvs; /* packed rows: see level/pvs.h */
    clv_bytes phs; /* the same, of what can be heard; or none */
    CLV_ARRAY(clv_area_portal) area_portals;
    clv_portal_graph graph; /* empty where the file has no portals */
    CLV_ARRAY(clv_plane_brush) plane_brushes;
    CLV_ARRAY(clv_brush_plane) brush_planes;
    /* Of a level that was compiled, for saving: the plane_brushes in each leaf, as clv_collision has its own.
     */
    CLV_ARRAY(clv_leaf_solids) plane_brush_leaves;
    clv_indices plane_brush_members;
    clv_collision collision;
    bool collision_derived; /* on loading, and is not saved: from plane_brushes, or else from leaves */

    /* For saving. */
    const clv_format *format;
    void *format_data;      /* what only that format has, and only it reads */
    bool prefers_extended;  /* the format's variant with higher limits, even where the plain one would do */
    uint32_t light_storage; /* see level/lightmaps.h */
    clv_span entity_text;   /* as a file had it; no data once an entity has changed */
    clv_extra_lumps extra_lumps;
};

/* An empty level, or NULL when memory runs out. Messages call it `name`. */
clv_level *clv_level_new(const char *name);

uint32_t clv_cluster_count(const clv_portal_graph *graph);

/* The one bit of some contents that clv_level_contents_at gives. */
uint32_t clv_main_contents(uint32_t contents);

/* The model that a face is in; the world for CLV_NONE. */
uint32_t clv_model_of_face(const clv_level *level, uint32_t face);

clv_level_plane clv_level_plane_of(clv_plane plane);

static inline clv_plane clv_node_plane(const clv_level *level, uint32_t plane) {
    return (clv_plane){clv_widen(level->planes.at[plane].normal), level->planes.at[plane].dist};
}

/* NULL where there is none of that name. */
const clv_extra_lump *clv_find_lump(const clv_extra_lumps *lumps, const char *name);

static inline uint32_t clv_world_leaves(const clv_level *level) {
    return level->models.at[0].leaf_count;
}

/* The number of the vertex at a face's corner. */
static inline uint32_t clv_corner_vertex(const clv_level *level, const clv_face *face, uint32_t corner) {
    return level->corners.at[face->corners.first + corner];
}

static inline clv_vec3 clv_face_vertex(const clv_level *level, const clv_face *face, uint32_t corner) {
    return level->vertices.at[clv_corner_vertex(level, face, corner)];
}

static inline const clv_material *clv_face_material(const clv_level *level, const clv_face *face) {
    return clv_material_at(level, level->mappings.at[face->mapping].material);
}

#endif
