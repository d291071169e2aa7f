/* Lights a finished .bsp in place, and writes the .lit and .lux beside it. */
#include "base/paths.h"
#include "base/text.h"
#include "formats/common/light_lumps.h"
#include "formats/common/lit_file.h"

#include "formats/save.h"
#include "game/entity_text.h"
#include "game/keys.h"
#include "pipeline/light_textures.h"
#include "pipeline/own_game.h"
#include "pipeline/texinfo_file.h"

typedef struct {
    clv_new_file files[CLV_LIGHT_FILES];
    clv_error *error;
    bool spared;
} side_check;

static void spare_input(void *user, const char *path) {
    side_check *check = user;
    for (uint32_t i = 0; i < CLV_LIGHT_FILES; i++)
        check->spared = check->spared && clv_spare_inputs(check->files[i].path, &path, 1, check->error);
}

/* Before the work, which may be long. The palette is sought only to learn which files that reads. */
static bool side_files_spare_inputs(clv_level *level, const clv_context *context) {
    side_check check = {.error = context->error, .spared = true};
    clv_light_files_of(&level->arena, level, context->file, check.files);
    const char *texinfo = clv_with_extension(&level->arena, context->file, ".texinfo.json");
    if (level->arena.exhausted) return CLV_NO_MEMORY(context);
    bool has_any = false;
    for (uint32_t i = 0; i < CLV_LIGHT_FILES; i++) has_any |= clv_is_file(check.files[i].path);
    if (!has_any) return true;
    spare_input(&check, context->file);
    spare_input(&check, texinfo);
    clv_compile_options options = *context->options;
    options.observer = (clv_observer){.user = &check, .file_used = spare_input};
    clv_find_palette(context->file, &options, &(clv_palette){0}, NULL);
    return check.spared;
}

/* The names of every lump of light that the level would be saved with. */
static clv_extra_lumps light_lumps_in(clv_arena *arena, const clv_level *level) {
    clv_level outline = *level; /* whose grid takes no time to write */
    outline.light_grid.points.count = outline.light_grid.blocks.count = outline.light_grid.layers.count = 0;
    clv_extra_lumps lumps = clv_light_lumps_of(arena, &outline);
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps)
        if (lump->describes_light) CLV_PUSH(arena, lumps, *lump);
    return lumps;
}

/* Their names with commas between them, or no text. */
static clv_bytes list_dropped(clv_arena *arena, const clv_level *level, const clv_extra_lumps *before,
                              const char *path) {
    const clv_extra_lumps after = light_lumps_in(arena, level);
    clv_bytes names = {0};
    CLV_EACH (const clv_extra_lump, lump, *before)
        if (!clv_find_lump(&after, lump->name))
            clv_text_append(arena, &names, "%s%.24s", names.count ? ", " : "", lump->name);
    clv_new_file files[CLV_LIGHT_FILES];
    clv_light_files_of(arena, level, path, files);
    for (uint32_t i = 0; !arena->exhausted && i < CLV_LIGHT_FILES; i++)
        if (!files[i].count && clv_is_file(files[i].path))
            clv_text_append(arena, &names, "%s%s", names.count ? ", " : "", files[i].path);
    return names;
}

static bool save_level(clv_level *level, const clv_extra_lumps *before, uint64_t stamp,
                       clv_context *context) {
    const clv_bytes dropped = list_dropped(&level->arena, level, before, context->file);
    if (level->arena.exhausted) return CLV_NO_MEMORY(context);
    if (!clv_level_write(level, context->file, (clv_save_terms){.with_lit = true, .stamp = stamp},
                         context->error))
        return false;
    if (dropped.count)
        clv_note(context, 0, "dropped what described the old light: %.*s", (int)dropped.count,
                 (const char *)dropped.at);
    return true;
}

/* Those that are not written still fit the level, and stay. */
static bool save_side_files(clv_level *level, uint64_t stamp, const clv_context *context) {
    clv_new_file files[CLV_LIGHT_FILES];
    clv_light_files_of(&level->arena, level, context->file, files);
    if (level->arena.exhausted) return CLV_NO_MEMORY(context);
    if (clv_file_stamp(context->file) != stamp)
        return CLV_FAIL(context->error, CLV_ERROR_FILE, context->file, 0,
                        "the file changed while this ran, so the .lit would not fit it; run it again");
    for (const clv_new_file *file = files; file < files + CLV_LIGHT_FILES; file++)
        if (file->count && !clv_write_file(file->path, file->pieces, file->count, context->error))
            return false;
    return true;
}

/* The keys of a level that Cleave compiled were checked then. */
static void check_keys(const clv_level *level, clv_context *context) {
    for (uint32_t i = 0; i < level->entities.count; i++) {
        clv_vec point = clv_xyz(0, 0, 0);
        const uint32_t model = clv_entity_model(level, i);
        if (!clv_entity_origin(&level->entities.at[i], &point) && model != CLV_NONE) {
            const clv_bounds bounds = clv_widen_box(level->models.at[model].inset_bounds);
            point = clv_bounds_centre(&bounds);
        }
        clv_check_keys(&level->entities.at[i], (clv_place){0, &point}, context);
    }
}

bool clv_light_file(const char *bsp_path, const clv_compile_options *options, clv_error *error) {

    const uint64_t stamp = clv_file_stamp(bsp_path);
    clv_level *level = clv_read_own_level(bsp_path, "light", error);
    if (!level) return false;
    clv_compile_options own = *options;
    own.target = level->dialect;
    clv_context context = clv_context_start(&own, bsp_path, error);
    clv_light_groups groups = level->light_groups;
    const bool is_ours = level->elements.count || groups.of_mapping.count;
    if (!is_ours) check_keys(level, &context);
    clv_highlight_entities(level);
    const clv_extra_lumps before = light_lumps_in(&level->arena, level);
    const bool done =
        side_files_spare_inputs(level, &context) &&
        (is_ours || clv_texinfo_file_read(level, bsp_path, &groups, error)) &&
        clv_light_level(level, &groups, true, &context) &&
        (options->light.storage & CLV_STORE_ONLY_LIT ? save_side_files(level, stamp, &context)
                                                     : save_level(level, &before, stamp, &context));
    clv_level_free(level);
    return done;
}
