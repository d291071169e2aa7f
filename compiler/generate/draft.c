#include "generate/draft.h"

#include "base/table.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int32_t clv_draft_roll(clv_draft *draft, int32_t least, int32_t most) {
    const uint64_t bits = clv_hash_mix(clv_hash_mix(0, ++draft->random), 0) >> 32;
    return least + (int32_t)(bits * (uint64_t)(most - least + 1) >> 32);
}

static void write_coordinate(clv_draft *draft, clv_bytes *to, int32_t parts) {
    if (parts % CLV_DRAFT_PARTS)
        clv_text_append(&draft->arena, to, "%s%d.%03d ", parts < 0 ? "-" : "", abs(parts) / CLV_DRAFT_PARTS,
                        abs(parts) % CLV_DRAFT_PARTS);
    else
        clv_text_append(&draft->arena, to, "%d ", parts / CLV_DRAFT_PARTS);
}

/* The points run clockwise, seen from outside. */
static void write_face(clv_draft *draft, clv_bytes *to, const clv_spot points[3], const char *texture) {
    for (const clv_spot *point = points; point < points + 3; point++) {
        clv_bytes_append(&draft->arena, to, "( ", 2);
        write_coordinate(draft, to, point->x);
        write_coordinate(draft, to, point->y);
        write_coordinate(draft, to, point->z);
        clv_bytes_append(&draft->arena, to, ") ", 2);
    }
    clv_text_append(&draft->arena, to, "%s 0 0 0 1 1\n", texture);
}

static clv_spot foot(clv_post post) {
    return (clv_spot){post.x, post.y, post.low};
}

static clv_spot head(clv_post post) {
    return (clv_spot){post.x, post.y, post.high};
}

void clv_draft_prism(clv_draft *draft, clv_bytes *to, const clv_post *posts, uint32_t count,
                     const char *texture) {
    clv_bytes_append(&draft->arena, to, "{\n", 2);
    write_face(draft, to, (clv_spot[]){foot(posts[0]), foot(posts[1]), foot(posts[2])}, texture);
    write_face(draft, to, (clv_spot[]){head(posts[2]), head(posts[1]), head(posts[0])}, texture);
    for (uint32_t i = 0; i < count; i++)
        write_face(draft, to, (clv_spot[]){foot(posts[i]), head(posts[i]), head(posts[(i + 1) % count])},
                   texture);
    clv_bytes_append(&draft->arena, to, "}\n", 2);
}

void clv_draft_box(clv_draft *draft, clv_bytes *to, clv_spot low, clv_spot high, const char *texture) {
    clv_post posts[4];
    for (uint32_t i = 0; i < 4; i++)
        posts[i] = (clv_post){CLV_DRAFT_PARTS * (i == 1 || i == 2 ? high.x : low.x),
                              CLV_DRAFT_PARTS * (i >= 2 ? high.y : low.y), CLV_DRAFT_PARTS * low.z,
                              CLV_DRAFT_PARTS * high.z};
    clv_draft_prism(draft, to, posts, 4, texture);
}

void clv_draft_shell(clv_draft *draft, clv_spot low, clv_spot high) {
    const clv_spot a = {low.x - 32, low.y - 32, low.z - 32}, b = {high.x + 32, high.y + 32, high.z + 32};
    clv_bytes *to = &draft->structure;
    clv_draft_box(draft, to, a, (clv_spot){b.x, b.y, low.z}, "flagstone");
    clv_draft_box(draft, to, (clv_spot){a.x, a.y, high.z}, b, "plaster");
    clv_draft_box(draft, to, a, (clv_spot){low.x, b.y, b.z}, "ashlar");
    clv_draft_box(draft, to, a, (clv_spot){b.x, low.y, b.z}, "ashlar");
    clv_draft_box(draft, to, (clv_spot){high.x, a.y, a.z}, b, "ashlar");
    clv_draft_box(draft, to, (clv_spot){a.x, high.y, a.z}, b, "ashlar");
}

void clv_draft_entity(clv_draft *draft, const char *classname, clv_spot origin) {
    clv_text_append(&draft->arena, &draft->entities, "{\n\"classname\" \"%s\"\n\"origin\" \"%d %d %d\"\n}\n",
                    classname, origin.x, origin.y, origin.z);
}

/* A walk at random that backs up at each dead end. */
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
        const int32_t way = fresh[clv_draft_roll(draft, 0, count - 1)], next = beside[way];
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
        if (cell % columns + 1 < columns && clv_draft_roll(draft, 0, 99) < loops) grid->ways[cell] |= 1;
        if (cell / columns + 1 < rows && clv_draft_roll(draft, 0, 99) < loops) grid->ways[cell] |= 2;
    }
    return true;
}

bool clv_labyrinth_opens(const clv_labyrinth *grid, int32_t column, int32_t row, uint32_t axis) {
    return column >= 0 && row >= 0 && column < grid->columns && row < grid->rows &&
           grid->ways[row * grid->columns + column] >> axis & 1;
}
