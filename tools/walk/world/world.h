/* A level made ready to walk in: everything that a reload replaces. */
#ifndef CLEAVE_WORLD_WORLD_H
#define CLEAVE_WORLD_WORLD_H

#include "leaves/outlines.h"
#include "walk/world/crates.h"
#include "walk/world/source.h"

#include <cleave/gl.h>

enum { SHAPE_KINDS = 3 };

typedef struct {
    loaded_level loaded;
    const clv_level *level;
    clv_level *first_level; /* or NULL: an earlier one with the same geometry, which bodies and movers use */
    clv_level_info counts;
    uint32_t leaf_count; /* of model 0 alone */
    clv_arena arena;
    clv_view *view;
    clv_renderer *renderer;
    clv_world *bodies;
    clv_movers *movers;
    clv_atmosphere atmosphere;
    clv_indices spawns;       /* entities; the player's start is first */
    CLV_ARRAY(clv_vec3) pads; /* of teleporters that are models in their game, and so not in the level */
    uint32_t *face_models;
    crates boxes;

    /* As of the last world_pose. */
    clv_props props;
    clv_pose *model_poses;
    bool *model_shows;

    /* The portals, then the two clip hulls, each found when it is first shown. */
    clv_outlines shapes[SHAPE_KINDS];
    bool has_shapes[SHAPE_KINDS];
} world;

/* Takes over a loaded level. An OpenGL context must be current. Close it even after a failure. */
bool world_open(world *place, loaded_level loaded, clv_game_mode mode, clv_error *error);
void world_close(world *place);

/* Whether a level has the world's geometry and entities, but for what only its light depends on. */
bool world_plays_as(const world *place, const loaded_level *loaded);

/* Each takes over a loaded level, or fails and leaves all as it was. The first is for one that the world
 * plays as, and keeps the doors and boxes. */
bool world_repaint(world *place, const loaded_level *loaded, clv_error *error);
bool world_replace(world *place, const loaded_level *loaded, clv_game_mode mode, clv_error *error);

/* Sets the props, the area portals and the atmosphere for a frame that is `blend` of the way to the last
 * tick. */
void world_pose(world *place, double seconds, float blend);

/* The camera of a player at a spawn point, or in the middle of a level that has none. */
clv_camera world_spawn(const world *place, uint32_t spawn);

bool world_has_hulls(const world *place);

/* Portals for 0, or else that clip hull. With no hulls, 1 is the player's clip brushes and 2 the monsters'.
 */
const clv_outlines *world_shapes(world *place, uint32_t hull);

/* The liquid at a point, in the level or in a brush entity. */
uint32_t world_liquid_at(const world *place, clv_vec3 point);

/* Where an entity is now. Empty for one with no place, such as the world. */
clv_bounds world_entity_box(const world *place, uint32_t entity);

/* A bit for each face of the level, set for those in a list. NULL when memory runs out. */
const uint64_t *world_face_set(const world *place, clv_arena *scratch, const uint32_t *faces, uint32_t count);

/* A polygon of a model, or a face, where that model stands now. NULL when memory runs out. */
const clv_winding *world_posed(const world *place, clv_arena *scratch, const clv_winding *winding,
                               uint32_t model);
const clv_winding *world_face(const world *place, clv_arena *scratch, uint32_t face);

#endif
