#include "move/step.h"

/* A riser is searched for its treads in so many strides, as far as it can lean and at most some steps. */
enum { TREAD_SAMPLES = 24, LONGEST_RISER = 4 };

/* A step must spare the walker more than this share of the speed that a slide would take. */
#define LEAST_SAVING 0.01

static clv_vec upward(double height) {
    return clv_xyz(0, 0, height);
}

static clv_vec level_part(clv_vec v) {
    return clv_xyz(v.x, v.y, 0);
}

/* Level, and zero for a floor or a ceiling that is. */
static clv_vec heading_into(clv_vec3 normal) {
    return clv_unit(clv_xyz(-normal.x, -normal.y, 0));
}

static double feet_at(const clv_slider *slider, clv_vec3 origin) {
    return (double)origin.z + slider->box.min.z;
}

/* Heights here are those of feet that rest on a thing, a gap above it. */
static double contact_height(const clv_slider *slider, const clv_hit *hit) {
    return slider->capsule ? hit->point.z + CLV_SWEEP_GAP : feet_at(slider, hit->end);
}

static double a_step(const clv_slider *slider) {
    return slider->options->step_height + CLV_SWEEP_GAP;
}

/* Straight up or down. Many short ticks can bring a walker so near a wall that rounding makes it lean in the
 * way. It then goes by a gap to one side: over the wall if there is room, and else clear of it. */
static clv_hit plumb(const clv_slider *slider, clv_vec3 from, double height) {
    enum { MAX_WALLS = 2 };
    clv_hit hit = clv_slider_sweep(slider, from, upward(height));
    for (uint32_t i = 0;
         i < MAX_WALLS && hit.fraction < 1 && !hit.start_solid && fabsf(hit.normal.z) < CLV_PLUMB; i++) {
        const clv_vec into = clv_scale(heading_into(hit.normal), CLV_SWEEP_GAP);
        clv_hit aside = clv_slider_sweep(slider, from, into);
        if (aside.fraction < 1) aside = clv_slider_sweep(slider, from, clv_scale(into, -1));
        from = aside.end;
        hit = clv_slider_sweep(slider, from, upward(height));
    }
    return hit;
}

/* ---- finding treads ---- */

/* The walker's soles, or a small box for a capsule: it lands flat on any edge, and passes under any lintel.
 */
static clv_slider sole_of(clv_slider slider) {
    clv_box *box = &slider.box;
    const float size =
        fminf(fminf(box->max.x - box->min.x, box->max.y - box->min.y), box->max.z - box->min.z) / 16;
    const float x = (box->min.x + box->max.x) / 2, y = (box->min.y + box->max.y) / 2;
    if (slider.capsule) *box = (clv_box){{x - size, y - size, box->min.z}, {x + size, y + size, 0}};
    box->max.z = box->min.z + size;
    slider.capsule = false;
    slider.highest_floor = INFINITY;
    return slider;
}

/* The height of the nearest floor that is between two heights, uphill or downhill of a steep thing that the
 * walker has come down on. NAN where there is none. */
static double find_tread(const clv_slider *slider, const clv_hit *perch, bool uphill, clv_interval heights) {
    const clv_vec into = heading_into(perch->normal);
    if (!(heights.low < heights.high) || clv_length(into) == 0) return NAN;
    const clv_slider sole = sole_of(*slider);
    const double contact = contact_height(slider, perch);
    clv_motion probe = {.origin = perch->end};
    probe.origin.z = (float)(contact - sole.box.min.z);
    probe.origin = clv_slider_sweep(&sole, probe.origin, upward(heights.high - contact)).end;
    if (slider->capsule) { /* from its axis to just short of what it touches */
        const clv_bounds box = clv_bounds_moved(clv_widen_box(sole.box), clv_widen(probe.origin));
        const double past =
            clv_bounds_heights(&box, &(clv_plane){into, clv_dot(into, clv_widen(perch->point))}).high;
        probe.origin = clv_slider_sweep(&sole, probe.origin, clv_scale(into, -past - 2 * CLV_SWEEP_GAP)).end;
    }
    const double steepest = slider->options->steepest,
                 lean = clv_min(steepest / sqrt(clv_max(1 - steepest * steepest, 0)), LONGEST_RISER),
                 stride = clv_max(a_step(slider) * lean / (TREAD_SAMPLES - 2), 4 * CLV_SWEEP_GAP);
    const double slack = stride + CLV_GROUND_REACH;
    for (uint32_t i = 0; i < TREAD_SAMPLES; i++) {
        const clv_motion before = probe;
        probe.velocity = clv_scale(into, uphill ? stride : -stride);
        clv_slide(&sole, &probe, 1, true);
        if (clv_ground_covered(&before, &probe) < CLV_SWEEP_GAP) break;
        const clv_hit under = clv_slider_sweep(
            &sole, probe.origin, upward(heights.low - 2 * slack - feet_at(&sole, probe.origin)));
        if (!clv_is_floor(&sole, &under)) continue;
        /* A tread that slopes is taken at the end of the stride that makes the step lower. */
        const double slope = clv_max(-clv_dot(into, clv_widen(under.normal)) / under.normal.z, 0),
                     height = feet_at(&sole, under.end) + slope * slack * (uphill ? -1 : 1);
        if (uphill ? height <= heights.high : height >= heights.low) return height;
    }
    return NAN;
}

static double tread_below(const clv_slider *slider, const clv_hit *perch) {
    const double contact = contact_height(slider, perch);
    return find_tread(slider, perch, false,
                      (clv_interval){contact - a_step(slider) - CLV_SWEEP_GAP, contact});
}

/* Whether it leads up to a tread that is within a step of the height `base`. */
static bool has_tread_above(const clv_slider *slider, const clv_hit *perch, double base) {
    return !isnan(
        find_tread(slider, perch, true,
                   (clv_interval){contact_height(slider, perch) - CLV_GROUND_REACH, base + a_step(slider)}));
}

static bool is_perch(const clv_slider *slider, const clv_hit *hit) {
    if (hit->fraction == 1 || hit->start_solid) return false;
    const double below = tread_below(slider, hit);
    return fabs(feet_at(slider, hit->end) - below) < CLV_GROUND_REACH || has_tread_above(slider, hit, below);
}

double clv_settle(const clv_slider *slider, clv_player *player, clv_motion *state, double reach,
                  bool on_foot) {
    const clv_hit hit = plumb(slider, state->origin, -reach);
    const bool is_floor = clv_is_floor(slider, &hit);
    player->on_ground = is_floor || (on_foot && is_perch(slider, &hit));
    if (!player->on_ground) return 0;
    player->ground = player->carrier = hit.body;
    state->origin = hit.end;
    state->velocity.z = 0;
    return is_floor ? hit.normal.z : 1;
}

/* ---- stepping up ---- */

/* One move, made both ways. */
typedef struct {
    clv_motion start, slid, raised;
    double seconds;
    bool on_foot;
} step_trial;

static double speed_lost(const step_trial *trial, const clv_motion *end) {
    return clv_length(level_part(clv_sub(trial->start.velocity, end->velocity)));
}

/* A crouched capsule may be widest below a step's nosing, and so have tucked itself in under that. It backs
 * out before it rises. */
static clv_vec3 risen(const clv_slider *slider, clv_vec3 from, double rise) {
    const clv_hit hit = plumb(slider, from, rise);
    if (!slider->capsule || hit.fraction == 1 || hit.start_solid ||
        -hit.normal.z >= slider->options->steepest ||
        hit.point.z > feet_at(slider, from) + 2 * a_step(slider))
        return hit.end;
    const double radius = clv_capsule_in_box(slider->box).capsule.radius,
                 tucked = radius * (1 - clv_length(level_part(clv_widen(hit.normal))));
    const clv_vec out = clv_scale(heading_into(hit.normal), -tucked - CLV_SWEEP_GAP);
    return plumb(slider, clv_slider_sweep(slider, hit.end, out).end, rise - (hit.end.z - from.z)).end;
}

/* Makes the move from higher up, and says whether that is better. A short tick, or one along the step, gains
 * too little ground to measure, and then its speed tells. */
static bool gains_from(const clv_slider *slider, step_trial *trial, double rise) {
    const clv_vec3 start = trial->start.origin, top = risen(slider, start, rise);
    const clv_vec back = level_part(clv_sub(clv_widen(start), clv_widen(top)));
    trial->raised =
        (clv_motion){.origin = clv_length(back) > 0 ? clv_slider_sweep(slider, top, back).end : top,
                     .velocity = level_part(trial->start.velocity)};
    clv_slide(slider, &trial->raised, trial->seconds, true);
    const double gain =
        clv_ground_covered(&trial->start, &trial->raised) - clv_ground_covered(&trial->start, &trial->slid);
    return gain > CLV_TOUCHING ||
           (trial->on_foot && gain > -CLV_TOUCHING &&
            speed_lost(trial, &trial->raised) < (1 - LEAST_SAVING) * speed_lost(trial, &trial->slid));
}

/* Where it was a lintel that stopped the raised walker: how far it may rise and pass under. Otherwise 0. */
static double rise_under_lintel(const clv_slider *slider, const step_trial *trial) {
    const clv_vec into = heading_into(trial->raised.wall);
    if (clv_length(into) == 0) return 0;
    clv_slider sole = *slider;
    sole.box.max.z = sole_of(*slider).box.max.z;
    if (slider->capsule) sole.box.max.z = sole.box.min.z + 2 * clv_capsule_in_box(slider->box).capsule.radius;
    const double above = (double)slider->box.max.z - sole.box.max.z;
    const clv_hit under = clv_slider_sweep(&sole, trial->raised.origin, into);
    if (under.fraction <= CLV_SWEEP_GAP) return 0;
    const clv_hit lintel = clv_slider_sweep(&sole, under.end, upward(above));
    return lintel.fraction < 1 ? lintel.end.z - above - trial->start.origin.z : 0;
}

clv_stride clv_slide_or_step(const clv_slider *slider, clv_motion *state, double seconds, bool on_foot) {
    step_trial trial = {.start = *state, .seconds = seconds, .on_foot = on_foot};
    if (!clv_slide(slider, state, seconds, on_foot)) return CLV_SLID;
    trial.slid = *state;
    const double feet = feet_at(slider, trial.start.origin);
    clv_slider stepper = *slider;
    stepper.ducks = on_foot;
    /* A capsule would roll over an edge that is higher than its feet. */
    if (slider->capsule) stepper.highest_floor = feet + a_step(slider);
    if (!gains_from(&stepper, &trial, a_step(slider))) {
        const double rise = on_foot ? rise_under_lintel(slider, &trial) : 0;
        if (rise <= 0 || !gains_from(&stepper, &trial, rise)) return CLV_SLID;
    }
    const clv_hit landing = plumb(slider, trial.raised.origin,
                                  clv_min(trial.start.origin.z - trial.raised.origin.z, 0) - CLV_SWEEP_GAP);
    const bool is_floor = clv_is_floor(&stepper, &landing);
    if (!is_floor && (!on_foot || landing.start_solid)) return CLV_SLID;
    if (!is_floor && landing.fraction < 1) {
        const double below = tread_below(slider, &landing);
        if (!has_tread_above(slider, &landing, clv_max(below, feet)))
            return below > feet + CLV_GROUND_REACH || clv_is_floor(slider, &landing) ? CLV_OVERSHOT
                                                                                     : CLV_SLID;
    }
    *state = trial.raised;
    state->origin = landing.end;
    return CLV_STEPPED;
}
