/* The scene: what every kind of source becomes, and all that the later stages know of it. */
#ifndef CLV_SCENE_SCENE_H
#define CLV_SCENE_SCENE_H

#include "game/game.h"
#include "geometry/polyhedron.h"
#include "level/level.h"

typedef struct {
    uint32_t mapping;  /* CLV_NONE where the side is not drawn */
    bool splits;       /* false only for a hint brush's hintskip sides */
    bool is_bevel;     /* it does not move out in the clip hulls */
    uint32_t material; /* drawn or not; only where the game's files list brushes */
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

    /* As in clv_brush_makeup. */
    uint32_t more_contents, stored_contents, empty_hulls;
    uint32_t area_portal; /* the number of the one that it is part of, or 0 */
} clv_scene_brush;

static inline uint32_t clv_brush_contents(const clv_scene_brush *brush) {
    return clv_kind_contents(brush->kind) | brush->more_contents;
}

/* Each side of a structural brush makes a cluster, and those around a round one all see each other. One with
 * more sides than this still seals the map, but is detail to vis. */
enum { CLV_MOST_STRUCTURAL_SIDES = 200 };

static inline bool clv_is_too_round(const clv_scene_brush *brush) {
    return brush->kind == CLV_BRUSH_STRUCTURE && !brush->stand_in &&
           brush->shape.cell.plane_count > CLV_MOST_STRUCTURAL_SIDES;
}

/* A normal that changes across a surface: its parts at a point are the point's heights over these. */
typedef struct {
    clv_plane parts[3];
} clv_normal_field;

static inline clv_vec clv_normal_at(const clv_normal_field *field, clv_vec point) {
    return clv_xyz(clv_height(&field->parts[0], point), clv_height(&field->parts[1], point),
                   clv_height(&field->parts[2], point));
}

/* One side of a convex piece of a mesh's surface. It is drawn and stops sweeps. */
typedef struct {
    const clv_winding *winding;
    clv_plane plane;
    uint32_t mapping, light_mapping, element;
    const clv_normal_field *normals; /* of either side; NULL where it is flat */
    bool is_back;                    /* by the way that the file's triangles run */
} clv_scene_sheet;

typedef CLV_ARRAY(clv_scene_sheet) clv_scene_sheets;

typedef struct {
    CLV_ARRAY(clv_scene_brush) brushes;
    clv_scene_sheets sheets;
    clv_bounds bounds;
    clv_vec origin;        /* where in the map its (0 0 0) is */
    const char *classname; /* NULL for the world */
    uint32_t empty_hulls;  /* a bit for each clip hull that gets none of its brushes */
} clv_scene_model;

/* An entity that stands somewhere: the space around it is the inside of the map. */
typedef struct {
    clv_vec position;
    const char *classname;
    uint32_t line;
    bool may_be_outside; /* without making a leak */
} clv_occupant;

/* An entity whose brushes part two areas, while a door keeps it shut. */
typedef struct {
    const char *name; /* its targetname, or NULL */
    uint32_t entity, line;
    clv_vec position;
} clv_scene_area_portal;

typedef struct {
    const clv_game *game;
    CLV_ARRAY(clv_scene_model) models; /* the world first */
    CLV_ARRAY(clv_occupant) occupants;
    bool keeps_outside;                            /* by choice; it then has no occupants */
    CLV_ARRAY(clv_scene_area_portal) area_portals; /* numbered from 1 */
    bool has_mesh;
    bool wants_lamps; /* it is a mesh with no light of its own */
    CLV_ARRAY(clv_element) elements;
    clv_element_names element_names;
    clv_element_classes element_classes;
    clv_bytes names;
    CLV_ARRAY(clv_mapping) mappings;
    CLV_ARRAY(clv_material) materials;
    clv_true_colours true_colours;
    clv_light_groups light_groups;
    uint32_t line;         /* of the worldspawn */
    clv_entities entities; /* as the compiled file will have them */
    bool has_palette;      /* of the game's; else `palette` is Cleave's own */
    clv_palette palette;
} clv_scene;

/* A model's bounds as the game's files have them. They come out inverted where a thin one is inset. */
static inline clv_bounds clv_stored_bounds(const clv_game *game, clv_bounds bounds) {
    return game->insets_bounds ? clv_bounds_padded(bounds, -1) : bounds;
}

#endif
