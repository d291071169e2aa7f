/* The curve of IEC 61966-2-1, in which pictures hold their colours. */
#ifndef CLV_SUPPORT_SRGB_H
#define CLV_SUPPORT_SRGB_H

#include "geometry/elementary.h"
#include "geometry/vec.h"

static inline uint8_t clv_srgb_byte(double linear) {
    const double value = linear > 0 ? clv_min(linear, 1) : 0;
    return (uint8_t)lround(
        UINT8_MAX * (value <= 0.0031308 ? 12.92 * value : 1.055 * clv_power((float)value, 1 / 2.4f) - 0.055));
}

#endif
