/* The ways by which bounced light travels. Geometry alone decides them, so they serve every pass, every style
 * and the next compile.
 *
 * Light leaves a *patch* of luxels. A *probe* floats near the surfaces and remembers which patch each of its
 * rays met. A luxel takes a smooth mean of the probes that it can see, whichever face it is on. Patches and
 * probes are sized in the world's units, so neither the cuts between faces nor a lightmap's scale shows. */
#ifndef CLV_BOUNCE_TRANSPORT_H
#define CLV_BOUNCE_TRANSPORT_H

#include "light/bake/workers.h"

typedef struct {
    clv_vec3 anchor, normal; /* of a sample near its middle */
    clv_vec3 middle;         /* where its light seems to come from: see middles.c */
    float area, dirt_factor;
    uint32_t face;
    uint32_t probe; /* one that the anchor sees, or CLV_NONE where the face takes no bounce and gives none */
} clv_patch;

/* The lanes of a tile that see a probe and are within its reach. */
typedef struct {
    uint32_t probe;
    uint8_t lanes[CLV_TILE_PACKETS];
} clv_probe_link;

/* With no patches, the rest is unset. */
typedef struct {
    float axes[2][4]; /* from the world to columns and rows of luxels */
    uint32_t width, height;
    clv_range patches;
    const uint32_t *patch_of; /* for each luxel, counted from the face's first; CLV_NONE where it is buried */
    const uint32_t *lanes;    /* for each luxel, where a wall or a door stands across the face; else NULL */
    const float *shares;      /* for each lane, its weight in its patch's mean */

    const clv_probe_link *links;
    const uint32_t *link_ends; /* for each tile */
} clv_bounce_face;

typedef struct {
    clv_vec3 position;
    float reach, trust; /* how far it counts, and for how much */
} clv_probe;

/* The light that one ray brings: its patch's, times its weight, from one of the transport's bearings. */
typedef struct {
    uint32_t patch;
    uint16_t bearing, weight;
} clv_probe_hit;
enum { CLV_WHOLE_HIT = 1 << 12 }; /* a weight of 1 */

typedef struct {
    const clv_probe_hit *at;
    uint32_t count;
} clv_probe_hits;

/* Light from all around a point, as the irradiance of surfaces that face +X, +Y, +Z, -X, -Y and -Z, and then
 * of one that always faces the light. Each has a lane. */
typedef vec8 clv_ambient_cube;
enum { CLV_CUBE_ALL_ROUND = 6 };

typedef struct {
    clv_bounce_face *faces;
    CLV_ARRAY(clv_patch) patches;
    CLV_ARRAY(clv_probe) probes; /* those that are near each other are near in the list */
    uint32_t rays;               /* of each probe */
    clv_f8 *lobes;               /* for each bearing, what a whole hit counts for in each lane of a cube */
    clv_probe_hits *hits;        /* of each probe */
} clv_transport;

static inline bool clv_takes_bounce(const clv_lit_face *lit) {
    return !lit->rules->ignores_light && lit->rules->channels & CLV_DEFAULT_CHANNEL;
}

/* What stops bounced light on its way to a probe. */
static inline clv_ray_filter clv_bounce_filter(void) {
    return (clv_ray_filter){.channels = CLV_DEFAULT_CHANNEL};
}

/* A probe's weight at some points. */
CLV_HOT clv_f8 clv_probe_weights(const clv_probe *probe, vec8 points) {
    const vec8 way = minus8(points, splat3(probe->position));
    const clv_f8 near = clv_max8(1 - dots8(way, way) * (1 / (probe->reach * probe->reach)), clv_splat(0));
    return near * near * probe->trust;
}

/* The steps, in order, each from the buffers of all faces. They are false when memory runs out or the compile
 * is stopped. */
bool CLV_WIDE(clv_cut_patches)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                               clv_transport *transport);
bool CLV_WIDE(clv_find_middles)(clv_arena *arena, const clv_lighting *job, clv_transport *transport);
bool CLV_WIDE(clv_place_probes)(clv_arena *arena, const clv_lighting *job, clv_transport *transport);
bool CLV_WIDE(clv_trace_probes)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                clv_transport *transport, clv_interval progress);
bool CLV_WIDE(clv_link_probes)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                               clv_transport *transport, clv_interval progress);

/* The light at each probe, where each patch emits as given. */
bool CLV_WIDE(clv_gather_at_probes)(clv_arena *scratch, const clv_lighting *job,
                                    const clv_transport *transport, const clv_vec3 *emitted,
                                    clv_ambient_cube *cubes);

#endif
