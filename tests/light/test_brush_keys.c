/* Minimum light, the keys of surface lights on brushes, and luxels that are in or beside brushes. */
#include "light/games/games.h"
#include "support/lit_maps.h"

/* Of the faces of the first model. */
static double darkest_face(const clv_level *level) {
    const clv_range faces = level->models.at[1].faces;
    double least = INFINITY;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++)
        least = fmin(least, face_light(level, i, V(0, 0, 0), 0, GREY));
    return least;
}

/* The lamp gives the slab's centre 204, and the target 120. At a height of 0 its underside is hidden, and
 * its sides keep the 27 that they take from behind. */
static void a_model_takes_its_minimum_from_a_point(void **state) {
    const struct {
        const char *keys;
        double z, underside, least;
    } cases[] = {{"", 100, 0, 0},
                 {"_autominlight=1", 100, 51, 51},
                 {"_autominlight=1,_shadow=1", 100, 52, 52},
                 {"_autominlight=1,_autominlight_target=t", 100, 30, 30},
                 {"_autominlight_target=t", 100, 0, 0},
                 {"_autominlight_target=t,_light_twosided=1", 0, 30, 27},
                 {"_autominlight=-1,_light_twosided=1", 0, 0, 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("wall", "");
        add_slab(source, "func_wall", cases[i].keys, "wall", cases[i].z);
        add_light(source, V(0, 0, 200), "");
        add_point(source, "info_null", V(0, 0, 20));
        add_keys(source, "targetname=t");
        const clv_level *level = compile_room(source);
        assert_near(model_light(level, V(0, 0, 0), V(0, 0, -1)), cases[i].underside, 0);
        assert_near(darkest_face(level), cases[i].least, 0);
        map_free(source);
    }
}

static void mottle_adds_a_little_to_the_minimum(void **state) {
    map *source = lit_room("wall", "_minlight=40,_minlight_mottle=1");
    const clv_level *level = compile_room(source);
    double least = INFINITY, most = 0;
    for (int x = -240; x <= 240; x += 16) {
        least = fmin(least, floor_light(level, x, 0));
        most = fmax(most, floor_light(level, x, 0));
    }
    assert_true(least >= 20 && most <= 44 && most - least > 8);
    map_free(source);
}

static void every_exclusion_counts(void **state) {
    for (int i = 1; i <= 9; i++) {
        map *source = lit_room("wall", "_minlight=40");
        add_slab(source, "func_detail", "", "bare", 100);
        add_text(source, "\"_minlight_exclude%d\" \"bare\"\n", i);
        const clv_level *level = compile_room(source);
        assert_near(light_at(level, V(0, 0, 108), UP, 0, GREY), 0, 0);
        assert_near(floor_light(level, 0, 0), 20, 0);
        map_free(source);
    }
}

static void a_group_overrides_the_glow_of_the_world(void **state) {
    clv_arena arena = {0};
    clv_light_settings settings = {.game = clv_light_rules_of(CLV_DIALECT_QUAKE)};
    clv_entity group = {0};
    assert_true(clv_set_key(&arena, &settings.keys, "_surflight_atten", "3") &&
                clv_name_table_add(&arena, &settings.switches.by_name, "panel", 33) &&
                clv_set_key(&arena, &group, "_surflight_rescale", "0") &&
                clv_set_key(&arena, &group, "_surflight_style", "5") &&
                clv_set_key(&arena, &group, "_surflight_targetname", "panel"));
    const clv_face_rules world = clv_world_rules(&settings);
    const clv_glow glow = clv_group_rules(&settings, &world, &group).glow;
    assert_true(glow.atten == 3 && !glow.sets_atten && glow.minlight_scale == 1 && !glow.sets_colour);
    assert_true(glow.sets_rescale && !glow.rescales && glow.sets_style && glow.style == 33);
    clv_arena_free(&arena);
}

static void groups_in_an_external_map_keep_their_keys(void **state) {
    map *part = map_new();
    add_box(part, V(-100, -100, 40), V(100, 100, 48), "wall");
    add_slab(part, "func_group", "_minlight=100", "wall", 100);
    add_slab(part, "func_detail", "_lightcolorscale=1", "wall", 160);
    add_text(part, "}\n");
    const char *path = scratch_path("part.map");
    write_scratch("part.map", part->text, part->size);
    for (int as_model = 0; as_model < 2; as_model++) {
        map *source = lit_room("wall", "");
        add_point(source, "misc_external_map", V(0, 0, 0));
        add_text(source, "\"_external_map\" \"%s\"\n", path);
        add_keys(source,
                 as_model ? "_external_map_classname=func_wall" : "_external_map_classname=func_detail");
        add_keys(source, "_minlight=40");
        const clv_level *level = compile_room(source);
        int count = 0;
        for (uint32_t i = 0; i < level->faces.count; i++) {
            const clv_vec corner = clv_widen(clv_face_vertex(level, &level->faces.at[i], 0));
            if (corner.z < 40 || corner.z > 168 || fabs(corner.x) > 100 || fabs(corner.y) > 100) continue;
            assert_near(face_light(level, i, corner, 0, GREY), fabs(corner.z - 104) < 5 ? 50 : 20, 0);
            count++;
        }
        assert_true(count >= 18);
        map_free(source);
    }
    map_free(part);
}

static void a_floor_is_lit_inside_what_is_seen_through(void **state) {
    const char *const cases[][3] = {{"func_detail_fence", "", "skip"},
                                    {"func_detail_fence", "_shadow=-1", "{bars"},
                                    {"func_detail_fence", "_light_alpha=0", "wall"},
                                    {"func_wall", "_shadow=1,_light_alpha=0", "wall"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("wall", "");
        add_slab(source, cases[i][0], cases[i][1], cases[i][2], 0);
        add_light(source, V(0, 0, 101), "");
        assert_near(floor_light(compile_room(source), 0, 0), 100, 0);
        map_free(source);
    }
}

static void no_light_passes_a_thin_wall_at_any_angle(void **state) {
    const char *const classes[] = {"func_detail_wall", "func_door", "func_detail"};
    uint64_t seed = 27;
    for (int trial = 0; trial < 60; trial++) {
        const double yaw = uniform(&seed, 0, 2 * M_PI), half = uniform(&seed, 0.5, 12),
                     lean = trial % 4 ? 0 : uniform(&seed, -0.4, 0.4);
        const clv_vec level_out = V(cos(yaw), sin(yaw), 0), side = V(-sin(yaw), cos(yaw), 0),
                      out = clv_along(clv_scale(level_out, cos(lean)), UP, sin(lean));
        const frame turn = {{out, side, clv_cross(out, side)},
                            random_point(&seed, V(-16, -16, 0), V(16, 16, 0))};
        map *source = lit_room("wall", "");
        add_entity(source, classes[trial % 3]);
        add_keys(source, "_shadow=1");
        add_shape(source, shape_in_frame(&turn, box_shape(V(-half, -420, -32), V(half, 420, 320))), "wall");
        add_light(source, in_frame(&turn, V(-80, 0, 100)), EVEN_LAMP);
        add_point(source, "info_null", in_frame(&turn, V(80, 0, 100)));
        const clv_level *level = compile(source);
        for (int y = -160; y <= 160; y += 3) {
            const clv_vec foot = clv_along(turn.offset, side, y),
                          dark = clv_along(foot, level_out, half / cos(lean) + 1),
                          lit = clv_along(foot, level_out, -60);
            if (floor_light(level, dark.x, dark.y) > 0.01)
                fail_msg("trial %d leaks %g at %d", trial, floor_light(level, dark.x, dark.y), y);
            assert_near(floor_light(level, lit.x, lit.y), 100, 0.01);
        }
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_takes_its_minimum_from_a_point),
        cmocka_unit_test(mottle_adds_a_little_to_the_minimum),
        cmocka_unit_test(every_exclusion_counts),
        cmocka_unit_test(a_group_overrides_the_glow_of_the_world),
        cmocka_unit_test(groups_in_an_external_map_keep_their_keys),
        cmocka_unit_test(a_floor_is_lit_inside_what_is_seen_through),
        cmocka_unit_test(no_light_passes_a_thin_wall_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
