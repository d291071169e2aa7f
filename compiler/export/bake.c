/* Each piece gets a chart: its part of its lightmap, enlarged until it has as many texels as its picture has
 * there, or as many as the budget allows. */
#include "base/text.h"
#include "export/light.h"
#include "export/picture.h"
#include "render/atlas.h"
#include "support/png_writer.h"

#include <float.h>

enum {
    MARGIN = 2, /* texels around a chart, for filters to reach into */
    LARGEST_CHART = 2048,
    LEAST_DETAIL = 2, /* texels to a luxel, for a picture that has fewer */
    MOST_TAPS = 4,    /* along a texel's side, each for two of the picture's */
};

/* A triangle's weights and its place in the picture, as linear functions of (x y 1) in luxels. */
typedef struct {
    clv_vec weights[3], st[2];
    clv_bounds bounds;
    double area;
} chart_triangle;

typedef struct {
    clv_export_piece *piece;
    const clv_export_picture *picture;
    chart_triangle largest;
    clv_bounds luxels;
    double detail[2];           /* the picture's texels to a luxel */
    double scale[2], corner[2]; /* the chart's texels to a luxel, and its first in those */
} baked_chart;

typedef struct {
    clv_export_job *job;
    clv_arena arena;
    CLV_ARRAY(baked_chart) charts;
    clv_export_picture *pictures; /* one for each texture; no pixels until it is used */
    uint8_t **light_pages;
} light_baker;

static clv_vec luxel_of(const clv_buffers *buffers, const clv_buffer_vertex *vertex) {
    return clv_xyz((double)vertex->light_s * buffers->light.width,
                   (double)vertex->light_t * buffers->light.height, 1);
}

/* Only its bounds are set where it has no area. */
static chart_triangle triangle_at(const clv_buffers *buffers, uint32_t first_index) {
    const clv_buffer_vertex *corners[3];
    clv_vec at[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = &buffers->vertices[buffers->indices[first_index + i]];
        at[i] = luxel_of(buffers, corners[i]);
    }
    chart_triangle made = {.bounds = clv_bounds_of(at, 3)};
    const double twice = clv_cross(clv_sub(at[1], at[0]), clv_sub(at[2], at[0])).z;
    if (!(fabs(twice) > CLV_ROUNDING)) return made;
    made.area = fabs(twice) / 2;
    for (uint32_t i = 0; i < 3; i++) {
        made.weights[i] = clv_scale(clv_cross(at[(i + 1) % 3], at[(i + 2) % 3]), 1 / twice);
        made.st[0] = clv_along(made.st[0], made.weights[i], corners[i]->s);
        made.st[1] = clv_along(made.st[1], made.weights[i], corners[i]->t);
    }
    return made;
}

static bool lies_on_page(const clv_light_atlas *atlas, const clv_bounds *luxels) {
    return luxels->min.x >= -1 && luxels->min.y >= -1 && luxels->max.x <= atlas->width + 1 &&
           luxels->max.y <= atlas->height + 1;
}

/* A piece whose lightmap is a line or a point has no room for a chart, and is lit at its vertices. */
static void add_chart(light_baker *bake, clv_export_piece *piece) {
    const clv_export_job *job = bake->job;
    clv_export_picture *picture = &bake->pictures[piece->texture];
    if (!picture->bitmap.rgba) *picture = clv_picture_of_texture(&bake->arena, job, piece->texture);
    baked_chart chart = {piece, picture, .luxels = clv_no_bounds()};
    for (uint32_t i = 0; i < piece->indices.count; i += 3) {
        const chart_triangle next = triangle_at(job->buffers, piece->indices.first + i);
        clv_bounds_join(&chart.luxels, next.bounds);
        if (next.area > chart.largest.area) chart.largest = next;
    }
    if (chart.largest.area == 0 || !lies_on_page(&job->buffers->light, &chart.luxels)) {
        piece->light = CLV_PIECE_VERTEX_LIT;
        return;
    }
    for (uint32_t axis = 0; axis < 2 && !picture->is_plain; axis++)
        chart.detail[axis] =
            clv_min(clv_length(clv_xyz(chart.largest.st[0].at[axis] * picture->bitmap.width,
                                       chart.largest.st[1].at[axis] * picture->bitmap.height, 0)),
                    LARGEST_CHART);
    if (!bake->light_pages[piece->page])
        bake->light_pages[piece->page] = clv_page_at_start(job, &bake->arena, piece->page);
    CLV_PUSH(&bake->arena, bake->charts, chart);
}

/* With at most so many texels to a luxel, so that the densest pictures lose their detail first. */
static clv_atlas_rect fit_chart(baked_chart *chart, double most) {
    uint32_t size[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double low = chart->luxels.min.at[axis], high = chart->luxels.max.at[axis];
        const double wanted = clv_min(clv_max(round(chart->detail[axis]), LEAST_DETAIL), most);
        chart->scale[axis] = clv_min(wanted, (LARGEST_CHART - 2 * MARGIN - 2) / (high - low));
        chart->corner[axis] = floor(low * chart->scale[axis]) - MARGIN;
        size[axis] = (uint32_t)(ceil(high * chart->scale[axis]) + MARGIN - chart->corner[axis]);
    }
    return (clv_atlas_rect){.width = size[0], .height = size[1]};
}

/* No chart gets fewer texels than its lightmap has. */
static double choose_detail(light_baker *bake) {
    uint32_t fits = 1, too_much = LARGEST_CHART + 1;
    while (fits + 1 < too_much) {
        const uint32_t tried = (fits + too_much) / 2;
        double texels = 0;
        CLV_EACH (baked_chart, chart, bake->charts) {
            const clv_atlas_rect size = fit_chart(chart, tried);
            texels += (double)size.width * size.height;
        }
        *(texels <= bake->job->options->baked_texels ? &fits : &too_much) = tried;
    }
    return fits;
}

/* Adds a bilinear sample of a repeating picture, at a place in texels. */
static void add_sample(clv_bitmap from, double x, double y, float weight, float sum[4]) {
    const double place[2] = {x - 0.5, y - 0.5};
    const uint32_t size[2] = {from.width, from.height};
    uint32_t first[2];
    float part[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double within =
            clv_clamp(place[axis] - size[axis] * floor(place[axis] / size[axis]), 0, size[axis]);
        first[axis] = within < size[axis] ? (uint32_t)within : size[axis] - 1;
        part[axis] = (float)(within - first[axis]);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const size_t column = first[0] + i % 2 < size[0] ? first[0] + i % 2 : 0,
                     row = first[1] + i / 2 < size[1] ? first[1] + i / 2 : 0;
        const float share = weight * (i % 2 ? part[0] : 1 - part[0]) * (i / 2 ? part[1] : 1 - part[1]);
        for (size_t channel = 0; channel < 4; channel++)
            sum[channel] += share * (float)from.rgba[4 * (row * size[0] + column) + channel];
    }
}

/* As the renderer shades a pixel. */
static void paint_texel(const light_baker *bake, const baked_chart *chart, const chart_triangle *by,
                        clv_vec at, uint8_t *rgba) {
    const clv_light_atlas *atlas = &bake->job->buffers->light;
    const clv_bitmap picture = chart->picture->bitmap;
    float light[4] = {0}, colour[4] = {0}, glow = 0;
    add_sample((clv_bitmap){atlas->width, atlas->height, bake->light_pages[chart->piece->page]},
               clv_clamp(at.x, chart->luxels.min.x, chart->luxels.max.x),
               clv_clamp(at.y, chart->luxels.min.y, chart->luxels.max.y), 1 / (float)atlas->full_light,
               light);
    uint32_t taps[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        taps[axis] = (uint32_t)clv_clamp(ceil(chart->detail[axis] / chart->scale[axis] / 2), 1, MOST_TAPS);
    const float weight = 1 / (float)(taps[0] * taps[1]);
    for (uint32_t i = 0; i < taps[0] * taps[1]; i++) {
        const uint32_t column = i % taps[0], row = i / taps[0];
        const clv_vec tap = clv_xyz(at.x + ((column + 0.5) / taps[0] - 0.5) / chart->scale[0],
                                    at.y + ((row + 0.5) / taps[1] - 0.5) / chart->scale[1], 1);
        const double s = clv_dot(by->st[0], tap), t = clv_dot(by->st[1], tap);
        add_sample(picture, s * picture.width, t * picture.height, weight, colour);
        if (!chart->picture->glow) continue;
        const size_t x = (size_t)clv_clamp((s - floor(s)) * picture.width, 0, picture.width - 1),
                     y = (size_t)clv_clamp((t - floor(t)) * picture.height, 0, picture.height - 1);
        glow += weight * (float)chart->picture->glow[y * picture.width + x] / UINT8_MAX;
    }
    for (size_t channel = 0; channel < 4; channel++) {
        const float factor = channel < 3 ? light[channel] + glow * (1 - light[channel]) : 1;
        rgba[channel] = (uint8_t)clv_min(colour[channel] * factor + 0.5, UINT8_MAX);
    }
}

typedef struct {
    uint8_t *rgba;   /* at the chart's first texel */
    uint32_t stride; /* in texels */
    clv_atlas_rect place;
    float *depths; /* how far inside its triangle each texel is; NULL for a flat piece */
} chart_canvas;

/* On a curved piece, a triangle takes the texels near it that it has more claim to than any before it. */
static void paint_triangle(const light_baker *bake, const baked_chart *chart, const chart_triangle *by,
                           const chart_canvas *onto) {
    const uint32_t size[2] = {onto->place.width, onto->place.height};
    uint32_t low[2] = {0, 0}, high[2] = {size[0], size[1]};
    for (uint32_t axis = 0; axis < 2 && onto->depths; axis++) {
        const double scale = chart->scale[axis], corner = chart->corner[axis];
        low[axis] = (uint32_t)clv_clamp(by->bounds.min.at[axis] * scale - corner - MARGIN, 0, size[axis]);
        high[axis] =
            (uint32_t)clv_clamp(by->bounds.max.at[axis] * scale - corner + MARGIN + 1, 0, size[axis]);
    }
    for (size_t y = low[1]; y < high[1]; y++) {
        for (size_t x = low[0]; x < high[0]; x++) {
            const clv_vec at = clv_xyz((chart->corner[0] + (double)x + 0.5) / chart->scale[0],
                                       (chart->corner[1] + (double)y + 0.5) / chart->scale[1], 1);
            if (onto->depths) {
                const float depth =
                    (float)clv_min(clv_dot(by->weights[0], at),
                                   clv_min(clv_dot(by->weights[1], at), clv_dot(by->weights[2], at)));
                if (depth <= onto->depths[y * size[0] + x]) continue;
                onto->depths[y * size[0] + x] = depth;
            }
            paint_texel(bake, chart, by, at, onto->rgba + 4 * (y * onto->stride + x));
        }
    }
}

static void paint_chart(light_baker *bake, const baked_chart *chart, chart_canvas onto) {
    if (chart->piece->is_flat) {
        paint_triangle(bake, chart, &chart->largest, &onto);
        return;
    }
    const clv_mark mark = clv_arena_mark(&bake->arena);
    const size_t count = (size_t)onto.place.width * onto.place.height;
    onto.depths = CLV_ALLOC(&bake->arena, float, count);
    for (size_t i = 0; onto.depths && i < count; i++) onto.depths[i] = -FLT_MAX;
    for (uint32_t i = 0; onto.depths && i < chart->piece->indices.count; i += 3) {
        const chart_triangle next = triangle_at(bake->job->buffers, chart->piece->indices.first + i);
        if (next.area > 0) paint_triangle(bake, chart, &next, &onto);
    }
    clv_arena_rewind(&bake->arena, mark);
}

static void place_piece(const light_baker *bake, const baked_chart *chart, const clv_atlas_rect *place,
                        uint32_t size) {
    const clv_light_atlas *atlas = &bake->job->buffers->light;
    clv_export_piece *piece = chart->piece;
    for (uint32_t axis = 0; axis < 2; axis++) {
        piece->baked_scale[axis] = (axis ? atlas->height : atlas->width) * chart->scale[axis] / size;
        piece->baked_offset[axis] = ((axis ? place->y : place->x) - chart->corner[axis]) / size;
    }
    piece->material = bake->job->mesh.materials.count;
    piece->is_baked = true;
}

static void add_page(clv_export_mesh *mesh, const uint8_t *rgba, uint32_t size, clv_export_alpha alpha) {
    const bool is_opaque = alpha == CLV_EXPORT_OPAQUE;
    const clv_export_image image = {clv_text_format(&mesh->arena, "baked.%u", mesh->images.count),
                                    is_opaque ? clv_jpeg(&mesh->arena, size, size, 4, rgba)
                                              : clv_png(&mesh->arena, size, size, 4, rgba),
                                    is_opaque ? CLV_IMAGE_JPEG_PAGE : CLV_IMAGE_PAGE};
    CLV_PUSH(&mesh->arena, mesh->materials,
             (clv_export_material){image.name, mesh->images.count, CLV_NONE, .alpha = alpha});
    CLV_PUSH(&mesh->arena, mesh->images, image);
}

/* A material has one kind of alpha, so each kind has its own pages. */
static void bake_pages(light_baker *bake, clv_export_alpha alpha, double detail) {
    clv_indices chosen = {0};
    CLV_ARRAY(clv_atlas_rect) places = {0};
    for (uint32_t i = 0; i < bake->charts.count; i++)
        if (bake->charts.at[i].picture->alpha == alpha && CLV_PUSH(&bake->arena, chosen, i))
            CLV_PUSH(&bake->arena, places, fit_chart(&bake->charts.at[i], detail));
    clv_atlas atlas;
    if (!places.count || !clv_atlas_pack(&bake->arena, places.at, places.count, &atlas)) return;
    for (uint32_t page = 0; page < atlas.pages && !bake->arena.exhausted; page++) {
        const clv_mark mark = clv_arena_mark(&bake->arena);
        uint8_t *rgba = CLV_ZEROED(&bake->arena, uint8_t, (size_t)4 * atlas.size * atlas.size);
        for (uint32_t i = 0; rgba && i < places.count; i++) {
            const clv_atlas_rect *place = &places.at[i];
            if (place->page != page) continue;
            paint_chart(bake, &bake->charts.at[chosen.at[i]],
                        (chart_canvas){rgba + 4 * ((size_t)place->y * atlas.size + place->x), atlas.size,
                                       *place, NULL});
            place_piece(bake, &bake->charts.at[chosen.at[i]], place, atlas.size);
        }
        if (rgba) add_page(&bake->job->mesh, rgba, atlas.size, alpha);
        clv_arena_rewind(&bake->arena, mark);
    }
}

void clv_bake_light(clv_export_job *job) {
    light_baker bake = {.job = job};
    bake.pictures = CLV_ZEROED(&bake.arena, clv_export_picture, job->buffers->material_count);
    bake.light_pages = CLV_ZEROED(&bake.arena, uint8_t *, job->buffers->light.page_count + 1);
    CLV_EACH (clv_export_piece, piece, job->pieces)
        if (piece->light == CLV_PIECE_LIGHTMAPPED && !bake.arena.exhausted) add_chart(&bake, piece);
    const double detail = choose_detail(&bake);
    for (clv_export_alpha alpha = CLV_EXPORT_OPAQUE; alpha <= CLV_EXPORT_TRANSLUCENT && !bake.arena.exhausted;
         alpha++)
        bake_pages(&bake, alpha, detail);
    job->mesh.is_baked = true;
    clv_arena_retire(&bake.arena, &job->mesh.arena);
}
