/* Half-Life's and Quake 2's files: what loads, what a sweep meets, what is saved, and what is refused. */
#include "support/corridor.h"
#include "support/maps.h"

#define HALF_LIFE .dialect = CLV_DIALECT_HALF_LIFE
#define QUAKE2 .dialect = CLV_DIALECT_QUAKE2

static const corridor_form forms[] = {
    {HALF_LIFE},
    {HALF_LIFE, .swapped = true},
    {HALF_LIFE, .light_padding = 1},
    {HALF_LIFE, .decoupled = true, .no_pvs = true},
    {QUAKE2},
    {QUAKE2, .extended = true},
    {QUAKE2, .no_pvs = true, .light_padding = 3},
    {QUAKE2, .extended = true, .decoupled = true, .light_padding = 2},
};

#define EACH_FORM for (const corridor_form *form = forms; form < forms + CLV_COUNT_OF(forms); form++)

static clv_level *load(corridor_form form) {
    return load_bytes(corridor_file(form));
}

static void a_loaded_file_is_saved_byte_for_byte(void **state) {
    EACH_FORM {
        clv_level *level = load(*form);
        const bool is_quake2 = form->dialect == CLV_DIALECT_QUAKE2;
        assert_int_equal(clv_level_conventions(level).dialect, form->dialect);
        assert_string_equal(clv_level_describe(level).format, form->extended ? "QBSP"
                                                              : is_quake2    ? "IBSP38"
                                                                             : "BSP30");
        assert_string_equal(clv_entity_value(level, 1, "origin"), "64 64 40");
        assert_same_bytes(saved_bytes(level), corridor_file(*form));
        clv_level_free(level);
    }
}

static void a_changed_file_keeps_its_other_lumps(void **state) {
    EACH_FORM {
        const file_bytes before = corridor_file(*form);
        clv_level *level = load_bytes(before);
        clv_set_key(&level->arena, level->entities.at, "message", "changed");
        level->entity_text = (clv_span){0};
        const file_bytes after = saved_bytes(level);
        const uint32_t lumps = form->dialect == CLV_DIALECT_QUAKE2 ? 19 : 15;
        for (uint32_t lump = 0; lump < lumps; lump++) {
            const uint32_t *was = lump_entry(before, lump), *is = lump_entry(after, lump);
            if (lump != form->swapped)
                assert_same_bytes((file_bytes){before.data + was[0], was[1]},
                                  (file_bytes){after.data + is[0], is[1]});
        }
        assert_memory_equal(lump_entry(after, lumps), "signature", 9);
        assert_memory_equal(after.data + after.size - 8, "the end.", 8);
        clv_level *again = load_bytes(after);
        assert_string_equal(clv_entity_value(again, 0, "message"), "changed");
        assert_int_equal(clv_level_describe(again).light_kinds, clv_level_describe(level).light_kinds);
        clv_level_free(again);
        clv_level_free(level);
    }
}

static void lightmaps_have_their_colours_and_styles(void **state) {
    EACH_FORM {
        clv_level *level = load(*form);
        const uint32_t side = form->decoupled ? 1 : CORRIDOR_LUXELS, luxels = side * side;
        assert_true(clv_level_describe(level).light_kinds & CLV_LIGHT_COLOURED);
        assert_int_equal(level->faces.count, 62);
        for (uint32_t face = 0; face < level->faces.count; face++) {
            const clv_face_info info = clv_level_face(level, face);
            assert_true(info.light_width == side && info.light_height == side);
            assert_true(info.style_count == 2 && info.styles[0] == 0 && info.styles[1] == 5);
            for (uint32_t layer = 0; layer < 2; layer++) {
                uint8_t rgb[3 * CORRIDOR_LUXELS * CORRIDOR_LUXELS];
                clv_face_light_layer(level, face, layer, rgb);
                for (uint32_t i = 0; i < 3 * luxels; i++)
                    assert_int_equal(rgb[i], form->decoupled ? corridor_light(face, 0, 3 + layer, i)
                                                             : corridor_light(face, layer, i / 3, i % 3));
            }
        }
        clv_level_free(level);
    }
}

static void rows_go_by_cluster(void **state) {
    EACH_FORM {
        clv_level *level = load(*form);
        const bool has_phs = form->dialect == CLV_DIALECT_QUAKE2 && !form->no_pvs;
        for (uint32_t i = 0; i < CORRIDOR_STEPS * CORRIDOR_STEPS; i++) {
            const uint32_t a = i / CORRIDOR_STEPS, b = i % CORRIDOR_STEPS;
            const uint32_t from = clv_level_leaf_at(level, corridor_place(a)),
                           to = clv_level_leaf_at(level, corridor_place(b));
            const int apart = abs((int)corridor_cluster(a) - (int)corridor_cluster(b));
            assert_int_equal(clv_level_can_see(level, from, to), form->no_pvs || apart <= 1);
            assert_int_equal(clv_level_can_hear(level, from, to), !has_phs || apart <= 2);
        }
        assert_int_equal(clv_level_leaf_at(level, P(64, 192, 64)), 0);
        assert_int_equal(clv_level_leaf(level, 0).cluster, CLV_NONE);
        clv_level_free(level);
    }
}

static uint32_t frame_of(const clv_level *level, uint32_t material, uint32_t frame) {
    const clv_range frames = level->materials.at[material].frames[0];
    assert_int_equal(frames.count, 2);
    return level->frames.at[frames.first + frame];
}

static void half_life_textures_have_a_palette_or_lie_in_a_wad(void **state) {
    clv_level *level = load((corridor_form){HALF_LIFE});
    uint8_t rgba[8 * 8 * 4];
    bool glows[8 * 8];
    clv_texture_pixels(level, 0, NULL, rgba);
    clv_texture_glow(level, 0, glows);
    assert_memory_equal(rgba, ((uint8_t[]){250, 1, 2, 255}), 4);
    assert_false(glows[0]);
    assert_int_equal(clv_level_texture(level, 0).flags, 0);
    assert_int_equal(clv_level_texture(level, 1).flags, CLV_TEXTURE_EXTERNAL | CLV_TEXTURE_RANDOM_TILES);
    assert_int_equal(clv_level_texture(level, 1).width, 8);
    assert_int_equal(clv_level_texture(level, 4).surface, CLV_SURFACE_FENCE);
    assert_int_equal(clv_level_texture(level, 5).surface, CLV_SURFACE_LIQUID);
    assert_true(frame_of(level, 0, 1) == 2 && frame_of(level, 3, 0) == 1);
    clv_level_free(level);
}

static void quake2_has_a_material_for_each_look(void **state) {
    clv_level *level = load((corridor_form){QUAKE2});
    assert_int_equal(level->materials.count, 6); /* of the floor's, those that differ only in case are one */
    assert_true(frame_of(level, 0, 0) == 0 && frame_of(level, 0, 1) == 2);
    assert_true(frame_of(level, 2, 0) == 2 && frame_of(level, 2, 1) == 0);
    const clv_texture_info water = clv_level_texture(level, 3), sky = clv_level_texture(level, 4);
    assert_string_equal(water.name, "base/wall");
    assert_true(water.surface == CLV_SURFACE_LIQUID && water.flags & CLV_TEXTURE_FLOWING);
    assert_near(water.transparency, 0.67, 0.01);
    assert_true(sky.surface == CLV_SURFACE_SKY && !(sky.flags & CLV_TEXTURE_HIDDEN));
    clv_level_free(level);
}

/* Eastward from the start of the last row. */
static clv_hit sweep_east(const clv_level *level, clv_box box, uint32_t mask) {
    const clv_vec3 from = corridor_place(10);
    return clv_sweep_box(level, &(clv_sweep){from, {1000, from.y, from.z}, box, .mask = mask});
}

static void half_life_has_clip_brushes_in_each_hull(void **state) {
    clv_level *level = load((corridor_form){HALF_LIFE});
    static const float halves[][2] = {{16, 36}, {32, 32}, {16, 18}};
    for (size_t i = 0; i < CLV_COUNT_OF(halves); i++) {
        const float half = halves[i][0], up = halves[i][1];
        const clv_box box = {{-half, -half, -up}, {half, half, up}};
        assert_near(sweep_east(level, box, CLV_BLOCKS_PLAYER).end.x, 2 * CUBE - half, 0.1);
        const clv_sweep fall = {corridor_place(0), {64, 64, -99}, box, .mask = CLV_BLOCKS_PLAYER};
        assert_near(clv_sweep_box(level, &fall).end.z, up, 0.1);
    }
    assert_near(sweep_east(level, (clv_box){0}, CLV_BLOCKS_PLAYER).end.x, 5 * CUBE, 0.1);
    assert_int_equal(clv_level_contents_at(level, corridor_place(WATER_STEP)), CLV_WATER);
    assert_int_equal(clv_level_all_contents_at(level, corridor_place(WATER_STEP)),
                     CLV_WATER | CLV_CURRENT_EAST);
    clv_level_free(level);
}

static void a_hull_just_past_the_clip_nodes_is_empty(void **state) {
    const file_bytes file = corridor_file((corridor_form){HALF_LIFE});
    const uint32_t clip_nodes = lump_entry(file, 9)[1] / 8;
    memcpy(file.data + lump_entry(file, 14)[0] + 48, &clip_nodes, 4);
    clv_level *level = load_bytes(file);
    assert_near(sweep_east(level, clv_level_conventions(level).ducked_box, CLV_BLOCKS_PLAYER).fraction, 1, 0);
    assert_int_equal(clv_level_describe(level).clip_nodes, clip_nodes);
    assert_same_bytes(saved_bytes(level), file);
    clv_level_free(level);
}

static void quake2_brushes_stop_what_their_contents_say(void **state) {
    for (uint32_t extended = 0; extended < 2; extended++) {
        clv_level *level = load((corridor_form){QUAKE2, .extended = extended});
        const uint32_t monsters = clv_level_conventions(level).blocks_monsters;
        assert_near(sweep_east(level, PLAYER, CLV_BLOCKS_PLAYER).end.x, 2 * CUBE - 16, 0.1);
        assert_near(sweep_east(level, PLAYER, monsters).end.x, 3 * CUBE - 16, 0.1);
        assert_near(sweep_east(level, (clv_box){0}, CLV_BLOCKS_SHOTS).end.x, 3 * CUBE, 0.1);
        assert_near(sweep_east(level, (clv_box){0}, CLV_LIQUID).end.x, 4 * CUBE, 0.1);
        assert_near(sweep_east(level, (clv_box){0}, CLV_BLOCKS_SIGHT).end.x, 5 * CUBE, 0.1);
        assert_int_equal(clv_level_all_contents_at(level, corridor_place(1)),
                         CLV_LADDER | CLV_FOG | CLV_MONSTER_CLIP);
        assert_int_equal(clv_level_all_contents_at(level, corridor_place(WATER_STEP)),
                         CLV_WATER | CLV_CURRENT_EAST);
        clv_sweep walk = {corridor_place(0), corridor_place(3), PLAYER, .mask = CLV_BLOCKS_PLAYER};
        assert_near(clv_sweep_box(level, &walk).fraction, 1, 0);
        walk.model = 1;
        assert_near(clv_sweep_box(level, &walk).end.x, 2.5 * CUBE - 8 - 16, 0.1);
        clv_level_free(level);
    }
}

/* The clip brush loses a corner to the plane x + y + z = 1000, and gets no bevel where that meets its top. */
static void a_box_meets_only_the_bevels_that_a_file_has(void **state) {
    const file_bytes file = corridor_file((corridor_form){QUAKE2});
    uint32_t *brushes = (uint32_t *)(file.data + lump_entry(file, 14)[0]);
    while (brushes[2] != 0x10000) brushes += 3;
    const uint16_t *next_side =
        (const uint16_t *)(file.data + lump_entry(file, 15)[0]) + 2 * (size_t)(brushes[0] + brushes[1]++);
    const float slope = -1 / sqrtf(3);
    memcpy(file.data + lump_entry(file, 1)[0] + 20 * (size_t)*next_side,
           (float[]){slope, slope, slope, 1000 * slope}, 16);
    clv_level *level = load_bytes(file);
    /* The box reaches 24 over the top, so it stops that much short of the brush. */
    const clv_sweep sweep = {{200, 528, 120}, {400, 528, 120}, PLAYER, .mask = CLV_CLIP};
    assert_near(clv_sweep_box(level, &sweep).end.x + 16, 1000 - (528 + 16) - CUBE - 24, 0.1);
    clv_level_free(level);
}

static void damage_is_named(void **state) {
    static const struct {
        clv_dialect dialect;
        uint32_t lump, offset, value;
        const char *message;
    } cases[] = {
        {CLV_DIALECT_HALF_LIFE, 2, 28 + 36, 2000, "texture 0 does not fit"},
        {CLV_DIALECT_HALF_LIFE, 2, 28 + 36, 1094, "texture 0 does not fit"}, /* but for its palette */
        {CLV_DIALECT_HALF_LIFE, 7, 16, 99999, "face 0 has a lightmap that is not there"},
        {CLV_DIALECT_HALF_LIFE, 7, 16, 100000, "face 0 has a lightmap that is not there"},
        {CLV_DIALECT_HALF_LIFE, 14, 48, 9999, "model 0 has a clip hull that is not there"},
        {CLV_DIALECT_QUAKE2, 3, 0, 9999, "no room for 9999 clusters"},
        {CLV_DIALECT_QUAKE2, 3, 0, 3, "is in a cluster or an area that is not there"},
        {CLV_DIALECT_QUAKE2, 3, 8, 9999, "cluster 0 has a row that is not in its lump"},
        {CLV_DIALECT_QUAKE2, 4, 4, 0, "its own ancestor"},
        {CLV_DIALECT_QUAKE2, 4, 8, (uint32_t)-999, "node 0 has a child that is not there"},
        {CLV_DIALECT_QUAKE2, 5, 72, 99, "has a next frame that is not there"},
        {CLV_DIALECT_QUAKE2, 8, 0, 0, "leaf 0 is not solid"},
        {CLV_DIALECT_QUAKE2, 8, 24, 99 << 16, "leaf 0 has brushes that are not there"},
        {CLV_DIALECT_QUAKE2, 10, 0, 99, "names a brush that is not there"},
        {CLV_DIALECT_QUAKE2, 14, 4, 9999, "brush 0 has sides that are not there"},
        {CLV_DIALECT_QUAKE2, 15, 0, 99 << 16, "names a texture mapping that is not there"},
        {CLV_DIALECT_QUAKE2, 15, 0, 9999, "plane"},
        {CLV_DIALECT_QUAKE2, 17, 8, 9, "area 1 has portals that are not there"},
        {CLV_DIALECT_QUAKE2, 18, 4, 9, "leads to an area that is not there"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const file_bytes file = corridor_file((corridor_form){.dialect = cases[i].dialect});
        memcpy(file.data + lump_entry(file, cases[i].lump)[0] + cases[i].offset, &cases[i].value, 4);
        clv_error error;
        if (clv_level_load_memory(file.data, file.size, "bad.bsp", &error)) fail_msg("case %zu loads", i);
        assert_contains(error.message, "bad.bsp: error: the file is damaged");
        assert_contains(error.message, cases[i].message);
    }
}

static void a_file_that_is_cut_off_is_refused(void **state) {
    EACH_FORM {
        const file_bytes file = corridor_file(*form);
        for (size_t size = 8; size < file.size - 12; size += size < 200 ? 1 : 97) {
            clv_error error;
            clv_level *level = clv_level_load_memory(file.data, size, "cut.bsp", &error);
            if (level) assert_true(form->decoupled); /* cut just where its BSPX lumps began */
            if (!level) assert_contains(error.message, "cut off");
            clv_level_free(level);
        }
    }
}

/* Each lump is as likely as another, so that the short ones have their turn. */
static void garble(file_bytes file, uint32_t lumps, uint64_t *seed) {
    static const uint32_t values[] = {
        0, 1, 2, 7, 40, 0xffff, 0x10000, 0xffff0000, INT32_MAX, UINT32_MAX - 1, UINT32_MAX};
    const uint32_t *lump = lump_entry(file, (uint32_t)uniform(seed, 0, lumps));
    if (lump[1] < 4) return;
    memcpy(file.data + lump[0] + (size_t)uniform(seed, 0, (lump[1] - 2.0) / 2) * 2,
           &values[(size_t)uniform(seed, 0, 11)], uniform(seed, 0, 1) < 0.5 ? 2 : 4);
}

static void a_garbled_file_is_refused_or_works_and_saves_as_it_is(void **state) {
    uint64_t seed = 1;
    uint32_t loaded = 0, tries = 0;
    EACH_FORM {
        const file_bytes sound = corridor_file(*form), file = corridor_file(*form);
        for (uint32_t i = 0; i < 200; i++, tries++) {
            memcpy(file.data, sound.data, sound.size);
            garble(file, form->dialect == CLV_DIALECT_QUAKE2 ? 19 : 15, &seed);
            clv_level *level = clv_level_load_memory(file.data, file.size, "bad.bsp", NULL);
            if (!level) continue;
            loaded++;
            clv_view *view = clv_view_create(level, NULL);
            clv_camera camera = clv_camera_defaults();
            camera.eye = corridor_place(DOOR_STEP);
            clv_areas_set_door(clv_view_areas(view), DOOR_ENTITY, false);
            assert_true(clv_view_update(view, &camera).face_count <= level->faces.count);
            for (uint32_t leaf = 0; leaf < level->leaves.count; leaf++)
                (void)clv_level_can_hear(level, leaf, 9);
            assert_true(sweep_east(level, PLAYER, CLV_BLOCKS_PLAYER).fraction <= 1);
            assert_same_bytes(saved_bytes(level), file);
            clv_view_free(view);
            clv_level_free(level);
        }
    }
    assert_in_range(loaded, tries / 10, tries - tries / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_file_is_saved_byte_for_byte),
        cmocka_unit_test(a_changed_file_keeps_its_other_lumps),
        cmocka_unit_test(lightmaps_have_their_colours_and_styles),
        cmocka_unit_test(rows_go_by_cluster),
        cmocka_unit_test(half_life_textures_have_a_palette_or_lie_in_a_wad),
        cmocka_unit_test(quake2_has_a_material_for_each_look),
        cmocka_unit_test(half_life_has_clip_brushes_in_each_hull),
        cmocka_unit_test(a_hull_just_past_the_clip_nodes_is_empty),
        cmocka_unit_test(quake2_brushes_stop_what_their_contents_say),
        cmocka_unit_test(a_box_meets_only_the_bevels_that_a_file_has),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_garbled_file_is_refused_or_works_and_saves_as_it_is),
        cmocka_unit_test(a_file_that_is_cut_off_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
