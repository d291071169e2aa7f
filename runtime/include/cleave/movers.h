/* A level's doors, lifts, buttons, trains, teleporters and triggers, with no game code.
 *
 * They follow the entities of the level's game closely enough to tour it. Nothing does harm, and a
 * visitor is taken to hold every key. After they are made, nothing here allocates. */
#ifndef CLEAVE_MOVERS_H
#define CLEAVE_MOVERS_H

#include <cleave/move.h>

CLV_BEGIN_API

typedef struct clv_movers clv_movers;

/* An entity's "spawnflags" can leave it out of each of these. A Quake 3 level that has flags is set up for
 * capturing them, unless the mode is deathmatch. */
typedef enum { CLV_GAME_EASY, CLV_GAME_NORMAL, CLV_GAME_HARD, CLV_GAME_DEATHMATCH } clv_game_mode;

/* Adds a body to the level's world for each brush entity that is solid, a liquid or a ladder. Both must
 * outlive the movers. */
clv_movers *clv_movers_create(const clv_level *level, clv_world *world, clv_game_mode mode, clv_error *error);

/* Removes their bodies too. */
void clv_movers_free(clv_movers *movers);

/* Something that lifts carry and doors push. */
typedef struct {
    clv_player *player;
    const clv_move_options *options;
} clv_rider;

typedef struct {
    clv_rider visitor;      /* sets things off, and turns back a door that would crush it; may be all zero */
    const clv_rider *cargo; /* does neither */
    uint32_t cargo_count;
} clv_riders;

/* What happened to the visitor in a tick. */
typedef struct {
    bool teleported;
    float yaw;           /* the way that the teleporter faces it */
    const char *message; /* an entity's "message", which the level owns, or NULL */
    bool in_peril;       /* it is in a pit that its game would end it in, and may have no way out */
} clv_mover_events;

/* Call it once a tick, before or after clv_player_move. */
clv_mover_events clv_movers_tick(clv_movers *movers, const clv_riders *riders, float seconds);

/* Works an entity by hand, whatever would work it in a game: opens or shuts a door, presses a button,
 * sends a lift to its other end, starts a train, stops a fan or breaks a crate. A brush entity of a class
 * that is not known here vanishes, since it may be a door. False where there is nothing to work. */
bool clv_movers_use(clv_movers *movers, uint32_t entity);

typedef struct {
    const clv_prop *at; /* valid until the next call */
    uint32_t count;
} clv_props;

/* The brush entities that show, `blend` of the way from the tick before the last to the last. */
clv_props clv_movers_props(clv_movers *movers, float blend);

/* Sets the switched styles as triggers have left their lights. */
void clv_movers_set_styles(const clv_movers *movers, clv_atmosphere *atmosphere);

/* Shuts the area portals of the doors that are wholly shut, and opens those of the others. */
void clv_movers_set_areas(const clv_movers *movers, clv_areas *areas);

/* Counts from 0 through the entities that may not work as in their game, and then gives CLV_NONE: brush
 * entities of classes that are not known here, and teleporters and jump pads that lead nowhere. */
uint32_t clv_movers_ignored(const clv_movers *movers, uint32_t index);

enum {
    CLV_UNWORKED_CONVEYORS = 1 << 0, /* they carry nothing */
    CLV_UNWORKED_CURRENTS = 1 << 1,  /* nor do they */
    CLV_UNWORKED_MASTERS = 1 << 2,   /* Half-Life's "master" locks nothing */
    CLV_UNWORKED_BRANCHES = 1 << 3,  /* a track train takes no "altpath" */
};

/* Those bits, for what the level has that does less here than in its game. */
uint32_t clv_movers_unworked(const clv_movers *movers);

/* Where an entity's "origin" puts it, and the way that its "angle", "angles" or "mangle" faces it. */
clv_pose clv_entity_pose(const clv_level *level, uint32_t entity);

CLV_END_API

#endif
