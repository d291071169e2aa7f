#include "base/text.h"
#include "support/files.h"
#include "support/oracles.h"
#include "support/system.h"

static bool sees(const clv_level *level, clv_vec3 from, clv_vec3 to) {
    return clv_level_can_see(level, clv_level_leaf_at(level, from), clv_level_leaf_at(level, to));
}

static uint64_t visible_pairs(const clv_level *level) {
    uint64_t pairs = 0;
    for (uint32_t a = 1; a <= clv_world_leaves(level); a++)
        for (uint32_t b = 1; b <= clv_world_leaves(level); b++) pairs += clv_level_can_see(level, a, b);
    return pairs;
}

static void structure_hides_what_lies_round_bends_and_detail_and_water_do_not(void **state) {
    static const char *const baffles[][2] = {
        {"func_group", "wall"}, {"func_detail", "wall"}, {"func_group", "*water"}};
    for (int kind = 0; kind < 3; kind++) {
        map *source = map_with_room();
        add_entity(source, baffles[kind][0]);
        for (int i = 0; i < 4; i++)
            add_box(source, V(-160 + 96 * i, i % 2 ? -192 : -256, 0),
                    V(-128 + 96 * i, i % 2 ? 256 : 192, 256), baffles[kind][1]);
        const clv_level *level = compile_room(source);
        assert_int_equal(sees(level, P(-220, 0, 50), P(220, 0, 50)), kind != 0);
        assert_true(sees(level, P(-220, 230, 50), P(-100, 230, 50)));
        map_free(source);
    }
}

static clv_vec3 point_in_leaf(const clv_level *level, uint32_t leaf, uint64_t *seed) {
    const clv_bounds bounds = clv_widen_box(level->leaves.at[leaf].bounds);
    return clv_narrow(random_point(seed, bounds.min, bounds.max));
}

static void no_clear_line_joins_two_leaves_that_are_hidden(void **state) {
    for (uint64_t seed = 20; seed < 23; seed++) {
        map *source = map_with_maze(seed);
        const clv_level *level = compile(source);
        const uint32_t leaves = clv_world_leaves(level);
        uint64_t random = seed, aimed = 0, clear = 0;
        for (int trial = 0; trial < 150000; trial++) {
            const clv_vec3 a = point_in_leaf(level, (uint32_t)uniform(&random, 1, leaves + 1), &random);
            const clv_vec3 b = point_in_leaf(level, (uint32_t)uniform(&random, 1, leaves + 1), &random);
            if (!clv_level_leaf_at(level, a) || !clv_level_leaf_at(level, b)) continue;
            const bool hidden = !sees(level, a, b), open = clv_cast_ray(level, a, b, CLV_SOLID).fraction == 1;
            assert_false(hidden && open);
            assert_int_equal(hidden, !sees(level, b, a));
            aimed += hidden;
            clear += open;
        }
        assert_true(aimed > 50000 && clear > 2000);
        map_free(source);
    }
}

static void fast_is_looser_than_full_and_none_sees_all(void **state) {
    map *source = map_with_maze(24);
    clv_level *full = load_bytes(saved_bytes(compile(source)));
    source->options.vis = CLV_VIS_FAST;
    const clv_level *fast = compile(source);
    const uint64_t leaves = clv_world_leaves(full);
    for (uint32_t a = 1; a <= leaves; a++)
        for (uint32_t b = 1; b <= leaves; b++)
            assert_true(clv_level_can_see(fast, a, b) || !clv_level_can_see(full, a, b));
    assert_true(visible_pairs(full) < visible_pairs(fast) && visible_pairs(fast) < leaves * leaves);
    source->options.vis = CLV_VIS_NONE;
    assert_int_equal(visible_pairs(compile(source)), leaves * leaves);
    clv_level_free(full);
    map_free(source);
}

static void threads_and_kernels_do_not_change_a_byte(void **state) {
    map *source = map_with_maze(25);
    source->options.threads = 1;
    const file_bytes first = saved_bytes(compile(source));
    assert_true(source->level->graph.portals.count > 800); /* enough for three threads */
    for (uint32_t threads = 2; threads < 8; threads += 2) {
        source->options.threads = threads;
        source->options.portable_kernels = threads == 4;
        assert_same_bytes(saved_bytes(compile(source)), first);
    }
    map_free(source);
}

static _Thread_local float progress_seen;

static void follow_progress(void *user, const char *stage, float fraction) {
    assert_true(fraction > progress_seen && fraction <= 1);
    progress_seen = fraction;
}

static void progress_rises_to_one_on_the_calling_thread(void **state) {
    map *source = map_with_maze(25);
    source->options.threads = 3;
    source->options.observer.progress = follow_progress;
    compile(source);
    assert_near(progress_seen, 1, 0);
    map_free(source);
}

static void vis_on_a_file_equals_vis_in_a_compile(void **state) {
    map *source = map_with_maze(26);
    const file_bytes whole = saved_bytes(compile(source));
    const clv_compile_options full = source->options;
    source->options.vis = CLV_VIS_NONE;
    assert_true(clv_level_save(compile(source), scratch_path("later.bsp"), NULL));
    assert_true(clv_vis_file(scratch_path("later.bsp"), &full, NULL));
    assert_same_bytes(read_whole(scratch_path("later.bsp")), whole);
    map_free(source);
}

/* Four leaves in a row of portals whose first and last cannot be on one line. */
#define PORTALS                                                                                              \
    "4 0 1 (0 0 0) (0 8 0) (0 8 8) (0 0 8) \n4 1 2 (64 100 0) (64 108 0) (64 108 8) (64 100 8) \n"           \
    "4 2 3 (128 0 0) (128 8 0) (128 8 8) (128 0 8) \n"

static const char *vis_with_portal_file(const char *text, clv_level **result) {
    static clv_error error;
    map *source = map_with_room();
    for (int i = 1; i < 4; i++) add_box(source, V(64 * i - 100, -256, 0), V(64 * i - 90, 256, 256), "wall");
    for (int i = 1; i < 4; i++) add_point(source, "light", V(64 * i - 80, 0, 100));
    const file_bytes file = without_bspx(compile_room(source));
    const char *path = write_scratch("foreign.bsp", file.data, file.size);
    remove_entry(scratch_path("foreign.prt"));
    if (text) write_scratch("foreign.prt", text, strlen(text));
    const bool done = clv_vis_file(path, &source->options, &error);
    map_free(source);
    if (done)
        *result = clv_level_load(path, NULL);
    else
        assert_same_bytes(read_whole(path), file);
    return done ? "" : error.message;
}

static void portal_files_of_each_form_are_read(void **state) {
    const char *const forms[] = {
        "PRT1\n4\n3\n" PORTALS, "PRT2\r\n4\r\n4\r\n3\r\n" PORTALS "0 -1\n1 -1\n2 -1\n3 -1",
        "PRT1-AM\n4\n3\n4\n" PORTALS "0\n1\n2\n3\n", "\xef\xbb\xbfPRT1\n4\n3\n" PORTALS "\n\x1a"};
    for (size_t i = 0; i < CLV_COUNT_OF(forms); i++) {
        clv_level *level = NULL;
        assert_string_equal(vis_with_portal_file(forms[i], &level), "");
        assert_int_equal(visible_pairs(level), 14);
        assert_false(clv_level_can_see(level, 1, 4));
        clv_level_free(level);
    }
}

/* The middle portal is a disc, whose rim a line passes only at the larger radius. */
static void a_portal_of_very_many_corners_is_kept_whole(void **state) {
    enum { CORNERS = 5000 };
    for (int radius = 90; radius <= 100; radius += 10) {
        clv_bytes text = {0};
        clv_text_append(test_arena(), &text, "PRT1\n4\n3\n4 0 1 (0 0 0) (0 8 0) (0 8 8) (0 0 8)\n%d 1 2",
                        CORNERS);
        for (int i = 0; i < CORNERS; i++)
            clv_text_append(test_arena(), &text, " (64 %.6f %.6f)",
                            104 + radius * cos(2 * M_PI * i / CORNERS),
                            4 + radius * sin(2 * M_PI * i / CORNERS));
        clv_text_append(test_arena(), &text, "\n4 2 3 (128 0 0) (128 8 0) (128 8 8) (128 0 8)\n");
        clv_level *level = NULL;
        assert_string_equal(vis_with_portal_file((const char *)text.at, &level), "");
        assert_int_equal(clv_level_can_see(level, 1, 4), radius == 100);
        clv_level_free(level);
    }
}

/* The four leaves lie along a corridor of many clusters, which bends once. */
static void a_long_chain_of_portals_is_followed_to_its_end(void **state) {
    enum { LENGTH = 800, BEND = 700 };
    clv_bytes text = {0};
    clv_text_append(test_arena(), &text, "PRT1-AM\n%d\n%d\n4\n", LENGTH + 1, LENGTH);
    for (int i = 0; i < LENGTH; i++) {
        const int x = 8 * i, y = i < BEND ? 0 : 4 * (i - BEND);
        clv_text_append(test_arena(), &text, "4 %d %d (%d %d 0) (%d %d 0) (%d %d 8) (%d %d 8)\n", i, i + 1, x,
                        y, x, y + 8, x, y + 8, x, y);
    }
    clv_text_append(test_arena(), &text, "0 %d %d %d\n", BEND - 10, BEND + 10, LENGTH);
    clv_level *level = NULL;
    assert_string_equal(vis_with_portal_file((const char *)text.at, &level), "");
    assert_true(clv_level_can_see(level, 1, 2) && clv_level_can_see(level, 3, 4));
    assert_false(clv_level_can_see(level, 1, 3) || clv_level_can_see(level, 1, 4));
    clv_level_free(level);
}

static void a_bad_portal_file_is_named_with_its_line(void **state) {
    clv_level *level = NULL;
    assert_contains(vis_with_portal_file(NULL, &level), "no portals");
    assert_contains(vis_with_portal_file("", &level), "foreign.prt:1: error: the file is empty");
    assert_contains(vis_with_portal_file("PRT1\n5\n3\n" PORTALS, &level), "for 5 leaves and the level has 4");
    assert_contains(vis_with_portal_file("PRT1\n4\n4\n" PORTALS, &level),
                    "foreign.prt:7: error: the file is cut off");
    assert_contains(vis_with_portal_file("PRT1\n4\n1\n3 0 9 (0 0 0)", &level),
                    "foreign.prt:4: error: expected a cluster");
    assert_contains(vis_with_portal_file("PRT2\n4\n4\n3\n" PORTALS "0 -1\n1 -1\n2 -1\n-1", &level),
                    "leaf 3 is in no cluster");
    assert_contains(vis_with_portal_file("PRT2\n4\n4\n3\n" PORTALS "0 -1\n1 -1\n2 -1\n3 0 -1", &level),
                    "foreign.prt:11: error: leaf 0 is in clusters 0 and 3");
    assert_contains(vis_with_portal_file("PRT1\n4\n2\n" PORTALS, &level),
                    "foreign.prt:6: error: the file goes on");
    assert_contains(vis_with_portal_file("PRT1\n4\n1\n3 0 1.5 (0 0 0) (0 8 0) (0 8 8)", &level),
                    "found '1.5'");
    assert_contains(vis_with_portal_file("PRT1-AM\n4\n3\n5\n" PORTALS, &level),
                    "foreign.prt:4: error: these portals");
}

static void our_portal_file_gives_the_same_pvs(void **state) {
    map *source = map_with_maze(27);
    add_entity(source, "func_detail");
    add_box(source, V(100, 100, 0), V(150, 150, 50), "crate");
    add_entity(source, "func_group");
    add_box(source, V(100, 200, 150), V(150, 250, 192), "sky");
    const clv_level *own = compile(source);
    const file_bytes file = without_bspx(own);
    const char *path = write_scratch("through.bsp", file.data, file.size);
    assert_true(clv_save_portals(own, scratch_path("through.prt"), NULL));
    assert_memory_equal(read_whole(scratch_path("through.prt")).data, "PRT2\n", 5);
    assert_true(clv_vis_file(path, &source->options, NULL));
    clv_level *level = clv_level_load(path, NULL);
    assert_near((double)visible_pairs(level) / (double)visible_pairs(own), 1, 0.02);
    clv_level_free(level);
    map_free(source);
}

static void a_portal_too_large_for_other_programs_is_written_in_slices(void **state) {
    enum { CORNERS = 100 };
    clv_vec3 points[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        points[i] = clv_narrow(clv_turned_about(V(0, 50, 0), 0, 360.0 * i / CORNERS));
    const clv_level level = {.graph = {{(uint32_t[]){0, 1}, 2, 2},
                                       {&(clv_portal){{0, 1}, {1, 0, 0}, 0, {0, CORNERS}}, 1, 1},
                                       {points, CORNERS, CORNERS},
                                       {0}}};
    assert_true(clv_save_portals(&level, scratch_path("slices.prt"), NULL));
    const char *text = (const char *)read_whole(scratch_path("slices.prt")).data;
    assert_contains(text, "PRT1\n2\n2\n64 0 1 (");
    assert_contains(text, "\n38 0 1 ("); /* the two share a chord */
}

static void a_leaf_hears_what_it_may_see(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 4; i++)
        add_box(source, V(-160 + 96 * i, i % 2 ? -192 : -256, 0), V(-128 + 96 * i, i % 2 ? 256 : 192, 256),
                "wall");
    add_box(source, V(-256, -256, 0), V(-160, -200, 16), "*slime");
    add_box(source, V(160, 200, 240), V(256, 256, 256), "sky1");
    add_box(source, V(160, 200, 0), V(256, 256, 16), "*teleport");
    const clv_level *level = compile_room(source);
    assert_memory_equal(level->leaves.at[clv_level_leaf_at(level, P(-220, 0, 50))].ambient,
                        ((uint8_t[]){255, 0, 0, 0}), 4);
    assert_memory_equal(level->leaves.at[clv_level_leaf_at(level, P(220, 0, 50))].ambient,
                        ((uint8_t[]){0, 255, 0, 0}), 4);
    source->options.silent = CLV_SKY;
    level = compile(source);
    assert_memory_equal(level->leaves.at[clv_level_leaf_at(level, P(220, 0, 50))].ambient,
                        ((uint8_t[]){0, 0, 0, 0}), 4);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structure_hides_what_lies_round_bends_and_detail_and_water_do_not),
        cmocka_unit_test(no_clear_line_joins_two_leaves_that_are_hidden),
        cmocka_unit_test(fast_is_looser_than_full_and_none_sees_all),
        cmocka_unit_test(threads_and_kernels_do_not_change_a_byte),
        cmocka_unit_test(progress_rises_to_one_on_the_calling_thread),
        cmocka_unit_test(vis_on_a_file_equals_vis_in_a_compile),
        cmocka_unit_test(portal_files_of_each_form_are_read),
        cmocka_unit_test(a_portal_of_very_many_corners_is_kept_whole),
        cmocka_unit_test(a_long_chain_of_portals_is_followed_to_its_end),
        cmocka_unit_test(a_bad_portal_file_is_named_with_its_line),
        cmocka_unit_test(our_portal_file_gives_the_same_pvs),
        cmocka_unit_test(a_portal_too_large_for_other_programs_is_written_in_slices),
        cmocka_unit_test(a_leaf_hears_what_it_may_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
