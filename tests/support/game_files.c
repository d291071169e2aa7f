#include "support/game_files.h"

#include <zlib.h>

enum { SIDE = 16, PIXELS = SIDE * SIDE, MIPMAPPED = PIXELS * 85 / 64 };

static void put(clv_bytes *file, const void *data, size_t size) {
    assert_true(clv_bytes_append(test_arena(), file, data, size));
}

static void put_numbers(clv_bytes *file, size_t size, const uint32_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) put(file, &numbers[i], size);
}

#define PUT(file, size, ...)                                                                                 \
    put_numbers(file, size, (uint32_t[]){__VA_ARGS__}, CLV_COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static void put_name(clv_bytes *file, const char *name, size_t size) {
    char padded[64] = "";
    snprintf(padded, size, "%s", name);
    put(file, padded, size);
}

static file_bytes done(clv_bytes file) {
    return (file_bytes){file.at, file.count};
}

file_bytes text_file(const char *text) {
    return (file_bytes){clv_duplicate(test_arena(), text, strlen(text)), strlen(text)};
}

const char *put_file(const char *name, file_bytes bytes) {
    return write_scratch(name, bytes.data, bytes.size);
}

/* A zip holds a zlib stream without its two bytes of header and four of checksum. */
static file_bytes deflate_raw(file_bytes plain) {
    uLongf size = compressBound((uLong)plain.size);
    uint8_t *packed = CLV_ALLOC(test_arena(), uint8_t, size);
    assert_int_equal(compress(packed, &size, plain.data, (uLong)plain.size), Z_OK);
    return (file_bytes){packed + 2, size - 6};
}

file_bytes zip_file(const named_file *files, bool deflated) {
    clv_bytes file = {0}, directory = {0};
    uint32_t count = 0;
    for (; files->name; files++, count++) {
        const file_bytes stored = deflated ? deflate_raw(files->bytes) : files->bytes;
        const uint32_t start = file.count, length = (uint32_t)strlen(files->name);
        clv_bytes shared = {0};
        PUT(&shared, 2, 20, 0, deflated ? Z_DEFLATED : 0, 0, 33);
        PUT(&shared, 4, crc32(0, files->bytes.data, (uInt)files->bytes.size), stored.size, files->bytes.size,
            length);
        put(&file, "PK\3\4", 4);
        put(&file, shared.at, shared.count);
        put(&file, files->name, length);
        put(&file, stored.data, stored.size);
        put(&directory, "PK\1\2\24\0", 6);
        put(&directory, shared.at, shared.count);
        PUT(&directory, 2, 0, 0, 0);
        PUT(&directory, 4, 0, start);
        put(&directory, files->name, length);
    }
    const uint32_t start = file.count;
    put(&file, directory.at, directory.count);
    put(&file, "PK\5\6", 4);
    PUT(&file, 2, 0, 0, count, count);
    PUT(&file, 4, directory.count, start);
    PUT(&file, 2, 0);
    return done(file);
}

file_bytes pak_file(const named_file *files) {
    clv_bytes file = {0}, contents = {0}, directory = {0};
    for (; files->name; files++) {
        put_name(&directory, files->name, 56);
        PUT(&directory, 4, 12 + contents.count, files->bytes.size);
        put(&contents, files->bytes.data, files->bytes.size);
    }
    put(&file, "PACK", 4);
    PUT(&file, 4, 12 + contents.count, directory.count);
    put(&file, contents.at, contents.count);
    put(&file, directory.at, directory.count);
    return done(file);
}

file_bytes wad3_file(const named_file *textures) {
    clv_bytes file = {0}, contents = {0}, directory = {0};
    for (; textures->name; textures++) {
        PUT(&directory, 4, 12 + contents.count, textures->bytes.size, textures->bytes.size, 'C');
        put_name(&directory, textures->name, 16);
        put(&contents, textures->bytes.data, textures->bytes.size);
    }
    put(&file, "WAD3", 4);
    PUT(&file, 4, directory.count / 32, 12 + contents.count);
    put(&file, contents.at, contents.count);
    put(&file, directory.at, directory.count);
    return done(file);
}

file_bytes flat_tga(uint8_t red, uint8_t alpha) {
    clv_bytes file = {0};
    put(&file, (uint8_t[18]){[2] = 2, [12] = 4, [14] = 2, [16] = 32}, 18);
    for (int i = 0; i < 8; i++) PUT(&file, 1, 30, 20, red, alpha);
    return done(file);
}

file_bytes flat_bmp(uint8_t red) {
    clv_bytes file = {0};
    put(&file, "BM", 2);
    PUT(&file, 4, 70, 0, 62, 40, 4, 2, 8 << 16 | 1, 0, 8, 0, 0, 2, 0);
    PUT(&file, 1, 0, 0, 0, 0, 30, 20, red, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    return done(file);
}

static void put_mipmaps(clv_bytes *file) {
    for (uint32_t i = 0; i < MIPMAPPED; i++) PUT(file, 1, i);
}

static void put_palette(clv_bytes *file, uint8_t blue) {
    for (uint32_t i = 0; i < 256; i++) PUT(file, 1, i, 255 - i, blue);
}

file_bytes wad3_texture(uint8_t blue) {
    clv_bytes file = {0};
    put_name(&file, "texture", 16);
    PUT(&file, 4, SIDE, SIDE, 40, 296, 360, 376);
    put_mipmaps(&file);
    PUT(&file, 2, 256);
    put_palette(&file, blue);
    return done(file);
}

file_bytes wal_file(void) {
    clv_bytes file = {0};
    put_name(&file, "texture", 32);
    PUT(&file, 4, SIDE, SIDE, 100, 356, 420, 436);
    put_name(&file, "", 44);
    put_mipmaps(&file);
    return done(file);
}

/* Each row has two bytes of padding, as a run. */
static file_bytes pcx(uint8_t planes, uint8_t blue) {
    clv_bytes file = {0};
    put(&file, (uint8_t[128]){10, 5, 1, 8, [8] = SIDE - 1, [10] = SIDE - 1, [65] = planes, [66] = SIDE + 2},
        128);
    for (uint32_t row = 0; row < SIDE * planes; row++) {
        for (uint32_t i = row / planes * SIDE; i < (row / planes + 1) * SIDE; i++) {
            const uint32_t value = (uint32_t[]){i, 255 - i, blue}[row % planes];
            if (value >= 0xC0) PUT(&file, 1, 0xC1);
            PUT(&file, 1, value);
        }
        PUT(&file, 1, 0xC2, 0);
    }
    if (planes == 1) PUT(&file, 1, 12);
    if (planes == 1) put_palette(&file, blue);
    return done(file);
}

file_bytes indexed_pcx(uint8_t blue) {
    return pcx(1, blue);
}

file_bytes planar_pcx(uint8_t blue) {
    return pcx(3, blue);
}

void disguise(clv_level *level, clv_dialect dialect, const char *path, const char *texture) {
    level->dialect = dialect;
    level->name = scratch_path(path);
    level->true_colours = (clv_true_colours){0};
    CLV_EACH (clv_material, material, level->materials) material->texture = (clv_texture){0};
    level->materials.at[0].name = texture;
}

static void keep_warning(void *user, const char *text) {
    opened_game *opened = user;
    const size_t used = strlen(opened->warnings);
    snprintf(opened->warnings + used, sizeof opened->warnings - used, "%s\n", text);
    opened->warning_count++;
}

/* Last first, which must make no difference. */
static void run_backward(void *user, uint32_t count, clv_data_job job, void *work) {
    while (count--) job(work, count);
}

void open_game(opened_game *opened, clv_dialect dialect, const char *path, const char *keys,
               const char *game) {
    *opened = (opened_game){.source = map_with_room()};
    add_text(opened->source, "%s\n", keys);
    disguise(compile_room(opened->source), dialect, path, "wall");
    const clv_data_options options = {game ? scratch_path(game) : NULL, .user = opened, .warn = keep_warning,
                                      .run_jobs = run_backward};
    opened->data = clv_data_open(opened->source->level, &options, NULL);
    assert_non_null(opened->data);
}

void close_game(opened_game *opened) {
    clv_data_free(opened->data);
    map_free(opened->source);
}
