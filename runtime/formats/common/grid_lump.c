#include "formats/common/grid_lump.h"

#include "base/error.h"

#include <string.h>

enum {
    IN_SOLID = 0xff, /* as a point's count of styles */
    SHAPE_BYTES = offsetof(clv_grid_shape, root),
    BLOCK_BYTES = offsetof(clv_grid_block, first_point),
};

_Static_assert(SHAPE_BYTES == 36 && BLOCK_BYTES == 24 && sizeof(clv_grid_node) == 44 &&
                   sizeof(clv_grid_layer) == 4,
               "these are written as they are in memory");

/* Copies from the start of `rest`, and steps over that. False where it is too short. */
static bool take(clv_span *rest, void *to, size_t size) {
    if (size > rest->size) return false;
    if (size) memcpy(to, rest->data, size);
    *rest = (clv_span){rest->data + size, rest->size - size};
    return true;
}

/* These three are false where the lump is too short, or memory runs out. */
static bool read_point(clv_arena *arena, clv_span *rest, clv_light_grid *grid) {
    uint8_t count = 0;
    if (!take(rest, &count, 1)) return false;
    if (count == IN_SOLID) return CLV_PUSH(arena, grid->points, (clv_range){CLV_NONE, 0});
    const clv_range layers = {grid->layers.count, count};
    if (count && !(CLV_RESERVE(arena, grid->layers, count) &&
                   take(rest, grid->layers.at + layers.first, count * sizeof(clv_grid_layer))))
        return false;
    grid->layers.count += count;
    return CLV_PUSH(arena, grid->points, layers);
}

static bool read_block(clv_arena *arena, clv_span *rest, clv_light_grid *grid) {
    clv_grid_block block = {.first_point = grid->points.count};
    if (!take(rest, &block, BLOCK_BYTES)) return false;
    const double points = (double)block.size[0] * block.size[1] * block.size[2];
    if (points > (double)rest->size) return false;
    for (size_t i = 0; i < (size_t)points; i++)
        if (!read_point(arena, rest, grid)) return false;
    return CLV_PUSH(arena, grid->blocks, block);
}

static bool read_grid(clv_arena *arena, clv_span rest, clv_light_grid *grid) {
    clv_grid_shape shape;
    uint8_t most_styles = 0; /* which each point says again */
    uint32_t nodes = 0, blocks = 0;
    if (!take(&rest, &shape, SHAPE_BYTES) || !take(&rest, &most_styles, 1) || !take(&rest, &shape.root, 4) ||
        !take(&rest, &nodes, 4) || nodes > rest.size / sizeof(clv_grid_node) ||
        !CLV_RESERVE(arena, grid->nodes, nodes) ||
        !take(&rest, grid->nodes.at, nodes * sizeof(clv_grid_node)) || !take(&rest, &blocks, 4))
        return false;
    grid->nodes.count = nodes;
    while (blocks--)
        if (!read_block(arena, &rest, grid)) return false;
    return CLV_PUSH(arena, grid->shape, shape);
}

bool clv_grid_lump_read(clv_level *level, clv_span lump, clv_error *error) {
    if (read_grid(&level->arena, lump, &level->light_grid)) return true;
    if (level->arena.exhausted) return CLV_OUT_OF_MEMORY(error, level->name);
    return CLV_BAD_INPUT(error, level->name, 0,
                         "the file is damaged: its " CLV_GRID_LUMP " lump ends too soon");
}

static void write_block(clv_arena *arena, const clv_light_grid *grid, const clv_grid_block *block,
                        clv_bytes *lump) {
    const clv_range *points = grid->points.at + block->first_point;
    const size_t count = (size_t)block->size[0] * block->size[1] * block->size[2];
    size_t size = count;
    for (size_t i = 0; i < count; i++) size += points[i].count * sizeof(clv_grid_layer);
    if (!clv_bytes_append(arena, lump, block, BLOCK_BYTES) || !CLV_RESERVE(arena, *lump, size)) return;
    uint8_t *to = lump->at + lump->count;
    for (const clv_range *layers = points; layers < points + count; layers++) {
        *to++ = layers->first == CLV_NONE ? IN_SOLID : (uint8_t)layers->count;
        for (uint32_t i = 0; i < layers->count; i++, to += sizeof(clv_grid_layer))
            memcpy(to, &grid->layers.at[layers->first + i], sizeof(clv_grid_layer));
    }
    lump->count += (uint32_t)size;
}

clv_span clv_grid_lump_of(clv_arena *arena, const clv_level *level) {
    const clv_light_grid *grid = &level->light_grid;
    uint8_t most_styles = 0;
    CLV_EACH (const clv_range, layers, grid->points)
        if (layers->count > most_styles) most_styles = (uint8_t)layers->count;
    clv_bytes lump = {0};
    const size_t size = sizeof(clv_grid_shape) + 3 * sizeof(uint32_t) +
                        grid->nodes.count * sizeof(clv_grid_node) + (size_t)grid->blocks.count * BLOCK_BYTES +
                        grid->points.count + grid->layers.count * sizeof(clv_grid_layer);
    if (!CLV_RESERVE(arena, lump, size)) return (clv_span){0};
    clv_bytes_append(arena, &lump, grid->shape.at, SHAPE_BYTES);
    CLV_PUSH(arena, lump, most_styles);
    clv_bytes_append(arena, &lump, &grid->shape.at->root, 4);
    clv_bytes_append(arena, &lump, &grid->nodes.count, 4);
    clv_bytes_append(arena, &lump, grid->nodes.at, grid->nodes.count * sizeof(clv_grid_node));
    clv_bytes_append(arena, &lump, &grid->blocks.count, 4);
    CLV_EACH (const clv_grid_block, block, grid->blocks) write_block(arena, grid, block, &lump);
    return (clv_span){lump.at, lump.count};
}
