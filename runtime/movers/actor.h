/* The entities that do something: actor.c reads them, actor_setup.c joins them up, motion.c moves them
 * and movers.c sets them off. */
#ifndef CLV_MOVERS_ACTOR_H
#define CLV_MOVERS_ACTOR_H

#include "level/level.h"

#include <cleave/movers.h>

/* Those before scenery are solid, and those after it are not drawn. */
typedef enum {
    CLV_ACTOR_DOOR,
    CLV_ACTOR_BUTTON,
    CLV_ACTOR_LIFT,
    CLV_ACTOR_TRAIN,
    CLV_ACTOR_WALL,
    CLV_ACTOR_OBSTACLE, /* a brush entity of a class that is not known */
    CLV_ACTOR_SCENERY,  /* drawn, but not solid */
    CLV_ACTOR_TRIGGER,  /* a relay, a counter or a pickup too */
    CLV_ACTOR_TELEPORTER,
    CLV_ACTOR_PUSHER,
    CLV_ACTOR_LIGHT,
    CLV_ACTOR_PLACE, /* only a target: a path's corner or a teleporter's destination */
} clv_actor_kind;

#define CLV_NEVER INFINITY

/* A door, a button or a lift goes out along its stops, and back. A train goes from corner to corner. */
typedef struct {
    clv_vec stops[3]; /* offsets of the model; the first is where it rests */
    uint32_t stop_count;
    uint32_t goal; /* the stop that it is at or heading for */
    bool moving, outward;
    double speed;
    double leaves_at; /* when it sets off by itself */
    uint32_t corner;  /* a train's goal, as an actor */
} clv_route;

typedef struct {
    clv_actor_kind kind;
    uint32_t entity, model;
    const char *name, *target, *kill_target, *message; /* NULL where it has none */
    clv_body body;
    clv_bounds bounds;           /* of its model as compiled */
    clv_vec origin;              /* the offset that its entity gives it */
    clv_vec offset, last_offset; /* after this tick and the one before */
    float transparency;
    bool removed;
    bool alternate; /* it shows its other textures, or is a light that is off */

    clv_route route;
    uint32_t next_door; /* doors that touch are a ring of actors, and move as one */
    bool toggles;
    bool held; /* a lift that stays up until it is called, or a teleporter that works only then */

    clv_bounds field;  /* that a visitor sets it off by entering; may be empty */
    clv_vec push;      /* a pusher's velocity */
    double wait;       /* seconds before it returns or works again; CLV_NEVER for once only */
    double delay;      /* before it sets off its targets */
    double calls_left; /* before a counter does */
    double fires_at, ready_at;
    uint32_t style; /* of a light */
} clv_actor;

struct clv_movers {
    clv_arena arena;
    const clv_level *level;
    clv_world *world;
    CLV_ARRAY(clv_actor) actors; /* in the order of their entities */
    clv_prop *props;
    double now;
};

/* Adds the actor of an entity, if it has one in this mode. */
void clv_read_actor(clv_movers *movers, uint32_t entity, clv_game_mode mode);

bool clv_set_up_actors(clv_movers *movers, clv_game_mode mode, clv_error *error);

/* The first actor of that name, or CLV_NONE. `name` may be NULL. */
uint32_t clv_find_actor(const clv_movers *movers, const char *name);

/* Sends it out along its stops, or back. */
void clv_actor_send(clv_actor *actor, bool outward);

/* Sends a train to a corner, or stops it at CLV_NONE. */
void clv_train_send(const clv_movers *movers, clv_actor *train, uint32_t corner);

/* One tick of an actor that has a route. */
void clv_actor_advance(clv_movers *movers, clv_actor *actor, const clv_riders *riders, double seconds);

static inline clv_bounds clv_actor_bounds(const clv_actor *actor) {
    return clv_bounds_moved(actor->bounds, actor->offset);
}

/* The next in a ring of doors, or NULL once it is back at `first`. Any other actor is a ring of one. */
static inline clv_actor *clv_next_door(const clv_movers *movers, const clv_actor *door,
                                       const clv_actor *first) {
    clv_actor *next = &movers->actors.at[door->next_door];
    return next == first ? NULL : next;
}

#endif
