#include "movers/signals.h"

#include "movers/motion.h"
#include "movers/rules.h"

#define TELEPORTER_WINDOW 0.2 /* seconds that a teleporter works for once it is called */
#define LIFT_WAIT 1.0         /* seconds that a lift stays up after its rider has left */

/* ---- what befalls a visitor ---- */

/* False where it does not work now. */
static bool teleport(clv_visit *visit, const clv_actor *teleporter, clv_visitor *visitor) {
    const clv_movers *movers = visit->movers;
    const uint32_t found = clv_find_actor(movers, teleporter->target);
    if (found == CLV_NONE || (teleporter->held && teleporter->ready_at < movers->now)) return false;
    const clv_actor *destination = &movers->actors.at[found];
    const clv_vec3 angles = clv_entity_pose(movers->level, destination->entity).angles;
    const clv_sincos yaw = clv_sincos_of(angles.y);
    visitor->player = (clv_player){
        .origin = clv_narrow(clv_along(destination->stance.offset, clv_axis(2), movers->rules->arrival_rise)),
        .velocity = clv_narrow(clv_scale(clv_xyz(yaw.cosine, yaw.sine, 0), movers->rules->arrival_speed)),
        .crouched = visitor->player.crouched};
    clv_begin_way(visitor);
    clv_place_visitor(movers, visitor);
    clv_report(visit, (clv_event){CLV_EVENT_TELEPORTED, teleporter->entity, destination->entity,
                                  teleporter->visitor, .yaw = angles.y});
    return true;
}

static clv_vec blown(const clv_visitor *visitor, clv_vec velocity, clv_vec wind, double seconds) {
    const clv_vec level = clv_xyz(wind.x, wind.y, 0), way = clv_unit(level);
    const bool holds_on = visitor->player.on_ground && wind.z <= visitor->options->gravity;
    velocity = clv_along(velocity, way, clv_max(clv_length(level) - clv_dot(velocity, way), 0));
    return holds_on ? velocity : clv_along(velocity, clv_axis(2), wind.z * seconds);
}

static void push(const clv_visit *visit, clv_actor *pusher, clv_visitor *visitor) {
    clv_player *player = &visitor->player;
    const clv_vec before = clv_widen(player->velocity);
    player->velocity =
        clv_narrow(pusher->push_kind == CLV_PUSH_BLOW  ? blown(visitor, before, pusher->push, visit->seconds)
                   : pusher->push_kind == CLV_PUSH_ADD ? clv_add(before, pusher->push)
                                                       : pusher->push);
    player->on_ground &= player->velocity.z <= 0;
    pusher->removed = pusher->wait == CLV_NEVER;
}

/* False for an actor of any other kind. */
static bool act_on_visitor(clv_visit *visit, clv_actor *actor, clv_visitor *visitor) {
    switch (actor->kind) {
    case CLV_ACTOR_TELEPORTER: teleport(visit, actor, visitor); return true;
    case CLV_ACTOR_PUSHER: push(visit, actor, visitor); return true;
    case CLV_ACTOR_HAZARD: visit->summary.in_peril = true; return true;
    default: return false;
    }
}

static void speak(clv_visit *visit, const clv_actor *actor, uint32_t visitor) {
    clv_report(visit,
               (clv_event){CLV_EVENT_MESSAGE, actor->entity, CLV_NONE, visitor, .text = actor->message});
}

/* ---- calls ---- */

static void show(const clv_movers *movers, clv_actor *actor, bool shown) {
    actor->dormant = !shown;
    clv_body_enable(movers->world, actor->body, shown);
}

/* An entity may have several actors, and its first speaks for it. */
static bool is_first(const clv_movers *movers, const clv_actor *actor) {
    return actor == movers->actors.at || actor[-1].entity != actor->entity;
}

void clv_remove_actor(clv_visit *visit, clv_actor *actor, uint32_t killer) {
    actor->removed = true;
    if (actor->kind == CLV_ACTOR_TIMER) actor->firing.at = CLV_NEVER;
    clv_body_enable(visit->movers->world, actor->body, false);
    if (is_first(visit->movers, actor))
        clv_report(visit, (clv_event){CLV_EVENT_REMOVED, actor->entity, killer, .visitor = actor->visitor});
}

static void shatter(clv_visit *visit, clv_actor *actor) {
    clv_remove_actor(visit, actor, CLV_NONE);
    clv_actor_fire(visit->movers, actor);
}

/* A door that is open already starts its wait again. */
static void send_doors(const clv_movers *movers, clv_actor *door, bool open) {
    for (clv_actor *linked = door; linked; linked = clv_next_door(movers, linked, door)) {
        linked->visitor = door->visitor;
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
    /* However short its wait, a crowd sets it off only once in a step. */
    if (trigger->wait > 0) trigger->ready_at = clv_max(trigger->ready_at, nextafter(movers->now, INFINITY));
    clv_actor_fire(movers, trigger);
}

/* What a call does to those that need no visitor for it. */
static void call(clv_visit *visit, clv_actor *actor) {
    const clv_movers *movers = visit->movers;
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
    case CLV_ACTOR_BREAKABLE: shatter(visit, actor); break;
    case CLV_ACTOR_LIGHT: actor->alternate = !actor->alternate; break;
    case CLV_ACTOR_TRIGGER: trip(movers, actor); break;
    case CLV_ACTOR_TIMER:
        actor->firing =
            (clv_firing){.at = actor->firing.at == CLV_NEVER ? movers->now + actor->delay : CLV_NEVER,
                         .visitor = CLV_NONE};
        break;
    case CLV_ACTOR_TELEPORTER: actor->ready_at = movers->now + TELEPORTER_WINDOW; break;
    default: break;
    }
}

/* One that has no field does to the visitor, when it is called, what the others do at a touch. */
static void pass_on(clv_visit *visit, const clv_actor *caller, clv_actor *actor) {
    clv_visitor *visitor = clv_visitor_at(visit, actor->visitor);
    const bool is_remote = clv_bounds_empty(&actor->field) && !actor->held;
    if (visitor) choose_swing(actor, visitor->player.origin);
    if (actor->dormant)
        show(visit->movers, actor, true);
    else if (actor->kind == CLV_ACTOR_DISPATCHER)
        dispatch(visit->movers, actor, caller ? caller->path_target : NULL);
    else if (!visitor || !is_remote || !act_on_visitor(visit, actor, visitor))
        call(visit, actor);
}

uint32_t clv_call_named(clv_visit *visit, const char *name, const clv_actor *caller, uint32_t visitor) {
    uint32_t count = 0;
    CLV_EACH_NAMED (i, visit->movers, name) {
        clv_actor *actor = &visit->movers->actors.at[i];
        if (actor->removed) continue;
        if (is_first(visit->movers, actor)) {
            count++;
            clv_report(visit, (clv_event){CLV_EVENT_FIRED, actor->entity, caller ? caller->entity : CLV_NONE,
                                          visitor, .text = actor->name});
        }
        actor->visitor = visitor;
        pass_on(visit, caller, actor);
    }
    return count;
}

static clv_firing next_firing(const clv_movers *movers, const clv_actor *actor) {
    const clv_firing done = actor->firing;
    if (actor->kind == CLV_ACTOR_TIMER)
        return (clv_firing){.at = movers->now + actor->wait, .visitor = CLV_NONE};
    if (!done.more) return (clv_firing){.at = CLV_NEVER};
    return (clv_firing){done.at + (done.last_at - done.at) / done.more, actor->visitor, done.more - 1,
                        done.last_at};
}

/* A door's message says why it is shut, so it shows at a touch and not here. */
void clv_call_targets(clv_visit *visit, clv_actor *actor) {
    const uint32_t visitor = actor->firing.visitor;
    actor->firing = next_firing(visit->movers, actor);
    if (actor->message && actor->kind != CLV_ACTOR_DOOR &&
        !(actor->kind == CLV_ACTOR_PLACE && actor->path_target))
        speak(visit, actor, visitor);
    CLV_EACH_NAMED (i, visit->movers, actor->kill_target) {
        clv_actor *victim = &visit->movers->actors.at[i];
        victim->visitor = visitor;
        if (!victim->removed) clv_remove_actor(visit, victim, actor->entity);
    }
    clv_call_named(visit, clv_called_name(actor), actor, visitor);
}

/* ---- touches ---- */

static void touch_lift(const clv_movers *movers, clv_actor *lift) {
    if (lift->held || lift->route.moving) return;
    if (lift->route.outward)
        lift->route.leaves_at = movers->now + LIFT_WAIT;
    else
        clv_actor_send(lift, true);
}

/* True where that has taken the visitor away. */
static bool touch(clv_visit *visit, clv_actor *actor, uint32_t index) {
    const clv_movers *movers = visit->movers;
    clv_visitor *visitor = &visit->play->visitors[index];
    const bool is_set = actor->route.moving || actor->route.outward;
    if (!is_set) actor->visitor = index;
    choose_swing(actor, visitor->player.origin);
    if (actor->kind == CLV_ACTOR_TELEPORTER) return teleport(visit, actor, visitor);
    if (actor->kind == CLV_ACTOR_DOOR && !actor->toggles)
        send_doors(movers, actor, true);
    else if (actor->kind == CLV_ACTOR_LIFT)
        touch_lift(movers, actor);
    else if (!(actor->kind == CLV_ACTOR_DOOR && is_set) && !act_on_visitor(visit, actor, visitor))
        call(visit, actor);
    return false;
}

/* Where a visitor is, or was. */
typedef struct {
    clv_vec3 origin;
    clv_box box;
    clv_bounds reach; /* empty where it is absent */
} visitor_place;

static visitor_place place_of(const clv_visitor *visitor, clv_vec3 origin) {
    const clv_bounds box = clv_bounds_moved(clv_widen_box(visitor->last.box), clv_widen(origin));
    return (visitor_place){origin, visitor->last.box,
                           visitor->last.was_there ? clv_bounds_padded(box, 1) : clv_no_bounds()};
}

static clv_hit sweep_model(const clv_movers *movers, const clv_actor *actor, const visitor_place *from,
                           clv_vec3 to) {
    return clv_sweep_box(movers->level,
                         &(clv_sweep){from->origin, to, from->box, .mask = UINT32_MAX, .model = actor->model,
                                      .pose = clv_pose_of_stance(actor->stance)});
}

static bool is_in_field(const clv_movers *movers, const clv_actor *actor, const visitor_place *place) {
    return clv_bounds_meet(&actor->field, &place->reach) &&
           (!actor->is_shaped || sweep_model(movers, actor, place, place->origin).start_solid);
}

/* Whether a visitor came into a field on its way between two places. */
static bool enters_field(const clv_movers *movers, const clv_actor *actor, const visitor_place *from,
                         const visitor_place *to) {
    clv_bounds way = from->reach;
    clv_bounds_join(&way, to->reach);
    if (!clv_bounds_meet(&actor->field, &way) || is_in_field(movers, actor, from)) return false;
    if (actor->is_shaped) return sweep_model(movers, actor, from, to->origin).fraction < 1;
    const clv_vec start = clv_widen(from->origin);
    const clv_bounds grown = {clv_add(start, clv_sub(actor->field.min, from->reach.max)),
                              clv_add(start, clv_sub(actor->field.max, from->reach.min))};
    return clv_volume_ray(&(clv_volume){CLV_AABB, .box = clv_narrow_bounds(grown)}, from->origin, to->origin)
               .fraction < 1;
}

static bool is_at_shut_door(const clv_actor *door, const visitor_place *place) {
    const clv_bounds bounds = clv_actor_bounds(door);
    return clv_actor_is_there(door) && !door->route.outward && clv_bounds_meet(&bounds, &place->reach);
}

/* A field never moves, so where the visitor last was says what it was in. */
static void touch_with(clv_visit *visit, uint32_t index) {
    const clv_movers *movers = visit->movers;
    clv_visitor *visitor = &visit->play->visitors[index];
    const visitor_place before = place_of(visitor, visitor->last.origin);
    clv_resume_way(visitor);
    const clv_vec3 way_start = visitor->last.way_start;
    clv_begin_way(visitor);
    visitor->last.was_there = clv_is_present(visitor);
    if (visitor->last.was_there) {
        visitor->last.origin = visitor->player.origin;
        visitor->last.box = clv_player_box(&visitor->player, visitor->options);
    } else if (clv_bounds_empty(&before.reach)) {
        return;
    }
    const visitor_place start = place_of(visitor, way_start), now = place_of(visitor, visitor->last.origin);
    bool is_gone = false;
    CLV_EACH (const uint32_t, number, movers->touched) {
        clv_actor *actor = &movers->actors.at[*number];
        const bool is_in = actor->senses && is_in_field(movers, actor, &now);
        const bool meets = is_in || (actor->senses && enters_field(movers, actor, &start, &now));
        if (actor->kind >= CLV_ACTOR_TRIGGER) {
            const bool was_in = actor->sensed && is_in_field(movers, actor, &before);
            if (meets && !was_in) clv_report(visit, clv_event_of(CLV_EVENT_ENTERED, actor, index));
            if ((meets || was_in) && !is_in) clv_report(visit, clv_event_of(CLV_EVENT_LEFT, actor, index));
        }
        if (is_gone) continue;
        if (meets && !actor->removed && actor->set_off_by & 1u << visitor->role)
            is_gone = touch(visit, actor, index);
        if (actor->kind == CLV_ACTOR_DOOR && actor->message && visitor->role == CLV_ROLE_PLAYER &&
            is_at_shut_door(actor, &now) && !is_at_shut_door(actor, &before))
            speak(visit, actor, index);
    }
}

void clv_touch_actors(clv_visit *visit) {
    CLV_EACH (const uint32_t, number, visit->movers->touched) {
        clv_actor *actor = &visit->movers->actors.at[*number];
        actor->sensed = actor->senses;
        actor->senses = clv_actor_is_there(actor) && actor->ready_at != CLV_NEVER;
    }
    for (uint32_t i = 0; i < visit->play->visitor_count; i++) touch_with(visit, i);
}

/* ---- by hand ---- */

bool clv_work_by_hand(clv_visit *visit, clv_actor *actor, const clv_vec3 *from) {
    switch (actor->kind) {
    case CLV_ACTOR_DOOR:
        if (from) choose_swing(actor, *from);
        send_doors(visit->movers, actor, !actor->route.outward);
        return true;
    case CLV_ACTOR_LIFT:
        actor->held = false;
        clv_actor_send(actor, !actor->route.outward);
        return true;
    case CLV_ACTOR_CYCLER: actor->cycle.running = !actor->cycle.running; return true;
    case CLV_ACTOR_OBSTACLE: clv_remove_actor(visit, actor, CLV_NONE); return true;
    case CLV_ACTOR_BUTTON:
    case CLV_ACTOR_TRAIN:
    case CLV_ACTOR_BREAKABLE:
    case CLV_ACTOR_TRIGGER:
    case CLV_ACTOR_TIMER:
    case CLV_ACTOR_LIGHT: call(visit, actor); return true;
    case CLV_ACTOR_WALL: /* one with a name is there for a trigger to take away */
        if (actor->name) clv_remove_actor(visit, actor, CLV_NONE);
        return actor->name != NULL;
    default: return false;
    }
}
