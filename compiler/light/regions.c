/* A face may run on under a wall or a door. Its regions are the parts that such things divide it into. */
#include "level/surface.h"
#include "light/canvas.h"

#include <string.h>

uint32_t *CLV_WIDE(clv_lanes_of_luxels)(clv_arena *arena, const clv_canvas *canvas) {
    uint32_t *lanes = CLV_ALLOC(arena, uint32_t, (size_t)canvas->width * canvas->height);
    for (uint32_t lane = 0; lanes && lane < 8 * canvas->packet_count; lane++) {
        const uint32_t luxel = canvas->luxels[lane / 8][lane % 8];
        if (luxel != CLV_NONE) lanes[luxel] = canvas->open[lane / 8] >> lane % 8 & 1 ? lane : CLV_NONE;
    }
    return lanes;
}

bool CLV_WIDE(clv_is_barred)(const clv_lighting *job, uint32_t face, clv_vec3 from, clv_vec3 way) {
    const clv_patch *patch = &job->patches.at[face];
    float length = 1;
    const clv_caster *hit = CLV_WIDE(clv_cast_ray)(
        &job->casters.all, from, way, &length, (clv_ray_filter){patch->rules->channels, patch->model, false});
    return hit && !hit->stencil;
}

static void flood(const clv_lighting *job, const clv_canvas *canvas, const uint32_t *lanes, uint32_t *queue,
                  uint32_t *regions) {
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const uint32_t from = queue[next];
        const clv_vec3 point = clv_lane_point(canvas, lanes[from]);
        uint32_t neighbours[4];
        clv_luxel_neighbours(canvas, from, neighbours);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t to = neighbours[i];
            if (regions[to] != CLV_NONE || lanes[to] == CLV_NONE ||
                CLV_WIDE(clv_is_barred)(job, canvas->face, point,
                                        along(clv_lane_point(canvas, lanes[to]), point, -1)))
                continue;
            regions[to] = regions[from];
            queue[count++] = to;
        }
    }
}

void CLV_WIDE(clv_find_regions)(clv_painter *painter, clv_canvas *canvas) {
    if (!canvas->width) return;
    const uint32_t luxels = canvas->width * canvas->height,
                   *lanes = CLV_WIDE(clv_lanes_of_luxels)(&painter->scratch, canvas);
    uint32_t *queue = CLV_ALLOC(&painter->scratch, uint32_t, luxels),
             *regions = CLV_ALLOC(&painter->scratch, uint32_t, luxels);
    if (!lanes || !queue || !regions) return;
    memset(regions, 0xff, luxels * sizeof *regions);
    for (uint32_t luxel = 0; luxel < luxels; luxel++) {
        if (regions[luxel] != CLV_NONE || lanes[luxel] == CLV_NONE) continue;
        regions[ *queue = luxel] = canvas->region_count++;
        flood(painter->job, canvas, lanes, queue, regions);
    }
    if (canvas->region_count < 2) return;
    canvas->regions = clv_duplicate(painter->arena, regions, luxels * sizeof *regions);
    canvas->lanes = clv_duplicate(painter->arena, lanes, luxels * sizeof *lanes);
}

uint32_t CLV_WIDE(clv_region_at)(const clv_lighting *job, const clv_canvas *canvas, clv_vec3 lifted) {
    if (canvas->region_count < 2) return canvas->region_count ? 0 : CLV_NONE;
    const clv_patch *patch = &job->patches.at[canvas->face];
    const clv_mapping *mapping =
        &job->level->mappings.at[job->level->face_sources.at[canvas->face].light_mapping];
    const clv_vec local = clv_sub(clv_along(clv_widen(lifted), patch->plane.normal, -CLV_SAMPLE_LIFT),
                                  job->patches.models[patch->model].origin);
    const uint32_t sizes[] = {canvas->width, canvas->height};
    uint32_t places[2][2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double place =
            clv_texel(mapping->axes[axis], clv_narrow(local)) / CLV_LUXEL - canvas->first[axis];
        places[axis][0] = (uint32_t)clv_min(clv_max(place, 0), sizes[axis] - 1);
        places[axis][1] = places[axis][0] + (places[axis][0] + 1 < sizes[axis]);
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t luxel = places[0][corner % 2] + canvas->width * places[1][corner / 2];
        if (canvas->lanes[luxel] != CLV_NONE &&
            !CLV_WIDE(clv_is_barred)(job, canvas->face, lifted,
                                     along(clv_lane_point(canvas, canvas->lanes[luxel]), lifted, -1)))
            return canvas->regions[luxel];
    }
    return CLV_NONE;
}
