/* Quake 2's areas: three rooms in a row, with a doorway in each wall between them. */
#include "support/files.h"
#include "support/maps.h"

#include <cleave/view.h>

#define WEST P(-200, 0, 64)
#define MIDDLE P(0, 0, 64)
#define EAST P(200, 0, 64)

/* The doorway is from y -32 to 32, and 128 high. */
static void add_wall(map *source, double x, double north_end, const char *texture) {
    add_box(source, V(x - 16, -256, 0), V(x + 16, -32, 256), texture);
    add_box(source, V(x - 16, 32, 0), V(x + 16, north_end, 256), texture);
    add_box(source, V(x - 16, -32, 128), V(x + 16, 32, 256), texture);
}

static uint32_t add_portal(map *source, const char *name, clv_vec low, clv_vec high) {
    add_entity(source, "func_areaportal");
    const uint32_t line = next_line(source) - 2;
    add_text(source, "\"targetname\" \"%s\"\n", name);
    add_box(source, low, high, "trigger");
    return line;
}

/* The east wall is detail, and ends at `north_end`. Returns the line of its portal. */
static uint32_t add_rooms(map *source, double north_end) {
    source->options.target = CLV_DIALECT_QUAKE2;
    add_wall(source, -100, 256, "wall");
    add_wall(source, 100, north_end, FLAGGED("wall", 134217728, 0, 0));
    add_portal(source, "west", V(-104, -32, 0), V(-96, 32, 128));
    return add_portal(source, "east", V(96, -40, 0), V(104, 40, 136));
}

static bool are_joined(const clv_level *level, const clv_areas *areas, clv_vec3 a, clv_vec3 b) {
    return clv_areas_joined(areas, clv_level_leaf_at(level, a), clv_level_leaf_at(level, b));
}

static void assert_three_areas(const clv_level *level) {
    assert_int_equal(level->area_count, 4);
    assert_int_equal(level->area_portals.count, 2);
    assert_string_equal(clv_entity_value(level, 2, "style"), "2");
    assert_null(clv_entity_value(level, 2, "model"));
    assert_int_equal(level->area_portals.at[1].number, 2);
    assert_near(level->area_portals.at[1].bounds.min.x, 96, 0.01);
    clv_areas *areas = clv_areas_create(level, NULL);
    clv_areas_set_portal(areas, 0, true);
    clv_areas_set_portal(areas, 1, false);
    assert_true(are_joined(level, areas, WEST, MIDDLE));
    assert_false(are_joined(level, areas, MIDDLE, EAST));
    clv_areas_set_portal(areas, 1, true);
    assert_true(are_joined(level, areas, WEST, EAST));
    clv_areas_free(areas);
    assert_true(clv_level_can_see(level, clv_level_leaf_at(level, WEST), clv_level_leaf_at(level, EAST)));
    assert_false(clv_cast_ray(level, WEST, EAST, CLV_BLOCKS_PLAYER).fraction < 1);
}

static void portals_part_areas(void **state) {
    static const double north_ends[] = {256, 255.9}; /* a hairline is no way round */
    for (size_t i = 0; i < CLV_COUNT_OF(north_ends); i++) {
        map *source = map_with_room();
        add_rooms(source, north_ends[i]);
        clv_level *loaded = load_bytes(saved_bytes(compile_room(source)));
        assert_three_areas(source->level);
        assert_three_areas(loaded);
        clv_level_free(loaded);
        map_free(source);
    }
}

static void a_portal_that_nothing_opens_gets_a_warning(void **state) {
    map *source = map_with_room();
    add_rooms(source, 256);
    add_entity(source, "func_door");
    add_text(source, "\"target\" \"West\"\n");
    add_box(source, V(-108, -32, 0), V(-92, 32, 128), "wall");
    compile_room(source);
    assert_contains(source->messages, "nothing opens func_areaportal east");
    assert_null(strstr(source->messages, "func_areaportal west"));
    map_free(source);
}

static void the_gap_between_two_portals_is_an_area(void **state) {
    map *source = map_with_room();
    source->options.target = CLV_DIALECT_QUAKE2;
    add_wall(source, 0, 256, "wall");
    add_box(source, V(100, 100, 0), V(132, 132, 32), FLAGGED("wall", 32768, 0, 0));
    add_portal(source, "near", V(-8, -32, 0), V(-4, 32, 128));
    add_portal(source, "far", V(4, -32, 0), V(8, 32, 128));
    assert_int_equal(compile_room(source)->area_count, 4);
    assert_contains(source->messages, "a brush has the contents of an area portal, and parts no areas");
    map_free(source);
}

static void a_way_round_is_an_error_that_shows_it(void **state) {
    map *source = map_with_room();
    const uint32_t line = add_rooms(source, 240);
    add_point(source, "info_player_start", V(0, 0, 64));
    assert_null(try_compile(source));
    char expected[128];
    snprintf(
        expected, sizeof expected,
        "test.map:%u: error: func_areaportal east does not part two areas: there is a way round it, at (",
        line);
    assert_contains(source->error.message, expected);
    char *rest = NULL;
    assert_near(strtod(strstr(source->error.message, "at (") + 4, &rest), 100, 16.1);
    assert_near(strtod(rest, NULL), 248, 8);

    source->options.allow_leaks = true;
    assert_int_equal(compile(source)->area_portals.count, 1);
    assert_contains(source->messages, "warning: func_areaportal east does not part two areas");
    map_free(source);
}

static void a_portal_out_of_place_is_an_error(void **state) {
    static const struct {
        double low[3], high[3];
        const char *fault;
    } cases[] = {
        {{-110, 64, 0}, {-90, 128, 64}, "it touches no open space"},
        {{-256, -256, 0}, {-248, 256, 256}, "it has open space on one side only"},
        {{-120, -32, 0}, {120, 32, 128}, "it touches three or more"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_with_room();
        source->options.target = CLV_DIALECT_QUAKE2;
        add_wall(source, -100, 256, "wall");
        add_wall(source, 100, 256, "wall");
        const double *low = cases[i].low, *high = cases[i].high;
        add_portal(source, "stray", V(low[0], low[1], low[2]), V(high[0], high[1], high[2]));
        add_point(source, "info_player_start", V(0, 100, 64));
        assert_null(try_compile(source));
        assert_contains(source->error.message, cases[i].fault);
        map_free(source);
    }
}

static void new_entities_keep_the_portals_numbers(void **state) {
    map *before = map_with_room(), *after = map_with_room();
    add_rooms(before, 256);
    const char *bsp = scratch_path("areas.bsp");
    assert_true(clv_level_save(compile_room(before), bsp, NULL));
    add_wall(after, -100, 256, "wall");
    add_wall(after, 100, 256, FLAGGED("wall", 134217728, 0, 0));
    add_portal(after, "east", V(96, -40, 0), V(104, 40, 136));
    add_portal(after, "west", V(-104, -32, 0), V(-96, 32, 128));
    add_text(after, "}\n");
    assert_true(clv_update_entities(write_scratch("areas.map", after->text, after->size), bsp,
                                    &after->options, NULL));
    assert_null(strstr(after->messages, "compile the whole map"));
    clv_level *level = clv_level_load(bsp, NULL);
    assert_string_equal(clv_entity_value(level, 1, "targetname"), "east");
    assert_string_equal(clv_entity_value(level, 1, "style"), "2");
    clv_level_free(level);

    after->size -= 2;
    add_portal(after, "new", V(0, -32, 0), V(8, 32, 128));
    add_text(after, "}\n");
    assert_true(clv_update_entities(write_scratch("areas.map", after->text, after->size), bsp,
                                    &after->options, NULL));
    assert_contains(after->messages, "the level has no area portal here");
    assert_contains(after->messages, "the world's brushes have changed");
    map_free(before);
    map_free(after);
}

static void a_cache_gives_the_same_level(void **state) {
    for (clv_dialect target = CLV_DIALECT_HALF_LIFE; target <= CLV_DIALECT_QUAKE2; target++) {
        map *source = map_with_room();
        add_box(source, V(-256, -256, 0), V(-128, 256, 32), FLAGGED("!cur_0", 262176, 8, 0));
        add_rooms(source, 256);
        source->options.target = target;
        clv_cache *cache = source->options.cache = clv_cache_create(NULL);
        compile_room(source);
        add_point(source, "info_null", V(0, 0, 64));
        const file_bytes reused = saved_bytes(compile(source));
        if (target == CLV_DIALECT_QUAKE2) {
            assert_three_areas(source->level);
            assert_contains(source->messages, "nothing opens func_areaportal east");
        }
        source->options.cache = NULL;
        assert_same_bytes(reused, saved_bytes(compile(source)));
        clv_cache_free(cache);
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portals_part_areas),
        cmocka_unit_test(a_portal_that_nothing_opens_gets_a_warning),
        cmocka_unit_test(the_gap_between_two_portals_is_an_area),
        cmocka_unit_test(a_way_round_is_an_error_that_shows_it),
        cmocka_unit_test(a_portal_out_of_place_is_an_error),
        cmocka_unit_test(new_entities_keep_the_portals_numbers),
        cmocka_unit_test(a_cache_gives_the_same_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
