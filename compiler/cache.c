#include "cache.h"

#include "level/bsp_layout.h"
#include "tree/assemble.h"

#include <stdlib.h>
#include <string.h>

/* A part of the cache: its memory, and the inputs that it is for. With no key it is empty. */
typedef struct {
    clv_arena arena;
    clv_bytes key;
} shelf;

struct clv_cache {
    shelf geometry;
    clv_level tables;
    clv_survey surveys[CLV_HULLS];

    shelf visibility;
    clv_sight sight;
};

static void clear(shelf *part) {
    clv_arena_free(&part->arena);
    part->key = (clv_bytes){0};
}

/* Frees the shelf that was written only for its key. */
static bool has_key(const shelf *part, shelf *wanted) {
    const bool same = !wanted->arena.exhausted && part->key.count == wanted->key.count &&
                      memcmp(part->key.at, wanted->key.at, part->key.count) == 0;
    clear(wanted);
    return same;
}

#define ADD_VALUE(part, value) clv_bytes_append(&(part)->arena, &(part)->key, &(value), sizeof(value))
#define ADD_ARRAY(part, array)                                                                               \
    (ADD_VALUE(part, (array).count),                                                                         \
     clv_bytes_append(&(part)->arena, &(part)->key, (array).at, (array).count * sizeof *(array).at))

clv_cache *clv_cache_create(clv_error *error) {
    clv_cache *cache = calloc(1, sizeof *cache);
    if (!cache) (void)CLV_OUT_OF_MEMORY(error, NULL);
    return cache;
}

void clv_cache_free(clv_cache *cache) {
    if (!cache) return;
    clear(&cache->geometry);
    clear(&cache->visibility);
    free(cache);
}

/* ---- geometry ---- */

static void add_brush(shelf *part, const clv_scene_brush *brush) {
    const clv_cell *cell = &brush->shape.cell;
    const uint32_t traits[] = {cell->plane_count, brush->substance,       brush->mirrored, brush->keeps_faces,
                               brush->stand_in,   (uint32_t)brush->order, brush->element};
    ADD_VALUE(part, traits);
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const uint32_t side[] = {brush->sides[i].mapping, brush->sides[i].splits};
        ADD_VALUE(part, cell->planes[i]);
        ADD_VALUE(part, side);
    }
}

/* Lines, keys and pixels are left out: they go from the scene straight into the level. */
static shelf geometry_key(const clv_compile_options *options, const clv_scene *scene) {
    shelf part = {0};
    ADD_VALUE(&part, options->splitter.rule);
    ADD_VALUE(&part, options->splitter.seed);
    ADD_VALUE(&part, options->splitter.weights);
    ADD_ARRAY(&part, scene->mappings);
    CLV_EACH (const clv_scene_model, model, scene->models) {
        ADD_VALUE(&part, model->bounds);
        ADD_VALUE(&part, model->brushes.count);
        CLV_EACH (const clv_scene_brush, brush, model->brushes) add_brush(&part, brush);
    }
    return part;
}

static void copy_table(clv_arena *arena, clv_level *to, const clv_level *from,
                       const clv_table_layout *table) {
    clv_any_array items = clv_table_items(from, table);
    items.at = items.count ? clv_duplicate(arena, items.at, items.count * table->item_size) : NULL;
    items.capacity = items.count = items.at ? items.count : 0;
    memcpy((uint8_t *)to + table->array_offset, &items, sizeof items);
}

/* Every array that a file holds. */
static void copy_tables(clv_arena *arena, clv_level *to, const clv_level *from) {
    for (uint32_t lump = 0; lump < CLV_LUMPS; lump++)
        if (lump != CLV_LUMP_ENTITIES && lump != CLV_LUMP_TEXTURES)
            copy_table(arena, to, from, clv_lump_layout(lump));
    for (uint32_t lump = 0; clv_own_lump_layout(lump); lump++)
        for (uint32_t i = 0; i < CLV_MAX_TABLES && clv_own_lump_layout(lump)->tables[i].name; i++)
            copy_table(arena, to, from, &clv_own_lump_layout(lump)->tables[i]);
}

bool clv_cache_takes_scene(const clv_compile_options *options, const clv_scene *scene) {
    return options->cache && !options->splitter.cost && !scene->sheets.count;
}

bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level) {
    const clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || !cache->geometry.key.count) return false;
    shelf wanted = geometry_key(options, scene);
    if (!has_key(&cache->geometry, &wanted)) return false;
    for (uint32_t hull = 0; hull < CLV_HULLS; hull++)
        if (!clv_survey_holds_for(&cache->surveys[hull], scene, hull)) return false;
    copy_tables(&level->arena, level, &cache->tables);
    clv_assemble_scene(level, scene);
    return true;
}

void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene, clv_hull *hulls,
                             const clv_level *level) {
    clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || hulls[0].survey.verdict != CLV_SEALED) return;
    clear(&cache->geometry);
    cache->geometry = geometry_key(options, scene);
    copy_tables(&cache->geometry.arena, &cache->tables, level);
    for (size_t hull = 0; hull < CLV_HULLS; hull++) {
        clv_hull *world = &hulls[hull * scene->models.count];
        cache->surveys[hull] = world->survey;
        clv_arena_absorb(&cache->geometry.arena, &world->survey_arena);
    }
    if (cache->geometry.arena.exhausted) clear(&cache->geometry);
}

/* ---- sight ---- */

static shelf sight_key(const clv_compile_options *options, const clv_portal_graph *graph) {
    shelf part = {0};
    const uint32_t clusters = clv_cluster_count(graph);
    ADD_VALUE(&part, options->vis);
    ADD_VALUE(&part, clusters);
    ADD_ARRAY(&part, graph->portals);
    ADD_ARRAY(&part, graph->points);
    return part;
}

bool clv_cache_recall_sight(const clv_compile_options *options, const clv_portal_graph *graph,
                            clv_sight *sight) {
    const clv_cache *cache = options->cache;
    if (!cache || !cache->visibility.key.count) return false;
    shelf wanted = sight_key(options, graph);
    if (!has_key(&cache->visibility, &wanted)) return false;
    *sight = cache->sight;
    return true;
}

void clv_cache_keep_sight(const clv_compile_options *options, const clv_portal_graph *graph,
                          const clv_sight *sight) {
    clv_cache *cache = options->cache;
    if (!cache) return;
    clear(&cache->visibility);
    cache->visibility = sight_key(options, graph);
    cache->sight = *sight;
    cache->sight.rows = clv_duplicate(&cache->visibility.arena, sight->rows,
                                      (size_t)sight->clusters * sight->words * sizeof *sight->rows);
    if (cache->visibility.arena.exhausted) clear(&cache->visibility);
}
