/* Cuts polygons into pieces, for surface lamps and for probes. */
#ifndef CLV_SETUP_DICE_H
#define CLV_SETUP_DICE_H

#include "base/array.h"
#include "geometry/winding.h"

typedef CLV_ARRAY(const clv_winding *) clv_pieces;

/* Where to cut something with these bounds next, toward pieces about `size` across: at a multiple of that if
 * `on_grid`, else in half. False where it is small enough. */
bool clv_find_cut(const clv_bounds *bounds, double size, bool on_grid, clv_plane *plane);

/* Halves a polygon until its pieces are that small. */
void clv_dice(clv_arena *arena, const clv_winding *winding, double size, clv_pieces *pieces);

#endif
