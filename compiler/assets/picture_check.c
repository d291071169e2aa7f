#include "assets/picture_check.h"

#include <string.h>

static size_t big_endian(const uint8_t *bytes, size_t count) {
    size_t value = 0;
    for (size_t i = 0; i < count; i++) value = value << 8 | bytes[i];
    return value;
}

static size_t little_endian_16(const uint8_t *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8;
}

enum { PNG_SIGNATURE_SIZE = 8, CHUNK_LENGTH_SIZE = 4, CHUNK_HEADER_SIZE = 8, CHUNK_CHECKSUM_SIZE = 4 };

static bool is_png(clv_span file) {
    return file.size >= PNG_SIGNATURE_SIZE && memcmp(file.data, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE) == 0;
}

/* Where the first chunk of a kind starts; 0 if there is none, or it or an earlier one runs past the end. */
static size_t find_chunk(clv_span file, const char kind[4]) {
    for (size_t at = PNG_SIGNATURE_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        const size_t length = big_endian(file.data + at, CHUNK_LENGTH_SIZE);
        if (length > file.size - at - CHUNK_HEADER_SIZE) break;
        if (memcmp(file.data + at + CHUNK_LENGTH_SIZE, kind, 4) == 0) return at;
        at += CHUNK_HEADER_SIZE + length + CHUNK_CHECKSUM_SIZE;
    }
    return 0;
}

clv_span clv_picture_with_whole_palette(clv_arena *arena, clv_span file) {
    enum { WHOLE = 3 * 256 };
    const size_t chunk = is_png(file) ? find_chunk(file, "PLTE") : 0;
    const size_t length = chunk ? big_endian(file.data + chunk, CHUNK_LENGTH_SIZE) : WHOLE;
    if (length >= WHOLE) return file;
    const size_t end = chunk + CHUNK_HEADER_SIZE + length, added = WHOLE - length;
    uint8_t *copy = CLV_ALLOC(arena, uint8_t, file.size + added);
    if (!copy) return (clv_span){0};
    memcpy(copy, file.data, end);
    memset(copy + end, 0, added);
    memcpy(copy + end + added, file.data + end, file.size - end);
    memcpy(copy + chunk, (const uint8_t[]){0, 0, WHOLE >> 8, WHOLE & 0xff}, CHUNK_LENGTH_SIZE);
    return (clv_span){copy, file.size + added};
}

/* stb_image writes past the end of a table that has too many codes. */
static bool huffman_tables_fit(clv_span segment) {
    enum { HEADER_SIZE = 17, MAX_CODES = 256 };
    size_t at = 0;
    while (at + HEADER_SIZE <= segment.size) {
        size_t codes = 0;
        for (size_t length = 1; length < HEADER_SIZE; length++) codes += segment.data[at + length];
        if (codes > MAX_CODES) return false;
        at += HEADER_SIZE + codes;
    }
    return at == segment.size;
}

enum {
    JPEG_MARKER = 0xff,
    JPEG_HUFFMAN_TABLES = 0xc4,
    JPEG_FIRST_RESTART = 0xd0,
    JPEG_START = 0xd8,
    JPEG_END = 0xd9,
    JPEG_SCAN = 0xda,
};

static bool jpeg_segments_fit(clv_span file) {
    /* A scan of ten bytes costs a pass over the whole picture. Progressive files have about ten. */
    enum { MAX_SCANS = 256, LENGTH_SIZE = 2 };
    uint32_t scans = 0;
    for (size_t at = 0; at + 1 < file.size;) {
        if (file.data[at++] != JPEG_MARKER) continue;
        const uint8_t kind = file.data[at];
        if (kind == JPEG_END) return true;
        const bool has_segment =
            kind && kind != JPEG_MARKER && (kind < JPEG_FIRST_RESTART || kind > JPEG_START);
        if (!has_segment) continue;
        if (++at + LENGTH_SIZE > file.size) return false;
        const size_t length = big_endian(file.data + at, LENGTH_SIZE);
        if (length < LENGTH_SIZE || length > file.size - at) return false;
        const clv_span segment = {file.data + at + LENGTH_SIZE, length - LENGTH_SIZE};
        if (kind == JPEG_HUFFMAN_TABLES && !huffman_tables_fit(segment)) return false;
        if (kind == JPEG_SCAN && ++scans > MAX_SCANS) return false;
        at += length;
    }
    return false;
}

/* stb_image does not notice a file that is cut off, and makes up the missing rows. */
static bool tga_pixels_fit(clv_span file) {
    enum { ID_LENGTH, HAS_COLOUR_MAP, TYPE, COLOUR_COUNT = 5, COLOUR_BITS = 7 };
    enum { WIDTH = 12, HEIGHT = 14, PIXEL_BITS = 16, HEADER_SIZE = 18 };
    enum { IN_RUNS = 8, REPEATS = 0x80 };
    const uint8_t *header = file.data;
    if (file.size < HEADER_SIZE) return false;
    const uint64_t pixel_size = (header[PIXEL_BITS] + 7u) / 8;
    uint64_t left = (uint64_t)little_endian_16(header + WIDTH) * little_endian_16(header + HEIGHT);
    uint64_t at = (uint64_t)HEADER_SIZE + header[ID_LENGTH];
    if (header[HAS_COLOUR_MAP])
        at += little_endian_16(header + COLOUR_COUNT) * ((header[COLOUR_BITS] + 7u) / 8);
    if (!(header[TYPE] & IN_RUNS)) return at + left * pixel_size <= file.size;
    while (left && at < file.size) {
        const uint8_t packet = file.data[at++];
        const uint64_t stated = packet % REPEATS + 1u, count = stated < left ? stated : left;
        at += (packet & REPEATS ? 1 : count) * pixel_size;
        left -= count;
    }
    return !left && at <= file.size;
}

bool clv_picture_layout_is_sound(clv_span file) {
    /* stb_image takes memory for a chunk by its stated length. */
    if (is_png(file)) return find_chunk(file, "IEND") != 0;
    if (file.size < 2) return false;
    /* A TGA has no signature, but its second byte is 0 or 1. */
    return file.data[1] > 1 ? file.data[0] == JPEG_MARKER && jpeg_segments_fit(file) : tga_pixels_fit(file);
}
