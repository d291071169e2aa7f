/* The samples for Half-Life and Quake 2 compile with no warning, and have what the manual says. */
#include "base/paths.h"
#include "base/text.h"
#include "support/files.h"
#include "support/maps.h"

#include <cleave/view.h>

/* As a game would have it, from its file. */
static clv_level *sluice(const char *folder, clv_dialect target) {
    clv_compile_options options = clv_compile_defaults();
    options.target = target;
    options.strict = true;
    clv_error error;
    const char *maps = clv_folder_of(test_arena(), SAMPLE_MAP);
    clv_level *level =
        clv_compile(clv_text_format(test_arena(), "%s/%s/sluice.map", maps, folder), &options, &error);
    if (!level) fail_msg("%s", error.message);
    const file_bytes file = saved_bytes(level);
    clv_level_free(level);
    return load_bytes(file);
}

static void assert_holds(const clv_level *level, clv_vec3 point, uint32_t contents) {
    assert_int_equal(clv_level_all_contents_at(level, point) & contents, contents);
}

/* The hall has no lamp but its glowing panels, and the yard none but the sky. */
static void assert_common_features(const clv_level *level) {
    assert_holds(level, P(128, 0, -32), CLV_WATER | CLV_CURRENT_EAST);
    assert_holds(level, P(0, 0, 4), CLV_SOLID);
    const clv_vec3 lit[] = {{-128, -96, 32}, {600, -100, 32}};
    for (size_t i = 0; i < CLV_COUNT_OF(lit); i++) {
        const clv_point_light light = clv_light_at(level, lit[i], NULL);
        assert_true(light.ambient.y + light.directed.y > 0.2f);
    }
}

static void the_half_life_sample(void **state) {
    clv_level *level = sluice("half-life", CLV_DIALECT_HALF_LIFE);
    assert_string_equal(clv_level_describe(level).format, "BSP30");
    assert_common_features(level);
    assert_int_equal(clv_entity_find(level, "func_detail", 0), CLV_NONE);
    assert_string_equal(clv_entity_value(level, clv_entity_find(level, "func_door_rotating", 0), "origin"),
                        "288 160 56");
    clv_level_free(level);
}

static void the_quake2_sample(void **state) {
    clv_level *level = sluice("quake2", CLV_DIALECT_QUAKE2);
    assert_common_features(level);
    assert_holds(level, P(0, -198, 96), CLV_WINDOW);
    assert_holds(level, P(0, 126, 64), CLV_LADDER);
    assert_int_equal(clv_level_describe(level).area_portals, 1);
    const uint32_t hall = clv_level_leaf_at(level, P(200, 128, 64)),
                   yard = clv_level_leaf_at(level, P(400, 128, 64));
    clv_areas *areas = clv_areas_create(level, NULL);
    clv_areas_set_door(areas, clv_entity_find(level, "func_door_rotating", 0), false);
    assert_false(clv_areas_joined(areas, hall, yard));
    clv_areas_set_door(areas, clv_entity_find(level, "func_door_rotating", 0), true);
    assert_true(clv_areas_joined(areas, hall, yard));
    clv_areas_free(areas);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_half_life_sample),
                                       cmocka_unit_test(the_quake2_sample)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
