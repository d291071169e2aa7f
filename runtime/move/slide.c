#include "move/slide.h"

/* Surfaces met in one slide. Three at once make a corner; the rest are for ones met in turn. */
enum { MAX_CONTACTS = 6 };

/* A normal with less of a downward part is a wall's, which cannot be ducked under. */
#define UPRIGHT 0.25

/* The sweep points to `capsule`, where it is of one. */
static clv_sweep query(const clv_slider *slider, clv_vec3 from, clv_vec by, clv_volume *capsule) {
    if (slider->capsule) *capsule = clv_capsule_in_box(slider->box);
    return (clv_sweep){.from = from,
                       .to = clv_narrow(clv_add(clv_widen(from), by)),
                       .box = slider->box,
                       .mask = slider->options->mask,
                       .filter = slider->filter,
                       .volume = slider->capsule ? capsule : NULL};
}

clv_hit clv_slider_sweep(const clv_slider *slider, clv_vec3 from, clv_vec by) {
    clv_volume capsule;
    const clv_sweep sweep = query(slider, from, by, &capsule);
    return slider->surroundings->sweep(slider->surroundings->context, &sweep);
}

bool clv_slider_free(const clv_slider *slider, clv_vec3 *origin, double limit) {
    if (clv_slider_fits(slider, *origin)) return true;
    if (!slider->surroundings->overlap) return false;
    clv_volume capsule;
    const clv_sweep place = query(slider, *origin, clv_xyz(0, 0, 0), &capsule);
    const clv_overlap way = slider->surroundings->overlap(slider->surroundings->context, &place);
    /* With a gap where there is room for one. */
    for (uint32_t gaps = 2; gaps-- && way.depth <= limit;) {
        const clv_vec3 out = clv_narrow(
            clv_along(clv_widen(*origin), clv_widen(way.direction), way.depth + gaps * CLV_SWEEP_GAP));
        if (!clv_slider_fits(slider, out)) continue;
        *origin = out;
        return true;
    }
    return false;
}

static bool leaves_all(clv_vec velocity, const clv_vec *normals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (clv_dot(velocity, normals[i]) < -CLV_ROUNDING) return false;
    return true;
}

/* The nearest velocity that enters none of the surfaces: along one, along a crease, or none. */
static clv_vec deflect(clv_vec velocity, const clv_vec *normals, uint32_t count) {
    if (leaves_all(velocity, normals, count)) return velocity;
    for (uint32_t i = count; i--;) {
        const double into = clv_dot(velocity, normals[i]);
        const clv_vec along = clv_along(velocity, normals[i], -into);
        if (into <= CLV_ROUNDING && leaves_all(along, normals, count))
            return clv_is_axial(normals[i]) ? along
                                            : clv_along(along, normals[i], CLV_REBOUND * clv_length(along));
    }
    for (uint32_t i = count; i--;) {
        for (uint32_t j = 0; j < i; j++) {
            const clv_vec crease = clv_unit(clv_cross(normals[i], normals[j]));
            const clv_vec along = clv_scale(crease, clv_dot(velocity, crease));
            if (clv_length(crease) > 0 && leaves_all(along, normals, count))
                return clv_along(along, clv_unit(clv_add(normals[i], normals[j])),
                                 CLV_REBOUND * clv_length(along));
        }
    }
    return clv_xyz(0, 0, 0);
}

/* On foot, a slope too steep to stand on is an upright wall, so that walking cannot climb it. */
static clv_vec contact_normal(const clv_slider *slider, const clv_hit *hit, bool on_foot) {
    const clv_vec normal = clv_widen(hit->normal);
    return clv_unit(on_foot && normal.z > 0 && !clv_is_floor(slider, hit) ? clv_xyz(normal.x, normal.y, 0)
                                                                          : normal);
}

/* Moves a skin away from a surface: straight out; or where another surface is in the way, out of the angle
 * between the two; or where there is no angle, by less. */
static void step_clear(const clv_slider *slider, clv_motion *state, clv_vec normal) {
    clv_vec way = clv_scale(normal, CLV_SWEEP_SKIN);
    for (uint32_t tries = 0; tries < MAX_CONTACTS; tries++) {
        const clv_hit hit = clv_slider_sweep(slider, state->origin, way);
        state->origin = hit.end;
        if (hit.fraction > 0) return;
        const clv_vec between = clv_add(normal, clv_widen(hit.normal));
        const double opening = clv_length(between);
        way = tries == 0 && opening > CLV_OPPOSED_NORMALS
                  ? clv_scale(between, CLV_SWEEP_SKIN / opening / clv_max(opening, 0.25))
                  : clv_scale(normal, CLV_SWEEP_SKIN / (2u << tries));
    }
}

bool clv_slide(const clv_slider *slider, clv_motion *state, double seconds, bool on_foot) {
    clv_vec wanted = state->velocity;
    clv_vec normals[MAX_CONTACTS];
    bool blocked = false;
    for (uint32_t count = 0; count < MAX_CONTACTS;) {
        const clv_hit hit = clv_slider_sweep(slider, state->origin, clv_scale(state->velocity, seconds));
        state->origin = hit.end;
        if (hit.fraction == 1) return blocked;
        if (hit.start_solid) break;
        if (!clv_is_floor(slider, &hit)) blocked = true, state->wall = hit.normal;
        seconds *= 1 - hit.fraction;
        normals[count++] = contact_normal(slider, &hit, on_foot);
        /* A surface that it was not heading into was met only by the rounding of its position. */
        if (clv_dot(state->velocity, normals[count - 1]) >= -CLV_ROUNDING)
            step_clear(slider, state, normals[count - 1]);
        /* A slope lifts a walker, and takes no speed. */
        if ((on_foot && clv_is_floor(slider, &hit)) || (slider->ducks && hit.normal.z < -UPRIGHT))
            wanted.z -= clv_dot(wanted, normals[count - 1]) / normals[count - 1].z;
        state->velocity = deflect(wanted, normals, count);
    }
    state->velocity = clv_xyz(0, 0, 0);
    return true;
}
