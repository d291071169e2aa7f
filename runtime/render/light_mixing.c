/* Light styles on the processor, for a renderer that samples a lightmap once. */
#include "level/lightmaps.h"
#include "render/buffers.h"

#include <string.h>

#define GREATEST_STRENGTH 65536.0 /* past the brightest that either form of luxel holds */

static double strength_of(const clv_atmosphere *atmosphere, uint8_t style) {
    return atmosphere ? clv_clamp(atmosphere->styles[style], 0, GREATEST_STRENGTH) : 1;
}

/* `before` may be NULL, for the atlas as it was made. */
static bool has_changed(const clv_light_tile *tile, const clv_atmosphere *now, const clv_atmosphere *before) {
    bool changed = !before && tile->layer_count > 1;
    for (uint32_t i = 0; i < tile->layer_count; i++)
        changed |= strength_of(now, tile->styles[i]) != strength_of(before, tile->styles[i]);
    return changed;
}

static clv_vec read_luxel(const uint8_t *luxel, bool is_hdr) {
    if (!is_hdr) return clv_xyz(luxel[0], luxel[1], luxel[2]);
    uint32_t packed = 0;
    memcpy(&packed, luxel, sizeof packed);
    return clv_widen(clv_unpack_hdr(packed));
}

static void write_luxel(uint8_t *luxel, bool is_hdr, clv_vec colour) {
    if (is_hdr)
        memcpy(luxel, &(uint32_t){clv_pack_hdr(clv_narrow(colour))}, sizeof(uint32_t));
    else
        for (size_t i = 0; i < 3; i++) luxel[i] = (uint8_t)clv_min(colour.at[i] + 0.5, UINT8_MAX);
}

static void mix_tile(const clv_light_atlas *atlas, const uint8_t *page, const clv_light_tile *tile,
                     const clv_atmosphere *now, uint8_t *rgba) {
    const clv_atlas_rect *place = &tile->place;
    double strengths[CLV_FACE_STYLES] = {0};
    for (uint32_t i = 0; i < tile->layer_count; i++) strengths[i] = strength_of(now, tile->styles[i]);
    for (size_t y = place->y; y < place->y + place->height; y++) {
        for (size_t x = place->x; x < place->x + place->width; x++) {
            const size_t at = 4 * (y * atlas->width + x);
            clv_vec sum = {0};
            for (size_t i = 0; i < tile->layer_count; i++)
                sum =
                    clv_along(sum, read_luxel(page + at + 4 * i * place->width, atlas->is_hdr), strengths[i]);
            write_luxel(rgba + at, atlas->is_hdr, sum);
        }
    }
}

clv_luxel_rect clv_buffers_mix_light(const clv_buffers *buffers, uint32_t page, const clv_atmosphere *now,
                                     const clv_atmosphere *before, uint8_t *rgba) {
    const clv_buffer_store *store = (const clv_buffer_store *)buffers;
    const clv_light_atlas *atlas = &buffers->light;
    if (page >= atlas->page_count) return (clv_luxel_rect){0};
    const size_t size = (size_t)4 * atlas->width * atlas->height;
    const uint8_t *own = atlas->rgba + page * size;
    if (!before) memcpy(rgba, own, size);
    clv_bounds changed = clv_no_bounds();
    for (uint32_t i = 0; i < store->tile_count; i++) {
        const clv_atlas_rect *place = &store->tiles[i].place;
        if (place->page != page || !has_changed(&store->tiles[i], now, before)) continue;
        mix_tile(atlas, own, &store->tiles[i], now, rgba);
        clv_bounds_add(&changed, clv_xyz(place->x, place->y, 0));
        clv_bounds_add(&changed, clv_xyz(place->x + place->width, place->y + place->height, 0));
    }
    if (!before) return (clv_luxel_rect){0, 0, atlas->width, atlas->height};
    if (clv_bounds_empty(&changed)) return (clv_luxel_rect){0};
    const clv_vec extent = clv_bounds_size(&changed);
    return (clv_luxel_rect){(uint32_t)changed.min.x, (uint32_t)changed.min.y, (uint32_t)extent.x,
                            (uint32_t)extent.y};
}
