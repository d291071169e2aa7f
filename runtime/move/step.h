/* Steps: getting onto them, and keeping to the ground on the way up and down.
 *
 * A tick may end on a chamfer or a leaning riser, and a capsule always rolls over an edge. None of those is a
 * floor. But where one lies between two floors that are within a step of each other, a walker is perched on
 * it, and still on the ground. */
#ifndef CLV_MOVE_STEP_H
#define CLV_MOVE_STEP_H

#include "move/slide.h"

typedef enum {
    CLV_SLID,
    CLV_STEPPED,
    CLV_OVERSHOT, /* it slid, but there is a tread that a shorter move would have got onto */
} clv_stride;

/* Slides; and where a wall is in the way, tries again from a step higher and keeps the better move. */
clv_stride clv_slide_or_step(const clv_slider *slider, clv_motion *state, double seconds, bool on_foot);

/* Puts the player on a floor that is within `reach` below, or on foot also on a perch. Returns the upward
 * part of that floor, which is 1 for a perch, or 0 where there is neither. */
double clv_settle(const clv_slider *slider, clv_player *player, clv_motion *state, double reach,
                  bool on_foot);

static inline double clv_ground_covered(const clv_motion *from, const clv_motion *to) {
    const double x = (double)to->origin.x - from->origin.x, y = (double)to->origin.y - from->origin.y;
    return sqrt(x * x + y * y);
}

#endif
