/* Cuts polygons into pieces, for surface lamps and for probes. */
#ifndef CLV_SETUP_DICE_H
#define CLV_SETUP_DICE_H

#include "base/array.h"
#include "geometry/winding.h"

typedef CLV_ARRAY(const clv_winding *) clv_pieces;

/* Where clv_dice would next cut something with these bounds. False where it would not. */
bool clv_find_cut(const clv_bounds *bounds, double size, bool on_grid, clv_plane *plane);

/* Cuts a polygon into pieces about `size` across: at multiples of it if `on_grid`, else by halving. */
void clv_dice(clv_arena *arena, const clv_winding *winding, double size, bool on_grid, clv_pieces *pieces);

#endif
