/* One tick of the controller: steering, then walking, falling, swimming or climbing. */
#include "move/step.h"

/* A player who is in solid is moved out by at most this many of its own heights. */
#define FARTHEST_RESCUE 1.0

/* Crouching never takes more than half the height, so that a small box stays a box. */
static float drop_of(const clv_player *player, const clv_move_options *options) {
    return player->crouched ? fminf(options->crouch_drop, (options->box.max.z - options->box.min.z) / 2) : 0;
}

clv_box clv_player_box(const clv_player *player, const clv_move_options *options) {
    clv_box box = options->box;
    box.max.z -= drop_of(player, options);
    return box;
}

clv_vec3 clv_player_eye(const clv_player *player, const clv_move_options *options) {
    clv_vec3 eye = player->origin;
    eye.z += options->eye_height - drop_of(player, options);
    return eye;
}

/* ---- on foot ---- */

static void fall(const clv_slider *slider, clv_player *player, clv_motion *state, double seconds) {
    /* Half of gravity before the move and half after gives the same arc at any tick. */
    const double half = (double)slider->options->gravity * seconds / 2;
    state->velocity.z -= half;
    const bool falling = state->velocity.z <= 0;
    const float height = state->origin.z;
    if (!falling || !slider->options->steps_in_air)
        clv_slide(slider, state, seconds, false);
    else if (clv_slide_or_step(slider, state, seconds, false) == CLV_STEPPED)
        player->stepped += state->origin.z - height;
    /* Between two steep slopes there is no floor, and yet it rests, and must be able to jump out. */
    const bool wedged = falling && fabs(state->velocity.z) < half / 4;
    state->velocity.z -= half;
    player->on_ground = false;
    if (!falling || clv_settle(slider, player, state, CLV_GROUND_REACH, false) > 0 || !wedged) return;
    clv_motion test = {.origin = state->origin, .velocity = clv_xyz(0, 0, -1)};
    clv_slide(slider, &test, 1, false);
    player->on_ground = state->origin.z - test.origin.z < CLV_GROUND_REACH;
    if (player->on_ground) state->velocity.z = 0;
}

/* A move that goes past a tread, to something too steep and too high, is made again in halves. */
static void walk(const clv_slider *slider, clv_player *player, clv_motion *state, double seconds,
                 uint32_t halvings) {
    enum { MAX_HALVINGS = 7 };
    state->velocity.z = 0;
    const clv_motion start = *state;
    const clv_stride stride = clv_slide_or_step(slider, state, seconds, true);
    if (stride == CLV_OVERSHOT && halvings < MAX_HALVINGS && seconds * clv_length(start.velocity) > 1) {
        *state = start;
        walk(slider, player, state, seconds / 2, halvings + 1);
        if (player->on_ground)
            walk(slider, player, state, seconds / 2, halvings + 1);
        else
            fall(slider, player, state, seconds / 2);
        return;
    }
    const double before_settling = state->origin.z;
    /* A slope that lifted it may have ended on the way. */
    const double reach =
        slider->options->step_height + 2 * CLV_SWEEP_GAP + clv_max(before_settling - start.origin.z, 0);
    state->velocity.z = 0;
    const double upward = clv_settle(slider, player, state, reach, true);
    const double drop = before_settling - state->origin.z;
    /* A drop is a step where the slope of the floor does not account for it. */
    if (stride == CLV_STEPPED)
        player->stepped += state->origin.z - start.origin.z;
    else if (upward * (drop - 2 * CLV_SWEEP_GAP) >
             clv_ground_covered(&start, state) * sqrt(clv_max(1 - upward * upward, 0)))
        player->stepped -= (float)drop;
}

static clv_vec approach(clv_vec velocity, clv_vec wanted, double most) {
    const clv_vec change = clv_sub(wanted, velocity);
    return clv_length(change) > most ? clv_along(velocity, change, most / clv_length(change)) : wanted;
}

static clv_vec at_speed(clv_vec way, double speed) {
    return clv_scale(way, speed / clv_max(clv_length(way), 1));
}

/* In walk speeds a second. Friction that is not a number is taken for 1. */
static double ground_acceleration(const clv_slider *slider, clv_vec3 origin, bool steers) {
    const clv_move_options *options = slider->options;
    double friction = options->friction;
    if (options->floor_friction) {
        const clv_hit floor = clv_slider_sweep(slider, origin, clv_xyz(0, 0, -CLV_GROUND_REACH));
        const float own = floor.fraction < 1 ? options->floor_friction(options->friction_context, &floor) : 1;
        if (isfinite(own)) friction *= own;
    }
    const double least = steers ? clv_min(options->air_acceleration, options->acceleration) : 0;
    return clv_max(options->acceleration * friction, least);
}

/* Turns the horizontal part of the velocity toward the wanted one. In the air, no input keeps it as it is. */
static clv_vec steer(const clv_slider *slider, const clv_player *player, const clv_move_input *input,
                     double seconds) {
    const clv_move_options *options = slider->options;
    const clv_vec way = clv_xyz(input->x, input->y, 0), velocity = clv_widen(player->velocity);
    if (!player->on_ground && clv_length(way) == 0) return velocity;
    if (!player->on_ground && options->keeps_momentum) {
        const clv_vec ahead = clv_unit(way);
        const double lacking = clv_length(at_speed(way, options->walk_speed)) - clv_dot(velocity, ahead);
        return clv_along(velocity, ahead,
                         clv_clamp(lacking, 0, seconds * options->walk_speed * options->air_acceleration));
    }
    clv_vec wanted =
        at_speed(way, player->crouched && player->on_ground ? options->crouch_speed : options->walk_speed);
    wanted.z = velocity.z;
    const double acceleration = player->on_ground
                                    ? ground_acceleration(slider, player->origin, clv_length(way) > 0)
                                    : options->air_acceleration;
    return approach(velocity, wanted, seconds * options->walk_speed * acceleration);
}

/* ---- in a liquid ---- */

/* A small box, since a point on the seam between two brushes is in neither. */
static uint32_t liquid_at(const clv_slider *slider, clv_vec3 origin, float height) {
    const float half = (float)CLV_SWEEP_GAP;
    const clv_sweep place = {.from = origin,
                             .to = origin,
                             .box = {{-half, -half, height - half}, {half, half, height + half}},
                             .mask = CLV_LIQUID,
                             .filter = slider->filter};
    const clv_hit hit = slider->surroundings->sweep(slider->surroundings->context, &place);
    return hit.start_solid ? hit.contents & CLV_LIQUID : CLV_EMPTY;
}

static void feel_liquid(const clv_slider *slider, clv_player *player) {
    const clv_box *box = &slider->box;
    const clv_vec3 axis = {player->origin.x + (box->min.x + box->max.x) / 2,
                           player->origin.y + (box->min.y + box->max.y) / 2, player->origin.z};
    player->liquid = liquid_at(slider, axis, box->min.z + (box->max.z - box->min.z) / 64);
    if (!player->liquid)
        player->immersion = CLV_DRY;
    else if (!liquid_at(slider, axis, (box->min.z + box->max.z) / 2))
        player->immersion = CLV_WADING;
    else if (!liquid_at(slider, axis, clv_player_eye(player, slider->options).z - axis.z))
        player->immersion = CLV_SWIMMING;
    else
        player->immersion = CLV_SUBMERGED;
}

/* Whether there is a wall just ahead with room on top, no higher than a jump reaches. */
static bool faces_a_bank(const clv_slider *slider, clv_vec3 origin, clv_vec way) {
    const clv_move_options *options = slider->options;
    const clv_vec ahead =
        clv_scale(clv_unit(clv_xyz(way.x, way.y, 0)), (slider->box.max.x - slider->box.min.x) / 4);
    if (!(options->gravity > 0) || clv_slider_sweep(slider, origin, ahead).fraction == 1) return false;
    const double reach = (double)options->jump_speed * options->jump_speed / (2 * options->gravity);
    const clv_vec3 top = clv_slider_sweep(slider, origin, clv_xyz(0, 0, reach)).end;
    return clv_slider_sweep(slider, top, ahead).fraction == 1;
}

static void swim(const clv_slider *slider, clv_player *player, const clv_move_input *input, clv_motion *state,
                 double seconds) {
    const clv_move_options *options = slider->options;
    clv_vec way = clv_xyz(input->x, input->y, input->z);
    if (input->jump || input->crouch) way.z = input->jump ? 1 : -1;
    const clv_vec wanted =
        clv_length(way) > 0 ? at_speed(way, options->swim_speed) : clv_xyz(0, 0, -options->sink_speed);
    const double drag =
        clv_max(options->swim_speed, clv_length(state->velocity)) * options->swim_acceleration;
    state->velocity = approach(state->velocity, wanted, seconds * drag);
    if (input->jump && player->immersion == CLV_SWIMMING && faces_a_bank(slider, state->origin, way))
        state->velocity.z = options->jump_speed;
    const bool sinking = state->velocity.z <= 0;
    const clv_motion start = *state;
    const bool stays_put = wanted.x == 0 && wanted.y == 0 && start.velocity.x == 0 && start.velocity.y == 0;
    if (player->on_ground && sinking && stays_put)
        state->velocity.z = 0; /* resting on the bottom, however it slopes */
    else if (clv_slide_or_step(slider, state, seconds, false) == CLV_STEPPED)
        player->stepped = state->origin.z - start.origin.z;
    player->on_ground = false;
    if (sinking) clv_settle(slider, player, state, CLV_GROUND_REACH, false);
}

/* ---- on a ladder ---- */

#define LADDER_REACH 2.0
#define LADDER_DOWN (-0.25) /* a way that points lower than this is down */

static clv_hit ladder_within(clv_slider slider, clv_vec3 origin, double reach) {
    clv_move_options ladders = *slider.options;
    ladders.mask = CLV_LADDER;
    slider.options = &ladders;
    slider.box.min.x -= (float)reach, slider.box.min.y -= (float)reach;
    slider.box.max.x += (float)reach, slider.box.max.y += (float)reach;
    return clv_slider_sweep(&slider, origin, clv_xyz(0, 0, 0));
}

/* Pressing against a ladder climbs it, and no input hangs on it. False where there is none to climb. */
static bool climb(clv_slider slider, clv_player *player, const clv_move_input *input, clv_motion *state,
                  double seconds) {
    clv_move_options options = *slider.options;
    if (!(options.climb_speed > 0)) return false;
    const clv_hit ladder = ladder_within(slider, state->origin, LADDER_REACH);
    if (!ladder.start_solid) return false;
    /* A ladder need not be solid, but it stops a climber who is not in it already. */
    const bool is_inside = ladder_within(slider, state->origin, 0).start_solid;
    if (!is_inside) options.mask |= CLV_LADDER;
    slider.options = &options;
    const clv_vec way = clv_xyz(input->x, input->y, 0);
    const bool presses =
        clv_length(way) > 0 &&
        (is_inside ||
         clv_slider_sweep(&slider, state->origin, clv_scale(clv_unit(way), 2 * LADDER_REACH)).fraction < 1);
    const bool descends = presses ? input->z < LADDER_DOWN : input->crouch;
    const double up = input->jump || (presses && !descends) ? 1.0 : descends ? -1.0 : 0.0;
    if (player->on_ground && up <= 0) return false;
    state->velocity = clv_along(at_speed(way, options.climb_speed / (presses ? 4.0 : 1.0)), clv_axis(2),
                                up * options.climb_speed);
    const clv_vec wanted = state->velocity;
    clv_slide(&slider, state, seconds, false);
    /* It keeps its way, which carries it over the top. */
    state->velocity = clv_xyz(wanted.x, wanted.y, state->velocity.z);
    player->on_ground = false;
    player->carrier = ladder.body;
    options.mask &= ~(uint32_t)CLV_LADDER;
    if (up <= 0) clv_settle(&slider, player, state, CLV_GROUND_REACH, false);
    return true;
}

/* ---- a tick ---- */

static bool is_valid(const clv_player *player, const clv_move_input *input, float seconds,
                     const clv_move_options *options) {
    const double sum = (double)seconds + options->eye_height + options->crouch_drop + options->step_height +
                       options->steepest + options->gravity + options->walk_speed + options->crouch_speed +
                       options->swim_speed + options->sink_speed + options->jump_speed +
                       options->acceleration + options->air_acceleration + options->swim_acceleration +
                       options->climb_speed + options->friction;
    return seconds > 0 && isfinite(sum) && clv_is_finite((clv_vec3){input->x, input->y, input->z}) &&
           clv_is_finite(player->origin) && clv_is_finite(player->velocity) && clv_box_is_valid(options->box);
}

/* It stands up or crouches only where it then fits: a level's hull for ducking may differ from the other. */
static void choose_posture(clv_slider standing, clv_player *player, bool crouch) {
    if (crouch == player->crouched) return;
    clv_slider crouching = standing;
    crouching.box = clv_player_box(&(clv_player){.crouched = true}, standing.options);
    player->crouched = !clv_slider_fits(&standing, player->origin) ||
                       (crouch && clv_slider_fits(&crouching, player->origin));
}

void clv_player_move(clv_player *player, const clv_move_input *input, float seconds,
                     const clv_move_options *options, const clv_surroundings *surroundings) {
    if (!is_valid(player, input, seconds, options)) return;
    clv_slider slider = clv_slider_of(options, surroundings, options->box);
    choose_posture(slider, player, input->crouch);
    slider.box = clv_player_box(player, options);
    player->stepped = 0;
    player->ground = 0;
    player->crushed = !clv_slider_free(&slider, &player->origin,
                                       FARTHEST_RESCUE * (options->box.max.z - options->box.min.z));
    if (player->crushed) {
        player->velocity = (clv_vec3){0};
        return;
    }
    clv_motion state = {.origin = player->origin, .velocity = clv_widen(player->velocity)};
    player->on_ladder = climb(slider, player, input, &state, seconds);
    if (!player->on_ladder && player->immersion >= CLV_SWIMMING) {
        player->carrier = 0;
        swim(&slider, player, input, &state, seconds);
    } else if (!player->on_ladder) {
        state.velocity = steer(&slider, player, input, seconds);
        if (player->on_ground && input->jump) state.velocity.z = options->jump_speed;
        if (player->on_ground && state.velocity.z <= 0)
            walk(&slider, player, &state, seconds, 0);
        else
            fall(&slider, player, &state, seconds);
    }
    player->origin = state.origin;
    player->velocity = clv_narrow(state.velocity);
    feel_liquid(&slider, player);
}
