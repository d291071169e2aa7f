/* What a moving body does to a player. */
#include "collide/convex/pose.h"
#include "move/slide.h"

typedef struct {
    const clv_filter *own;
    clv_body body;
    bool alone; /* that body alone, or all but it */
} choice;

static bool is_chosen(void *context, clv_body body) {
    const choice *chosen = context;
    return (body == chosen->body) == chosen->alone &&
           (!chosen->own->accept || chosen->own->accept(chosen->own->context, body));
}

static clv_slider choosing(clv_slider slider, choice *chosen) {
    slider.filter.accept = is_chosen;
    slider.filter.context = chosen;
    return slider;
}

/* How far the body has shoved a player who did not stand on it. Seen from the body, the player came
 * from where it would have been carried to, so even a body that has gone right past has hit it. */
static clv_vec shove(const clv_slider *body_alone, clv_vec3 origin, clv_vec carry) {
    const clv_vec3 carried = clv_narrow(clv_add(clv_widen(origin), carry));
    const clv_hit hit = clv_slider_sweep(body_alone, carried, clv_sub(clv_widen(origin), clv_widen(carried)));
    if (hit.start_solid || hit.fraction == 1) return clv_xyz(0, 0, 0);
    const clv_vec normal = clv_widen(hit.normal);
    return clv_scale(normal, clv_dot(normal, clv_sub(clv_widen(hit.end), clv_widen(origin))));
}

/* Moves by some way past everything but the body. */
static clv_vec3 swept(const clv_slider *others, clv_vec3 origin, clv_vec by) {
    clv_motion state = {.origin = origin, .velocity = by};
    if (clv_length(by) > 0) clv_slide(others, &state, 1, false);
    return state.origin;
}

/* The surroundings as a push sees them. */
typedef struct {
    clv_slider all, body_alone, others;
} views;

/* Frees a player whom the push has left in the body: the box does not turn with the body, and a wall may
 * have turned the push aside. False where that takes a move of more than `limit`, or too many. */
static bool nudge_clear(const views *seen, clv_vec3 *origin, double limit) {
    enum { MAX_NUDGES = 4 };
    for (uint32_t nudges = 0; !clv_slider_fits(&seen->body_alone, *origin); nudges++) {
        clv_vec3 clear = *origin;
        if (nudges == MAX_NUDGES || !clv_slider_free(nudges ? &seen->all : &seen->body_alone, &clear, limit))
            return false;
        *origin = swept(&seen->others, *origin, clv_sub(clv_widen(clear), clv_widen(*origin)));
    }
    return true;
}

/* How far the body has gone past a player whom a wall held back at `origin`, short of `goal`. */
static double overshoot(const clv_slider *body_alone, clv_vec3 origin, clv_vec3 goal) {
    const clv_hit back = clv_slider_sweep(body_alone, goal, clv_sub(clv_widen(origin), clv_widen(goal)));
    return clv_dot(clv_widen(back.normal), clv_sub(clv_widen(back.end), clv_widen(origin)));
}

/* Whether a player in the air belongs to the body: that is the first thing under it, and it has jumped from
 * there or is about to land. */
static bool hovers_over(const views *seen, const clv_player *player, clv_body body, clv_vec carry) {
    const bool has_jumped = player->carrier == body;
    if (player->on_ground || player->on_ladder || (!has_jumped && player->velocity.z > 0)) return false;
    const clv_vec down = clv_xyz(0, 0, has_jumped ? -CLV_FARTHEST_WAY_OUT : -seen->all.options->step_height);
    const clv_hit deck =
        clv_slider_sweep(&seen->body_alone, clv_narrow(clv_add(clv_widen(player->origin), carry)), down);
    return deck.normal.z > 0 &&
           deck.fraction <= clv_slider_sweep(&seen->others, player->origin, down).fraction;
}

/* How far the body would move the player, if nothing else were there. */
static clv_vec wanted_move(const views *seen, const clv_player *player, clv_body body, clv_vec carry) {
    if (player->on_ground ? player->ground == body : player->on_ladder && player->carrier == body)
        return carry;
    const clv_vec along = clv_xyz(carry.x, carry.y, 0);
    if (clv_length(along) == 0 || !hovers_over(seen, player, body, carry))
        return shove(&seen->body_alone, player->origin, carry);
    const clv_vec3 beside = clv_narrow(clv_add(clv_widen(player->origin), along));
    return clv_add(along, shove(&seen->body_alone, beside, clv_xyz(0, 0, carry.z)));
}

bool clv_player_push(clv_player *player, const clv_world *world, clv_body body, const clv_pose *before,
                     const clv_move_options *options) {
    const clv_body_info info = clv_body_describe(world, body);
    if (!info.enabled || !clv_pose_is_finite(before) || !clv_is_finite(player->origin)) return true;
    const clv_surroundings surroundings = clv_world_surroundings(world);
    const clv_slider all = clv_slider_of(options, &surroundings, clv_player_box(player, options));
    choice only = {&options->filter, body, true}, rest = {&options->filter, body, false};
    const views seen = {all, choosing(all, &only), choosing(all, &rest)};

    const clv_basis was = clv_basis_of(before), is = clv_basis_of(&info.pose);
    const clv_vec feet = clv_add(clv_widen(player->origin), clv_xyz(0, 0, all.box.min.z));
    const clv_vec carry = clv_sub(clv_point_out(&is, clv_point_in(&was, feet)), feet);
    const clv_vec wanted = wanted_move(&seen, player, body, carry);
    const clv_vec3 goal = clv_narrow(clv_add(clv_widen(player->origin), wanted));

    const double width = all.box.max.x - all.box.min.x;
    const double longest_nudge = clv_length(carry) + (is.turned || was.turned ? width : 1);
    clv_vec3 origin = swept(&seen.others, player->origin, wanted);
    if (!nudge_clear(&seen, &origin, longest_nudge) || !(overshoot(&seen.body_alone, origin, goal) < width)) {
        player->crushed = true;
        return false;
    }
    player->origin = origin;
    return true;
}
