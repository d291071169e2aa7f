#include "tree/bsp/wedges.h"

#include "tree/csg/planes.h"

/* The wedge is behind both planes. Its edge is where the section meets `side`. */
static bool grows_fin(const clv_plane *side, const clv_plane *other, const clv_winding *section) {
    const clv_plane stored[2] = {clv_stored_plane(side), clv_stored_plane(other)};
    const double angle = clv_length(clv_add(side->normal, other->normal));
    for (uint32_t i = 0; i < section->count; i++) {
        const clv_vec point = section->points[i];
        const double thickness = -clv_height(side, point),
                     gained = -clv_height(&stored[0], point) - clv_height(&stored[1], point) - thickness;
        if (thickness < CLV_SAME_POINT && gained > angle * CLV_LONGEST_FIN) return true;
    }
    return false;
}

bool clv_wedge_needs_bevel(const clv_cell *cell, const clv_plane *plane, const clv_winding *section,
                           clv_plane *bevel) {
    for (const clv_plane *side = cell->planes; side < cell->planes + cell->plane_count; side++) {
        const double cosine = clv_dot(side->normal, plane->normal);
        if (fabs(cosine) < CLV_SHALLOW_COSINE) continue;
        const clv_plane other = cosine < 0 ? *plane : clv_flip(*plane);
        if (!grows_fin(side, &other, section)) continue;
        *bevel = clv_plane_crossing(plane, side);
        if (bevel->normal.at[clv_major_axis(bevel->normal)] < 0) *bevel = clv_flip(*bevel);
        const clv_interval heights = clv_heights(bevel, cell->corners, cell->corner_count);
        if (heights.low < -CLV_LONGEST_FIN && heights.high > CLV_LONGEST_FIN) return true;
    }
    return false;
}
