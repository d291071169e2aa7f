/* A compile checks its own closure. No map is known to fail that, so these damage a build between its steps.
 */
#include "pipeline/model_build.h"
#include "source/read_scene.h"
#include "support/files.h"
#include "support/maps.h"

static const clv_vec lid = {.at = {32, 32, 64}};

/* A room with a cube in it, before any step. */
static clv_model_build started(map *source, uint32_t hull) {
    add_box(source, V(0, 0, 0), V(64, 64, 64), "cube");
    add_point(source, "light", V(-100, 0, 128));
    add_text(source, "}\n");
    clv_scene *scene = CLV_ZEROED(test_arena(), clv_scene, 1);
    clv_context context = clv_context_start(&source->options, "test.map", &source->error);
    assert_true(clv_scene_read(test_arena(), test_arena(),
                               (clv_span){(const uint8_t *)source->text, source->size}, &context, scene));
    return (clv_model_build){.scene = scene, .hull = hull, .options = &source->options};
}

static void a_face_that_is_lost_is_found_where_it_was(void **state) {
    for (int damaged = 0; damaged < 2; damaged++) {
        map *source = map_with_room();
        clv_model_build build = started(source, 0);
        clv_build_cut_brushes(&build);
        clv_build_fill(&build);
        clv_build_tree(&build);
        for (clv_tree_node *node = build.root; damaged && !clv_is_leaf(node);) {
            const clv_plane *plane = &build.solids.planes.list.at[node->plane];
            if (clv_height(plane, lid) == 0) node->facets.count = 0;
            node = node->children[clv_height(plane, lid) < 0];
        }
        clv_build_make_faces(&build);
        assert_int_equal(build.holes.count, damaged);
        CLV_EACH (const clv_hole, hole, build.holes) {
            assert_near(clv_distance(hole->centre, lid), 0, 1e-6);
            assert_near(hole->area, 64 * 64, 1e-6);
        }
        clv_build_free(&build);
        map_free(source);
    }
}

static void a_leaf_of_a_clip_hull_with_the_wrong_contents_is_found(void **state) {
    static const clv_vec places[] = {{.at = {32, 32, 200}},
                                     {.at = {32, 32, 60}}}; /* air, and the grown cube */
    for (size_t damaged = 0; damaged <= CLV_COUNT_OF(places); damaged++) {
        map *source = map_with_room();
        clv_model_build build = started(source, 1);
        clv_build_cut_brushes(&build);
        clv_build_fill(&build);
        clv_build_tree(&build);
        if (damaged) {
            clv_tree_node *leaf = (clv_tree_node *)clv_tree_leaf_at(build.root, build.solids.planes.list.at,
                                                                    places[damaged - 1]);
            leaf->kind = clv_is_opaque(leaf->kind) ? CLV_BRUSH_AIR : CLV_BRUSH_STRUCTURE;
        }
        clv_build_flatten(&build);
        assert_int_equal(build.holes.count > 0, damaged > 0);
        clv_build_free(&build);
        map_free(source);
    }
}

static void a_brush_whose_facets_are_all_lost_is_found(void **state) {
    map *source = map_with_room();
    clv_model_build build = started(source, 0);
    clv_build_cut_brushes(&build);
    clv_build_fill(&build);
    uint32_t kept = 0;
    CLV_EACH (const clv_facet, facet, build.facets)
        if (facet->element != 6) build.facets.at[kept++] = *facet;
    build.facets.count = kept;
    clv_build_tree(&build);
    clv_build_make_faces(&build);
    const clv_hole *last = &build.holes.at[build.holes.count - 1];
    assert_true(build.holes.count > 0 && last->area == 0 && clv_near(last->centre, V(32, 32, 32), 32));
    clv_build_free(&build);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_that_is_lost_is_found_where_it_was),
        cmocka_unit_test(a_brush_whose_facets_are_all_lost_is_found),
        cmocka_unit_test(a_leaf_of_a_clip_hull_with_the_wrong_contents_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
