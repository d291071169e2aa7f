#include "tree/csg/planes.h"

/* Buckets of distance are far wider than the planes that match differ, and their edges avoid the values that
 * grids give. A match that is missed all the same costs only a plane. Those of direction are narrow, since
 * gentle terrain has thousands of planes that face almost one way, so a search looks in each that a match
 * could be in. */
enum { DIRECTIONS = 512 };

static int64_t step_of(double place) {
    return (int64_t)floor(place + CLV_OFF_GRID_PLANE);
}

/* Bit k of `corner` moves axis k of the normal down or up by `slack`. */
static uint64_t bucket_of(const clv_plane *plane, uint32_t corner, double slack) {
    uint64_t key = (uint64_t)step_of(plane->dist / (clv_is_axial(plane->normal) ? 1 : 32));
    for (uint32_t axis = 0; axis < 3; axis++)
        key = clv_hash_mix(key, (uint64_t)step_of(DIRECTIONS * (plane->normal.at[axis] +
                                                                (corner >> axis & 1 ? slack : -slack))));
    return key;
}

/* A bit for each axis along which a match could be in either of two buckets. */
static uint32_t doubtful_axes(clv_vec normal) {
    uint32_t axes = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        axes |= (uint32_t)(step_of(DIRECTIONS * (normal.at[axis] - CLV_PARALLEL_SINE)) !=
                           step_of(DIRECTIONS * (normal.at[axis] + CLV_PARALLEL_SINE)))
                << axis;
    return axes;
}

static bool fits(const clv_plane *plane, clv_vec normal, const clv_winding *polygon, double snap) {
    if (!clv_near(plane->normal, normal, CLV_PARALLEL_SINE)) return false;
    const clv_interval heights = clv_winding_heights(polygon, plane);
    return heights.low >= -snap && heights.high <= snap;
}

/* The nearest plane across the axis, on a whole unit if possible, where the polygon fits it. */
static clv_plane snapped_to_axis(clv_plane plane, uint32_t axis, const clv_winding *polygon, double snap) {
    const double dist = clv_is_axial(plane.normal) ? plane.dist : clv_winding_centre(polygon).at[axis];
    const clv_plane whole = {clv_axis(axis), round(dist)}, axial = {clv_axis(axis), dist};
    if (fits(&whole, plane.normal, polygon, snap)) return whole;
    return fits(&axial, plane.normal, polygon, snap) ? axial : plane;
}

uint32_t clv_plane_add(clv_plane_set *set, clv_plane plane) {
    if (!CLV_RESERVE(set->arena, set->list, 2)) return CLV_NONE;
    set->list.at[set->list.count++] = plane;
    set->list.at[set->list.count++] = clv_flip(plane);
    return set->list.count - 2;
}

/* A slight bias keeps noise from deciding which way round a plane at 45 degrees is stored. */
static uint32_t leading_axis(clv_vec normal) {
    return clv_major_axis(clv_xyz(1.002 * normal.x, 1.001 * normal.y, normal.z));
}

uint32_t clv_plane_id(clv_plane_set *set, clv_plane plane, const clv_winding *polygon, double snap) {
    const uint32_t axis = leading_axis(plane.normal), opposite = plane.normal.at[axis] < 0;
    plane = snapped_to_axis(opposite ? clv_flip(plane) : plane, axis, polygon, snap);
    const uint32_t doubtful = clv_is_axial(plane.normal) ? 0 : doubtful_axes(plane.normal);
    for (uint32_t corner = 0; corner <= doubtful; corner++) {
        if (corner & ~doubtful) continue;
        const uint64_t key = bucket_of(&plane, corner, CLV_PARALLEL_SINE);
        for (uint32_t probe = 0, id = 0; (id = clv_table_next(&set->by_place, key, &probe)) != CLV_NONE;)
            if (fits(&set->list.at[id], plane.normal, polygon, snap)) return id | opposite;
    }
    const uint32_t id = clv_plane_add(set, plane);
    return id != CLV_NONE && clv_table_add(set->arena, &set->by_place, bucket_of(&plane, 0, 0), id)
               ? id | opposite
               : CLV_NONE;
}

const clv_plane *clv_stored_planes(clv_arena *arena, const clv_plane_set *set) {
    clv_plane *stored = CLV_ALLOC(arena, clv_plane, set->list.count);
    for (uint32_t i = 0; stored && i < set->list.count; i++) stored[i] = clv_stored_plane(&set->list.at[i]);
    return stored;
}
