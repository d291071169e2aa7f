/* What every search asks of a caster that it finds. */
#ifndef CLV_RAYS_HITS_H
#define CLV_RAYS_HITS_H

#include "base/bits.h"
#include "light/rays/rays.h"

CLV_HOT bool clv_passes_filter(const clv_caster *caster, clv_ray_filter filter) {
    return caster->channels & filter.channels &&
           (caster->only_for == CLV_NONE || caster->only_for == filter.model) &&
           !(filter.passes_sky && caster->is_sky);
}

static inline uint32_t clv_opaque_lanes(const clv_alpha_mask *mask, const vec8 *points, uint32_t lanes) {
    for (uint32_t rest = lanes; rest; rest &= rest - 1)
        if (!clv_is_opaque_at(mask, lane3(points, clv_lowest_bit(rest)))) lanes &= ~(rest & -rest);
    return lanes;
}

CLV_HOT float clv_safe_inverse(float speed) {
    return fabsf(speed) > CLV_LEAST_SPEED ? 1 / speed : CLV_LONGEST_TIME;
}

CLV_HOT clv_vec3 absolute(clv_vec3 a) {
    return (clv_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

#endif
