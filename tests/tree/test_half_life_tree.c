/* Half-Life's tool textures, keys, hulls and WADs. */
#include "support/game_files.h"
#include "support/oracles.h"

#define LOW V(-32, -32, 96)
#define HIGH V(32, 32, 160)

static map *room(void) {
    map *source = map_with_room();
    source->options.target = CLV_DIALECT_HALF_LIFE;
    return source;
}

/* Whether a hull is solid in the box's middle, just over it, just beside it and just under it. */
static void assert_hull(const clv_level *level, uint32_t model, uint32_t hull, const char *expected,
                        const char *name) {
    const clv_vec points[] = {V(1, 1, 129), V(1, 1, 170), V(40, 1, 129), V(1, 1, 86)};
    for (int i = 0; i < 4; i++)
        if (hull_is_solid(level, model, hull, points[i]) != (expected[i] == '#'))
            fail_msg("%s: hull %u is wrong at point %d", name, hull, i);
}

static void tool_textures_make_their_brushes(void **state) {
    static const struct {
        const char *top, *rest;
        uint32_t contents, faces;
        const char *hulls[3];
    } cases[] = {
#define ALL(hull) {hull, hull, hull}
        {"box", "NULL", CLV_SOLID, 1, ALL("####")},
        {"box", "SKIP", CLV_EMPTY, 1, ALL("....")},
        {"box", "CONTENTEMPTY", CLV_EMPTY, 1, ALL("....")},
        {"box", "CONTENTWATER", CLV_WATER, 2, ALL("....")},
        {"box", "CLIP", CLV_EMPTY, 1, ALL("####")},
        {"box", "BEVEL", CLV_SOLID, 1, ALL("##..")},
        {"BEVEL", "box", CLV_SOLID, 5, ALL("#.##")},
        {"BEVELBRUSH", "box", CLV_SOLID, 5, ALL("#...")},
        {"NoClip", "box", CLV_SOLID, 5, ALL("....")},
        {"SOLIDHINT", "box", CLV_SOLID, 5, ALL("####")},
        {"black_HIDDEN", "box", CLV_SOLID, 5, ALL("####")},
        {"AAATRIGGER", "AAATRIGGER", CLV_SOLID, 0, ALL("####")},
        {"CLIP", "NULL", CLV_EMPTY, 0, ALL("####")},
        {"CLIPBEVEL", "CLIP", CLV_EMPTY, 0, ALL("#.##")},
        {"CLIPHULL1", "CLIP", CLV_EMPTY, 0, {"####", "....", "...."}},
        {"CLIPHULL2", "CLIPHULL2", CLV_EMPTY, 0, {"....", "####", "...."}},
        {"HINT", "SKIP", CLV_EMPTY, 0, ALL("....")},
        {"SKY", "box", CLV_SOLID, 5, ALL("####")},
        {"SKY", "NULL", CLV_SKY, 0, ALL("####")},
        {"!lava1", "NULL", CLV_LAVA, 0, ALL("....")},
        {"!cur_90", "NULL", CLV_WATER | CLV_CURRENT_NORTH, 0, ALL("....")},
        {"!cur_dwn", "!cur_dwn", CLV_WATER | CLV_CURRENT_DOWN, 0, ALL("....")},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room();
        add_topped_shape(source, box_shape(LOW, HIGH), cases[i].top, cases[i].rest);
        clv_level *level = reloaded(compile_room(source));
        assert_string_equal(clv_level_describe(level).format, "BSP30");
        assert_null(strstr(source->messages, "a brush has both"));
        const uint32_t leaf = clv_level_leaf_at(level, P(1, 1, 129));
        assert_int_equal(level->leaves.at[leaf].contents, cases[i].contents);
        assert_near(area_of(level, "box"), cases[i].faces * 64 * 64, 0.1);
        for (uint32_t hull = 1; hull <= 3; hull++)
            assert_hull(level, 0, hull, cases[i].hulls[hull - 1], cases[i].top);
        clv_level_free(level);
        map_free(source);
    }
}

static void mixed_brushes_get_a_warning(void **state) {
    static const char *const pairs[][2] = {{"!water", "box"}, {"HINT", "box"}, {"!cur_0", "!cur_90"}};
    for (size_t i = 0; i < CLV_COUNT_OF(pairs); i++) {
        map *source = room();
        add_topped_shape(source, box_shape(LOW, HIGH), pairs[i][0], pairs[i][1]);
        compile_room(source);
        assert_contains(source->messages, "a brush has both");
        map_free(source);
    }
}

static void a_current_ends_at_its_brush(void **state) {
    map *source = room();
    add_box(source, V(-256, -256, 0), V(256, 256, 128), "!water");
    add_box(source, V(-64, -64, 32), V(64, 64, 96), "!cur_180");
    const clv_level *level = compile_room(source);
    assert_int_equal(level->leaves.at[clv_level_leaf_at(level, P(63, 0, 95))].contents,
                     CLV_WATER | CLV_CURRENT_WEST);
    assert_int_equal(level->leaves.at[clv_level_leaf_at(level, P(65, 0, 95))].contents, CLV_WATER);
    assert_int_equal(count_faces(level, "!cur_180"), 0);
    map_free(source);
}

static void hulls_have_the_games_boxes(void **state) {
    static const double halves[][2] = {{16, 36}, {32, 32}, {16, 18}};
    map *source = room();
    const clv_level *level = compile_room(source);
    for (uint32_t hull = 1; hull <= 3; hull++) {
        const double side = 256 - halves[hull - 1][0], floor = halves[hull - 1][1];
        assert_false(hull_is_solid(level, 0, hull, V(side - 0.1, 0, floor + 0.1)));
        assert_true(hull_is_solid(level, 0, hull, V(side + 0.1, 0, 128)));
        assert_true(hull_is_solid(level, 0, hull, V(0, 0, floor - 0.1)));
    }
    map_free(source);
}

/* Only one who ducks gets under the wall, and then stands up. */
static void a_room_behind_a_crawlway_is_open_in_every_hull(void **state) {
    map *source = room();
    add_box(source, V(0, -256, 40), V(16, 256, 256), "wall");
    assert_false(hull_is_solid(compile_room(source), 0, 1, V(128, 0, 64)));
    map_free(source);
}

static double lowest_on_ramp(clv_clip_type type) {
    map *source = room();
    source->options.clip_type = type;
    add_shape(source, ramp_shape(V(-128, -128, 0), V(128, 128, 128)), "wall");
    const clv_level *level = compile_room(source);
    const clv_sweep drop = {
        P(0, 0, 210), P(0, 0, 0), {{-16, -16, -36}, {16, 16, 36}}, .mask = CLV_BLOCKS_PLAYER};
    const double height = clv_sweep_box(level, &drop).end.z;
    map_free(source);
    return height;
}

static void clip_types_stand_a_box_on_a_slope(void **state) {
    assert_near(lowest_on_ramp(CLV_CLIP_EXACT), 64 + 36 + 16 / 2.0, 0.1);
    assert_near(lowest_on_ramp(CLV_CLIP_CENTRED), 64 + 36, 0.1);
    assert_near(lowest_on_ramp(CLV_CLIP_ROUNDED), 64 + (0.2 * 16 + 0.8 * 36) / sqrt(0.8), 0.1);
}

static void add_brush_entity(map *source, const char *classname, const char *keys, const char *texture) {
    add_entity(source, classname);
    add_text(source, "%s", keys);
    add_box(source, LOW, HIGH, texture);
}

static void brush_entities_follow_their_keys(void **state) {
    map *source = room();
    add_brush_entity(source, "func_wall", "\"zhlt_noclip\" \"1\"\n\"targetname\" \"first\"\n", "box");
    add_brush_entity(source, "func_wall", "\"zhlt_invisible\" \"1\"\n\"zhlt_minsmaxs\" \"-1 -2 -3 4 5 6\"\n",
                     "box");
    add_brush_entity(source, "func_water", "", "!water");
    add_brush_entity(source, "func_wall", "\"origin\" \"0 0 64\"\n", "box");
    add_box(source, V(-64, -64, 64), V(64, 64, 192), "BOUNDINGBOX");
    add_brush_entity(source, "func_wall", "\"zhlt_usemodel\" \"first\"\n\"zhlt_hull1\" \"other\"\n",
                     "ORIGIN");
    const clv_level *level = compile_room(source);
    const clv_model *models = level->models.at;
    assert_int_equal(level->models.count, 5);
    assert_true(hull_is_solid(level, 1, 0, V(0, 0, 128)));
    assert_hull(level, 1, 1, "....", "zhlt_noclip");
    assert_memory_equal(&models[1].inset_bounds, (&(clv_box){{-32, -32, 96}, {32, 32, 160}}),
                        sizeof(clv_box));
    assert_int_equal(models[2].faces.count, 0);
    assert_memory_equal(&models[2].inset_bounds, (&(clv_box){{-1, -2, -3}, {4, 5, 6}}), sizeof(clv_box));
    assert_false(hull_is_solid(level, 3, 0, V(0, 0, 128)));
    assert_near(area_of(level, "!water"), 6 * 64 * 64, 0.1);
    assert_true(hull_is_solid(level, 4, 0, V(0, 0, 64)));
    assert_memory_equal(&models[4].inset_bounds, (&(clv_box){{-64, -64, 0}, {64, 64, 128}}), sizeof(clv_box));
    assert_string_equal(clv_entity_value(level, 5, "model"), "*1");
    assert_string_equal(clv_entity_value(level, 5, "origin"), "0 0 128");
    assert_contains(source->messages, "Cleave ignores the key zhlt_hull1");

    add_entity(source, "func_wall");
    const uint32_t line = next_line(source);
    add_text(source, "\"zhlt_usemodel\" \"nobody\"\n");
    assert_null(try_compile(source));
    char expected[80];
    snprintf(expected, sizeof expected, "test.map:%u: error: zhlt_usemodel names nobody", line);
    assert_contains(source->error.message, expected);
    map_free(source);
}

/* The side on top is drawn. */
static void only_skip_sides_stay_out_of_a_models_bounds(void **state) {
    const char *rests[] = {"SKIP", "CONTENTEMPTY"};
    for (size_t i = 0; i < CLV_COUNT_OF(rests); i++) {
        map *source = room();
        add_entity(source, "func_illusionary");
        add_topped_shape(source, box_shape(LOW, HIGH), "box", rests[i]);
        assert_near(compile_room(source)->models.at[1].inset_bounds.min.z, i ? 96 : 160, 0);
        map_free(source);
    }
}

static void an_origin_brush_works_or_gets_a_warning(void **state) {
    const char *pairs[][2] = {{"ORIGIN", "NULL"}, {"NULL", "ORIGIN"}, {"ORIGIN", "box"}, {"box", "ORIGIN"}};
    uint32_t warned = 0;
    for (size_t i = 0; i < CLV_COUNT_OF(pairs); i++) {
        map *source = room();
        add_brush_entity(source, "func_rotating", "", "box");
        add_topped_shape(source, box_shape(V(0, 0, 0), V(8, 8, 8)), pairs[i][0], pairs[i][1]);
        const char *origin = clv_entity_value(compile_room(source), 1, "origin");
        if (origin) {
            assert_string_equal(origin, "4 4 4");
        } else {
            assert_true(i >= 2);
            assert_contains(source->messages, "only some sides of a brush make it an origin");
            warned++;
        }
        map_free(source);
    }
    assert_int_equal(warned, 1);

    map *source = room();
    add_brush_entity(source, "func_rotating", "", "ORIGIN");
    add_box(source, V(0, 0, 0), V(8, 8, 8), "ORIGIN");
    assert_string_equal(clv_entity_value(compile_room(source), 1, "origin"), "0 0 128");
    assert_contains(source->messages, "func_rotating has a second origin brush");
    map_free(source);
}

static map *with_pillar(const char *keys) {
    map *source = room();
    add_entity(source, "func_detail");
    add_text(source, "%s", keys);
    add_box(source, V(-32, -32, 0), V(32, 32, 64), "box");
    compile_room(source);
    return source;
}

static void detail_goes_by_its_level(void **state) {
    map *structure = with_pillar(""), *detail = with_pillar("\"zhlt_detaillevel\" \"1\"\n"),
        *chopping = with_pillar("\"zhlt_detaillevel\" \"1\"\n\"zhlt_chopdown\" \"1\"\n");
    const double whole = 2 * 512 * 512 + 4 * 512 * 256;
    assert_near(area_of(structure->level, "wall"), whole - 64 * 64, 0.1);
    assert_near(area_of(detail->level, "wall"), whole, 0.1);
    assert_near(area_of(chopping->level, "wall"), whole - 64 * 64, 0.1);
    assert_true(clv_level_describe(detail->level).clusters < clv_level_describe(structure->level).clusters);
    assert_int_equal(clv_level_describe(detail->level).clusters, 4); /* the room, halved twice */
    map_free(structure);
    map_free(detail);
    map_free(chopping);

    map *mistyped = with_pillar("\"zhlt_detaillevel\" \"high\"\n\"zhlt_nocilp\" \"1\"\n");
    assert_contains(mistyped->messages, "zhlt_detaillevel should be");
    assert_contains(mistyped->messages, "did you mean zhlt_noclip?");
    map_free(mistyped);
}

static const clv_material *material_named(const clv_level *level, const char *name) {
    CLV_EACH (const clv_material, material, level->materials)
        if (strcmp(material->name, name) == 0) return material;
    fail_msg("no texture %s", name);
    return NULL;
}

static void textures_keep_their_palettes_or_stay_in_their_wads(void **state) {
    put_file("a.wad", wad3_file(FILES({"WALL", wad3_texture(10)})));
    put_file("b.wad", wad3_file(FILES({"WALL", wad3_texture(20)}, {"-0TILE", wad3_texture(30)},
                                      {"-1TILE", wad3_texture(40)})));
    put_file("c.wad", wad3_file(FILES({"OTHER", wad3_texture(50)})));
    put_file("textures/picture.tga", flat_tga(200, 255));
    map *source = room();
    add_text(source, "\"wad\" \"a.wad;b.wad;c.wad\"\n");
    add_topped_shape(source, box_shape(LOW, HIGH), "picture", "-0TILE");
    clv_level *level = reloaded(compile_room(source));
    assert_string_equal(source->messages, "");
    assert_null(clv_entity_value(level, 0, "wad"));
    assert_int_equal(material_named(level, "wall")->texture.palette->rgb[7][2], 10);
    assert_int_equal(material_named(level, "-1tile")->texture.palette->rgb[7][2], 40);
    const clv_texture *picture = &material_named(level, "picture")->texture;
    assert_int_equal(picture->palette->rgb[picture->mips[0][0]][0], 200);
    clv_level_free(level);

    source->options.flags |= CLV_REFER_TO_WADS;
    source->options.embedded_wads = (const char *[]){"B.W"};
    source->options.embedded_wad_count = 1;
    level = reloaded(compile(source));
    assert_string_equal(clv_entity_value(level, 0, "wad"), "a.wad;");
    assert_null(material_named(level, "wall")->texture.mips[0]);
    assert_int_equal(material_named(level, "wall")->texture.width, 16);
    assert_non_null(material_named(level, "-0tile")->texture.mips[0]);
    clv_level_free(level);

    source->options.flags |= CLV_KEEP_UNUSED_WADS;
    assert_string_equal(clv_entity_value(compile(source), 0, "wad"), "a.wad;c.wad;");

    const char *bsp = scratch_path("wads.bsp");
    assert_true(clv_level_save(source->level, bsp, NULL));
    add_text(source, "}\n");
    source->options.flags = 0;
    assert_true(clv_update_entities(write_scratch("wads.map", source->text, source->size), bsp,
                                    &source->options, NULL));
    level = clv_level_load(bsp, NULL);
    assert_string_equal(clv_entity_value(level, 0, "wad"), "a.wad;c.wad;");
    clv_level_free(level);
    map_free(source);
}

static void a_level_beyond_the_format_is_refused(void **state) {
    map *source = map_new();
    source->options.target = CLV_DIALECT_HALF_LIFE;
    add_room(source, V(40000, 0, 0), V(40128, 128, 128));
    add_point(source, "info_player_start", V(40064, 64, 64));
    assert_null(try_compile(source));
    assert_contains(source->error.message, "outgrows the 16-bit fields of BSP30");
    map_free(source);
}

static void a_header_of_another_game_gets_a_note(void **state) {
    static const struct {
        const char *header;
        clv_dialect target;
        const char *note;
    } cases[] = {
        {"// Game: Half-Life\n// Format: Valve\n", CLV_DIALECT_QUAKE,
         "test.map:1: note: the map says that it is for "
         "Half-Life, and is compiled for Quake; give --target half-life"},
        {"\xef\xbb\xbf// Game: My Mod\r\n// Format: Quake2 (Valve)\r\n", CLV_DIALECT_HALF_LIFE,
         "test.map:2: note"},
        {"// Game: Quake\n", CLV_DIALECT_QUAKE2, "give --target quake "},
        {"// Game: Quake 3\n", CLV_DIALECT_QUAKE, "which is no target"},
        {"// Game: Half-Life\n", CLV_DIALECT_HALF_LIFE, NULL},
        {"// Game: My Mod\n// Format: Valve\n", CLV_DIALECT_QUAKE, NULL},
    };
    map *source = room();
    compile_room(source);
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        char text[4096];
        const int size =
            snprintf(text, sizeof text, "%s%.*s}\n", cases[i].header, (int)source->size, source->text);
        source->options.target = cases[i].target;
        assert_non_null(try_compile_text(source, text, (size_t)size));
        if (cases[i].note)
            assert_contains(source->messages, cases[i].note);
        else
            assert_null(strstr(source->messages, "the map says"));
    }
    source->options.target = CLV_DIALECT_QUAKE3;
    assert_null(try_compile(source));
    assert_contains(source->error.message, "the target must be");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tool_textures_make_their_brushes),
        cmocka_unit_test(mixed_brushes_get_a_warning),
        cmocka_unit_test(a_current_ends_at_its_brush),
        cmocka_unit_test(hulls_have_the_games_boxes),
        cmocka_unit_test(a_room_behind_a_crawlway_is_open_in_every_hull),
        cmocka_unit_test(clip_types_stand_a_box_on_a_slope),
        cmocka_unit_test(brush_entities_follow_their_keys),
        cmocka_unit_test(only_skip_sides_stay_out_of_a_models_bounds),
        cmocka_unit_test(an_origin_brush_works_or_gets_a_warning),
        cmocka_unit_test(detail_goes_by_its_level),
        cmocka_unit_test(textures_keep_their_palettes_or_stay_in_their_wads),
        cmocka_unit_test(a_level_beyond_the_format_is_refused),
        cmocka_unit_test(a_header_of_another_game_gets_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
