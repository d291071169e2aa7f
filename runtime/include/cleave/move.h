/* A first-person controller: a box or a capsule that walks, jumps, crouches, swims, climbs and rides on what
 * moves.
 *
 * Call it at a fixed tick. Its whole state is the plain clv_player, to save or rewind at will, and
 * the same state and input always give the same next state. It allocates nothing. */
#ifndef CLEAVE_MOVE_H
#define CLEAVE_MOVE_H

#include <cleave/world.h>

CLV_BEGIN_API

/* Speeds are in units a second. */
typedef struct {
    clv_box box;       /* standing, about the player's origin */
    float eye_height;  /* standing, above the origin */
    float crouch_drop; /* how far crouching lowers the eye and the top of the box */
    float step_height; /* the highest ledge that it walks up, whatever its edge and riser are like */
    float steepest;    /* the least upward part of a normal that it can stand on */
    float gravity;     /* units a second, each second */
    float walk_speed, crouch_speed, swim_speed;
    float sink_speed; /* in a liquid, with no input */
    float jump_speed;
    float acceleration; /* on the ground, in walk speeds a second */
    float air_acceleration, swim_acceleration;
    uint32_t mask;     /* the contents that stop it */
    clv_filter filter; /* where the player has a body in the world, that is the asker */
    float climb_speed; /* on CLV_LADDER, which any body may have for its contents; 0 where it climbs none */
    /* In the air, steering only adds speed along its way, and so does not spoil a jump pad's throw. */
    bool keeps_momentum;
    bool steps_in_air; /* as it falls, it gets onto a ledge that is within a step above its feet */
    bool capsule;      /* it is clv_capsule_in_box of its box */
    /* Scales `acceleration`, in starting and in stopping: 1 by default, about 0.1 for ice. At 0 nothing slows
     * it, and it steers as in the air. */
    float friction;
    /* Unless NULL, scales that again for the floor underfoot, as by its texture or its body. */
    float (*floor_friction)(const void *context, const clv_hit *floor);
    const void *friction_context;
} clv_move_options;

/* A player of Quake's size and pace. */
clv_move_options clv_move_defaults(void);

/* The player that a level was made for: a person where its worldspawn has "_walker" "human", as one
 * compiled from a mesh does, and else its game's. */
clv_move_options clv_level_walker(const clv_level *level);

/* A `floor_friction` whose context is a clv_level: 0 on a CLV_TEXTURE_SLICK, and 1 on all else. */
float clv_level_friction(const void *level, const clv_hit *floor);

typedef enum { CLV_DRY, CLV_WADING, CLV_SWIMMING, CLV_SUBMERGED } clv_immersion;

/* To start, set the origin and leave the rest zero. */
typedef struct {
    clv_vec3 origin, velocity;
    clv_body ground;         /* what it stands on, in a world */
    float stepped;           /* how far stairs moved it up or down in the last tick, for a camera to smooth */
    uint32_t liquid;         /* the contents at its feet */
    clv_immersion immersion; /* over its feet, its middle or its eye */
    bool on_ground, crouched;
    bool crushed; /* by a push since its last move, or it is in solid with no way out nearby */
    bool on_ladder;
    clv_body carrier; /* what it last stood or climbed on, which takes it along through a jump */
} clv_player;

typedef struct {
    float x, y; /* the way to go, in the world; a length of 1 or more is full speed */
    bool jump;  /* in a liquid: swim up, and climb out at a bank */
    bool crouch;
    float z; /* the upward part of the way, while swimming; on a ladder, well below 0 is down */
} clv_move_input;

/* Everything that the controller knows of its surroundings, so that a game can add its own. */
typedef struct {
    clv_hit (*sweep)(const void *context, const clv_sweep *sweep);
    const void *context;
    clv_overlap (*overlap)(const void *context, const clv_sweep *place); /* NULL never frees the player */
} clv_surroundings;

/* The level's world, and none of its brush models. */
clv_surroundings clv_level_surroundings(const clv_level *level);
clv_surroundings clv_world_surroundings(const clv_world *world);

/* One tick. With a value that is not finite, it changes nothing. */
void clv_player_move(clv_player *player, const clv_move_input *input, float seconds,
                     const clv_move_options *options, const clv_surroundings *surroundings);

/* Call this each time that a door or a lift has been moved from the pose `before`. It carries a
 * player who stands on the body, and pushes one who was in its way, but never through anything else:
 * a body that sinks through a floor leaves its rider there. A player in the air over the body goes along
 * too, if it has jumped from there or is within a step of landing there.
 *
 * Where that leaves no room, it sets `crushed`, moves nothing and returns false. The game then
 * moves the body back, as a door that reopens, or harms the player. */
bool clv_player_push(clv_player *player, const clv_world *world, clv_body body, const clv_pose *before,
                     const clv_move_options *options);

/* As it stands or crouches now: its box about its origin, and its eye in the world. */
clv_box clv_player_box(const clv_player *player, const clv_move_options *options);
clv_vec3 clv_player_eye(const clv_player *player, const clv_move_options *options);

CLV_END_API

#endif
