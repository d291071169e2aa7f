/* Where each luxel is sampled. A luxel that lies off its face moves to the nearest point of the surface
 * that the face is part of, so two faces that share a luxel sample it in one place and show no seam.
 * The face that it lands on is its host. */
#ifndef CLV_BAKE_SAMPLES_H
#define CLV_BAKE_SAMPLES_H

#include "light/bake/buffer.h"

enum {
    CLV_MAX_SUBSAMPLES = 16,
    CLV_MAX_PACKETS = CLV_MAX_SUBSAMPLES * CLV_TILE_PACKETS,
};

/* What all the tiles of a face share. */
typedef struct {
    clv_light_basis basis;
    clv_indices neighbours; /* the faces that may be hosts */
} clv_sample_layout;

/* One tile's samples, in sets that each have as many packets as the tile: first the luxels' centres,
 * then each subsample, in an order that spreads the first four evenly. */
typedef struct {
    vec8 points[CLV_TILE_PACKETS + CLV_MAX_PACKETS];
    uint32_t subsamples; /* 0 for the centres alone */
    clv_box bounds;      /* of every place that a ray may leave from */
} clv_samples;

/* Also sets buffer->curved. The layout is in the worker's scratch arena, which may run out. */
clv_sample_layout CLV_WIDE(clv_lay_out_samples)(clv_light_worker *worker, clv_light_buffer *buffer);

/* Fills in `samples`, the tile's bounds, and its packets' points, normals and open lanes. */
void CLV_WIDE(clv_place_samples)(const clv_light_worker *worker, clv_light_buffer *buffer,
                                 const clv_sample_layout *layout, clv_tile *tile, clv_samples *samples);

/* The lanes that are in or against a solid leaf of something that shades the model (buried.c). Each packet,
 * of a tile's at most, has a byte of `lanes`. */
uint32_t CLV_WIDE(clv_lanes_in_solid)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                      uint32_t packets, uint32_t lanes);

/* Of such lanes, those that light cannot reach. It does reach the inside of a fence, of glass or of skip. */
uint32_t CLV_WIDE(clv_enclosed_lanes)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                      uint32_t lanes);

/* The one and then the other. */
uint32_t CLV_WIDE(clv_buried_lanes)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                    uint32_t lanes);

/* The nearest places on one face at which it can be sampled. */
vec8 CLV_WIDE(clv_nearest_samples_on)(const clv_lit_faces *lit_faces, uint32_t face, const vec8 *points);

#endif
