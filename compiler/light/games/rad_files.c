/* A .rad file has a line for each texture that shines: its name, and its light. */
#include "base/paths.h"
#include "light/games/half_life.h"
#include "support/encoding.h"

#include <string.h>

static void read_line(clv_arena *arena, clv_context *file, uint32_t number, char *line,
                      clv_texture_lights *lights) {
    char *comment = strstr(line, "//");
    if (comment) *comment = 0;
    line += strspn(line, " \t\x1a"); /* old editors end a file with Ctrl-Z */
    if (!*line) return;
    line += *line == '"';
    char *value = line + strcspn(line, " \t\"");
    if (*value) *value++ = 0;
    clv_texture_light light = {.texture = line};
    if (clv_read_half_life_light(value, &light.light))
        CLV_PUSH(arena, *lights, light);
    else
        clv_warn(file, (clv_place){number, NULL}, "write its name and then 1, 3 or 4 numbers",
                 "the line for %.64s is ignored", line);
}

static bool read_file(clv_arena *arena, clv_context *context, const char *path, clv_texture_lights *lights) {
    clv_span bytes;
    if (!clv_use_file(context, arena, path, &bytes, context->error)) return false;
    bytes = clv_plain_text(arena, bytes);
    char *text = bytes.data ? clv_text_copy(arena, (const char *)bytes.data, bytes.size) : NULL;
    if (!text) return CLV_NO_MEMORY(context);
    if (memchr(bytes.data, 0, bytes.size))
        return CLV_BAD_INPUT(context->error, path, 0, "this is not text, and so no list of texture lights");
    clv_context file = *context;
    file.file = path;
    for (uint32_t number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        *end = 0;
        read_line(arena, &file, number, line, lights);
    }
    context->warnings = file.warnings;
    return true;
}

/* As it is written or else beside the map, and with or without its ending. */
static const char *find_named(clv_arena *arena, const clv_context *context, const char *folder,
                              const char *name) {
    const char *names[] = {name, clv_text_format(arena, "%s.rad", name)};
    for (size_t i = 0; i < CLV_COUNT_OF(names) && names[i]; i++) {
        const char *path = clv_is_file(names[i]) ? names[i] : clv_seek_file(context, arena, folder, names[i]);
        if (path) return path;
    }
    return name;
}

bool clv_read_rad_files(clv_arena *arena, clv_context *context, clv_texture_lights *lights) {
    const char *folder = clv_folder_of(arena, context->file);
    const char *usual[] = {"lights.rad", clv_with_extension(arena, clv_file_name(context->file), ".rad")};
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    for (size_t i = 0; i < CLV_COUNT_OF(usual); i++) {
        const char *path = clv_seek_file(context, arena, folder, usual[i]);
        if (path && !read_file(arena, context, path, lights)) return false;
    }
    const clv_light_options *options = &context->options->light;
    for (uint32_t i = 0; i < options->setting_count; i++) {
        const clv_key key = {options->settings[i].name, options->settings[i].value, 0};
        if (clv_is_key_among(&key, "radlights") &&
            !read_file(arena, context, find_named(arena, context, folder, key.value), lights))
            return false;
    }
    return !arena->exhausted || CLV_NO_MEMORY(context);
}
