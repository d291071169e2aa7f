/* The user in the level: the runtime's controller, flight, and an eye that moves smoothly. */
#ifndef CLEAVE_WORLD_AVATAR_H
#define CLEAVE_WORLD_AVATAR_H

#include "walk/world/world.h"

/* What the keys and sticks ask for. */
typedef struct {
    float forward, left; /* from -1 to 1 */
    bool jump, crouch, run;
} steering;

typedef struct {
    clv_player player;
    clv_move_options options;
    float yaw, pitch;
    bool flying;
    clv_vec last_eye, eye; /* at the last two ticks */
    double eye_lag;        /* how far the eye is below its place, after a step or a crouch */
} avatar;

/* Stands it with its eye at the camera's. It keeps its options. */
void avatar_place(avatar *user, const clv_camera *camera);

void avatar_turn(avatar *user, float degrees_left, float degrees_down);

/* One tick of the user and of all that moves around them. */
clv_mover_events avatar_tick(avatar *user, world *place, const steering *asked, float seconds);

/* With the eye `blend` of the way from the tick before the last to the last. */
clv_camera avatar_camera(const avatar *user, float blend);

/* Its box in the world. */
clv_box avatar_bounds(const avatar *user);

#endif
