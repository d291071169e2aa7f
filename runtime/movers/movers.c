/* What sets actors off: a visitor's touch, another actor, or a hand. */
#include "base/error.h"
#include "movers/actor.h"

#include <string.h>

#define TELEPORTER_WINDOW 0.2 /* seconds that a teleporter works for once it is called */
#define TELEPORTER_RISE 27.0  /* from a destination's origin to the arriving player's */
#define TELEPORTER_SPEED 300.0
#define LIFT_WAIT 1.0 /* seconds that a lift stays up after its rider has left */

clv_movers *clv_movers_create(const clv_level *level, clv_world *world, clv_game_mode mode,
                              clv_error *error) {
    clv_arena arena = {0};
    clv_movers *movers = CLV_ALLOC(&arena, clv_movers, 1);
    clv_prop *props = CLV_ALLOC(&arena, clv_prop, level->entities.count);
    if (!movers || !props) {
        clv_arena_free(&arena);
        (void)CLV_OUT_OF_MEMORY(error, level->name);
        return NULL;
    }
    *movers = (clv_movers){arena, level, world, .props = props};
    if (clv_set_up_actors(movers, mode, error)) return movers;
    clv_movers_free(movers);
    return NULL;
}

void clv_movers_free(clv_movers *movers) {
    if (!movers) return;
    CLV_EACH (const clv_actor, actor, movers->actors) clv_body_remove(movers->world, actor->body);
    clv_arena arena = movers->arena;
    clv_arena_free(&arena);
}

/* Has it call its targets, after its delay. */
static void fire(const clv_movers *movers, clv_actor *actor) {
    actor->fires_at = clv_min(actor->fires_at, movers->now + actor->delay);
}

static void remove_actor(const clv_movers *movers, clv_actor *actor) {
    actor->removed = true;
    clv_body_enable(movers->world, actor->body, false);
}

/* A door that is open already starts its wait again. */
static void send_doors(const clv_movers *movers, clv_actor *door, bool open) {
    for (clv_actor *linked = door; linked; linked = clv_next_door(movers, linked, door)) {
        if (open && !linked->route.outward) fire(movers, linked);
        clv_actor_send(linked, open);
        if (open && !linked->route.moving) linked->route.leaves_at = movers->now + linked->wait;
    }
}

static void trip(const clv_movers *movers, clv_actor *trigger) {
    if (trigger->ready_at > movers->now || --trigger->calls_left > 0) return;
    trigger->ready_at = movers->now + trigger->wait;
    fire(movers, trigger);
}

/* Another actor names this one as its target. */
static void call(const clv_movers *movers, clv_actor *actor) {
    switch (actor->kind) {
    case CLV_ACTOR_DOOR:
        /* Every linked door may bear the name, and a toggling door must turn only once. */
        if (actor->ready_at > movers->now) break;
        send_doors(movers, actor, !actor->toggles || !actor->route.outward);
        for (clv_actor *linked = actor; linked; linked = clv_next_door(movers, linked, actor))
            linked->ready_at = nextafter(movers->now, INFINITY);
        break;
    case CLV_ACTOR_BUTTON: clv_actor_send(actor, true); break;
    case CLV_ACTOR_LIFT:
        if (actor->held) clv_actor_send(actor, false);
        actor->held = false;
        break;
    case CLV_ACTOR_TRAIN:
        if (!actor->route.moving && actor->route.leaves_at == CLV_NEVER) actor->route.leaves_at = movers->now;
        break;
    case CLV_ACTOR_WALL:
    case CLV_ACTOR_LIGHT: actor->alternate = !actor->alternate; break;
    case CLV_ACTOR_TRIGGER: trip(movers, actor); break;
    case CLV_ACTOR_TELEPORTER: actor->ready_at = movers->now + TELEPORTER_WINDOW; break;
    default: break;
    }
}

static bool is_named(const clv_actor *actor, const char *name) {
    return name && actor->name && !actor->removed && strcmp(actor->name, name) == 0;
}

/* A door's message says why it is shut, so it shows at a touch and not here. */
static void call_targets(const clv_movers *movers, clv_actor *actor, clv_mover_events *events) {
    actor->fires_at = CLV_NEVER;
    if (actor->message && actor->kind != CLV_ACTOR_DOOR) events->message = actor->message;
    if (!actor->target && !actor->kill_target) return;
    CLV_EACH (clv_actor, other, movers->actors) {
        if (is_named(other, actor->kill_target)) remove_actor(movers, other);
        if (is_named(other, actor->target)) call(movers, other);
    }
}

static void teleport(const clv_movers *movers, const clv_actor *teleporter, clv_player *player,
                     clv_mover_events *events) {
    const uint32_t found = clv_find_actor(movers, teleporter->target);
    if (found == CLV_NONE || (teleporter->held && teleporter->ready_at < movers->now)) return;
    const clv_actor *destination = &movers->actors.at[found];
    events->teleported = true;
    events->yaw = clv_entity_pose(movers->level, destination->entity).angles.y;
    const clv_sincos yaw = clv_sincos_of(events->yaw);
    *player =
        (clv_player){.origin = clv_narrow(clv_along(destination->offset, clv_axis(2), TELEPORTER_RISE)),
                     .velocity = clv_narrow(clv_scale(clv_xyz(yaw.cosine, yaw.sine, 0), TELEPORTER_SPEED)),
                     .crouched = player->crouched};
}

static void touch_lift(const clv_movers *movers, clv_actor *lift) {
    if (lift->held || lift->route.moving) return;
    if (lift->route.outward)
        lift->route.leaves_at = movers->now + LIFT_WAIT;
    else
        clv_actor_send(lift, true);
}

static void touch(const clv_movers *movers, clv_actor *actor, clv_player *player, clv_mover_events *events) {
    switch (actor->kind) {
    case CLV_ACTOR_DOOR:
        if (!actor->toggles)
            send_doors(movers, actor, true);
        else if (!actor->route.moving && !actor->route.outward)
            call(movers, actor);
        break;
    case CLV_ACTOR_LIFT: touch_lift(movers, actor); break;
    case CLV_ACTOR_TELEPORTER: teleport(movers, actor, player, events); break;
    case CLV_ACTOR_PUSHER:
        player->velocity = clv_narrow(actor->push);
        player->on_ground &= actor->push.z <= 0;
        actor->removed = actor->wait == CLV_NEVER;
        break;
    default: call(movers, actor);
    }
}

static void touch_all(const clv_movers *movers, const clv_rider *visitor, clv_mover_events *events) {
    const clv_bounds box = clv_widen_box(clv_player_box(visitor->player, visitor->options));
    const clv_bounds reach = clv_bounds_padded(clv_bounds_moved(box, clv_widen(visitor->player->origin)), 1);
    CLV_EACH (clv_actor, actor, movers->actors) {
        if (actor->removed || events->teleported) continue;
        if (clv_bounds_meet(&actor->field, &reach)) touch(movers, actor, visitor->player, events);
        if (actor->kind != CLV_ACTOR_DOOR || !actor->message || actor->route.outward) continue;
        const clv_bounds door = clv_actor_bounds(actor);
        if (clv_bounds_meet(&door, &reach)) events->message = actor->message;
    }
}

/* Each actor fires once a tick at most, so a ring of relays cannot hang it. */
clv_mover_events clv_movers_tick(clv_movers *movers, const clv_riders *riders, float seconds) {
    clv_mover_events events = {0};
    if (!(seconds > 0 && seconds < INFINITY)) return events;
    movers->now += seconds;
    if (riders->visitor.player) touch_all(movers, &riders->visitor, &events);
    CLV_EACH (clv_actor, actor, movers->actors) {
        actor->last_offset = actor->offset;
        if (actor->fires_at <= movers->now) call_targets(movers, actor, &events);
        if (actor->route.stop_count && !actor->removed) clv_actor_advance(movers, actor, riders, seconds);
    }
    return events;
}

bool clv_movers_use(clv_movers *movers, uint32_t entity) {
    CLV_EACH (clv_actor, actor, movers->actors) {
        if (actor->entity != entity || actor->removed) continue;
        switch (actor->kind) {
        case CLV_ACTOR_DOOR: send_doors(movers, actor, !actor->route.outward); return true;
        case CLV_ACTOR_LIFT:
            actor->held = false;
            clv_actor_send(actor, !actor->route.outward);
            return true;
        case CLV_ACTOR_OBSTACLE: remove_actor(movers, actor); return true;
        case CLV_ACTOR_BUTTON:
        case CLV_ACTOR_TRAIN:
        case CLV_ACTOR_TRIGGER:
        case CLV_ACTOR_LIGHT: call(movers, actor); return true;
        case CLV_ACTOR_WALL: /* one with a name is there for a trigger to take away */
            if (actor->name) remove_actor(movers, actor);
            return actor->name != NULL;
        default: return false;
        }
    }
    return false;
}

clv_props clv_movers_props(clv_movers *movers, float blend) {
    uint32_t count = 0;
    CLV_EACH (const clv_actor, actor, movers->actors) {
        if (actor->kind > CLV_ACTOR_SCENERY || actor->removed) continue;
        const clv_vec offset = clv_lerp(actor->last_offset, actor->offset, blend);
        movers->props[count++] =
            (clv_prop){actor->model, clv_narrow(offset), actor->transparency, .alternate = actor->alternate};
    }
    return (clv_props){movers->props, count};
}

void clv_movers_set_styles(const clv_movers *movers, clv_atmosphere *atmosphere) {
    CLV_EACH (const clv_actor, actor, movers->actors)
        if (actor->kind == CLV_ACTOR_LIGHT) atmosphere->styles[actor->style] = actor->alternate ? 0 : 1;
}
