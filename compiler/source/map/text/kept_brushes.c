#include "source/map/text/kept_brushes.h"

#include "base/text.h"

#include <string.h>

bool clv_recall_brush(const clv_kept_brushes *kept, clv_brush_text *text, const char *text_end,
                      clv_arena *arena, clv_map *map) {
    if (map->brushes.count >= kept->map.brushes.count) return false;
    const clv_brush_text *old = &kept->texts[map->brushes.count];
    clv_map_brush brush = kept->map.brushes.at[map->brushes.count];
    const size_t length = (size_t)(old->end - old->start);
    /* The parser may look ahead to the end of a line, so the brush must end its own. */
    const size_t compared = length + strspn(old->end, " \t") + 1;
    if (!strchr("\r\n", old->start[compared - 1]) || compared > (size_t)(text_end - text->start) ||
        memcmp(old->start, text->start, compared) != 0)
        return false;
    if (!CLV_RESERVE(arena, map->faces, brush.faces.count) || !CLV_RESERVE(arena, map->brushes, 1))
        return false;
    const uint32_t shift = text->last_line - brush.line;
    for (uint32_t i = 0; i < brush.faces.count; i++) {
        clv_map_face *face = &map->faces.at[map->faces.count++];
        *face = kept->map.faces.at[brush.faces.first + i];
        face->line += shift;
    }
    brush.faces.first = map->faces.count - brush.faces.count;
    brush.line += shift;
    map->brushes.at[map->brushes.count++] = brush;
    text->end = text->start + length;
    text->last_line = old->last_line + shift;
    return true;
}

/* Faces in a row still share one copy of a name. */
static void copy_names(clv_arena *arena, clv_map *map) {
    const char *last = NULL, *copy = NULL;
    CLV_EACH (clv_map_face, face, map->faces) {
        if (!last || strcmp(face->texture, last) != 0)
            copy = clv_text_copy(arena, face->texture, strlen(face->texture));
        last = face->texture;
        face->texture = copy;
    }
}

void clv_keep_brushes(clv_kept_brushes *kept, clv_span text, const clv_brush_text *texts, clv_map *map) {
    clv_kept_brushes fresh = {.map = {.brushes.count = map->brushes.count, .faces.count = map->faces.count}};
    clv_arena *arena = &fresh.arena;
    const char *from = (const char *)text.data, *to = clv_text_copy(arena, from, text.size);
    clv_brush_text *moved = CLV_ALLOC(arena, clv_brush_text, map->brushes.count);
    fresh.map.brushes.at =
        clv_duplicate(arena, map->brushes.at, map->brushes.count * sizeof *map->brushes.at);
    fresh.map.faces.at = clv_duplicate(arena, map->faces.at, map->faces.count * sizeof *map->faces.at);
    if (!arena->exhausted) copy_names(arena, &fresh.map);
    if (arena->exhausted) {
        clv_arena_free(arena);
        return;
    }
    for (uint32_t i = 0; i < map->brushes.count; i++)
        moved[i] =
            (clv_brush_text){to + (texts[i].start - from), to + (texts[i].end - from), texts[i].last_line};
    for (uint32_t i = 0; i < map->faces.count; i++) map->faces.at[i].texture = fresh.map.faces.at[i].texture;
    fresh.texts = moved;
    clv_arena_free(&kept->arena);
    *kept = fresh;
}
