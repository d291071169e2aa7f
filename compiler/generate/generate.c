/* Picks a kind of map, and puts its text together. */
#include "base/table.h"
#include "base/text.h"
#include "generate/draft.h"

#include <cleave/generate.h>

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*draw)(clv_draft *draft, uint32_t brushes);
} kinds[CLV_MAP_KINDS] = {
    [CLV_MAP_ROOMS] = {"rooms", clv_draft_rooms},
    [CLV_MAP_MAZE] = {"maze", clv_draft_maze},
    [CLV_MAP_HALL] = {"hall", clv_draft_hall},
    [CLV_MAP_CAVES] = {"caves", clv_draft_caves},
};

const char *clv_map_kind_name(clv_map_kind kind) {
    return (uint32_t)kind < CLV_MAP_KINDS ? kinds[kind].name : NULL;
}

static char *finish(clv_draft *draft, size_t *size) {
    clv_bytes opening = {0}, between = {0}, closing = {0};
    clv_text_append(&draft->arena, &opening,
                    "// Game: Quake\n// Format: Standard\n"
                    "{\n\"classname\" \"worldspawn\"\n\"wad\" \"cloister.wad\"\n");
    if (draft->detail.count)
        clv_text_append(&draft->arena, &between, "}\n{\n\"classname\" \"func_detail\"\n");
    clv_text_append(&draft->arena, &closing, "}\n");
    const clv_bytes parts[] = {opening, draft->structure, between, draft->detail, closing, draft->entities};
    *size = 0;
    for (size_t i = 0; i < CLV_COUNT_OF(parts); i++) *size += parts[i].count;
    char *text = draft->arena.exhausted ? NULL : malloc(*size + 1), *end = text;
    if (!text) return NULL;
    for (size_t i = 0; i < CLV_COUNT_OF(parts); end += parts[i++].count)
        if (parts[i].count) memcpy(end, parts[i].at, parts[i].count);
    *end = '\0';
    return text;
}

char *clv_generate_map(const clv_map_recipe *recipe, size_t *size, clv_error *error) {
    if (!clv_map_kind_name(recipe->kind) || !recipe->brushes ||
        recipe->brushes > CLV_MOST_GENERATED_BRUSHES) {
        clv_set_error(error, CLV_ERROR_INPUT, NULL, 0,
                      "a generated map needs a known kind and 1 to %d brushes", CLV_MOST_GENERATED_BRUSHES);
        return NULL;
    }
    clv_draft draft = {.random = clv_hash_mix(0, recipe->seed)};
    kinds[recipe->kind].draw(&draft, recipe->brushes);
    char *text = finish(&draft, size);
    clv_arena_free(&draft.arena);
    if (!text) (void)CLV_OUT_OF_MEMORY(error, NULL);
    return text;
}
