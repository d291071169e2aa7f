/* One tile of a face under direct light: what dirt.c, lamp_light.c and sun_light.c share. */
#ifndef CLV_BAKE_TILE_WORK_H
#define CLV_BAKE_TILE_WORK_H

#include "light/bake/samples.h"
#include "light/rays/fans.h"

/* The face and the tile in hand. */
typedef struct {
    clv_light_worker *worker;
    const clv_lighting *job;
    const clv_lit_face *lit;
    clv_light_buffer *buffer;
    clv_vec3 normal;
    bool two_sided;

    /* The tile. */
    const clv_tile *tile;
    uint32_t packets;
    const vec8 *normals;
    const uint8_t *open;
    clv_samples samples;
} clv_tile_work;

/* Fills in the tile's ambient occlusion. */
void CLV_WIDE(clv_measure_dirt)(const clv_tile_work *work);

/* The lamps that may reach the face, in rising order, so that sums do not depend on the index. */
clv_indices CLV_WIDE(clv_lamps_near)(const clv_tile_work *work);

void CLV_WIDE(clv_add_lamp)(const clv_tile_work *work, uint32_t index);
void CLV_WIDE(clv_add_sun)(const clv_tile_work *work, const clv_sun *sun);

/* Where light comes from. All zero is along the normal. */
typedef struct {
    const clv_vec3 *point;     /* a lamp's place, */
    const clv_vec3 *direction; /* or the unit vector toward a sun, */
    /* or each packet's sum of its rays' light times their unit vectors, if the buffer has directions. */
    const vec8 *ways;
} clv_arrival;

/* Adds `share` times the sums, one for each packet, in a source's colour and with its dirt. */
void CLV_WIDE(clv_add_to_tile)(const clv_tile_work *work, const clv_emission *emission, const clv_f8 *sums,
                               float share, clv_arrival from);

/* The mean cosine on the side of a cube that is turned most toward a source. */
#define CLV_FREE_COSINE 0.83f

/* The share of a source's light that arrives at an angle with this cosine. */
CLV_HOT clv_f8 clv_incidence(const clv_tile_work *work, const clv_emission *emission, clv_f8 cosine) {
    if (work->two_sided) cosine = work->buffer->is_free ? clv_splat(CLV_FREE_COSINE) : clv_abs8(cosine);
    return clv_keep8(clv_less8(clv_splat(-CLV_GRAZING_LIGHT), cosine),
                     clv_splat(1 - emission->angle_scale) + clv_splat(emission->angle_scale) * cosine);
}

/* The set of samples for one of many rays. */
CLV_HOT const vec8 *clv_samples_for_ray(const clv_tile_work *work, uint32_t ray) {
    const clv_samples *samples = &work->samples;
    return samples->points +
           (samples->subsamples ? (size_t)(1 + ray % samples->subsamples) * work->packets : 0);
}

/* With no directions yet. The rest is too large to zero. */
CLV_HOT void clv_start_fans(const clv_tile_work *work, clv_fan_rays *rays) {
    _Static_assert(CLV_TILE_PACKETS <= (int)CLV_FAN_PACKETS, "fans leave a whole tile");
    rays->fan.count = 0;
    rays->packets = work->packets;
    rays->bounds = work->samples.bounds;
}

#endif
