#include "data/pictures/picture_file.h"
#include "support/maps.h"
#include "support/pictures.h"

/* From a block of the exact size, so that a sanitizer sees any read past the end. NULL where it is refused.
 */
static const uint8_t *decoded(file_bytes file) {
    uint8_t *copy = malloc(file.size + !file.size);
    assert_non_null(copy);
    memcpy(copy, file.data, file.size);
    const uint8_t *rgba = clv_picture_decode(test_arena(), (clv_span){copy, file.size}).rgba;
    assert_false(test_arena()->exhausted);
    free(copy);
    return rgba;
}

static uint8_t *find(file_bytes file, const char *bytes) {
    for (size_t at = 0; at + strlen(bytes) <= file.size; at++)
        if (memcmp(file.data + at, bytes, strlen(bytes)) == 0) return file.data + at;
    fail_msg("the file lacks %s", bytes);
    return file.data;
}

/* A PNG ends with two checksums and an empty chunk, and needs none of them. */
static void a_picture_that_is_cut_off_is_refused_or_has_every_pixel(void **state) {
    enum { PNG_TAIL = 4 + 4 + 12 };
    file_bytes file;
    for (uint32_t i = 0; (file = sound_picture(i)).data; i++) {
        const uint8_t *whole = decoded(file);
        const size_t needed = file.size - (file.data[1] == 'P' ? PNG_TAIL : 0);
        assert_non_null(whole);
        for (size_t size = 0; size < file.size; size++) {
            const uint8_t *rgba = decoded((file_bytes){file.data, size});
            if (rgba && (size < needed || memcmp(rgba, whole, (size_t)4 * PICTURE_SIZE * PICTURE_SIZE) != 0))
                fail_msg("picture %u, at %zu bytes of %zu", i, size, file.size);
        }
    }
}

static void bytes_after_a_picture_are_ignored(void **state) {
    file_bytes file;
    for (uint32_t i = 0; (file = sound_picture(i)).data; i++) {
        uint8_t *longer = CLV_ALLOC(test_arena(), uint8_t, file.size + 8);
        memcpy(longer, file.data, file.size);
        memcpy(longer + file.size, (uint8_t[]){0xff, 0xc4, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, 8);
        assert_non_null(decoded((file_bytes){longer, file.size + 8}));
    }
}

static void a_png_with_more_rows_than_it_says_gives_those_that_it_says(void **state) {
    const uint8_t *rgba = decoded(flat_png((png_layout){16, 16, 8, 0, false, 2000000, 1}));
    assert_non_null(rgba);
    assert_memory_equal(rgba + (size_t)4 * 255, ((uint8_t[]){16, 16, 16, 255}), 4);
    assert_null(decoded(flat_png((png_layout){16, 16, 8, 0, false, 271, 1})));
}

/* Its last chunk of pixels is four bytes shorter, so that the stream ends with no checksum. */
static void a_png_needs_no_checksums(void **state) {
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        file_bytes file = flat_png((png_layout){16, 16, 8, 0, interlaced, interlaced ? 286 : 272, 0});
        uint8_t *first = find(file, "IDAT"), *end = find(file, "IEND") - 4;
        find((file_bytes){first + 4, (size_t)(end - first)}, "IDAT")[-1] -= 4;
        memmove(end - 4, end, 12);
        file.size -= 4;
        assert_non_null(decoded(file));
    }
}

/* Every block is empty, which stands for the middle value in each channel. */
static void a_jpeg_may_be_grey_coloured_or_of_inks(void **state) {
    assert_memory_equal(decoded(blank_jpeg(1)), ((uint8_t[]){128, 128, 128, 255}), 4);
    assert_memory_equal(decoded(blank_jpeg(3)), ((uint8_t[]){128, 128, 128, 255}), 4);
    assert_memory_equal(decoded(blank_jpeg(4)), ((uint8_t[]){64, 64, 64, 255}), 4);
}

static void a_tga_header_alone_asks_for_no_memory(void **state) {
    const uint8_t header[18] = {[2] = 10, [13] = 32, [15] = 32, [16] = 24}; /* 8192 by 8192, in runs */
    assert_int_equal(clv_picture_measure((clv_span){header, sizeof header}).width, 0);
}

/* Interlacing adds the most to a narrow picture. */
static void interlaced_pngs_have_room_to_unpack(void **state) {
    assert_non_null(decoded(flat_png((png_layout){8, 8192, 1, 0, true, (size_t)2 * 8192 * 15 / 8, 0})));
    assert_non_null(
        decoded(flat_png((png_layout){1024, 1024, 16, 0, true, (size_t)2 * 1024 * 1024 + 1920, 0})));
}

static void a_png_chunk_may_not_be_longer_than_the_file(void **state) {
    const file_bytes file = flat_png((png_layout){16, 16, 8, 0, false, 272, 0});
    find(file, "IDAT")[-4] = 0x7f;
    assert_null(decoded(file));
}

static void a_pixel_past_its_palette_is_black(void **state) {
    /* Filter 1 adds each byte to the last, so the pixels count up from 1. The palette has two colours. */
    const file_bytes file = flat_png((png_layout){255, 1, 8, 3, false, 256, 1});
    const uint8_t *rgba = clv_picture_decode(test_arena(), (clv_span){file.data, file.size}).rgba;
    assert_non_null(rgba);
    assert_memory_equal(rgba, ((uint8_t[]){200, 100, 50, 0}), 4);
    for (size_t i = 1; i < 255; i++) assert_memory_equal(rgba + 4 * i, ((uint8_t[]){0, 0, 0, 255}), 4);
}

static void a_jpeg_table_may_not_have_too_many_codes(void **state) {
    const file_bytes file = sound_picture(3);
    memset(find(file, "\xff\xc4") + 5, 0xfe, 16);
    assert_int_equal(clv_picture_measure((clv_span){file.data, file.size}).width, 0);
}

static void a_jpeg_has_a_limit_of_scans(void **state) {
    assert_non_null(decoded(progressive_jpeg(256)));
    assert_null(decoded(progressive_jpeg(257)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_that_is_cut_off_is_refused_or_has_every_pixel),
        cmocka_unit_test(bytes_after_a_picture_are_ignored),
        cmocka_unit_test(a_png_with_more_rows_than_it_says_gives_those_that_it_says),
        cmocka_unit_test(a_png_needs_no_checksums),
        cmocka_unit_test(a_jpeg_may_be_grey_coloured_or_of_inks),
        cmocka_unit_test(a_tga_header_alone_asks_for_no_memory),
        cmocka_unit_test(interlaced_pngs_have_room_to_unpack),
        cmocka_unit_test(a_png_chunk_may_not_be_longer_than_the_file),
        cmocka_unit_test(a_pixel_past_its_palette_is_black),
        cmocka_unit_test(a_jpeg_table_may_not_have_too_many_codes),
        cmocka_unit_test(a_jpeg_has_a_limit_of_scans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
