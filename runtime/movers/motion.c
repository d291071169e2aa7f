/* Moves doors, buttons, lifts and trains along their routes, with their riders. */
#include "movers/actor.h"

void clv_actor_send(clv_actor *actor, bool outward) {
    clv_route *route = &actor->route;
    if (route->outward == outward) return;
    route->outward = outward;
    route->goal = outward ? route->goal + 1 : route->goal - 1;
    route->moving = true;
    route->leaves_at = CLV_NEVER;
    actor->alternate = false;
}

/* A path gives the places of a train's low corner. */
void clv_train_send(const clv_movers *movers, clv_actor *train, uint32_t corner) {
    clv_route *route = &train->route;
    route->corner = corner;
    route->moving = corner != CLV_NONE;
    route->leaves_at = CLV_NEVER;
    if (route->moving) route->stops[0] = clv_sub(movers->actors.at[corner].offset, train->bounds.min);
}

static void set_off(const clv_movers *movers, clv_actor *actor) {
    const uint32_t corner = actor->route.corner;
    if (actor->kind != CLV_ACTOR_TRAIN)
        clv_actor_send(actor, false);
    else if (corner == CLV_NONE)
        clv_train_send(movers, actor, CLV_NONE);
    else
        clv_train_send(movers, actor, clv_find_actor(movers, movers->actors.at[corner].target));
}

static void arrive(const clv_movers *movers, clv_actor *actor) {
    clv_route *route = &actor->route;
    if (actor->kind == CLV_ACTOR_TRAIN) {
        route->moving = false;
        route->leaves_at = movers->now + movers->actors.at[route->corner].wait;
    } else if (route->goal != (route->outward ? route->stop_count - 1 : 0)) {
        route->goal = route->outward ? route->goal + 1 : route->goal - 1;
    } else {
        route->moving = false;
        route->leaves_at = route->outward ? movers->now + actor->wait : CLV_NEVER;
        actor->alternate = actor->kind == CLV_ACTOR_BUTTON && route->outward;
        if (actor->alternate) actor->fires_at = movers->now + actor->delay;
    }
}

/* False, with nothing moved, where the visitor is in the way and has nowhere to go. */
static bool shift(const clv_movers *movers, clv_actor *actor, const clv_riders *riders, clv_vec to) {
    const clv_pose before = {.origin = clv_narrow(actor->offset)}, after = {.origin = clv_narrow(to)};
    if (!clv_body_move(movers->world, actor->body, &after, NULL)) return false;
    const clv_rider *visitor = &riders->visitor;
    if (visitor->player &&
        !clv_player_push(visitor->player, movers->world, actor->body, &before, visitor->options)) {
        clv_body_move(movers->world, actor->body, &before, NULL);
        return false;
    }
    for (uint32_t i = 0; i < riders->cargo_count; i++)
        clv_player_push(riders->cargo[i].player, movers->world, actor->body, &before,
                        riders->cargo[i].options);
    actor->offset = to;
    return true;
}

/* What would return anyway turns round, with any doors linked to it. The rest waits for the way to clear. */
static void give_way(const clv_movers *movers, clv_actor *actor) {
    if (actor->kind == CLV_ACTOR_TRAIN || actor->wait == CLV_NEVER) return;
    const bool outward = !actor->route.outward;
    for (clv_actor *door = actor; door; door = clv_next_door(movers, door, actor))
        clv_actor_send(door, outward);
}

void clv_actor_advance(clv_movers *movers, clv_actor *actor, const clv_riders *riders, double seconds) {
    clv_route *route = &actor->route;
    if (route->leaves_at <= movers->now) set_off(movers, actor);
    if (!route->moving) return;
    const clv_vec goal = route->stops[route->goal], way = clv_sub(goal, actor->offset);
    const double step = route->speed * seconds;
    const bool arrives = clv_length(way) <= step;
    if (!shift(movers, actor, riders, arrives ? goal : clv_along(actor->offset, clv_unit(way), step)))
        give_way(movers, actor);
    else if (arrives)
        arrive(movers, actor);
}
