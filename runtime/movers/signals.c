#include "movers/signals.h"

#include "movers/motion.h"
#include "movers/rules.h"

#include <string.h>

#define TELEPORTER_WINDOW 0.2 /* seconds that a teleporter works for once it is called */
#define LIFT_WAIT 1.0         /* seconds that a lift stays up after its rider has left */

/* ---- what befalls the visitor ---- */

static void teleport(clv_visit *visit, const clv_actor *teleporter) {
    const clv_movers *movers = visit->movers;
    if (teleporter->held && teleporter->ready_at < movers->now) return;
    const clv_actor *destination = &movers->actors.at[clv_find_actor(movers, teleporter->target)];
    const clv_vec3 angles = clv_entity_pose(movers->level, destination->entity).angles;
    const clv_sincos yaw = clv_sincos_of(angles.y);
    clv_player *player = visit->visitor.player;
    visit->events.teleported = true;
    visit->events.yaw = angles.y;
    *player = (clv_player){
        .origin = clv_narrow(clv_along(destination->stance.offset, clv_axis(2), movers->rules->arrival_rise)),
        .velocity = clv_narrow(clv_scale(clv_xyz(yaw.cosine, yaw.sine, 0), movers->rules->arrival_speed)),
        .crouched = player->crouched};
}

static clv_vec blown(const clv_visit *visit, clv_vec velocity, clv_vec wind) {
    const clv_vec level = clv_xyz(wind.x, wind.y, 0), way = clv_unit(level);
    const bool holds_on = visit->visitor.player->on_ground && wind.z <= visit->visitor.options->gravity;
    velocity = clv_along(velocity, way, clv_max(clv_length(level) - clv_dot(velocity, way), 0));
    return holds_on ? velocity : clv_along(velocity, clv_axis(2), wind.z * visit->seconds);
}

static void push(const clv_visit *visit, clv_actor *pusher) {
    clv_player *player = visit->visitor.player;
    const clv_vec before = clv_widen(player->velocity);
    player->velocity = clv_narrow(pusher->push_kind == CLV_PUSH_BLOW  ? blown(visit, before, pusher->push)
                                  : pusher->push_kind == CLV_PUSH_ADD ? clv_add(before, pusher->push)
                                                                      : pusher->push);
    player->on_ground &= player->velocity.z <= 0;
    pusher->removed = pusher->wait == CLV_NEVER;
}

/* False for an actor of any other kind. */
static bool act_on_visitor(clv_visit *visit, clv_actor *actor) {
    switch (actor->kind) {
    case CLV_ACTOR_TELEPORTER: teleport(visit, actor); return true;
    case CLV_ACTOR_PUSHER: push(visit, actor); return true;
    case CLV_ACTOR_HAZARD: visit->events.in_peril = true; return true;
    default: return false;
    }
}

/* ---- calls ---- */

static void show(const clv_movers *movers, clv_actor *actor, bool shown) {
    actor->dormant = !shown;
    clv_body_enable(movers->world, actor->body, shown);
}

static void remove_actor(const clv_movers *movers, clv_actor *actor) {
    actor->removed = true;
    if (actor->kind == CLV_ACTOR_TIMER) actor->fires_at = CLV_NEVER;
    clv_body_enable(movers->world, actor->body, false);
}

static void shatter(const clv_movers *movers, clv_actor *actor) {
    remove_actor(movers, actor);
    clv_actor_fire(movers, actor);
}

/* A door that is open already starts its wait again. */
static void send_doors(const clv_movers *movers, clv_actor *door, bool open) {
    for (clv_actor *linked = door; linked; linked = clv_next_door(movers, linked, door)) {
        if (open && !linked->route.outward) clv_actor_fire(movers, linked);
        clv_actor_send(linked, open);
        if (open && !linked->route.moving) linked->route.leaves_at = movers->now + linked->wait;
    }
}

/* Turns a shut door's far edge away from the visitor. */
static void choose_swing(clv_actor *door, clv_vec3 visitor) {
    if (!door->swings_away || door->route.outward || door->route.moving) return;
    const clv_bounds bounds = clv_actor_bounds(door);
    const clv_vec leaf = clv_sub(clv_bounds_centre(&bounds), door->stance.offset);
    const double side = clv_cross(leaf, clv_sub(clv_widen(visitor), door->stance.offset)).z;
    const double shut = door->route.stops[0].angles.y, turn = door->route.stops[1].angles.y - shut;
    if (side != 0) door->route.stops[1].angles.y = shut - copysign(turn, side);
}

/* Every linked door may bear the name, and a toggling door must turn only once. */
static void call_door(const clv_movers *movers, clv_actor *door) {
    if (door->ready_at > movers->now) return;
    send_doors(movers, door, !door->toggles || !door->route.outward);
    for (clv_actor *linked = door; linked; linked = clv_next_door(movers, linked, door))
        linked->ready_at = nextafter(movers->now, INFINITY);
}

static void call_lift(clv_actor *lift) {
    if (lift->held || lift->toggles)
        clv_actor_send(lift, !lift->route.outward);
    else if (clv_bounds_empty(&lift->field))
        clv_actor_send(lift, true);
    lift->held = false;
}

static void call_train(const clv_movers *movers, clv_actor *train) {
    clv_route *route = &train->route;
    if (!route->moving && route->leaves_at == CLV_NEVER) {
        route->leaves_at = movers->now;
    } else if (train->toggles) {
        route->moving = false;
        route->leaves_at = CLV_NEVER;
    }
}

static void dispatch(const clv_movers *movers, const clv_actor *dispatcher, const char *corner_name) {
    const uint32_t found = clv_find_actor(movers, dispatcher->target),
                   corner = clv_find_actor(movers, corner_name);
    if (found == CLV_NONE || corner == CLV_NONE) return;
    clv_actor *train = &movers->actors.at[found];
    if (train->kind == CLV_ACTOR_TRAIN && !train->route.moving) clv_train_send(movers, train, corner);
}

static void trip(const clv_movers *movers, clv_actor *trigger) {
    if (trigger->ready_at > movers->now || --trigger->calls_left > 0) return;
    trigger->ready_at = movers->now + trigger->wait;
    clv_actor_fire(movers, trigger);
}

/* What a call does to those that need no visitor for it. */
static void call(const clv_movers *movers, clv_actor *actor) {
    switch (actor->kind) {
    case CLV_ACTOR_DOOR: call_door(movers, actor); break;
    case CLV_ACTOR_BUTTON: clv_actor_send(actor, !actor->toggles || !actor->route.outward); break;
    case CLV_ACTOR_LIFT: call_lift(actor); break;
    case CLV_ACTOR_TRAIN: call_train(movers, actor); break;
    case CLV_ACTOR_CYCLER: actor->cycle.running = !actor->cycle.running || !actor->toggles; break;
    case CLV_ACTOR_WALL:
    case CLV_ACTOR_PUSHER:
        if (actor->toggles)
            show(movers, actor, false);
        else
            actor->alternate ^= movers->rules->calls_change_walls;
        break;
    case CLV_ACTOR_BREAKABLE: shatter(movers, actor); break;
    case CLV_ACTOR_LIGHT: actor->alternate = !actor->alternate; break;
    case CLV_ACTOR_TRIGGER: trip(movers, actor); break;
    case CLV_ACTOR_TIMER:
        actor->fires_at = actor->fires_at == CLV_NEVER ? movers->now + actor->delay : CLV_NEVER;
        break;
    case CLV_ACTOR_TELEPORTER: actor->ready_at = movers->now + TELEPORTER_WINDOW; break;
    default: break;
    }
}

/* One that has no field does to the visitor, when it is called, what the others do at a touch. */
static void pass_on(clv_visit *visit, const clv_actor *caller, clv_actor *actor) {
    const clv_player *player = caller->unattended ? NULL : visit->visitor.player;
    const bool is_remote = clv_bounds_empty(&actor->field) && !actor->held;
    actor->unattended = caller->unattended;
    if (player) choose_swing(actor, player->origin);
    if (actor->dormant)
        show(visit->movers, actor, true);
    else if (actor->kind == CLV_ACTOR_DISPATCHER)
        dispatch(visit->movers, actor, caller->path_target);
    else if (!player || !is_remote || !act_on_visitor(visit, actor))
        call(visit->movers, actor);
}

static bool is_named(const clv_actor *actor, const char *name) {
    return name && actor->name && !actor->removed && strcmp(actor->name, name) == 0;
}

/* A door's message says why it is shut, so it shows at a touch and not here. A corner's target is the next
 * corner. */
void clv_call_targets(clv_visit *visit, clv_actor *actor) {
    const clv_movers *movers = visit->movers;
    const bool is_corner = actor->kind == CLV_ACTOR_PLACE, is_timer = actor->kind == CLV_ACTOR_TIMER;
    const char *target = is_corner ? actor->path_target : actor->target;
    actor->fires_at = is_timer ? movers->now + actor->wait : CLV_NEVER;
    actor->unattended |= is_timer;
    if (actor->message && actor->kind != CLV_ACTOR_DOOR && !is_corner) visit->events.message = actor->message;
    if (!target && !actor->kill_target) return;
    CLV_EACH (clv_actor, other, movers->actors) {
        if (is_named(other, actor->kill_target)) remove_actor(movers, other);
        if (is_named(other, target)) pass_on(visit, actor, other);
    }
}

/* ---- touches ---- */

static void touch_lift(const clv_movers *movers, clv_actor *lift) {
    if (lift->held || lift->route.moving) return;
    if (lift->route.outward)
        lift->route.leaves_at = movers->now + LIFT_WAIT;
    else
        clv_actor_send(lift, true);
}

static void touch(clv_visit *visit, clv_actor *actor) {
    const clv_movers *movers = visit->movers;
    actor->unattended = false;
    choose_swing(actor, visit->visitor.player->origin);
    if (actor->kind == CLV_ACTOR_DOOR && !actor->toggles)
        send_doors(movers, actor, true);
    else if (actor->kind == CLV_ACTOR_DOOR && (actor->route.moving || actor->route.outward))
        return;
    else if (actor->kind == CLV_ACTOR_LIFT)
        touch_lift(movers, actor);
    else if (!act_on_visitor(visit, actor))
        call(movers, actor);
}

static bool is_within_brushes(const clv_visit *visit, const clv_actor *actor) {
    const clv_player *player = visit->visitor.player;
    const clv_sweep place = {
        player->origin,     player->origin,        clv_player_box(player, visit->visitor.options),
        .mask = UINT32_MAX, .model = actor->model, .pose = clv_pose_of_stance(actor->stance)};
    return clv_sweep_box(visit->movers->level, &place).start_solid;
}

void clv_touch_actors(clv_visit *visit) {
    const clv_rider *visitor = &visit->visitor;
    const clv_bounds box = clv_widen_box(clv_player_box(visitor->player, visitor->options));
    const clv_bounds reach = clv_bounds_padded(clv_bounds_moved(box, clv_widen(visitor->player->origin)), 1);
    CLV_EACH (clv_actor, actor, visit->movers->actors) {
        if (!clv_actor_is_there(actor) || visit->events.teleported) continue;
        if (clv_bounds_meet(&actor->field, &reach) && (!actor->is_shaped || is_within_brushes(visit, actor)))
            touch(visit, actor);
        if (actor->kind != CLV_ACTOR_DOOR || !actor->message || actor->route.outward) continue;
        const clv_bounds door = clv_actor_bounds(actor);
        if (clv_bounds_meet(&door, &reach)) visit->events.message = actor->message;
    }
}

/* ---- by hand ---- */

bool clv_work_by_hand(const clv_movers *movers, clv_actor *actor) {
    actor->unattended = false;
    switch (actor->kind) {
    case CLV_ACTOR_DOOR:
        choose_swing(actor, movers->visitor_origin);
        send_doors(movers, actor, !actor->route.outward);
        return true;
    case CLV_ACTOR_LIFT:
        actor->held = false;
        clv_actor_send(actor, !actor->route.outward);
        return true;
    case CLV_ACTOR_CYCLER: actor->cycle.running = !actor->cycle.running; return true;
    case CLV_ACTOR_OBSTACLE: remove_actor(movers, actor); return true;
    case CLV_ACTOR_BUTTON:
    case CLV_ACTOR_TRAIN:
    case CLV_ACTOR_BREAKABLE:
    case CLV_ACTOR_TRIGGER:
    case CLV_ACTOR_TIMER:
    case CLV_ACTOR_LIGHT: call(movers, actor); return true;
    case CLV_ACTOR_WALL: /* one with a name is there for a trigger to take away */
        if (actor->name) remove_actor(movers, actor);
        return actor->name != NULL;
    default: return false;
    }
}
