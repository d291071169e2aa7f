#include "assets/palette.h"

#include "assets/paks.h"
#include "base/paths.h"
#include "base/text.h"
#include "data/pictures/picture_readers.h"
#include "game/games.h"

#include <string.h>

/* Where a game keeps its colours. Half-Life has none, and takes Quake's for a WAD2. */
typedef struct {
    const char *name, *base_folder;
    bool (*read)(clv_span bytes, clv_palette *palette);
} palette_file;

static bool copy_if_palette(clv_span bytes, clv_palette *palette) {
    if (!bytes.data || bytes.size != sizeof *palette) return false;
    memcpy(palette, bytes.data, sizeof *palette);
    return true;
}

static palette_file file_of(const clv_game *game) {
    return game && game->textures == CLV_TEXTURES_IN_WALS
               ? (palette_file){"pics/colormap.pcx", game->base_folder, clv_pcx_palette}
               : (palette_file){"gfx/palette.lmp", "id1", copy_if_palette};
}

static bool search_game(clv_arena *scratch, const clv_context *context, const palette_file *file,
                        const char *folder, clv_palette *palette) {
    const char *loose = clv_seek_file(context, scratch, folder, file->name);
    clv_span bytes = {0};
    if (loose && clv_use_file(context, scratch, loose, &bytes, NULL) && file->read(bytes, palette))
        return true;
    clv_archives paks = {0};
    clv_open_paks(context, scratch, folder, &paks);
    for (uint32_t i = paks.count; i--;) { /* a later PAK overrides an earlier one */
        const clv_archive_entry *entry = clv_archive_find(&paks.at[i], file->name);
        if (entry && file->read(clv_archive_read(scratch, &paks.at[i], entry), palette)) return true;
    }
    return false;
}

/* A mod's folder has no palette of its own: the game's is in a folder beside it. */
static bool search_folder(clv_arena *scratch, const clv_context *context, const palette_file *file,
                          const char *folder, clv_palette *palette) {
    const char *base = clv_text_format(scratch, "%s/%s", folder, file->base_folder);
    return search_game(scratch, context, file, folder, palette) ||
           (base && search_game(scratch, context, file, base, palette));
}

static bool search(clv_arena *scratch, const clv_context *context, const palette_file *file,
                   const clv_archive *wads, uint32_t wad_count, clv_palette *palette) {
    for (uint32_t i = 0; i < wad_count; i++)
        CLV_EACH (const clv_archive_entry, entry, wads[i].entries)
            if (entry->kind == CLV_ENTRY_PALETTE &&
                copy_if_palette(clv_archive_read(scratch, &wads[i], entry), palette))
                return true;
    const char *game = context->options->game;
    if (game && search_folder(scratch, context, file, game, palette)) return true;
    for (const char *folder = clv_folder_of(scratch, context->file); folder;
         folder = clv_folder_above(scratch, folder))
        if (search_folder(scratch, context, file, folder, palette)) return true;
    return false;
}

static bool read_chosen(clv_arena *scratch, const clv_context *context, clv_palette *palette) {
    const char *path = context->options->palette;
    clv_span bytes = {0};
    return clv_use_file(context, scratch, path, &bytes, context->error) &&
           (copy_if_palette(bytes, palette) ||
            CLV_BAD_INPUT(context->error, path, 0, "a palette has 768 bytes, and this has %zu", bytes.size));
}

clv_palette_search clv_search_palette(const clv_context *context, const clv_game *game,
                                      const clv_archive *wads, uint32_t wad_count, clv_palette *palette) {
    clv_arena scratch = {0};
    const palette_file file = file_of(game);
    clv_palette_search result = CLV_PALETTE_FOUND;
    if (context->options->palette) {
        if (!read_chosen(&scratch, context, palette)) result = CLV_PALETTE_FAILED;
    } else if (!search(&scratch, context, &file, wads, wad_count, palette)) {
        *palette = clv_own_palette();
        result = CLV_PALETTE_OWN;
    }
    if (scratch.exhausted) {
        (void)CLV_NO_MEMORY(context);
        result = CLV_PALETTE_FAILED;
    }
    clv_arena_free(&scratch);
    return result;
}

void clv_note_own_palette(clv_context *context, const clv_game *game) {
    clv_note(context, 0,
             "found no %s, so textures take Cleave's own colours; give --game or --palette for a game's",
             file_of(game).name);
}

bool clv_find_palette(const char *path, const clv_compile_options *options, clv_palette *palette,
                      clv_error *error) {
    clv_context context = clv_context_start(options, path, error);
    const clv_game *game = clv_game_of(options->target);
    const clv_palette_search result = clv_search_palette(&context, game, NULL, 0, palette);
    if (result == CLV_PALETTE_OWN) clv_note_own_palette(&context, game);
    return result != CLV_PALETTE_FAILED;
}
