/* Leak fixing and dilation: mends the luxels that an engine's bilinear filter would show wrongly. */
#include "light/bake/encode.h"
#include "light/bake/regions.h"

#include <string.h>

/* A caster between two luxels is a wall if it also reaches this far up and to one side. */
#define WALL_SIZE 24.0f

static bool has_wall_between(const clv_lighting *job, const clv_light_buffer *buffer, uint32_t a,
                             uint32_t b) {
    const uint32_t face = buffer->face;
    const clv_vec3 from = clv_lane_point(buffer, a), way = along(clv_lane_point(buffer, b), from, -1);
    if (!CLV_WIDE(clv_is_blocked)(job, face, from, way)) return false;
    const clv_vec3 up = clv_narrow(job->lit_faces.at[face].plane.normal),
                   side = clv_narrow(clv_unit(clv_widen(cross(up, way))));
    return CLV_WIDE(clv_is_blocked)(job, face, along(from, up, WALL_SIZE), way) &&
           (CLV_WIDE(clv_is_blocked)(job, face, along(from, side, WALL_SIZE), way) ||
            CLV_WIDE(clv_is_blocked)(job, face, along(from, side, -WALL_SIZE), way));
}

void CLV_WIDE(clv_stop_light_leaks)(const clv_lighting *job, const clv_light_buffer *buffer,
                                    const uint32_t *lanes, uint8_t *rgb) {
    const uint32_t width = buffer->width, luxels = width * buffer->height;
    for (uint32_t a = 0, column = 0; a < luxels; a++, column = clv_next(column, width)) {
        const uint32_t neighbours[] = {column + 1 < width ? a + 1 : a, a + width < luxels ? a + width : a};
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t b = neighbours[i], grey_a = clv_grey(rgb + (size_t)3 * a),
                           grey_b = clv_grey(rgb + (size_t)3 * b);
            const uint32_t low = grey_a < grey_b ? grey_a : grey_b, high = grey_a + grey_b - low;
            if (high <= 2 * low + CLV_NOTICEABLE_BYTE || lanes[a] == CLV_NONE || lanes[b] == CLV_NONE ||
                !has_wall_between(job, buffer, lanes[a], lanes[b]))
                continue;
            const size_t darker = grey_a < grey_b ? a : b, brighter = grey_a < grey_b ? b : a;
            memcpy(rgb + 3 * brighter, rgb + 3 * darker, 3);
        }
    }
}

void CLV_WIDE(clv_dilate)(clv_arena *scratch, const clv_light_buffer *buffer, const uint32_t *lanes,
                          uint8_t *rgb) {
    const uint32_t luxels = buffer->width * buffer->height;
    uint32_t *queue = CLV_ALLOC(scratch, uint32_t, luxels), count = 0;
    uint32_t *rings = CLV_ALLOC(scratch, uint32_t, luxels); /* steps from an open luxel */
    for (uint32_t i = 0; queue && rings && i < luxels; i++) {
        rings[i] = lanes[i] == CLV_NONE ? CLV_NONE : 0;
        if (!rings[i]) queue[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t from = queue[next];
        uint32_t neighbours[4];
        clv_luxel_neighbours(buffer, from, neighbours);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t to = neighbours[i];
            const bool fresh = rings[to] == CLV_NONE;
            if (!fresh && (rings[to] != rings[from] + 1 ||
                           clv_grey(rgb + (size_t)3 * to) <= clv_grey(rgb + (size_t)3 * from)))
                continue;
            if (fresh) queue[count++] = to;
            rings[to] = rings[from] + 1;
            memcpy(rgb + (size_t)3 * to, rgb + (size_t)3 * from, 3);
        }
    }
}
