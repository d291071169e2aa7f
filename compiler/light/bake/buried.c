/* Which samples are buried in solid. */
#include "base/bits.h"
#include "light/bake/samples.h"

/* The lanes that come within CLV_SAMPLE_CLEARANCE of a solid leaf under a node. */
static uint32_t solid_lanes(const clv_lighting *job, int32_t at, const vec8 *points, uint32_t packets,
                            uint32_t lanes) {
    const clv_level *level = job->level;
    uint32_t solid = 0;
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_level_plane *plane = &level->planes.at[node->plane];
        uint32_t front = 0, back = 0;
        for (uint32_t i = 0; i < packets; i++) {
            const clv_f8 heights = dot8(&points[i], plane->normal) - plane->dist;
            front |= clv_above(heights, -CLV_SAMPLE_CLEARANCE) << 8 * i;
            back |= clv_below(heights, CLV_SAMPLE_CLEARANCE) << 8 * i;
        }
        front &= lanes;
        back &= lanes;
        if (front && back) solid |= solid_lanes(job, node->children[CLV_BACK], points, packets, back);
        lanes = front ? front : back;
        at = node->children[!front];
    }
    const uint32_t contents = level->leaves.at[~at].contents;
    return contents == CLV_SOLID || (contents == CLV_SKY && job->settings.game->solid_casts) ? solid | lanes
                                                                                             : solid;
}

uint32_t CLV_WIDE(clv_lanes_in_solid)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                      uint32_t packets, uint32_t lanes) {
    const clv_lit_faces *lit_faces = &job->lit_faces;
    uint32_t solid = solid_lanes(job, job->level->models.at[0].roots[0], points, packets, lanes);
    if (!job->casters.has_solid_models) return solid;
    const clv_bounds area =
        clv_bounds_padded(clv_widen_box(bounds_of_packets(points, packets)), CLV_SAMPLE_LIFT);
    for (uint32_t cursor = 0, other = 0;
         (other = clv_next_model_in(lit_faces, &area, &cursor)) != CLV_NONE;) {
        const clv_placed_model *placed = &lit_faces->models[other];
        if (!clv_model_shades(&placed->rules, other, model) ||
            !(placed->rules.channels & lit_faces->models[model].rules.channels))
            continue;
        vec8 local[CLV_TILE_PACKETS];
        for (uint32_t i = 0; i < packets; i++)
            local[i] = minus8(points[i], splat3(clv_narrow(placed->origin)));
        solid |= solid_lanes(job, job->level->models.at[other].roots[0], local, packets, lanes);
    }
    return solid;
}

/* A file does not say which solid leaves are seen through. From within one, a ray along each axis meets a
 * fence or the front of a face. From real solid, some ray meets the back of one, or nothing. */
static bool sees_out(const clv_lighting *job, uint32_t model, clv_vec3 point) {
    static const clv_vec3 ways[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const clv_ray_filter filter = {job->lit_faces.models[model].rules.channels | CLV_DEFAULT_CHANNEL, model,
                                   false};
    for (size_t i = 0; i < CLV_COUNT_OF(ways); i++) {
        float length = CLV_ENDLESS_RAY;
        const clv_caster *hit = CLV_WIDE(clv_cast_ray)(&job->casters.all, point, ways[i], &length, filter);
        if (!hit || (!hit->mask && dot(hit->normal, ways[i]) > 0)) return false;
    }
    return true;
}

uint32_t CLV_WIDE(clv_enclosed_lanes)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                      uint32_t lanes) {
    for (uint32_t rest = lanes; rest; rest &= rest - 1)
        if (sees_out(job, model, lane3(points, clv_lowest_bit(rest)))) lanes &= ~(rest & -rest);
    return lanes;
}

uint32_t CLV_WIDE(clv_buried_lanes)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                    uint32_t lanes) {
    return CLV_WIDE(clv_enclosed_lanes)(job, model, points,
                                        CLV_WIDE(clv_lanes_in_solid)(job, model, points, 1, lanes));
}
