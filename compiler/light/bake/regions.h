/* A face may run on under a wall or a door. Its regions are the parts that such things divide it into,
 * and each bounces its own light, so that none passes under the wall. */
#ifndef CLV_BAKE_REGIONS_H
#define CLV_BAKE_REGIONS_H

#include "light/bake/buffer.h"

/* Whether something without holes, which shades the face, lies between `from` and `from` + `way`. */
bool CLV_WIDE(clv_is_blocked)(const clv_lighting *job, uint32_t face, clv_vec3 from, clv_vec3 way);

void CLV_WIDE(clv_find_regions)(clv_light_worker *worker, clv_light_buffer *buffer);

/* The region of a point that is lifted off the face, or CLV_NONE. */
uint32_t CLV_WIDE(clv_region_at)(const clv_lighting *job, const clv_light_buffer *buffer, clv_vec3 lifted);

/* A bit for each open lane of a packet that is in the region. */
CLV_HOT uint32_t clv_region_lanes(const clv_light_buffer *buffer, uint32_t packet, uint32_t region) {
    uint32_t lanes = buffer->open[packet];
    for (uint32_t lane = 0; buffer->regions && lane < 8; lane++)
        if (lanes >> lane & 1 && buffer->regions[buffer->luxels[packet][lane]] != region) lanes ^= 1u << lane;
    return lanes;
}

#endif
