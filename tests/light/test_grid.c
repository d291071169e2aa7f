/* The light grid, and the light at a point. */
#include "support/lit_maps.h"

#include <cleave/view.h>

/* What a point takes of a source at the default angle scale, and the default range. */
#define POINT_SHARE ((0.5 + 0.5 * 0.83) / 2)

typedef struct {
    clv_vec position, bytes, direction;
    double directed; /* the share that is */
    bool is_open;
} grid_point;

typedef CLV_ARRAY(grid_point) grid_points;

static clv_vec bytes_of(clv_point_light light) {
    return clv_scale(clv_add(clv_widen(light.ambient), clv_widen(light.directed)), 128);
}

/* As they come back from a file. */
static grid_points points_of(const clv_level *compiled, const clv_atmosphere *atmosphere) {
    clv_level *level = load_bytes(saved_bytes(compiled));
    const clv_light_grid_info grid = clv_level_light_grid(level);
    grid_points points = {0};
    for (uint32_t i = 0; i < grid.size[0] * grid.size[1] * grid.size[2]; i++) {
        const uint32_t x = i % grid.size[0], y = i / grid.size[0] % grid.size[1],
                       z = i / grid.size[0] / grid.size[1];
        const clv_point_light light = clv_light_grid_point(level, x, y, z, atmosphere);
        const clv_vec offset = V((double)x * grid.spacing.x, (double)y * grid.spacing.y,
                                 (double)z * grid.spacing.z),
                      bytes = bytes_of(light);
        CLV_PUSH(test_arena(), points,
                 (grid_point){clv_add(clv_widen(grid.origin), offset), bytes, clv_widen(light.direction),
                              128 * light.directed.x / bytes.x, light.lit_by == CLV_LIT_BY_GRID});
    }
    clv_level_free(level);
    assert_true(points.count > 0);
    return points;
}

static map *grid_room(const char *top, const char *world_keys) {
    map *source = lit_room(top, world_keys);
    source->options.light.grid = true;
    return source;
}

static bool is_in_room(clv_vec point) {
    return fabs(point.x) < 256 && fabs(point.y) < 256 && point.z > 0 && point.z < 256;
}

static void each_point_has_the_lamps_that_it_sees(void **state) {
    const clv_bounds dot = {0};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t dice = seed;
        map *source = grid_room("wall", "");
        source->options.light.grid_spacing = P(16, 24, 8 * (float)seed);
        shape rocks[6];
        for (int i = 0; i < 6; i++) {
            const frame turn = random_frame(&dice, random_point(&dice, V(-150, -150, 70), V(150, 150, 110)));
            rocks[i] = shape_in_frame(&turn, box_shape(V(-60, -30, -10), V(60, 30, 10)));
            if (i == 3) add_entity(source, "func_wall");
            if (i == 3) add_keys(source, "_shadow=1");
            add_shape(source, rocks[i], "wall");
        }
        const clv_vec lamps[] = {V(-101, 53, 221), V(223, -231, 27)};
        add_light(source, lamps[0], "light=400,_color=1 0 0");
        add_light(source, lamps[1], "light=450,_color=0 1 0");
        const grid_points points = points_of(compile_room(source), NULL);
        uint32_t shaded = 0;
        CLV_EACH (const grid_point, point, points) {
            const bool is_solid = overlaps(rocks, 6, dot, 0, point->position);
            if (is_solid != overlaps(rocks, 6, dot, 0.5, point->position)) continue;
            assert_int_equal(point->is_open, is_in_room(point->position) && !is_solid);
            clv_vec toward = V(0, 0, 0);
            bool is_clear = point->is_open;
            for (int i = 0; is_clear && i < 2; i++) {
                const bool sees = first_overlap(rocks, 6, dot, 0.1, point->position, lamps[i]) > 1;
                is_clear = sees == (first_overlap(rocks, 6, dot, -0.1, point->position, lamps[i]) > 1);
                const clv_vec way = clv_sub(lamps[i], point->position);
                const double expected = sees * fmax(400 + 50 * i - clv_length(way), 0) * POINT_SHARE;
                if (is_clear) assert_near(point->bytes.at[i], expected, 1.01);
                toward = clv_along(toward, clv_unit(way), expected);
                shaded += !sees;
            }
            if (!is_clear || clv_length(toward) < 20 || point->bytes.x < 1) continue;
            assert_near(clv_dot(point->direction, clv_unit(toward)), 1, 0.003);
            assert_near(point->directed, clv_length(toward) / (point->bytes.x + point->bytes.y), 0.1);
        }
        assert_true(shaded > 100);
        map_free(source);
    }
}

static void a_sun_casts_shadows_and_minimum_light_has_no_direction(void **state) {
    const char *const keys[] = {"_sunlight=200,_sun_mangle=0 -45 0,_minlight=40",
                                "_sunlight=200,_sun_mangle=0 -45 0,_minlight=40,_sunlight_penumbra=1"};
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++) {
        map *source = grid_room("sky1", keys[i]);
        const grid_points points = points_of(compile_room(source), NULL);
        CLV_EACH (const grid_point, point, points) {
            const double past_shadow = point->position.x + point->position.z;
            assert_int_equal(point->is_open, is_in_room(point->position));
            if (!point->is_open || past_shadow == 0) continue;
            assert_near(point->bytes.x, past_shadow > 0 ? 200 * POINT_SHARE : 20, 1);
            assert_near(point->directed, past_shadow > 0, 0.02);
            if (past_shadow > 0)
                assert_near(clv_dot(point->direction, V(-M_SQRT1_2, 0, M_SQRT1_2)), 1, 0.001);
        }
        map_free(source);
    }
}

/* The share of a dome's directions that leave by the room's roof. They are even in heading and in elevation.
 */
static double open_sky(clv_vec from) {
    double seen = 0;
    for (int i = 0; i < 64; i++)
        for (int ring = 0; ring < 4; ring++) {
            const double reach = (256 - from.z) / tan((ring + 0.5) * M_PI / 10);
            seen += fabs(from.x + reach * cos(i * M_PI / 32)) < 256 &&
                    fabs(from.y + reach * sin(i * M_PI / 32)) < 256;
        }
    return seen / 256;
}

static void a_dome_is_near_its_exact_light(void **state) {
    map *source = grid_room("sky1", "_sunlight2=300");
    const grid_points points = points_of(compile_room(source), NULL);
    double error = 0, count = 0;
    CLV_EACH (const grid_point, point, points) {
        if (!point->is_open) continue;
        const double expected = 300 * POINT_SHARE * open_sky(point->position);
        assert_near(point->bytes.x, expected, 50);
        assert_true(point->direction.z > 0.4);
        error += fabs(point->bytes.x - expected);
        count++;
    }
    assert_near(error / count, 0, 9);
    map_free(source);
}

/* A spot lights only the floor, so all light above it has bounced. A point also takes in full what comes to
 * the ceiling at a slant. */
static void bounced_light_comes_from_what_is_lit(void **state) {
    map *source = grid_room("wall", "_bounce=1");
    add_light(source, V(0, 0, 120), "light=400,delay=3,mangle=0 -90 0,angle=120");
    const clv_level *level = compile_room(source);
    const clv_point_light light = clv_light_at(level, P(0, 0, 240), NULL);
    const double ceiling = light_at(level, V(0, 0, 256), V(0, 0, -1), 0, GREY);
    assert_true(ceiling > 10);
    assert_near(bytes_of(light).x, 1.6 * ceiling, 0.5 * ceiling);
    assert_near(light.direction.z, -1, 0.02);
    assert_true(light.directed.x > light.ambient.x);
    map_free(source);
}

/* The cell's walls lie between the grid's points, in every place on the coarse lattices. */
static void no_blended_light_passes_a_thin_wall(void **state) {
    for (int shift = 0; shift < 128; shift += 32) {
        map *source = grid_room("sky1", "_sunlight2=400,_bounce=1");
        const clv_vec low = V(shift - 184, -120 - shift, 40), high = V(shift - 8, 88 - shift, 152);
        shape walls[6];
        room_shapes(low, high, walls);
        for (int i = 0; i < 6; i++) {
            clv_bounds wall = {walls[i].corners[0], walls[i].corners[0]};
            for (int k = 0; k < 8; k++) clv_bounds_add(&wall, walls[i].corners[k]);
            for (int axis = 0; axis < 3; axis++) {
                wall.min.at[axis] = fmax(wall.min.at[axis], low.at[axis] - 4);
                wall.max.at[axis] = fmin(wall.max.at[axis], high.at[axis] + 4);
            }
            add_box(source, wall.min, wall.max, "wall");
        }
        add_point(source, "info_player_start", clv_add(low, V(40, 40, 40)));
        const grid_points points = points_of(compile_room(source), NULL);
        uint32_t inside = 0;
        CLV_EACH (const grid_point, point, points) {
            if (!overlaps((shape[]){box_shape(low, high)}, 1, (clv_bounds){0}, 0, point->position)) continue;
            assert_true(point->is_open);
            assert_near(point->bytes.x, 0, 0);
            inside++;
        }
        assert_true(inside > 100);
        map_free(source);
    }
}

/* A wall parts the room, between two planes of points. */
static void a_faint_lamp_is_near_its_exact_light_and_passes_no_wall(void **state) {
    const clv_vec lamp = V(-240, -240, 20);
    map *source = grid_room("wall", "");
    source->options.light.grid_spacing = P(16, 16, 16);
    add_box(source, V(158, -256, 0), V(162, 256, 256), "wall");
    add_point(source, "info_player_start", V(200, 0, 40));
    add_light(source, lamp, "light=60,delay=2");
    const grid_points points = points_of(compile_room(source), NULL);
    CLV_EACH (const grid_point, point, points) {
        const double ratio = 128 / clv_length(clv_sub(lamp, point->position));
        if (point->position.x > 160)
            assert_near(point->bytes.x, 0, 0);
        else if (point->is_open)
            assert_near(point->bytes.x, fmin(60 * ratio * ratio * POINT_SHARE, 255), 2.5);
    }
    map_free(source);
}

static void a_point_keeps_its_steady_light_and_brightest_styles(void **state) {
    map *source = grid_room("wall", "_minlight=10");
    const char *const lamps[] = {"style=1,light=100", "style=2,light=40", "style=3,light=120",
                                 "style=4,light=20", "style=5,light=80"};
    for (size_t i = 0; i < CLV_COUNT_OF(lamps); i++) {
        add_light(source, V(0, 0, 100), lamps[i]);
        add_keys(source, "delay=3,_anglescale=0");
    }
    const clv_level *level = compile_room(source);
    const double expected[] = {5, 50, 0, 60, 0, 40};
    for (size_t style = 0; style < CLV_COUNT_OF(expected); style++) {
        clv_atmosphere atmosphere = {0};
        atmosphere.styles[style] = 2;
        assert_near(bytes_of(clv_light_at(level, P(50, 60, 70), &atmosphere)).x, 2 * expected[style], 0.01);
    }
    map_free(source);
}

static void lamps_that_darken_raise_or_are_on_other_channels(void **state) {
    const struct {
        const char *keys;
        double byte;
    } cases[] = {{"light=-60,delay=3,_anglescale=0", 70},
                 {"light=300,delay=4,_anglescale=0", 150},
                 {"light=100,delay=4,_anglescale=0", 100},
                 {EVEN_LAMP ",_light_channel_mask=2", 100}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = grid_room("wall", "");
        add_light(source, V(0, 0, 100), EVEN_LAMP);
        add_light(source, V(0, 50, 100), cases[i].keys);
        assert_near(bytes_of(clv_light_at(compile_room(source), P(50, 60, 70), NULL)).x, cases[i].byte, 0.01);
        map_free(source);
    }
}

static void the_light_at_a_point_is_from_the_grid_or_else_the_floor(void **state) {
    map *source = grid_room("wall", "");
    add_light(source, V(0, 0, 200), "");
    const clv_level *level = compile_room(source);
    clv_point_light light = clv_light_at(level, P(70, -30, 90), NULL);
    assert_int_equal(light.lit_by, CLV_LIT_BY_GRID);
    assert_near(bytes_of(light).x, (300 - clv_length(V(70, -30, -110))) * POINT_SHARE, 2);
    assert_near(clv_dot(clv_widen(light.direction), clv_unit(V(-70, 30, 110))), 1, 0.002);
    /* Points in the wall do not darken what is beside it. */
    assert_near(bytes_of(clv_light_at(level, P(255, 16, 208), NULL)).x, (300 - 240.7) * POINT_SHARE, 1);
    assert_int_equal(clv_light_at(level, P(900, 0, 90), NULL).lit_by, CLV_LIT_BY_NOTHING);
    assert_int_equal(clv_light_at(level, P(NAN, 0, 90), NULL).lit_by, CLV_LIT_BY_NOTHING);

    /* Another compiler's grid has no directions, and they are guessed. */
    source->level->light_grid.directions.count = 0;
    light = clv_light_at(level, P(70, -30, 90), NULL);
    assert_near(clv_dot(clv_widen(light.direction), clv_unit(V(-70, 30, 110))), 1, 0.02);

    source->options.light.grid = false;
    level = compile(source);
    light = clv_light_at(level, P(70, -30, 90), NULL);
    assert_int_equal(light.lit_by, CLV_LIT_BY_FLOOR);
    assert_near(bytes_of(light).x, floor_light(level, 70, -30), 0.01);
    assert_near(light.direction.z, 1, 0);

    source->options.light.enabled = false;
    light = clv_light_at(compile(source), P(70, -30, 90), NULL);
    assert_int_equal(light.lit_by, CLV_LIT_BY_NOTHING);
    assert_near(light.ambient.x, 1, 0);
    map_free(source);
}

static void a_grid_that_is_left_out_or_widened_is_named(void **state) {
    map *source = grid_room("wall", "_minlight=40");
    source->options.light.view = CLV_VIEW_DIRT;
    assert_int_equal(clv_level_describe(compile_room(source)).light_grid_points, 0);
    assert_contains(source->messages, "a view has no light grid");
    map_free(source);

    source = map_new();
    add_keys(source, "_minlight=40");
    source->options.light = (clv_light_options){.enabled = true, .grid = true, .grid_spacing = {4, 4, 4}};
    for (int i = 0; i < 2; i++)
        add_room(source, V(2000 * i, 2000 * i, 500 * i), V(2000 * i + 96, 2000 * i + 96, 500 * i + 96));
    for (int i = 0; i < 2; i++)
        add_point(source, "info_player_start", V(2000 * i + 48, 2000 * i + 48, 500 * i + 48));
    const clv_level *level = compile(source);
    assert_contains(source->messages, "the light grid's points are (8 8 8) apart");
    assert_near(bytes_of(clv_light_at(level, P(2048, 2048, 548), NULL)).x, 20, 0.01);
    assert_in_range(clv_level_describe(level).light_grid_points, 2 * 12 * 12 * 12, 10 * 12 * 12 * 12);
    map_free(source);
}

static void a_brush_outside_the_level_does_not_widen_the_grid(void **state) {
    map *source = grid_room("wall", "_minlight=40");
    add_box(source, V(3000, 3000, 0), V(3064, 3064, 64), "wall");
    const clv_light_grid_info grid = clv_level_light_grid(compile_room(source));
    assert_in_range(grid.size[0], 16, 18);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_point_has_the_lamps_that_it_sees),
        cmocka_unit_test(a_sun_casts_shadows_and_minimum_light_has_no_direction),
        cmocka_unit_test(a_dome_is_near_its_exact_light),
        cmocka_unit_test(bounced_light_comes_from_what_is_lit),
        cmocka_unit_test(no_blended_light_passes_a_thin_wall),
        cmocka_unit_test(a_faint_lamp_is_near_its_exact_light_and_passes_no_wall),
        cmocka_unit_test(a_point_keeps_its_steady_light_and_brightest_styles),
        cmocka_unit_test(lamps_that_darken_raise_or_are_on_other_channels),
        cmocka_unit_test(the_light_at_a_point_is_from_the_grid_or_else_the_floor),
        cmocka_unit_test(a_grid_that_is_left_out_or_widened_is_named),
        cmocka_unit_test(a_brush_outside_the_level_does_not_widen_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
