/* Where structure makes vis slow, a note names the brushes that should be detail. */
#include "base/text.h"
#include "support/files.h"
#include "support/maps.h"

/* Returns the lines of the first pillar and the last, as a note gives them. */
static const char *hall(map *source, int rows, const char *classname) {
    add_room(source, V(0, 0, 0), V(128 * rows, 128 * rows, 256));
    add_entity(source, classname);
    uint64_t seed = 1;
    const uint32_t first = next_line(source);
    uint32_t last = first;
    for (int x = 0; x < rows; x++) {
        for (int y = 0; y < rows; y++) {
            const clv_vec low =
                V(128 * x + round(uniform(&seed, 16, 96)), 128 * y + round(uniform(&seed, 16, 96)), 0);
            last = next_line(source);
            add_box(source, low, clv_add(low, V(8, 8, 256)), "pillar");
        }
    }
    add_entity(source, "func_detail"); /* hints that leave a needle, which has no row in the PVS */
    add_box(source, V(4, 4, 0), V(4.01, 4.01, 256), "hint");
    add_point(source, "light", V(8, 8, 128));
    compile(source);
    return clv_text_format(test_arena(), "lines %u to %u\n", first, last);
}

static void the_pillars_of_a_large_hall_are_named_and_its_walls_are_not(void **state) {
    map *source = map_new();
    const char *lines = hall(source, 14, "func_group");
    assert_contains(source->messages, "note: vis is slow because 196 structural brushes cut one open space");
    assert_contains(source->messages, lines);
    map_free(source);
}

static void nothing_is_said_of_a_few_pillars_or_of_detail(void **state) {
    for (int as_detail = 0; as_detail < 2; as_detail++) {
        map *source = map_new();
        hall(source, as_detail ? 14 : 6, as_detail ? "func_detail" : "func_group");
        assert_null(strstr(source->messages, "vis is slow"));
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pillars_of_a_large_hall_are_named_and_its_walls_are_not),
        cmocka_unit_test(nothing_is_said_of_a_few_pillars_or_of_detail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
