/* Points in float, one or eight at a time, for the kernels that include geometry/wide.h. */
#ifndef CLV_WIDE_VEC_H
#define CLV_WIDE_VEC_H

#include "geometry/wide.h"

#include <cleave/types.h>

/* Beyond any coordinate, yet safe to add to. */
#define VAST 1e30f

typedef struct {
    clv_f8 x, y, z;
} vec8;

CLV_HOT clv_vec3 along(clv_vec3 a, clv_vec3 b, float k) {
    return (clv_vec3){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}

CLV_HOT clv_vec3 scaled(clv_vec3 a, float k) {
    return (clv_vec3){k * a.x, k * a.y, k * a.z};
}

CLV_HOT float dot(clv_vec3 a, clv_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

CLV_HOT clv_vec3 cross(clv_vec3 a, clv_vec3 b) {
    return (clv_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

CLV_HOT clv_vec3 lane3(const vec8 *a, uint32_t i) {
    return (clv_vec3){clv_lane(&a->x, i), clv_lane(&a->y, i), clv_lane(&a->z, i)};
}

CLV_HOT void set_lane3(vec8 *a, uint32_t i, clv_vec3 v) {
    a->x[i] = v.x;
    a->y[i] = v.y;
    a->z[i] = v.z;
}

CLV_HOT clv_f8 dot8(const vec8 *a, clv_vec3 b) {
    return a->x * b.x + a->y * b.y + a->z * b.z;
}

#endif
