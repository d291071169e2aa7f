#include "tree/csg/planes.h"

/* Buckets are far wider than the planes that match differ, and their edges avoid the values that
 * grids give. A match that is missed all the same costs only a plane. */
static uint64_t bucket_of(const clv_plane *plane) {
    const clv_vec normal = plane->normal;
    const double places[] = {20 * normal.x, 20 * normal.y, 20 * normal.z,
                             plane->dist / (clv_is_axial(normal) ? 1 : 32)};
    uint64_t key = 0;
    for (size_t i = 0; i < CLV_COUNT_OF(places); i++)
        key = clv_hash_mix(key, (uint64_t)(int64_t)floor(places[i] + CLV_OFF_GRID_PLANE));
    return key;
}

static bool fits(const clv_plane *plane, clv_vec normal, const clv_winding *polygon) {
    if (!clv_near(plane->normal, normal, CLV_PARALLEL_SINE)) return false;
    const clv_interval heights = clv_winding_heights(polygon, plane);
    return heights.low >= -CLV_SNAP && heights.high <= CLV_SNAP;
}

/* The nearest plane across the axis, on a whole unit if possible, where the polygon fits it. */
static clv_plane snapped_to_axis(clv_plane plane, uint32_t axis, const clv_winding *polygon) {
    const double dist = clv_is_axial(plane.normal) ? plane.dist : clv_winding_centre(polygon).at[axis];
    const clv_plane whole = {clv_axis(axis), round(dist)}, axial = {clv_axis(axis), dist};
    if (fits(&whole, plane.normal, polygon)) return whole;
    return fits(&axial, plane.normal, polygon) ? axial : plane;
}

uint32_t clv_plane_id(clv_arena *arena, clv_plane_set *set, clv_plane plane, const clv_winding *polygon) {
    /* A slight bias keeps noise from deciding which way round a plane at 45 degrees is stored. */
    const uint32_t axis =
        clv_major_axis(clv_xyz(1.002 * plane.normal.x, 1.001 * plane.normal.y, plane.normal.z));
    const uint32_t opposite = plane.normal.at[axis] < 0;
    plane = snapped_to_axis(opposite ? clv_flip(plane) : plane, axis, polygon);
    const uint64_t key = bucket_of(&plane);
    uint32_t id = 0;
    for (uint32_t probe = 0; (id = clv_table_next(&set->by_place, key, &probe)) != CLV_NONE;)
        if (fits(&set->list.at[id], plane.normal, polygon)) return id | opposite;
    id = set->list.count;
    if (!CLV_RESERVE(arena, set->list, 2) || !clv_table_add(arena, &set->by_place, key, id)) return CLV_NONE;
    set->list.at[set->list.count++] = plane;
    set->list.at[set->list.count++] = clv_flip(plane);
    return id | opposite;
}
