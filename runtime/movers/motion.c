#include "movers/motion.h"

#include "movers/riders.h"
#include "movers/rules.h"

void clv_actor_send(clv_actor *actor, bool outward) {
    clv_route *route = &actor->route;
    if (route->outward == outward) return;
    route->outward = outward;
    route->goal = outward ? route->goal + 1 : route->goal - 1;
    route->moving = true;
    route->leaves_at = CLV_NEVER;
    actor->alternate = false;
}

/* ---- trains ---- */

static uint32_t corner_after(const clv_movers *movers, uint32_t corner) {
    return corner == CLV_NONE ? CLV_NONE : clv_find_actor(movers, movers->actors.at[corner].target);
}

void clv_train_send(const clv_movers *movers, clv_actor *train, uint32_t corner) {
    clv_route *route = &train->route;
    route->corner = corner;
    route->moving = corner != CLV_NONE;
    route->leaves_at = CLV_NEVER;
    if (!route->moving) return;
    const clv_vec place = movers->actors.at[corner].stance.offset;
    route->stops[0] = (clv_stance){clv_sub(place, route->anchor), train->stance.angles};
    const uint32_t next = route->steers ? corner_after(movers, corner) : CLV_NONE;
    const clv_vec way = next == CLV_NONE ? clv_xyz(0, 0, 0) : clv_sub(movers->actors.at[next].origin, place);
    /* It comes to each corner facing the next, by the shorter turn. Such a train is built facing -X. */
    if (way.x != 0 || way.y != 0)
        route->stops[0].angles.y +=
            remainder(clv_atan2(-way.y, -way.x) * 180 / M_PI - train->stance.angles.y, 360);
}

void clv_train_place(const clv_movers *movers, clv_actor *train) {
    const double leaves_at = train->route.leaves_at;
    clv_train_send(movers, train, clv_find_actor(movers, train->target));
    train->stance = train->route.stops[0];
    train->route.moving = false;
    train->route.leaves_at = leaves_at;
}

static void leave_corner(const clv_movers *movers, clv_actor *train) {
    clv_route *route = &train->route;
    if (route->corner != CLV_NONE && clv_distance(train->stance.offset, route->stops[0].offset) > 0) {
        clv_train_send(movers, train, route->corner); /* it was stopped on its way */
        return;
    }
    if (route->corner != CLV_NONE && movers->rules->corners_set_speed &&
        movers->actors.at[route->corner].route.speed > 0)
        route->speed = movers->actors.at[route->corner].route.speed;
    clv_train_send(movers, train, corner_after(movers, route->corner));
}

/* ---- routes ---- */

static void arrive(const clv_movers *movers, clv_actor *actor) {
    clv_route *route = &actor->route;
    if (actor->kind == CLV_ACTOR_TRAIN) {
        clv_actor *corner = &movers->actors.at[route->corner];
        route->moving = false;
        route->leaves_at = movers->now + corner->wait;
        if (corner->kind != CLV_ACTOR_PLACE || !corner->path_target) return;
        corner->visitor = CLV_NONE;
        clv_actor_fire(movers, corner);
    } else if (route->goal != (route->outward ? route->stop_count - 1 : 0)) {
        route->goal = route->outward ? route->goal + 1 : route->goal - 1;
    } else {
        const bool is_button = actor->kind == CLV_ACTOR_BUTTON;
        route->moving = false;
        route->leaves_at = route->outward ? movers->now + actor->wait : CLV_NEVER;
        actor->alternate = is_button && route->outward;
        if (is_button && (route->outward || actor->toggles)) clv_actor_fire(movers, actor);
    }
}

/* A train that only passes a corner has not stopped. */
static void report_motion(clv_visit *visit, clv_actor *actor) {
    const clv_route *route = &actor->route;
    const bool passes = actor->kind == CLV_ACTOR_TRAIN && actor->under_way &&
                        route->leaves_at <= visit->movers->now &&
                        corner_after(visit->movers, route->corner) != CLV_NONE;
    const bool under_way = !actor->removed && (route->moving || passes || actor->cycle.running);
    if (under_way != actor->under_way)
        clv_report(visit,
                   clv_event_of(under_way ? CLV_EVENT_STARTED : CLV_EVENT_STOPPED, actor, actor->visitor));
    actor->under_way = under_way;
}

/* False where it is blocked, and has not moved. */
static bool shift(clv_visit *visit, clv_actor *actor, clv_stance to, bool is_last) {
    if (!clv_move_with_riders(visit, actor, to, is_last)) return false;
    actor->stance = to;
    return true;
}

/* It goes there alone, whatever is in the way. */
static void jump(const clv_movers *movers, clv_actor *actor, clv_stance to) {
    const clv_pose pose = clv_pose_of_stance(to);
    clv_body_move(movers->world, actor->body, &pose, NULL);
    actor->stance = actor->last_stance = to;
}

/* What would return anyway turns round, with any doors linked to it. The rest waits for the way to clear. */
static void give_way(const clv_movers *movers, clv_actor *actor) {
    if (actor->kind == CLV_ACTOR_TRAIN || actor->wait == CLV_NEVER) return;
    const bool outward = !actor->route.outward;
    for (clv_actor *door = actor; door; door = clv_next_door(movers, door, actor)) {
        clv_actor_send(door, outward);
        door->stride = clv_xyz(0, 0, 0);
    }
}

/* False where it is blocked. */
static bool head_for(clv_visit *visit, clv_actor *actor, clv_stance to) {
    const clv_stance from = actor->stance;
    const uint32_t parts = clv_parts_of_turn(visit, actor, clv_distance(from.angles, to.angles));
    for (uint32_t part = 1; part < parts; part++)
        if (!shift(visit, actor, clv_stance_between(from, to, (double)part / parts), false)) return false;
    return shift(visit, actor, to, true);
}

/* What an actor that is moving along its route does in this step. */
typedef struct {
    clv_stance to;
    bool jumps, arrives;
} route_leg;

static route_leg next_leg(const clv_visit *visit, const clv_actor *actor) {
    const clv_route *route = &actor->route;
    const clv_stance goal = route->stops[route->goal];
    const double distance = clv_distance(goal.offset, actor->stance.offset),
                 step = route->speed * visit->seconds;
    const double left = distance > 0 ? distance : clv_distance(goal.angles, actor->stance.angles);
    const bool jumps = actor->kind == CLV_ACTOR_TRAIN && visit->movers->actors.at[route->corner].is_jump;
    if (jumps || left <= step) return (route_leg){goal, jumps, true};
    return (route_leg){.to = clv_stance_between(actor->stance, goal, step / left)};
}

static void follow_route(clv_visit *visit, clv_actor *actor) {
    const route_leg leg = next_leg(visit, actor);
    report_motion(visit, actor);
    if (leg.jumps) {
        jump(visit->movers, actor, leg.to);
    } else if (!head_for(visit, actor, leg.to)) {
        actor->stride = clv_xyz(0, 0, 0);
        give_way(visit->movers, actor);
        return;
    }
    if (leg.arrives) arrive(visit->movers, actor);
}

/* ---- cycles ---- */

clv_stance clv_cycle_stance(const clv_cycle *cycle) {
    const double amount = cycle->spins ? cycle->share : clv_sincos_of(360 * cycle->share).sine;
    return (clv_stance){clv_along(cycle->rest.offset, cycle->reach.offset, amount),
                        clv_along(cycle->rest.angles, cycle->reach.angles, amount)};
}

/* False where it is blocked. */
static bool turn_cycle(clv_visit *visit, clv_actor *actor, double seconds, bool is_last) {
    clv_cycle next = actor->cycle;
    const double share = next.share + seconds / next.period, turns = floor(share);
    next.share = share - turns;
    if (!isfinite(share) || !shift(visit, actor, clv_cycle_stance(&next), is_last)) return false;
    actor->cycle = next;
    /* So that a frame between the two ticks does not turn it back through the whole circle. */
    if (next.spins)
        actor->last_stance.angles =
            clv_along(actor->last_stance.angles, next.reach.angles, -clv_min(turns, 1));
    return true;
}

/* Where a visitor blocks it, it waits. */
static void follow_cycle(clv_visit *visit, clv_actor *actor) {
    const clv_cycle *cycle = &actor->cycle;
    const double fastest = clv_length(cycle->reach.angles) * (cycle->spins ? 1 : 2 * M_PI) / cycle->period;
    const uint32_t parts = clv_parts_of_turn(visit, actor, fastest * visit->seconds);
    report_motion(visit, actor);
    for (uint32_t part = 1; part <= parts; part++)
        if (!turn_cycle(visit, actor, visit->seconds / parts, part == parts)) return;
}

void clv_actor_prepare(const clv_visit *visit, clv_actor *actor) {
    const clv_movers *movers = visit->movers;
    const clv_route *route = &actor->route;
    actor->last_stance = actor->stance;
    actor->stride = clv_xyz(0, 0, 0);
    if (actor->removed || !route->stop_count) return;
    if (route->leaves_at <= movers->now && actor->kind == CLV_ACTOR_TRAIN) leave_corner(movers, actor);
    if (route->leaves_at <= movers->now) clv_actor_send(actor, false);
    if (!route->moving) return;
    const route_leg leg = next_leg(visit, actor);
    if (!leg.jumps && clv_near(leg.to.angles, actor->stance.angles, CLV_TOUCHING))
        actor->stride = clv_sub(leg.to.offset, actor->stance.offset);
}

void clv_actor_advance(clv_visit *visit, clv_actor *actor) {
    if (!actor->removed && actor->route.stop_count && actor->route.moving) follow_route(visit, actor);
    if (!actor->removed && actor->cycle.running) follow_cycle(visit, actor);
    report_motion(visit, actor);
}
