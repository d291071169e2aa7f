/* Reading Quake 3's shader scripts. tests/gl/test_shaders.c has what they draw. */
#include "base/text.h"
#include "data/scripts/script.h"
#include "support/files.h"
#include "support/maps.h"

static clv_script_result read_named(const char *text, const char *name) {
    clv_script_index index = {0};
    const clv_span copy = {clv_duplicate(test_arena(), text, strlen(text)), strlen(text)};
    assert_true(clv_script_index_add(test_arena(), &index, "test.shader", copy));
    const clv_script *script = clv_script_find(test_arena(), &index, name);
    assert_non_null(script);
    return clv_script_read(test_arena(), script);
}

/* The body starts on line 3. */
static clv_script_result read_body(const char *body) {
    return read_named(clv_text_format(test_arena(), "a/b\n{\n%s\n}\n", body), "a/b");
}

static const clv_shader *shader_of(const char *body) {
    const clv_script_result result = read_body(body);
    if (result.warning) fail_msg("%s", result.warning);
    assert_non_null(result.shader);
    return result.shader;
}

static void stages_have_the_engines_defaults(void **state) {
    const clv_shader *shader =
        shader_of("{ map $lightmap }\n{ map a.tga\nblendFunc filter\nrgbGen vertex }\n"
                  "{ clampMap b\nblendFunc GL_ONE GL_ZERO\nalphaGen const .5\nrgbGen vertex }\n"
                  "{ animMap 5 c d e\nblendFunc blend\ndepthWrite }");
    const clv_look_stage *stages = shader->stages;
    assert_int_equal(shader->stage_count, 4);
    assert_true(stages[0].is_lightmap && stages[0].tcgen == CLV_TCGEN_LIGHTMAP && stages[0].writes_depth);
    assert_true(stages[1].source == CLV_BLEND_DST_COLOUR && !stages[1].writes_depth);
    assert_int_equal(stages[1].alpha, CLV_TINT_VERTEX);
    assert_true(stages[2].clamps && stages[2].writes_depth && stages[2].alpha == CLV_TINT_CONSTANT);
    assert_true(stages[3].frame_count == 3 && stages[3].frames_a_second == 5 && stages[3].writes_depth);
    assert_int_equal(shader_of("{ map a }\n{ map $lightmap }")->stages[1].source, CLV_BLEND_DST_COLOUR);
}

static void sorts_follow_from_the_first_stage_unless_given(void **state) {
    static const struct {
        const char *body;
        float sort;
    } cases[] = {{"{ map a }\n{ map b\nblendFunc add }", CLV_SORT_OPAQUE},
                 {"{ map a\nblendFunc add }", CLV_SORT_BLENDED},
                 {"{ map a\nblendFunc blend\ndepthWrite }", CLV_SORT_SEE_THROUGH},
                 {"polygonOffset\n{ map a\nblendFunc add }", CLV_SORT_DECAL},
                 {"surfaceparm fog", CLV_SORT_FOG},
                 {"sort nearest\nskyParms - - -", CLV_SORT_SKY},
                 {"sort banner\n{ map a }", CLV_SORT_BANNER},
                 {"sort 11.5\n{ map a }", 11.5f}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++)
        assert_near(shader_of(cases[i].body)->sort, cases[i].sort, 0);
}

static void a_script_may_be_typed_in_many_ways(void **state) {
    static const char *const texts[] = {
        "\xEF\xBB\xBF"
        "a/b\r\n{\r\n\t{\r\n\t\tmap p.tga\r\n\t\trgbGen const ( 1 .5 0 )\r\n\t}\r\n}\r\n\x1A",
        "A\\B.TGA {{MAP p.tga RGBGEN CONST (1 0.5f 0)}}",
        "x { }\n/* a/b {\n} */ \"a/b\" // {\n{ { map \"p.tga\" // }\n rgbGen const 1.0 +5e-1 -0 } }\na/b { "
        "cull }",
        "a/b{\n{\nmap q.tga\nmap p.tga// the second counts\nrgbGen const (1, 0.5, 0)\n}\n}",
        "a/b\r{\r{\rmap p.tga\r// old Macs\rtcMod scale 1 1\rrgbGen const ( 1 .5 0 )\r}\r}\r",
    };
    for (size_t i = 0; i < CLV_COUNT_OF(texts); i++) {
        const clv_script_result result = read_named(texts[i], "A/b");
        if (result.warning) fail_msg("%zu: %s", i, result.warning);
        assert_int_equal(result.pictures.count, 1);
        assert_string_equal(result.pictures.at->name, "p.tga");
        assert_near(result.shader->stages->constant[1], 0.5, 0);
    }
}

static void a_fault_is_named_with_its_line(void **state) {
    static const struct {
        const char *body, *cause;
        uint32_t line;
    } cases[] = {
        {"{\nmap a\nblendfuns add\n}", "\"blendfuns\" is not a keyword of a stage", 5},
        {"cul none", "\"cul\" is not a general keyword", 3},
        {"{ map\n}", "\"map\" lacks a picture", 3},
        {"{\nblendFunc add\n}", "has no map", 5},
        {"{ map a", "a closing brace is missing", 4},
        {"{ map a } }\n{ map b }", "a brace follows its end", 4},
        {"{map a}{map a}{map a}{map a}\n{map a} {map a} {map a} {map a} {map a}", "more than 8 stages", 4},
        {"\x01\x7F\xFF", "\"??\" is not", 3},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const clv_script_result result = read_body(cases[i].body);
        assert_true(result.failed && !result.shader && !result.pictures.count);
        assert_contains(result.warning, cases[i].cause);
        assert_int_equal(result.warning_line, cases[i].line);
    }
}

static void a_bad_argument_costs_only_its_line(void **state) {
    static const char *const cases[][2] = {
        {"blendFunc GL_ZERO", "\"blendFunc\" lacks a second factor"},
        {"tcMod scroll 1 fast 2", "\"tcMod\" needs a number, not \"fast\""},
        {"tcMod scale 1e30 1", "needs a number"},
        {"tcMod scale 0,5 1", "needs a number, not \"0,5\""},
        {"rgbGen wave sine 0 1 0 1", "needs a waveform"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const clv_script_result result = read_body(
            clv_text_format(test_arena(), "{ map a\n%s\nalphaFunc GT0 }\ncull sideways", cases[i][0]));
        const clv_look_stage *stage = result.shader->stages;
        assert_true(clv_stage_is_opaque(stage) && !stage->tcmod_count && !stage->rgb && stage->alpha_test);
        assert_contains(result.warning, cases[i][1]);
        assert_int_equal(result.warning_line, 4);
    }
}

static void a_damaged_script_spares_its_neighbours(void **state) {
    static const char *const damaged[] = {"{\n{ map a\n", "{\n{ map a }\n", "{ } } }\n",
                                          "cull none\n{ map a }\n}\n", ""};
    for (size_t i = 0; i < CLV_COUNT_OF(damaged); i++) {
        const char *text =
            clv_text_format(test_arena(), "t/one { { map a } }\nt/two\n%st/three\n{ { map a } }", damaged[i]);
        assert_non_null(read_named(text, "t/one").shader);
        assert_true(read_named(text, "t/two").failed);
        assert_non_null(read_named(text, "t/three").shader);
    }
}

static void what_is_ignored_and_would_show_is_noted(void **state) {
    static const char *const cases[][2] = {{"portal\n{ map a }", "mirror or portal"},
                                           {"{ videoMap a.roq }", "video"},
                                           {"dp_water 1 2 3\n{ map a }", "dp_water"},
                                           {"deformVertexes text3\n{ map a }", "deform"},
                                           {"{ map a\ntcMod turb 0 1 0 1\ntcMod turb 0 1 0 1 }", "second"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const clv_script_result result = read_body(cases[i][0]);
        assert_true(result.shader && !result.failed);
        assert_contains(result.warning, cases[i][1]);
    }
    assert_int_equal(
        shader_of("qer_trans .5\nq3map_sun 1 1 1 9 0 90\ntessSize 64\nnopicmip\n{ }\n{ map a }")->stage_count,
        1);
    const clv_script_result plain = read_body("surfaceparm slick");
    assert_true(!plain.shader && !plain.warning);
}

static void a_box_behind_opaque_clouds_is_not_sought(void **state) {
    assert_int_equal(read_body("skyParms full 700 -\n{ map a }").pictures.count, 1);
    assert_int_equal(read_body("skyParms env/box - -\n{ map a\nblendFunc add }").pictures.count,
                     1 + CLV_SKY_SIDES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_have_the_engines_defaults),
        cmocka_unit_test(sorts_follow_from_the_first_stage_unless_given),
        cmocka_unit_test(a_script_may_be_typed_in_many_ways),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_bad_argument_costs_only_its_line),
        cmocka_unit_test(a_damaged_script_spares_its_neighbours),
        cmocka_unit_test(what_is_ignored_and_would_show_is_noted),
        cmocka_unit_test(a_box_behind_opaque_clouds_is_not_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
