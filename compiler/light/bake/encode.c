#include "light/bake/encode.h"

#include "base/bits.h"
#include "light/bake/minimum.h"
#include "light/bake/views.h"

#include <string.h>

/* One style of a lightmap. */
typedef struct {
    uint32_t style;
    uint32_t peak;  /* the greatest of its grey bytes */
    uint64_t total; /* their sum */
    clv_luxel_image image;
} style_image;

CLV_HOT clv_f8 toned(const clv_tone *tone, clv_f8 channel, float exponent) {
    if (exponent != 1)
        channel = tone->white * clv_min8(power8(channel / tone->white, exponent), clv_splat(VAST));
    return tone->limit > 0 ? channel : clv_min8(channel, clv_splat(UINT8_MAX));
}

vec8 CLV_WIDE(clv_tone_mapped)(const clv_light_settings *settings, const clv_face_rules *rules, vec8 light) {
    light = (vec8){clamp8(light.x, 0, VAST), clamp8(light.y, 0, VAST), clamp8(light.z, 0, VAST)};
    if (rules->saturation < 1) {
        const clv_f8 grey = clv_max8(clv_max8(light.x, light.y), light.z);
        light = along8((vec8){grey, grey, grey}, minus8(light, (vec8){grey, grey, grey}),
                       clv_splat(rules->saturation));
    }
    if (rules->maxlight < INFINITY) light = clv_capped(light, 2 * rules->maxlight);
    const clv_tone *tone = &settings->tone;
    const clv_vec3 gain = scaled(tone->gain, settings->range);
    light = (vec8){toned(tone, light.x * gain.x, tone->exponent.x),
                   toned(tone, light.y * gain.y, tone->exponent.y),
                   toned(tone, light.z * gain.z, tone->exponent.z)};
    return tone->limit > 0 && tone->limit < UINT8_MAX ? clv_capped(light, tone->limit) : light;
}

/* The layers of one style, by their effect. */
typedef struct {
    const vec8 *light[CLV_SUBTRACTS + 1];
    const clv_directed *directed;
    clv_vec3 minimum, ambient;
    float least; /* byte */
} style_layers;

CLV_HOT vec8 mixed_light(const clv_lighting *job, const clv_light_buffer *buffer, const style_layers *layers,
                         uint32_t packet) {
    const vec8 *const *parts = layers->light;
    const clv_f8 dirt = CLV_WIDE(clv_dirt_factor)(buffer, packet, job->settings.minlight_dirt);
    const vec8 minlight = job->lit_faces.at[buffer->face].rules->is_mottled
                              ? CLV_WIDE(clv_mottled)(layers->minimum, &buffer->points[packet])
                              : splat3(layers->minimum);
    vec8 light = scaled8(minlight, clv_select8(mask_of(buffer->open[packet]), dirt, clv_splat(1)));
    const vec8 ambient = splat3(layers->ambient);
    light = clv_above_minimum(&job->settings, light,
                              parts[CLV_ADDS] ? plus8(parts[CLV_ADDS][packet], ambient) : ambient);
    return parts[CLV_RAISES_TO] ? max3(light, parts[CLV_RAISES_TO][packet]) : light;
}

/* What has no direction of its own, as bounced and minimum light, comes along the normal. */
static vec8 direction_of(vec8 light, const clv_directed *directed, vec8 normals) {
    if (!directed) return normals;
    const clv_f8 rest = clv_max8(light.x + light.y + light.z - directed->light, clv_splat(0));
    const vec8 toward = along8(directed->toward, normals, rest);
    return select3(clv_less8(clv_splat(0), dots8(toward, toward)), toward, normals);
}

static void spread_lanes(const uint32_t luxels[8], vec8 values, clv_vec3 *image) {
    for (uint32_t lane = 0; lane < 8 && luxels[lane] != CLV_NONE; lane++)
        image[luxels[lane]] = lane3(&values, lane);
}

CLV_HOT void spread_bytes(const uint32_t luxels[8], vec8 light, style_image *made) {
    clv_i8 bytes[3];
    clv_round_to_bytes(light, bytes);
    for (uint32_t lane = 0; lane < 8 && luxels[lane] != CLV_NONE; lane++) {
        uint8_t *rgb = made->image.rgb + (size_t)3 * luxels[lane];
        for (uint32_t i = 0; i < 3; i++) rgb[i] = (uint8_t)bytes[i][lane];
        const uint32_t grey = clv_brightest(rgb);
        made->total += grey;
        made->peak = grey > made->peak ? grey : made->peak;
    }
}

/* Check the arena's `exhausted`. */
static clv_luxel_image new_image(clv_arena *arena, const clv_lighting *job, size_t luxels) {
    const clv_light_options *options = &job->context->options->light;
    return (clv_luxel_image){CLV_ALLOC(arena, uint8_t, 3 * luxels),
                             clv_wants_hdr(options) ? CLV_ALLOC(arena, clv_vec3, luxels) : NULL,
                             clv_wants_directions(options) ? CLV_ALLOC(arena, clv_vec3, luxels) : NULL};
}

static style_image encode_style(clv_light_worker *worker, const clv_light_buffer *buffer, uint32_t style) {
    const clv_lighting *job = worker->job;
    const clv_lit_face *lit = &job->lit_faces.at[buffer->face];
    const clv_light_view view = job->context->options->light.view;
    style_layers layers = {0};
    const clv_tone *tone = &job->settings.tone;
    if (!style && view == CLV_VIEW_LIGHT)
        layers = (style_layers){.minimum = CLV_WIDE(clv_minimum_of)(lit), tone->ambient, tone->least};
    CLV_EACH (const clv_layer, layer, buffer->layers) {
        if (layer->style != style) continue;
        layers.light[layer->effect] = layer->light;
        if (layer->directed) layers.directed = layer->directed;
    }
    style_image made = {.style = style,
                        .image = new_image(&worker->scratch, job, (size_t)buffer->width * buffer->height)};
    for (uint32_t packet = 0; !worker->scratch.exhausted && packet < buffer->packet_count; packet++) {
        const uint32_t *luxels = buffer->luxels[packet];
        vec8 light = mixed_light(job, buffer, &layers, packet);
        if (made.image.directions)
            spread_lanes(luxels,
                         direction_of(light, layers.directed ? &layers.directed[packet] : NULL,
                                      buffer->normals[packet]),
                         made.image.directions);
        if (layers.light[CLV_SUBTRACTS]) light = minus8(light, layers.light[CLV_SUBTRACTS][packet]);
        if (view == CLV_VIEW_EMITTERS) light = CLV_WIDE(clv_emitted_light)(job, buffer->face, light);
        light = clv_view_shows_light(view) ? CLV_WIDE(clv_tone_mapped)(&job->settings, lit->rules, light)
                                           : CLV_WIDE(clv_surface_view)(job, buffer, packet);
        light = max3(light, splat3((clv_vec3){layers.least, layers.least, layers.least}));
        if (made.image.colours) spread_lanes(luxels, light, made.image.colours);
        spread_bytes(luxels, plus8(light, splat3((clv_vec3){tone->rounding, tone->rounding, tone->rounding})),
                     &made);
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
    const clv_light_view view = worker->job->context->options->light.view;
    CLV_EACH (const clv_layer, layer, buffer->layers)
        if (clv_view_shows_light(view)) clv_set_bit(styles, layer->style);
    /* Engines draw a liquid that has no lightmap at full brightness, and a wall black. */
    const bool needs_one = worker->job->settings.game->fills_darkness ||
                           worker->job->lit_faces.at[buffer->face].surface == CLV_SURFACE_LIQUID;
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
    const clv_luxel_image all = new_image(arena, worker->job, (size_t)luxels * count);
    lightmap->rgb = all.rgb;
    lightmap->colours = all.colours;
    lightmap->directions = all.directions;
    for (size_t i = 0; !arena->exhausted && !worker->scratch.exhausted && i < count; i++) {
        const clv_luxel_image *image = &images[i].image;
        if (clv_view_shows_light(view)) CLV_WIDE(clv_stop_light_leaks)(worker->job, buffer, lanes, image);
        if (open_count < luxels && view != CLV_VIEW_OCCLUDED)
            CLV_WIDE(clv_dilate)(&worker->scratch, buffer, lanes, image);
        memcpy(all.rgb + 3 * i * luxels, image->rgb, (size_t)3 * luxels);
        if (all.colours) memcpy(all.colours + i * luxels, image->colours, luxels * sizeof *all.colours);
        if (all.directions)
            memcpy(all.directions + i * luxels, image->directions, luxels * sizeof *all.directions);
        lightmap->styles[lightmap->style_count++] = (uint8_t)images[i].style;
    }
}
