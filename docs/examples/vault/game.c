#include "game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_HEALTH = 3, PLAYER_RELOAD = 15, GUARD_RELOAD = 70, SHOT_LIFE = 180 };
enum { PLAYER_SHOT_SPEED = 700, GUARD_SHOT_SPEED = 300 };

#define DEGREES (180 / 3.14159265f)

static clv_vec3 along(clv_vec3 from, clv_vec3 way, float distance) {
    return (clv_vec3){from.x + way.x * distance, from.y + way.y * distance, from.z + way.z * distance};
}

static clv_vec3 heading(float yaw, float pitch) {
    return clv_camera_forward(&(clv_camera){.yaw = yaw, .pitch = pitch});
}

static clv_vec3 eye_of(const game *vault, uint32_t who) {
    return clv_player_eye(&vault->visitors[who].player, vault->visitors[who].options);
}

static bool fail(clv_error *error, clv_error_code code, const char *cause) {
    if (!error) return false;
    error->code = code;
    snprintf(error->message, sizeof error->message, "error: %s", cause);
    return false;
}

/* ---- setting up ---- */

static bool add_fighter(game *vault, uint32_t entity, clv_role role, clv_error *error) {
    const uint32_t who = vault->play.visitor_count++;
    if (who == MAX_FIGHTERS) return fail(error, CLV_ERROR_INPUT, "the level has too many guards");
    const clv_pose pose = clv_entity_pose(vault->level, entity);
    const bool is_guard = role == CLV_ROLE_MONSTER;
    const clv_move_options *moves = is_guard ? &vault->guard_moves : &vault->player_moves;

    clv_body_options body = clv_body_defaults(); /* for shots to hit, and others to bump into */
    body.volume = (clv_volume){CLV_AABB, .box = moves->box};
    body.pose.origin = pose.origin;
    vault->visitors[who] =
        (clv_visitor){role, {.origin = pose.origin}, moves, .body = clv_body_add(vault->world, &body, error)};
    vault->state.fighters[who] =
        (fighter){entity, is_guard ? GUARD_HEALTH : FULL_HEALTH, .yaw = pose.angles.y,
                  .goal = along(pose.origin, heading(pose.angles.y, 0), 400)};
    return vault->visitors[who].body != 0;
}

/* A figure is a brush entity that the game takes away from the movers, to draw where it likes. */
static uint32_t take_figure(game *vault, const char *classname) {
    const uint32_t entity = clv_entity_find(vault->level, classname, 0);
    clv_movers_remove(vault->movers, &vault->play, entity);
    return clv_entity_model(vault->level, entity);
}

static bool set_up(game *vault, clv_error *error) {
    const clv_level *level = vault->level;
    vault->world = clv_world_create(level, error);
    vault->movers = vault->world ? clv_movers_create(level, vault->world, CLV_GAME_NORMAL, error) : NULL;
    if (!vault->movers) return false;

    const size_t events = clv_movers_most_events(vault->movers, MAX_FIGHTERS);
    vault->play =
        (clv_play){vault->visitors, .events = calloc(events, sizeof(clv_event)), .event_capacity = events};
    vault->props = calloc(clv_level_describe(level).entities + (size_t)MAX_SHOTS, sizeof(clv_prop));
    if (!vault->play.events || !vault->props) return fail(error, CLV_ERROR_MEMORY, "out of memory");

    vault->guard_model = take_figure(vault, "figure_guard");
    vault->shot_model = take_figure(vault, "figure_shot");
    vault->player_moves = vault->guard_moves = clv_level_walker(level);
    vault->guard_moves.walk_speed = 110;

    const uint32_t start = clv_entity_find(level, "info_player_start", 0);
    if (start == CLV_NONE) return fail(error, CLV_ERROR_INPUT, "the level has no info_player_start");
    bool added = add_fighter(vault, start, CLV_ROLE_PLAYER, error);
    for (uint32_t at = 0; added && (at = clv_entity_find(level, "monster_guard", at + 1)) != CLV_NONE;)
        added = add_fighter(vault, at, CLV_ROLE_MONSTER, error);
    return added;
}

game *game_create(const clv_level *level, clv_error *error) {
    game *vault = calloc(1, sizeof *vault);
    if (vault) *vault = (game){level, .message = "Find the vault."};
    if (vault ? set_up(vault, error) : fail(error, CLV_ERROR_MEMORY, "out of memory")) return vault;
    game_free(vault);
    return NULL;
}

void game_free(game *vault) {
    if (!vault) return;
    clv_movers_free(vault->movers);
    clv_world_free(vault->world);
    free(vault->play.events);
    free(vault->props);
    free(vault);
}

/* ---- fighting ---- */

/* `by` may be CLV_NONE. */
static void hurt(game *vault, uint32_t who, uint32_t by) {
    fighter *victim = &vault->state.fighters[who];
    victim->awake = true;
    if (!victim->health || --victim->health) return;
    vault->visitors[who].role = CLV_ROLE_ABSENT;
    clv_movers_fire_targets(vault->movers, victim->entity, by);
}

static void shoot(game *vault, uint32_t who) {
    fighter *shooter = &vault->state.fighters[who];
    for (shot *slot = vault->state.shots; !shooter->reload && slot < vault->state.shots + MAX_SHOTS; slot++) {
        if (slot->life) continue;
        const float speed = who == PLAYER_INDEX ? PLAYER_SHOT_SPEED : GUARD_SHOT_SPEED;
        const clv_vec3 velocity = along((clv_vec3){0}, heading(shooter->yaw, shooter->pitch), speed);
        *slot = (shot){along(eye_of(vault, who), (clv_vec3){0, 0, -1}, 8), velocity, who, SHOT_LIFE};
        shooter->reload = who == PLAYER_INDEX ? PLAYER_RELOAD : GUARD_RELOAD;
    }
}

/* What a ball meets on a fighter's behalf, which is never that one's own body. */
static clv_hit sweep_for(const game *vault, uint32_t who, clv_vec3 from, clv_vec3 to) {
    return clv_world_sweep(vault->world, &(clv_sweep){from, to, .radius = 3, .mask = CLV_BLOCKS_SHOTS,
                                                      .filter.asker = vault->visitors[who].body});
}

static void fly(game *vault, shot *ball) {
    const clv_hit hit =
        sweep_for(vault, ball->owner, ball->origin, along(ball->origin, ball->velocity, TICK));
    ball->origin = hit.end;
    ball->life = hit.body ? 0 : ball->life - 1;
    for (uint32_t who = 0; who < vault->play.visitor_count; who++)
        if (vault->visitors[who].body == hit.body) hurt(vault, who, ball->owner);
}

/* A guard marches the way that it was placed until it sees the player. Doors open for it as it comes. */
static clv_move_input think(game *vault, uint32_t who) {
    fighter *guard = &vault->state.fighters[who];
    if (!guard->awake) return (clv_move_input){0};
    const clv_visitor *player = &vault->visitors[PLAYER_INDEX];
    const bool sees =
        sweep_for(vault, who, eye_of(vault, who), eye_of(vault, PLAYER_INDEX)).body == player->body;
    if (sees) guard->goal = player->player.origin;

    const clv_vec3 way = along(guard->goal, vault->visitors[who].player.origin, -1);
    const float distance = sqrtf(way.x * way.x + way.y * way.y);
    if (distance > 8) guard->yaw = atan2f(way.y, way.x) * DEGREES;
    guard->pitch = atan2f(-way.z, distance) * DEGREES;
    if (sees) shoot(vault, who);
    if (distance < (sees ? 128.0f : 8.0f)) return (clv_move_input){0};
    return (clv_move_input){.x = way.x / distance, .y = way.y / distance};
}

static clv_move_input obey(game *vault, const game_input *input) {
    fighter *player = &vault->state.fighters[PLAYER_INDEX];
    player->yaw = input->yaw;
    player->pitch = input->pitch;
    if (input->fire) shoot(vault, PLAYER_INDEX);
    const clv_vec3 ahead = heading(input->yaw, 0);
    return (clv_move_input){.x = ahead.x * input->forward + ahead.y * input->right,
                            .y = ahead.y * input->forward - ahead.x * input->right,
                            .jump = input->jump};
}

static void answer(game *vault, const clv_event *event) {
    if (event->kind == CLV_EVENT_MESSAGE) vault->message = event->text;
    if (event->kind == CLV_EVENT_CRUSHED) hurt(vault, event->visitor, CLV_NONE);
    if (event->kind == CLV_EVENT_ENTERED && event->visitor == PLAYER_INDEX)
        vault->state.won |=
            event->entity == clv_entity_find(vault->level, "trigger_changelevel", event->entity);
    for (uint32_t who = 0; event->kind == CLV_EVENT_FIRED && who < vault->play.visitor_count; who++)
        vault->state.fighters[who].awake |= vault->state.fighters[who].entity == event->entity;
}

void game_tick(game *vault, const game_input *input) {
    game_state *state = &vault->state;
    if (state->won || !state->fighters[PLAYER_INDEX].health) return;
    state->ticks++;
    for (uint32_t who = 0; who < vault->play.visitor_count; who++) {
        if (!state->fighters[who].health) continue;
        if (state->fighters[who].reload) state->fighters[who].reload--;
        const clv_move_input move = who == PLAYER_INDEX ? obey(vault, input) : think(vault, who);
        clv_movers_walk(vault->movers, &vault->visitors[who], &move, TICK);
    }
    for (shot *ball = state->shots; ball < state->shots + MAX_SHOTS; ball++)
        if (ball->life) fly(vault, ball);

    vault->play.event_count = 0;
    clv_movers_step(vault->movers, &vault->play, TICK);
    for (size_t i = 0; i < vault->play.event_count; i++) answer(vault, &vault->play.events[i]);
}

/* ---- saved games ---- */

size_t game_save(const game *vault, uint8_t *bytes, size_t capacity) {
    return clv_movers_save(vault->movers, &vault->play, &vault->state, sizeof vault->state, bytes, capacity);
}

bool game_load(game *vault, const uint8_t *bytes, size_t size, clv_error *error) {
    return clv_movers_restore(vault->movers, &vault->play, &vault->state, sizeof vault->state, bytes, size,
                              error);
}

/* ---- what to draw ---- */

void game_show(game *vault, game_picture *picture) {
    const game_state *state = &vault->state;
    *picture = (game_picture){clv_camera_defaults(), .atmosphere = clv_level_atmosphere(vault->level)};
    picture->camera.eye = eye_of(vault, PLAYER_INDEX);
    picture->camera.yaw = state->fighters[PLAYER_INDEX].yaw;
    picture->camera.pitch = state->fighters[PLAYER_INDEX].pitch;
    picture->camera.roll = state->fighters[PLAYER_INDEX].health ? 0 : 70;
    clv_atmosphere_set_time(&picture->atmosphere, (double)state->ticks * TICK);
    clv_movers_set_styles(vault->movers, &picture->atmosphere);

    const clv_props movers = clv_movers_props(vault->movers, 1);
    memcpy(vault->props, movers.at, movers.count * sizeof *movers.at);
    clv_prop *next = vault->props + movers.count;
    for (uint32_t who = 1; who < vault->play.visitor_count; who++) {
        const clv_vec3 origin = vault->visitors[who].player.origin;
        const bool is_dead = !state->fighters[who].health;
        *next++ = (clv_prop){vault->guard_model, along(origin, (clv_vec3){0, 0, -1}, is_dead ? 14 : 0),
                             .angles = {is_dead ? -90 : 0, state->fighters[who].yaw, 0}, .has_light = true,
                             .light = clv_light_at(vault->level, origin, &picture->atmosphere)};
    }
    for (const shot *ball = state->shots; ball < state->shots + MAX_SHOTS; ball++) {
        if (!ball->life) continue;
        const clv_vec3 colour =
            ball->owner == PLAYER_INDEX ? (clv_vec3){1, 0.8f, 0.3f} : (clv_vec3){1, 0.2f, 0.1f};
        *next++ = (clv_prop){vault->shot_model, ball->origin, .has_light = true, .light.ambient = colour};
        picture->lights[picture->light_count++] = (clv_moving_light){ball->origin, 140, colour};
    }
    picture->props = (clv_props){vault->props, (uint32_t)(next - vault->props)};
}
