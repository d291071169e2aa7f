/* The level in memory is not the Quake file: queries go by its records, whatever a file could hold. */
#include "base/paths.h"
#include "formats/quake/layout.h"
#include "geometry/winding.h"
#include "level/check.h"
#include "support/files.h"
#include "support/oracles.h"

#include <cleave/movers.h>
#include <cleave/view.h>

static const clv_material *material_named(const clv_level *level, const char *name) {
    CLV_EACH (const clv_material, material, level->materials)
        if (strcmp(material->name, name) == 0) return material;
    fail_msg("the level has no %s", name);
    return level->materials.at;
}

static void assert_frames(const clv_level *level, clv_range frames, const char *names) {
    char found[64] = "";
    for (uint32_t i = 0; i < frames.count; i++) {
        const size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%s",
                 level->materials.at[level->frames.at[frames.first + i]].name);
    }
    assert_string_equal(found, names);
}

static void a_quake_name_gives_traits_when_compiled_and_when_loaded(void **state) {
    static const struct {
        const char *name;
        clv_material_traits traits;
    } cases[] = {
        {"brick", {.surface = CLV_SURFACE_WALL}},
        {"{grate", {.surface = CLV_SURFACE_FENCE}},
        {"sky4", {CLV_SURFACE_SKY, .sound = CLV_SKY}},
        {"*04water", {CLV_SURFACE_LIQUID, CLV_LIQUID_WATER, .sound = CLV_WATER}},
        {"*slime0", {CLV_SURFACE_LIQUID, CLV_LIQUID_SLIME, .sound = CLV_SLIME}},
        {"*lava1", {CLV_SURFACE_LIQUID, CLV_LIQUID_LAVA, .sound = CLV_LAVA}},
        {"*teleport", {CLV_SURFACE_LIQUID, .liquid = CLV_LIQUID_TELEPORTER}},
        {"trigger", {.flags = CLV_MATERIAL_NO_LIGHTMAP}},
        {"+1go", {.surface = CLV_SURFACE_WALL}},
        {"+ago", {.surface = CLV_SURFACE_WALL}},
    };
    map *source = map_with_room();
    for (int i = 0; i < (int)CLV_COUNT_OF(cases); i++)
        add_box(source, V(32 * i - 200, 0, 0), V(32 * i - 184, 16, 16), cases[i].name);
    const clv_level *compiled = compile_room(source);
    clv_level *loaded = load_bytes(saved_bytes(compiled));
    for (int pass = 0; pass < 2; pass++) {
        const clv_level *level = pass ? loaded : compiled;
        for (size_t i = 0; i < CLV_COUNT_OF(cases); i++)
            assert_memory_equal(&material_named(level, cases[i].name)->traits, &cases[i].traits,
                                sizeof cases[i].traits);
        assert_frames(level, material_named(level, "brick")->frames[0], "");
        assert_frames(level, material_named(level, "+1go")->frames[0], "+0go+1go");
        assert_frames(level, material_named(level, "+1go")->frames[1], "+ago");
        assert_frames(level, material_named(level, "+ago")->frames[1], "+0go+1go");
    }
    clv_level_free(loaded);
    map_free(source);
}

static void assert_not_saved(const clv_level *level, const char *cause) {
    clv_error error;
    assert_true(clv_level_check(level, NULL));
    assert_false(clv_level_save(level, scratch_path("misfit.bsp"), &error));
    assert_contains(error.message, cause);
    assert_false(clv_is_file(scratch_path("misfit.bsp")));
}

static void a_material_means_what_its_traits_say(void **state) {
    const char *name = "sky/a_name_far_longer_than_sixteen";
    map *source = map_with_room();
    clv_level *level = compile_room(source);
    level->materials.at[0].name = name;
    level->materials.at[0].traits.surface = CLV_SURFACE_FENCE;
    assert_string_equal(clv_level_texture(level, 0).name, name);
    assert_int_equal(clv_level_texture(level, 0).surface, CLV_SURFACE_FENCE);
    assert_not_saved(level, "over 16 characters");
    map_free(source);
}

/* The leaves in the west half become one cluster and the rest another, and each sees only itself. */
static void the_pvs_goes_by_cluster(void **state) {
    map *source = map_with_maze(3);
    clv_level *level = compile(source);
    const uint32_t leaves = clv_world_leaves(level);
    level->cluster_count = 2;
    level->pvs = (clv_bytes){(uint8_t[]){1, 2}, 2, 0};
    uint32_t members[2] = {0};
    for (clv_leaf *leaf = level->leaves.at + 1; leaf <= level->leaves.at + leaves; leaf++) {
        leaf->pvs_row = leaf->cluster = leaf->bounds.min.x + leaf->bounds.max.x > 2048;
        members[leaf->cluster]++;
    }
    assert_true(members[0] > 8 && members[1] > 8);
    for (uint32_t a = 1; a <= leaves; a++)
        for (uint32_t b = 1; b <= leaves; b++)
            assert_int_equal(clv_level_can_see(level, a, b),
                             level->leaves.at[a].cluster == level->leaves.at[b].cluster);
    clv_camera camera = clv_camera_defaults();
    camera.eye = clv_entity_pose(level, clv_entity_find(level, "info_player_start", 0)).origin;
    clv_view *view = clv_view_create(level, NULL);
    const uint32_t own = level->leaves.at[clv_level_leaf_at(level, camera.eye)].cluster;
    assert_int_equal(clv_view_update(view, &camera).pvs_leaf_count, members[own]);
    clv_view_free(view);
    assert_not_saved(level, "not by leaf");
    map_free(source);
}

static void clusters_and_areas_are_checked(void **state) {
    map *source = map_with_room();
    clv_level *level = compile_room(source);
    clv_error error;
    level->leaves.at[1].area = 1;
    assert_false(clv_level_check(level, &error));
    assert_contains(error.message, "leaf 1 is in a cluster or an area");
    level->area_count = 2;
    assert_not_saved(level, "several areas");
    level->leaves.at[1].cluster = level->cluster_count;
    assert_false(clv_level_check(level, NULL));
    map_free(source);
}

static void a_lightmap_lies_where_its_record_says(void **state) {
    map *source = map_new();
    add_room(source, V(0, 0, 0), V(64, 32, 64));
    add_point(source, "light", V(20, 16, 32));
    clv_level *level = compile(source);
    const uint32_t floor = first_face(level, V(20, 16, 32), V(0, 0, -1), 0, &(double){0});
    level->light = (clv_bytes){CLV_ZEROED(&level->arena, uint8_t, 100), 100, 0};
    level->lightmaps.at[floor] =
        (clv_lightmap){{{0, 0.25f, 0, 3}, {0.125f}}, {3, 0}, 9, 9, 0, {0, 255, 255, 255}};
    assert_int_equal(clv_level_face(level, floor).light_width, 9);
    clv_corner corners[4];
    assert_int_equal(clv_level_face(level, floor).corner_count, 4);
    clv_face_corners(level, floor, corners);
    for (int i = 0; i < 4; i++) {
        assert_near(corners[i].light_s, corners[i].position.y / 4, 0);
        assert_near(corners[i].light_t, corners[i].position.x / 8, 0);
    }
    map_free(source);
}

/* By the file's own tables, as an engine follows them. */
static void each_surfedge_runs_from_its_corner_to_the_next_and_no_edge_has_three_faces(void **state) {
    clv_level *compiled = compile_sample(), *level = load_bytes(saved_bytes(compiled));
    const clv_quake_data *file = level->format_data;
    uint8_t *uses = CLV_ZEROED(test_arena(), uint8_t, 2 * (size_t)file->edges.count);
    assert_in_range(file->edges.count, file->surfedges.count / 2, file->surfedges.count * 3 / 5);
    CLV_EACH (const clv_face, face, compiled->faces) {
        for (uint32_t i = 0; i < face->corners.count; i++) {
            const int32_t surfedge = file->surfedges.at[face->corners.first + i];
            const uint32_t *ends = file->edges.at[abs(surfedge)].vertices;
            assert_int_equal(ends[surfedge < 0], clv_corner_vertex(compiled, face, i));
            assert_int_equal(ends[surfedge > 0],
                             clv_corner_vertex(compiled, face, clv_next(i, face->corners.count)));
            assert_int_equal(uses[2 * abs(surfedge) + (surfedge < 0)]++, 0);
        }
    }
    assert_memory_equal(level->corners.at, compiled->corners.at, compiled->corners.count * sizeof(uint32_t));
    clv_level_free(level);
    clv_level_free(compiled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quake_name_gives_traits_when_compiled_and_when_loaded),
        cmocka_unit_test(a_material_means_what_its_traits_say),
        cmocka_unit_test(the_pvs_goes_by_cluster),
        cmocka_unit_test(clusters_and_areas_are_checked),
        cmocka_unit_test(a_lightmap_lies_where_its_record_says),
        cmocka_unit_test(each_surfedge_runs_from_its_corner_to_the_next_and_no_edge_has_three_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
