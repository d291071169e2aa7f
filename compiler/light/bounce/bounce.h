/* Bounced light: from the direct light on patches to the light at probes (solve.c, bright_patches.c), and
 * from there to luxels (interpolate.c). */
#ifndef CLV_BOUNCE_BOUNCE_H
#define CLV_BOUNCE_BOUNCE_H

#include "light/bounce/transport.h"
#include "light/sources/clusters.h"

/* The bounced light of one style. */
typedef struct {
    uint32_t style;
    const clv_vec3 *emitted; /* by each patch, but for what is in `bright` */
    clv_clusters bright;     /* whose powers give the light at a unit's distance */
    const uint32_t *slots;   /* for each probe, its place in `cubes`; CLV_NONE where it is dark */
    const clv_ambient_cube *cubes;
} clv_probe_light;

typedef CLV_ARRAY(clv_probe_light) clv_bounce;

/* These are false when memory runs out or the compile is stopped. */
bool CLV_WIDE(clv_solve_bounce)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                const clv_transport *transport, clv_bounce *bounce);

/* The same light at any points in the open, which stand for the probes in `at_points`. It is quicker where
 * neighbours in the list are near each other. */
bool CLV_WIDE(clv_bounce_at_points)(clv_arena *arena, const clv_lighting *job,
                                    const clv_light_buffer *buffers, const clv_transport *transport,
                                    const clv_bounce *bounce, const clv_vec3 *points, uint32_t count,
                                    clv_bounce *at_points);

/* A patch that is far brighter than its surroundings would be hit by one ray here and none there, which shows
 * as blotches. This moves the excess from `emitted` to `bright`. `surroundings` is what the probes gathered
 * with it left in. */
bool CLV_WIDE(clv_take_bright_patches)(clv_arena *scratch, const clv_lighting *job,
                                       const clv_transport *transport, const clv_ambient_cube *surroundings,
                                       clv_vec3 *emitted, clv_clusters *bright);

/* Adds that excess straight to each probe's cube. */
bool CLV_WIDE(clv_shine_bright_patches)(clv_arena *scratch, const clv_lighting *job,
                                        const clv_transport *transport, const clv_clusters *bright,
                                        clv_ambient_cube *cubes);

void CLV_WIDE(clv_add_bounced_light)(clv_light_worker *worker, const clv_transport *transport,
                                     const clv_bounce *bounce, clv_light_buffer *buffer);

/* What each lane of a cube counts for, on a surface that faces one way or that takes light from both sides.
 */
CLV_HOT clv_f8 clv_cube_sides(clv_vec3 normal, bool two_sided) {
    const clv_f8 cosines = {normal.x, normal.y, normal.z, -normal.x, -normal.y, -normal.z, 0, 0};
    return two_sided ? (clv_f8){0, 0, 0, 0, 0, 0, 1, 0} : cosines * (cosines + 1) / 2;
}

CLV_HOT clv_vec3 clv_cube_light(const clv_ambient_cube *cube, clv_f8 sides) {
    return (clv_vec3){clv_sum8(cube->x * sides), clv_sum8(cube->y * sides), clv_sum8(cube->z * sides)};
}

#endif
