/* Leak fixing and dilation: mends the luxels that an engine's bilinear filter would show wrongly. */
#include "light/bake/encode.h"
#include "light/bake/samples.h"

#include <string.h>

/* A caster between two luxels is a wall if it also reaches this far up and to one side. */
#define WALL_SIZE 24.0f

/* A luxel on the dark side of a liquid's surface takes this much of the other's light, times the share of the
 * way between them that is lit. */
#define WATERLINE_GAIN 1.5f

typedef struct {
    const clv_lighting *job;
    const clv_light_buffer *buffer;
    const uint32_t *lanes;
    const clv_luxel_image *image;
} leak_search;

static void copy_luxel(const clv_luxel_image *image, size_t to, size_t from) {
    memcpy(image->rgb + 3 * to, image->rgb + 3 * from, 3);
    if (image->colours) image->colours[to] = image->colours[from];
    if (image->directions) image->directions[to] = image->directions[from];
}

static void blend_luxel(const clv_luxel_image *image, size_t to, size_t from, float share) {
    for (size_t i = 0; i < 3; i++)
        image->rgb[3 * to + i] = (uint8_t)((1 - share) * (float)image->rgb[3 * to + i] +
                                           share * (float)image->rgb[3 * from + i] + 0.5f);
    if (image->colours)
        image->colours[to] = along(scaled(image->colours[to], 1 - share), image->colours[from], share);
    if (image->directions) image->directions[to] = image->directions[from];
}

/* The caster on the way, unless there is none or it has holes. `share` gets how far along the way it is. */
static const clv_caster *blocker(const leak_search *search, clv_vec3 from, clv_vec3 way, float *share) {
    *share = 1;
    const clv_lit_face *lit = &search->job->lit_faces.at[search->buffer->face];
    const clv_caster *hit = CLV_WIDE(clv_cast_ray)(&search->job->casters.all, from, way, share,
                                                   (clv_ray_filter){lit->rules->channels, lit->model, false});
    return hit && !hit->mask ? hit : NULL;
}

static bool is_blocked(const leak_search *search, clv_vec3 from, clv_vec3 way) {
    return blocker(search, from, way, &(float){0});
}

/* Whether the way is also blocked to one side. A side where the face soon ends does not count, since a ledge
 * that only touches the face's edge hides none of it. */
static bool runs_over_face(const leak_search *search, clv_vec3 from, clv_vec3 way, clv_vec3 side) {
    const vec8 probes = along8(splat3(from), splat3(side), (clv_f8){WALL_SIZE, -WALL_SIZE});
    const vec8 on_face =
        CLV_WIDE(clv_nearest_samples_on)(&search->job->lit_faces, search->buffer->face, &probes);
    const clv_f8 places = dot8(&on_face, side), room = clv_abs8(places - places[2]);
    for (uint32_t i = 0; i < 2; i++)
        if (2 * room[i] >= room[1 - i] && is_blocked(search, lane3(&probes, i), way)) return true;
    return false;
}

/* Up and sideways are taken in the caster's own plane, so that it may stand at any angle. On a smoothed
 * face the caster may be the same surface, bending away, so there up is the face's. */
static bool is_wall(const leak_search *search, const clv_caster *wall, clv_vec3 from, clv_vec3 way) {
    const clv_light_buffer *buffer = search->buffer;
    const clv_vec normal = search->job->lit_faces.at[buffer->face].plane.normal;
    if (fabs(clv_dot(normal, clv_widen(wall->normal))) > CLV_FLAT_COSINE) return false;
    const clv_vec3 side = clv_narrow(clv_unit(clv_cross(normal, clv_widen(wall->normal)))),
                   up = buffer->curved ? clv_narrow(normal) : cross(wall->normal, side);
    return is_blocked(search, along(from, up, WALL_SIZE), way) && runs_over_face(search, from, way, side);
}

/* Where a liquid stops light, its dark side must not stain the lit one: a little light under water looks
 * right. */
static bool is_waterline(const leak_search *search, const clv_caster *caster) {
    return caster->face != CLV_NONE &&
           search->job->lit_faces.at[caster->face].material->traits.surface == CLV_SURFACE_LIQUID;
}

CLV_HOT bool contrast(uint32_t a, uint32_t b) {
    return a > 2 * b + CLV_NOTICEABLE_BYTE || b > 2 * a + CLV_NOTICEABLE_BYTE;
}

/* Returns the luxel that it darkens, or CLV_NONE. */
static uint32_t mend_pair(const leak_search *search, uint32_t a, uint32_t b) {
    const uint32_t grey_a = clv_brightest(search->image->rgb + (size_t)3 * a),
                   grey_b = clv_brightest(search->image->rgb + (size_t)3 * b);
    if (!contrast(grey_a, grey_b) || search->lanes[a] == CLV_NONE || search->lanes[b] == CLV_NONE)
        return CLV_NONE;
    const clv_vec3 from = clv_lane_point(search->buffer, search->lanes[a]),
                   way = along(clv_lane_point(search->buffer, search->lanes[b]), from, -1);
    float share = 0;
    const clv_caster *between = blocker(search, from, way, &share);
    if (!between) return CLV_NONE;
    const uint32_t darker = grey_a < grey_b ? a : b, brighter = grey_a < grey_b ? b : a;
    if (is_waterline(search, between)) {
        blend_luxel(search->image, darker, brighter,
                    fminf(WATERLINE_GAIN * (brighter == a ? share : 1 - share), 1));
        return CLV_NONE;
    }
    if (!is_wall(search, between, from, way)) return CLV_NONE;
    copy_luxel(search->image, brighter, darker);
    return brighter;
}

/* Engines blend diagonal neighbours too. A wall between two such either buries a luxel that is beside both,
 * or has darkened it. */
static void mend_around(const leak_search *search, uint32_t luxel) {
    if (luxel == CLV_NONE) return;
    uint32_t around[4];
    clv_luxel_neighbours(search->buffer, luxel, around);
    for (uint32_t i = 0; i < 4; i++)
        if (around[i] != luxel && around[(i + 1) % 4] != luxel)
            mend_pair(search, around[i], around[(i + 1) % 4]);
}

void CLV_WIDE(clv_stop_light_leaks)(const clv_lighting *job, const clv_light_buffer *buffer,
                                    const uint32_t *lanes, const clv_luxel_image *image) {
    const leak_search search = {job, buffer, lanes, image};
    const uint8_t *rgb = image->rgb;
    const uint32_t width = buffer->width, luxels = width * buffer->height;
    for (uint32_t a = 0, column = 0; a < luxels; a++, column = clv_next(column, width)) {
        if (lanes[a] == CLV_NONE) {
            mend_around(&search, a);
            continue;
        }
        const uint8_t *own = rgb + (size_t)3 * a;
        const uint32_t grey = clv_brightest(own);
        if (column + 1 < width && contrast(grey, clv_brightest(own + 3)))
            mend_around(&search, mend_pair(&search, a, a + 1));
        if (a + width < luxels && contrast(grey, clv_brightest(own + (size_t)3 * width)))
            mend_around(&search, mend_pair(&search, a, a + width));
    }
}

/* The eight around a luxel. Past an edge, it or one of the others stands in. */
static void surrounding_luxels(const clv_light_buffer *buffer, uint32_t luxel, uint32_t around[8]) {
    clv_luxel_neighbours(buffer, luxel, around);
    for (uint32_t i = 0; i < 4; i++) around[4 + i] = around[i] + around[(i + 1) % 4] - luxel;
}

void CLV_WIDE(clv_dilate)(clv_arena *scratch, const clv_light_buffer *buffer, const uint32_t *lanes,
                          const clv_luxel_image *image) {
    const uint8_t *rgb = image->rgb;
    const uint32_t luxels = buffer->width * buffer->height;
    uint32_t *queue = CLV_ALLOC(scratch, uint32_t, luxels), count = 0;
    uint32_t *rings = CLV_ALLOC(scratch, uint32_t, luxels); /* steps from an open luxel */
    for (uint32_t i = 0; queue && rings && i < luxels; i++) {
        rings[i] = lanes[i] == CLV_NONE ? CLV_NONE : 0;
        if (!rings[i]) queue[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t from = queue[next];
        uint32_t neighbours[8];
        surrounding_luxels(buffer, from, neighbours);
        for (uint32_t i = 0; i < 8; i++) {
            const uint32_t to = neighbours[i];
            const bool fresh = rings[to] == CLV_NONE;
            if (!fresh && (rings[to] != rings[from] + 1 ||
                           clv_brightest(rgb + (size_t)3 * to) <= clv_brightest(rgb + (size_t)3 * from)))
                continue;
            if (fresh) queue[count++] = to;
            rings[to] = rings[from] + 1;
            copy_luxel(image, to, from);
        }
    }
}
