/* An item's lead is blue and the elements that it clashes with are red. Each shows through the other, and
 * both through their grey surroundings, since a clash is most often buried in a wall or a ceiling. */
#include "geometry/box_index.h"
#include "geometry/elementary.h"
#include "reports/film.h"
#include "support/batches.h"
#include "support/jobs.h"
#include "support/png_writer.h"

enum { SAMPLES = 2 /* along each side of a pixel */, TRIAL_SHRINK = 10 };

/* In metres: how much is framed around a clash, and how far from an item's first clash the others are framed.
 */
#define LEAST_MARGIN 0.45
#define MOST_MARGIN 1.3
#define WIDEST_SPREAD 5.0

/* In radii of what is framed: how far the surroundings are drawn, and how far before the clashes they are
 * cut. */
#define SURROUNDINGS_REACH 6.0
#define CUT_AHEAD 0.15

typedef enum { LEAD, OTHERS, SURROUNDINGS, FILMS } film_name;

typedef struct {
    const clv_clash_report *report;
    clv_box_index index; /* of the elements */
    clv_arena *arena;
    CLV_ARRAY(clv_shot) shots;
} photographer;

static clv_vec from_origin(const clv_clash_report *report, const double point[3]) {
    return clv_sub(clv_vec_of(point), clv_vec_of(report->origin));
}

uint32_t clv_shown_clashes(const clv_clash_item *item) {
    uint32_t count = item->clash_count;
    while (item->status != CLV_CLASH_RESOLVED && item->clashes[count - 1]->status == CLV_CLASH_RESOLVED)
        count--;
    return count;
}

static void draw_item(const clv_clash_report *report, const clv_clash_item *item, clv_film films[2]) {
    const clv_clash_element *drawn = NULL;
    for (uint32_t i = 0, count = clv_shown_clashes(item); i < count; i++) {
        const clv_clash *clash = item->clashes[i];
        const clv_clash_element *other = clv_clash_other(report, clash),
                                *lead = other == clash->a ? clash->b : clash->a;
        if (lead != drawn) clv_film_draw(&films[LEAD], drawn = lead);
        clv_film_draw(&films[OTHERS], other);
    }
}

/* ---- the viewpoint ---- */

/* The bounds of the points that are framed. */
static clv_bounds frame_item(const clv_clash_report *report, const clv_clash_item *item, double *radius) {
    const double metre = CLV_METRE / report->models->scale;
    const clv_clash *first = item->clashes[0];
    const clv_bounds region = clv_region_bounds(&first->region);
    const double margin =
        clv_clamp(3 * clv_length(clv_bounds_size(&region)), LEAST_MARGIN * metre, MOST_MARGIN * metre);
    clv_bounds points = clv_no_bounds();
    for (uint32_t i = 0, count = clv_shown_clashes(item); i < count; i++)
        if (clv_distance(clv_vec_of(item->clashes[i]->point), clv_vec_of(first->point)) <=
            WIDEST_SPREAD * metre)
            clv_bounds_add(&points, from_origin(report, item->clashes[i]->point));
    *radius = margin + clv_length(clv_bounds_size(&points)) / 2;
    return points;
}

static clv_shot_view view_from(const clv_clash_report *report, const clv_bounds *points, double radius,
                               double yaw, double pitch) {
    const clv_clash_model upright = {.scale = report->models->scale, .up = CLV_UP_Z};
    clv_vec ways[2] = {clv_axis(0), clv_axis(2)};
    for (uint32_t i = 0; i < 2; i++)
        ways[i] = clv_between_models(&upright, report->models,
                                     clv_turned_about(clv_turned_about(ways[i], 1, pitch), 2, yaw));
    const double distance = radius / clv_tangent_of(CLV_SHOT_FIELD / 2);
    clv_shot_view view = {clv_along(clv_bounds_centre(points), ways[0], -distance), ways[0], ways[1],
                          distance, .radius = radius};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_plane facing_eye = {clv_scale(clv_axis(axis), ways[0].at[axis] < 0 ? 1 : -1), 0};
        view.cuts[axis] =
            (clv_plane){facing_eye.normal, clv_bounds_heights(points, &facing_eye).high + CUT_AHEAD * radius};
    }
    return view;
}

static bool start_films(clv_arena *scratch, const clv_shot_view *view, uint32_t width, uint32_t height,
                        clv_film *films, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!clv_film_start(scratch, view, width, height, view->distance / 8, &films[i])) return false;
    return true;
}

/* The share of the picture that each side covers. What the other hides counts as `hidden_weight`. */
static void measure_cover(const clv_film films[2], double hidden_weight, double cover[2]) {
    const size_t count = (size_t)films->width * films->height;
    for (uint32_t side = 0; side < 2; side++) {
        double sum = 1;
        for (size_t i = 0; i < count; i++) {
            const float own = films[side].samples[i].nearness;
            if (own > 0) sum += own >= films[!side].samples[i].nearness ? 1 : hidden_weight;
        }
        cover[side] = sum / (double)count;
    }
}

/* High where much of the smaller side is unhidden, and the larger shows without filling the picture. */
static double merit_of(const clv_film films[2]) {
    double cover[2];
    measure_cover(films, 0.2, cover);
    const double larger = clv_max(cover[0], cover[1]);
    return sqrt(clv_min(cover[0], cover[1]) * sqrt(larger)) * (1.3 - larger);
}

/* Tries small pictures from all round. The bearings are off the axes, which show a box as flat, and a view
 * from below must be clearly better. */
static clv_shot_view choose_view(clv_arena *scratch, const clv_clash_report *report,
                                 const clv_clash_item *item) {
    static const double yaws[] = {35, 125, 215, 305, 55, 145, 235, 325};
    double radius = 0, most = 0;
    const clv_bounds points = frame_item(report, item, &radius);
    clv_shot_view best = view_from(report, &points, radius, 0, 0);
    const clv_mark mark = clv_arena_mark(scratch);
    for (uint32_t i = 0; i < 2 * CLV_COUNT_OF(yaws); i++, clv_arena_rewind(scratch, mark)) {
        const bool from_below = i >= CLV_COUNT_OF(yaws);
        const clv_shot_view view =
            view_from(report, &points, radius, yaws[i % CLV_COUNT_OF(yaws)], from_below ? -25 : 25);
        clv_film films[2];
        if (!start_films(scratch, &view, CLV_SHOT_WIDTH / TRIAL_SHRINK, CLV_SHOT_HEIGHT / TRIAL_SHRINK, films,
                         2))
            break;
        films[LEAD].near = films[OTHERS].near = view.distance - radius; /* what looms has no merit */
        draw_item(report, item, films);
        const double merit = merit_of(films) * (from_below ? 0.8 : 1);
        if (merit <= most) continue;
        most = merit;
        best = view;
    }
    return best;
}

/* ---- the picture ---- */

static bool is_in_item(const clv_clash_item *item, const clv_clash_element *element) {
    for (uint32_t i = 0, count = clv_shown_clashes(item); i < count; i++)
        if (item->clashes[i]->a == element || item->clashes[i]->b == element) return true;
    return false;
}

static void draw_surroundings(const photographer *take, const clv_clash_item *item, clv_film *film) {
    const clv_vec target = clv_along(film->view->eye, film->view->forward, film->view->distance);
    film->is_cut = true;
    const clv_bounds area =
        clv_bounds_padded((clv_bounds){target, target}, SURROUNDINGS_REACH * film->view->radius);
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&take->index, &area, &cursor)) != CLV_NONE;)
        if (!is_in_item(item, &take->report->elements[i])) clv_film_draw(film, &take->report->elements[i]);
}

static clv_vec colour_of(uint32_t rgb) {
    return clv_xyz(rgb >> 16, rgb >> 8 & UINT8_MAX, rgb & UINT8_MAX);
}

/* Whether an outline, a crease or a step parts two samples. */
static bool differ(const clv_film_sample *a, const clv_film_sample *b) {
    if (a->nearness == 0 || b->nearness == 0) return a->nearness != b->nearness;
    const int32_t facing =
        a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2];
    return facing < INT8_MAX * INT8_MAX * 3 / 4 || fabsf(a->nearness - b->nearness) > a->nearness / 50;
}

/* Lays a film's sample over a colour. Its lines stay firmer than its faces. */
static clv_vec lay_over(clv_vec under, const clv_film *film, size_t at, uint32_t rgb, double opacity) {
    const clv_film_sample *own = &film->samples[at];
    if (differ(own, own + 1) || differ(own, own + film->width))
        return clv_lerp(under, clv_scale(colour_of(rgb), 0.35), clv_min(2 * opacity, 1));
    if (own->nearness == 0) return under;
    const double light =
        0.72 + (-0.14 * own->normal[0] + 0.2 * own->normal[1] + 0.14 * own->normal[2]) / INT8_MAX;
    return clv_lerp(under, clv_scale(colour_of(rgb), light), opacity);
}

static clv_vec colour_at(const clv_film films[FILMS], const double opacities[2], size_t at) {
    enum { PAPER = 0xFFFFFF, GREY = 0xF4F6FA };
    static const uint32_t colours[] = {CLV_LEAD_COLOUR, CLV_OTHER_COLOUR};
    const film_name front =
                        films[OTHERS].samples[at].nearness > films[LEAD].samples[at].nearness ? OTHERS : LEAD,
                    back = front == LEAD ? OTHERS : LEAD;
    const float nearest = films[front].samples[at].nearness;
    clv_vec colour = lay_over(colour_of(PAPER), &films[SURROUNDINGS], at, GREY, 0.6);
    colour = lay_over(colour, &films[back], at, colours[back], opacities[back]);
    colour = lay_over(colour, &films[front], at, colours[front], opacities[front]);
    /* What stands in a clash's way is only a haze. */
    return nearest > 0 && films[SURROUNDINGS].samples[at].nearness > nearest * 1.01f
               ? lay_over(colour, &films[SURROUNDINGS], at, GREY, 0.15)
               : colour;
}

/* A yellow ring with dark rims, around a point in pixels. */
static void mark_point(uint8_t *pixels, clv_vec middle, double radius) {
    const int32_t reach = (int32_t)radius + 4;
    for (int32_t y = (int32_t)middle.y - reach; y <= (int32_t)middle.y + reach; y++) {
        for (int32_t x = (int32_t)middle.x - reach; x <= (int32_t)middle.x + reach; x++) {
            if (x < 0 || y < 0 || x >= CLV_SHOT_WIDTH || y >= CLV_SHOT_HEIGHT) continue;
            const double off = fabs(clv_distance(clv_xyz(x + 0.5, y + 0.5, middle.z), middle) - radius);
            const clv_vec ink = clv_scale(colour_of(0xFFE030), clv_clamp(1.9 - off, 0, 1));
            uint8_t *pixel = pixels + 3 * ((size_t)y * CLV_SHOT_WIDTH + (size_t)x);
            for (uint32_t i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(pixel[i] + (ink.at[i] - pixel[i]) * clv_clamp(2.7 - off, 0, 1));
        }
    }
}

static void develop(const clv_clash_report *report, const clv_clash_item *item, const clv_film films[FILMS],
                    uint8_t *pixels) {
    double cover[2];
    measure_cover(films, 1, cover);
    const double veil = 0.55 - 0.25 * clv_max(cover[0], cover[1]),
                 firm = 0.9; /* the larger side is the veil */
    const double opacities[2] = {cover[0] > cover[1] ? veil : firm, cover[0] > cover[1] ? firm : veil};
    for (size_t pixel = 0; pixel < (size_t)CLV_SHOT_WIDTH * CLV_SHOT_HEIGHT; pixel++) {
        const size_t first = SAMPLES * (pixel / CLV_SHOT_WIDTH * films->width + pixel % CLV_SHOT_WIDTH);
        clv_vec sum = clv_xyz(0, 0, 0);
        for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++)
            sum = clv_add(sum, colour_at(films, opacities, first + i / SAMPLES * films->width + i % SAMPLES));
        for (size_t i = 0; i < 3; i++)
            pixels[3 * pixel + i] = (uint8_t)clv_min(sum.at[i] / (SAMPLES * SAMPLES), UINT8_MAX);
    }
    for (uint32_t i = 0, count = clv_shown_clashes(item); i < count; i++) {
        const clv_vec place = clv_film_project(films, from_origin(report, item->clashes[i]->point));
        if (place.z >= films->near && place.x >= 0 && place.x < films->width && place.y >= 0 &&
            place.y < films->height)
            mark_point(pixels, clv_scale(place, 1.0 / SAMPLES), count > 4 ? 7 : 12);
    }
}

static void take_shot(const void *user, uint32_t index, clv_batch *batch) {
    const photographer *take = user;
    const clv_clash_item *item = &take->report->items[index];
    clv_shot shot = {.view = choose_view(&batch->scratch, take->report, item)};
    uint8_t *pixels = CLV_ALLOC(&batch->scratch, uint8_t, (size_t)3 * CLV_SHOT_WIDTH * CLV_SHOT_HEIGHT);
    clv_film films[FILMS]; /* with a row and a column to spare, for finding lines */
    if (!pixels || !start_films(&batch->scratch, &shot.view, SAMPLES * CLV_SHOT_WIDTH + 1,
                                SAMPLES * CLV_SHOT_HEIGHT + 1, films, FILMS))
        return;
    draw_item(take->report, item, films);
    draw_surroundings(take, item, &films[SURROUNDINGS]);
    develop(take->report, item, films, pixels);
    shot.png = clv_png(&batch->arena, CLV_SHOT_WIDTH, CLV_SHOT_HEIGHT, 3, pixels);
    CLV_YIELD(batch, shot);
}

static void take_all(void *user) {
    enum { SHOTS_PER_TASK = 4 };
    photographer *take = user;
    CLV_COLLECT(take->arena, take->shots, take->report->item_count, SHOTS_PER_TASK, take_shot, take);
}

bool clv_take_shots(clv_arena *arena, const clv_clash_report *report, uint32_t threads,
                    const clv_shot **shots) {
    photographer take = {report, .arena = arena};
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, report->element_count);
    for (uint32_t i = 0; boxes && i < report->element_count; i++)
        boxes[i] = clv_widen_box(report->elements[i].bounds);
    if (!boxes || !clv_box_index_build(arena, boxes, report->element_count, &take.index)) return false;
    clv_run_with_threads(threads, take_all, &take);
    *shots = take.shots.at;
    return !arena->exhausted && take.shots.count == report->item_count;
}
