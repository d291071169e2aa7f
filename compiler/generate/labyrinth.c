#include "generate/labyrinth.h"

#include <math.h>

/* A depth-first search in random order. Ways 0 and 1 lead up an axis, and 2 and 3 down. */
static void dig_passages(clv_draft *draft, const clv_labyrinth *grid, bool *seen, int32_t *trail) {
    trail[0] = 0;
    seen[0] = true;
    for (int32_t depth = 1; depth;) {
        const int32_t cell = trail[depth - 1], column = cell % grid->columns, row = cell / grid->columns;
        const int32_t beside[4] = {column + 1 < grid->columns ? cell + 1 : cell,
                                   row + 1 < grid->rows ? cell + grid->columns : cell,
                                   column ? cell - 1 : cell, row ? cell - grid->columns : cell};
        int32_t fresh[4] = {0}, count = 0;
        for (int32_t way = 0; way < 4; way++)
            if (!seen[beside[way]]) fresh[count++] = way;
        if (!count) {
            depth--;
            continue;
        }
        const int32_t way = fresh[clv_draft_random(draft, 0, count - 1)], next = beside[way];
        grid->ways[way < 2 ? cell : next] |= (uint8_t)(1 << way % 2);
        seen[next] = true;
        trail[depth++] = next;
    }
}

bool clv_labyrinth_dig(clv_draft *draft, uint32_t cells, int32_t pitch, int32_t loops, clv_labyrinth *grid) {
    if (!cells) cells = 1;
    const int32_t columns = (int32_t)lround(sqrt(cells)), rows = ((int32_t)cells + columns / 2) / columns;
    const size_t count = (size_t)columns * (size_t)rows;
    *grid = (clv_labyrinth){columns, rows, -(columns / 2) * pitch, -(rows / 2) * pitch,
                            CLV_ZEROED(&draft->arena, uint8_t, count)};
    bool *seen = CLV_ZEROED(&draft->arena, bool, count);
    int32_t *trail = CLV_ALLOC(&draft->arena, int32_t, count);
    if (!grid->ways || !seen || !trail) return false;
    dig_passages(draft, grid, seen, trail);
    for (int32_t cell = 0; cell < columns * rows; cell++) {
        if (cell % columns + 1 < columns && clv_draft_random(draft, 0, 99) < loops) grid->ways[cell] |= 1;
        if (cell / columns + 1 < rows && clv_draft_random(draft, 0, 99) < loops) grid->ways[cell] |= 2;
    }
    return true;
}

bool clv_labyrinth_opens(const clv_labyrinth *grid, int32_t column, int32_t row, uint32_t axis) {
    return column >= 0 && row >= 0 && column < grid->columns && row < grid->rows &&
           grid->ways[row * grid->columns + column] >> axis & 1;
}
