/* A tolerance decides whether a crack is a leak, and never what is drawn or solid. */
#include "support/files.h"
#include "support/oracles.h"
#include "support/ramble.h"

/* A room whose east wall has a slit from floor to ceiling, which may widen outward. */
static map *slit_room(const frame *turn, double width, double flare, shape shapes[7]) {
    map *source = map_new();
    room_shapes(V(-256, -256, 0), V(256, 256, 256), shapes);
    shapes[1] = box_shape(V(256, -272, -16), V(272, 0, 272));
    shapes[6] = box_shape(V(256, width, -16), V(272, 272, 272));
    shapes[6].corners[1].y = shapes[6].corners[5].y = width + flare;
    for (int i = 0; i < 7; i++) add_shape(source, shapes[i] = shape_in_frame(turn, shapes[i]), "wall");
    add_point(source, "light", in_frame(turn, V(0, 0, 128)));
    return source;
}

static void a_hairline_is_plugged_at_any_angle(void **state) {
    static const double widths[] = {1e-4, 0.003, 0.02, 0.1, 0.19}, flares[] = {0, 0.05, 6};
    uint64_t seed = 3;
    for (int number = 0; number < 30; number++) {
        const frame turn = random_frame(&seed, number % 2 ? V(-28000, 30000, 5000) : V(0, 0, 0));
        shape shapes[7];
        map *source = slit_room(&turn, widths[number % 5], flares[number % 3], shapes);
        const clv_level *level = try_compile(source);
        assert_verifies(source, number);
        assert_true(level->pvs.count > 0);
        assert_true(hull_is_solid(level, 0, 0, in_frame(&turn, V(280, widths[number % 5] / 2, 128))));
        const ramble walk = {shapes, 7, turn, {V(200, -20, 0), V(255, 20, 256)}, V(0, 0, 128), 30};
        assert_hulls_equal_shapes(level, &walk, &seed, number);
        map_free(source);
    }
}

static void a_wider_slit_is_a_leak_at_any_angle(void **state) {
    uint64_t seed = 4;
    for (int number = 0; number < 12; number++) {
        const frame turn = random_frame(&seed, V(0, 0, 0));
        map *source = slit_room(&turn, 0.36, number % 2 * 6, (shape[7]){0});
        assert_null(try_compile(source));
        assert_int_equal(source->error.code, CLV_ERROR_LEAK);
        map_free(source);
    }
}

static void an_entity_that_all_but_touches_a_wall_still_leaks(void **state) {
    for (int power = 0; power < 5; power++) {
        map *source = map_with_room();
        shape walls[6];
        room_shapes(V(1000, 0, 0), V(1200, 200, 200), walls);
        for (int i = 0; i < 5; i++) add_shape(source, walls[i], "wall");
        add_point(source, "light", V(0, 0, 128));
        add_point(source, "item_shells", V(1100, 100, 0.025 * pow(2, power)));
        assert_null(try_compile(source));
        assert_contains(source->error.message, "lets the item_shells");
        map_free(source);
    }
}

/* The air between a floor and a lid that all but lies on it is nowhere a hairline thick. */
static void a_thin_wedge_of_air_keeps_its_faces(void **state) {
    for (int power = 0; power < 3; power++) {
        const double gap = 0.15 / pow(2, power);
        map *source = map_with_room();
        shape lid = box_shape(V(0, 0, 0), V(200, 200, 32));
        lid.corners[1].z = lid.corners[3].z = gap;
        add_shape(source, lid, "lid");
        const clv_level *level = compile_room(source);
        assert_false(hull_is_solid(level, 0, 0, V(150, 100, gap / 4)));
        assert_string_equal(texture_seen(level, V(150, 100, gap / 4), V(0, 0, 1)), "lid");
        assert_near(area_of(level, "wall"), 2 * 512 * 512 + 4 * 512 * 256, 1);
        map_free(source);
    }
}

static void two_sides_that_are_all_but_flush_keep_their_textures(void **state) {
    map *source = map_with_room();
    add_text(
        source,
        "{\n"
        "( 0 0 64 ) ( 0 1 64 ) ( 64 0 64.0004 ) west 0 0 0 1 1\n"
        "( 128 0 64 ) ( 64 0 64.0004 ) ( 128 1 64 ) east 0 0 0 1 1\n"
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) side 0 0 0 1 1\n( 128 0 0 ) ( 128 0 1 ) ( 128 1 0 ) side 0 0 0 1 1\n"
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) side 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) side 0 0 0 1 1\n"
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) side 0 0 0 1 1\n}\n");
    const clv_level *level = compile_room(source);
    assert_near(area_of(level, "west"), 64 * 64, 1);
    assert_near(area_of(level, "east"), 64 * 64, 1);
    map_free(source);
}

static void add_creased_slab(map *source) {
    add_text(source,
             "{\n"
             "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) flat 0 0 0 1 1\n"
             "( -100 0 64 ) ( -100 1 64 ) ( 284 0 63 ) slope 0 0 0 1 1\n"
             "( -200 0 0 ) ( -200 1 0 ) ( -200 0 1 ) side 0 0 0 1 1\n( 200 0 0 ) ( 200 0 1 ) ( 200 1 0 ) "
             "side 0 0 0 1 1\n"
             "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) side 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) side 0 0 0 1 1\n"
             "( 0 0 32 ) ( 1 0 32 ) ( 0 1 32 ) side 0 0 0 1 1\n}\n");
}

static void such_sides_still_share_a_plane_with_a_flush_neighbour(void **state) {
    for (int neighbour = 0; neighbour < 3; neighbour++) {
        map *source = map_with_room();
        if (neighbour == 0) add_box(source, V(-220, 32, 32), V(-120, 96, 64), "flat");
        add_creased_slab(source);
        if (neighbour == 1) add_box(source, V(-220, 32, 32), V(-120, 96, 64), "flat");
        if (neighbour == 2) add_creased_slab(source);
        assert_string_equal(texture_seen(compile_room(source), V(-150, 48, 100), V(0, 0, -1)), "flat");
        assert_verifies(source, neighbour);
        map_free(source);
    }
}

/* The top is snapped up to 64, past a plane that had only touched the brush. */
static void a_plane_that_adds_no_side_does_not_take_one_over(void **state) {
    map *source = map_with_room();
    add_text(
        source,
        "{\n"
        "( 0 0 63.9998 ) ( 0 1 63.9998 ) ( 1 0 63.9998 ) spare 0 0 0 1 1\n"
        "( 0 0 63.9992 ) ( 0 1 63.9992 ) ( 1 0 63.9992 ) top 0 0 0 1 1\n"
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) side 0 0 0 1 1\n( 128 0 0 ) ( 128 0 1 ) ( 128 1 0 ) side 0 0 0 1 1\n"
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) side 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) side 0 0 0 1 1\n"
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) side 0 0 0 1 1\n}\n");
    assert_near(area_of(compile_room(source), "top"), 128 * 64, 1);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hairline_is_plugged_at_any_angle),
        cmocka_unit_test(a_wider_slit_is_a_leak_at_any_angle),
        cmocka_unit_test(an_entity_that_all_but_touches_a_wall_still_leaks),
        cmocka_unit_test(a_thin_wedge_of_air_keeps_its_faces),
        cmocka_unit_test(two_sides_that_are_all_but_flush_keep_their_textures),
        cmocka_unit_test(such_sides_still_share_a_plane_with_a_flush_neighbour),
        cmocka_unit_test(a_plane_that_adds_no_side_does_not_take_one_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
