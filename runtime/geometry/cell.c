#include "geometry/cell.h"

enum { MANY_CORNERS = 64 };

clv_cell clv_cell_of_box(clv_arena *arena, clv_bounds box) {
    clv_vec corners[8];
    clv_plane planes[6];
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < 8; i++)
            corners[i].at[axis] = i >> axis & 1 ? box.max.at[axis] : box.min.at[axis];
        planes[axis] = (clv_plane){clv_axis(axis), box.max.at[axis]};
        planes[3 + axis] = clv_flip((clv_plane){clv_axis(axis), box.min.at[axis]});
    }
    return clv_cell_copy(arena, &(clv_cell){corners, planes, 8, 6, box});
}

clv_cell clv_cell_copy(clv_arena *arena, const clv_cell *cell) {
    clv_cell copy = *cell;
    copy.corners = clv_duplicate(arena, cell->corners, cell->corner_count * sizeof *cell->corners);
    copy.planes = clv_duplicate(arena, cell->planes, cell->plane_count * sizeof *cell->planes);
    return copy.corners && copy.planes ? copy : (clv_cell){0};
}

static bool touches_any(const clv_plane *plane, const clv_vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (clv_height(plane, points[i]) > -CLV_TOUCHING) return true;
    return false;
}

/* A corner on the wall is usually one of the section's. Where the wall only grazes a side, it may be far from
 * them. */
static bool stays(clv_vec corner, const clv_plane *wall, const clv_winding *section) {
    const double height = clv_height(wall, corner);
    if (fabs(height) > CLV_ROUNDING) return height < 0;
    for (uint32_t i = 0; i < section->count; i++)
        if (clv_near(corner, section->points[i], CLV_SAME_POINT)) return false;
    return true;
}

/* The part behind `wall`: the corners there and the section's, with the planes that still bound it. */
static clv_cell part_behind(clv_arena *arena, const clv_cell *cell, clv_plane wall,
                            const clv_winding *section) {
    clv_vec *corners = CLV_ALLOC(arena, clv_vec, cell->corner_count + section->count);
    clv_plane *planes = CLV_ALLOC(arena, clv_plane, cell->plane_count + 1);
    if (!corners || !planes) return (clv_cell){0};
    clv_cell part = {.corners = corners, .planes = planes};
    uint32_t first_lost = cell->corner_count; /* the lost corners wait at the end */
    for (uint32_t i = 0; i < cell->corner_count; i++)
        corners[stays(cell->corners[i], &wall, section) ? part.corner_count++ : --first_lost] =
            cell->corners[i];
    /* A plane that touched no lost corner bounds the part as it did the cell. Without this shortcut, a
     * round room would take time by the cube of its sides. */
    const uint32_t lost = cell->corner_count - first_lost;
    const bool few_lost = part.corner_count > MANY_CORNERS && lost < part.corner_count / 4;
    for (uint32_t i = 0; i < cell->plane_count; i++)
        if ((few_lost && !touches_any(&cell->planes[i], corners + first_lost, lost)) ||
            touches_any(&cell->planes[i], corners, part.corner_count))
            planes[part.plane_count++] = cell->planes[i];
    planes[part.plane_count++] = wall;
    for (uint32_t i = 0; i < section->count; i++) corners[part.corner_count++] = section->points[i];
    part.bounds = clv_bounds_of(corners, part.corner_count);
    return part;
}

const clv_winding *clv_cell_split(clv_arena *arena, const clv_cell *cell, const clv_plane *plane,
                                  double tolerance, clv_cell parts[2]) {
    const clv_interval range = clv_heights(plane, cell->corners, cell->corner_count);
    const clv_winding *section = NULL;
    if (range.low < -tolerance && range.high > tolerance) {
        section = clv_winding_across(arena, plane, &cell->bounds);
        for (uint32_t i = 0; i < cell->plane_count; i++)
            section = clv_winding_behind(arena, section, &cell->planes[i], CLV_ROUNDING);
    }
    if (section) {
        parts[CLV_FRONT] = part_behind(arena, cell, clv_flip(*plane), section);
        parts[CLV_BACK] = part_behind(arena, cell, *plane, section);
    } else {
        const uint32_t side = range.high > -range.low ? CLV_FRONT : CLV_BACK;
        parts[side] = *cell;
        parts[!side] = (clv_cell){0};
    }
    return section;
}

clv_vec clv_cell_sample(const clv_cell *cell) {
    clv_vec sum = clv_xyz(0, 0, 0);
    double total = 0;
    uint32_t random = 0;
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        random = (random + 1) * 2654435761u;        /* 2^32 over the golden ratio */
        const double weight = 1 + random * 0x1p-31; /* from 1 to 3 */
        sum = clv_along(sum, cell->corners[i], weight);
        total += weight;
    }
    return clv_scale(sum, 1 / total);
}

const clv_winding *clv_cell_side(clv_arena *arena, const clv_cell *cell, uint32_t plane) {
    const clv_winding *side = clv_winding_across(arena, &cell->planes[plane], &cell->bounds);
    for (uint32_t other = 0; other < cell->plane_count; other++)
        if (other != plane) side = clv_winding_behind(arena, side, &cell->planes[other], CLV_TOUCHING);
    return side;
}
