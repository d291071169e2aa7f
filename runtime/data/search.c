#include "data/search.h"

#include "platform/os.h"

#include <string.h>

void clv_data_warn(const clv_data *data, const char *file, uint32_t line, const char *format, ...) {
    if (!data->options.warn) return;
    char text[2048], place[16] = "";
    if (line) snprintf(place, sizeof place, ":%u", line);
    const size_t used =
        (size_t)snprintf(text, sizeof text, "%.512s%s: warning: ", file ? file : data->path, place);
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    clv_hide_control_characters(text);
    data->options.warn(data->options.user, text);
}

void clv_data_report_file(const clv_data *data, const char *path) {
    if (data->options.file_used) data->options.file_used(data->options.user, path);
}

const char *clv_plain_name(clv_arena *arena, const char *name) {
    char *plain = name ? CLV_ALLOC(arena, char, strlen(name) + 1) : NULL, *end = plain;
    if (!plain) return NULL;
    while (*(name += strspn(name, "/\\"))) {
        const size_t length = strcspn(name, "/\\");
        if ((length == 2 && memcmp(name, "..", 2) == 0) || memchr(name, ':', length)) return NULL;
        if (length > 1 || *name != '.') {
            if (end > plain) *end++ = '/';
            memcpy(end, name, length);
            end += length;
        }
        name += length;
    }
    *end = '\0';
    return plain;
}

clv_game_file clv_data_find(const clv_data *data, clv_finder *finder, const char *name) {
    name = clv_plain_name(&finder->arena, name);
    for (uint32_t i = 0; name && i < data->mounts.count; i++) {
        const clv_game_file file = clv_mount_find(&data->mounts.at[i], finder, name);
        if (file.path && !file.entry) clv_data_report_file(data, file.path);
        if (file.path) return file;
    }
    return (clv_game_file){0};
}

bool clv_cannot_read(const clv_arena *arena, const char *path, const char *fault, clv_error *error) {
    return arena->exhausted ? CLV_OUT_OF_MEMORY(error, path)
                            : CLV_BAD_INPUT(error, path, 0, "cannot read it: %s", fault);
}

bool clv_data_read_whole(const clv_data *data, clv_arena *arena, const char *name, clv_span *contents,
                         clv_error *error) {
    clv_finder finder = {0};
    const clv_game_file file = clv_data_find(data, &finder, name);
    const char *fault = file.path ? clv_game_file_load(&file, arena, contents) : "the game has no such file";
    arena->exhausted |= finder.arena.exhausted;
    if (fault) clv_cannot_read(arena, file.path ? file.path : name, fault, error);
    clv_arena_free(&finder.arena);
    return !fault;
}

void clv_data_run_jobs(const clv_data *data, uint32_t count, clv_data_job job, void *work) {
    if (data->options.run_jobs && count > 1)
        data->options.run_jobs(data->options.user, count, job, work);
    else
        for (uint32_t i = 0; i < count; i++) job(work, i);
}
