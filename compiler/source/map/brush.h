/* From a .map's brush to a scene's: its shape, and what its textures make it. */
#ifndef CLV_MAP_BRUSH_H
#define CLV_MAP_BRUSH_H

#include "scene/texture_set.h"
#include "source/map/text/parser.h"

/* Which see-through brushes are drawn from the inside too. */
typedef enum { CLV_MIRROR_AS_GAME, CLV_MIRROR_NONE, CLV_MIRROR_ALL } clv_mirroring;

/* What an entity says of its brushes, by its game's keys and by those that all games have. */
typedef struct {
    clv_brush_owner owner;
    clv_mirroring mirroring;
    bool keeps_faces, is_invisible;
    uint32_t empty_hulls;
    uint32_t area_portal; /* its number, or 0 */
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
    const clv_shaped_brush *shapes;      /* each of the map's brushes about (0 0 0), or NULL */
    CLV_ARRAY(clv_painted_side) painted; /* of the last brush that was made */
} clv_brush_maker;

/* Shapes all the brushes ahead of time, on threads. The map must be complete. */
void clv_brush_shape_all(clv_brush_maker *maker);

/* Gives the sides that have no flags those of their textures, in a game that has such. */
void clv_supply_flags(clv_brush_maker *maker, clv_map *map);

clv_side_rules clv_rules_of_face(const clv_brush_maker *maker, const clv_map_face *face);

/* By the first of its sides that is a marker or is drawn. */
clv_marker clv_brush_marker(const clv_brush_maker *maker, const clv_map_brush *source);

/* False, with a warning, where the brush has no volume or is not closed. */
bool clv_brush_shape(clv_brush_maker *maker, const clv_map_brush *source, clv_vec origin,
                     clv_polyhedron *shape);

/* False where the brush is dropped. The element is left to the caller. */
bool clv_brush_make(clv_brush_maker *maker, const clv_map_brush *source, const clv_brush_rules *rules,
                    clv_scene_brush *brush);

/* For the last brush that was made. Sides that are absent do not count, unless the brush holds something. */
clv_bounds clv_bounds_in_model(const clv_brush_maker *maker, const clv_map_brush *source,
                               const clv_scene_brush *brush);

#endif
