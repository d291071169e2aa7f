/* Taking the user to see a place. */
#ifndef CLEAVE_SESSION_VIEWPOINT_H
#define CLEAVE_SESSION_VIEWPOINT_H

#include "walk/session/session.h"

/* Flies to where a place is in plain sight, in the middle of the picture. Of such views it takes the one that
 * looks most nearly along `way`, which may be zero. `size` is that of what is to be seen, or 0. */
void fly_to_see(session *walk, clv_vec target, clv_vec way, double size);

#endif
