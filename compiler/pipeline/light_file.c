/* Lights a finished .bsp in place, and writes the .lit beside it. */
#include "formats/common/lit_file.h"
#include "formats/load.h"
#include "game/keys.h"
#include "light/light.h"
#include "pipeline/cache.h"
#include "pipeline/texinfo_file.h"

bool clv_save_lit(const clv_level *level, const char *bsp_path, clv_error *error) {
    return clv_lit_write(level, bsp_path, error);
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
    clv_level *level = clv_level_read(bsp_path, error);
    if (!level) return false;
    clv_light_groups groups = level->light_groups;
    const bool is_ours = level->elements.count || groups.of_mapping.count;
    if (!is_ours) check_keys(level, &context);
    const bool done =
        (is_ours || clv_texinfo_file_read(level, bsp_path, &groups, error)) &&
        clv_compute_light(level, &(clv_light_inputs){&groups, clv_cached_light(options), clv_find_palette},
                          &context) &&
        clv_level_save(level, bsp_path, error) && clv_save_lit(level, bsp_path, error);
    clv_level_free(level);
    return done;
}
