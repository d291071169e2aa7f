#include "light/lumps.h"

#include "light/resample.h"
#include "support/jobs.h"

#include <string.h>

static bool have_same_layout(const clv_lightmap *a, const clv_lightmap *b) {
    bool same = a->width == b->width && a->height == b->height && a->first[0] == b->first[0] &&
                a->first[1] == b->first[1];
    for (uint32_t i = 0; i < 8; i++) same &= a->axes[i / 4][i % 4] == b->axes[i / 4][i % 4];
    return same;
}

/* Returns how many samples there are. The plain lightmaps come last, and have the same styles. */
static size_t number_samples(clv_level *level, const clv_baked_lightmap *lightmaps, bool has_fallback) {
    size_t total = 0;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_baked_lightmap *map = &lightmaps[i];
        if (!map->luxels || !map->style_count) continue;
        level->lightmaps.at[i].first_sample = (uint32_t)total;
        memcpy(level->lightmaps.at[i].styles, map->styles, map->style_count);
        total += (size_t)map->luxels * map->style_count;
    }
    for (uint32_t i = 0; i < level->plain_lightmaps.count; i++) {
        const clv_lightmap *own = &level->lightmaps.at[i];
        clv_lightmap *plain = &level->plain_lightmaps.at[i];
        memcpy(plain->styles, own->styles, sizeof plain->styles);
        if (own->first_sample == CLV_NONE || !plain->width || !has_fallback) continue;
        plain->first_sample = have_same_layout(plain, own) ? own->first_sample : (uint32_t)total;
        if (plain->first_sample == total)
            total += (size_t)plain->width * plain->height * clv_style_count(plain);
    }
    return total ? total : 1; /* the lights reach nothing, and the level is dark */
}

static bool has_colour(const clv_baked_lightmap *lightmaps, uint32_t count) {
    for (const clv_baked_lightmap *map = lightmaps; map < lightmaps + count; map++)
        for (size_t i = 0; i < (size_t)3 * map->luxels * map->style_count; i += 3)
            if (map->rgb[i] != map->rgb[i + 1] || map->rgb[i] != map->rgb[i + 2]) return true;
    return false;
}

/* Where the record is a file's, it may have styles that were not baked, and lie past the samples' end. */
static void fill(clv_level *level, uint32_t face, const clv_lightmap *record, const clv_baked_lightmap *map) {
    clv_vec axes[3];
    if (level->light_directions.count) clv_direction_axes(level, face, axes);
    for (size_t layer = 0; layer < clv_style_count(record); layer++) {
        const size_t from = clv_baked_layer(map, record->styles[layer]);
        const uint64_t first = (uint64_t)record->first_sample + layer * map->luxels;
        if (from == CLV_NONE || !map->luxels || first + map->luxels > level->light.count) continue;
        const uint8_t *rgb = map->rgb + 3 * from;
        uint8_t *grey = level->light.at + first;
        for (size_t i = 0; i < map->luxels; i++) grey[i] = clv_brightest(rgb + 3 * i);
        if (level->rgb_light.count) memcpy(level->rgb_light.at + 3 * first, rgb, (size_t)3 * map->luxels);
        for (size_t i = 0; level->hdr_light.count && i < map->luxels; i++)
            level->hdr_light.at[first + i] =
                clv_pack_hdr(clv_narrow(clv_scale(clv_baked_colour(map, from + i), 1.0 / CLV_FULL_LIGHT)));
        for (size_t i = 0; level->light_directions.count && i < map->luxels; i++)
            clv_pack_direction(axes,
                               map->directions ? clv_widen(map->directions[from + i]) : clv_xyz(0, 0, 0),
                               level->light_directions.at + 3 * (first + i));
    }
}

typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) clv_arena scratch;
} store_thread;

typedef struct {
    clv_level *level;
    const clv_lit_faces *lit_faces;
    const clv_baked_lightmap *lightmaps;
    store_thread *threads;
} store_pass;

static void fill_run(void *user, uint32_t run, uint32_t thread) {
    const store_pass *pass = user;
    clv_level *level = pass->level;
    clv_arena *scratch = &pass->threads[thread].scratch;
    const clv_mark mark = clv_arena_mark(scratch);
    for (uint32_t face = run * CLV_FACE_RUN; face < level->faces.count && face < (run + 1) * CLV_FACE_RUN;
         face++) {
        const clv_lightmap *own = &level->lightmaps.at[face], *plain = clv_plain_lightmap(level, face);
        if (!pass->lightmaps[face].luxels) continue;
        fill(level, face, own, &pass->lightmaps[face]);
        if (plain->first_sample == own->first_sample || plain->first_sample == CLV_NONE) continue;
        const clv_baked_lightmap resampled =
            clv_resample_lightmap(scratch, pass->lit_faces, pass->lightmaps, face);
        if (!scratch->exhausted) fill(level, face, plain, &resampled);
        clv_arena_rewind(scratch, mark);
    }
}

static bool fill_faces(store_pass pass, uint32_t thread_count) {
    clv_arena arena = {0};
    pass.threads = CLV_ZEROED(&arena, store_thread, thread_count);
    if (!pass.threads) return false;
    clv_parallel_for(thread_count, clv_run_count(pass.level->faces.count), fill_run, &pass);
    for (uint32_t i = 0; i < thread_count; i++) clv_arena_retire(&pass.threads[i].scratch, &arena);
    const bool done = !arena.exhausted;
    clv_arena_free(&arena);
    return done;
}

static clv_bytes zeroed_bytes(clv_arena *arena, size_t count) {
    uint8_t *bytes = count ? CLV_ZEROED(arena, uint8_t, count <= UINT32_MAX ? count : SIZE_MAX) : NULL;
    return bytes ? (clv_bytes){bytes, (uint32_t)count, (uint32_t)count} : (clv_bytes){0};
}

static uint32_t storage_of(const clv_light_options *options) {
    uint32_t storage = 0;
    if (options->storage & CLV_STORE_NO_FALLBACK) storage |= CLV_OMITS_GREY;
    if (options->storage & CLV_STORE_NO_LIT && !(options->storage & CLV_STORE_ONLY_LIT))
        storage |= CLV_OMITS_LIT;
    if (options->storage & CLV_STORE_HDR_LIT) storage |= CLV_HAS_HDR_LIT;
    if (options->storage & CLV_STORE_LUX) storage |= CLV_HAS_LUX;
    return storage;
}

bool clv_store_lightmaps(clv_level *level, const clv_lighting *job, const clv_baked_lightmap *lightmaps,
                         bool coloured) {
    const clv_light_options *options = &job->context->options->light;
    const bool only_lit = options->storage & CLV_STORE_ONLY_LIT,
               has_fallback = !(options->storage & CLV_STORE_NO_FALLBACK);
    const size_t total = only_lit ? level->light.count : number_samples(level, lightmaps, has_fallback);
    const bool is_rgb = job->settings.game->lump_is_rgb;
    coloured = coloured || is_rgb || only_lit || !has_fallback || has_colour(lightmaps, level->faces.count);
    clv_arena *arena = &level->arena;
    level->light = zeroed_bytes(arena, total);
    level->rgb_light = zeroed_bytes(arena, coloured ? 3 * total : 0);
    level->light_directions = zeroed_bytes(arena, clv_wants_directions(options) ? 3 * total : 0);
    level->hdr_light = (clv_indices){0};
    if (clv_wants_hdr(options))
        level->hdr_light = (clv_indices){CLV_ZEROED(arena, uint32_t, total), (uint32_t)total, 0};
    level->light_storage = storage_of(options) | (is_rgb ? CLV_OMITS_LIT : 0);
    /* A file's own lightmaps may overlap, and the last must win. */
    return !arena->exhausted && fill_faces((store_pass){level, &job->lit_faces, lightmaps, NULL},
                                           only_lit ? 1 : clv_thread_count(job->context->options));
}
