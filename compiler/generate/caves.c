/* A jittered grid of triangles, each either rock or a floor and a roof. Chambers are two tiles wide,
 * with a tile of rock or of passage between them. */
#include "generate/labyrinth.h"

enum { TILE = 128, TILES_PER_CELL = 3, JITTER = 20, BOTTOM = -64, TOP = 288, BRUSHES_PER_CELL = 30 };

static bool is_open(const clv_labyrinth *grid, int32_t x, int32_t y) {
    const int32_t column = x / TILES_PER_CELL, row = y / TILES_PER_CELL;
    if (x % TILES_PER_CELL && y % TILES_PER_CELL) return true;
    if (y % TILES_PER_CELL == 1) return clv_labyrinth_opens(grid, column - 1, row, 0);
    return x % TILES_PER_CELL == 1 && clv_labyrinth_opens(grid, column, row - 1, 1);
}

static int32_t random_parts(clv_draft *draft, int32_t least, int32_t most) {
    return clv_draft_random(draft, CLV_DRAFT_PARTS * least, CLV_DRAFT_PARTS * most);
}

/* The posts span the air. */
static void add_triangle(clv_draft *draft, const clv_post air[3], bool open) {
    clv_post floor[3], roof[3];
    for (uint32_t i = 0; i < 3; i++) {
        floor[i] = (clv_post){air[i].x, air[i].y, CLV_DRAFT_PARTS * BOTTOM,
                              open ? air[i].low : CLV_DRAFT_PARTS * TOP};
        roof[i] = (clv_post){air[i].x, air[i].y, air[i].high, CLV_DRAFT_PARTS * TOP};
    }
    clv_draft_prism(draft, &draft->structure, floor, 3, open ? "grass" : "limestone");
    if (open) clv_draft_prism(draft, &draft->structure, roof, 3, "limestone");
}

void clv_draft_caves(clv_draft *draft, uint32_t brushes) {
    clv_labyrinth grid;
    if (!clv_labyrinth_dig(draft, brushes / BRUSHES_PER_CELL, TILE * TILES_PER_CELL, 15, &grid)) return;
    const int32_t width = TILES_PER_CELL * grid.columns + 2, depth = TILES_PER_CELL * grid.rows + 2;
    clv_post *posts = CLV_ALLOC(&draft->arena, clv_post, (size_t)width * (size_t)depth);
    if (!posts) return;
    for (int32_t i = 0; i < width * depth; i++) {
        const int32_t x = grid.left + TILE * (i % width), y = grid.bottom + TILE * (i / width);
        posts[i].x = random_parts(draft, x - JITTER, x + JITTER);
        posts[i].y = random_parts(draft, y - JITTER, y + JITTER);
        posts[i].low = random_parts(draft, -32, 0);
        posts[i].high = random_parts(draft, 144, 256);
    }
    for (int32_t y = 0; y + 1 < depth; y++) {
        for (int32_t x = 0; x + 1 < width; x++) {
            const int32_t first = y * width + x;
            const clv_post *near = &posts[first], *far = near + width;
            add_triangle(draft, (clv_post[]){near[0], near[1], far[1]}, is_open(&grid, x, y));
            add_triangle(draft, (clv_post[]){near[0], far[1], far[0]}, is_open(&grid, x, y));
            if (x % TILES_PER_CELL == 2 && y % TILES_PER_CELL == 2)
                clv_draft_entity(draft, "light",
                                 (clv_spot){grid.left + TILE * x, grid.bottom + TILE * y, 112});
        }
    }
    clv_draft_entity(draft, "info_player_start",
                     (clv_spot){grid.left + 2 * TILE, grid.bottom + 2 * TILE, 32});
}
