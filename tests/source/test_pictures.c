#include "assets/picture_file.h"
#include "support/maps.h"
#include "support/pictures.h"

/* From a block of the exact size, so that a sanitizer sees any read past the end. */
static bool decodes(file_bytes file) {
    uint8_t *copy = malloc(file.size + !file.size);
    assert_non_null(copy);
    memcpy(copy, file.data, file.size);
    clv_arena arena = {0};
    const bool decoded = clv_picture_decode(&arena, (clv_span){copy, file.size}).rgba != NULL;
    assert_false(arena.exhausted);
    clv_arena_free(&arena);
    free(copy);
    return decoded;
}

static uint8_t *find(file_bytes file, const char *bytes) {
    for (size_t at = 0; at + strlen(bytes) <= file.size; at++)
        if (memcmp(file.data + at, bytes, strlen(bytes)) == 0) return file.data + at;
    fail_msg("the file lacks %s", bytes);
    return file.data;
}

static void a_picture_that_is_cut_off_anywhere_is_refused(void **state) {
    file_bytes file;
    for (uint32_t i = 0; (file = sound_picture(i)).data; i++) {
        const size_t last_checksum = file.data[1] == 'P' ? 4 : 0;
        for (size_t size = 0; size <= file.size; size++)
            if (decodes((file_bytes){file.data, size}) != (size + last_checksum >= file.size))
                fail_msg("picture %u, at %zu bytes of %zu", i, size, file.size);
    }
}

static void bytes_after_a_picture_are_ignored(void **state) {
    file_bytes file;
    for (uint32_t i = 0; (file = sound_picture(i)).data; i++) {
        uint8_t *longer = CLV_ALLOC(test_arena(), uint8_t, file.size + 8);
        memcpy(longer, file.data, file.size);
        memcpy(longer + file.size, (uint8_t[]){0xff, 0xc4, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, 8);
        assert_true(decodes((file_bytes){longer, file.size + 8}));
    }
}

static void a_png_may_not_unpack_to_far_more_than_its_size(void **state) {
    assert_true(decodes(flat_png((png_layout){16, 16, 8, 0, false, 100000, 0})));
    assert_false(decodes(flat_png((png_layout){16, 16, 8, 0, false, 2000000, 0})));
}

/* Interlacing adds the most to a narrow picture. */
static void interlaced_pngs_have_room_to_unpack(void **state) {
    assert_true(decodes(flat_png((png_layout){8, 8192, 1, 0, true, (size_t)2 * 8192 * 15 / 8, 0})));
    assert_true(decodes(flat_png((png_layout){1024, 1024, 16, 0, true, (size_t)2 * 1024 * 1024 + 1920, 0})));
}

static void a_png_chunk_may_not_be_longer_than_the_file(void **state) {
    const file_bytes file = flat_png((png_layout){16, 16, 8, 0, false, 272, 0});
    find(file, "IDAT")[-4] = 0x7f;
    assert_int_equal(clv_picture_measure((clv_span){file.data, file.size}).width, 0);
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
    assert_true(decodes(progressive_jpeg(256)));
    assert_false(decodes(progressive_jpeg(257)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_that_is_cut_off_anywhere_is_refused),
        cmocka_unit_test(bytes_after_a_picture_are_ignored),
        cmocka_unit_test(a_png_may_not_unpack_to_far_more_than_its_size),
        cmocka_unit_test(interlaced_pngs_have_room_to_unpack),
        cmocka_unit_test(a_png_chunk_may_not_be_longer_than_the_file),
        cmocka_unit_test(a_pixel_past_its_palette_is_black),
        cmocka_unit_test(a_jpeg_table_may_not_have_too_many_codes),
        cmocka_unit_test(a_jpeg_has_a_limit_of_scans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
