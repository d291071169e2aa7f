/* From a .map's brush to a scene's: its shape, and what its textures make it. */
#ifndef CLV_MAP_BRUSH_H
#define CLV_MAP_BRUSH_H

#include "scene/texture_set.h"
#include "source/map/parser.h"

/* Which see-through brushes are drawn from the inside too. */
typedef enum { CLV_MIRROR_LIQUIDS, CLV_MIRROR_NONE, CLV_MIRROR_ALL } clv_mirroring;

/* What an entity says of its brushes. */
typedef struct {
    clv_brush_kind solid; /* what an ordinary brush is made of */
    bool is_world;        /* else every brush that is drawn is solid */
    clv_mirroring mirroring;
    bool keeps_faces;
    bool only_clips; /* it has no part in hull 0 */
    int32_t order;
    clv_vec origin; /* becomes (0 0 0) */
} clv_brush_rules;

typedef struct {
    clv_polyhedron shape;
    clv_shape_verdict verdict;
} clv_shaped_brush;

typedef struct {
    clv_arena *arena, scratch;
    clv_context *context;
    const clv_game *game;
    const clv_map *map;
    clv_texture_set *textures;
    const clv_shaped_brush *shapes; /* each of the map's brushes about (0 0 0), or NULL */
    const char *last_texture;       /* faces in a row share a name, and so its rules */
    clv_side_rules last_rules;
} clv_brush_maker;

/* Shapes all the brushes ahead of time, on threads. The map must be complete. */
void clv_brush_shape_all(clv_brush_maker *maker);

/* True for a brush that only marks its entity's origin. */
bool clv_is_origin_brush(const clv_brush_maker *maker, const clv_map_brush *source);

/* False, with a warning, where the brush has no volume or is not closed. */
bool clv_brush_shape(clv_brush_maker *maker, const clv_map_brush *source, clv_vec origin,
                     clv_polyhedron *shape);

/* False where the brush is dropped. The element is left to the caller. */
bool clv_brush_make(clv_brush_maker *maker, const clv_map_brush *source, const clv_brush_rules *rules,
                    clv_scene_brush *brush);

#endif
