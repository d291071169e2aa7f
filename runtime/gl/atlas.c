#include "gl/atlas.h"

#include <string.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_rect_pack.h>

/* Pages grow past the usual size only for a tile that needs it. */
enum { SMALLEST_PAGE = 128, USUAL_PAGE = 1024 };

static uint32_t page_size(const stbrp_rect *rects, uint32_t count, uint32_t unit) {
    uint64_t area = 0;
    uint32_t size = SMALLEST_PAGE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t width = (uint32_t)rects[i].w * unit, height = (uint32_t)rects[i].h * unit;
        area += (uint64_t)width * height;
        while (size < width || size < height) size *= 2;
    }
    /* OpenGL 3.3 promises 256 pages, and packing may waste most of each. */
    while ((size < USUAL_PAGE && area > (uint64_t)size * size) || area > 64 * (uint64_t)size * size)
        size *= 2;
    return size;
}

bool clv_atlas_pack(clv_arena *arena, clv_tile *tiles, uint32_t count, uint32_t border, clv_atlas *atlas) {
    const uint32_t unit = border ? border : 1;
    stbrp_rect *rects = CLV_ALLOC(arena, stbrp_rect, count);
    if (!rects) return false;
    for (uint32_t i = 0; i < count; i++)
        rects[i] = (stbrp_rect){.id = (int)i,
                                .w = (int)((tiles[i].width + 2 * border + unit - 1) / unit),
                                .h = (int)((tiles[i].height + 2 * border + unit - 1) / unit)};
    *atlas = (clv_atlas){.size = page_size(rects, count, unit), .border = border};
    const uint32_t units = atlas->size / unit;
    stbrp_node *nodes = CLV_ALLOC(arena, stbrp_node, units);
    if (!nodes) return false;
    do {
        stbrp_context context;
        stbrp_init_target(&context, (int)units, (int)units, nodes, (int)units);
        stbrp_pack_rects(&context, rects, (int)count);
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            clv_tile *tile = &tiles[rects[i].id];
            if (rects[i].was_packed)
                *tile = (clv_tile){tile->width, tile->height, (uint32_t)rects[i].x * unit + border,
                                   (uint32_t)rects[i].y * unit + border, atlas->pages};
            else
                rects[left++] = rects[i];
        }
        count = left;
        atlas->pages++;
    } while (count);
    atlas->rgba = CLV_ZEROED(arena, uint8_t, (size_t)4 * atlas->size * atlas->size * atlas->pages);
    return atlas->rgba != NULL;
}

void clv_atlas_fill(const clv_atlas *atlas, const clv_tile *tile, const uint8_t *pixels, size_t pixel_size) {
    const size_t border = atlas->border, width = tile->width, height = tile->height;
    for (size_t y = 0; width && height && y < height + 2 * border; y++) {
        const uint8_t *from = pixels + pixel_size * width * ((y + border * (height - 1)) % height);
        uint8_t *to =
            atlas->rgba +
            4 * (((size_t)tile->page * atlas->size + tile->y + y - border) * atlas->size + tile->x - border);
        for (size_t x = 0, source = border * (width - 1) % width; x < width + 2 * border; x++, to += 4) {
            memcpy(to, from + pixel_size * source, 3);
            to[3] = pixel_size == 4 ? from[4 * source + 3] : UINT8_MAX;
            source = source + 1 < width ? source + 1 : 0;
        }
    }
}
