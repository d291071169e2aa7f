#include "light/reuse.h"

#include <string.h>

struct clv_last_bake {
    clv_bake bake; /* whose shapes are in the entry's arena */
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

/* What a game's rules take from textures, whether by point entities or from files beside the level. */
static void add_textures(clv_cache_entry *entry, const clv_lighting *job) {
    if (!job->settings.game->texture_rules) return;
    for (uint32_t face = 0; face < job->level->faces.count; face++) {
        const clv_face_rules *rules = job->lit_faces.at[face].rules;
        if (!rules) continue;
        const float numbers[] = {rules->minlight.x,    rules->minlight.y, rules->minlight.z,
                                 rules->smooth_convex, rules->opacity,    (float)rules->smooth_group};
        CLV_KEY_ADD_VALUE(entry, numbers);
        if (job->sources.glows) CLV_KEY_ADD_ARRAY(entry, job->sources.glows[face]);
    }
    for (const clv_light_picture *picture = job->pictures.at;
         picture < job->pictures.at + job->level->materials.count; picture++) {
        CLV_KEY_ADD_VALUE(entry, picture->width);
        clv_bytes_append(&entry->arena, &entry->key, picture->rgba,
                         (size_t)4 * picture->width * picture->height);
    }
}

/* All that baking reads but the lamps. A point entity matters only by what the sources take from it. */
static clv_cache_entry light_key(const clv_lighting *job) {
    clv_cache_entry entry = {0};
    const clv_compile_options *options = job->context->options;
    const uint32_t choices[] = {job->level->dialect,
                                job->settings.subsamples,
                                job->settings.has_dirt,
                                job->settings.bounces,
                                job->sources.wants_dirt,
                                options->portable_kernels,
                                options->light.view,
                                options->light.quality,
                                clv_wants_hdr(&options->light),
                                clv_wants_directions(&options->light)};
    CLV_KEY_ADD_VALUE(&entry, choices);
    CLV_KEY_ADD_VALUE(&entry, job->settings.footprint);
    add_textures(&entry, job);
    CLV_KEY_ADD_ARRAY(&entry, job->sources.suns);
    CLV_KEY_ADD_ARRAY(&entry, job->sources.directions);
    CLV_KEY_ADD_ARRAY(&entry, job->sources.extras);
    if (job->pictures.palette) CLV_KEY_ADD_VALUE(&entry, *job->pictures.palette);
    for (uint32_t i = 0; i < job->level->models.count; i++) {
        CLV_KEY_ADD_VALUE(&entry, job->lit_faces.models[i].rules.shadow_style);
        CLV_KEY_ADD_VALUE(&entry, job->lit_faces.models[i].origin);
        CLV_KEY_ADD_VALUE(&entry, job->sources.auto_points[i]);
    }
    clv_bytes_append(&entry.arena, &entry.key, job->albedos,
                     job->level->materials.count * sizeof *job->albedos);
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

static void find_changed_lamps(clv_arena *arena, const clv_last_bake *old, const clv_sources *now,
                               clv_edit *edit) {
    for (uint32_t i = 0; i < old->lamp_count || i < now->lamps.count; i++) {
        if (i < old->lamp_count && i < now->lamps.count && are_same(&old->lamps[i], &now->lamps.at[i]))
            continue;
        if (i < old->lamp_count) CLV_PUSH(arena, edit->lamps, old->lamps[i]);
        if (i < now->lamps.count) CLV_PUSH(arena, edit->lamps, now->lamps.at[i]);
    }
}

static bool find_stale_runs(clv_arena *arena, const clv_lighting *job, clv_edit *edit) {
    clv_bounds *reaches = CLV_ALLOC(arena, clv_bounds, edit->lamps.count);
    edit->stale_runs = CLV_ZEROED(arena, bool, clv_run_count(job->level->faces.count));
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < edit->lamps.count; i++) reaches[i] = clv_lamp_bounds(&edit->lamps.at[i]);
    clv_box_index index;
    if (!clv_box_index_build(arena, reaches, edit->lamps.count, &index)) return false;
    for (uint32_t face = 0; edit->lamps.count && face < job->level->faces.count; face++) {
        const clv_lit_face *lit = &job->lit_faces.at[face];
        const clv_bounds area = clv_lamp_search_bounds(lit);
        bool *stale = &edit->stale_runs[face / CLV_FACE_RUN];
        *stale = *stale || clv_takes_auto_minimum(lit) ||
                 clv_box_index_next(&index, &area, &(uint32_t){0}) != CLV_NONE;
    }
    return true;
}

clv_cache_entry clv_recall_bake(clv_arena *arena, const clv_kept_light *kept, clv_lighting *job) {
    if (!kept) return (clv_cache_entry){0};
    const clv_cache_entry entry = light_key(job);
    if (!clv_same_key(&kept->entry, &entry)) return entry;
    clv_edit edit = {.earlier = &kept->last->bake};
    find_changed_lamps(arena, kept->last, &job->sources, &edit);
    if (find_stale_runs(arena, job, &edit)) job->edit = edit;
    return entry;
}

void clv_forget_light(clv_kept_light *kept) {
    if (kept->last) {
        clv_bake bake = kept->last->bake; /* which lies in one of its own arenas */
        clv_arena_free(&bake.bounce_arena);
        clv_arena_free(&bake.direct_arena);
    }
    clv_cache_entry_clear(&kept->entry);
    kept->last = NULL;
}

/* Takes over from the earlier bake what the new one points into. */
static void inherit(clv_kept_light *kept, clv_cache_entry *entry, const clv_lighting *job, clv_bake *bake) {
    clv_cache_entry_clear(entry);
    *entry = kept->entry;
    kept->entry = (clv_cache_entry){0};
    if (clv_is_draft(job)) clv_arena_absorb(&bake->bounce_arena, &kept->last->bake.bounce_arena);
}

void clv_keep_bake(clv_arena *arena, clv_kept_light *kept, clv_cache_entry *entry, const clv_lighting *job,
                   clv_bake *bake) {
    const uint32_t lamp_count = job->sources.lamps.count;
    clv_last_bake *last = kept ? CLV_ALLOC(&bake->direct_arena, clv_last_bake, 1) : NULL;
    const clv_lamp *lamps =
        last ? clv_duplicate(&bake->direct_arena, job->sources.lamps.at, lamp_count * sizeof *lamps) : NULL;
    if (last && !bake->direct_arena.exhausted && !entry->arena.exhausted) {
        if (job->edit.earlier) inherit(kept, entry, job, bake);
        clv_forget_light(kept);
        clv_arena_absorb(&entry->arena, &bake->shape_arena);
        *last = (clv_last_bake){*bake, lamps, lamp_count};
        *kept = (clv_kept_light){*entry, last};
        return;
    }
    clv_cache_entry_clear(entry);
    clv_arena_retire(&bake->shape_arena, arena);
    clv_arena_retire(&bake->direct_arena, arena);
    clv_arena_retire(&bake->bounce_arena, arena);
}
