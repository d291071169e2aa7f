/* The brushes that a level is held to: those of its source, or else the file's own. */
#ifndef CLV_VERIFY_BRUSH_SET_H
#define CLV_VERIFY_BRUSH_SET_H

#include "geometry/box_index.h"
#include "scene/scene.h"

/* Beside the bits of contents. */
enum { CLV_SET_VISBLOCKER = 1 << 30 };

typedef struct {
    clv_plane plane;
    bool undrawn;
} clv_set_side;

typedef struct {
    clv_bounds bounds;
    uint32_t contents;
    clv_range sides;              /* with bevels, which count as drawn */
    const clv_scene_brush *brush; /* NULL for one of the file's */
} clv_set_brush;

typedef struct {
    CLV_ARRAY(clv_set_brush) list;
    CLV_ARRAY(clv_set_side) sides;
    clv_box_index index;
} clv_brush_set;

/* Those of one model. `scene` may be NULL. False when memory runs out. */
bool clv_brush_set_gather(clv_arena *arena, const clv_level *level, const clv_scene *scene, uint32_t model,
                          clv_brush_set *set);

/* The contents of all that a box at a point overlaps by more than `depth`, which may be negative. */
uint32_t clv_brush_set_touched(const clv_brush_set *set, clv_bounds box, clv_vec point, double depth);

/* Whether a point lies on a side that faces that way and is meant to have no face. */
bool clv_brush_set_undrawn_at(const clv_brush_set *set, clv_vec point, clv_vec normal);

#endif
