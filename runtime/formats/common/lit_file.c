#include "formats/common/lit_file.h"

#include "base/paths.h"

#include <string.h>

enum { HEADER_SIZE = 8 };

/* A name and a version. Three bytes follow for each sample of the lighting lump, or four of HDR. */
static const uint8_t byte_header[HEADER_SIZE] = {'Q', 'L', 'I', 'T', 1, 0, 0, 0},
                     hdr_header[HEADER_SIZE] = {'Q', 'L', 'I', 'T', 1, 0, 1, 0};

/* Empty where the file has another header. */
static clv_span samples_in(clv_span file, const uint8_t *header) {
    if (file.size <= HEADER_SIZE || memcmp(file.data, header, HEADER_SIZE) != 0) return (clv_span){0};
    return (clv_span){file.data + HEADER_SIZE, file.size - HEADER_SIZE};
}

static bool take_lit(clv_level *level, clv_span file) {
    if (clv_take_rgb_light(level, samples_in(file, byte_header))) return true;
    if (!clv_take_hdr_light(level, samples_in(file, hdr_header))) return false;
    level->light_storage |= CLV_HAS_HDR_LIT;
    return true;
}

static bool take_lux(clv_level *level, clv_span file) {
    if (!clv_take_light_directions(level, samples_in(file, byte_header))) return false;
    level->light_storage |= CLV_HAS_LUX;
    return true;
}

/* Whether the level lacks what a .lit holds, which saves reading most of them. */
static bool wants_lit(const clv_level *level, const char *path) {
    uint8_t header[HEADER_SIZE];
    if (!clv_read_file_part(path, 0, sizeof header, header)) return false;
    return memcmp(header, hdr_header, sizeof header) == 0 ? !level->hdr_light.count : !level->rgb_light.count;
}

static void read_beside(clv_level *level, const char *path, bool (*take)(clv_level *, clv_span)) {
    clv_arena scratch = {0};
    clv_span file = {0};
    if (clv_read_file(&scratch, path, &file, NULL) && take(level, file))
        clv_arena_absorb(&level->arena, &scratch);
    clv_arena_retire(&scratch, &level->arena);
}

void clv_lit_read(clv_level *level, const char *bsp_path) {
    if (!level->light.count) return;
    const char *lit = clv_with_extension(&level->arena, bsp_path, ".lit"),
               *lux = clv_with_extension(&level->arena, bsp_path, ".lux");
    if (lit && clv_is_file(lit) && wants_lit(level, lit)) read_beside(level, lit, take_lit);
    if (lux && !level->light_directions.count) read_beside(level, lux, take_lux);
}

static clv_span copy_into(clv_level *level, clv_span file) {
    const uint8_t *copy = file.size ? clv_duplicate(&level->arena, file.data, file.size) : NULL;
    return (clv_span){copy, copy ? file.size : 0};
}

void clv_lit_take(clv_level *level, clv_span lit, clv_span lux) {
    if (!level->light.count) return;
    if (samples_in(lit, hdr_header).size ? !level->hdr_light.count : !level->rgb_light.count)
        take_lit(level, copy_into(level, lit));
    if (!level->light_directions.count) take_lux(level, copy_into(level, lux));
}

static void fill(clv_arena *arena, clv_new_file *file, const uint8_t *header, const void *samples,
                 size_t size) {
    const clv_span pieces[] = {{header, HEADER_SIZE}, {samples, size}};
    file->pieces = clv_duplicate(arena, pieces, sizeof pieces);
    file->count = size ? CLV_COUNT_OF(pieces) : 0;
}

void clv_light_files_of(clv_arena *arena, const clv_level *level, const char *bsp_path,
                        clv_new_file files[CLV_LIGHT_FILES]) {
    static const char *const extensions[CLV_LIGHT_FILES] = {".lit", ".lux", ".lit2", ".dlit"};
    for (uint32_t i = 0; i < CLV_LIGHT_FILES; i++)
        files[i] = (clv_new_file){.path = clv_with_extension(arena, bsp_path, extensions[i])};
    if (level->light_storage & CLV_HAS_HDR_LIT)
        fill(arena, &files[0], hdr_header, level->hdr_light.at,
             level->hdr_light.count * sizeof *level->hdr_light.at);
    else if (!(level->light_storage & CLV_OMITS_LIT))
        fill(arena, &files[0], byte_header, level->rgb_light.at, level->rgb_light.count);
    if (level->light_storage & CLV_HAS_LUX)
        fill(arena, &files[1], byte_header, level->light_directions.at, level->light_directions.count);
}
