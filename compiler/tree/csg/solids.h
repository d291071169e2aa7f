/* The brushes of one model as one hull sees them, with an index to find them by place. */
#ifndef CLV_CSG_SOLIDS_H
#define CLV_CSG_SOLIDS_H

#include "geometry/box_index.h"
#include "scene/scene.h"
#include "tree/csg/planes.h"

#include <cleave/compile.h>

typedef struct {
    clv_scene_brush brush;  /* in a clip hull: grown, of CLV_BRUSH_STRUCTURE, and with no `sides` */
    const uint32_t *planes; /* the id of each of its planes that has a polygon */
} clv_solid;

typedef struct {
    const clv_game *game;
    CLV_ARRAY(clv_solid) list;
    clv_plane_set planes;
    clv_box_index index;
    clv_bounds space; /* holds them all with room to spare */
} clv_solids;

/* The brushes that stop players, or else only those that seal, grown by a box. */
typedef struct {
    clv_bounds box;
    bool seals_only;
    uint32_t hull; /* for those that stop players */
    clv_clip_type type;
} clv_growth;

/* `growth` is NULL for the hull that is drawn. False when memory runs out. */
bool clv_solids_prepare(clv_arena *arena, const clv_game *game, const clv_scene_model *model,
                        const clv_growth *growth, clv_solids *solids);

/* Whether a point is at least `depth` inside the planes that have polygons, since only those make facets. */
static inline bool clv_brush_holds(const clv_scene_brush *brush, clv_vec point, double depth) {
    const clv_polyhedron *shape = &brush->shape;
    for (uint32_t i = 0; i < shape->cell.plane_count; i++)
        if (clv_height(&shape->cell.planes[i], point) > -depth && shape->sides[i]) return false;
    return true;
}

/* A bit for the kind of each brush that holds a point. It may stop at CLV_BRUSH_STRUCTURE. */
uint32_t clv_kinds_at(const clv_solids *solids, clv_vec point);

/* The one of those that wins. */
clv_brush_kind clv_kind_at(const clv_solids *solids, clv_vec point);

/* What the brushes that hold a point add to the contents of the strongest. */
typedef struct {
    uint32_t contents;    /* of those that the game mixes */
    uint32_t area_portal; /* or 0 */
} clv_mixture;

clv_mixture clv_mixture_at(const clv_solids *solids, clv_vec point);

#endif
