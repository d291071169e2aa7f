/* A level made ready to walk in: what its entities put there, what is solid, and how to draw it. */
#ifndef CLEAVE_WORLD_H
#define CLEAVE_WORLD_H

#include "base/array.h"
#include "walk/display.h"

#include <cleave/move.h>

/* A brush model, standing where its entity puts it. */
typedef struct {
    uint32_t model;
    clv_vec3 origin;
    clv_box bounds;
    clv_range faces;
    bool solid;
} prop;

typedef struct {
    const clv_level *level;
    clv_arena arena;
    clv_view *view;
    clv_renderer *renderer;
    CLV_ARRAY(prop) props;
    CLV_ARRAY(clv_prop) shown;
} world;

/* An OpenGL context must be current. Close it even after a failure. */
bool world_open(world *place, const clv_level *level, const clv_palette *palette, clv_error *error);
void world_close(world *place);

/* The camera of a player at the level's start. */
clv_camera world_start(const clv_level *level);

clv_surroundings world_surroundings(const world *place);

/* Draws a frame at the display's aspect, and returns the number of draw calls. */
uint32_t world_draw(world *place, display *screen, clv_camera camera);

#endif
