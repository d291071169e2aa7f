#include "render/light_pages.h"

#include "level/lightmaps.h"
#include "render/bitmaps.h"

typedef struct {
    uint32_t width, height, channels;
    const uint8_t *bytes; /* or NULL */
} page_pixels;

static page_pixels pixels_of(const clv_level *level, const clv_looks *looks, uint32_t page) {
    const clv_light_page_info own = clv_level_light_page(level, page);
    if (own.rgb || !looks || page >= looks->light_page_count)
        return (page_pixels){own.width, own.height, 3, own.rgb};
    const clv_bitmap image = clv_looks_image(looks, looks->light_pages[page]);
    return (page_pixels){image.width, image.height, 4, image.rgba};
}

bool clv_has_light_page(const clv_level *level, const clv_looks *looks, uint32_t page) {
    return pixels_of(level, looks, page).bytes != NULL;
}

bool clv_page_grid_plan(clv_arena *arena, const clv_level *level, const clv_looks *looks,
                        clv_page_grid *grid) {
    const clv_level_info info = clv_level_describe(level);
    *grid = (clv_page_grid){1, 1, 1, 1, CLV_ALLOC(arena, uint32_t, info.light_pages), info.light_pages};
    if (!grid->cells) return false;
    for (uint32_t page = 0; page < grid->page_count; page++) grid->cells[page] = CLV_NONE;
    uint32_t used = 0;
    for (uint32_t surface = 0; surface < info.draw_surfaces; surface++) {
        const uint32_t page = clv_level_draw_surface(level, surface).light_page;
        const page_pixels pixels = pixels_of(level, looks, page);
        if (!pixels.bytes || grid->cells[page] != CLV_NONE) continue;
        grid->cells[page] = used++;
        if (grid->width < pixels.width) grid->width = pixels.width;
        if (grid->height < pixels.height) grid->height = pixels.height;
    }
    while ((uint64_t)grid->columns * grid->rows < used)
        ++*((uint64_t)grid->columns * grid->width <= (uint64_t)grid->rows * grid->height ? &grid->columns
                                                                                         : &grid->rows);
    return true;
}

void clv_brighten(const uint8_t stored[3], uint32_t full_light, uint8_t rgb[3]) {
    const uint32_t most = clv_brightest(stored);
    const uint32_t scale = most < full_light ? (256u << 16) / full_light : (255u << 16) / most + 1;
    for (size_t i = 0; i < 3; i++) rgb[i] = (uint8_t)(stored[i] * scale >> 16);
}

void clv_paint_light_page(const clv_level *level, const clv_looks *looks, const clv_page_grid *grid,
                          uint32_t page, uint8_t *corner) {
    const page_pixels from = pixels_of(level, looks, page);
    const uint32_t full_light = clv_level_conventions(level).full_light;
    for (size_t y = 0; from.bytes && y < grid->height; y++) {
        const uint8_t *row = from.bytes + y * from.height / grid->height * from.width * from.channels;
        uint8_t *rgba = corner + 4 * y * grid->columns * grid->width;
        for (size_t x = 0; x < grid->width; x++, rgba += 4) {
            const size_t column = from.width == grid->width ? x : x * from.width / grid->width;
            clv_brighten(row + column * from.channels, full_light, rgba);
            rgba[3] = UINT8_MAX;
        }
    }
}
