#include "tree/planes.h"

/* One number that differs between most planes. Its buckets' edges avoid the values that grids give. */
static double place_of(const clv_plane *plane) {
    return 8 * plane->dist + clv_dot(plane->normal, clv_xyz(1009, 2003, 3001)) + 0.37;
}

static uint32_t find_in_bucket(const clv_plane_set *set, double bucket, const clv_plane *plane) {
    for (uint32_t probe = 0;;) {
        const uint32_t id = clv_table_next(&set->by_place, (uint64_t)(int64_t)bucket, &probe);
        if (id == CLV_NONE || clv_same_plane(&set->list.at[id], plane)) return id;
    }
}

uint32_t clv_plane_id(clv_arena *arena, clv_plane_set *set, clv_plane plane) {
    const uint32_t opposite = plane.normal.at[clv_major_axis(plane.normal)] < 0;
    if (opposite) plane = clv_flip(plane);
    if (clv_is_axial(plane.normal) && fabs(plane.dist - round(plane.dist)) <= CLV_SAME_PLANE) plane.dist = round(plane.dist);
    const double place = place_of(&plane), reach = 16 * CLV_SAME_PLANE;
    uint32_t id = find_in_bucket(set, floor(place - reach), &plane);
    if (id == CLV_NONE && floor(place + reach) != floor(place - reach)) id = find_in_bucket(set, floor(place + reach), &plane);
    if (id != CLV_NONE) return id | opposite;
    id = set->list.count;
    if (!CLV_RESERVE(arena, set->list, 2) || !clv_table_add(arena, &set->by_place, (uint64_t)(int64_t)floor(place), id))
        return CLV_NONE;
    set->list.at[set->list.count++] = plane;
    set->list.at[set->list.count++] = clv_flip(plane);
    return id | opposite;
}
