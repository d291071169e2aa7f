#include "support/encoding.h"
#include "support/files.h"
#include "support/maps.h"

#define PLAIN(bytes)                                                                                         \
    ((const char *)clv_plain_text(test_arena(), (clv_span){(const uint8_t *)(bytes), sizeof(bytes) - 1}).data)

static void utf16_becomes_utf8(void **state) {
    const char *expected = "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80";
    assert_string_equal(PLAIN("\xff\xfe"
                              "a\0\xe9\0\xac\x20\x3d\xd8\x00\xde"),
                        expected);
    assert_string_equal(PLAIN("\xfe\xff\0a\0\xe9\x20\xac\xd8\x3d\xde\x00"), expected);
}

static void what_is_no_utf16_character_is_dropped(void **state) {
    assert_string_equal(PLAIN("a\0b\0\x3d\xd8"
                              "c\0\x00\xde"
                              "d\0"),
                        "abcd"); /* halves of pairs */
    assert_string_equal(PLAIN("a\0b\0\x3d\xd8"), "ab");
    assert_string_equal(PLAIN("a\0b\0\n"), "ab"); /* an odd byte, as a shell appends */
}

static void a_name_that_is_not_utf8_is_latin1(void **state) {
    assert_string_equal(clv_as_utf8(test_arena(), "T\xfcr \x81\xff"), "T\xc3\xbcr \xc2\x81\xc3\xbf");
    assert_string_equal(clv_as_utf8(test_arena(), "T\xc3\xbcr"), "T\xc3\xbcr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_becomes_utf8),
        cmocka_unit_test(what_is_no_utf16_character_is_dropped),
        cmocka_unit_test(a_name_that_is_not_utf8_is_latin1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
