/* The Vault: shoot three guards, and walk into the room that they keep. This is the whole game but for its
 * window, and it needs libcleave alone. */
#ifndef VAULT_GAME_H
#define VAULT_GAME_H

#include <cleave/movers.h>

#define TICK (1.0f / 60)

enum { PLAYER_INDEX = 0, MAX_FIGHTERS = 16, MAX_SHOTS = 32, FULL_HEALTH = 8 };

typedef struct {
    float forward, right; /* from -1 to 1 */
    float yaw, pitch;
    bool jump, fire;
} game_input;

/* What the game adds to a clv_visitor of the same index. */
typedef struct {
    uint32_t entity, health;
    uint32_t reload; /* ticks until it can shoot again */
    uint32_t awake;
    clv_vec3 goal; /* of a guard: where it last saw the player */
    float yaw, pitch;
} fighter;

typedef struct {
    clv_vec3 origin, velocity;
    uint32_t owner;
    uint32_t life; /* in ticks; 0 where the slot is free */
} shot;

/* All that changes and is not the movers'. It has no pointers, so it is saved as it is. */
typedef struct {
    uint32_t ticks, won;
    fighter fighters[MAX_FIGHTERS];
    shot shots[MAX_SHOTS];
} game_state;

typedef struct {
    const clv_level *level;
    clv_world *world;
    clv_movers *movers;
    clv_move_options player_moves, guard_moves;
    clv_visitor visitors[MAX_FIGHTERS];
    clv_play play;
    game_state state;
    const char *message; /* the latest */
    uint32_t guard_model, shot_model;
    clv_prop *props;
} game;

/* The level must outlive it. Returns NULL on failure. */
game *game_create(const clv_level *level, clv_error *error);
void game_free(game *vault);

/* Does nothing once the player has won or died. */
void game_tick(game *vault, const game_input *input);

/* Returns the size of the saved game, and writes it if it fits. */
size_t game_save(const game *vault, uint8_t *bytes, size_t capacity);

/* A failure changes nothing. */
bool game_load(game *vault, const uint8_t *bytes, size_t size, clv_error *error);

/* What to draw. */
typedef struct {
    clv_camera camera;
    clv_atmosphere atmosphere;
    clv_props props; /* valid until the next call */
    clv_moving_light lights[MAX_SHOTS];
    uint32_t light_count;
} game_picture;

void game_show(game *vault, game_picture *picture);

#endif
