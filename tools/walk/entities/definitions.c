#include "walk/entities/definitions.h"

#include "base/files.h"
#include "base/text.h"
#include "support/encoding.h"

#include <string.h>

/* The build makes these from the files that Cleave has for the editor. */
static const unsigned char quake_fgd[] = {
#include "quake.fgd.inc"
};
static const unsigned char half_life_fgd[] = {
#include "half-life.fgd.inc"
};
static const unsigned char quake2_fgd[] = {
#include "quake2.fgd.inc"
};

#define KEY "_tb_def"
#define EXTERNAL "external:"

/* Quake 3's classes are most like Quake 2's. */
static const char *own_fgd(const clv_level *level) {
    const clv_dialect dialect = clv_level_conventions(level).dialect;
    return (const char *)(dialect == CLV_DIALECT_QUAKE       ? quake_fgd
                          : dialect == CLV_DIALECT_HALF_LIFE ? half_life_fgd
                                                             : quake2_fgd);
}

/* A compile drops the editor's keys, so this one is sought in the source, as the editor writes it. */
static const char *value_in_map(clv_arena *arena, const char *path) {
    static const char start[] = "\"" KEY "\" \"";
    clv_arena scratch = {0};
    clv_span text = {0};
    if (clv_read_file(&scratch, path, &text, NULL)) text = clv_plain_text(&scratch, text);
    const char *value = text.data ? strstr((const char *)text.data, start) : NULL;
    if (value) value = clv_text_copy(arena, value + strlen(start), strcspn(value + strlen(start), "\"\r\n"));
    clv_arena_free(&scratch);
    return value;
}

static const char *named_by_map(const fgd *definitions, const clv_level *level, const char *level_path) {
    const char *value = clv_name_ends(level_path, ".map") ? value_in_map(definitions->arena, level_path)
                                                          : clv_entity_value(level, 0, KEY);
    if (!value || !clv_name_starts(value, EXTERNAL) || !clv_name_ends(value, ".fgd")) return NULL;
    const char *name = value + strlen(EXTERNAL), *path = fgd_seek(definitions, level_path, name);
    if (!path)
        fgd_warn(definitions, level_path, 0,
                 "there is no %.200s, which _tb_def names; give an FGD with --fgd", name);
    return path;
}

/* NULL where there are none or several. `folder` may be NULL. */
static const char *only_one_in(clv_arena *arena, const char *folder) {
    clv_names names = {0};
    const char *found = NULL;
    if (folder) clv_list_folder(arena, folder, &names);
    CLV_EACH (const char *const, name, names) {
        if (!clv_name_ends(*name, ".fgd") || **name == '.') continue;
        if (found) return NULL;
        found = *name;
    }
    return found ? clv_find_file(arena, folder, found) : NULL;
}

static void read_nearby_fgd(fgd *definitions, const clv_level *level, const char *level_path) {
    clv_arena *arena = definitions->arena;
    const char *folder = clv_is_file(level_path) ? clv_folder_of(arena, level_path) : NULL;
    const char *path = folder ? named_by_map(definitions, level, level_path) : NULL;
    if (!path) path = only_one_in(arena, folder);
    if (!path && folder) path = only_one_in(arena, clv_game_folder_above(arena, folder));
    clv_error error;
    if (!path || fgd_read_file(definitions, path, &error)) return;
    fgd_warn(definitions, level_path, 0, "entities go by Cleave's own FGD; mend this one: %.400s",
             error.message);
    definitions->classes.count = 0;
}

void complete_definitions(fgd *definitions, const clv_level *level, const char *level_path) {
    if (!definitions->files.count) read_nearby_fgd(definitions, level, level_path);
    fgd_finish(definitions);
    fgd own = {definitions->arena, .observer = definitions->observer};
    fgd_read_text(&own, own_fgd(level), "Cleave.fgd", NULL);
    fgd_finish(&own);
    definitions->fallback = clv_duplicate(definitions->arena, &own, sizeof own);
}
