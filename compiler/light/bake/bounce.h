/* Bounced light. Each region of a face gives off the mean of what it received. Probes, far sparser than
 * luxels, gather that with rays (bounce.c), and luxels are interpolated from the probes that they can
 * see (bounce_filter.c), as in an irradiance cache. */
#ifndef CLV_BAKE_BOUNCE_H
#define CLV_BAKE_BOUNCE_H

#include "light/bake/regions.h"

/* Light in a few styles. */
typedef struct {
    uint32_t count;
    uint8_t styles[CLV_FACE_STYLES];
    clv_vec3 colours[CLV_FACE_STYLES];
} clv_styled_light;

/* A point at which bounced light is gathered. */
typedef struct {
    clv_vec3 position, normal;
    float area, reach; /* luxels within `reach` take its light */
    uint32_t face, region;
    clv_styled_light light;
} clv_probe;

/* A few probes that are near each other. */
typedef struct {
    clv_probe *at;
    uint32_t count, first_number;
} clv_probe_group;

typedef struct {
    CLV_ARRAY(clv_probe_group) groups;
    uint32_t probe_count;
    uint32_t *first_regions;        /* of each face, and then the number of all */
    clv_styled_light *region_means; /* of the probes in each */
    clv_box_index index;            /* of all that each group reaches */
} clv_bounce;

static inline bool clv_takes_bounce(const clv_lit_face *lit, const clv_light_buffer *buffer) {
    return buffer->region_count && !lit->rules->ignores_light && lit->rules->channels & CLV_DEFAULT_CHANNEL;
}

/* From every face's direct light and regions. Check the arena's `exhausted`. */
void CLV_WIDE(clv_solve_bounce)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                clv_bounce *bounce);

void CLV_WIDE(clv_add_bounced_light)(clv_light_worker *worker, const clv_bounce *bounce,
                                     clv_light_buffer *buffer);

#endif
