#include "base/text.h"
#include "support/files.h"
#include "support/oracles.h"

static const frame upright = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, {{0, 0, 0}}};

/* Two rooms joined by a door, with a hole through the far one's east wall from (y, z) = (100, 60). */
static map *holed(const frame *turn, double width, double height, shape shapes[11]) {
    map *source = map_new();
    room_shapes(V(-256, -256, 0), V(256, 256, 256), shapes);
    shapes[1] = box_shape(V(256, -256, 0), V(272, 100, 256));
    shapes[6] = box_shape(V(256, 100 + width, 0), V(272, 256, 256));
    shapes[7] = box_shape(V(256, 100, 0), V(272, 100 + width, 60));
    shapes[8] = box_shape(V(256, 100, 60 + height), V(272, 100 + width, 256));
    shapes[9] = box_shape(V(0, -160, 0), V(16, 256, 256));
    shapes[10] = box_shape(V(0, -256, 128), V(16, -160, 256));
    for (int i = 0; i < 11; i++) add_shape(source, shapes[i] = shape_in_frame(turn, shapes[i]), "wall");
    return source;
}

static const char *leak_of(map *source, const frame *turn) {
    add_point(source, "info_player_start", in_frame(turn, V(-128, 128, 100)));
    assert_null(try_compile(source));
    assert_int_equal(source->error.code, CLV_ERROR_LEAK);
    return source->error.message;
}

static clv_vec place_in(const char *message) {
    clv_vec place;
    assert_int_equal(clv_read_numbers(strstr(message, "leak at (") + strlen("leak at ("), place.at, 3), 3);
    return place;
}

static void a_leak_names_the_hole_at_any_size_and_angle(void **state) {
    static const double sizes[][2] = {{4, 4}, {0.5, 1}, {1, 100}, {40, 10}, {64, 72}};
    uint64_t seed = 30;
    for (int trial = 0; trial < 30; trial++) {
        const frame turn = trial < 5 ? upright : random_frame(&seed, V(0, 0, 0));
        const double *size = sizes[trial % 5];
        shape shapes[11];
        map *source = holed(&turn, size[0], size[1], shapes);
        const char *message = leak_of(source, &turn);
        const clv_vec hole = in_frame(&turn, V(264, 100 + size[0] / 2, 60 + size[1] / 2));
        if (clv_length(clv_sub(place_in(message), hole)) > 8.2) fail_msg("trial %d: %s", trial, message);
        assert_contains(
            message,
            clv_text_format(test_arena(),
                            "an opening of %g by %g units between the brushes on lines 11, 51, 59 and 67 "
                            "lets the info_player_start on line 92",
                            fmin(size[0], size[1]), fmax(size[0], size[1])));
        assert_near(clv_length(clv_sub(clv_widen(source->trail[0]), in_frame(&turn, V(-128, 128, 100)))), 0,
                    1e-3);
        for (uint32_t i = 1; i < source->trail_count; i++)
            assert_true(first_overlap(shapes, 11, (clv_bounds){0}, -0.01, clv_widen(source->trail[i - 1]),
                                      clv_widen(source->trail[i])) > 1);
        assert_in_range(source->trail_count, 3, 7);
        map_free(source);
    }
}

static void it_says_when_something_else_was_meant_as_the_seal(void **state) {
    static const char *const plugs[][3] = {{"func_detail", "plug", "detail"},
                                           {"func_door", "plug", "func_door"},
                                           {"func_group", "clip", "clip"},
                                           {"func_group", "*water", "liquid"}};
    for (size_t i = 0; i < CLV_COUNT_OF(plugs); i++) {
        map *source = holed(&upright, 32, 32, (shape[11]){0});
        add_entity(source, plugs[i][0]);
        add_box(source, V(256, 100, 60), V(272, 132, 92), plugs[i][1]);
        assert_contains(leak_of(source, &upright),
                        clv_text_format(test_arena(), "the %s brush on line 94 is in the way but cannot seal",
                                        plugs[i][2]));
        map_free(source);
    }
}

static void a_slit_between_two_edges_is_found(void **state) {
    shape walls[6];
    map *source = map_new();
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    walls[1] = box_shape(V(256, -256, 0), V(272, 255, 256));
    for (int i = 0; i < 6; i++) add_shape(source, walls[i], "wall");
    const clv_vec place = place_in(leak_of(source, &upright));
    assert_near(hypot(place.x - 256, place.y - 255.5), 0, 1);
    map_free(source);
}

static void an_entity_outside_is_the_leak_itself(void **state) {
    map *source = map_with_room();
    add_point(source, "light", V(0, 0, 500));
    assert_contains(leak_of(source, &upright), "test.map:52: error: leak at (0 0 500)");
    assert_contains(source->error.message, "move the entity inside");
    source->options.allow_leaks = true;
    assert_int_equal(compile(source)->pvs.count, 0);
    assert_int_equal(clv_level_contents_at(source->level, P(0, 0, 500)), CLV_EMPTY);
    assert_contains(source->messages, "warning: leak at (0 0 500)");
    map_free(source);
}

static void these_are_not_leaks(void **state) {
    map *source = holed(&upright, 0.1, 100, (shape[11]){0}); /* a hairline */
    add_point(source, "light", V(0, 0, 272));                /* on the outer skin */
    add_point(source, "light", V(-260, 0, 100));             /* in a wall */
    add_entity(source, "func_door");                         /* a model's origin is only an offset */
    add_text(source, "\"origin\" \"0 0 900\"\n");
    add_box(source, V(0, 0, 0), V(8, 8, 8), "door");
    assert_true(compile_room(source)->pvs.count > 0);
    assert_int_equal(clv_level_contents_at(source->level, P(300, 101, 100)), CLV_SOLID);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leak_names_the_hole_at_any_size_and_angle),
        cmocka_unit_test(it_says_when_something_else_was_meant_as_the_seal),
        cmocka_unit_test(a_slit_between_two_edges_is_found),
        cmocka_unit_test(an_entity_outside_is_the_leak_itself),
        cmocka_unit_test(these_are_not_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
