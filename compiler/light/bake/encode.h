/* From a face's buffer to the bytes of its lightmap. */
#ifndef CLV_BAKE_ENCODE_H
#define CLV_BAKE_ENCODE_H

#include "light/bake/buffer.h"

/* A smaller difference in a lightmap's byte hardly shows. */
enum { CLV_NOTICEABLE_BYTE = 8 };

/* Tone-maps each style, and keeps the four brightest. The lightmap's memory comes from `arena`. */
void CLV_WIDE(clv_encode_lightmap)(clv_light_worker *worker, const clv_light_buffer *buffer, clv_arena *arena,
                                   clv_baked_lightmap *lightmap);

/* From the units of the `light` key to those of a byte, with no top. */
vec8 CLV_WIDE(clv_tone_mapped)(const clv_light_settings *settings, const clv_face_rules *rules, vec8 light);

CLV_HOT vec8 clv_above_minimum(const clv_light_settings *settings, vec8 minimum, vec8 light) {
    return settings->adds_minimum ? plus8(minimum, light) : max3(minimum, light);
}

/* Scales all channels down together, which keeps the hue. */
CLV_HOT vec8 clv_capped(vec8 light, float cap) {
    return scaled8(light, clv_min8(cap / clv_max8(clv_max8(light.x, light.y), light.z), clv_splat(1)));
}

CLV_HOT void clv_round_to_bytes(vec8 light, clv_i8 rgb[3]) {
    light = clv_capped(light, UINT8_MAX);
    rgb[0] = clv_truncate8(light.x + CLV_BYTE_ROUNDING);
    rgb[1] = clv_truncate8(light.y + CLV_BYTE_ROUNDING);
    rgb[2] = clv_truncate8(light.z + CLV_BYTE_ROUNDING);
}

/* One style's luxels, as in a clv_baked_lightmap. */
typedef struct {
    uint8_t *rgb;
    clv_vec3 *colours, *directions;
} clv_luxel_image;

/* These two mend an image, going by its bytes (filter.c). `lanes` is from clv_lanes_of_luxels. */

/* Where a face runs on under a wall or door that is thinner than a luxel, an engine would blend
 * the light of one side into the other. The brighter luxel takes the darker's value. */
void CLV_WIDE(clv_stop_light_leaks)(const clv_lighting *job, const clv_light_buffer *buffer,
                                    const uint32_t *lanes, const clv_luxel_image *image);

/* Spreads the open luxels over the buried ones, nearest first. The darkest neighbour wins, so that
 * light does not pass under what buries them. */
void CLV_WIDE(clv_dilate)(clv_arena *scratch, const clv_light_buffer *buffer, const uint32_t *lanes,
                          const clv_luxel_image *image);

#endif
