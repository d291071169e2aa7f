/* A hashed grid of cubes much wider than the reach, so that most points need look in only one. */
#include "source/mesh/welder.h"

enum { REACHES_PER_CUBE = 64 };

uint32_t clv_weld_point(clv_point_welder *welder, clv_vec point) {
    int64_t cubes[2][3]; /* the point's own; and one reach towards its nearest face, which may be the same */
    uint64_t home = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double place = point.at[axis] / (REACHES_PER_CUBE * welder->reach) + CLV_OFF_GRID_VERTEX;
        const double towards_face = place - floor(place) < 0.5 ? -1 : 1;
        cubes[0][axis] = (int64_t)floor(place);
        cubes[1][axis] = (int64_t)floor(place + towards_face / REACHES_PER_CUBE);
        home = clv_hash_mix(home, (uint64_t)cubes[0][axis]);
    }
    for (uint32_t choice = 0; choice < 8; choice++) {
        uint64_t key = 0;
        bool is_new = true;
        for (uint32_t axis = 0; axis < 3; axis++) {
            is_new &= !(choice >> axis & 1) || cubes[0][axis] != cubes[1][axis];
            key = clv_hash_mix(key, (uint64_t)cubes[choice >> axis & 1][axis]);
        }
        if (!is_new) continue;
        for (uint32_t probe = 0, found = 0; (found = clv_table_next(&welder->grid, key, &probe)) != CLV_NONE;)
            if (clv_near(welder->points->at[found], point, welder->reach)) return found;
    }
    if (!CLV_PUSH(welder->arena, *welder->points, point)) return 0;
    clv_table_add(welder->scratch, &welder->grid, home, welder->points->count - 1);
    return welder->points->count - 1;
}
