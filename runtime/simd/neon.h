/* Four lanes with 64-bit Arm's NEON. plain.h has the same in C. */
#ifndef CLV_SIMD_NEON_H
#define CLV_SIMD_NEON_H

#include <arm_neon.h>

/* NEON's own minimum and maximum treat -0 and NaN in another way. */
CLV_HOT clv_f4 clv_min4(clv_f4 a, clv_f4 b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

CLV_HOT clv_f4 clv_max4(clv_f4 a, clv_f4 b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

CLV_HOT clv_f4 clv_sqrt4(clv_f4 a) {
    return vsqrtq_f32(a);
}

CLV_HOT clv_f4 clv_shift_in4(clv_f4 a, clv_f4 next) {
    return vextq_f32(a, next, 1);
}

CLV_HOT clv_f4 clv_gather4(clv_f8 a, const uint8_t lanes[4]) {
    const uint8x16x2_t table = {{(uint8x16_t)clv_low(a), (uint8x16_t)clv_high(a)}};
    uint32_t four = 0;
    memcpy(&four, lanes, sizeof four);
    const uint32x4_t numbers = vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four))));
    /* Lane n is bytes 4n to 4n + 3. */
    return (clv_f4)vqtbl2q_u8(table, (uint8x16_t)vmlaq_n_u32(vdupq_n_u32(0x03020100), numbers, 0x04040404));
}

CLV_HOT uint32_t clv_lane_bits4(clv_i4 low, clv_i4 high) {
    const uint16x8_t both = vuzp1q_u16((uint16x8_t)low, (uint16x8_t)high);
    return vaddvq_u16(both & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128});
}

CLV_HOT uint32_t clv_nonzero_bytes4(clv_i4 a) {
    const uint8x16_t bits = vtstq_u8((uint8x16_t)a, (uint8x16_t)a) &
                            (uint8x16_t){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

CLV_HOT bool clv_any4(clv_i4 a) {
    return vmaxvq_u32((uint32x4_t)a) != 0;
}

#endif
