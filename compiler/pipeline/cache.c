#include "pipeline/cache.h"

#include "base/error.h"
#include "tree/emit/emit.h"

#include <stdlib.h>

clv_cache *clv_cache_create(clv_error *error) {
    clv_cache *cache = calloc(1, sizeof *cache);
    if (!cache) (void)CLV_OUT_OF_MEMORY(error, NULL);
    return cache;
}

void clv_cache_free(clv_cache *cache) {
    if (!cache) return;
    clv_cache_entry_clear(&cache->geometry);
    clv_cache_entry_clear(&cache->pvs.entry);
    clv_cache_entry_clear(&cache->light.entry);
    free(cache);
}

static void add_brush(clv_cache_entry *entry, const clv_scene_brush *brush) {
    const clv_cell *cell = &brush->shape.cell;
    const uint32_t traits[] = {cell->plane_count,  brush->kind,     brush->mirrored,
                               brush->keeps_faces, brush->stand_in, (uint32_t)brush->order,
                               brush->element};
    CLV_KEY_ADD_VALUE(entry, traits);
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const uint32_t side[] = {brush->sides[i].mapping, brush->sides[i].splits};
        CLV_KEY_ADD_VALUE(entry, cell->planes[i]);
        CLV_KEY_ADD_VALUE(entry, side);
    }
}

/* Lines, keys and pixels are left out: they go from the scene straight into the level. */
static clv_cache_entry geometry_key(const clv_compile_options *options, const clv_scene *scene) {
    clv_cache_entry entry = {0};
    CLV_KEY_ADD_VALUE(&entry, (uintptr_t){(uintptr_t)scene->game});
    CLV_KEY_ADD_VALUE(&entry, options->splitter.rule);
    CLV_KEY_ADD_VALUE(&entry, options->splitter.seed);
    CLV_KEY_ADD_VALUE(&entry, options->splitter.weights);
    CLV_KEY_ADD_ARRAY(&entry, scene->mappings);
    CLV_EACH (const clv_scene_model, model, scene->models) {
        CLV_KEY_ADD_VALUE(&entry, model->bounds);
        CLV_KEY_ADD_VALUE(&entry, model->empty_hulls);
        CLV_KEY_ADD_VALUE(&entry, model->brushes.count);
        CLV_EACH (const clv_scene_brush, brush, model->brushes) add_brush(&entry, brush);
    }
    return entry;
}

bool clv_cache_takes_scene(const clv_compile_options *options, const clv_scene *scene) {
    return options->cache && !options->splitter.cost && !scene->sheets.count;
}

bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level) {
    const clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || !cache->geometry.key.count) return false;
    clv_cache_entry wanted = geometry_key(options, scene);
    const bool same = clv_same_key(&cache->geometry, &wanted);
    clv_cache_entry_clear(&wanted);
    if (!same) return false;
    for (uint32_t hull = 0; hull < scene->game->format->hulls.count; hull++)
        if (!clv_fill_holds_for(&cache->fills[hull], scene, hull)) return false;
    clv_copy_level_arrays(&level->arena, level, &cache->arrays);
    clv_emit_scene(level, scene);
    if (!level->arena.exhausted) clv_give_format(level, scene->game->format);
    return true;
}

void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene,
                             clv_model_build *builds, const clv_level *level) {
    clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || builds[0].fill.verdict != CLV_SEALED) return;
    for (uint32_t i = 0; i < scene->game->format->hulls.count * scene->models.count; i++)
        if (builds[i].holes.count) return; /* so that the next compile warns again */
    clv_cache_entry_clear(&cache->geometry);
    cache->geometry = geometry_key(options, scene);
    clv_copy_level_arrays(&cache->geometry.arena, &cache->arrays, level);
    for (size_t hull = 0; hull < scene->game->format->hulls.count; hull++) {
        clv_model_build *world = &builds[hull * scene->models.count];
        cache->fills[hull] = world->fill;
        clv_arena_absorb(&cache->geometry.arena, &world->fill_arena);
    }
    if (cache->geometry.arena.exhausted) clv_cache_entry_clear(&cache->geometry);
}
