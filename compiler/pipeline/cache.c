#include "pipeline/cache.h"

#include "formats/quake/layout.h"
#include "tree/emit/emit.h"

#include <stdlib.h>
#include <string.h>

void clv_cache_entry_clear(clv_cache_entry *entry) {
    clv_arena_free(&entry->arena);
    entry->key = (clv_bytes){0};
}

bool clv_same_key(const clv_cache_entry *kept, const clv_cache_entry *wanted) {
    return kept->key.count && !wanted->arena.exhausted && kept->key.count == wanted->key.count &&
           memcmp(kept->key.at, wanted->key.at, kept->key.count) == 0;
}

/* Frees the entry that was written only for its key. */
static bool has_key(const clv_cache_entry *kept, clv_cache_entry *wanted) {
    const bool same = clv_same_key(kept, wanted);
    clv_cache_entry_clear(wanted);
    return same;
}

/* Each array that a file holds, in turn; NULL past the last. */
static const clv_table_layout *nth_table(uint32_t n) {
    for (uint32_t lump = 0; lump < CLV_LUMPS; lump++)
        if (lump != CLV_LUMP_ENTITIES && lump != CLV_LUMP_TEXTURES && !n--) return clv_lump_layout(lump);
    for (uint32_t lump = 0; clv_own_lump_layout(lump); lump++)
        for (uint32_t i = 0; i < CLV_MAX_TABLES && clv_own_lump_layout(lump)->tables[i].name; i++)
            if (!n--) return &clv_own_lump_layout(lump)->tables[i];
    return NULL;
}

void clv_key_add_level(clv_cache_entry *entry, const clv_level *level) {
    size_t size = 0;
    for (uint32_t i = 0; nth_table(i); i++)
        size += sizeof(uint32_t) + clv_table_items(level, nth_table(i)).count * nth_table(i)->item_size;
    CLV_EACH (const clv_texture, texture, level->textures)
        size += sizeof *texture + (size_t)texture->width * texture->height;
    if (!CLV_RESERVE(&entry->arena, entry->key, size)) return;
    for (uint32_t i = 0; nth_table(i); i++) {
        const clv_any_array items = clv_table_items(level, nth_table(i));
        if (nth_table(i)->array_offset == offsetof(clv_level, elements)) continue;
        CLV_KEY_ADD_VALUE(entry, items.count);
        clv_bytes_append(&entry->arena, &entry->key, items.at, items.count * nth_table(i)->item_size);
    }
    CLV_EACH (const clv_texture, texture, level->textures) {
        const uint32_t shape[] = {texture->width, texture->height, texture->mips[0] != NULL};
        CLV_KEY_ADD_VALUE(entry, texture->name);
        CLV_KEY_ADD_VALUE(entry, shape);
        clv_bytes_append(&entry->arena, &entry->key, texture->mips[0],
                         (size_t)shape[0] * shape[1] * shape[2]);
    }
}

clv_cache *clv_cache_create(clv_error *error) {
    clv_cache *cache = calloc(1, sizeof *cache);
    if (!cache) (void)CLV_OUT_OF_MEMORY(error, NULL);
    return cache;
}

void clv_cache_free(clv_cache *cache) {
    if (!cache) return;
    clv_cache_entry_clear(&cache->geometry);
    clv_cache_entry_clear(&cache->visibility);
    clv_cache_entry_clear(&cache->lighting);
    free(cache);
}

/* ---- geometry ---- */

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
    CLV_KEY_ADD_VALUE(&entry, options->splitter.rule);
    CLV_KEY_ADD_VALUE(&entry, options->splitter.seed);
    CLV_KEY_ADD_VALUE(&entry, options->splitter.weights);
    CLV_KEY_ADD_ARRAY(&entry, scene->mappings);
    CLV_EACH (const clv_scene_model, model, scene->models) {
        CLV_KEY_ADD_VALUE(&entry, model->bounds);
        CLV_KEY_ADD_VALUE(&entry, model->brushes.count);
        CLV_EACH (const clv_scene_brush, brush, model->brushes) add_brush(&entry, brush);
    }
    return entry;
}

static void copy_tables(clv_arena *arena, clv_level *to, const clv_level *from) {
    for (uint32_t i = 0; nth_table(i); i++) {
        clv_any_array items = clv_table_items(from, nth_table(i));
        items.at = items.count ? clv_duplicate(arena, items.at, items.count * nth_table(i)->item_size) : NULL;
        items.capacity = items.count = items.at ? items.count : 0;
        memcpy((uint8_t *)to + nth_table(i)->array_offset, &items, sizeof items);
    }
}

bool clv_cache_takes_scene(const clv_compile_options *options, const clv_scene *scene) {
    return options->cache && !options->splitter.cost && !scene->sheets.count;
}

bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level) {
    const clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || !cache->geometry.key.count) return false;
    clv_cache_entry wanted = geometry_key(options, scene);
    if (!has_key(&cache->geometry, &wanted)) return false;
    for (uint32_t hull = 0; hull < CLV_HULLS; hull++)
        if (!clv_fill_holds_for(&cache->fills[hull], scene, hull)) return false;
    copy_tables(&level->arena, level, &cache->tables);
    clv_emit_scene(level, scene);
    return true;
}

void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene,
                             clv_model_build *hulls, const clv_level *level) {
    clv_cache *cache = options->cache;
    if (!clv_cache_takes_scene(options, scene) || hulls[0].fill.verdict != CLV_SEALED) return;
    clv_cache_entry_clear(&cache->geometry);
    cache->geometry = geometry_key(options, scene);
    copy_tables(&cache->geometry.arena, &cache->tables, level);
    for (size_t hull = 0; hull < CLV_HULLS; hull++) {
        clv_model_build *world = &hulls[hull * scene->models.count];
        cache->fills[hull] = world->fill;
        clv_arena_absorb(&cache->geometry.arena, &world->fill_arena);
    }
    if (cache->geometry.arena.exhausted) clv_cache_entry_clear(&cache->geometry);
}

/* ---- sight ---- */

static clv_cache_entry pvs_key(const clv_compile_options *options, const clv_portal_graph *graph) {
    clv_cache_entry entry = {0};
    const uint32_t clusters = clv_cluster_count(graph);
    CLV_KEY_ADD_VALUE(&entry, options->vis);
    CLV_KEY_ADD_VALUE(&entry, clusters);
    CLV_KEY_ADD_ARRAY(&entry, graph->portals);
    CLV_KEY_ADD_ARRAY(&entry, graph->points);
    return entry;
}

bool clv_cache_recall_pvs(const clv_compile_options *options, const clv_portal_graph *graph,
                          clv_pvs_matrix *pvs) {
    const clv_cache *cache = options->cache;
    if (!cache || !cache->visibility.key.count) return false;
    clv_cache_entry wanted = pvs_key(options, graph);
    if (!has_key(&cache->visibility, &wanted)) return false;
    *pvs = cache->pvs;
    return true;
}

void clv_cache_keep_pvs(const clv_compile_options *options, const clv_portal_graph *graph,
                        const clv_pvs_matrix *pvs) {
    clv_cache *cache = options->cache;
    if (!cache) return;
    clv_cache_entry_clear(&cache->visibility);
    cache->visibility = pvs_key(options, graph);
    cache->pvs = *pvs;
    cache->pvs.rows = clv_duplicate(&cache->visibility.arena, pvs->rows,
                                    (size_t)pvs->clusters * pvs->words * sizeof *pvs->rows);
    if (cache->visibility.arena.exhausted) clv_cache_entry_clear(&cache->visibility);
}
