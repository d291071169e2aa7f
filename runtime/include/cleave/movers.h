/* A level's doors, lifts, buttons, trains, fans, teleporters and triggers, for a game or for a tour.
 *
 * They follow the entities of the level's game. Nothing does harm and no door wants a key: events say what
 * happened, and the game decides what follows. After they are made, nothing here allocates. */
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

/* ---- in a game ---- */

typedef enum {
    CLV_ROLE_ABSENT,  /* dead, or not yet there */
    CLV_ROLE_PLAYER,  /* sets everything off, and stops or turns back what would crush it */
    CLV_ROLE_MONSTER, /* the same, but sets off only what its game's monsters do, such as doors */
    CLV_ROLE_CARGO,   /* is only carried and pushed */
} clv_role;

/* Whatever walks in the level. With no options, or an origin that is not finite, it counts as absent. */
typedef struct {
    clv_role role;
    clv_player player;
    const clv_move_options *options;
    /* Or 0. It is the asker of the visitor's moves, so that visitors can share options. The movers keep its
     * pose at the player's origin, and disable it while the visitor is absent. */
    clv_body body;
    float turned; /* degrees of yaw that its ground gave it in the last step, for a camera to follow */
    struct {
        bool was_there;
        clv_vec3 origin;
        clv_box box;
        clv_vec3 way_start, way_end;
    } last; /* the movers' own, to know what it has entered; zero at first */
} clv_visitor;

typedef enum {
    CLV_EVENT_STARTED, /* a mover set off. These two alternate; one that turns back has not stopped. */
    CLV_EVENT_STOPPED, /* it came to rest, or was removed on its way */
    CLV_EVENT_CRUSHED, /* it left the visitor no room; again in each step that it tries */
    CLV_EVENT_ENTERED, /* a trigger of any class, or an item's reach, whether or not that set it off */
    CLV_EVENT_LEFT,    /* after each entry; also when the visitor is absent, or the trigger spent or gone */
    CLV_EVENT_FIRED,   /* the entity was called by its name, `text`; `other` is the caller */
    CLV_EVENT_REMOVED, /* it broke, was the "killtarget" of `other`, or the game removed it */
    CLV_EVENT_TELEPORTED, /* it sent the visitor to `other`, facing `yaw` */
    CLV_EVENT_MESSAGE,    /* it shows its "message", `text` */
} clv_event_kind;

/* An index that does not apply is CLV_NONE. */
typedef struct {
    clv_event_kind kind;
    uint32_t entity, other;
    uint32_t visitor; /* whom it befell, or who began the chain of calls that led to it */
    const char *text; /* which the level owns, or NULL */
    float yaw;
} clv_event;

/* The game's own memory for the calls below. A visitor is known by its index, and belongs in every step.
 * Calls add their events in order, and the game sets event_count back to 0 once it has read them. */
typedef struct {
    clv_visitor *visitors;
    uint32_t visitor_count;
    clv_event *events;
    size_t event_capacity, event_count;
    size_t events_lost; /* counts those that found no room. All else happens just the same. */
} clv_play;

/* No one call gives more events than this, so a buffer with that much room loses none. */
size_t clv_movers_most_events(const clv_movers *movers, uint32_t visitor_count);

/* clv_player_move in the movers' world, with the visitor's body following at once. The next step finds the
 * triggers on its way too, however thin. A visitor whose origin the game changes has come by no way. */
void clv_movers_walk(clv_movers *movers, clv_visitor *visitor, const clv_move_input *input, float seconds);

/* One tick, once each visitor has walked. False, with nothing changed, unless `seconds` is
 * finite and above 0. */
bool clv_movers_step(clv_movers *movers, clv_play *play, float seconds);

/* In these three, `visitor` is who does it, or CLV_NONE. What they set moving starts in the next step. */

/* Calls each entity of that "targetname" now, and returns how many there are. `name` may be NULL. */
uint32_t clv_movers_fire(clv_movers *movers, clv_play *play, const char *name, uint32_t visitor);

/* Has an entity fire its "target" and "killtarget" in a later step, after its "delay", as a monster does when
 * it dies. False where it has neither. */
bool clv_movers_fire_targets(clv_movers *movers, uint32_t entity, uint32_t visitor);

/* Works an entity by hand, whatever would work it in a game: opens or shuts a door, presses a button,
 * sends a lift to its other end, starts a train, stops a fan or breaks a crate. A brush entity of a class
 * that is not known here vanishes, since it may be a door. False where there is nothing to work. */
bool clv_movers_work(clv_movers *movers, clv_play *play, uint32_t entity, uint32_t visitor);

/* Takes an entity away, as a "killtarget" does. False where it takes no part, or is gone already. */
bool clv_movers_remove(clv_movers *movers, clv_play *play, uint32_t entity);

/* All zero for an entity that takes no part, such as one that this mode leaves out. */
typedef struct {
    bool is_there; /* it is neither removed nor waiting for a call to bring it in */
    bool moving;
    bool outward;  /* a door is open or opening, a button in or going in, a lift up or rising */
    clv_body body; /* or 0 */
    clv_pose pose;
} clv_mover_info;

clv_mover_info clv_movers_describe(const clv_movers *movers, uint32_t entity);

/* The whole state of the movers and the visitors, in bytes that are the same on every platform. With them go
 * `own_size` bytes of the game's own, as they are, under the same checksum; that may be 0. Returns the size,
 * which does not change in play. It writes nothing unless all fits. */
size_t clv_movers_save(const clv_movers *movers, const clv_play *play, const void *own, size_t own_size,
                       void *bytes, size_t capacity);

/* Takes that state back, here or in movers made anew, and puts their bodies and the visitors' in place. The
 * visitors keep their `options` and `body`. It fails, with nothing changed, for bytes that are damaged, or
 * are of another level, mode, count of visitors or `own_size`. */
bool clv_movers_restore(clv_movers *movers, clv_play *play, void *own, size_t own_size, const void *bytes,
                        size_t size, clv_error *error);

typedef struct {
    uint32_t visitor_count;
    size_t own_size;
} clv_saved_sizes;

/* What a state was saved with, for a game whose visitors or own bytes grow in play to make ready for
 * clv_movers_restore. It fails for bytes that are damaged, or are of another level or mode. */
bool clv_movers_saved_sizes(const clv_movers *movers, const void *bytes, size_t size, clv_saved_sizes *sizes,
                            clv_error *error);

/* ---- on a tour, with one visitor and no events ---- */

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

/* In place of clv_movers_step. Call it once a tick, before or after clv_player_move. */
clv_mover_events clv_movers_tick(clv_movers *movers, const clv_riders *riders, float seconds);

/* As clv_movers_work, for that visitor. */
bool clv_movers_use(clv_movers *movers, uint32_t entity);

/* ---- for drawing ---- */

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

/* ---- what the level has ---- */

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
