/* A .map being written. All numbers are whole, so that every machine writes the same text. */
#ifndef CLV_DRAFT_H
#define CLV_DRAFT_H

#include "base/array.h"

/* Of a unit, in the corners of a prism. */
enum { CLV_DRAFT_PARTS = 1000 };

typedef struct {
    clv_arena arena;
    clv_bytes structure, detail, entities;
    uint64_t random;
} clv_draft;

typedef struct {
    int32_t x, y, z;
} clv_spot;

/* An upright edge of a prism, in CLV_DRAFT_PARTS. */
typedef struct {
    int32_t x, y, low, high;
} clv_post;

/* A random number from `least` to `most`. */
int32_t clv_draft_roll(clv_draft *draft, int32_t least, int32_t most);

/* `to` is the draft's structure or its detail. A prism's posts run anticlockwise, seen from above. */
void clv_draft_prism(clv_draft *draft, clv_bytes *to, const clv_post *posts, uint32_t count,
                     const char *texture);
void clv_draft_box(clv_draft *draft, clv_bytes *to, clv_spot low, clv_spot high, const char *texture);

/* The floor, the ceiling and four walls around some air. */
void clv_draft_shell(clv_draft *draft, clv_spot low, clv_spot high);

void clv_draft_entity(clv_draft *draft, const char *classname, clv_spot origin);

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

/* The kinds of map. */
void clv_draft_rooms(clv_draft *draft, uint32_t brushes);
void clv_draft_maze(clv_draft *draft, uint32_t brushes);
void clv_draft_hall(clv_draft *draft, uint32_t brushes);
void clv_draft_caves(clv_draft *draft, uint32_t brushes);

#endif
