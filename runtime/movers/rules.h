/* What a game's entities mean, as one table, and the parts that the games' readers share. The defaults and
 * the sizes of trigger fields in each are those of that game. */
#ifndef CLV_MOVERS_RULES_H
#define CLV_MOVERS_RULES_H

#include "movers/actor.h"

/* An entity that is being read. */
typedef struct {
    clv_movers *movers;
    const clv_entity *keys;
    clv_pose pose;
    uint32_t flags; /* its "spawnflags" */
    clv_game_mode mode;
    bool in_teams; /* the level is for teams, and is toured so */
} clv_actor_source;

typedef void clv_actor_reader(clv_actor *actor, const clv_actor_source *from);

/* Kinds up to a volume match only an entity that has a model. */
typedef struct {
    const char *name; /* a final * matches anything */
    clv_actor_kind kind;
    clv_actor_reader *read; /* or NULL */
} clv_actor_class;

typedef enum { CLV_LINK_TOUCHING, CLV_LINK_TEAMS, CLV_LINK_NOTHING } clv_door_links;

struct clv_mover_rules {
    const clv_actor_class *classes; /* the first that matches counts, and the last takes anything */
    bool (*leaves_out)(const clv_actor_source *from);
    bool (*is_for_teams)(clv_movers *movers); /* or NULL */
    void (*join_up)(clv_movers *movers);      /* or NULL; once all are read, and can be found by name */
    clv_door_links links;
    double
        team_reach; /* above 0, linked doors share one field, which reaches so far before and behind them */
    double model_margin; /* by which the game takes a model to be larger than its bounds */
    bool has_shaped_triggers;
    bool has_masters;
    bool ignores_case;       /* of a "targetname" */
    bool calls_change_walls; /* to their other textures */
    bool corners_set_speed;
    double arrival_rise, arrival_speed; /* of a teleported player, over its destination's origin and onward */
};

extern const clv_mover_rules clv_quake_movers, clv_half_life_movers, clv_quake2_movers, clv_quake3_movers;

/* ---- keys ---- */

/* As in the games, a key of 0 means the default. */
double clv_actor_number(const clv_actor_source *from, const char *key, double fallback);

/* Zero where it is missing. */
clv_vec clv_actor_vector(const clv_actor *actor, const clv_actor_source *from, const char *key);

uint32_t clv_spawn_flags(const clv_entity *keys);

/* CLV_NEVER where it is negative. */
double clv_actor_wait(const clv_actor_source *from, double fallback);

/* NULL where it is missing or empty. */
const char *clv_actor_text(const clv_actor_source *from, const char *key);

/* The way that its angles face, which may be the -1 of up or the -2 of down. */
clv_vec clv_actor_direction(const clv_actor_source *from);

/* A degree of roll, of pitch, or else of yaw, by two of its flags. The flag 2 reverses it. */
clv_vec clv_actor_axis(const clv_actor_source *from, uint32_t roll_flag, uint32_t pitch_flag);

/* Neither called nor shot, so that a visitor works it. */
bool clv_actor_is_automatic(const clv_actor *actor, const clv_actor_source *from);

/* ---- routes ---- */

/* From where it stands, to there plus `travel`. */
void clv_set_route(clv_actor *actor, const clv_actor_source *from, double default_speed, clv_stance travel);

/* It slides by its own size, less a lip that stays in view. */
void clv_set_slide(clv_actor *actor, const clv_actor_source *from, double default_speed, double default_lip);

/* It turns about its origin, by its "distance". */
void clv_set_turn(clv_actor *door, const clv_actor_source *from, double default_speed,
                  double default_degrees);

/* For a door that has a route: whether it starts open, toggles, and is to be linked. */
void clv_set_door(clv_actor *door, const clv_actor_source *from, double default_wait);

/* It is built at the top, and rests at the bottom. Its field is the shaft, `inset` from the edges. */
void clv_set_lift(clv_actor *lift, const clv_actor_source *from, double default_speed, double height,
                  double inset);

/* One that has a name waits at the top until it is called. */
void clv_hold_lift(clv_actor *lift);

/* For a lift that has a route: it goes up only from a field at the bottom. */
void clv_lower_field(clv_actor *lift);

void clv_set_train(clv_actor *train, const clv_actor_source *from, clv_vec anchor, bool starts);

/* At its "speed" in degrees a second. */
void clv_set_spin(clv_actor *actor, const clv_actor_source *from, clv_vec axis, bool running);

/* Its field is its model, where it has one. */
void clv_set_field(clv_actor *actor, const clv_actor_source *from);

static inline void clv_set_off_by(clv_actor *actor, uint32_t who, bool allowed) {
    actor->set_off_by = allowed ? actor->set_off_by | who : actor->set_off_by & ~who;
}

/* ---- whole classes ---- */

clv_actor_reader clv_read_secret_door, clv_read_counter, clv_read_pickup, clv_read_light, clv_read_place;
clv_actor_reader clv_read_at_start; /* calls its targets once, unasked */
clv_actor_reader clv_read_timer, clv_read_spinner, clv_read_ladder;
clv_actor_reader clv_read_hazard; /* absent unless it is deadly */
clv_actor_reader clv_read_absent;
clv_actor_reader clv_read_unknown;  /* noted as ignored */
clv_actor_reader clv_read_left_out; /* absent, and noted as ignored if it has a model */

bool clv_left_out_by_flags(const clv_actor_source *from);

#endif
