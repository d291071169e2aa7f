/* The public calls on a game's files. */
#include "data/search_path.h"
#include "data/wads.h"
#include "level/level.h"

#include <stdlib.h>

clv_data_options clv_data_defaults(void) {
    return (clv_data_options){0};
}

clv_data *clv_data_open(const clv_level *level, const clv_data_options *options, clv_error *error) {
    clv_data *data = malloc(sizeof *data);
    if (data) {
        *data = (clv_data){.level = level,
                           .path = level->name,
                           .layout = clv_layout_of(level),
                           .options = options ? *options : clv_data_defaults()};
        clv_build_search_path(data);
        clv_open_wads(data);
        if (!data->arena.exhausted) return data;
    }
    clv_data_free(data);
    (void)CLV_OUT_OF_MEMORY(error, level->name);
    return NULL;
}

void clv_data_free(clv_data *data) {
    if (data) clv_arena_free(&data->arena);
    free(data);
}

bool clv_data_has(const clv_data *data, const char *name, size_t *size) {
    clv_finder finder = {0};
    const clv_game_file file = clv_data_find(data, &finder, name);
    const bool found = file.path != NULL;
    if (size) *size = file.size;
    clv_arena_free(&finder.arena);
    return found;
}

bool clv_data_read(const clv_data *data, const char *name, void *bytes, size_t size, clv_error *error) {
    clv_finder finder = {0};
    const clv_game_file file = clv_data_find(data, &finder, name);
    const char *fault = !file.path          ? "the game has no such file"
                        : file.size != size ? "it is not of the size that was asked for"
                                            : clv_game_file_read(&file, bytes);
    if (fault) clv_cannot_read(&finder.arena, file.path ? file.path : name, fault, error);
    clv_arena_free(&finder.arena);
    return !fault;
}

bool clv_data_list(const clv_data *data, const char *folder, const char *ending, clv_data_visitor visit,
                   void *user, clv_error *error) {
    clv_arena scratch = {0};
    clv_names names = {0};
    const char *plain = clv_plain_name(&scratch, folder);
    if (plain && *plain) plain = clv_text_format(&scratch, "%s/", plain);
    for (uint32_t i = 0; plain && i < data->mounts.count; i++)
        clv_mount_list(&data->mounts.at[i], &scratch, plain, &names);
    clv_name_table seen = {.ignores_case = true};
    CLV_EACH (const char *const, name, names)
        if (clv_name_ends(*name, ending) && clv_name_table_find(&seen, *name) == CLV_NONE &&
            clv_name_table_add(&scratch, &seen, *name, 0))
            visit(user, *name);
    const bool whole = !scratch.exhausted || CLV_OUT_OF_MEMORY(error, data->path);
    clv_arena_free(&scratch);
    return whole;
}
