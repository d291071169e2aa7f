/* A random maze on a grid, which is the plan of each kind of map. */
#ifndef CLV_GENERATE_LABYRINTH_H
#define CLV_GENERATE_LABYRINTH_H

#include "generate/draft.h"

/* A grid of cells, centred on the origin, in which every cell can be reached from every other. */
typedef struct {
    int32_t columns, rows;
    int32_t left, bottom; /* where its low corner is */
    uint8_t *ways;        /* for each cell, a bit for each axis along which it opens to the next */
} clv_labyrinth;

/* Has about `cells` cells, `pitch` units wide. `loops` is the percentage of its walls that open
 * though they need not. False when memory runs out. */
bool clv_labyrinth_dig(clv_draft *draft, uint32_t cells, int32_t pitch, int32_t loops, clv_labyrinth *grid);

/* Whether a cell opens toward higher X (axis 0) or Y. One outside the grid does not. */
bool clv_labyrinth_opens(const clv_labyrinth *grid, int32_t column, int32_t row, uint32_t axis);

#endif
