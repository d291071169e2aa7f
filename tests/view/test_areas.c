/* Area portals: who opens and shuts them, and what a shut one hides. */
#include "support/corridor.h"
#include "support/maps.h"

enum { NEAR_LEAF = 1, FAR_LEAF = DOOR_STEP + 2 };

static clv_level *load(bool no_pvs) {
    return load_bytes(corridor_file((corridor_form){CLV_DIALECT_QUAKE2, .no_pvs = no_pvs}));
}

static void a_portal_has_its_areas_number_and_place(void **state) {
    clv_level *level = load(false);
    const clv_area_portal_info portal = clv_level_area_portal(level, 0);
    assert_int_equal(clv_level_describe(level).area_portals, 1);
    assert_true(portal.areas[0] == 1 && portal.areas[1] == 2 && portal.number == 7);
    assert_memory_equal(&portal.bounds, (&(clv_box){{256, 0, 0}, {384, 128, 128}}), sizeof(clv_box));
    assert_true(clv_level_leaf(level, NEAR_LEAF).area == 1 && clv_level_leaf(level, FAR_LEAF).area == 2);
    assert_int_equal(clv_level_area_portal(level, 1).number, 0);
    clv_level_free(level);
}

static void expect_open(const clv_areas *areas, bool open) {
    assert_int_equal(clv_areas_is_open(areas, 0), open);
    assert_int_equal(clv_areas_joined(areas, NEAR_LEAF, FAR_LEAF), open);
    assert_true(clv_areas_joined(areas, FAR_LEAF, FAR_LEAF + 5) && clv_areas_joined(areas, 0, FAR_LEAF));
}

static void portals_go_by_number_box_and_door(void **state) {
    clv_level *level = load(false);
    clv_areas *areas = clv_areas_create(level, NULL);
    expect_open(areas, true);
    clv_areas_set_portal(areas, 9, false);
    clv_areas_set_box(areas, (clv_box){{0, 0, 0}, {200, 99, 99}}, false);
    clv_areas_set_door(areas, 1, false);
    clv_areas_set_door(areas, 999, false);
    expect_open(areas, true);
    clv_areas_set_portal(areas, 0, false);
    expect_open(areas, false);
    clv_areas_set_box(areas, clv_level_model(level, 1).bounds, true);
    expect_open(areas, true);
    static const struct {
        uint32_t door;
        bool open, portal_opens;
    } moves[] = {{0, false, false}, {0, true, true},   {1, false, true}, {1, true, true},  {1, true, true},
                 {0, false, true},  {1, false, false}, {2, true, true},  {2, false, false}};
    for (size_t i = 0; i < CLV_COUNT_OF(moves); i++) {
        clv_areas_set_door(areas, DOOR_ENTITY + moves[i].door, moves[i].open);
        expect_open(areas, moves[i].portal_opens);
    }
    clv_areas_free(areas);
    clv_level_free(level);
}

static void a_quake3_door_holds_the_portals_that_it_touches(void **state) {
    clv_level *level = load(false);
    level->dialect = CLV_DIALECT_QUAKE3;
    clv_areas *areas = clv_areas_create(level, NULL);
    clv_areas_set_door(areas, DOOR_ENTITY + 1, false); /* which only targets it */
    expect_open(areas, true);
    clv_areas_set_door(areas, DOOR_ENTITY, false);
    expect_open(areas, false);
    clv_areas_free(areas);
    clv_level_free(level);
}

static void another_way_round_keeps_areas_joined(void **state) {
    clv_level *level = load(false);
    level->area_count = 4;
    CLV_PUSH(&level->arena, level->area_portals, (clv_area_portal){.areas = {3, 2}});
    CLV_PUSH(&level->arena, level->area_portals, (clv_area_portal){.areas = {3, 1}});
    clv_areas *areas = clv_areas_create(level, NULL);
    for (uint32_t open = 0; open < 8; open++) {
        for (uint32_t portal = 0; portal < 3; portal++)
            clv_areas_set_portal(areas, portal, open >> portal & 1);
        assert_int_equal(clv_areas_joined(areas, NEAR_LEAF, FAR_LEAF), open & 1 || open == 6);
    }
    clv_areas_free(areas);
    clv_level_free(level);
}

static void a_shut_portal_hides_what_is_behind_it(void **state) {
    const clv_box behind = {{440, 60, 60}, {450, 70, 70}};
    for (uint32_t no_pvs = 0; no_pvs < 2; no_pvs++) {
        clv_level *level = load(no_pvs);
        clv_view *view = clv_view_create(level, NULL);
        clv_camera camera = clv_camera_defaults();
        camera.eye = corridor_place(DOOR_STEP);
        camera.skip_frustum = true;
        const clv_visible open = clv_view_update(view, &camera);
        assert_int_equal(open.leaf_count, no_pvs ? CORRIDOR_STEPS : 4);
        assert_true(clv_view_sees_box(view, behind));

        clv_areas_set_door(clv_view_areas(view), DOOR_ENTITY, false);
        const clv_visible shut = clv_view_update(view, &camera);
        assert_true(shut.leaf_count == 3 && shut.face_count == 13 && shut.pvs_face_count == 13);
        assert_false(clv_view_sees_box(view, behind));
        assert_true(clv_view_sees_box(view, clv_level_model(level, 1).bounds));

        camera.eye = corridor_place(DOOR_STEP + 1);
        assert_int_equal(clv_view_update(view, &camera).leaf_count, no_pvs ? CORRIDOR_STEPS - 3 : 2);
        camera.skip_pvs = true;
        assert_int_equal(clv_view_update(view, &camera).leaf_count, CORRIDOR_STEPS);

        camera.skip_pvs = false;
        camera.eye = corridor_place(DOOR_STEP);
        clv_areas_set_door(clv_view_areas(view), DOOR_ENTITY, true);
        assert_int_equal(clv_view_update(view, &camera).face_count, open.face_count);
        clv_view_free(view);
        clv_level_free(level);
    }
}

/* A slab north of the middle turns a quarter to the west, where the camera looks. */
static void a_prop_is_culled_as_it_is_turned(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_wall");
    add_box(source, V(-16, 150, 100), V(16, 200, 140), "wall");
    const clv_level *level = compile_room(source);
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.eye = P(0, 0, 120);
    camera.yaw = 180;
    for (uint32_t turned = 0; turned < 2; turned++) {
        const clv_prop prop = {.model = 1, .angles.y = turned ? 90 : 0};
        const clv_visible visible = clv_view_update_with_props(view, &camera, &prop, 1);
        uint32_t shown = 0;
        for (uint32_t i = 0; i < visible.face_count; i++) {
            if (clv_model_of_face(level, visible.faces[i]) != 1) continue;
            assert_near(clv_level_face(level, visible.faces[i]).normal.y, -1, 0);
            shown++;
        }
        assert_int_equal(shown, turned);
    }
    clv_view_free(view);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_has_its_areas_number_and_place),
        cmocka_unit_test(portals_go_by_number_box_and_door),
        cmocka_unit_test(a_quake3_door_holds_the_portals_that_it_touches),
        cmocka_unit_test(another_way_round_keeps_areas_joined),
        cmocka_unit_test(a_shut_portal_hides_what_is_behind_it),
        cmocka_unit_test(a_prop_is_culled_as_it_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
