/* Glass, which tints light, and switchable shadows, which move it to a style. */
#include "support/lit_maps.h"

static const uint8_t red[4] = {1, 1, 1, 1};

/* By a lamp, a hard sun, or a sun with a penumbra, each of which gives 100. */
static map *room_lit_by(int kind) {
    map *source = lit_room("sky1", kind == 0   ? ""
                                   : kind == 1 ? "_sunlight=200"
                                               : "_sunlight=200,_sunlight_penumbra=1,_anglescale=0");
    if (kind == 0) add_light(source, V(0, 0, 200), EVEN_LAMP);
    return source;
}

static void glass_tints_by_its_opacity(void **state) {
    const char *const cases[][2] = {{"func_wall", "_shadow=1,alpha=0.25"},
                                    {"func_wall", "_shadow=1,alpha=0.75,_light_alpha=0.25"},
                                    {"func_detail_fence", "_light_alpha=0.25"}};
    for (int i = 0; i < 9; i++) {
        map *source = room_lit_by(i / 3);
        source->options.light.supersample = i % 2 ? 4 : 1;
        add_slab(source, cases[i % 3][0], cases[i % 3][1], "glass", 100);
        compile_room(source);
        clv_level *level = paint_and_relight(source, "glass", red);
        assert_near(light_at(level, V(0, 0, 0), UP, 0, 0), 100, 1);
        assert_near(light_at(level, V(0, 0, 0), UP, 0, 1), 75, 1);
        assert_near(light_at(level, V(240, 0, 0), UP, 0, 1), 100, 1);
        clv_level_free(level);
        map_free(source);
    }
}

/* The rays to x = 0 run through the edge between the upper pane's halves. */
static void each_pane_tints_once(void **state) {
    map *source = room_lit_by(0);
    add_slab(source, "func_wall", "_shadow=1,alpha=0.5", "glass", 60);
    for (int x = -100; x <= 0; x += 100) {
        add_entity(source, "func_wall");
        add_keys(source, "_shadow=1,alpha=0.5");
        add_box(source, V(x, -100, 100), V(x + 100, 100, 108), "glass");
    }
    compile_room(source);
    clv_level *level = paint_and_relight(source, "glass", red);
    for (int x = -32; x <= 32; x += 16) assert_near(light_at(level, V(x, 0, 0), UP, 0, 2), 25, 0);
    clv_level_free(level);
    map_free(source);
}

static void a_fence_of_glass_tints_all_but_its_holes(void **state) {
    map *source = lit_room("sky1", "_sunlight=200");
    add_slab(source, "func_wall", "_shadow=1,alpha=0.5", "{bars", 100);
    compile_room(source);
    clv_level *level = paint_and_relight(source, "{bars", (uint8_t[]){255, 1, 255, 1});
    assert_near(light_at(level, V(16, 0, 0), UP, 0, 1), 100, 0);
    assert_near(light_at(level, V(48, 0, 0), UP, 0, 1), 50, 0);
    clv_level_free(level);
    map_free(source);
}

static double style_in(const clv_level *level, uint32_t entity, const char *key) {
    return clv_key_number(&level->entities.at[entity], key, 0);
}

static void a_switchable_shadow_has_a_style(void **state) {
    for (int i = 0; i < 6; i++) {
        map *source = room_lit_by(i / 2);
        add_slab(source, "func_wall", "_switchableshadow=1,_shadow=1", i % 2 ? "skip" : "wall", 100);
        const clv_level *level = compile_room(source);
        assert_near(style_in(level, i < 2 ? 2 : 1, "switchshadstyle"), 32, 0);
        assert_near(floor_light(level, 0, 0), 0, 0);
        assert_near(light_at(level, V(0, 0, 0), UP, 32, GREY), 100, 1);
        assert_near(floor_light(level, 240, 0), 100, 1);
        assert_near(light_at(level, V(240, 0, 0), UP, 32, GREY), 0, 0);
        map_free(source);
    }
}

static void styled_light_passes_a_switchable_shadow(void **state) {
    map *source = lit_room("wall", "");
    add_light(source, V(0, 0, 200), EVEN_LAMP ",style=5");
    add_slab(source, "func_wall", "_switchableshadow=1", "wall", 100);
    assert_near(light_at(compile_room(source), V(0, 0, 0), UP, 5, GREY), 100, 0);
    map_free(source);
}

static void a_light_may_switch_a_shadow(void **state) {
    map *source = room_lit_by(0);
    add_slab(source, "func_door", "targetname=hatch", "wall", 100);
    add_light(source, V(0, 0, 50), "targetname=switch,_switchableshadow_target=hatch");
    add_light(source, V(0, 0, 50), "targetname=other,_switchableshadow_target=nothing");
    const clv_level *level = compile_room(source);
    assert_near(style_in(level, 3, "style"), 32, 0);
    assert_near(floor_light(level, 0, 0), 0, 0);
    assert_near(light_at(level, V(0, 0, 0), UP, 32, GREY), 100, 0);
    assert_contains(source->messages, "no brush entity is named nothing");
    map_free(source);
}

/* Entities 1 to 4 are a shadow with no name, two called a, and a light called a; or those in reverse. */
static map *switched_map(bool reversed) {
    map *source = lit_room("wall", "_compilerstyle_start=20");
    for (int step = 0; step < 4; step++) {
        const int i = reversed ? 3 - step : step;
        if (i == 3)
            add_light(source, V(0, 0, 200), "targetname=a");
        else
            add_slab(source, "func_wall", i ? "_switchableshadow=1,targetname=a" : "_switchableshadow=1",
                     "wall", 40 + 40 * i);
    }
    return source;
}

static void one_name_has_one_style_and_keeps_it(void **state) {
    map *source = switched_map(false), *edited = switched_map(true);
    const char *bsp = scratch_path("switched.bsp"), *text = scratch_path("switched.map");
    const clv_level *first = compile_room(source);
    assert_true(style_in(first, 1, "switchshadstyle") == 20 && style_in(first, 2, "switchshadstyle") == 21 &&
                style_in(first, 3, "switchshadstyle") == 21 && style_in(first, 4, "style") == 21);
    add_text(edited, "}\n");
    write_scratch("switched.map", edited->text, edited->size);
    assert_true(clv_level_save(first, bsp, NULL) && clv_update_entities(text, bsp, &source->options, NULL) &&
                clv_update_entities(NULL, bsp, &source->options, NULL));
    clv_level *level = clv_level_load(bsp, NULL);
    assert_true(style_in(level, 4, "switchshadstyle") == 20 && style_in(level, 3, "switchshadstyle") == 21 &&
                style_in(level, 1, "style") == 21);
    assert_null(strstr(source->messages, "the lightmaps have no"));
    clv_level_free(level);
    map_free(source);
    map_free(edited);
}

static void what_cannot_be_switched_gets_a_warning(void **state) {
    map *source = lit_room("wall", "_compilerstyle_max=33");
    add_light(source, V(0, 0, 200), "targetname=a,style=5");
    add_light(source, V(0, 0, 200), "targetname=b");
    add_slab(source, "func_group", "_surflight_targetname=c", "wall", 100);
    compile_room(source);
    assert_contains(source->messages, "cannot both switch and flicker");
    assert_contains(source->messages, "no style is left to switch the light b");
    assert_contains(source->messages, "no light is named c");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_tints_by_its_opacity),
        cmocka_unit_test(each_pane_tints_once),
        cmocka_unit_test(a_fence_of_glass_tints_all_but_its_holes),
        cmocka_unit_test(a_switchable_shadow_has_a_style),
        cmocka_unit_test(styled_light_passes_a_switchable_shadow),
        cmocka_unit_test(a_light_may_switch_a_shadow),
        cmocka_unit_test(one_name_has_one_style_and_keeps_it),
        cmocka_unit_test(what_cannot_be_switched_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
