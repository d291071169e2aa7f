/* A first-person controller: a box that falls, jumps, slides along walls and climbs steps.
 *
 * Call it at a fixed tick. Its whole state is the plain clv_player, to save or rewind at will. */
#ifndef CLEAVE_MOVE_H
#define CLEAVE_MOVE_H

#include <cleave/collide.h>

CLV_BEGIN_API

/* Speeds are in units a second. */
typedef struct {
    clv_box box;
    float eye_height;  /* above the player's origin */
    float step_height; /* the highest ledge that it walks up */
    float steepest;    /* the least upward part of a normal that it can stand on */
    float gravity;     /* units a second, each second */
    float walk_speed;
    float jump_speed;
    float acceleration; /* on the ground, in walk speeds a second */
    float air_acceleration;
} clv_move_options;

/* A player of Quake's size and pace. */
clv_move_options clv_move_defaults(void);

typedef struct {
    clv_vec3 origin, velocity;
    bool on_ground;
} clv_player;

typedef struct {
    float x, y; /* the way to go, in the world; a length of 1 or more is full speed */
    bool jump;
} clv_move_input;

/* Everything that the controller knows of its surroundings, so that a game can add its own. */
typedef struct {
    clv_hit (*sweep)(const void *context, const clv_sweep *sweep);
    const void *context;
} clv_surroundings;

/* The level's world, and none of its brush models. */
clv_surroundings clv_level_surroundings(const clv_level *level);

void clv_player_move(clv_player *player, const clv_move_input *input, float seconds,
                     const clv_move_options *options, const clv_surroundings *surroundings);

CLV_END_API

#endif
