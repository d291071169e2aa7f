/* version_1.bsp has every lump of ours at version 1, and every later release must open it. Never make it
 * again.
 *
 * It is a corridor 320 by 128 by 96 with three baffles. An orange lamp and a clip brush are at the west end;
 * water, a door and a mesh of one triangle are at the east end. */
#include "support/maps.h"

static int load(void **state) {
    clv_error error;
    *state = clv_level_load(KEPT_FILE, &error);
    if (!*state) print_error("%s\n", error.message);
    return !*state;
}

static int unload(void **state) {
    clv_level_free(*state);
    return 0;
}

static void it_has_its_spaces_and_pvs(void **state) {
    const clv_level *level = *state;
    const uint32_t west = clv_level_leaf_at(level, P(8, 8, 80));
    assert_string_equal(clv_entity_value(level, 0, "message"), "Version 1");
    assert_int_equal(clv_level_contents_at(level, P(300, 16, 8)), CLV_WATER);
    assert_true(clv_level_can_see(level, west, clv_level_leaf_at(level, P(104, 112, 48))));
    assert_false(clv_level_can_see(level, west, clv_level_leaf_at(level, P(310, 8, 80))));
    assert_true(clv_level_describe(level).portals > 0);
}

static void it_has_its_solids_and_their_sources(void **state) {
    const clv_level *level = *state;
    const clv_hit clip = clv_sweep_sphere(level, P(16, 112, 80), P(16, 112, 0), 4, CLV_BLOCKS_PLAYER);
    assert_int_equal(clip.contents, CLV_CLIP);
    assert_near(clip.point.z, 32, 1e-3);
    assert_int_equal(clip.source_line, 84);
    const clv_hit sail = clv_cast_ray(level, P(244, 52, 80), P(244, 52, 0), CLV_SOLID);
    assert_near(sail.point.z, 32, 0.05);
    assert_string_equal(clv_level_element(level, sail.element).name, "sail");
    const uint32_t door = clv_entity_model(level, clv_entity_find(level, "func_door", 0));
    assert_near(clv_level_model(level, door).bounds.max.z, 48, 0);
}

static void it_has_its_colours(void **state) {
    const clv_level *level = *state;
    const clv_hit floor = clv_cast_ray(level, P(48, 48, 40), P(48, 48, -40), CLV_SOLID);
    uint8_t rgba[16 * 16 * 4], light[17 * 17 * 3];
    assert_int_equal(clv_level_texture(level, floor.texture).width, 16);
    clv_texture_pixels(level, floor.texture, NULL, rgba);
    assert_memory_equal(rgba, ((uint8_t[]){200, 60, 30, 255}), 4);
    clv_face_light(level, floor.face, light);
    const clv_face_info face = clv_level_face(level, floor.face);
    const uint8_t *middle =
        &light[(size_t)3 * (face.light_height / 2 * face.light_width + face.light_width / 2)];
    assert_true(middle[0] > middle[1] && middle[1] > middle[2]);
    assert_true(clv_level_describe(level).has_palette);
    assert_true(level->light_groups.of_mapping.count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_its_spaces_and_pvs),
        cmocka_unit_test(it_has_its_solids_and_their_sources),
        cmocka_unit_test(it_has_its_colours),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
