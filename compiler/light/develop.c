/* Turns a face's layers of light into bytes, and mends the luxels that could not be sampled. */
#include "base/bits.h"
#include "base/text.h"
#include "light/canvas.h"

#include <string.h>

/* A style whose brightest byte is lower is not worth a warning when it is dropped. */
enum { NOTICEABLE = 8 };

/* Bytes round down, as in other compilers, but not for a hair. */
#define ROUNDING (1.0f / 64)

/* A caster between two luxels is a wall if it also reaches this far up and to one side. */
#define WALL_SIZE 24.0f

typedef struct {
    uint32_t style, peak;
    uint64_t total;
    uint8_t *rgb;
} picture;

static clv_vec3 minlight_of(const clv_patches *patches, uint32_t face) {
    const clv_face_rules *rules = patches->at[face].rules;
    for (size_t i = 0; i < CLV_COUNT_OF(rules->without_minlight); i++)
        if (rules->without_minlight[i] &&
            (strcmp(rules->without_minlight[i], "*") == 0 ||
             clv_same_name(rules->without_minlight[i], clv_patch_texture(patches, face))))
            return (clv_vec3){0};
    return rules->minlight;
}

CLV_HOT vec8 brighter(vec8 a, vec8 b) {
    return (vec8){clv_max8(a.x, b.x), clv_max8(a.y, b.y), clv_max8(a.z, b.z)};
}

/* Scales all channels down together, which keeps the hue. */
CLV_HOT vec8 capped(vec8 light, float cap) {
    return scaled8(light, clv_min8(cap / clv_max8(clv_max8(light.x, light.y), light.z), clv_splat(1)));
}

CLV_HOT vec8 exposed(const clv_light_settings *settings, const clv_face_rules *rules, vec8 light) {
    light = (vec8){clamp8(light.x, 0, VAST), clamp8(light.y, 0, VAST), clamp8(light.z, 0, VAST)};
    if (rules->saturation < 1) {
        const clv_f8 grey = clv_max8(clv_max8(light.x, light.y), light.z);
        light = along8((vec8){grey, grey, grey}, minus8(light, (vec8){grey, grey, grey}),
                       clv_splat(rules->saturation));
    }
    if (rules->maxlight < INFINITY) light = capped(light, 2 * rules->maxlight);
    light = scaled8(light, clv_splat(settings->range));
    clv_f8 *const channels[] = {&light.x, &light.y, &light.z};
    for (uint32_t i = 0; settings->gamma != 1 && i < 3 * 8; i++)
        (*channels[i / 8])[i % 8] =
            UINT8_MAX * fminf(powf((*channels[i / 8])[i % 8] / UINT8_MAX, 1 / settings->gamma), VAST);
    return capped(light, UINT8_MAX);
}

static picture develop_style(clv_painter *painter, const clv_canvas *canvas, uint32_t style) {
    const clv_lighting *job = painter->job;
    const vec8 *layers[CLV_SUBTRACTS + 1] = {0};
    CLV_EACH (const clv_layer, layer, canvas->layers)
        if (layer->style == style) layers[layer->effect] = layer->light;
    const vec8 minlight = splat3(style ? (clv_vec3){0} : minlight_of(&job->patches, canvas->face));
    picture made = {.style = style,
                    .rgb = CLV_ALLOC(&painter->scratch, uint8_t, (size_t)3 * canvas->width * canvas->height)};
    for (uint32_t packet = 0; made.rgb && packet < canvas->packet_count; packet++) {
        vec8 light = scaled8(minlight,
                             clv_select8(mask_of(canvas->open[packet]),
                                         CLV_WIDE(clv_cleanness)(canvas, packet, job->settings.minlight_dirt),
                                         clv_splat(1)));
        if (layers[CLV_ADDS]) light = brighter(light, layers[CLV_ADDS][packet]);
        if (layers[CLV_RAISES_TO]) light = brighter(light, layers[CLV_RAISES_TO][packet]);
        if (layers[CLV_SUBTRACTS]) light = minus8(light, layers[CLV_SUBTRACTS][packet]);
        light = exposed(&job->settings, job->patches.at[canvas->face].rules, light);
        const clv_i8 red = __builtin_convertvector(light.x + ROUNDING, clv_i8),
                     green = __builtin_convertvector(light.y + ROUNDING, clv_i8),
                     blue = __builtin_convertvector(light.z + ROUNDING, clv_i8);
        for (uint32_t lane = 0; lane < 8 && canvas->luxels[packet][lane] != CLV_NONE; lane++) {
            uint8_t *rgb = made.rgb + (size_t)3 * canvas->luxels[packet][lane];
            rgb[0] = (uint8_t)red[lane];
            rgb[1] = (uint8_t)green[lane];
            rgb[2] = (uint8_t)blue[lane];
            const uint32_t grey = clv_grey(rgb);
            made.total += grey;
            made.peak = grey > made.peak ? grey : made.peak;
        }
    }
    return made;
}

/* ---- mending ---- */

static bool has_wall_between(const clv_lighting *job, const clv_canvas *canvas, uint32_t a, uint32_t b) {
    const uint32_t face = canvas->face;
    const clv_vec3 from = clv_lane_point(canvas, a), way = along(clv_lane_point(canvas, b), from, -1);
    if (!CLV_WIDE(clv_is_barred)(job, face, from, way)) return false;
    const clv_vec3 up = clv_narrow(job->patches.at[face].plane.normal),
                   side = clv_narrow(clv_unit(clv_widen(cross(up, way))));
    return CLV_WIDE(clv_is_barred)(job, face, along(from, up, WALL_SIZE), way) &&
           (CLV_WIDE(clv_is_barred)(job, face, along(from, side, WALL_SIZE), way) ||
            CLV_WIDE(clv_is_barred)(job, face, along(from, side, -WALL_SIZE), way));
}

/* Where a face runs on under a wall or door that is thinner than a luxel, an engine would blend
 * the light of one side into the other. The brighter luxel takes the darker's value. */
static void stop_leaks(const clv_painter *painter, const clv_canvas *canvas, const uint32_t *lanes,
                       uint8_t *rgb) {
    const uint32_t width = canvas->width, luxels = width * canvas->height;
    for (uint32_t a = 0, column = 0; a < luxels; a++, column = clv_next(column, width)) {
        const uint32_t neighbours[] = {column + 1 < width ? a + 1 : a, a + width < luxels ? a + width : a};
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t b = neighbours[i], grey_a = clv_grey(rgb + (size_t)3 * a),
                           grey_b = clv_grey(rgb + (size_t)3 * b);
            const uint32_t low = grey_a < grey_b ? grey_a : grey_b, high = grey_a + grey_b - low;
            if (high <= 2 * low + NOTICEABLE || lanes[a] == CLV_NONE || lanes[b] == CLV_NONE ||
                !has_wall_between(painter->job, canvas, lanes[a], lanes[b]))
                continue;
            memcpy(rgb + (size_t)3 * (grey_a < grey_b ? b : a), rgb + (size_t)3 * (grey_a < grey_b ? a : b),
                   3);
        }
    }
}

/* Spreads the open luxels over the buried ones, nearest first. The darkest neighbour wins, so that
 * light does not pass under what buries them. */
static void fill_buried(clv_arena *scratch, const clv_canvas *canvas, const uint32_t *lanes, uint8_t *rgb) {
    const uint32_t luxels = canvas->width * canvas->height;
    uint32_t *queue = CLV_ALLOC(scratch, uint32_t, luxels), *rings = CLV_ALLOC(scratch, uint32_t, luxels),
             count = 0;
    for (uint32_t i = 0; queue && rings && i < luxels; i++) {
        rings[i] = lanes[i] == CLV_NONE ? CLV_NONE : 0;
        if (!rings[i]) queue[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t from = queue[next];
        uint32_t neighbours[4];
        clv_luxel_neighbours(canvas, from, neighbours);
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

/* ---- choosing styles ---- */

static int by_brightness(const void *first, const void *second) {
    const picture *a = first, *b = second;
    return a->total != b->total ? (a->total < b->total ? 1 : -1) : (int)a->style - (int)b->style;
}

static int by_style(const void *first, const void *second) {
    return (int)((const picture *)first)->style - (int)((const picture *)second)->style;
}

static void note_dropped(clv_arena *arena, const clv_canvas *canvas, const picture *dropped,
                         clv_lightmap *lightmap) {
    CLV_EACH (const clv_layer, layer, canvas->layers) {
        if (layer->style != dropped->style || dropped->peak < NOTICEABLE) continue;
        CLV_EACH (const uint32_t, entity, layer->entities) CLV_PUSH(arena, lightmap->dropped, *entity);
    }
}

void CLV_WIDE(clv_develop)(clv_painter *painter, const clv_canvas *canvas, clv_arena *arena,
                           clv_lightmap *lightmap) {
    if (!canvas->width) return;
    uint32_t open_count = 0, count = 0;
    for (uint32_t i = 0; i < canvas->packet_count; i++) open_count += clv_count_bits(canvas->open[i]);
    const uint32_t *lanes = CLV_WIDE(clv_lanes_of_luxels)(&painter->scratch, canvas),
                   luxels = canvas->width * canvas->height;
    picture *pictures = CLV_ALLOC(&painter->scratch, picture, (size_t)canvas->layers.count + 1);
    if (!lanes || !pictures) return;
    uint64_t styles[(CLV_NO_STYLE + 1) / 64] = {1};
    CLV_EACH (const clv_layer, layer, canvas->layers) clv_set_bit(styles, layer->style);
    /* Engines draw a liquid that has no lightmap at full brightness, and a wall black. */
    const bool needs_one = painter->job->patches.at[canvas->face].surface == CLV_SURFACE_LIQUID;
    CLV_EACH_BIT (style, w, CLV_COUNT_OF(styles), styles[w]) {
        pictures[count] = develop_style(painter, canvas, style);
        count += pictures[count].peak || (!style && needs_one);
    }
    if (count > CLV_FACE_STYLES) {
        clv_sort(pictures, count, sizeof *pictures, by_brightness);
        while (count > CLV_FACE_STYLES) note_dropped(arena, canvas, &pictures[--count], lightmap);
        clv_sort(pictures, count, sizeof *pictures, by_style);
    }
    lightmap->luxels = luxels;
    lightmap->buried = !open_count;
    lightmap->rgb = CLV_ALLOC(arena, uint8_t, (size_t)3 * luxels * count);
    for (uint32_t i = 0; lightmap->rgb && !painter->scratch.exhausted && i < count; i++) {
        stop_leaks(painter, canvas, lanes, pictures[i].rgb);
        if (open_count < luxels) fill_buried(&painter->scratch, canvas, lanes, pictures[i].rgb);
        memcpy(lightmap->rgb + (size_t)3 * luxels * i, pictures[i].rgb, (size_t)3 * luxels);
        lightmap->styles[lightmap->style_count++] = (uint8_t)pictures[i].style;
    }
}
