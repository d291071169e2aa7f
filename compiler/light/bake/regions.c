#include "light/bake/regions.h"

#include "level/faces.h"

#include <string.h>

bool CLV_WIDE(clv_is_blocked)(const clv_lighting *job, uint32_t face, clv_vec3 from, clv_vec3 way) {
    const clv_lit_face *lit = &job->lit_faces.at[face];
    float length = 1;
    const clv_caster *hit = CLV_WIDE(clv_cast_ray)(&job->casters.all, from, way, &length,
                                                   (clv_ray_filter){lit->rules->channels, lit->model, false});
    return hit && !hit->mask;
}

/* Gives the region of queue[0] to every luxel that unblocked steps between neighbours reach. */
static void flood(const clv_lighting *job, const clv_light_buffer *buffer, const uint32_t *lanes,
                  uint32_t *queue, uint32_t *regions) {
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const uint32_t from = queue[next];
        const clv_vec3 point = clv_lane_point(buffer, lanes[from]);
        uint32_t neighbours[4];
        clv_luxel_neighbours(buffer, from, neighbours);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t to = neighbours[i];
            if (regions[to] != CLV_NONE || lanes[to] == CLV_NONE ||
                CLV_WIDE(clv_is_blocked)(job, buffer->face, point,
                                         along(clv_lane_point(buffer, lanes[to]), point, -1)))
                continue;
            regions[to] = regions[from];
            queue[count++] = to;
        }
    }
}

void CLV_WIDE(clv_find_regions)(clv_light_worker *worker, clv_light_buffer *buffer) {
    if (!buffer->width) return;
    const uint32_t luxels = buffer->width * buffer->height,
                   *lanes = CLV_WIDE(clv_lanes_of_luxels)(&worker->scratch, buffer);
    uint32_t *queue = CLV_ALLOC(&worker->scratch, uint32_t, luxels),
             *regions = CLV_ALLOC(&worker->scratch, uint32_t, luxels);
    if (!lanes || !queue || !regions) return;
    memset(regions, 0xff, luxels * sizeof *regions);
    for (uint32_t luxel = 0; luxel < luxels; luxel++) {
        if (regions[luxel] != CLV_NONE || lanes[luxel] == CLV_NONE) continue;
        queue[0] = luxel;
        regions[luxel] = buffer->region_count++;
        flood(worker->job, buffer, lanes, queue, regions);
    }
    if (buffer->region_count < 2) return;
    buffer->regions = clv_duplicate(worker->arena, regions, luxels * sizeof *regions);
    buffer->lanes = clv_duplicate(worker->arena, lanes, luxels * sizeof *lanes);
}

uint32_t CLV_WIDE(clv_region_at)(const clv_lighting *job, const clv_light_buffer *buffer, clv_vec3 lifted) {
    if (buffer->region_count < 2) return buffer->region_count ? 0 : CLV_NONE;
    const clv_lit_face *lit = &job->lit_faces.at[buffer->face];
    const clv_lightmap *layout = &job->level->lightmaps.at[buffer->face];
    const clv_vec local = clv_sub(clv_along(clv_widen(lifted), lit->plane.normal, -CLV_SAMPLE_LIFT),
                                  job->lit_faces.models[lit->model].origin);
    const uint32_t sizes[] = {buffer->width, buffer->height};
    uint32_t places[2][2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double place = clv_texel(layout->axes[axis], clv_narrow(local)) - buffer->first[axis];
        places[axis][0] = (uint32_t)clv_clamp(place, 0, sizes[axis] - 1);
        places[axis][1] = places[axis][0] + (places[axis][0] + 1 < sizes[axis]);
    }
    /* The first of the four luxels around the point that it can see. */
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t luxel = places[0][corner % 2] + buffer->width * places[1][corner / 2];
        if (buffer->lanes[luxel] != CLV_NONE &&
            !CLV_WIDE(clv_is_blocked)(job, buffer->face, lifted,
                                      along(clv_lane_point(buffer, buffer->lanes[luxel]), lifted, -1)))
            return buffer->regions[luxel];
    }
    return CLV_NONE;
}
