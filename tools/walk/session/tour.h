/* The tour of a model's clashes: the pair at the present one shows through everything. */
#ifndef CLEAVE_SESSION_TOUR_H
#define CLEAVE_SESSION_TOUR_H

#include "walk/screen/panel.h"
#include "walk/session/session.h"

/* Goes some clashes on or back, and flies to where that one is in view. */
void tour_step(session *walk, int32_t steps);

/* These do nothing where there is no tour. */
void sketch_tour(session *walk);
void tour_describe(const session *walk, panel *box);

#endif
