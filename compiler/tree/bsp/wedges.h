/* Wedges. Two planes that cross at a very shallow angle leave a leaf with a razor's edge. Rounding them to
 * floats moves that edge by their error over their angle, which can be many units: a solid leaf would grow a
 * fin into the room. A third plane, square across the edge, keeps it where it is. */
#ifndef CLV_BSP_WEDGES_H
#define CLV_BSP_WEDGES_H

#include "geometry/cell.h"

/* Whether a plane, whose section of the cell is given, would cut off a wedge that rounding lengthens by more
 * than CLV_LONGEST_FIN. If so it gives the plane that must cut the cell first. */
bool clv_wedge_needs_bevel(const clv_cell *cell, const clv_plane *plane, const clv_winding *section,
                           clv_plane *bevel);

#endif
