#include "walk/world/source.h"

#include "base/paths.h"
#include "base/text.h"
#include "common/game_data.h"
#include "walk/entities/definitions.h"

bool source_is_compiled(const level_source *source) {
    return !clv_name_ends(source->path, ".map") && !clv_is_mesh_path(source->path);
}

static void warn_of_misfit(const char *path, const clv_observer *observer, loaded_level *loaded) {
    if (!(clv_level_describe(loaded->level).light_kinds & CLV_LIGHT_MISFIT) || !observer->message) return;
    const char *text =
        clv_text_format(&loaded->arena, "%s: warning: %s and is ignored; light the level again", path,
                        clv_level_conventions(loaded->level).dialect == CLV_DIALECT_QUAKE3
                            ? "the light grid does not fit the level"
                            : "a lump of colours or directions does not fit the lightmaps");
    if (text)
        observer->message(observer->user,
                          &(clv_message){.severity = CLV_WARNING, .text = text, .file = path});
}

/* ---- a game's files ---- */

static bool is_of_quake(const clv_level *level) {
    return clv_level_conventions(level).dialect == CLV_DIALECT_QUAKE;
}

/* A Quake level has all that it shows but a sky box. */
static bool read_game_data(const clv_data_options *options, loaded_level *loaded) {
    if (is_of_quake(loaded->level) && !clv_level_sky_name(loaded->level)) return true;
    clv_data *data = clv_data_open(loaded->level, options, &loaded->error);
    if (data) loaded->looks = clv_data_looks(data, &loaded->error);
    clv_data_free(data);
    return loaded->looks != NULL;
}

/* ---- the level ---- */

static bool read_compiled(const char *path, const clv_compile_options *options, const clv_data_options *game,
                          loaded_level *loaded) {
    loaded->level = clv_data_load_level(path, game, &loaded->error);
    game->file_used(game->user, path);
    if (!loaded->level) return false;
    loaded->leak = leak_read(&loaded->arena, path);
    warn_of_misfit(path, &options->observer, loaded);
    loaded->has_palette =
        is_of_quake(loaded->level) && (options->palette || !clv_level_describe(loaded->level).has_palette);
    return !loaded->has_palette || clv_find_palette(path, options, &loaded->palette, &loaded->error);
}

/* The level is then compiled in the units and axes that the search has settled on. */
static bool find_clashes(const level_source *source, clv_compile_options *reading, loaded_level *loaded) {
    clv_clash_options options = *source->clashes;
    options.reading = *reading;
    options.reading.scale = source->clashes->reading.scale;
    options.reading.up = source->clashes->reading.up;
    loaded->clashes = clv_review_clashes(source->models, source->model_count, &options, &loaded->error);
    if (!loaded->clashes || !clv_is_mesh_path(source->path)) return loaded->clashes != NULL;
    reading->scale = loaded->clashes->models->scale;
    reading->up = loaded->clashes->models->up;
    return true;
}

/* Before a compile, which may be long. */
static bool read_named_fgds(const level_source *source, fgd *definitions, clv_error *error) {
    for (uint32_t i = 0; i < source->fgd_count; i++)
        if (!fgd_read_file(definitions, source->fgds[i], error)) return false;
    return true;
}

static bool find_marks(const level_source *source, fgd *definitions, loaded_level *loaded) {
    complete_definitions(definitions, loaded->level, source->path);
    loaded->marks = mark_entities(definitions, loaded->level);
    return !loaded->arena.exhausted || CLV_OUT_OF_MEMORY(&loaded->error, source->path);
}

void source_list_files(const level_source *source, input_files *inputs) {
    /* A level in an archive is no file, and the first must be one. Loading it reports the archive. */
    if (source_is_compiled(source) && !clv_is_file(source->path)) return;
    inputs_add(inputs, source->path);
    for (uint32_t i = 1; i < source->model_count; i++) inputs_add(inputs, source->models[i].path);
    if (source->clashes && source->clashes->earlier) inputs_add(inputs, source->clashes->earlier);
    if (!source_is_compiled(source)) return;
    inputs_add_level(inputs, source->path);
    inputs_add_beside(inputs, source->path, ".pts");
}

void source_load(const level_source *source, const clv_compile_options *options, loaded_level *loaded) {
    clv_compile_options reading = *options;
    const clv_data_options game = data_options_of(&reading);
    fgd definitions = {&loaded->arena, .observer = &options->observer};
    if (!read_named_fgds(source, &definitions, &loaded->error)) return;
    if (source->clashes && !find_clashes(source, &reading, loaded)) return;
    bool done = source_is_compiled(source)
                    ? read_compiled(source->path, options, &game, loaded)
                    : (loaded->level = clv_compile(source->path, &reading, &loaded->error)) != NULL;
    done = done && read_game_data(&game, loaded) &&
           (source->skips_entities || find_marks(source, &definitions, loaded));
    if (done) return;
    clv_level_free(loaded->level);
    loaded->level = NULL;
}

void loaded_level_free(loaded_level *loaded) {
    clv_level_free(loaded->level);
    clv_looks_free(loaded->looks);
    clv_clash_report_free(loaded->clashes);
    clv_arena_free(&loaded->arena);
    *loaded = (loaded_level){0};
}

kept_warnings copy_warnings(clv_arena *arena, const kept_warnings *warnings) {
    kept_warnings copies = {0};
    CLV_EACH (const kept_warning, warning, *warnings) {
        kept_warning copy = *warning;
        copy.text = clv_text_format(arena, "%s", warning->text);
        if (copy.text) CLV_PUSH(arena, copies, copy);
    }
    return copies;
}
