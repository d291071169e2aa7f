/* Tiles go onto shelves, the tallest first. A skyline packer saves little room on tens of thousands
 * of lightmaps, and takes longer than all the rest of opening a level. */
#include "render/atlas.h"

#include "base/array.h"

/* Pages grow past the usual size only for a large tile, or for very many. */
enum { SMALLEST_PAGE = 128, DEFAULT_PAGE = 1024 };

/* The tiles' area fills no more than these. OpenGL 3.3 promises 256, and packing may waste most of each. */
enum { MAX_FULL_PAGES = 64 };

static uint32_t page_size(const clv_atlas_rect *tiles, uint32_t count) {
    uint64_t area = 0;
    uint32_t size = SMALLEST_PAGE;
    for (uint32_t i = 0; i < count; i++) {
        area += (uint64_t)tiles[i].width * tiles[i].height;
        if (size < tiles[i].width) size = tiles[i].width;
        if (size < tiles[i].height) size = tiles[i].height;
    }
    while ((size < DEFAULT_PAGE && area > (uint64_t)size * size) ||
           area > MAX_FULL_PAGES * (uint64_t)size * size)
        size += SMALLEST_PAGE;
    return size;
}

bool clv_atlas_pack(clv_arena *arena, clv_atlas_rect *tiles, uint32_t count, clv_atlas *atlas) {
    uint64_t *order = CLV_ALLOC(arena, uint64_t, count);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++) order[i] = (uint64_t)tiles[i].height << 32 | i;
    if (!clv_sort_keys(arena, order, count)) return false;
    *atlas = (clv_atlas){.size = page_size(tiles, count), .pages = 1};
    uint32_t x = 0, y = 0, shelf_height = 0;
    for (uint32_t i = count; i--;) {
        clv_atlas_rect *tile = &tiles[(uint32_t)order[i]];
        if (x + tile->width > atlas->size) {
            y += shelf_height;
            x = shelf_height = 0;
        }
        if (y + tile->height > atlas->size) {
            atlas->pages++;
            x = y = shelf_height = 0;
        }
        *tile = (clv_atlas_rect){tile->width, tile->height, x, y, atlas->pages - 1};
        x += tile->width;
        if (shelf_height < tile->height) shelf_height = tile->height;
    }
    return true;
}
