/* Keeps a map's brushes as they were parsed. They are nearly all of its text, so after an edit to entities
 * alone the parser has only to compare them. */
#ifndef CLV_TEXT_KEPT_BRUSHES_H
#define CLV_TEXT_KEPT_BRUSHES_H

#include "source/map/text/parser.h"

typedef struct {
    const char *start, *end; /* just past its two braces */
    uint32_t last_line;
} clv_brush_text;

/* All zero is empty. */
struct clv_kept_brushes {
    clv_arena arena;
    clv_map map;                 /* with no entities */
    const clv_brush_text *texts; /* one for each brush */
};

/* Adds the map's next brush, where `text` starts with the kept one of that number, and moves `text->end` and
 * `text->last_line` past it. Its faces' names are the kept ones. */
bool clv_recall_brush(const clv_kept_brushes *kept, clv_brush_text *text, const char *text_end,
                      clv_arena *arena, clv_map *map);

/* Gives the map's faces the names that it keeps. Where memory runs out, all stays as it was. */
void clv_keep_brushes(clv_kept_brushes *kept, clv_span text, const clv_brush_text *texts, clv_map *map);

#endif
