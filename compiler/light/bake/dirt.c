/* Dirt is ambient occlusion: the mean nearness of what a fixed cone of rays meets. */
#include "light/bake/tile_work.h"

/* Rays are in the order of their headings, so each fan looks to one side. */
enum { FANS = 2, WAYS = CLV_DIRT_RAYS / FANS };
_Static_assert(CLV_DIRT_RAYS % (8 * FANS) == 0 && WAYS <= (int)CLV_FAN_WAYS, "fans hold the rays");

typedef struct {
    vec8 tangent, bitangent, normal;
} tangent_frame;

CLV_HOT tangent_frame frame_about(vec8 normal) {
    const clv_i8 is_level = clv_less8(clv_splat(CLV_FLAT_COSINE), clv_abs8(normal.z));
    const vec8 other = select3(is_level, splat3((clv_vec3){0, 1, 0}), splat3((clv_vec3){0, 0, 1}));
    const vec8 tangent = unit8(cross8(normal, other));
    return (tangent_frame){tangent, cross8(normal, tangent), normal};
}

CLV_HOT vec8 in_frame(const tangent_frame *frame, vec8 way) {
    return along8(along8(scaled8(frame->normal, way.z), frame->tangent, way.x), frame->bitangent, way.y);
}

static clv_ray_filter dirt_filter(const clv_tile_work *work) {
    return (clv_ray_filter){work->lit->rules->channels, work->lit->model, true};
}

static bool is_flat(const clv_tile_work *work) {
    if (!work->buffer->curved) return true;
    const clv_box normals = bounds_of_packets(work->normals, work->packets);
    return normals.min.x == normals.max.x && normals.min.y == normals.max.y && normals.min.z == normals.max.z;
}

/* On a flat tile, each ray has one direction from all luxels. */
static void clip_as_fans(const clv_tile_work *work, uint32_t first, clv_fan_rays *rays) {
    const tangent_frame frame = frame_about(*work->normals);
    for (uint32_t way = 0; way < WAYS; way += 8) {
        vec8 ways;
        for (uint32_t i = 0; i < 8; i++) set_lane3(&ways, i, work->job->settings.dirt_rays[first + way + i]);
        ways = in_frame(&frame, ways);
        for (uint32_t i = 0; i < 8; i++) clv_add_to_fan(&rays->fan, lane3(&ways, i));
    }
    CLV_WIDE(clv_clip_fans)(&work->job->casters.all, dirt_filter(work), rays);
}

static void clip_as_bundles(const clv_tile_work *work, uint32_t first, clv_fan_rays *rays) {
    const uint32_t packets = work->packets;
    tangent_frame frames[CLV_TILE_PACKETS];
    vec8 ways[CLV_TILE_PACKETS];
    for (uint32_t i = 0; i < packets; i++) frames[i] = frame_about(work->normals[i]);
    clv_ray_bundle bundle = {.ways = ways,
                             .count = packets,
                             .from_bounds = rays->bounds,
                             .longest = work->job->settings.dirt_depth,
                             .filter = dirt_filter(work)};
    for (uint32_t way = 0; way < WAYS; way++) {
        const vec8 upright = splat3(work->job->settings.dirt_rays[first + way]);
        for (uint32_t i = 0; i < packets; i++) ways[i] = in_frame(&frames[i], upright);
        bundle.from = rays->points[way];
        bundle.lengths = rays->lengths[way];
        bundle.way_bounds = bounds_of_packets(ways, packets);
        CLV_WIDE(clv_clip_bundle)(&work->job->casters.all, &bundle);
    }
}

void CLV_WIDE(clv_measure_dirt)(const clv_tile_work *work) {
    const float depth = work->job->settings.dirt_depth;
    const bool flat = is_flat(work);
    for (uint32_t first = 0; first < CLV_DIRT_RAYS; first += WAYS) {
        clv_fan_rays rays;
        clv_start_fans(work, &rays);
        for (uint32_t way = 0; way < WAYS; way++) {
            rays.points[way] = clv_samples_for_ray(work, first + way);
            for (uint32_t i = 0; i < work->packets; i++)
                rays.lengths[way][i] = clv_keep8(mask_of(work->open[i]), clv_splat(depth));
        }
        (flat ? clip_as_fans : clip_as_bundles)(work, first, &rays);
        for (uint32_t i = 0; i < work->packets; i++) {
            clv_f8 lost = {0};
            for (uint32_t way = 0; way < WAYS; way++) lost += depth - rays.lengths[way][i];
            work->buffer->occlusion[work->tile->packets.first + i] +=
                clv_keep8(mask_of(work->open[i]), lost * (1 / (depth * CLV_DIRT_RAYS)));
        }
    }
}
