/* The scene: what every kind of source becomes, and all that the later stages know of it. */
#ifndef CLV_SCENE_SCENE_H
#define CLV_SCENE_SCENE_H

#include "geometry/polyhedron.h"
#include "level/level.h"
#include "support/context.h"

/* What a brush is made of. Where brushes overlap, the earlier kind wins. */
typedef enum {
    CLV_BRUSH_STRUCTURE, /* seals the map and blocks sight */
    CLV_BRUSH_DETAIL,    /* solid, and cuts away the faces that it covers */
    CLV_BRUSH_SKY,       /* seals the map even where detail wins over it */
    CLV_BRUSH_SKY_DETAIL,
    CLV_BRUSH_DETAIL_WALL,  /* solid, and cuts no faces */
    CLV_BRUSH_DETAIL_FENCE, /* solid, but seen through */
    CLV_BRUSH_LAVA,
    CLV_BRUSH_SLIME,
    CLV_BRUSH_WATER,
    CLV_BRUSH_ILLUSIONARY, /* drawn, and nothing more */
    CLV_BRUSH_CLIP,
    CLV_BRUSH_HINT, /* only splits the tree */
    CLV_BRUSH_AIR,
} clv_brush_kind;

static inline bool clv_seals(clv_brush_kind kind) {
    return kind == CLV_BRUSH_STRUCTURE || kind == CLV_BRUSH_SKY;
}

static inline bool clv_is_opaque(clv_brush_kind kind) {
    return kind <= CLV_BRUSH_DETAIL_WALL;
}

static inline bool clv_is_liquid(clv_brush_kind kind) {
    return kind >= CLV_BRUSH_LAVA && kind <= CLV_BRUSH_WATER;
}

/* CLV_EMPTY or one contents bit. */
uint32_t clv_kind_contents(clv_brush_kind kind);

typedef struct {
    uint32_t mapping; /* CLV_NONE where the side is not drawn */
    bool splits;      /* false only for a hint brush's hintskip sides */
} clv_scene_side;

typedef struct {
    clv_polyhedron shape;
    const clv_scene_side *sides; /* one for each of the shape's planes */
    clv_brush_kind kind;
    bool mirrored;    /* drawn from the inside too */
    bool keeps_faces; /* where it meets another brush of its kind */
    int32_t order;    /* of flush faces of one kind, the higher shows */
    uint32_t element;
    bool stand_in; /* for a mesh's surface: it shapes trees and hulls, but sweeps meet the surface itself */
} clv_scene_brush;

/* One side of a convex piece of a mesh's surface, in the world. It is drawn and stops sweeps. */
typedef struct {
    const clv_winding *winding;
    clv_plane plane;
    uint32_t mapping, light_mapping, element;
} clv_scene_sheet;

typedef CLV_ARRAY(clv_scene_sheet) clv_scene_sheets;

typedef struct {
    CLV_ARRAY(clv_scene_brush) brushes;
    clv_bounds bounds;
    clv_vec origin;        /* where in the map its (0 0 0) is */
    const char *classname; /* NULL for the world */
} clv_scene_model;

/* An entity that stands somewhere: the space around it is the inside of the map. */
typedef struct {
    clv_vec position;
    const char *classname;
    uint32_t line;
} clv_occupant;

typedef struct {
    CLV_ARRAY(clv_scene_model) models; /* the world first */
    CLV_ARRAY(clv_occupant) occupants;
    clv_scene_sheets sheets;
    CLV_ARRAY(clv_element) elements;
    clv_element_names element_names;
    clv_bytes names;
    CLV_ARRAY(clv_mapping) mappings;
    CLV_ARRAY(clv_texture) textures;
    clv_true_colours true_colours;
    clv_light_groups light_groups;
    uint32_t line;         /* of the worldspawn */
    clv_entities entities; /* as the compiled file will have them */
    bool has_palette;      /* of the game's; else `palette` is Cleave's own */
    clv_palette palette;
} clv_scene;

/* Reads a .map and its textures. A zero byte must follow `text`. Geometry goes into `arena`, and
 * what a level keeps (entities, elements, mappings and textures) into `lasting`. */
bool clv_scene_read(clv_arena *arena, clv_arena *lasting, clv_span text, clv_context *context,
                    clv_scene *scene);

#endif
