#include "support/pictures.h"

#include "support/maps.h"

#include <stb/stb_image_write.h>

/* The library has it, but its header does not say so. */
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *packed_size, int quality);

static void put(clv_bytes *file, const void *data, size_t size) {
    assert_true(clv_bytes_append(test_arena(), file, data, size));
}

static void put_written(void *file, void *data, int size) {
    put(file, data, (size_t)size);
}

static void put_big_endian(clv_bytes *file, uint32_t value) {
    put(file, &(uint32_t){__builtin_bswap32(value)}, sizeof value);
}

/* The checksum is left 0, as nothing reads it. */
static void put_chunk(clv_bytes *file, const char *kind, const void *data, size_t size) {
    put_big_endian(file, (uint32_t)size);
    put(file, kind, 4);
    put(file, data, size);
    put_big_endian(file, 0);
}

file_bytes flat_png(png_layout layout) {
    enum { INDEXED = 3 };
    clv_bytes file = {0}, header = {0};
    put_big_endian(&header, layout.width);
    put_big_endian(&header, layout.height);
    put(&header, (uint8_t[]){layout.bits, layout.colour_type, 0, 0, layout.interlaced}, 5);
    put(&file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&file, "IHDR", header.at, header.count);
    if (layout.colour_type == INDEXED) {
        put_chunk(&file, "PLTE", (uint8_t[]){9, 9, 9, 200, 100, 50}, 6);
        put_chunk(&file, "tRNS", (uint8_t[]){255, 0}, 2);
    }
    int size = 0;
    uint8_t *rows = CLV_ALLOC(test_arena(), uint8_t, layout.unpacked_size);
    memset(rows, layout.fill, layout.unpacked_size);
    uint8_t *packed = stbi_zlib_compress(rows, (int)layout.unpacked_size, &size, 5);
    assert_non_null(packed);
    put_chunk(&file, "IDAT", packed, 2);
    put_chunk(&file, "IDAT", packed + 2, (size_t)size - 2);
    put_chunk(&file, "IEND", "", 0);
    free(packed);
    return (file_bytes){file.at, file.count};
}

static void put_segment(clv_bytes *file, uint8_t kind, const uint8_t *data, uint8_t size) {
    put(file, (uint8_t[]){0xff, kind, 0, size + 2}, 4);
    put(file, data, size);
}

file_bytes progressive_jpeg(uint32_t scans) {
    clv_bytes file = {0};
    put(&file, "\xff\xd8", 2);
    put_segment(&file, 0xdb, (uint8_t[65]){0, 1}, 65);
    put_segment(&file, 0xc2, (uint8_t[]){8, 0, PICTURE_SIZE, 0, PICTURE_SIZE, 1, 1, 0x11, 0}, 9);
    /* Each table has one code of one bit, which stands for "no change". */
    put_segment(&file, 0xc4, (uint8_t[18]){0x00, 1}, 18);
    put_segment(&file, 0xc4, (uint8_t[18]){0x10, 1}, 18);
    for (uint32_t i = 0; i < scans; i++) {
        put_segment(&file, 0xda, (uint8_t[]){1, 1, 0, i > 0, i ? 63 : 0, 0}, 6);
        put(&file, "\x0f", 1);
    }
    put(&file, "\xff\xd9", 2);
    return (file_bytes){file.at, file.count};
}

file_bytes blank_jpeg(uint8_t channels) {
    clv_bytes file = {0};
    put(&file, "\xff\xd8", 2);
    put_segment(&file, 0xdb, (uint8_t[65]){0, 1}, 65);
    put_segment(&file, 0xc0,
                (uint8_t[]){8, 0, 8, 0, 8, channels, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0},
                6 + 3 * channels);
    put_segment(&file, 0xc4, (uint8_t[18]){0x00, 1}, 18);
    put_segment(&file, 0xc4, (uint8_t[18]){0x10, 1}, 18);
    uint8_t scan[12] = {channels};
    for (uint8_t i = 0; i < channels; i++) scan[1 + 2 * i] = i + 1;
    scan[2 + 2 * channels] = 63;
    put_segment(&file, 0xda, scan, 4 + 2 * channels);
    put(&file, "\0\xff\xd9", 3);
    return (file_bytes){file.at, file.count};
}

static file_bytes indexed_tga(void) {
    const uint8_t bytes[18 + 2 * 3 + PICTURE_SIZE * PICTURE_SIZE] = {
        [1] = 1, [2] = 1, [5] = 2, [7] = 24, [12] = PICTURE_SIZE, [14] = PICTURE_SIZE, [16] = 8};
    return (file_bytes){clv_duplicate(test_arena(), bytes, sizeof bytes), sizeof bytes};
}

file_bytes sound_picture(uint32_t index) {
    enum { SIZE = PICTURE_SIZE, INTERLACED_ROWS = 30 };
    uint8_t pixels[SIZE * SIZE * 4];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(i < 200 ? 7 : i * i / 9);
    clv_bytes file = {0};
    stbi_write_tga_with_rle = index % 2 == 0;
    switch (index) {
    case 0:
    case 1: stbi_write_tga_to_func(put_written, &file, SIZE, SIZE, 3, pixels); break;
    case 2: stbi_write_png_to_func(put_written, &file, SIZE, SIZE, 4, pixels, 0); break;
    case 3: stbi_write_jpg_to_func(put_written, &file, SIZE, SIZE, 3, pixels, 50); break;
    case 4: return indexed_tga();
    case 5: return progressive_jpeg(2);
    case 6: return flat_png((png_layout){SIZE, SIZE, 16, 0, true, 2 * SIZE * SIZE + INTERLACED_ROWS, 0});
    case 7: return flat_png((png_layout){SIZE, SIZE, 1, 3, false, SIZE * SIZE / 8 + SIZE, 0});
    default: break;
    }
    return (file_bytes){file.at, file.count};
}
