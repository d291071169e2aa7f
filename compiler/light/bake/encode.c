#include "light/bake/encode.h"

#include "base/bits.h"
#include "base/text.h"

#include <string.h>

/* One style of a lightmap. */
typedef struct {
    uint32_t style;
    uint32_t peak;  /* the greatest of its grey bytes */
    uint64_t total; /* their sum */
    uint8_t *rgb;
} style_image;

static clv_vec3 minlight_of(const clv_lit_faces *lit_faces, uint32_t face) {
    const clv_face_rules *rules = lit_faces->at[face].rules;
    for (size_t i = 0; i < CLV_COUNT_OF(rules->without_minlight); i++)
        if (rules->without_minlight[i] &&
            (strcmp(rules->without_minlight[i], "*") == 0 ||
             clv_same_name(rules->without_minlight[i], lit_faces->at[face].material->name)))
            return (clv_vec3){0};
    return rules->minlight;
}

/* Scales all channels down together, which keeps the hue. */
CLV_HOT vec8 capped(vec8 light, float cap) {
    return scaled8(light, clv_min8(cap / clv_max8(clv_max8(light.x, light.y), light.z), clv_splat(1)));
}

CLV_HOT clv_f8 with_gamma(clv_f8 channel, float gamma) {
    for (uint32_t lane = 0; lane < 8; lane++)
        channel[lane] = UINT8_MAX * fminf(powf(channel[lane] / UINT8_MAX, 1 / gamma), VAST);
    return channel;
}

/* From the units of the `light` key to those of a byte. */
CLV_HOT vec8 tone_mapped(const clv_light_settings *settings, const clv_face_rules *rules, vec8 light) {
    light = (vec8){clamp8(light.x, 0, VAST), clamp8(light.y, 0, VAST), clamp8(light.z, 0, VAST)};
    if (rules->saturation < 1) {
        const clv_f8 grey = clv_max8(clv_max8(light.x, light.y), light.z);
        light = along8((vec8){grey, grey, grey}, minus8(light, (vec8){grey, grey, grey}),
                       clv_splat(rules->saturation));
    }
    if (rules->maxlight < INFINITY) light = capped(light, 2 * rules->maxlight);
    light = scaled8(light, clv_splat(settings->range));
    if (settings->gamma != 1)
        light = (vec8){with_gamma(light.x, settings->gamma), with_gamma(light.y, settings->gamma),
                       with_gamma(light.z, settings->gamma)};
    return capped(light, UINT8_MAX);
}

static style_image encode_style(clv_light_worker *worker, const clv_light_buffer *buffer, uint32_t style) {
    const clv_lighting *job = worker->job;
    const vec8 *layers[CLV_SUBTRACTS + 1] = {0};
    CLV_EACH (const clv_layer, layer, buffer->layers)
        if (layer->style == style) layers[layer->effect] = layer->light;
    const vec8 minlight = splat3(style ? (clv_vec3){0} : minlight_of(&job->lit_faces, buffer->face));
    style_image made = {.style = style,
                        .rgb =
                            CLV_ALLOC(&worker->scratch, uint8_t, (size_t)3 * buffer->width * buffer->height)};
    for (uint32_t packet = 0; made.rgb && packet < buffer->packet_count; packet++) {
        const clv_f8 dirt = CLV_WIDE(clv_dirt_factor)(buffer, packet, job->settings.minlight_dirt);
        vec8 light = scaled8(minlight, clv_select8(mask_of(buffer->open[packet]), dirt, clv_splat(1)));
        if (layers[CLV_ADDS]) light = max3(light, layers[CLV_ADDS][packet]);
        if (layers[CLV_RAISES_TO]) light = max3(light, layers[CLV_RAISES_TO][packet]);
        if (layers[CLV_SUBTRACTS]) light = minus8(light, layers[CLV_SUBTRACTS][packet]);
        light = tone_mapped(&job->settings, job->lit_faces.at[buffer->face].rules, light);
        const clv_i8 red = clv_truncate8(light.x + CLV_BYTE_ROUNDING),
                     green = clv_truncate8(light.y + CLV_BYTE_ROUNDING),
                     blue = clv_truncate8(light.z + CLV_BYTE_ROUNDING);
        for (uint32_t lane = 0; lane < 8 && buffer->luxels[packet][lane] != CLV_NONE; lane++) {
            uint8_t *rgb = made.rgb + (size_t)3 * buffer->luxels[packet][lane];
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

/* ---- choosing styles ---- */

static int by_brightness(const void *first, const void *second) {
    const style_image *a = first, *b = second;
    return a->total != b->total ? (a->total < b->total ? 1 : -1) : (int)a->style - (int)b->style;
}

static int by_style(const void *first, const void *second) {
    return (int)((const style_image *)first)->style - (int)((const style_image *)second)->style;
}

static void note_dropped(clv_arena *arena, const clv_light_buffer *buffer, const style_image *dropped,
                         clv_baked_lightmap *lightmap) {
    CLV_EACH (const clv_layer, layer, buffer->layers) {
        if (layer->style != dropped->style || dropped->peak < CLV_NOTICEABLE_BYTE) continue;
        CLV_EACH (const uint32_t, entity, layer->entities) CLV_PUSH(arena, lightmap->dropped, *entity);
    }
}

void CLV_WIDE(clv_encode_lightmap)(clv_light_worker *worker, const clv_light_buffer *buffer, clv_arena *arena,
                                   clv_baked_lightmap *lightmap) {
    if (!buffer->width) return;
    uint32_t open_count = 0, count = 0;
    for (uint32_t i = 0; i < buffer->packet_count; i++) open_count += clv_count_bits(buffer->open[i]);
    const uint32_t *lanes = CLV_WIDE(clv_lanes_of_luxels)(&worker->scratch, buffer),
                   luxels = buffer->width * buffer->height;
    style_image *images = CLV_ALLOC(&worker->scratch, style_image, (size_t)buffer->layers.count + 1);
    if (!lanes || !images) return;
    uint64_t styles[(CLV_NO_STYLE + 1) / 64] = {1}; /* style 0 has the minimum light, even with no layer */
    CLV_EACH (const clv_layer, layer, buffer->layers) clv_set_bit(styles, layer->style);
    /* Engines draw a liquid that has no lightmap at full brightness, and a wall black. */
    const bool needs_one = worker->job->lit_faces.at[buffer->face].surface == CLV_SURFACE_LIQUID;
    CLV_EACH_BIT (style, w, CLV_COUNT_OF(styles), styles[w]) {
        images[count] = encode_style(worker, buffer, style);
        count += images[count].peak || (!style && needs_one);
    }
    if (count > CLV_FACE_STYLES) {
        clv_sort(images, count, sizeof *images, by_brightness);
        while (count > CLV_FACE_STYLES) note_dropped(arena, buffer, &images[--count], lightmap);
        clv_sort(images, count, sizeof *images, by_style);
    }
    lightmap->luxels = luxels;
    lightmap->buried = !open_count;
    lightmap->rgb = CLV_ALLOC(arena, uint8_t, (size_t)3 * luxels * count);
    for (uint32_t i = 0; lightmap->rgb && !worker->scratch.exhausted && i < count; i++) {
        CLV_WIDE(clv_stop_light_leaks)(worker->job, buffer, lanes, images[i].rgb);
        if (open_count < luxels) CLV_WIDE(clv_dilate)(&worker->scratch, buffer, lanes, images[i].rgb);
        memcpy(lightmap->rgb + (size_t)3 * luxels * i, images[i].rgb, (size_t)3 * luxels);
        lightmap->styles[lightmap->style_count++] = (uint8_t)images[i].style;
    }
}
