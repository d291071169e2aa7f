/* Rays that leave one place in many directions. They go down the tree together, so that a node is read, and
 * its children are ordered, once for all of them, and the loop over directions has no branch. This is ray
 * stream traversal (Barringer and Akenine-Möller, 2014), with a set of bits for each stream. */
#ifndef CLV_RAYS_FANS_H
#define CLV_RAYS_FANS_H

#include "light/rays/hits.h"

enum { CLV_FAN_WAYS = 32, CLV_FAN_PACKETS = 4 };

typedef struct {
    uint32_t count;
    clv_vec3 ways[CLV_FAN_WAYS], inverses[CLV_FAN_WAYS];
} clv_fan;

CLV_HOT void clv_add_to_fan(clv_fan *fan, clv_vec3 way) {
    fan->ways[fan->count] = way;
    fan->inverses[fan->count++] =
        (clv_vec3){clv_safe_inverse(way.x), clv_safe_inverse(way.y), clv_safe_inverse(way.z)};
}

typedef struct {
    float lengths[CLV_FAN_WAYS];
    uint32_t casters[CLV_FAN_WAYS]; /* CLV_NONE for a miss */
} clv_fan_hits;

/* The first hit in each direction from one point. */
void CLV_WIDE(clv_cast_fan)(const clv_caster_tree *tree, clv_vec3 from, const clv_fan *fan,
                            clv_ray_filter filter, clv_fan_hits *hits);

/* A fan from each of many points. A ray of no length is not traced. */
typedef struct {
    clv_f8 lengths[CLV_FAN_WAYS][CLV_FAN_PACKETS];
    const vec8 *points[CLV_FAN_WAYS]; /* for each direction. It is quicker where they are the same. */
    uint32_t packets;
    clv_box bounds; /* of all points */
    clv_fan fan;
} clv_fan_rays;

/* Shortens each length to its ray's first hit. */
void CLV_WIDE(clv_clip_fans)(const clv_caster_tree *tree, clv_ray_filter filter, clv_fan_rays *rays);

/* Takes the length from each ray that meets anything. */
void CLV_WIDE(clv_shade_fans)(const clv_caster_tree *tree, clv_ray_filter filter, clv_fan_rays *rays);

/* Rays from each of many points to each of some targets. */
typedef struct {
    const vec8 *points;
    uint32_t packets;
    clv_box bounds; /* of the points */
    uint32_t count;
    clv_vec3 targets[CLV_FAN_WAYS];
    uint8_t open[CLV_FAN_WAYS][CLV_FAN_PACKETS]; /* a bit for each ray that is not yet stopped */
} clv_sight_lines;

/* Stops the rays that meet a caster. */
void CLV_WIDE(clv_cut_sight_lines)(const clv_caster_tree *tree, clv_ray_filter filter,
                                   clv_sight_lines *lines);

#endif
