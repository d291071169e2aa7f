/* The entities that do something: a game's rules read them, actor_setup.c joins them up, motion.c moves them
 * and signals.c sets them off. */
#ifndef CLV_MOVERS_ACTOR_H
#define CLV_MOVERS_ACTOR_H

#include "base/name_table.h"
#include "level/level.h"

#include <cleave/movers.h>

/* Those up to scenery have a model, which is drawn. */
typedef enum {
    CLV_ACTOR_DOOR,
    CLV_ACTOR_BUTTON,
    CLV_ACTOR_LIFT,
    CLV_ACTOR_TRAIN,
    CLV_ACTOR_CYCLER, /* spins, bobs or swings */
    CLV_ACTOR_WALL,
    CLV_ACTOR_BREAKABLE,
    CLV_ACTOR_OBSTACLE, /* a brush entity of a class that is not known */
    CLV_ACTOR_SCENERY,  /* not solid */
    CLV_ACTOR_VOLUME,   /* a model that only has contents, as a ladder does */
    CLV_ACTOR_TRIGGER,  /* a relay, a counter or a pickup too */
    CLV_ACTOR_TIMER,
    CLV_ACTOR_DISPATCHER, /* sends a train to the corner that its caller names */
    CLV_ACTOR_TELEPORTER,
    CLV_ACTOR_PUSHER,
    CLV_ACTOR_HAZARD, /* would kill at once */
    CLV_ACTOR_LIGHT,
    CLV_ACTOR_PLACE,   /* only a target: a path's corner or a teleporter's destination */
    CLV_ACTOR_FOREIGN, /* the game's own, which does nothing here but give events */
} clv_actor_kind;

#define CLV_NEVER INFINITY

/* Where a model stands: turned about its own origin, and then moved. */
typedef struct {
    clv_vec offset, angles;
} clv_stance;

/* A door, a button or a lift goes out along its stops, and back. A train goes from corner to corner. */
typedef struct {
    clv_stance stops[3]; /* the first is where it rests */
    uint32_t stop_count;
    uint32_t goal; /* the stop that it is at or heading for */
    bool moving, outward;
    double speed;     /* units a second, or degrees where it only turns */
    double leaves_at; /* when it sets off by itself */
    uint32_t corner;  /* a train's goal, as an actor */
    clv_vec anchor;   /* the point of a train's model that passes through the corners */
    bool steers;      /* a train turns to face along its track */
} clv_route;

/* It is at rest + reach * sin(its share of the period). One that spins turns by `reach` in each period. */
typedef struct {
    clv_stance rest, reach;
    double period, share;
    bool spins, running;
} clv_cycle;

typedef enum {
    CLV_PUSH_SET,   /* the visitor takes its velocity */
    CLV_PUSH_AIMED, /* the same, in an arc whose top is at its target */
    CLV_PUSH_ADD,
    CLV_PUSH_BLOW, /* a wind: it carries the visitor along, and speeds it up or down by so much a second */
} clv_push_kind;

/* The calls that an actor owes its targets. It makes one a tick at most, so a ring of relays cannot hang. */
typedef struct {
    double at;        /* of the next, or CLV_NEVER */
    uint32_t visitor; /* who caused that */
    uint32_t more;    /* after it, which come evenly up to `last_at` */
    double last_at;
} clv_firing;

/* Bits of clv_actor.set_off_by. */
enum {
    CLV_BY_PLAYERS = 1 << CLV_ROLE_PLAYER,
    CLV_BY_MONSTERS = 1 << CLV_ROLE_MONSTER,
    CLV_BY_CARGO = 1 << CLV_ROLE_CARGO,
};

/* Whatever changes after the setup must be in saved_state.c too. */
typedef struct {
    clv_actor_kind kind;
    uint32_t entity, model;
    uint32_t next_named; /* the next actor of the same name, or CLV_NONE */
    const char *name, *target, *kill_target, *message, *team; /* NULL where it has none */
    const char
        *path_target; /* what a corner calls when a train comes to it, or the corner that a button means */
    clv_body body;
    bool passable;                  /* it has no body, unless it has contents */
    uint32_t contents;              /* that its whole model counts as; 0 for the model's own */
    clv_bounds bounds;              /* of its model as compiled */
    clv_vec origin;                 /* the offset that its entity gives it */
    clv_stance stance, last_stance; /* after this tick and the one before */
    clv_vec stride; /* within a tick: its whole move, where that is along a route with no turn */
    float transparency;
    bool removed;
    bool dormant;   /* as if removed, until it is called */
    bool alternate; /* it shows its other textures, or is a light that is off */
    bool under_way; /* as its events last said */

    clv_route route;
    clv_cycle cycle;
    uint32_t next_door; /* linked doors are a ring of actors, and move as one */
    bool toggles;       /* a second call undoes the first */
    bool swings_away;   /* a door that turns either way, away from the visitor */
    bool held;          /* a lift that stays up until it is called, or a teleporter that works only then */
    bool is_jump;       /* a corner that a train comes to at once */

    clv_bounds field;    /* that a visitor sets it off by entering; may be empty */
    bool is_shaped;      /* within the field, only its model's brushes count */
    bool senses, sensed; /* visitors can be in it: in this step, and in the one before */
    uint32_t set_off_by;
    clv_vec push; /* a pusher's velocity */
    clv_push_kind push_kind;
    double wait;       /* seconds before it returns or works again; CLV_NEVER for once only */
    double delay;      /* before it sets off its targets */
    double calls_left; /* before a counter does */
    double ready_at;
    clv_firing firing;
    uint32_t visitor; /* who began the last chain of calls that reached it, or CLV_NONE */
    uint32_t style;   /* of a light */
} clv_actor;

typedef struct clv_mover_rules clv_mover_rules;

struct clv_movers {
    clv_arena arena;
    const clv_level *level;
    clv_world *world;
    const clv_mover_rules *rules;
    CLV_ARRAY(clv_actor) actors; /* in the order of their entities */
    clv_name_table names;        /* the first actor of each */
    clv_indices touched;         /* the actors that have a field, and doors that have a message */
    clv_indices ignored;         /* entities */
    uint32_t unworked;           /* see clv_movers_unworked */
    clv_prop *props;
    uint64_t fingerprint;                 /* of the level and the mode */
    size_t most_events, most_events_each; /* of one call: in any case, and for each visitor */
    double now;
    clv_vec3 visitor_origin; /* at the last clv_movers_tick that had one */
};

static inline bool clv_actor_is_there(const clv_actor *actor) {
    return !actor->removed && !actor->dormant;
}

static inline clv_pose clv_pose_of_stance(clv_stance stance) {
    return (clv_pose){clv_narrow(stance.offset), clv_narrow(stance.angles)};
}

static inline clv_stance clv_stance_between(clv_stance from, clv_stance to, double share) {
    return (clv_stance){clv_lerp(from.offset, to.offset, share), clv_lerp(from.angles, to.angles, share)};
}

/* As it stands now. */
clv_bounds clv_actor_bounds(const clv_actor *actor);

/* The first actor of that name that is not foreign, or CLV_NONE. `name` may be NULL. */
uint32_t clv_find_actor(const clv_movers *movers, const char *name);

/* An entity's first actor, or CLV_NONE. Any others follow it. */
uint32_t clv_actor_of_entity(const clv_movers *movers, uint32_t entity);

/* The actor that has this body, or CLV_NONE. */
uint32_t clv_actor_of_body(const clv_movers *movers, clv_body body);

/* Runs the next statement with `i` at each actor of a name, which may be NULL. */
#define CLV_EACH_NAMED(i, movers, name)                                                                      \
    for (uint32_t i = clv_name_table_find(&(movers)->names, name); (i) != CLV_NONE;                          \
         (i) = (movers)->actors.at[i].next_named)

/* The same for each actor of an entity. */
#define CLV_EACH_OF_ENTITY(i, movers, number)                                                                \
    for (uint32_t i = clv_actor_of_entity(movers, number);                                                   \
         (i) < (movers)->actors.count && (movers)->actors.at[i].entity == (number); (i)++)

/* The name that it calls when it fires. A corner's target is the next corner. */
static inline const char *clv_called_name(const clv_actor *actor) {
    return actor->kind == CLV_ACTOR_PLACE && actor->path_target ? actor->path_target : actor->target;
}

/* Has it call its targets, after its delay. */
void clv_actor_fire(const clv_movers *movers, clv_actor *actor);

/* The next in a ring of doors, or NULL once it is back at `first`. Any other actor is a ring of one. */
static inline clv_actor *clv_next_door(const clv_movers *movers, const clv_actor *door,
                                       const clv_actor *first) {
    clv_actor *next = &movers->actors.at[door->next_door];
    return next == first ? NULL : next;
}

#endif
