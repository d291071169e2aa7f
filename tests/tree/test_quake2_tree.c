/* Quake 2's contents, flags and brushes, as an engine finds them in the file's own records. */
#include "formats/quake2/flags.h"
#include "formats/quake2/layout.h"
#include "support/game_files.h"
#include "support/oracles.h"

#define LOW V(-32, -32, 96)
#define HIGH V(32, 32, 160)
#define DETAIL FLAGGED("box", 134217728, 0, 0)

static map *room(void) {
    map *source = map_with_room();
    source->options.target = CLV_DIALECT_QUAKE2;
    return source;
}

static const clv_quake2_data *records(const clv_level *level) {
    return level->format_data;
}

static const clv_q2_leaf *file_leaf(const clv_level *level, uint32_t model, clv_vec point) {
    int32_t at = level->models.at[model].roots[0];
    while (at >= 0) {
        const clv_plane plane = clv_node_plane(level, level->nodes.at[at].plane);
        at = records(level)->nodes.at[at].children[clv_height(&plane, point) < 0];
    }
    return &records(level)->leaves.at[~at];
}

/* How far a point is outside a brush whose planes are moved out by a cube, as engines move them. */
static double height_over(const clv_level *level, const clv_q2_brush *brush, clv_vec point, double half) {
    double most = -INFINITY;
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_plane plane = clv_node_plane(level, records(level)->sides.at[brush->sides.first + i].plane);
        most = fmax(most, clv_height(&plane, point) - clv_dot(clv_abs(plane.normal), V(half, half, half)));
    }
    return most;
}

/* Of the brushes that the point's leaf lists. */
static uint32_t brush_contents(const clv_level *level, uint32_t model, clv_vec point) {
    const clv_range listed = file_leaf(level, model, point)->brushes;
    uint32_t contents = 0;
    for (uint32_t i = listed.first; i < listed.first + listed.count; i++) {
        const clv_q2_brush *brush = &records(level)->brushes.at[records(level)->leaf_brushes.at[i]];
        if (height_over(level, brush, point, 0) < 0) contents |= brush->contents;
    }
    return contents;
}

static void flags_make_their_brushes(void **state) {
    static const struct {
        const char *top, *rest;
        uint32_t brush, leaf, faces;
    } cases[] = {
#define BOTH(texture) texture, texture
        {BOTH("box"), CLV_Q2_SOLID, CLV_Q2_SOLID, 6},
        {BOTH(DETAIL), CLV_Q2_SOLID | CLV_Q2_DETAIL, CLV_Q2_SOLID, 6},
        {BOTH(FLAGGED("box", 536870912, 0, 0)), CLV_Q2_SOLID | CLV_Q2_LADDER, CLV_Q2_SOLID, 6},
        {FLAGGED("box", 0, 128, 0), "box", CLV_Q2_SOLID, CLV_Q2_SOLID, 5},
        {FLAGGED("box", 0, 133, 0), "box", CLV_Q2_SOLID, CLV_Q2_SOLID, 6},
        {"box", FLAGGED("box", 0, 512, 0), CLV_Q2_SOLID, CLV_Q2_SOLID, 1},
#define SAME(contents) contents, contents
        {FLAGGED("box", 0, 16, 0), "box", SAME(CLV_Q2_WINDOW | CLV_Q2_TRANSLUCENT), 6},
        {BOTH(FLAGGED("box", 64, 0, 0)), SAME(CLV_Q2_MIST), 12},
        {BOTH(FLAGGED("box", 65600, 0, 0)), SAME(CLV_Q2_MIST | CLV_Q2_PLAYER_CLIP), 12},
        {BOTH(FLAGGED("box", 524320, 8, 0)), SAME(CLV_Q2_WATER | 2 * CLV_Q2_FIRST_CURRENT), 12},
        {BOTH(FLAGGED("box", 131072, 0, 0)), SAME(CLV_Q2_MONSTER_CLIP), 0},
        {BOTH(FLAGGED("box", 536936448, 0, 0)), SAME(CLV_Q2_PLAYER_CLIP | CLV_Q2_LADDER), 0},
        {FLAGGED("box", 0, 256, 0), FLAGGED("box", 0, 512, 0), SAME(0), 0},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room();
        add_topped_shape(source, box_shape(LOW, HIGH), cases[i].top, cases[i].rest);
        clv_level *level = reloaded(compile_room(source));
        assert_string_equal(clv_level_describe(level).format, "IBSP38");
        assert_int_equal(brush_contents(level, 0, V(1, 1, 129)), cases[i].brush);
        assert_int_equal(file_leaf(level, 0, V(1, 1, 129))->contents, cases[i].leaf);
        assert_int_equal(file_leaf(level, 0, V(33, 1, 129))->contents, 0);
        assert_near(area_of(level, "box"), cases[i].faces * 64 * 64, 0.1);
        assert_null(strstr(source->messages, "a brush has"));
        clv_level_free(level);
        map_free(source);
    }
}

static void a_mixed_brush_takes_its_first_side(void **state) {
    map *source = room();
    const uint32_t line = next_line(source);
    add_topped_shape(source, box_shape(LOW, HIGH), "box", FLAGGED("box", 16, 0, 0));
    const clv_level *level = compile_room(source);
    assert_int_equal(clv_level_contents_at(level, P(0, 0, 128)), CLV_SLIME);
    assert_int_equal(clv_cast_ray(level, P(0, 0, 200), P(0, 0, 0), CLV_SLIME).source_line, line);
    char expected[96];
    snprintf(expected, sizeof expected,
             "test.map:%u: warning: a brush has sides with the contents 0x10 and 0x0", line);
    assert_contains(source->messages, expected);
    map_free(source);
}

/* Against the shapes that the map was made of. */
static void overlapping_brushes_add_up_in_leaves(void **state) {
    static const struct {
        const char *texture;
        uint32_t contents;
    } kinds[] = {
        {DETAIL, CLV_Q2_SOLID},
        {"box", CLV_Q2_SOLID},
        {FLAGGED("box", 2, 0, 0), CLV_Q2_WINDOW},
        {FLAGGED("box", 8, 8, 0), CLV_Q2_LAVA},
        {FLAGGED("box", 32, 8, 0), CLV_Q2_WATER},
        {FLAGGED("box", 262176, 8, 0), CLV_Q2_WATER | CLV_Q2_FIRST_CURRENT},
        {FLAGGED("box", 64, 0, 0), CLV_Q2_MIST},
        {FLAGGED("box", 65536, 0, 0), CLV_Q2_PLAYER_CLIP},
        {FLAGGED("box", 131072, 0, 0), CLV_Q2_MONSTER_CLIP},
    };
    enum { COUNT = 2 * CLV_COUNT_OF(kinds), WALLS = 6 };
    for (uint64_t trial = 1, seed = 1; trial <= 6; trial++) {
        map *source = room();
        shape shapes[COUNT];
        for (int i = 0; i < COUNT; i++) {
            const clv_vec at = random_point(&seed, V(-100, -100, 90), V(100, 100, 160)),
                          half = random_point(&seed, V(16, 16, 16), V(48, 48, 48));
            const frame turn = random_frame(&seed, at);
            const clv_vec on_grid = V(32 * round(at.x / 32), 32 * round(at.y / 32), 32 * round(at.z / 32));
            shapes[i] = trial % 2
                            ? shape_in_frame(&turn, box_shape(clv_scale(half, -1), half))
                            : box_shape(clv_sub(on_grid, V(32, 64, 32)), clv_add(on_grid, V(64, 32, 32)));
            add_shape(source, shapes[i], kinds[i / 2].texture);
        }
        clv_level *level = reloaded(compile_room(source));
        assert_null(strstr(source->messages, "not closed"));
        for (int ray = 0; ray < 1500; ray++) {
            const clv_vec point = random_point(&seed, V(-160, -160, 20), V(160, 160, 230));
            uint32_t inside = 0, near = 0;
            for (int i = 0; i < COUNT; i++) {
                if (overlaps(&shapes[i], 1, (clv_bounds){0}, -0.05, point)) inside |= kinds[i / 2].contents;
                if (overlaps(&shapes[i], 1, (clv_bounds){0}, 0.05, point)) near |= kinds[i / 2].contents;
                /* Bevels make a brush stop a box just where its shape does. */
                const double height = height_over(level, &records(level)->brushes.at[WALLS + i], point, 16);
                if (fabs(height) > 0.1 &&
                    (height < 0) !=
                        overlaps(&shapes[i], 1, (clv_bounds){V(-16, -16, -16), V(16, 16, 16)}, 0, point))
                    fail_msg("brush %d is wrong for a box at (%g %g %g)", i, point.x, point.y, point.z);
            }
            if (inside != near) continue;
            assert_int_equal(brush_contents(level, 0, point) & ~(uint32_t)CLV_Q2_DETAIL, inside);
            const uint32_t implied = inside & CLV_Q2_WINDOW ? CLV_Q2_PLAYER_CLIP : 0,
                           found = file_leaf(level, 0, point)->contents;
            assert_int_equal(found | implied, (inside & CLV_Q2_SOLID ? CLV_Q2_SOLID : inside) | implied);
        }
        clv_level_free(level);
        map_free(source);
    }
}

static map *with_lid(const char *texture, double gap) {
    map *source = map_new();
    source->options.target = CLV_DIALECT_QUAKE2;
    shape walls[6];
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    for (int i = 0; i < 6; i++)
        if (walls[i].corners[0].z < 256) add_shape(source, walls[i], "wall");
    add_box(source, V(-256 + gap, -256, 256), V(256, 256, 272), texture);
    add_point(source, "info_player_start", V(0, 0, 64));
    try_compile(source);
    return source;
}

static void detail_seals_and_a_window_does_not(void **state) {
    map *sealed = with_lid(DETAIL, 0), *cracked = with_lid(DETAIL, 0.1), *open = with_lid(DETAIL, 8),
        *glazed = with_lid(FLAGGED("box", 2, 0, 0), 0);
    assert_non_null(sealed->level);
    assert_true(sealed->level->pvs.count > 0 && sealed->level->phs.count > 0);
    assert_int_equal(clv_level_leaf_at(sealed->level, P(0, 0, 280)), 0);
    assert_near(area_of(sealed->level, "box"), 512 * 512, 0.1);
    assert_non_null(cracked->level);
    assert_int_equal(clv_level_leaf_at(cracked->level, P(0, 0, 280)), 0);
    assert_null(strstr(cracked->messages, "not closed"));
    assert_int_equal(open->error.code, CLV_ERROR_LEAK);
    assert_int_equal(glazed->error.code, CLV_ERROR_LEAK);
    assert_contains(glazed->error.message, "the window brush on line");
    map_free(sealed);
    map_free(cracked);
    map_free(open);
    map_free(glazed);
}

static void put_wal(const char *name, const char *next, uint32_t flags, uint32_t contents, uint32_t value) {
    const file_bytes file = wal_file();
    memcpy(file.data + 56, next, strlen(next));
    memcpy(file.data + 88, (uint32_t[]){flags, contents, value}, 12);
    put_file(name, file);
}

static const clv_q2_texinfo *texinfo_named(const clv_level *level, const char *name) {
    CLV_EACH (const clv_q2_texinfo, texinfo, records(level)->texinfos)
        if (strcmp(texinfo->name, name) == 0) return texinfo;
    fail_msg("no texture %s", name);
    return NULL;
}

static void wal_files_give_flags_and_frames(void **state) {
    put_wal("textures/wall.wal", "", 0, 0, 0);
    put_wal("textures/e1/pool1.wal", "e1/pool2", CLV_Q2_SIDE_WARP | CLV_Q2_SIDE_LIGHT, CLV_Q2_SLIME, 300);
    put_wal("textures/e1/pool2.wal", "e1/pool1", 0, 0, 0);
    put_wal("textures/e1/ice.wal", "", CLV_Q2_SIDE_SLICK | CLV_Q2_SIDE_NO_DRAW, CLV_Q2_PLAYER_CLIP, 0);
    map *source = room();
    add_box(source, LOW, HIGH, "e1/pool1");
    add_box(source, V(64, 64, 0), V(128, 128, 64), FLAGGED("e1/pool1", 0, 0, 0));
    add_box(source, V(-128, 64, 0), V(-64, 128, 64), "e1/ice");
    clv_level *level = reloaded(compile_room(source));
    assert_string_equal(source->messages, "");
    assert_int_equal(clv_level_contents_at(level, P(0, 0, 128)), CLV_SLIME);
    assert_int_equal(clv_level_contents_at(level, P(96, 96, 32)), CLV_SOLID);
    assert_int_equal(clv_level_all_contents_at(level, P(-96, 96, 32)), CLV_CLIP);
    assert_true(texinfo_named(level, "e1/ice")->flags & CLV_Q2_SIDE_SLICK);
    const clv_q2_texinfo *first = texinfo_named(level, "e1/pool1"),
                         *second = &records(level)->texinfos.at[first->next];
    assert_string_equal(second->name, "e1/pool2");
    assert_memory_equal(first, second, offsetof(clv_q2_texinfo, name));
    assert_int_equal(second->value, 300);
    assert_ptr_equal(&records(level)->texinfos.at[second->next], first);
    clv_level_free(level);
    map_free(source);
}

static void flags_that_are_guessed_or_ignored_get_a_message(void **state) {
    map *source = room();
    add_box(source, LOW, HIGH, "e9/clip");
    add_box(source, V(64, 64, 0), V(128, 128, 64), DETAIL);
    assert_int_equal(clv_level_all_contents_at(compile_room(source), P(0, 0, 128)),
                     CLV_CLIP | CLV_MONSTER_CLIP);
    assert_contains(source->messages, "no contents or flags and no .wal to give them");
    add_entity(source, "func_wall");
    add_box(source, V(-128, 64, 0), V(-64, 128, 64), "a_folder_of_some_length/and_a_name");
    compile(source);
    assert_contains(source->messages, "and_a_name has more than 31 characters");
    source->options.target = CLV_DIALECT_QUAKE;
    compile(source);
    assert_contains(source->messages, "sides have contents or flags, which mean nothing in Quake");
    map_free(source);
}

static void an_item_is_stuck_in_a_window_but_not_in_a_clip(void **state) {
    const char *sides[] = {FLAGGED("box", 65536, 128, 0), FLAGGED("box", 2, 16, 0)};
    for (int i = 0; i < 2; i++) {
        map *source = room();
        add_box(source, V(64, 64, 0), V(128, 128, 16), sides[i]);
        add_point(source, "ammo_shells", V(96, 96, 16));
        compile_room(source);
        assert_int_equal(strstr(source->messages, "ammo_shells is stuck") != NULL, i);
        map_free(source);
    }
}

static void models_keep_their_contents_about_their_origins(void **state) {
    map *source = room();
    add_entity(source, "func_water");
    add_box(source, LOW, HIGH, FLAGGED("box", 32, 8, 0));
    add_box(source, V(-8, -8, 88), V(8, 8, 104), FLAGGED("box", 16777216, 0, 0));
    clv_level *level = reloaded(compile_room(source));
    assert_string_equal(clv_entity_value(level, 1, "origin"), "0 0 96");
    assert_int_equal(file_leaf(level, 1, V(0, 0, 32))->contents, CLV_Q2_WATER);
    assert_int_equal(brush_contents(level, 1, V(0, 0, 32)), CLV_Q2_WATER);
    assert_int_equal(file_leaf(level, 1, V(0, 0, 32))->cluster, CLV_NONE);
    assert_memory_equal(&level->models.at[1].inset_bounds, (&(clv_box){{-32, -32, 0}, {32, 32, 64}}),
                        sizeof(clv_box));
    clv_level_free(level);
    map_free(source);
}

static void a_level_beyond_ibsp_is_qbsp(void **state) {
    map *source = map_new();
    source->options.target = CLV_DIALECT_QUAKE2;
    add_room(source, V(40000, 0, 0), V(40128, 128, 128));
    add_point(source, "info_player_start", V(40064, 64, 64));
    clv_level *level = reloaded(compile(source));
    assert_contains(source->messages, "outgrows IBSP38 and will be QBSP");
    assert_string_equal(clv_level_describe(level).format, "QBSP");
    assert_near(clv_cast_ray(level, P(40064, 64, 64), P(41000, 64, 64), CLV_SOLID).end.x, 40128, 0.1);
    clv_level_free(level);
    add_point(source, "misc_mesh", V(40064, 64, 64));
    assert_null(try_compile(source));
    assert_contains(source->error.message, "a Quake 2 level has no room for a mesh's textures");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_make_their_brushes),
        cmocka_unit_test(a_mixed_brush_takes_its_first_side),
        cmocka_unit_test(overlapping_brushes_add_up_in_leaves),
        cmocka_unit_test(detail_seals_and_a_window_does_not),
        cmocka_unit_test(wal_files_give_flags_and_frames),
        cmocka_unit_test(flags_that_are_guessed_or_ignored_get_a_message),
        cmocka_unit_test(an_item_is_stuck_in_a_window_but_not_in_a_clip),
        cmocka_unit_test(models_keep_their_contents_about_their_origins),
        cmocka_unit_test(a_level_beyond_ibsp_is_qbsp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
