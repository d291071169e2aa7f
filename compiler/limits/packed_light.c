#include "limits/packed_light.h"

#include "formats/common/format.h"

#include <cleave/engines.h>

enum { PAGE_SIZE = 128 };

typedef struct {
    uint8_t heights[PAGE_SIZE]; /* how far each column is filled */
    uint8_t lowest[PAGE_SIZE];  /* for each width, the lowest place when last sought; they only rise */
} light_page;

typedef struct {
    uint32_t width, height;
} luxel_size;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* A face takes room whether or not any light reaches it. */
static luxel_size room_for(const clv_level *level, uint32_t face) {
    const clv_face *found = &level->faces.at[face];
    const clv_surface surface = clv_face_material(level, found)->traits.surface;
    if (level->mappings.at[found->mapping].flags & CLV_MAPPING_UNLIT || surface == CLV_SURFACE_SKY ||
        surface == CLV_SURFACE_LIQUID)
        return (luxel_size){0};
    clv_lightmap lightmap;
    if (!clv_lay_out_lightmap(level, face, level->format->texels_per_luxel, &lightmap))
        return (luxel_size){CLV_MAX_LIGHTMAP, CLV_MAX_LIGHTMAP};
    return (luxel_size){lightmap.width, lightmap.height};
}

/* The lowest place, and of those the leftmost. The engine never tries the last one along. */
static bool place_lightmap(light_page *page, luxel_size size) {
    if (page->lowest[size.width] + size.height > PAGE_SIZE) return false;
    uint32_t lowest = PAGE_SIZE, left = 0;
    for (uint32_t x = 0; x + size.width < PAGE_SIZE; x++) {
        uint32_t top = 0;
        for (uint32_t i = 0; i < size.width && top < lowest; i++) top = larger(top, page->heights[x + i]);
        if (top >= lowest) continue;
        lowest = top;
        left = x;
    }
    page->lowest[size.width] = (uint8_t)lowest;
    if (lowest + size.height > PAGE_SIZE) return false;
    for (uint32_t i = 0; i < size.width; i++) page->heights[left + i] = (uint8_t)(lowest + size.height);
    return true;
}

/* Each lightmap goes into the first page that has room. */
clv_packed_light clv_pack_light_as_goldsrc(const clv_level *level) {
    light_page pages[CLV_MOST_PAGES_TRIED] = {0};
    clv_packed_light packed = {0};
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const luxel_size size = room_for(level, face);
        const uint32_t side = larger(size.width, size.height);
        packed.widest = larger(packed.widest, side);
        if (!side || side >= PAGE_SIZE || packed.pages == CLV_MOST_PAGES_TRIED) continue;
        uint32_t page = 0;
        while (!place_lightmap(&pages[page], size)) page++;
        packed.pages = larger(packed.pages, page + 1);
    }
    return packed;
}

/* ---- what each texture costs ---- */

typedef struct {
    uint64_t luxels;
    uint64_t of_costliest_mapping;
    uint32_t texture, faces, face; /* the last has that mapping */
} texture_cost;

static int costliest_first(const void *first, const void *second) {
    const texture_cost *a = first, *b = second;
    if (a->luxels != b->luxels) return a->luxels < b->luxels ? 1 : -1;
    return (a->texture > b->texture) - (a->texture < b->texture);
}

static void add_up(const clv_level *level, uint64_t *of_mappings, texture_cost *of_textures) {
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const luxel_size size = room_for(level, face);
        const uint32_t mapping = level->faces.at[face].mapping, luxels = size.width * size.height;
        const uint32_t texture = level->mappings.at[mapping].material;
        if (!luxels || texture >= level->materials.count) continue;
        texture_cost *cost = &of_textures[texture];
        cost->texture = texture;
        cost->luxels += luxels;
        cost->faces++;
        of_mappings[mapping] += luxels;
        if (of_mappings[mapping] <= cost->of_costliest_mapping) continue;
        cost->of_costliest_mapping = of_mappings[mapping];
        cost->face = face;
    }
}

uint32_t clv_level_light_costs(const clv_level *level, clv_light_cost *costs, uint32_t capacity) {
    if (level->dialect != CLV_DIALECT_HALF_LIFE) return 0;
    clv_arena scratch = {0};
    uint64_t *of_mappings = CLV_ZEROED(&scratch, uint64_t, level->mappings.count);
    texture_cost *of_textures = CLV_ZEROED(&scratch, texture_cost, level->materials.count);
    uint32_t count = 0;
    if (of_mappings && of_textures) {
        add_up(level, of_mappings, of_textures);
        clv_sort(of_textures, level->materials.count, sizeof *of_textures, costliest_first);
        for (; count < capacity && count < level->materials.count && of_textures[count].luxels; count++) {
            const texture_cost *cost = &of_textures[count];
            costs[count] =
                (clv_light_cost){cost->texture, cost->faces, (float)cost->luxels / (PAGE_SIZE * PAGE_SIZE),
                                 clv_level_face(level, cost->face).source_line};
        }
    }
    clv_arena_free(&scratch);
    return count;
}
