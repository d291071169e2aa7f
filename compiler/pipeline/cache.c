#include "pipeline/cache.h"

#include "base/error.h"
#include "support/jobs.h"
#include "tree/emit/emit.h"

#include <stdlib.h>

clv_cache *clv_cache_create(clv_error *error) {
    clv_cache *cache = calloc(1, sizeof *cache);
    if (!cache) (void)CLV_OUT_OF_MEMORY(error, NULL);
    return cache;
}

void clv_cache_free(clv_cache *cache) {
    if (!cache) return;
    clv_arena_free(&cache->brushes.arena);
    clv_cache_entry_clear(&cache->geometry);
    clv_cache_entry_clear(&cache->pvs.entry);
    clv_forget_light(&cache->light);
    free(cache);
}

static void add_brush(clv_cache_entry *entry, const clv_scene_brush *brush) {
    const clv_cell *cell = &brush->shape.cell;
    const uint32_t traits[] = {cell->plane_count,  brush->kind,          brush->mirrored,
                               brush->keeps_faces, brush->stand_in,      (uint32_t)brush->order,
                               brush->element,     brush->more_contents, brush->stored_contents,
                               brush->empty_hulls, brush->area_portal};
    CLV_KEY_ADD_VALUE(entry, traits);
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const uint32_t side[] = {brush->sides[i].mapping, brush->sides[i].splits, brush->sides[i].is_bevel,
                                 brush->sides[i].material};
        CLV_KEY_ADD_VALUE(entry, cell->planes[i]);
        CLV_KEY_ADD_VALUE(entry, side);
    }
}

/* Lines, keys and pixels are left out: they go from the scene straight into the level. */
static clv_cache_entry geometry_key(const clv_compile_options *options, const clv_scene *scene) {
    clv_cache_entry entry = {0};
    (void)CLV_RESERVE(&entry.arena, entry.key,
                      options->cache->geometry.key.count); /* it is most often as long */
    CLV_KEY_ADD_VALUE(&entry, (uintptr_t){(uintptr_t)scene->game});
    CLV_KEY_ADD_VALUE(&entry, options->clip_type);
    CLV_KEY_ADD_VALUE(&entry, scene->area_portals.count);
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
    return options->cache && !options->splitter.cost && !scene->has_mesh;
}

/* The level is copied while the fills are checked, since they nearly always hold. */
typedef struct {
    const clv_cache *cache;
    const clv_scene *scene;
    clv_level copy; /* with an arena of its own */
    atomic_bool failed;
} recall;

static bool copy_level(recall *job) {
    clv_level *level = &job->copy;
    clv_copy_level_arrays(&level->arena, level, &job->cache->arrays);
    clv_emit_scene(level, job->scene);
    if (level->arena.exhausted || !clv_give_format(level, job->scene->game->format)) return false;
    level->collision_derived = level->solid_by_brushes;
    clv_index_collision(level);
    return !level->arena.exhausted;
}

static void copy_or_check(void *user, uint32_t task) {
    recall *job = user;
    if (!(task ? clv_fill_holds_for(&job->cache->fills[task - 1], job->scene, task - 1) : copy_level(job)))
        job->failed = true;
}

static void run_recall(void *user) {
    clv_run_tasks(1 + ((recall *)user)->scene->game->format->hulls.count, copy_or_check, user);
}

bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level) {
    const clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || !cache->geometry.key.count) return false;
    clv_cache_entry wanted = geometry_key(options, scene);
    const bool same = clv_same_key(&cache->geometry, &wanted);
    clv_cache_entry_clear(&wanted);
    if (!same) return false;
    recall job = {cache, scene, .copy = *level};
    job.copy.arena = (clv_arena){0};
    clv_run_with_threads(clv_thread_count(options), run_recall, &job);
    if (job.failed) {
        clv_arena_free(&job.copy.arena);
        return false;
    }
    clv_arena_absorb(&level->arena, &job.copy.arena);
    job.copy.arena = level->arena;
    *level = job.copy;
    return true;
}

void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene,
                             clv_model_build *builds, const clv_level *level) {
    clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || builds[0].fill.verdict != CLV_SEALED) return;
    for (uint32_t i = 0; i < scene->game->format->hulls.count * scene->models.count; i++)
        if (builds[i].holes.count) return; /* so that the next compile warns again */
    if (level->area_portals.count != scene->area_portals.count) return;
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
