#include "pipeline/light_textures.h"

#include "assets/palette.h"
#include "assets/texture_search.h"
#include "base/text.h"
#include "data/pictures/indexed.h"
#include "game/games.h"
#include "pipeline/cache.h"

enum { NAMES_IN_WARNING = 5 };

typedef struct {
    clv_arena arena;
    const clv_level *level;
    clv_context *context;
    clv_texture_search search;
    clv_palette palette;
    clv_name_table missing;
    uint32_t missing_count;
    clv_bytes missing_names;
} texture_finder;

static bool open_search(texture_finder *finder, bool is_finished) {
    const clv_level *level = finder->level;
    const clv_game *game = clv_game_of(level->dialect);
    clv_compile_options options = *finder->context->options;
    options.observer.message = NULL;
    clv_context quiet = *finder->context;
    quiet.options = &options;
    finder->search = (clv_texture_search){.arena = &finder->arena, .game = game};
    clv_texture_search_open(&finder->search, level->entities.count ? level->entities.at : &(clv_entity){0},
                            (clv_place){0}, is_finished ? finder->context : &quiet);
    finder->search.context = finder->context;
    finder->palette = clv_own_palette();
    if (game->textures != CLV_TEXTURES_IN_WALS) return true;
    const clv_palette_search result = clv_search_palette(finder->context, game, NULL, 0, &finder->palette);
    if (result == CLV_PALETTE_OWN) clv_note_own_palette(finder->context, game);
    return result != CLV_PALETTE_FAILED;
}

static void note_missing(texture_finder *finder, const char *name) {
    if (clv_name_table_find(&finder->missing, name) != CLV_NONE) return;
    clv_name_table_add(&finder->arena, &finder->missing, name, 0);
    if (finder->missing_count++ < NAMES_IN_WARNING)
        clv_text_append(&finder->arena, &finder->missing_names, "%s%.64s",
                        finder->missing_names.count ? ", " : "", name);
}

static clv_light_picture find_picture(void *user, clv_arena *arena, uint32_t material) {
    texture_finder *finder = user;
    const clv_material *wanted = clv_material_at(finder->level, material);
    const clv_found_texture found = clv_texture_search_find(&finder->search, arena, wanted->name);
    const clv_texture *indexed = &found.indexed;
    const clv_image image =
        indexed->mips[0]
            ? clv_image_from_indexed(arena, indexed, indexed->palette ? indexed->palette : &finder->palette,
                                     wanted->traits.surface == CLV_SURFACE_FENCE)
            : found.picture;
    if (!image.rgba) note_missing(finder, wanted->name);
    /* A picture is in the search's arena, which lasts as long as the stage. */
    return (clv_light_picture){image.width, image.height, image.rgba};
}

static void warn_of_missing(texture_finder *finder) {
    const uint32_t count = finder->missing_count;
    const char *places = count ? clv_texture_search_describe(&finder->search) : NULL,
               *remedy =
                   places
                       ? clv_text_format(&finder->arena,
                                         "tried %.2048s: give their folder with --game or --wad-path", places)
                       : NULL;
    if (remedy)
        clv_warn(finder->context, (clv_place){0}, remedy,
                 "%u texture%s missing, and light takes mid grey for %s: %s%s", count,
                 count > 1 ? "s are" : " is", count > 1 ? "them" : "it",
                 (const char *)finder->missing_names.at, count > NAMES_IN_WARNING ? " and more" : "");
}

static bool has_external_textures(const clv_level *level) {
    CLV_EACH (const clv_material, material, level->materials)
        if (material->traits.texture_flags & CLV_TEXTURE_EXTERNAL) return true;
    return false;
}

bool clv_light_level(clv_level *level, const clv_light_groups *groups, bool is_finished,
                     clv_context *context) {
    clv_light_inputs inputs = {groups, clv_cached_light(context->options), .find_palette = clv_find_palette};
    if (level->dialect == CLV_DIALECT_QUAKE || !has_external_textures(level))
        return clv_compute_light(level, &inputs, context);
    texture_finder finder = {.level = level, .context = context, .missing.ignores_case = true};
    inputs.finder = (clv_picture_finder){find_picture, &finder};
    bool done = open_search(&finder, is_finished) && clv_compute_light(level, &inputs, context);
    if (done && is_finished) warn_of_missing(&finder);
    done = done && (!finder.arena.exhausted || CLV_NO_MEMORY(context));
    clv_arena_free(&finder.arena);
    return done;
}
