/* Moving a box or a capsule through its surroundings, along whatever it meets. */
#ifndef CLV_MOVE_SLIDE_H
#define CLV_MOVE_SLIDE_H

#include "geometry/vec.h"

#include <cleave/move.h>

typedef struct {
    const clv_move_options *options;
    const clv_surroundings *surroundings;
    clv_box box;
    clv_filter filter;
    bool capsule;         /* in the box */
    bool ducks;           /* a sloping ceiling lowers it, and takes no speed */
    double highest_floor; /* what it touches above this is no floor */
} clv_slider;

static inline clv_slider clv_slider_of(const clv_move_options *options, const clv_surroundings *surroundings,
                                       clv_box box) {
    return (clv_slider){options, surroundings, box, options->filter, options->capsule, false, INFINITY};
}

typedef struct {
    clv_vec3 origin;
    clv_vec velocity;
    clv_vec3 wall; /* the normal of the last thing but floor that a slide met */
} clv_motion;

clv_hit clv_slider_sweep(const clv_slider *slider, clv_vec3 from, clv_vec by);

static inline bool clv_slider_fits(const clv_slider *slider, clv_vec3 origin) {
    return !clv_slider_sweep(slider, origin, clv_xyz(0, 0, 0)).start_solid;
}

static inline bool clv_is_floor(const clv_slider *slider, const clv_hit *hit) {
    return hit->fraction < 1 && !hit->start_solid && hit->normal.z >= slider->options->steepest &&
           !(hit->point.z > slider->highest_floor);
}

/* Moves for some seconds, sliding along what it meets. True where that was anything but floor. */
bool clv_slide(const clv_slider *slider, clv_motion *state, double seconds, bool on_foot);

/* Moves out of solid, where the shortest way is no longer than `limit`. True where it is then free. */
bool clv_slider_free(const clv_slider *slider, clv_vec3 *origin, double limit);

#endif
