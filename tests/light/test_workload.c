/* Keys and sizes that no sane map has end in a sound level, a warning or a quick refusal. */
#include "level/check.h"
#include "support/lit_maps.h"

static size_t pick(uint64_t *seed, size_t count) {
    return (size_t)uniform(seed, 0, (double)count);
}

/* Sanitizers judge this one too. */
static void absurd_keys_give_a_sound_level(void **state) {
    const char *const values[] = {"1e300", "-1e300", "1e-300", "0", "x", "nan", "1e38 -1e38 1e38 1e38"};
    // clang-format off
    const char *const keys[] = {
        "light", "wait", "delay", "style", "angle", "mangle", "color", "falloff", "deviance", "samples",
        "softangle", "bouncescale", "dirtscale", "dirtgain", "dirtdepth", "gamma", "range", "dist",
        "maxlight", "sunlight", "sun_mangle", "phong_angle", "phong_group", "surface_offset",
        "light_channel_mask", "object_channel_mask"};
    // clang-format on
    uint64_t seed = 5;
    for (int trial = 0; trial < 40; trial++) {
        map *source = map_new();
        source->options.light = (clv_light_options){.enabled = true, .bounces = trial % 3, .dirt = true};
        add_room(source, V(0, 0, 0), V(32, 32, 32));
        add_box(source, V(0, 0, 28), V(32, 32, 32), "sky1");
        for (int entity = 0; entity < 4; entity++) {
            if (entity == 1) add_entity(source, "func_wall");
            if (entity == 1) add_box(source, V(4, 4, 4), V(8, 8, 8), "lamp");
            if (entity > 1) add_light(source, V(16, 16, 1), entity == 2 ? "" : "_surface=lamp");
            for (int i = 0; i < 6; i++) {
                const char *key = keys[pick(&seed, CLV_COUNT_OF(keys))];
                add_text(source, "\"_%s\" \"%s\"\n", key, values[pick(&seed, CLV_COUNT_OF(values))]);
            }
        }
        assert_true(clv_level_check(compile(source), NULL));
        map_free(source);
    }
}

static void a_key_past_its_limit_is_named(void **state) {
    static const char *const cases[][3] = {
        {"_bounce=1e9", "", "_bounce is 1e9, and counts as its limit of 100"},
        {"_bouncescale=101", "", "_bouncescale is 101, and counts as its limit of 100"},
        {"", "_deviance=8,_samples=257", "_samples is 257, and counts as its limit of 256, at (16 16 16)"},
        {"", "_deviance=1e30", "_deviance is 1e30, and counts as its limit of 262144"},
        {"", "style=255", "there is no style 255"},
        {"", "_deviance=nan", "_deviance should be a number"},
        {"_bounce=100,_bouncescale=100", "_deviance=8,_samples=256,style=254", NULL},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_new();
        source->options.light.enabled = true;
        add_keys(source, cases[i][0]);
        add_room(source, V(0, 0, 0), V(32, 32, 32));
        add_light(source, V(16, 16, 16), cases[i][1]);
        compile(source);
        if (cases[i][2])
            assert_contains(source->messages, cases[i][2]);
        else
            assert_true(!strstr(source->messages, "limit") && !strstr(source->messages, "no style"));
        map_free(source);
    }
}

/* A square room whose floor and ceiling are `half` from the middle to a side. */
static map *lit_hall(double half) {
    map *source = map_new();
    source->options.light.enabled = true;
    add_room(source, V(-half, -half, 0), V(half, half, 64));
    return source;
}

static void too_many_lamps_are_refused_at_the_light_that_makes_them(void **state) {
    map *source = lit_hall(4096); /* 2 * 64 * 64 pieces, each with 256 lamps */
    add_light(source, V(0, 0, 32), "");
    char expected[128];
    snprintf(expected, sizeof expected,
             "test.map:%u: error: with the light at (8 0 32) there are more than 524288 lamps",
             next_line(source) + 2);
    add_light(source, V(8, 0, 32), "_surface=wall,_deviance=8,_samples=256");
    assert_null(try_compile(source));
    assert_contains(source->error.message, expected);
    map_free(source);
}

static void too_many_suns_are_refused(void **state) {
    map *source = lit_hall(64);
    for (int i = 0; i < 524288 / 65 + 1; i++) add_light(source, V(0, 0, 32), "_sunlight2=1");
    assert_null(try_compile(source));
    assert_contains(source->error.message, "more than 524288 lamps and directions of suns");
    map_free(source);
}

/* Another compiler's file can give each face 65,536 luxels. */
static void too_many_luxels_are_refused_and_the_file_is_kept(void **state) {
    map *source = lit_hall(4096);
    add_light(source, V(0, 0, 32), "");
    source->options.light.enabled = false;
    clv_level *unlit = compile(source);
    CLV_EACH (clv_mapping, mapping, unlit->mappings)
        for (int i = 0; i < 8; i++) mapping->axes[i / 4][i % 4] *= 15;
    const file_bytes before = without_bspx(unlit);
    const char *path = write_scratch("fine.bsp", before.data, before.size);
    assert_false(clv_light_file(path, &source->options, &source->error));
    assert_contains(source->error.message, "luxels to light, and the limit is 67108864");
    assert_same_bytes(read_whole(path), before);
    map_free(source);
}

/* The hall ignores light, so that the test need not wait for it. */
static void slow_lighting_is_announced_only_where_lamps_reach_far(void **state) {
    for (int far = 0; far < 2; far++) {
        map *source = map_new();
        source->options.light.enabled = true;
        add_entity(source, "func_group");
        add_keys(source, "_lightignore=1");
        add_room(source, V(-4096, -4096, 0), V(4096, 4096, 64));
        add_light(source, V(0, 0, 32), "");
        add_light(source, V(8, 0, 32), "_surface=wall,_deviance=8,_samples=5");
        add_keys(source, far ? "delay=3" : "delay=0");
        compile(source);
        const char *warning = strstr(source->messages, "lighting will be slow");
        assert_int_equal(warning != NULL, far);
        if (warning) assert_contains(warning, " lamps, at (8 0 32)");
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absurd_keys_give_a_sound_level),
        cmocka_unit_test(a_key_past_its_limit_is_named),
        cmocka_unit_test(too_many_lamps_are_refused_at_the_light_that_makes_them),
        cmocka_unit_test(too_many_suns_are_refused),
        cmocka_unit_test(too_many_luxels_are_refused_and_the_file_is_kept),
        cmocka_unit_test(slow_lighting_is_announced_only_where_lamps_reach_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
