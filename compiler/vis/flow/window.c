#include "vis/flow/window.h"

/* One pass of Sutherland-Hodgman clipping, done ahead for a mask of the corners that are kept. */
static void fill_clip_lanes(lane_tables *tables, uint32_t corners, uint32_t mask) {
    uint8_t inside[16] = {0}, outside[16] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t j = clv_next(i, corners);
        const bool keep_i = mask >> i & 1, keep_j = mask >> j & 1;
        if (keep_i) {
            inside[count] = outside[count] = (uint8_t)i;
            count++;
        }
        if (keep_i != keep_j) {
            inside[count] = (uint8_t)(keep_i ? i : j);
            outside[count++] = (uint8_t)(keep_i ? j : i);
        }
    }
    if (count < 3 || count > 8) /* would not fit: the window stays whole */
        for (count = 0; count < corners; count++) inside[count] = outside[count] = (uint8_t)count;
    tables->clipped_count[corners][mask] = (uint8_t)count;
    for (uint32_t i = 0; i < 8; i++) {
        tables->clip[corners][mask].inside[i] = inside[i < count ? i : 0];
        tables->clip[corners][mask].outside[i] = outside[i < count ? i : 0];
    }
}

void CLV_WIDE(clv_fill_lane_tables)(lane_tables *tables) {
    for (uint32_t mask = 1; mask < 256; mask++) {
        for (uint32_t i = 0, rest = mask; i < 8; i++, rest &= rest - 1)
            tables->pack[mask][i] = (uint8_t)clv_lowest_bit(rest ? rest : mask);
        for (uint32_t corners = 3; corners <= 8; corners++) fill_clip_lanes(tables, corners, mask);
    }
}
