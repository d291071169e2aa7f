/* Boxes that the user drops. Each is a body, moved by the controller as a player who stands still. */
#ifndef CLEAVE_WORLD_CRATES_H
#define CLEAVE_WORLD_CRATES_H

#include "base/array.h"

#include <cleave/movers.h>

#define CRATE_HALF_SIZE 16.0f

typedef struct {
    clv_player state;
    clv_vec3 last_origin;
    clv_body body;
    clv_move_options carried; /* these do not see other crates, so that a lift can raise a stack */
} crate;

typedef struct {
    clv_arena arena;
    CLV_ARRAY(crate) all;
    CLV_ARRAY(clv_rider) riders; /* one for each crate */
} crates;

/* Puts one against the surface that a ray hit. False where there is no room clear of `keep_clear`. */
bool crates_drop(crates *boxes, clv_world *bodies, const clv_hit *hit, clv_box keep_clear);

void crates_clear(crates *boxes, clv_world *bodies);

/* Call it after the movers' tick. */
void crates_tick(crates *boxes, clv_world *bodies, float seconds);

#endif
