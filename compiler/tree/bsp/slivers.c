#include "tree/bsp/slivers.h"

static clv_vec farthest_corner(const clv_cell *cell, clv_vec from) {
    clv_vec farthest = from;
    double most = 0;
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        const clv_vec offset = clv_sub(cell->corners[i], from);
        if (clv_dot(offset, offset) <= most) continue;
        most = clv_dot(offset, offset);
        farthest = cell->corners[i];
    }
    return farthest;
}

bool clv_cell_is_needle(const clv_cell *cell) {
    const clv_vec end = farthest_corner(cell, cell->corners[0]),
                  line = clv_unit(clv_sub(end, cell->corners[0]));
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        const clv_vec offset = clv_cross(clv_sub(cell->corners[i], end), line);
        if (clv_dot(offset, offset) > CLV_NEEDLE_RADIUS * CLV_NEEDLE_RADIUS) return false;
    }
    return true;
}

bool clv_cell_is_thin(const clv_cell *cell) {
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        uint32_t corner = 0;
        while (corner < cell->corner_count &&
               clv_height(&cell->planes[i], cell->corners[corner]) > -2 * CLV_HAIRLINE)
            corner++;
        if (corner == cell->corner_count) return true;
    }
    return false;
}

bool clv_cell_is_pinched(const clv_cell *cell) {
    for (const clv_plane *a = cell->planes; a < cell->planes + cell->plane_count; a++) {
        for (const clv_plane *b = cell->planes; b < a; b++) {
            if (clv_dot(a->normal, b->normal) > -CLV_SHALLOW_COSINE) continue;
            /* A point's height over this is minus the sum of its distances from the two. */
            const clv_plane gap = {clv_add(a->normal, b->normal), a->dist + b->dist};
            if (clv_heights(&gap, cell->corners, cell->corner_count).high > -CLV_HAIRLINE) return true;
        }
    }
    return false;
}
