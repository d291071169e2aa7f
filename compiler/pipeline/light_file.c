/* Lights a finished .bsp in place, and writes the .lit beside it. */
#include "base/paths.h"
#include "formats/load.h"
#include "formats/save.h"
#include "game/entity_text.h"
#include "game/keys.h"
#include "light/light.h"
#include "pipeline/cache.h"
#include "pipeline/texinfo_file.h"

typedef struct {
    const char *lit;
    clv_error *error;
    bool spared;
} lit_check;

static void spare_input(void *user, const char *path) {
    lit_check *check = user;
    check->spared = check->spared && clv_spare_inputs(check->lit, &path, 1, check->error);
}

/* Before the work, which may be long. The palette is sought only to learn which files that reads. */
static bool lit_spares_inputs(clv_arena *arena, const clv_context *context) {
    lit_check check = {clv_with_extension(arena, context->file, ".lit"), context->error, true};
    const char *texinfo = clv_with_extension(arena, context->file, ".texinfo.json");
    if (!check.lit || !texinfo) return CLV_NO_MEMORY(context);
    if (!clv_is_file(check.lit)) return true;
    spare_input(&check, context->file);
    spare_input(&check, texinfo);
    clv_compile_options options = *context->options;
    options.observer = (clv_observer){.user = &check, .file_used = spare_input};
    clv_find_palette(context->file, &options, &(clv_palette){0}, NULL);
    return check.spared;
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
    clv_context context = clv_context_start(options, bsp_path, error);
    const clv_save_terms terms = {.with_lit = true, .stamp = clv_file_stamp(bsp_path)};
    clv_level *level = clv_level_read(bsp_path, error);
    if (!level) return false;
    clv_light_groups groups = level->light_groups;
    const bool is_ours = level->elements.count || groups.of_mapping.count;
    if (!is_ours) check_keys(level, &context);
    clv_highlight_entities(level);
    const bool done =
        lit_spares_inputs(&level->arena, &context) &&
        (is_ours || clv_texinfo_file_read(level, bsp_path, &groups, error)) &&
        clv_compute_light(level, &(clv_light_inputs){&groups, clv_cached_light(options), clv_find_palette},
                          &context) &&
        clv_level_write(level, bsp_path, terms, error);
    clv_level_free(level);
    return done;
}
