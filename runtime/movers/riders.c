#include "movers/riders.h"

/* One move of one body. */
typedef struct {
    clv_visit *visit;
    const clv_actor *actor;
    bool is_last; /* of this step */
    clv_pose before;
    clv_bounds reach;      /* holds the body all the way */
    const clv_filter *own; /* of the visitor in hand */
} body_move;

/* Holds some bounds however they turn about a pivot. */
static clv_bounds turned_every_way(const clv_bounds *bounds, clv_vec pivot) {
    const double radius =
        clv_distance(pivot, clv_bounds_centre(bounds)) + clv_length(clv_bounds_size(bounds)) / 2;
    return clv_bounds_padded((clv_bounds){pivot, pivot}, radius);
}

static clv_bounds reach_between(const clv_body_info *from, const clv_body_info *to) {
    clv_bounds reach = clv_widen_box(from->bounds);
    clv_bounds_join(&reach, clv_widen_box(to->bounds));
    const bool turns = !clv_near(clv_widen(from->pose.angles), clv_widen(to->pose.angles), 0);
    return clv_bounds_padded(turns ? turned_every_way(&reach, clv_widen(to->pose.origin)) : reach, 1);
}

static clv_bounds bounds_of_visitor(const clv_visitor *visitor) {
    return clv_bounds_moved(clv_widen_box(clv_player_box(&visitor->player, visitor->options)),
                            clv_widen(visitor->player.origin));
}

/* Where it meets a visitor, it goes a quarter of that one's width at a time. */
uint32_t clv_parts_of_turn(const clv_visit *visit, const clv_actor *actor, double degrees) {
    enum { MOST_PARTS = 64 };
    if (!actor->body || !(degrees > 0)) return 1;
    const clv_bounds own = clv_actor_bounds(actor), reach = turned_every_way(&own, actor->stance.offset);
    double parts = 1;
    for (uint32_t i = 0; i < visit->play->visitor_count; i++) {
        const clv_visitor *visitor = clv_visitor_at(visit, i);
        const clv_bounds box = visitor ? bounds_of_visitor(visitor) : clv_no_bounds();
        if (!clv_bounds_meet(&box, &reach)) continue;
        const double arc = clv_distance(clv_bounds_centre(&box), actor->stance.offset) * degrees * M_PI / 180;
        parts = clv_max(parts, ceil(4 * arc / clv_max(box.max.x - box.min.x, 1)));
    }
    return parts < MOST_PARTS ? (uint32_t)parts : MOST_PARTS;
}

static bool rides(const clv_visitor *visitor, clv_body body) {
    return visitor->player.on_ground && visitor->player.ground == body;
}

static bool is_concerned(const body_move *move, const clv_visitor *visitor) {
    if (!clv_is_present(visitor)) return false;
    clv_bounds box = bounds_of_visitor(visitor);
    box.min.z -= visitor->options->step_height; /* it may be about to land there */
    return rides(visitor, move->actor->body) || visitor->player.carrier == move->actor->body ||
           clv_bounds_meet(&box, &move->reach);
}

/* ---- convoys ----
 *
 * A convoy is a mover, those that make the same move in this step, as a car's doors and roof do, and all who
 * ride on them. They move one at a time, but are never in each other's way. */

static clv_body carrier_of(const clv_visitor *visitor) {
    return visitor->player.on_ground ? visitor->player.ground : visitor->player.carrier;
}

/* The mover in this one's convoy that has that body, or NULL. */
static const clv_actor *in_convoy(const body_move *move, clv_body body) {
    const clv_actor *actor = move->actor;
    if (body == actor->body) return actor;
    const uint32_t found =
        clv_length(actor->stride) > 0 ? clv_actor_of_body(move->visit->movers, body) : CLV_NONE;
    if (found == CLV_NONE) return NULL;
    const clv_actor *other = &move->visit->movers->actors.at[found];
    return clv_length(other->stride) > 0 && clv_near(other->stride, actor->stride, CLV_TOUCHING) ? other
                                                                                                 : NULL;
}

static bool is_outside_convoy(void *context, clv_body body) {
    const body_move *move = context;
    const clv_play *play = move->visit->play;
    if (body != clv_world_level(move->visit->movers->world)) {
        if (in_convoy(move, body)) return false;
        for (uint32_t i = 0; i < play->visitor_count; i++)
            if (play->visitors[i].body == body && in_convoy(move, carrier_of(&play->visitors[i])))
                return false;
    }
    return !move->own->accept || move->own->accept(move->own->context, body);
}

static bool is_the_mover(void *context, clv_body body) {
    const body_move *move = context;
    return body == move->actor->body && (!move->own->accept || move->own->accept(move->own->context, body));
}

static bool is_no_fellow(void *context, clv_body body) {
    return is_the_mover(context, body) || is_outside_convoy(context, body);
}

/* Whether a rider on another of the convoy is clear of this mover, once that other has moved too. */
static bool keeps_clear(body_move *move, const clv_actor *carrier, const clv_player *player,
                        const clv_move_options *options) {
    const clv_world *world = move->visit->movers->world;
    const clv_box box = clv_player_box(player, options);
    const clv_volume capsule = clv_capsule_in_box(box);
    clv_sweep way = {player->origin,
                     player->origin,
                     box,
                     options->mask,
                     .filter = options->filter,
                     .volume = options->capsule ? &capsule : NULL};
    if (carrier > move->actor) { /* it has yet to move */
        way.to = clv_narrow(clv_add(clv_widen(way.from), carrier->stride));
        way.filter.accept = is_outside_convoy;
        way.from = way.to = clv_world_sweep(world, &way).end;
    }
    way.filter.accept = is_the_mover;
    return !clv_world_sweep(world, &way).start_solid;
}

/* ---- pushes ---- */

/* Gives where the visitor comes to, and changes nothing. False where it has no room. */
static bool try_push(body_move *move, const clv_visitor *visitor, clv_player *pushed) {
    clv_move_options options = clv_visitor_options(move->visit->movers, visitor);
    move->own = &visitor->options->filter;
    *pushed = visitor->player;
    const clv_actor *carrier = in_convoy(move, carrier_of(visitor));
    if (carrier) {
        options.filter.accept = is_no_fellow;
        options.filter.context = move;
        if (carrier != move->actor && keeps_clear(move, carrier, pushed, &options)) return true;
    }
    return clv_player_push(pushed, move->visit->movers->world, move->actor->body, &move->before, &options);
}

/* Cargo stops nothing, so it may be crushed in every part of a turn. Only the last part tells of that. */
static void crush(const body_move *move, uint32_t index) {
    clv_visitor *visitor = &move->visit->play->visitors[index];
    visitor->player.crushed = true;
    if (visitor->role != CLV_ROLE_CARGO || move->is_last)
        clv_report(move->visit, clv_event_of(CLV_EVENT_CRUSHED, move->actor, index));
}

static bool is_blocked(body_move *move) {
    const clv_play *play = move->visit->play;
    bool blocked = false;
    for (uint32_t i = 0; i < play->visitor_count; i++) {
        const clv_visitor *visitor = &play->visitors[i];
        clv_player pushed;
        if (visitor->role == CLV_ROLE_CARGO || !is_concerned(move, visitor) ||
            try_push(move, visitor, &pushed))
            continue;
        crush(move, i);
        blocked = true;
    }
    return blocked;
}

/* The visitors' bodies follow only when all are pushed, so each push goes as it did in is_blocked. */
static void push_all(body_move *move, double yaw) {
    const clv_visit *visit = move->visit;
    const clv_play *play = visit->play;
    bool any_body = false;
    for (uint32_t i = 0; i < play->visitor_count; i++) {
        clv_visitor *visitor = &play->visitors[i];
        clv_player pushed;
        if (!is_concerned(move, visitor)) continue;
        if (rides(visitor, move->actor->body)) visitor->turned += (float)remainder(yaw, 360);
        if (try_push(move, visitor, &pushed))
            visitor->player = pushed;
        else
            crush(move, i);
        any_body |= visitor->body != 0;
    }
    for (uint32_t i = 0; any_body && i < play->visitor_count; i++)
        clv_place_visitor(visit->movers, &play->visitors[i]);
    for (uint32_t i = 0; i < visit->cargo_count; i++)
        clv_player_push(visit->cargo[i].player, visit->movers->world, move->actor->body, &move->before,
                        visit->cargo[i].options);
}

bool clv_move_with_riders(clv_visit *visit, const clv_actor *actor, clv_stance to, bool is_last) {
    clv_world *world = visit->movers->world;
    const clv_body_info from = clv_body_describe(world, actor->body);
    const clv_pose after = clv_pose_of_stance(to);
    if (!from.exists) return true;
    if (!clv_body_move(world, actor->body, &after, NULL)) return false;
    if (!from.enabled) return true;
    const clv_body_info moved = clv_body_describe(world, actor->body);
    body_move move = {visit, actor, is_last, clv_pose_of_stance(actor->stance),
                      .reach = reach_between(&from, &moved)};
    if (is_blocked(&move)) {
        clv_body_move(world, actor->body, &move.before, NULL);
        return false;
    }
    push_all(&move, to.angles.y - actor->stance.angles.y);
    return true;
}
