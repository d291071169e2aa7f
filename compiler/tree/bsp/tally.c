#include "tree/bsp/tally.h"

#include "simd/wide.h"

#include <string.h>

CLV_HOT clv_f8 load(const float lanes[8]) {
    clv_f8 value;
    memcpy(&value, lanes, sizeof value);
    return value;
}

CLV_HOT clv_f8 project(const float values[3][8], clv_vec3 onto) {
    return load(values[0]) * onto.x + load(values[1]) * onto.y + load(values[2]) * onto.z;
}

clv_tally CLV_WIDE(clv_tally_boxes)(const clv_box_group *groups, uint32_t count, const clv_plane *plane,
                                    uint8_t *across) {
    const clv_vec3 normal = clv_narrow(plane->normal), size = clv_narrow(clv_abs(plane->normal));
    const float dist = (float)plane->dist, slack = (float)CLV_WELD;
    clv_tally tally = {0};
    for (uint32_t i = 0; 8 * i < count; i++) {
        const uint32_t used = count - 8 * i < 8 ? (1u << (count - 8 * i)) - 1 : 255;
        const clv_f8 height = project(groups[i].centre, normal) - dist, reach = project(groups[i].half, size);
        const uint32_t front = clv_above(height + reach, slack) & used,
                       back = clv_below(height - reach, -slack) & used;
        across[i] = (uint8_t)(front & back);
        tally.front += clv_count_lanes(front & ~back);
        tally.back += clv_count_lanes(back & ~front);
        tally.across += clv_count_lanes(front & back);
    }
    return tally;
}
