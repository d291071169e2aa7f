/* Decodes many pictures at once. They are found and reported on the calling thread, so that messages come in
 * one order, and only read and decoded on the others. */
#include "data/picture_reports.h"
#include "data/picture_search.h"
#include "data/pictures/indexed.h"
#include "data/pictures/picture_file.h"
#include "level/level.h"

#include <stdatomic.h>
#include <stdlib.h>

#define PALETTE_FILE "pics/colormap.pcx"

/* Of files and pixels together. A few small files can decode to gigabytes, so each is charged first. */
#define MAX_BATCH_BYTES (UINT64_C(2) << 30)

enum { MAX_DAMAGE_WARNINGS = 8 };

typedef struct {
    clv_found_picture found;
    uint32_t texture; /* of the level, or CLV_NONE */
    const char *fault;
} picture_job;

typedef struct {
    clv_pictures pictures; /* first, so that the caller's pointer leads here */
    clv_arena arena;
    clv_arena *pixels; /* one for each picture */
} picture_store;

typedef struct {
    const clv_data *data;
    picture_store *store;
    picture_job *jobs;
    uint64_t *order; /* the largest files first, so that the threads finish together */
    clv_palette palette;
    atomic_uint_least64_t spent;
} picture_batch;

static bool afford(picture_batch *batch, uint64_t bytes) {
    return atomic_fetch_add(&batch->spent, bytes) + bytes <= MAX_BATCH_BYTES;
}

static bool afford_pixels(picture_batch *batch, clv_image size) {
    return afford(batch, UINT64_C(4) * size.width * size.height);
}

static clv_image copy_from_level(picture_batch *batch, uint32_t texture, clv_arena *arena) {
    const clv_texture_info info = clv_level_texture(batch->data->level, texture);
    clv_image image = {info.width, info.height, NULL};
    uint8_t *rgba =
        afford_pixels(batch, image) ? CLV_ALLOC(arena, uint8_t, (size_t)4 * info.width * info.height) : NULL;
    if (rgba) clv_texture_pixels(batch->data->level, texture, NULL, rgba);
    image.rgba = rgba;
    return image;
}

static clv_image decode(picture_batch *batch, picture_job *job, clv_arena *arena, clv_arena *scratch) {
    const clv_found_picture *found = &job->found;
    if (found->home == CLV_IN_LEVEL) return copy_from_level(batch, job->texture, arena);
    /* One that is over the limit for a file is refused unread. An indexed pixel takes a byte of its file. */
    const size_t size = found->file.size <= CLV_MAX_GAME_FILE ? found->file.size : 0;
    if (found->home == CLV_IN_WAD) {
        const bool has_holes =
            clv_material_at(batch->data->level, job->texture)->traits.surface == CLV_SURFACE_FENCE;
        if (!size || !clv_archive_size_is_credible(found->wad, found->file.entry) ||
            !afford(batch, UINT64_C(5) * size))
            return (clv_image){0};
        return clv_image_from_wad3(arena, clv_archive_read(scratch, found->wad, found->file.entry),
                                   has_holes);
    }
    clv_span bytes = {0};
    if (!afford(batch, size) || (job->fault = clv_game_file_load(&found->file, scratch, &bytes)))
        return (clv_image){0};
    const bool is_wal = found->home == CLV_IN_WAL;
    if (!afford_pixels(batch, is_wal ? clv_wal_measure(bytes) : clv_picture_measure(bytes)))
        return (clv_image){0};
    return is_wal ? clv_image_from_wal(arena, bytes, &batch->palette) : clv_picture_decode(arena, bytes);
}

/* A picture that replaces one of the game's own keeps that one's size in texels. */
static clv_image replaced_size(picture_batch *batch, const picture_job *job, clv_arena *scratch) {
    if (job->found.home != CLV_IN_FILE) return (clv_image){0};
    const clv_game_file *wal = &job->found.replaced;
    clv_span bytes = {0};
    if (wal->path && wal->size <= CLV_MAX_GAME_FILE && afford(batch, wal->size) &&
        !clv_game_file_load(wal, scratch, &bytes))
        return clv_wal_measure(bytes);
    if (job->texture == CLV_NONE || !batch->data->layout->has_wads) return (clv_image){0};
    const clv_texture *own = &clv_material_at(batch->data->level, job->texture)->texture;
    return (clv_image){own->width, own->height, NULL};
}

static bool has_alpha(clv_image image) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) least &= image.rgba[4 * i + 3];
    return least != UINT8_MAX;
}

static void run_job(void *work, uint32_t turn) {
    picture_batch *batch = work;
    const uint32_t index = (uint32_t)batch->order[turn];
    picture_job *job = &batch->jobs[index];
    if (!job->found.home) return;
    clv_arena scratch = {0}, *arena = &batch->store->pixels[index];
    const clv_image image = decode(batch, job, arena, &scratch);
    if (image.rgba) {
        clv_image texels = replaced_size(batch, job, &scratch);
        if (!texels.width || !texels.height) texels = image;
        batch->store->pictures.at[index] = (clv_picture){image.rgba,   image.width,   image.height,
                                                         texels.width, texels.height, has_alpha(image)};
    } else if (!job->fault) {
        _Static_assert(CLV_MAX_TEXTURE == 8192, "the message names it");
        job->fault = "it is damaged, of an unknown kind, or over the limit of 8192 pixels a side";
    }
    clv_arena_retire(&scratch, arena);
}

static void find_palette(picture_batch *batch, clv_arena *scratch) {
    clv_span file = {0};
    if (clv_data_read_whole(batch->data, scratch, PALETTE_FILE, &file, NULL) &&
        clv_pcx_palette(file, &batch->palette))
        return;
    batch->palette = clv_own_palette();
    clv_data_warn(batch->data, NULL, 0,
                  "found no palette in " PALETTE_FILE
                  ", so textures take Cleave's own colours; name the game's folder with --game");
}

static bool plan(picture_batch *batch, clv_finder *finder, const clv_picture_request *requests,
                 uint32_t count) {
    batch->jobs = CLV_ALLOC(&finder->arena, picture_job, count);
    batch->order = CLV_ALLOC(&finder->arena, uint64_t, count);
    if (!batch->jobs || !batch->order) return false;
    bool has_wals = false;
    for (uint32_t i = 0; i < count; i++) {
        const clv_found_picture found = clv_find_picture(batch->data, finder, &requests[i]);
        batch->jobs[i] = (picture_job){
            found, requests[i].kind == CLV_PICTURE_TEXTURE ? requests[i].index : CLV_NONE, NULL};
        batch->order[i] = (uint64_t)clv_falling_key((double)found.file.size) << 32 | i;
        has_wals |= found.home == CLV_IN_WAL;
    }
    if (has_wals) find_palette(batch, &finder->arena);
    return clv_sort_keys(&finder->arena, batch->order, count) && !finder->arena.exhausted;
}

static void report(const picture_batch *batch, clv_arena *scratch, const clv_picture_request *requests) {
    clv_names missing = {0};
    uint32_t damaged = 0;
    for (uint32_t i = 0; i < batch->store->pictures.count; i++) {
        const picture_job *job = &batch->jobs[i];
        if (!job->found.home && job->found.name && !requests[i].optional)
            CLV_PUSH(scratch, missing, job->found.name);
        if (job->fault && ++damaged <= MAX_DAMAGE_WARNINGS)
            clv_data_warn(batch->data, job->found.file.path, 0,
                          "cannot read the picture %s: %s; replace the file", job->found.name, job->fault);
    }
    if (damaged > MAX_DAMAGE_WARNINGS)
        clv_data_warn(batch->data, NULL, 0, "cannot read %u more pictures; replace their files",
                      damaged - MAX_DAMAGE_WARNINGS);
    clv_report_missing_pictures(batch->data, scratch, &missing);
}

static bool fill(picture_batch *batch, clv_finder *finder, const clv_picture_request *requests,
                 uint32_t count, clv_error *error) {
    picture_store *store = batch->store;
    const char *path = batch->data->path;
    store->pictures.at = CLV_ZEROED(&store->arena, clv_picture, count);
    store->pixels = CLV_ZEROED(&store->arena, clv_arena, count);
    if (store->arena.exhausted || !plan(batch, finder, requests, count))
        return CLV_OUT_OF_MEMORY(error, path);
    store->pictures.count = count;
    clv_data_run_jobs(batch->data, count, run_job, batch);
    if (batch->spent > MAX_BATCH_BYTES)
        return CLV_BAD_INPUT(error, path, 0, "its pictures are over the limit of 2 GiB in all");
    for (uint32_t i = 0; i < count; i++)
        if (store->pixels[i].exhausted) return CLV_OUT_OF_MEMORY(error, path);
    report(batch, &finder->arena, requests);
    return !finder->arena.exhausted || CLV_OUT_OF_MEMORY(error, path);
}

clv_pictures *clv_data_pictures(const clv_data *data, const clv_picture_request *requests, uint32_t count,
                                clv_error *error) {
    picture_batch batch = {.data = data, .store = calloc(1, sizeof(picture_store))};
    clv_finder finder = {0};
    const bool done =
        batch.store ? fill(&batch, &finder, requests, count, error) : CLV_OUT_OF_MEMORY(error, data->path);
    clv_arena_free(&finder.arena);
    if (done) return &batch.store->pictures;
    clv_pictures_free((clv_pictures *)batch.store);
    return NULL;
}

void clv_pictures_free(clv_pictures *pictures) {
    picture_store *store = (picture_store *)pictures;
    if (!store) return;
    for (uint32_t i = 0; i < pictures->count; i++) clv_arena_free(&store->pixels[i]);
    clv_arena_free(&store->arena);
    free(store);
}
