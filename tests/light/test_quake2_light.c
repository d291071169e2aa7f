/* Quake 2's light, against its formulas. Textures are half red, half green and wholly blue. */
#include "support/game_files.h"
#include "support/lit_maps.h"

#define LAMP V(0, 0, 129) /* 128 above the floor's samples */
#define DOWN V(0, 0, -1)

enum { RED, GREEN, BLUE };

static map *room_with(const char *top, const char *world_keys) {
    put_file("baseq2/pics/colormap.pcx", indexed_pcx(255));
    put_file("baseq2/textures/wall.wal", wal_file());
    put_file("baseq2/textures/panel.wal", wal_file());
    map *source = lit_room(top, world_keys);
    source->options.target = CLV_DIALECT_QUAKE2;
    source->options.game = scratch_path("baseq2");
    source->options.light.bounces = 0;
    return source;
}

static double floor_at(const clv_level *level, double x, int channel) {
    return light_at(level, V(x, 0, 0), UP, 0, channel);
}

static void a_lamp_is_twice_as_bright_as_in_quake(void **state) {
    const struct {
        const char *keys;
        double widest; /* the tangent of its half cone */
    } cases[] = {{"", INFINITY}, {"target=below", 0.176}, {"target=below,_cone=30", 0.577}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("wall", "_minlight=0.125");
        add_light(source, LAMP, cases[i].keys);
        add_point(source, "info_null", V(0, 0, 64));
        add_keys(source, "targetname=below");
        const clv_level *level = compile_room(source);
        for (int x = 0; x < 128; x += 16) {
            const double distance = hypot(x, 128), light = (300 - distance) * (1 + 128 / distance) / 2;
            assert_near(floor_at(level, x, RED), x < 128 * cases[i].widest ? light : 16, 1);
        }
        map_free(source);
    }
}

/* Each takes a cosine as (1 + cosine) / 2. */
static void a_side_shines_from_its_middle_or_from_all_over(void **state) {
    for (int fine = 0; fine < 2; fine++) {
        map *source = room_with("wall", "");
        source->options.light.quality = fine ? CLV_QUALITY_HIGH : CLV_QUALITY_DEFAULT;
        add_box(source, V(-96, -96, 256), V(96, 96, 272), FLAGGED("panel", 0, 1, 200));
        const clv_level *level = compile_room(source);
        const int across = fine ? 96 : 1;
        double wanted = 0;
        for (int i = 0; i < across * across; i++) {
            const int column = i % across, row = i / across;
            const double size = 192.0 / across,
                         distance = clv_length(V((column + 0.5) * size - 96, (row + 0.5) * size - 96, 254)),
                         lean = (1 + 254 / distance) / 2;
            wanted += 0.65 * 200 * size * size * lean * lean / (distance * distance);
        }
        assert_near(floor_at(level, 0, BLUE), wanted, 1.5);
        assert_near(floor_at(level, 0, RED), wanted / 2, 1.5);
        assert_true(light_at(level, V(80, 80, 256), DOWN, 0, BLUE) >= 200);
        map_free(source);
    }
}

static void a_side_that_is_not_drawn_still_shines(void **state) {
    const char *sides[] = {FLAGGED("panel", 0, 1, 200), FLAGGED("panel", 0, 129, 200)};
    double lights[2];
    for (int i = 0; i < 2; i++) {
        map *source = room_with("wall", "");
        add_box(source, V(-96, -96, 256), V(96, 96, 272), sides[i]);
        lights[i] = floor_at(compile_room(source), 0, BLUE);
        map_free(source);
    }
    assert_true(lights[0] > 50);
    assert_near(lights[1], lights[0], 0);
}

static void sky_shines_evenly_at_half_strength_and_has_no_lightmap(void **state) {
    map *source = room_with("wall", "");
    add_box(source, V(-32, -32, 256), V(32, 32, 272), FLAGGED("panel", 0, 133, 5000));
    const clv_level *level = compile_room(source);
    for (int x = 0; x < 256; x += 64) {
        const double distance = hypot(x, 254);
        assert_near(floor_at(level, x, BLUE),
                    0.65 * 5000 * 64 * 64 / 2 * (254 / distance) / (distance * distance), 1);
    }
    for (uint32_t face = 0; face < level->faces.count; face++)
        assert_int_equal(level->lightmaps.at[face].first_sample == CLV_NONE,
                         clv_face_material(level, &level->faces.at[face])->traits.surface == CLV_SURFACE_SKY);
    map_free(source);
}

static void the_sun_goes_by_its_angle_and_other_keys_get_warnings(void **state) {
    map *source = room_with(
        FLAGGED("panel", 0, 4, 0),
        "_sun_light=200,_sun_color=1 0.5 0,_sun_angle=0 -60,_sun=star,_sun_ambient=5 5 5,_physical=1");
    const clv_level *level = compile_room(source);
    assert_near(floor_at(level, 0, RED), 100 + 100 * sqrt(0.75), 1);
    assert_near(floor_at(level, 0, GREEN), 50 + 50 * sqrt(0.75), 1);
    assert_contains(source->messages, "ignores the key _sun, as ericw-tools does");
    assert_contains(source->messages, "ignores the key _sun_ambient");
    assert_contains(source->messages, "ignores the key _physical");
    assert_null(strstr(source->messages, "should be"));
    map_free(source);
}

/* The ray meets the slab's top at the texel whose red is 68. */
static void windows_tint_light_and_liquids_pass_it(void **state) {
    const struct {
        const char *side;
        double red, blue;
    } cases[] = {{"panel", 0, 0},
                 {FLAGGED("panel", 2, 16, 0), 1 - 0.33 * (1 - 68.0 / 255), 1},
                 {FLAGGED("panel", 2, 32, 0), 1 - 0.66 * (1 - 68.0 / 255), 1},
                 {FLAGGED("panel", 32, 8, 0), 1, 1},
                 {FLAGGED("panel", 1, 128, 0), 1, 1}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("wall", "");
        add_slab(source, "func_group", "", cases[i].side, 64);
        add_light(source, V(8, -8, 129), "");
        const clv_level *level = compile_room(source);
        assert_near(floor_at(level, 0, RED), 171 * cases[i].red, 1.5);
        assert_near(floor_at(level, 0, BLUE), 171 * cases[i].blue, 1.5);
        map_free(source);
    }
}

static void a_value_smooths_the_sides_that_share_it(void **state) {
    double lights[2];
    for (int smoothed = 0; smoothed < 2; smoothed++) {
        map *source = room_with("wall", "");
        add_shape(source, ramp_shape(V(-128, -64, 0), V(0, 64, 64)),
                  smoothed ? FLAGGED("panel", 0, 0, 7) : "panel");
        add_box(source, V(0, -64, 0), V(128, 64, 64), smoothed ? FLAGGED("panel", 0, 0, 7) : "panel");
        add_light(source, V(240, 0, 100), "delay=3,light=200,_anglescale=1");
        lights[smoothed] = light_at(compile_room(source), V(16, 0, 64), UP, 0, RED);
        map_free(source);
    }
    assert_near(lights[0], 200 * 35 / hypot(224, 35), 1);
    assert_true(lights[1] < lights[0] - 10);
}

static void light_bounces_in_its_textures_colour_alike_in_a_file(void **state) {
    map *source = room_with("wall", "");
    source->options.light.bounces = -1;
    source->options.threads = 1;
    add_light(source, V(-200, 0, 40), "light=250");
    const clv_level *level = compile_room(source);
    const double red = light_at(level, V(-128, 128, 256), DOWN, 0, RED);
    assert_true(red >= 2); /* where the lamp does not reach */
    assert_near(light_at(level, V(-128, 128, 256), DOWN, 0, BLUE), 1.5 * red, 1.5);
    const file_bytes compiled = saved_bytes(level);
    const char *path = put_file("baseq2/maps/room.bsp", compiled);
    source->options.game = NULL;
    source->options.threads = 3;
    assert_true(clv_light_file(path, &source->options, &source->error));
    assert_same_bytes(read_whole(path), compiled);
    source->options.light.storage = CLV_STORE_ONLY_LIT;
    assert_false(clv_light_file(path, &source->options, &source->error));
    assert_contains(source->error.message, "light it whole");
    map_free(source);
}

static map *edited_room(const char *side, uint8_t blue) {
    map *source = room_with("wall", "");
    put_file("baseq2/pics/colormap.pcx", indexed_pcx(blue));
    add_slab(source, "func_group", "", FLAGGED("panel", 2, 16, 0), 64);
    add_box(source, V(-32, -32, 256), V(32, 32, 272), side);
    add_light(source, LAMP, "");
    return source;
}

static void the_cache_sees_values_and_textures(void **state) {
    const struct {
        const char *side;
        uint8_t blue;
    } edits[] = {
        {FLAGGED("panel", 0, 1, 100), 255}, {FLAGGED("panel", 0, 1, 900), 255}, {"panel", 255}, {"panel", 9}};
    clv_cache *cache = clv_cache_create(NULL);
    for (size_t i = 0; i < CLV_COUNT_OF(edits); i++) {
        map *fresh = edited_room(edits[i].side, edits[i].blue),
            *kept = edited_room(edits[i].side, edits[i].blue);
        kept->options.cache = cache;
        assert_same_bytes(saved_bytes(compile_room(kept)), saved_bytes(compile_room(fresh)));
        map_free(fresh);
        map_free(kept);
    }
    clv_cache_free(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamp_is_twice_as_bright_as_in_quake),
        cmocka_unit_test(a_side_shines_from_its_middle_or_from_all_over),
        cmocka_unit_test(a_side_that_is_not_drawn_still_shines),
        cmocka_unit_test(sky_shines_evenly_at_half_strength_and_has_no_lightmap),
        cmocka_unit_test(the_sun_goes_by_its_angle_and_other_keys_get_warnings),
        cmocka_unit_test(windows_tint_light_and_liquids_pass_it),
        cmocka_unit_test(a_value_smooths_the_sides_that_share_it),
        cmocka_unit_test(light_bounces_in_its_textures_colour_alike_in_a_file),
        cmocka_unit_test(the_cache_sees_values_and_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
