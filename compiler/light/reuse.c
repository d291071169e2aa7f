#include "light/reuse.h"

#include <string.h>

struct clv_last_bake {
    const clv_baked_lightmap *lightmaps;
    const clv_lamp *lamps;
    uint32_t lamp_count;
};

static void add_keys(clv_cache_entry *entry, const clv_entity *entity) {
    CLV_KEY_ADD_VALUE(entry, entity->keys.count);
    CLV_EACH (const clv_key, key, entity->keys) {
        clv_key_add_text(entry, key->name);
        clv_key_add_text(entry, key->value);
    }
}

/* All that baking reads but the lamps. A point entity matters only by the lamps and suns it makes. */
static clv_cache_entry light_key(const clv_lighting *job) {
    clv_cache_entry entry = {0};
    const uint32_t choices[] = {job->settings.supersample, job->settings.soften, job->settings.has_dirt,
                                job->sources.wants_dirt};
    CLV_KEY_ADD_VALUE(&entry, choices);
    CLV_KEY_ADD_ARRAY(&entry, job->sources.suns);
    CLV_KEY_ADD_ARRAY(&entry, job->sources.directions);
    add_keys(&entry, &job->settings.keys);
    CLV_EACH (const clv_entity, entity, job->level->entities)
        if (clv_key_value(entity, "model")) add_keys(&entry, entity);
    clv_key_add_level(&entry, job->level);
    return entry;
}

/* NOLINTBEGIN(bugprone-suspicious-memory-comparison): equal lamps that differ in bytes only cost time */
static bool are_same(const clv_lamp *a, const clv_lamp *b) {
    const size_t head = offsetof(clv_lamp, is_spot) + sizeof a->is_spot, tail = offsetof(clv_lamp, aim);
    return memcmp(a, b, head) == 0 &&
           memcmp((const char *)a + tail, (const char *)b + tail, sizeof *a - tail) == 0;
}
/* NOLINTEND(bugprone-suspicious-memory-comparison) */

/* The reaches, old and new, of the lamps that changed. */
static bool index_changes(clv_arena *arena, const clv_last_bake *old, const clv_sources *now,
                          clv_box_index *changes) {
    CLV_ARRAY(clv_bounds) reaches = {0};
    for (uint32_t i = 0; i < old->lamp_count || i < now->lamps.count; i++) {
        if (i < old->lamp_count && i < now->lamps.count && are_same(&old->lamps[i], &now->lamps.at[i]))
            continue;
        if (i < old->lamp_count) CLV_PUSH(arena, reaches, clv_lamp_bounds(&old->lamps[i]));
        if (i < now->lamps.count) CLV_PUSH(arena, reaches, clv_lamp_bounds(&now->lamps.at[i]));
    }
    return clv_box_index_build(arena, reaches.at, reaches.count, changes) && !arena->exhausted;
}

clv_cache_entry clv_recall_lightmaps(clv_arena *arena, const clv_kept_light *kept, clv_lighting *job,
                                     clv_baked_lightmap *lightmaps) {
    if (!kept || job->settings.bounces) return (clv_cache_entry){0};
    const clv_cache_entry entry = light_key(job);
    const uint32_t faces = job->level->faces.count;
    bool *reused_runs = CLV_ZEROED(arena, bool, faces / CLV_FACE_RUN + 1);
    clv_box_index changes;
    if (!reused_runs || !clv_same_key(&kept->entry, &entry) ||
        !index_changes(arena, kept->bake, &job->sources, &changes))
        return entry;
    for (uint32_t first = 0; first < faces; first += CLV_FACE_RUN) {
        const uint32_t count = faces - first < CLV_FACE_RUN ? faces - first : CLV_FACE_RUN;
        bool holds = true;
        for (uint32_t face = first; face < first + count && holds; face++) {
            const clv_bounds area = clv_lamp_search_bounds(&job->lit_faces.at[face]);
            holds = clv_box_index_next(&changes, &area, &(uint32_t){0}) == CLV_NONE;
        }
        if (!holds) continue;
        reused_runs[first / CLV_FACE_RUN] = true;
        memcpy(lightmaps + first, kept->bake->lightmaps + first, count * sizeof *lightmaps);
        job->reused += count;
    }
    job->reused_runs = reused_runs;
    return entry;
}

static clv_baked_lightmap *copy_lightmaps(clv_arena *arena, const clv_baked_lightmap *lightmaps,
                                          uint32_t count) {
    clv_baked_lightmap *copies = clv_duplicate(arena, lightmaps, count * sizeof *copies);
    for (clv_baked_lightmap *map = copies; copies && map < copies + count; map++) {
        map->rgb = clv_duplicate(arena, map->rgb, (size_t)3 * map->luxels * map->style_count);
        map->dropped.at = clv_duplicate(arena, map->dropped.at, map->dropped.count * sizeof *map->dropped.at);
        map->dropped.capacity = 0;
    }
    return copies;
}

void clv_keep_lightmaps(clv_kept_light *kept, clv_cache_entry *entry, const clv_lighting *job,
                        clv_baked_lightmap *lightmaps, bool are_whole) {
    const uint32_t faces = job->level->faces.count, lamps = job->sources.lamps.count;
    if (entry->key.count && are_whole) {
        const clv_last_bake light = {
            copy_lightmaps(&entry->arena, lightmaps, faces),
            clv_duplicate(&entry->arena, job->sources.lamps.at, lamps * sizeof(clv_lamp)), lamps};
        const clv_last_bake *bake = clv_duplicate(&entry->arena, &light, sizeof light);
        if (light.lightmaps && !entry->arena.exhausted) {
            memcpy(lightmaps, light.lightmaps, faces * sizeof *lightmaps);
            clv_cache_entry_clear(&kept->entry);
            kept->entry = *entry;
            kept->bake = bake;
            return;
        }
    }
    clv_cache_entry_clear(entry);
}
