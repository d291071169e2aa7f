/* A .map being written. All numbers are whole, so that every machine writes the same text. */
#ifndef CLV_GENERATE_DRAFT_H
#define CLV_GENERATE_DRAFT_H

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
int32_t clv_draft_random(clv_draft *draft, int32_t least, int32_t most);

/* `to` is the draft's structure or its detail. A prism's posts run anticlockwise, seen from above. */
void clv_draft_prism(clv_draft *draft, clv_bytes *to, const clv_post *posts, uint32_t count,
                     const char *texture);
void clv_draft_box(clv_draft *draft, clv_bytes *to, clv_spot low, clv_spot high, const char *texture);

/* The floor, the ceiling and four walls around some air. */
void clv_draft_shell(clv_draft *draft, clv_spot low, clv_spot high);

void clv_draft_entity(clv_draft *draft, const char *classname, clv_spot origin);

/* The kinds of map. */
void clv_draft_rooms(clv_draft *draft, uint32_t brushes);
void clv_draft_maze(clv_draft *draft, uint32_t brushes);
void clv_draft_hall(clv_draft *draft, uint32_t brushes);
void clv_draft_caves(clv_draft *draft, uint32_t brushes);

#endif
