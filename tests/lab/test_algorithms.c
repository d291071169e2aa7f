/* The other splitters and visibility methods, and a program's own. */
#include "lab/generated.h"

static uint64_t count_pairs(const clv_level *level) {
    uint64_t pairs = 0;
    for (uint32_t a = 1; a <= clv_world_leaves(level); a++)
        for (uint32_t b = 1; b <= clv_world_leaves(level); b++) pairs += clv_level_can_see(level, a, b);
    return pairs;
}

/* Pairs that the first PVS has and the second lacks. */
static uint64_t count_only_in(const clv_level *first, const clv_level *second) {
    uint64_t pairs = 0;
    for (uint32_t a = 1; a <= clv_world_leaves(first); a++)
        for (uint32_t b = 1; b <= clv_world_leaves(first); b++)
            pairs += clv_level_can_see(first, a, b) && !clv_level_can_see(second, a, b);
    return pairs;
}

static clv_level *with_vis(const char *path, clv_vis_quality vis) {
    clv_compile_options options = unlit_options();
    options.vis = vis;
    return compile_file(path, options);
}

static void the_default_pvs_lies_between_sight_lines_and_the_textbook(void **state) {
    for (uint64_t seed = 0; seed < 2 * (uint64_t)CLV_MAP_KINDS; seed++) {
        const clv_map_kind kind = (clv_map_kind)(seed % CLV_MAP_KINDS);
        const char *path = generated_map(kind, kind == CLV_MAP_HALL ? 20 : 100, seed);
        clv_level *sampled = with_vis(path, CLV_VIS_SAMPLED), *full = with_vis(path, CLV_VIS_FULL),
                  *textbook = with_vis(path, CLV_VIS_TEXTBOOK), *flood = with_vis(path, CLV_VIS_FLOOD);
        assert_int_equal(count_only_in(sampled, full), 0);
        assert_int_equal(count_only_in(sampled, textbook), 0);
        assert_int_equal(count_only_in(textbook, flood), 0);
        /* Both are upper bounds, and neither need hold the other. */
        const uint64_t pairs = count_pairs(textbook);
        assert_in_range(count_only_in(full, textbook), 0, pairs / 50);
        assert_in_range(count_only_in(textbook, full), 0, pairs / 50);
        assert_in_range(count_pairs(sampled), pairs * 9 / 10, pairs);
        if (kind == CLV_MAP_MAZE) assert_true(count_pairs(flood) > pairs);
        clv_level_free(sampled);
        clv_level_free(full);
        clv_level_free(textbook);
        clv_level_free(flood);
    }
}

static clv_level *with_splitter(const char *path, clv_split_options splitter, uint32_t threads) {
    clv_compile_options options = unlit_options();
    options.splitter = splitter;
    options.threads = threads;
    options.vis = CLV_VIS_NONE;
    return compile_file(path, options);
}

static void every_splitter_gives_the_same_space_in_another_tree(void **state) {
    const char *path = generated_map(CLV_MAP_ROOMS, 300, 5);
    const clv_split_options plain = clv_compile_defaults().splitter;
    const clv_split_options splitters[] = {{.rule = CLV_SPLIT_FIRST},
                                           {.rule = CLV_SPLIT_RANDOM, .seed = 1},
                                           {.rule = CLV_SPLIT_RANDOM, .seed = 2},
                                           {.rule = CLV_SPLIT_FEWEST},
                                           {.rule = CLV_SPLIT_BALANCED},
                                           {.rule = CLV_SPLIT_AXIAL},
                                           {.weights = {20, 1, 0, 1}}};
    clv_level *usual = with_splitter(path, plain, 1);
    const clv_bounds bounds = clv_widen_box(clv_level_model(usual, 0).bounds);
    uint32_t nodes[CLV_COUNT_OF(splitters)];
    for (size_t i = 0; i < CLV_COUNT_OF(splitters); i++) {
        clv_level *level = with_splitter(path, splitters[i], 1),
                  *threaded = with_splitter(path, splitters[i], 3);
        assert_same_bytes(saved_bytes(level), saved_bytes(threaded));
        nodes[i] = level->nodes.count;
        assert_int_not_equal(nodes[i], usual->nodes.count);
        for (uint64_t seed = 1, trial = 0; trial < 3000; trial++) {
            const clv_vec3 point = clv_narrow(random_point(&seed, bounds.min, bounds.max));
            assert_int_equal(clv_level_contents_at(level, point), clv_level_contents_at(usual, point));
        }
        clv_level_free(level);
        clv_level_free(threaded);
    }
    assert_int_not_equal(nodes[1], nodes[2]);
    assert_true(nodes[3] < nodes[4]);
    clv_level_free(usual);
}

static double prefer_the_ceiling(void *user, const clv_split *split) {
    const bool is_ceiling = split->normal.z == 1 && split->dist == 256;
    if (is_ceiling) *(clv_split *)user = *split;
    return !is_ceiling;
}

static void a_program_can_score_the_planes(void **state) {
    map *source = map_with_room();
    clv_split seen = {0};
    source->options.splitter = (clv_split_options){.cost = prefer_the_ceiling, .user = &seen};
    const clv_level *level = compile_room(source);
    const clv_level_plane root = level->planes.at[level->nodes.at[level->models.at[0].roots[0]].plane];
    assert_true(root.normal.z == 1 && root.dist == 256);
    assert_true(seen.axial && seen.front == 0 && seen.back == 5 && seen.cut == 0 && seen.coplanar == 1);
    assert_near(seen.area, 512 * 512, 0);
    map_free(source);
}

static bool see_neighbours(void *user, const clv_vis_graph *graph, clv_vis_matrix sees) {
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        for (uint32_t i = graph->first_link[cell]; i < graph->first_link[cell + 1]; i++)
            clv_vis_mark(sees, cell, graph->portals[graph->links[i] / 2].cells[!(graph->links[i] % 2)]);
    return *(bool *)user;
}

static bool see_everything(void *user, const clv_vis_graph *graph, clv_vis_matrix sees) {
    memset(sees.bits, 0xff, sizeof *sees.bits * sees.words * graph->cell_count);
    return true;
}

static void a_program_can_hand_back_its_own_pvs(void **state) {
    const char *path = generated_map(CLV_MAP_MAZE, 60, 3);
    bool succeeds = true;
    clv_compile_options options = unlit_options();
    options.vis_solver = (clv_vis_solver){see_neighbours, &succeeds};
    clv_level *level = compile_file(path, options);
    const clv_portal_graph *graph = &level->graph;
    const uint32_t leaves = clv_world_leaves(level);
    for (uint32_t a = 0; a < leaves; a++) {
        for (uint32_t b = 0; b < leaves; b++) {
            const uint32_t from = graph->leaf_clusters.at[a], to = graph->leaf_clusters.at[b];
            bool joined = from == to;
            CLV_EACH (const clv_portal, portal, graph->portals)
                joined |= (portal->clusters[0] == from && portal->clusters[1] == to) ||
                          (portal->clusters[0] == to && portal->clusters[1] == from);
            assert_int_equal(clv_level_can_see(level, a + 1, b + 1), joined);
        }
    }
    clv_level_free(level);
    succeeds = false;
    clv_error error;
    assert_null(clv_compile(path, &options, &error));
    assert_contains(error.message, "own visibility method failed");
    options.vis_solver.solve = see_everything;
    level = compile_file(path, options);
    assert_int_equal(count_pairs(level), leaves * leaves);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_pvs_lies_between_sight_lines_and_the_textbook),
        cmocka_unit_test(every_splitter_gives_the_same_space_in_another_tree),
        cmocka_unit_test(a_program_can_score_the_planes),
        cmocka_unit_test(a_program_can_hand_back_its_own_pvs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
