#include "reports/film.h"

#include "geometry/elementary.h"

/* From the report's axes to right, up and ahead, and on to pixels. */
typedef struct {
    clv_vec eye, axes[3];
    double focal_length, middle[2];
} lens;

static lens lens_of(const clv_film *film) {
    const clv_shot_view *view = film->view;
    return (lens){view->eye,
                  {clv_cross(view->forward, view->up), view->up, view->forward},
                  film->height / 2.0 / clv_tangent_of(CLV_SHOT_FIELD / 2),
                  {film->width / 2.0, film->height / 2.0}};
}

static clv_vec before_lens(const lens *glass, clv_vec point) {
    const clv_vec sight = clv_sub(point, glass->eye);
    return clv_xyz(clv_dot(sight, glass->axes[0]), clv_dot(sight, glass->axes[1]),
                   clv_dot(sight, glass->axes[2]));
}

static clv_vec through_lens(const lens *glass, clv_vec point) {
    const double scale = glass->focal_length / point.z;
    return clv_xyz(glass->middle[0] + scale * point.x, glass->middle[1] - scale * point.y, point.z);
}

clv_vec clv_film_project(const clv_film *film, clv_vec point) {
    const lens glass = lens_of(film);
    return through_lens(&glass, before_lens(&glass, point));
}

bool clv_film_start(clv_arena *arena, const clv_shot_view *view, uint32_t width, uint32_t height, double near,
                    clv_film *film) {
    *film = (clv_film){view, width, height,
                       near, false, CLV_ZEROED(arena, clv_film_sample, (size_t)width * height)};
    return film->samples != NULL;
}

/* The first pixel whose middle is at or past a place, among so many. */
static uint32_t pixel_from(double place, uint32_t count) {
    return (uint32_t)clv_clamp(ceil(place - 0.5), 0, count);
}

/* Fills a convex polygon, whose corners are in pixels with their nearness as z. */
static void fill(clv_film *film, const clv_vec *corners, uint32_t count, clv_film_sample sample) {
    const clv_bounds bounds = clv_bounds_of(corners, count);
    if (bounds.max.x < 0 || bounds.min.x > film->width) return;
    const uint32_t end_row = pixel_from(bounds.max.y, film->height);
    for (uint32_t row = pixel_from(bounds.min.y, film->height); row < end_row; row++) {
        const double y = row + 0.5;
        clv_vec left = clv_xyz(INFINITY, 0, 0), right = clv_xyz(-INFINITY, 0, 0);
        for (uint32_t i = 0; i < count; i++) {
            const clv_vec *one = &corners[i], *next = &corners[(i + 1) % count],
                          *top = one->y < next->y ? one : next, *bottom = one->y < next->y ? next : one;
            if (y < top->y || y >= bottom->y) continue;
            const clv_vec crossing = clv_lerp(*top, *bottom, (y - top->y) / (bottom->y - top->y));
            if (crossing.x < left.x) left = crossing;
            if (crossing.x > right.x) right = crossing;
        }
        if (!(left.x < right.x)) continue;
        const double slope = (right.z - left.z) / (right.x - left.x);
        clv_film_sample *line = film->samples + (size_t)row * film->width;
        for (uint32_t x = pixel_from(left.x, film->width), end = pixel_from(right.x, film->width); x < end;
             x++) {
            sample.nearness = (float)(left.z + slope * (x + 0.5 - left.x));
            if (sample.nearness > line[x].nearness) line[x] = sample;
        }
    }
}

/* Each cut of a triangle may add a corner, and rounding one more. */
enum { MOST_CORNERS = 12 };

/* Keeps the part of a polygon that is behind a plane. */
static uint32_t cut(const clv_plane *plane, clv_vec corners[MOST_CORNERS], uint32_t count) {
    clv_vec kept[MOST_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= MOST_CORNERS; i++) {
        const clv_vec from = corners[i], to = corners[(i + 1) % count];
        const double start = clv_height(plane, from), end = clv_height(plane, to);
        if (start <= 0) kept[kept_count++] = from;
        if ((start <= 0) != (end <= 0)) kept[kept_count++] = clv_lerp(from, to, start / (start - end));
    }
    for (uint32_t i = 0; i < kept_count; i++) corners[i] = kept[i];
    return kept_count;
}

static void draw_triangle(clv_film *film, const lens *glass, const clv_vec3 *triangle) {
    clv_vec kept[MOST_CORNERS], corners[3];
    uint32_t count = 3;
    for (uint32_t i = 0; i < 3; i++) corners[i] = before_lens(glass, kept[i] = clv_widen(triangle[i]));
    for (uint32_t i = 0; film->is_cut && i < CLV_COUNT_OF(film->view->cuts); i++)
        count = cut(&film->view->cuts[i], kept, count);
    for (uint32_t i = 0; i < count; i++) kept[i] = before_lens(glass, kept[i]);
    count = cut(&(clv_plane){clv_xyz(0, 0, -1), -film->near}, kept, count);
    if (count < 3) return;
    for (uint32_t i = 0; i < count; i++) {
        kept[i] = through_lens(glass, kept[i]);
        kept[i].z = 1 / kept[i].z;
    }
    clv_vec normal = clv_unit(clv_cross(clv_sub(corners[1], corners[0]), clv_sub(corners[2], corners[0])));
    normal = clv_scale(normal, clv_dot(normal, corners[0]) > 0 ? -INT8_MAX : INT8_MAX);
    fill(film, kept, count, (clv_film_sample){0, {(int8_t)normal.x, (int8_t)normal.y, (int8_t)-normal.z}});
}

void clv_film_draw(clv_film *film, const clv_clash_element *element) {
    const lens glass = lens_of(film);
    for (size_t i = 0; i < element->triangle_count; i++)
        draw_triangle(film, &glass, &element->corners[3 * i]);
}
