#include "geometry/vec.h"

#include <cleave/move.h>

/* Surfaces met in one slide. Three at once make a corner; the rest are for ones met in turn. */
enum { MAX_CONTACTS = 6 };

/* Velocity leaves a surface by this share of its speed, so that rounding cannot turn it back in. */
#define REBOUND 1e-4

typedef struct {
    const clv_move_options *options;
    const clv_surroundings *surroundings;
} mover;

typedef struct {
    clv_vec3 origin;
    clv_vec velocity;
} motion;

clv_move_options clv_move_defaults(void) {
    return (clv_move_options){
        .box = {{-16, -16, -24}, {16, 16, 32}},
        .eye_height = 22,
        .step_height = 18,
        .steepest = 0.7f,
        .gravity = 800,
        .walk_speed = 320,
        .jump_speed = 270,
        .acceleration = 10,
        .air_acceleration = 1.5f,
    };
}

static clv_hit sweep_level(const void *level, const clv_sweep *sweep) {
    return clv_sweep_box(level, sweep);
}

clv_surroundings clv_level_surroundings(const clv_level *level) {
    return (clv_surroundings){sweep_level, level};
}

static clv_hit sweep(const mover *move, clv_vec3 from, clv_vec by) {
    const clv_sweep query = {from, clv_narrow(clv_add(clv_widen(from), by)), move->options->box,
                             CLV_BLOCKS_PLAYER, 0};
    return move->surroundings->sweep(move->surroundings->context, &query);
}

static bool is_floor(const mover *move, const clv_hit *hit) {
    return hit->fraction < 1 && hit->normal.z >= move->options->steepest;
}

static bool leaves_all(clv_vec velocity, const clv_vec *normals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (clv_dot(velocity, normals[i]) < -CLV_ROUNDING) return false;
    return true;
}

/* The nearest velocity that enters none of the surfaces: along one, along a crease, or none. */
static clv_vec deflect(clv_vec velocity, const clv_vec *normals, uint32_t count) {
    for (uint32_t i = count; i--;) {
        const double into = clv_dot(velocity, normals[i]);
        const clv_vec along = clv_along(velocity, normals[i], -into);
        if (into <= CLV_ROUNDING && leaves_all(along, normals, count))
            return clv_is_axial(normals[i]) ? along
                                            : clv_along(along, normals[i], REBOUND * clv_length(along));
    }
    for (uint32_t i = count; i--;) {
        for (uint32_t j = 0; j < i; j++) {
            const clv_vec crease = clv_unit(clv_cross(normals[i], normals[j]));
            const clv_vec along = clv_scale(crease, clv_dot(velocity, crease));
            if (clv_length(crease) > 0 && leaves_all(along, normals, count))
                return clv_along(along, clv_unit(clv_add(normals[i], normals[j])),
                                 REBOUND * clv_length(along));
        }
    }
    return clv_xyz(0, 0, 0);
}

/* On foot, a slope too steep to stand on is an upright wall, so that walking cannot climb it. */
static clv_vec contact_normal(const mover *move, const clv_hit *hit, bool on_foot) {
    const clv_vec normal = clv_widen(hit->normal);
    return clv_unit(on_foot && normal.z > 0 && !is_floor(move, hit) ? clv_xyz(normal.x, normal.y, 0)
                                                                    : normal);
}

/* Moves for some seconds, sliding along what it meets. True where that was anything but floor. */
static bool slide(const mover *move, motion *state, double seconds, bool on_foot) {
    clv_vec wanted = state->velocity;
    clv_vec normals[MAX_CONTACTS];
    bool blocked = false;
    for (uint32_t count = 0; count < MAX_CONTACTS;) {
        const clv_hit hit = sweep(move, state->origin, clv_scale(state->velocity, seconds));
        state->origin = hit.end;
        if (hit.fraction == 1) return blocked;
        if (hit.start_solid) break;
        blocked |= !is_floor(move, &hit);
        seconds *= 1 - hit.fraction;
        normals[count++] = contact_normal(move, &hit, on_foot);
        /* A surface met twice was grazed by the rounding of the position: step clear of it. */
        if (count > 1 && clv_dot(state->velocity, normals[count - 1]) >= 0)
            state->origin = sweep(move, state->origin, clv_scale(normals[count - 1], CLV_SWEEP_GAP)).end;
        if (on_foot && is_floor(move, &hit)) /* a slope lifts a walker, and takes no speed */
            wanted.z -= clv_dot(wanted, normals[count - 1]) / normals[count - 1].z;
        state->velocity = deflect(wanted, normals, count);
    }
    state->velocity = clv_xyz(0, 0, 0);
    return true;
}

static double ground_covered(const motion *from, const motion *to) {
    return hypot((double)to->origin.x - from->origin.x, (double)to->origin.y - from->origin.y);
}

/* Slides; and where a wall is in the way, tries again from a step higher and keeps the longer move. */
static void walk(const mover *move, motion *state, double seconds) {
    const motion start = *state;
    if (!slide(move, state, seconds, true)) return;
    motion raised = start;
    raised.origin = sweep(move, start.origin, clv_xyz(0, 0, move->options->step_height + CLV_SWEEP_GAP)).end;
    slide(move, &raised, seconds, true);
    const clv_hit landing =
        sweep(move, raised.origin, clv_xyz(0, 0, start.origin.z - raised.origin.z - CLV_SWEEP_GAP));
    raised.origin = landing.end;
    if (is_floor(move, &landing) &&
        ground_covered(&start, &raised) > ground_covered(&start, state) + CLV_TOUCHING)
        *state = raised;
}

/* Puts the player on a floor that is within `reach` below. */
static bool settle(const mover *move, motion *state, double reach) {
    const clv_hit hit = sweep(move, state->origin, clv_xyz(0, 0, -reach));
    if (!is_floor(move, &hit)) return false;
    state->origin = hit.end;
    state->velocity.z = 0;
    return true;
}

/* Spawn points are often a little way into the floor or a wall. Looks for room nearby, upward first. */
static void unstick(const mover *move, motion *state) {
    static const int8_t ways[][3] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0}, {0, 1, 0},   {0, -1, 0},
                                     {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {0, 0, -1}};
    const clv_vec still = clv_xyz(0, 0, 0);
    if (!sweep(move, state->origin, still).start_solid) return;
    for (uint32_t gaps = 1; gaps <= 1024; gaps *= 2) {
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            const clv_vec way = clv_xyz(ways[i][0], ways[i][1], ways[i][2]);
            const clv_vec3 place = clv_narrow(clv_along(clv_widen(state->origin), way, gaps * CLV_SWEEP_GAP));
            if (sweep(move, place, still).start_solid) continue;
            state->origin = place;
            return;
        }
    }
}

/* Turns the level part of the velocity toward the wanted one. In the air, no input keeps it as it is. */
static clv_vec steer(const clv_move_options *options, const clv_player *player, const clv_move_input *input,
                     double seconds) {
    const clv_vec way = clv_xyz(input->x, input->y, 0), velocity = clv_widen(player->velocity);
    if (!player->on_ground && clv_length(way) == 0) return velocity;
    const clv_vec wanted = clv_scale(way, options->walk_speed / clv_max(clv_length(way), 1));
    const clv_vec change = clv_xyz(wanted.x - velocity.x, wanted.y - velocity.y, 0);
    const double most = seconds * options->walk_speed *
                        (player->on_ground ? options->acceleration : options->air_acceleration);
    return clv_along(velocity, change, clv_length(change) > most ? most / clv_length(change) : 1);
}

void clv_player_move(clv_player *player, const clv_move_input *input, float seconds,
                     const clv_move_options *options, const clv_surroundings *surroundings) {
    if (!(seconds > 0) || !clv_is_finite((clv_vec3){input->x, input->y, seconds})) return;
    const mover move = {options, surroundings};
    motion state = {player->origin, steer(options, player, input, seconds)};
    unstick(&move, &state);
    if (player->on_ground && input->jump) state.velocity.z = options->jump_speed;
    if (player->on_ground && state.velocity.z <= 0) {
        state.velocity.z = 0;
        walk(&move, &state, seconds);
        state.velocity.z = 0;
        player->on_ground = settle(&move, &state, options->step_height + 2 * CLV_SWEEP_GAP);
    } else {
        /* Half of gravity before the move and half after gives the same arc at any tick. */
        const double fall = (double)options->gravity * seconds / 2;
        state.velocity.z -= fall;
        const bool falling = state.velocity.z <= 0;
        slide(&move, &state, seconds, false);
        state.velocity.z -= fall;
        player->on_ground = falling && settle(&move, &state, 4 * CLV_SWEEP_GAP);
    }
    player->origin = state.origin;
    player->velocity = clv_narrow(state.velocity);
}
