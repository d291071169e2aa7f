/* Lights probes directly from the patches that rays would sample badly, through a tree of lights. */
#include "light/bounce/bounce.h"
#include "light/setup/fitted.h"

enum { GROUP_PACKETS = 2, GROUP_PROBES = 8 * GROUP_PACKETS };

/* Rays are left to carry this much of any patch's light, or this many times the mean of its surroundings. */
#define LEAST_CAP 64.0f
#define CAP_PER_SURROUNDINGS 4.0f

/* A cluster is taken for one light where it can give no more than this, or looks no wider, in radians. */
#define FAINT_CLUSTER 1.0f
#define NARROW_CLUSTER 0.25f

/* About that of a disc as large as a patch. */
#define PATCH_RADIUS 32.0f

/* Less is left out. */
#define NEGLIGIBLE_CLUSTER 0.05f

typedef struct {
    const clv_transport *transport;
    clv_clusters tree;
    clv_ambient_cube *cubes;
} patch_shiner;

/* The square of the distance from within which a patch gets no brighter. */
static float full_gap(const clv_lighting *job) {
    const float distance = job->settings.game->true_gather ? PATCH_RADIUS : CLV_FULL_DISTANCE;
    return distance * distance;
}

/* Probes that are near each other, one to a lane. */
typedef struct {
    vec8 points[GROUP_PACKETS];
    vec8 sides[GROUP_PACKETS][CLV_CUBE_ALL_ROUND + 1];
    clv_box bounds;
    uint32_t last_caster;
    uint8_t lanes[GROUP_PACKETS];
} probe_group;

static void shine_cluster(const clv_lighting *job, const clv_cluster *cluster, probe_group *group) {
    vec8 ways[GROUP_PACKETS];
    clv_f8 shares[GROUP_PACKETS];
    uint8_t open[GROUP_PACKETS];
    uint32_t any = 0;
    for (uint32_t i = 0; i < GROUP_PACKETS; i++) {
        const vec8 way = minus8(splat3(cluster->centre), group->points[i]);
        ways[i] = unit8(way);
        shares[i] = -dot8(&ways[i], cluster->normal) / clv_max8(dots8(way, way), clv_splat(full_gap(job)));
        any |= open[i] =
            (uint8_t)(group->lanes[i] & clv_above(shares[i] * clv_peak(cluster->power),
                                                  NEGLIGIBLE_CLUSTER * job->settings.game->faint_scale));
    }
    const clv_shadow_rays rays = {.points = group->points,
                                  .open = open,
                                  .count = GROUP_PACKETS,
                                  .bounds = group->bounds,
                                  .target = cluster->lead_place,
                                  .filter = clv_bounce_filter()};
    if (!any || !CLV_WIDE(clv_cast_shadows)(&job->casters.all, &rays, &group->last_caster)) return;
    for (uint32_t i = 0; i < GROUP_PACKETS; i++) {
        const vec8 light = scaled8(splat3(cluster->power), clv_keep8(mask_of(open[i]), shares[i]));
        const clv_f8 cosines[] = {ways[i].x,  ways[i].y,  ways[i].z,   -ways[i].x,
                                  -ways[i].y, -ways[i].z, clv_splat(1)};
        for (uint32_t side = 0; side < CLV_COUNT_OF(cosines); side++)
            group->sides[i][side] =
                along8(group->sides[i][side], light, clv_max8(cosines[side], clv_splat(0)));
    }
}

/* Only clusters that face one way have a normal that stands for them. */
static bool is_as_one(const clv_lighting *job, const clv_cluster *cluster, const clv_box *seen_from) {
    const clv_vec3 size = along(cluster->bounds.max, cluster->bounds.min, -1);
    const float gap = fmaxf(square_gap_between(&cluster->bounds, seen_from), full_gap(job));
    const float most = clv_peak(cluster->power) / gap / job->settings.game->faint_scale;
    return most < NEGLIGIBLE_CLUSTER ||
           (dot(cluster->normal, cluster->normal) > 0.8f &&
            (most < FAINT_CLUSTER || dot(size, size) < NARROW_CLUSTER * NARROW_CLUSTER * gap));
}

static void shine_on_group(void *user, clv_light_worker *worker, uint32_t index) {
    const patch_shiner *shine = user;
    const uint32_t first = index * GROUP_PROBES, left = shine->transport->probes.count - first,
                   count = left < GROUP_PROBES ? left : GROUP_PROBES;
    probe_group group = {.last_caster = CLV_NONE};
    for (uint32_t i = 0; i < GROUP_PROBES; i++) {
        set_lane3(&group.points[i / 8], i % 8,
                  shine->transport->probes.at[first + (i < count ? i : 0)].position);
        group.lanes[i / 8] |= (uint8_t)((i < count) << i % 8);
    }
    group.bounds = bounds_of_packets(group.points, GROUP_PACKETS);
    for (uint32_t at = 0; at < shine->tree.count;) {
        const clv_cluster *cluster = &shine->tree.at[at];
        const bool shines =
            clv_is_one_light(&shine->tree, at) || is_as_one(worker->job, cluster, &group.bounds);
        if (shines) shine_cluster(worker->job, cluster, &group);
        at = shines ? cluster->after : at + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        clv_ambient_cube cube = {0};
        for (uint32_t side = 0; side <= CLV_CUBE_ALL_ROUND; side++)
            set_lane3(&cube, side, lane3(&group.sides[i / 8][side], i % 8));
        shine->cubes[first + i] = plus8(shine->cubes[first + i], cube);
    }
}

bool CLV_WIDE(clv_shine_bright_patches)(clv_arena *scratch, const clv_lighting *job,
                                        const clv_transport *transport, const clv_clusters *bright,
                                        clv_ambient_cube *cubes) {
    const uint32_t groups = (transport->probes.count + GROUP_PROBES - 1) / GROUP_PROBES;
    return CLV_WIDE(clv_run_pass)(
        scratch, job,
        (clv_light_pass){.count = groups, shine_on_group, &(patch_shiner){transport, *bright, cubes}});
}

bool CLV_WIDE(clv_take_bright_patches)(clv_arena *scratch, const clv_lighting *job,
                                       const clv_transport *transport, const clv_ambient_cube *surroundings,
                                       clv_vec3 *emitted, clv_clusters *bright) {
    clv_clusters lights = {0};
    const float least_cap = LEAST_CAP * job->settings.game->faint_scale;
    for (uint32_t i = 0; i < transport->patches.count; i++) {
        const clv_patch *patch = &transport->patches.at[i];
        const float own = clv_peak(emitted[i]);
        if (own <= least_cap || patch->probe == CLV_NONE) continue;
        const float around = clv_peak(lane3(&surroundings[patch->probe], CLV_CUBE_ALL_ROUND)) / 4;
        const float kept = (least_cap + CAP_PER_SURROUNDINGS * around) / own;
        if (kept >= 1) continue;
        CLV_PUSH(scratch, lights,
                 clv_one_light(i, patch->anchor, patch->normal,
                               scaled(emitted[i], (1 - kept) * patch->area / (float)M_PI)));
        emitted[i] = scaled(emitted[i], kept);
    }
    *bright = (clv_clusters){0};
    return clv_add_clusters(scratch, lights.at, lights.count, bright);
}
