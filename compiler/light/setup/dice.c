#include "light/setup/dice.h"

/* No piece that a grid cuts off is narrower. */
#define NARROWEST_PIECE 8.0

bool clv_find_cut(const clv_bounds *bounds, double size, bool on_grid, clv_plane *plane) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = bounds->min.at[axis], high = bounds->max.at[axis], middle = (low + high) / 2;
        const double cut = on_grid ? size * floor(middle / size + 0.5) : middle;
        if (on_grid ? clv_min(cut - low, high - cut) < NARROWEST_PIECE : high - low <= size) continue;
        *plane = (clv_plane){clv_axis(axis), cut};
        return true;
    }
    return false;
}

void clv_dice(clv_arena *arena, const clv_winding *winding, double size, clv_pieces *pieces) {
    if (!winding) return;
    const clv_bounds bounds = clv_winding_bounds(winding);
    clv_plane cut;
    if (!clv_find_cut(&bounds, size, false, &cut)) {
        CLV_PUSH(arena, *pieces, winding);
        return;
    }
    const clv_winding *parts[2];
    clv_winding_split(arena, winding, &cut, CLV_TOUCHING, parts);
    clv_dice(arena, parts[CLV_FRONT], size, pieces);
    clv_dice(arena, parts[CLV_BACK], size, pieces);
}
