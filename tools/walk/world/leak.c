#include "walk/world/leak.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "geometry/winding.h"
#include "support/encoding.h"

#include <cleave/collide.h>

#include <string.h>

#define SAMPLE_SPACING 4.0
#define WIDEST_GAP 256.0

enum { MOST_SAMPLES = 4096 }; /* along one leg */

leak_route leak_of(clv_arena *arena, const clv_leak *leak) {
    leak_route copy = {.has_opening = leak->has_opening};
    memcpy(copy.opening, leak->opening, sizeof copy.opening);
    for (uint32_t i = 0; i < leak->trail_count; i++) CLV_PUSH(arena, copy.trail, leak->trail[i]);
    return copy;
}

leak_route leak_copy(clv_arena *arena, const leak_route *leak) {
    clv_leak view = {leak->trail.at, leak->trail.count, .has_opening = leak->has_opening};
    memcpy(view.opening, leak->opening, sizeof view.opening);
    return leak_of(arena, &view);
}

/* "" where there is no such file. */
static const char *text_beside(clv_arena *arena, const char *level_path, const char *extension) {
    const char *path = clv_with_extension(arena, level_path, extension);
    clv_span file = {0};
    if (path && clv_read_file(arena, path, &file, NULL)) file = clv_plain_text(arena, file);
    return file.data ? (const char *)file.data : "";
}

static bool read_point(const char *text, clv_vec3 *point) {
    clv_vec numbers;
    if (clv_read_numbers(text, numbers.at, 3) < 3 || !clv_near(numbers, (clv_vec){0}, 4 * CLV_WORLD_LIMIT))
        return false;
    *point = clv_narrow(numbers);
    return true;
}

/* The first has three numbers on each line, and the second has its corners in brackets. */
leak_route leak_read(clv_arena *arena, const char *level_path) {
    leak_route leak = {0};
    for (const char *line = text_beside(arena, level_path, ".pts"); *line; line += strspn(line, "\r\n")) {
        clv_vec3 point;
        if (read_point(line, &point)) CLV_PUSH(arena, leak.trail, point);
        line += strcspn(line, "\r\n");
    }
    const char *corner = leak.trail.count ? text_beside(arena, level_path, ".leak.prt") : "";
    size_t count = 0;
    while (count < CLV_COUNT_OF(leak.opening) && (corner = strchr(corner, '(')) &&
           read_point(++corner, &leak.opening[count]))
        count++;
    leak.has_opening = count == CLV_COUNT_OF(leak.opening);
    return leak;
}

/* Between two walls that face each other along some axis; WIDEST_GAP where none are that close. */
static double width_at(const clv_level *level, clv_vec point) {
    double least = WIDEST_GAP;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double width = 0;
        for (int side = -1; side <= 1; side += 2) {
            const clv_vec end = clv_along(point, clv_axis(axis), side * WIDEST_GAP);
            const clv_hit hit = clv_cast_ray(level, clv_narrow(point), clv_narrow(end), CLV_BLOCKS_SIGHT);
            width += hit.start_solid ? WIDEST_GAP : hit.fraction * WIDEST_GAP;
        }
        least = clv_min(least, width);
    }
    return least;
}

/* The trail may pass through it at a slant, and may turn in it. */
static void face_opening(const leak_route *leak, leak_gap *gap) {
    clv_vec corners[CLV_COUNT_OF(leak->opening)];
    for (size_t i = 0; i < CLV_COUNT_OF(corners); i++) corners[i] = clv_widen(leak->opening[i]);
    const clv_vec normal = clv_unit(clv_area_vector(corners, CLV_COUNT_OF(corners)));
    if (clv_length(normal) > 0) gap->way = clv_scale(normal, copysign(1, clv_dot(normal, gap->way)));
    gap->size = clv_distance(corners[0], corners[2]);
    if (gap->next_corner < leak->trail.count &&
        clv_near(clv_widen(leak->trail.at[gap->next_corner]), gap->at, SAMPLE_SPACING))
        gap->next_corner++;
}

leak_gap leak_find_gap(const leak_route *leak, const clv_level *level) {
    const clv_vec opening = clv_lerp(clv_widen(leak->opening[0]), clv_widen(leak->opening[2]), 0.5);
    leak_gap gap = {.at = clv_widen(leak->trail.at[0]), .next_corner = 1};
    double least = leak->has_opening ? INFINITY : WIDEST_GAP;
    for (uint32_t i = 1; i < leak->trail.count; i++) {
        const clv_vec from = clv_widen(leak->trail.at[i - 1]), to = clv_widen(leak->trail.at[i]);
        const uint32_t samples =
            (uint32_t)clv_clamp(clv_distance(from, to) / SAMPLE_SPACING, 1, MOST_SAMPLES);
        for (uint32_t sample = 1; sample <= samples; sample++) {
            const clv_vec at = clv_lerp(from, to, (double)sample / samples);
            const double score = leak->has_opening ? clv_distance(at, opening) : width_at(level, at);
            if (score >= least) continue;
            least = score;
            gap = (leak_gap){leak->has_opening ? opening : at, clv_unit(clv_sub(to, from)), .next_corner = i};
        }
    }
    if (leak->has_opening) face_opening(leak, &gap);
    return gap;
}
