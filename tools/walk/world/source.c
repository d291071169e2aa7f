#include "walk/world/source.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"

#include <string.h>

bool source_is_compiled(const level_source *source) {
    return !clv_name_ends(source->path, ".map") && !clv_is_mesh_path(source->path);
}

/* A compiler leaves a point file beside a level that leaks: three numbers on each line. */
static void read_trail(const char *level_path, loaded_level *loaded) {
    const char *path = clv_with_extension(&loaded->arena, level_path, ".pts");
    clv_span file = {0};
    if (!path || !clv_read_file(&loaded->arena, path, &file, NULL)) return;
    for (const char *line = (const char *)file.data; *line; line += strspn(line, "\r\n")) {
        double point[3];
        if (clv_read_numbers(line, point, 3) == 3)
            CLV_PUSH(&loaded->arena, loaded->leak_trail,
                     (clv_vec3){(float)point[0], (float)point[1], (float)point[2]});
        line += strcspn(line, "\r\n");
    }
}

static void warn_of_misfit(const char *path, const clv_observer *observer, loaded_level *loaded) {
    if (!(clv_level_describe(loaded->level).light_kinds & CLV_LIGHT_MISFIT) || !observer->message) return;
    const char *text = clv_text_format(&loaded->arena,
                                       "%s: warning: a lump of colours or directions does not fit the "
                                       "lightmaps and is ignored; light the level again",
                                       path);
    if (text)
        observer->message(observer->user,
                          &(clv_message){.severity = CLV_WARNING, .text = text, .file = path});
}

static void read_compiled(const char *path, const clv_compile_options *options, loaded_level *loaded) {
    loaded->level = clv_level_load(path, &loaded->error);
    if (!loaded->level) return;
    read_trail(path, loaded);
    warn_of_misfit(path, &options->observer, loaded);
    loaded->has_palette = options->palette || !clv_level_describe(loaded->level).has_palette;
    if (!loaded->has_palette || clv_find_palette(path, options, &loaded->palette, &loaded->error)) return;
    clv_level_free(loaded->level);
    loaded->level = NULL;
}

static void find_clashes(const level_source *source, const clv_compile_options *reading,
                         loaded_level *loaded) {
    clv_clash_options options = *source->clashes;
    options.reading = *reading;
    loaded->clashes = clv_find_clashes(source->path, source->against, &options, &loaded->error);
    if (loaded->clashes) return;
    clv_level_free(loaded->level);
    loaded->level = NULL;
}

void source_list_files(const level_source *source, input_files *inputs) {
    inputs_add(inputs, source->path);
    if (source->against) inputs_add(inputs, source->against);
    if (!source_is_compiled(source)) return;
    inputs_add_level(inputs, source->path);
    inputs_add_beside(inputs, source->path, ".pts");
}

void source_load(const level_source *source, const clv_compile_options *options, loaded_level *loaded) {
    if (source_is_compiled(source))
        read_compiled(source->path, options, loaded);
    else
        loaded->level = clv_compile(source->path, options, &loaded->error);
    if (loaded->level && source->clashes) find_clashes(source, options, loaded);
}

void loaded_level_free(loaded_level *loaded) {
    clv_level_free(loaded->level);
    clv_clash_report_free(loaded->clashes);
    clv_arena_free(&loaded->arena);
    *loaded = (loaded_level){0};
}
