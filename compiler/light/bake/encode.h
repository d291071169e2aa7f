/* From a face's buffer to the bytes of its lightmap. */
#ifndef CLV_BAKE_ENCODE_H
#define CLV_BAKE_ENCODE_H

#include "light/bake/buffer.h"

/* A smaller difference in a lightmap's byte hardly shows. */
enum { CLV_NOTICEABLE_BYTE = 8 };

/* Tone-maps each style, and keeps the four brightest. The lightmap's memory comes from `arena`. */
void CLV_WIDE(clv_encode_lightmap)(clv_light_worker *worker, const clv_light_buffer *buffer, clv_arena *arena,
                                   clv_baked_lightmap *lightmap);

/* These two mend one style's bytes (filter.c). `lanes` is from clv_lanes_of_luxels. */

/* Where a face runs on under a wall or door that is thinner than a luxel, an engine would blend
 * the light of one side into the other. The brighter luxel takes the darker's value. */
void CLV_WIDE(clv_stop_light_leaks)(const clv_lighting *job, const clv_light_buffer *buffer,
                                    const uint32_t *lanes, uint8_t *rgb);

/* Spreads the open luxels over the buried ones, nearest first. The darkest neighbour wins, so that
 * light does not pass under what buries them. */
void CLV_WIDE(clv_dilate)(clv_arena *scratch, const clv_light_buffer *buffer, const uint32_t *lanes,
                          uint8_t *rgb);

#endif
