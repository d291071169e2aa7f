/* Figures and pictures of levels whose answers are known. */
#include "lab/generated.h"
#include "support/quake3_files.h"

#include <cleave/study.h>

#include <stb/stb_image.h>

static double slice_first(void *user, const clv_split *split) {
    return !(split->normal.x == 1 && split->dist == 0);
}

/* The room has a ledge along one wall, whose side lies in the plane x = 0. */
static map *room_with_ledge(const char *texture) {
    map *source = map_with_room();
    add_box(source, V(0, -256, 0), V(256, 256, 64), texture);
    source->options.splitter.cost = slice_first;
    compile_room(source);
    return source;
}

static void a_plain_room_has_known_figures(void **state) {
    map *source = map_with_room();
    const clv_level *level = compile_room(source);
    clv_measures m;
    assert_true(clv_measure(level, &m, NULL));
    assert_true(m.nodes == 6 && m.depth == 6 && m.leaves == 1 && m.splits == 0 && m.portals == 0 &&
                m.pvs_leaves == 1);
    assert_int_equal(m.eyes, 64 * 64); /* 544 units across in at most 128 columns: one every 8 units */
    assert_int_equal(m.most_faces_in_view, level->faces.count);
    assert_near(m.faces_in_view, level->faces.count, 1e-6);
    assert_true(m.worst_eye.z == 46 && m.sweep_seconds > 0);
    map_free(source);
}

static void a_plane_through_the_room_splits_two_walls_and_the_ceiling(void **state) {
    map *source = room_with_ledge("ledge");
    clv_measures m;
    assert_true(clv_measure(source->level, &m, NULL));
    assert_true(m.splits == 3 && m.portals == 1 && m.leaves == 2 && m.pvs_leaves == 2);
    map_free(source);
}

static const char *plotted(const clv_level *level, clv_plot_options options, const char *name) {
    clv_error error;
    if (!clv_plot(level, &options, scratch_path(name), &error)) fail_msg("%s", error.message);
    return (const char *)read_whole(scratch_path(name)).data;
}

static uint32_t count_of(const char *text, const char *part) {
    uint32_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

/* The colour of a plan at a place in the level. */
static uint32_t colour_at(const clv_level *level, clv_plot_options options, clv_vec3 place) {
    plotted(level, options, "plan.png");
    int width = 0, height = 0;
    uint8_t *rgb = stbi_load(scratch_path("plan.png"), &width, &height, NULL, 3);
    assert_non_null(rgb);
    const clv_box box = clv_level_model(level, 0).bounds;
    const double scale = (options.size - 24.0) / fmaxf(box.max.x - box.min.x, box.max.y - box.min.y);
    const uint8_t *at = rgb + 3 * ((size_t)(height - 12 - (place.y - box.min.y) * scale) * width +
                                   (size_t)(12 + (place.x - box.min.x) * scale));
    const uint32_t colour = (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]);
    stbi_image_free(rgb);
    return colour;
}

static void a_plan_shows_what_lies_at_its_height(void **state) {
    map *source = room_with_ledge("*water");
    clv_plot_options options = clv_plot_defaults();
    options.size = 200;
    options.height = 32;
    assert_int_equal(colour_at(source->level, options, P(128, 100, 0)), 0x6fb7e8);
    assert_int_not_equal(colour_at(source->level, options, P(-128, 100, 0)), 0x6fb7e8);
    assert_int_equal(colour_at(source->level, options, P(-266, 100, 0)), 0x39414d);
    options.height = 100;
    assert_int_not_equal(colour_at(source->level, options, P(128, 100, 0)), 0x6fb7e8);
    map_free(source);
}

static void the_pvs_and_the_heat_are_drawn_where_they_are(void **state) {
    clv_level *level = compile_file(generated_map(CLV_MAP_MAZE, 40, 2), unlit_options());
    clv_plot_options options = clv_plot_defaults();
    options.size = 200;
    options.view = CLV_PLOT_PVS;
    clv_measures m;
    assert_true(clv_measure(level, &m, NULL));
    options.eye = m.worst_eye;
    const uint32_t home = clv_level_leaf_at(level, options.eye);
    uint32_t hidden = 0;
    for (uint32_t leaf = 1; leaf <= clv_world_leaves(level); leaf++) {
        const clv_bounds bounds = clv_widen_box(level->leaves.at[leaf].bounds);
        const clv_vec size = clv_bounds_size(&bounds);
        const clv_vec3 centre = clv_narrow(clv_bounds_centre(&bounds));
        if (leaf == home || size.x < 64 || size.y < 64) continue;
        hidden += !clv_level_can_see(level, home, leaf);
        assert_int_equal(colour_at(level, options, centre),
                         clv_level_can_see(level, home, leaf) ? 0xffd666 : 0xdfe2e6);
    }
    assert_true(hidden > 0);
    options.view = CLV_PLOT_HEAT;
    char most[32];
    snprintf(most, sizeof most, ">%u</text>", m.most_faces_in_view);
    assert_contains(plotted(level, options, "heat.svg"), most);
    assert_true(count_of(plotted(level, options, "heat.svg"), "#a3082e") > 1);
    clv_level_free(level);
}

static void the_tree_the_leaves_and_the_portals_go_out_whole(void **state) {
    map *source = room_with_ledge("ledge");
    const clv_level *level = source->level;
    clv_plot_options options = clv_plot_defaults();
    assert_int_equal(count_of(plotted(level, options, "plan.svg"), "#d6336c"), 2); /* a portal, and its key */
    options.view = CLV_PLOT_TREE;
    assert_int_equal(count_of(plotted(level, options, "tree.dot"), " -> "), 2 * level->nodes.count);
    options.depth = 1;
    assert_int_equal(count_of(plotted(level, options, "tree.dot"), "triangle"), 2);
    options.view = CLV_PLOT_LEAVES;
    assert_int_equal(count_of(plotted(level, options, "leaves.obj"), "\nf "), 12);
    options.view = CLV_PLOT_PORTALS;
    const char *portals = plotted(level, options, "portals.obj");
    assert_true(count_of(portals, "\nv 0 ") == 4 && count_of(portals, " 64\n") == 2);
    options.view = CLV_PLOT_MATRIX;
    assert_contains(plotted(level, options, "matrix.svg"), "a leaf sees 2.0 of 2");
    map_free(source);
}

static void a_chart_scales_each_group_and_escapes_names(void **state) {
    const clv_chart chart = {3,
                             1,
                             (const char *[]){"a<b", "a<b", "c"},
                             (const char *[]){"x", "y", "z"},
                             (const char *[]){"nodes"},
                             (double[]){10, 20, NAN}};
    assert_true(clv_plot_chart(&chart, scratch_path("chart.svg"), NULL));
    const char *svg = (const char *)read_whole(scratch_path("chart.svg")).data;
    assert_contains(svg, ">a&#60;b<");
    assert_contains(svg, "M 60.00 30.00 108.00 30.00"); /* half of 96 pixels */
    assert_contains(svg, "M 60.00 48.00 156.00 48.00");
    assert_contains(svg, ">-<");
}

static void names_stay_text_in_every_view(void **state) {
    map *source = room_with_ledge("<b>&\\");
    source->level->name = "<b>&\"\n\xff.bsp";
    static const char *const files[] = {"plan.svg", "pvs.svg",    "matrix.svg", "heat.svg",
                                        "tree.dot", "leaves.obj", "portals.obj"};
    clv_plot_options options = clv_plot_defaults();
    options.eye = P(-128, 0, 100);
    for (size_t view = 0; view < CLV_COUNT_OF(files); view++) {
        options.view = (clv_plot_view)view;
        const char *text = plotted(source->level, options, files[view]);
        assert_null(strstr(text, "<b>"));
        if (view < CLV_PLOT_TREE) assert_contains(text, ">&#60;b&#62;&#38;\"??.bsp: ");
    }
    map_free(source);
}

static void a_chart_too_large_for_a_png_is_refused(void **state) {
    enum { ROWS = 10000 };
    static const char *names[ROWS];
    static const double values[ROWS];
    for (int i = 0; i < ROWS; i++) names[i] = "x";
    const clv_chart chart = {ROWS, 1, names, names, names, values};
    clv_error error;
    assert_false(clv_plot_chart(&chart, scratch_path("tall.png"), &error));
    assert_contains(error.message, "save it as .svg");
    assert_true(clv_plot_chart(&chart, scratch_path("tall.svg"), &error));
}

static void a_plan_shows_where_it_cuts_patches(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load_bytes(q3_bytes(&file));
    clv_plot_options options = clv_plot_defaults();
    options.height = 100;
    const uint32_t above = count_of(plotted(level, options, "plan.svg"), "#7b8594");
    options.height = 32; /* through two flanks of two ridges, each of two triangles */
    assert_int_equal(count_of(plotted(level, options, "plan.svg"), "#7b8594"), above + 8);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_room_has_known_figures),
        cmocka_unit_test(a_plane_through_the_room_splits_two_walls_and_the_ceiling),
        cmocka_unit_test(a_plan_shows_what_lies_at_its_height),
        cmocka_unit_test(the_pvs_and_the_heat_are_drawn_where_they_are),
        cmocka_unit_test(the_tree_the_leaves_and_the_portals_go_out_whole),
        cmocka_unit_test(a_chart_scales_each_group_and_escapes_names),
        cmocka_unit_test(names_stay_text_in_every_view),
        cmocka_unit_test(a_chart_too_large_for_a_png_is_refused),
        cmocka_unit_test(a_plan_shows_where_it_cuts_patches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
