/* Lighting a finished file, and what the result may not depend on. */
#include "base/paths.h"
#include "level/faces.h"
#include "support/lit_maps.h"

static map *busy_room(void) {
    map *source = lit_room("sky1", "_sunlight=100,_sun_mangle=30 -50 0,_sunlight2=80,_bouncecolorscale=1");
    source->options.light =
        (clv_light_options){.enabled = true, .supersample = 2, .bounces = 2, .dirt = true};
    add_box(source, V(-256, 128, 0), V(256, 256, 24), "*water");
    add_entity(source, "func_detail");
    add_keys(source, "_phong_angle=60,_minlight=90");
    for (int i = 0; i < 8; i++)
        add_shape(source, ramp_shape(V(60 * i - 240, -64, 0), V(60 * i - 200, 0, 10 + 8 * i)), "ramp");
    add_light(source, V(0, 64, 100), "_color=1 0.6 0.3");
    add_light(source, V(100, -128, 60), "targetname=lamp,delay=2,light=80");
    compile_room(source);
    return source;
}

static void the_bytes_do_not_depend_on_threads_kernels_or_when_light_runs(void **state) {
    map *source = busy_room();
    const file_bytes expected = saved_bytes(source->level);
    source->options.threads = 3;
    source->options.portable_kernels = true;
    assert_same_bytes(saved_bytes(compile(source)), expected);
    source->options.threads = 1;
    source->options.portable_kernels = source->options.light.enabled = false;
    const char *path = scratch_path("later.bsp");
    assert_true(clv_level_save(compile(source), path, NULL));
    for (int again = 0; again < 2; again++) {
        assert_true(clv_light_file(path, &source->options, NULL));
        assert_same_bytes(read_whole(path), expected);
    }
    map_free(source);
}

static void a_lit_file_is_there_only_while_light_has_colour(void **state) {
    map *source = lit_room("wall", "light=100");
    const char *path = scratch_path("tint.bsp"), *lit_path = scratch_path("tint.lit");
    assert_true(clv_level_save(compile_room(source), path, NULL));
    source->options.light.settings = &(clv_setting){"_minlight_color", "1 0.5 0"};
    source->options.light.setting_count = 1;
    assert_true(clv_light_file(path, &source->options, NULL));
    const file_bytes lit = read_whole(lit_path);
    assert_int_equal(lit.size, 8 + 3 * source->level->light.count);
    assert_memory_equal(lit.data, "QLIT\1\0\0\0\x32\x19\0", 11);
    source->options.light.setting_count = 0;
    assert_true(clv_light_file(path, &source->options, NULL));
    assert_false(clv_is_file(lit_path));
    assert_same_bytes(read_whole(path), saved_bytes(source->level));
    map_free(source);
}

static const char *foreign_file(const clv_level *level, const char *name) {
    const file_bytes foreign = without_bspx(level);
    return write_scratch(name, foreign.data, foreign.size);
}

static void another_compilers_file_takes_its_keys_from_the_side_file(void **state) {
    map *source = lit_room("wall", "");
    add_light(source, V(0, 0, 129), "");
    source->options.light.enabled = false;
    const clv_level *unlit = compile_room(source);
    const char *path = foreign_file(unlit, "other.bsp");
    char text[128];
    const uint32_t floor =
        unlit->faces.at[first_face(unlit, V(1, 1, 8), V(0, 0, -1), 0, &(double){0})].mapping;
    write_scratch("other.texinfo.json", text,
                  snprintf(text, sizeof text, "{\"%u\": {\"minlight\": 140.0}}", floor));
    assert_true(clv_light_file(path, &source->options, NULL));
    clv_level *level = clv_level_load(path, NULL);
    assert_near(floor_light(level, 0, 0), 86, 0);
    assert_near(floor_light(level, 96, 0), 70, 0);
    clv_level_free(level);

    const file_bytes before = read_whole(path);
    const char *const faults[][2] = {{"{\n\"0\": {", "other.texinfo.json:2: error"},
                                     {"{\"999\": {}}", "does not have"}};
    for (int i = 0; i < 2; i++) {
        write_scratch("other.texinfo.json", faults[i][0], strlen(faults[i][0]));
        assert_false(clv_light_file(path, &source->options, &source->error));
        assert_contains(source->error.message, faults[i][1]);
        assert_same_bytes(read_whole(path), before);
    }
    map_free(source);
}

static void another_compilers_keys_are_checked(void **state) {
    map *source = lit_room("wall", "");
    add_light(source, V(0, 0, 129), "_super_detail=1");
    const char *path = foreign_file(compile_room(source), "keys.bsp");
    *source->messages = 0;
    assert_true(clv_light_file(path, &source->options, NULL));
    assert_contains(source->messages, "ignores the key _super_detail, at (0 0 129)");
    map_free(source);
}

/* The top of a ramp, whose light changes where it is smoothed into the floor. */
static double ramp_light(const char *world_keys, const char *group_keys, const char *side_file) {
    map *source = lit_room("wall", world_keys);
    add_entity(source, "func_group");
    add_keys(source, group_keys);
    add_shape(source, ramp_shape(V(0, -64, 0), V(64, 64, 64)), "ramp");
    add_light(source, V(-200, 0, 40), "light=200,delay=3,_anglescale=1");
    const char *path = foreign_file(compile_room(source), "ramp.bsp");
    if (side_file) write_scratch("ramp.texinfo.json", side_file, strlen(side_file));
    assert_true(!side_file || clv_light_file(path, &source->options, NULL));
    clv_level *level = clv_level_load(path, NULL);
    const double light = light_at(level, V(16, 0, 16), V(-M_SQRT1_2, 0, M_SQRT1_2), 0, GREY);
    clv_level_free(level);
    map_free(source);
    return light;
}

static void smoothing_can_be_turned_off(void **state) {
    const double flat = ramp_light("", "", NULL);
    assert_true(ramp_light("_phong=1", "", NULL) < flat - 10);
    assert_near(ramp_light("_phong=0,_phong_angle=60", "_phong=1", NULL), flat, 0);
    assert_near(ramp_light("_phong=1", "_phong=0", NULL), flat, 0);
    assert_near(ramp_light("_phong=1", "_phong=0", "{}"), flat, 0);
}

/* Lights the level again with luxels of another size on the same faces. The caller frees the result. */
static clv_level *with_finer_luxels(map *source, float factor) {
    source->options.light.enabled = false;
    clv_level *unlit = compile_room(source);
    CLV_EACH (clv_mapping, mapping, unlit->mappings)
        for (int i = 0; i < 8; i++) mapping->axes[i / 4][i % 4] *= factor;
    const char *path = foreign_file(unlit, "scaled.bsp");
    assert_true(clv_light_file(path, &source->options, NULL));
    return clv_level_load(path, NULL);
}

static void faces_agree_on_a_coarse_luxel_that_a_small_lamp_lights(void **state) {
    map *source = lit_room("wall", "");
    for (int x = -128; x <= 128; x += 128)
        for (int y = -128; y <= 128; y += 128) add_light(source, V(x, y, 11), "wait=10");
    clv_level *level = with_finer_luxels(source, 1.0f / 8);
    int seen = 0;
    for (uint32_t face = 0; face < level->faces.count; face++) {
        if (clv_level_face(level, face).normal.z < 1) continue;
        const clv_lightmap *lightmap = &level->lightmaps.at[face];
        for (int i = 0; i < 9; i++) {
            const double s = i % 3 - 1, t = floor(i / 3.0) - 1;
            if (s < lightmap->first[0] || s >= (double)lightmap->first[0] + lightmap->width ||
                t < lightmap->first[1] || t >= (double)lightmap->first[1] + lightmap->height)
                continue;
            assert_near(face_light(level, face, V(128 * s, -128 * t, 0), 0, GREY), (300 - 100) / 2.0, 1);
            seen++;
        }
    }
    assert_true(seen > 9);
    clv_level_free(level);
    map_free(source);
}

/* Its textures are scaled up 8 times, so that no face is subdivided. */
static map *hall_of_whole_faces(const char *world_keys) {
    map *source = map_new();
    add_keys(source, world_keys);
    add_room(source, V(-768, -768, 0), V(768, 768, 272));
    for (char *scale = source->text; (scale = strstr(scale, " 1 1\n"));) scale[1] = scale[3] = '8';
    add_light(source, V(0, 0, 200), "light=200,delay=3,mangle=0 -90 0,angle=170");
    return source;
}

static void bounced_light_is_smooth_on_large_faces(void **state) {
    for (int factor = 1; factor <= 8; factor *= 8) {
        map *source = hall_of_whole_faces("_bounce=1");
        clv_level *level = with_finer_luxels(source, (float)factor);
        const double step = 128.0 / factor;
        const double middle = light_at(level, V(0, 0, 272), V(0, 0, -1), 0, GREY);
        double last = middle;
        for (int i = 0; i * step < 500; i++) { /* it fades from the middle, give or take some noise */
            const double light = light_at(level, V(i * step, i * step, 272), V(0, 0, -1), 0, GREY);
            assert_true(light <= last + 3);
            last = fmin(last, light);
        }
        assert_true(last < 0.9 * middle);
        clv_level_free(level);
        map_free(source);
    }
}

static void a_face_too_large_for_a_lightmap_is_named(void **state) {
    map *source = hall_of_whole_faces("");
    clv_level_free(with_finer_luxels(source, 32));
    assert_contains(source->messages, "6 faces are left dark for being over 256 luxels across");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_do_not_depend_on_threads_kernels_or_when_light_runs),
        cmocka_unit_test(a_lit_file_is_there_only_while_light_has_colour),
        cmocka_unit_test(another_compilers_file_takes_its_keys_from_the_side_file),
        cmocka_unit_test(another_compilers_keys_are_checked),
        cmocka_unit_test(smoothing_can_be_turned_off),
        cmocka_unit_test(faces_agree_on_a_coarse_luxel_that_a_small_lamp_lights),
        cmocka_unit_test(bounced_light_is_smooth_on_large_faces),
        cmocka_unit_test(a_face_too_large_for_a_lightmap_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
