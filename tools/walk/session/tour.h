/* The tour of a model's clashes: the pair at the present one shows through everything, and any element can be
 * hidden. */
#ifndef CLEAVE_SESSION_TOUR_H
#define CLEAVE_SESSION_TOUR_H

#include "walk/screen/panel.h"
#include "walk/session/session.h"

/* Goes some clashes on or back, and flies to where that one is in view. */
void tour_step(session *walk, int32_t steps);

/* These do nothing where there is no tour. */
void sketch_tour(session *walk);
void tour_describe(const session *walk, panel *box);

/* After a reload the tour may stand at another clash, which is then the one that is isolated. */
void tour_follow_reload(session *walk);

/* These hide the pick, and the elements that a selector matches. */
void tour_hide(session *walk);
void tour_hide_set(session *walk, const char *selector);

/* Shows the pick alone, or else each clash of the tour alone; or ends that. */
void tour_isolate(session *walk, int32_t unused);
void tour_show_all(session *walk, int32_t unused);

/* Follows a pick in the level: finds its element, or a nearer one that the level does not draw. */
void tour_take_pick(session *walk, const clv_sweep *ray);

#endif
