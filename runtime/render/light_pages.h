/* A level's lightmap pages as the cells of one picture, so that the page does not part a batch. */
#ifndef CLV_RENDER_LIGHT_PAGES_H
#define CLV_RENDER_LIGHT_PAGES_H

#include "base/arena.h"

#include <cleave/level.h>
#include <cleave/looks.h>

/* Cells are filled row by row, with just the pages that surfaces use. */
typedef struct {
    uint32_t width, height; /* of a cell: the largest of any page */
    uint32_t columns, rows;
    uint32_t *cells; /* one for each page, or CLV_NONE */
    uint32_t page_count;
} clv_page_grid;

/* Whether the level or its looks, which may be NULL, have the page's pixels. */
bool clv_has_light_page(const clv_level *level, const clv_looks *looks, uint32_t page);

/* False when memory runs out. */
bool clv_page_grid_plan(clv_arena *arena, const clv_level *level, const clv_looks *looks,
                        clv_page_grid *grid);

/* Writes a cell's texels for a page that has one, brightened. `corner` is the cell's, in the whole picture.
 */
void clv_paint_light_page(const clv_level *level, const clv_looks *looks, const clv_page_grid *grid,
                          uint32_t page, uint8_t *corner);

/* Scales a file's light so that 255 is full. As in the engine, a colour that would go past that is scaled
 * down as a whole, and so keeps its hue. */
void clv_brighten(const uint8_t stored[3], uint32_t full_light, uint8_t rgb[3]);

#endif
