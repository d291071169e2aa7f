/* Meshes as levels, and in maps. */
#include "mesh/models.h"

#include <cleave/move.h>

static clv_vec3 metres(double x, double y, double z) {
    return clv_narrow(clv_scale(V(x, y, z), CLV_METRE));
}

static uint32_t contents(const clv_level *level, double x, double y, double z) {
    return clv_level_contents_at(level, metres(x, y, z));
}

static bool sees(const clv_level *level, clv_vec3 from, clv_vec3 to) {
    return clv_level_can_see(level, clv_level_leaf_at(level, from), clv_level_leaf_at(level, to));
}

static uint32_t wall_faces(const clv_level *level) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->faces.count; i++)
        count += clv_level_texture(level, clv_level_face(level, i).texture).surface != CLV_SURFACE_SKY;
    return count;
}

/* Rays stop on the triangles, at a face that is drawn towards them and that the PVS keeps. */
static void check_rays(const clv_level *level, const model *mesh, clv_vec low, clv_vec high) {
    uint64_t seed = 5;
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        const clv_vec start = in_frame(&mesh->place, random_point(&seed, low, high)),
                      way = random_direction(&seed), from = clv_scale(start, CLV_METRE);
        const clv_hit hit =
            clv_cast_ray(level, clv_narrow(from), clv_narrow(clv_along(from, way, 4096)), CLV_BLOCKS_SIGHT);
        const double expected = CLV_METRE * distance_to_triangles(mesh, start, way);
        if (hit.start_solid || expected < 0.1) continue;
        assert_int_equal(hit.contents, expected < INFINITY ? CLV_SOLID : CLV_SKY);
        if (expected == INFINITY) continue;
        hits++;
        assert_near(clv_length(clv_sub(clv_widen(hit.point), from)), expected, 0.25);
        double drawn = 0;
        const uint32_t face = first_face(level, from, way, -0.001, &drawn),
                       eye = clv_level_leaf_at(level, clv_narrow(from));
        assert_near(drawn, expected, 0.25);
        bool is_kept = false;
        for (uint32_t leaf = 1; leaf < level->leaves.count; leaf++)
            is_kept |= clv_level_can_see(level, eye, leaf) && lists_face(level, leaf, face);
        assert_true(is_kept);
    }
    assert_true(hits > 200);
}

static void a_closed_room_is_solid_without_whichever_way_it_faces(void **state) {
    for (int flipping = 0; flipping < 3; flipping++) {
        map *job = map_new();
        model mesh = model_new(1 + 2 * flipping);
        mesh.flipping = flipping;
        put_box(&mesh, "room", V(0.1, 0.1, 0.1), V(3.6, 3.6, 3));
        put_box(&mesh, "pillar", V(1, 1, 0.1), V(2, 2, 3));
        const clv_level *level = compile_model(job, &mesh);
        assert_int_equal(contents(level, 3, 3, 1), CLV_EMPTY);
        assert_int_equal(contents(level, 1.5, 1.5, 1), CLV_SOLID);
        assert_int_equal(contents(level, 3.8, 3, 1), CLV_SOLID);
        assert_true(level->pvs.count && level->graph.portals.count);
        assert_in_range(level->faces.count, 16, 40);
        check_rays(level, &mesh, V(0.1, 0.1, 0.1), V(3.6, 3.6, 3));
        map_free(job);
    }
}

static void a_cavity_in_a_block_is_a_room(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    put_box(&mesh, "house", V(-0.3, -0.3, -0.3), V(6.3, 5.3, 3.3));
    put_box(&mesh, NULL, V(0, 0, 0), V(6, 5, 3));
    const clv_level *level = compile_model(job, &mesh);
    assert_int_equal(contents(level, 3, 3, 1), CLV_EMPTY);
    assert_int_equal(contents(level, 6.1, 3, 1), CLV_SOLID);
    assert_int_equal(contents(level, 7, 3, 1), CLV_EMPTY);
    check_rays(level, &mesh, V(0, 0, 0), V(7, 6, 3));
    map_free(job);
}

/* Three rooms in a row, of surfaces with no thickness. The last is shut, and the first has no roof. */
static void put_thin_house(model *mesh) {
    put_quad(mesh, V(0, 0, 0), V(12, 0, 0), V(0, 4, 0));
    put_quad(mesh, V(4, 0, 3), V(8, 0, 0), V(0, 4, 0));
    for (int i = 0; i < 2; i++) put_quad(mesh, V(0, 4 * i, 0), V(12, 0, 0), V(0, 0, 3));
    for (int i = 0; i < 4; i++) put_quad(mesh, V(4 * i, 0, 0), V(0, i == 1 ? 3.2 : 4, 0), V(0, 0, 3));
}

static void single_sided_walls_are_drawn_and_stop_both_ways(void **state) {
    uint64_t seed = 3;
    for (int turn = 0; turn < 3; turn++) {
        map *job = map_new();
        model mesh = model_new(turn + 1);
        mesh.flipping = 2;
        if (turn) mesh.place = random_frame(&seed, V(1, 2, 3));
        put_thin_house(&mesh);
        const clv_level *level = compile_model(job, &mesh);
        check_rays(level, &mesh, V(-1, -1, 0), V(13, 5, 3.5));
        const clv_vec3 second = clv_narrow(clv_scale(in_frame(&mesh.place, V(6, 2, 1.5)), CLV_METRE)),
                       third = clv_narrow(clv_scale(in_frame(&mesh.place, V(10, 2, 1.5)), CLV_METRE));
        assert_int_equal(clv_level_contents_at(level, third), CLV_EMPTY);
        if (!turn) assert_false(sees(level, second, third));
        for (int way = 0; way < 2; way++) {
            const clv_sweep sweep = {.from = way ? second : third,
                                     .to = way ? third : second,
                                     .radius = 16,
                                     .mask = CLV_BLOCKS_PLAYER};
            assert_near(clv_sweep_box(level, &sweep).fraction, 0.375, 0.001);
        }
        map_free(job);
    }
}

static void doubled_and_degenerate_triangles_change_nothing(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    put_box(&mesh, "floor", V(0, 0, -0.2), V(3, 3, 0));
    put_box(&mesh, "wall", V(0, 1, 0), V(3, 1.2, 3));
    const uint32_t faces = wall_faces(compile_model(job, &mesh));
    put_box(&mesh, NULL, V(0, 1, 0), V(3, 1.2, 3));
    put_triangle(&mesh, V(0, 1, 0), V(0, 1, 0), V(3, 1, 0));
    put_triangle(&mesh, V(0, 2, 1), V(1, 2, 1), V(2, 2, 1));
    mesh.cuts = 3;
    put_box(&mesh, "second floor", V(0, 0, -0.2), V(3, 3, 0));
    const clv_level *level = compile_model(job, &mesh);
    assert_int_equal(wall_faces(level), faces);
    assert_int_equal(contents(level, 1, 1.1, 1), CLV_SOLID);
    map_free(job);
}

/* Two triangles on the same side of the edge that they share, so that their areas cancel. */
static void a_sliver_folded_on_itself_does_no_harm(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    put_box(&mesh, "floor", V(-2, -2, -0.2), V(2, 2, 0));
    name_element(&mesh, "slivers");
    for (int i = 0; i < 12; i++) {
        const double size = 1.0 / (16 << i / 2), width = i % 2 ? size : size / 4;
        const clv_vec a = V(i / 8.0, 0, 1), b = V(a.x + size, 0, 1);
        put_triangle(&mesh, a, b, V(a.x, width, 1));
        put_triangle(&mesh, b, a, V(b.x, width, 1));
    }
    const clv_level *level = compile_model(job, &mesh);
    for (uint32_t i = 0; i < level->planes.count; i++)
        assert_near(clv_length(clv_widen(level->planes.at[i].normal)), 1, 1e-5);
    check_rays(level, &mesh, V(-1, -1, 0.2), V(1, 1, 0.8));
    map_free(job);
}

static void solids_with_t_junctions_or_shared_faces_are_closed(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    for (int i = 0; i < 3; i++) put_box(&mesh, NULL, V(2 * i, 0, 0), V(2 * i + 2, 0.25, 3));
    for (int axis = 0; axis < 6; axis++) {
        const clv_vec sides[3] = {V(6, 0, 0), V(0, 0.25, 0), V(0, 0, 3)};
        mesh.cuts = 1 + axis % 4;
        put_quad(&mesh, clv_along(V(0, 4, 0), sides[axis % 3], axis >= 3), sides[(axis + 1) % 3],
                 sides[(axis + 2) % 3]);
    }
    const clv_level *level = compile_model(job, &mesh);
    for (int i = 0; i < 3; i++) assert_int_equal(contents(level, 2 * i + 1, 0.1, 1), CLV_SOLID);
    assert_int_equal(contents(level, 3, 4.1, 1), CLV_SOLID);
    map_free(job);
}

static void furniture_makes_no_portals(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    put_box(&mesh, "room", V(-4, -4, -2), V(4, 4, 2));
    assert_int_equal(clv_level_describe(compile_model(job, &mesh)).portals, 0);
    uint64_t seed = 9;
    for (int i = 0; i < 40; i++) {
        mesh.place = random_frame(&seed, random_point(&seed, V(-3, -3, -1), V(3, 3, 1)));
        if (i % 4) put_pipe(&mesh, NULL, V(0, 0, 0), 0.5, 0.1, 0.08, i % 2);
        if (i % 4 == 0) put_box(&mesh, NULL, V(0, 0, 0), V(0.4, 0.3, 0.2));
    }
    mesh.place = model_new(1).place;
    const clv_level *level = compile_model(job, &mesh);
    assert_int_equal(clv_level_describe(level).portals, 0);
    check_rays(level, &mesh, V(-3, -3, -1), V(3, 3, 1));
    job->options.threads = 1;
    const file_bytes together = saved_bytes(level);
    assert_same_bytes(together, saved_bytes(compile_model(job, &mesh)));
    map_free(job);
}

static void a_far_model_is_moved_and_keeps_its_centimetres(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    mesh.place.offset = V(500000, 5400000, 0);
    put_box(&mesh, "room", V(-2.03, -2.03, 0), V(2.01, 2.01, 2.6));
    const clv_level *level = compile_model(job, &mesh);
    assert_string_equal(clv_entity_value(level, 0, "_model_origin"), "500000 5400000 1");
    assert_near(clv_cast_ray(level, P(0, 0, 0), P(0, 100, 0), CLV_SOLID).point.y, 2.01 * CLV_METRE, 0.01);
    assert_null(strstr(job->messages, "warning"));
    map_free(job);
}

static clv_player walked(const clv_level *level, clv_vec3 feet, float x, float y, int ticks) {
    const clv_move_options walker = clv_level_walker(level);
    const clv_surroundings around = clv_level_surroundings(level);
    clv_player player = {.origin = {feet.x, feet.y, feet.z + 25}};
    while (ticks--) clv_player_move(&player, &(clv_move_input){.x = x, .y = y}, 1.0f / 60, &walker, &around);
    return player;
}

static void the_pump_house_can_be_walked(void **state) {
    map *job = map_new();
    job->options.light = clv_compile_defaults().light;
    const clv_level *level = try_compile_mesh(job, MAPS "/pump_house.obj");
    assert_non_null(level);
    clv_vec3 start;
    assert_int_equal(
        clv_entity_numbers(level, clv_entity_find(level, "info_player_start", 0), "origin", &start.x, 3), 3);
    assert_near(start.z, 24, 1);
    assert_true(start.x > 0 && start.x < 12 * CLV_METRE && start.y > 0 && start.y < 7 * CLV_METRE);
    assert_true(walked(level, metres(7, 1.4, 0), 1, 0, 90).origin.x > 10 * CLV_METRE); /* a door of 0.8 m */
    const clv_player upstairs = walked(level, metres(2, 6.5, 0), 1, 0, 300);
    assert_true(upstairs.origin.x > 11 * CLV_METRE);
    assert_near(upstairs.origin.z, 3 * CLV_METRE + 24, 0.1);
    const clv_hit glass = clv_cast_ray(level, metres(2, 1, 2), metres(2, -1, 2), CLV_SOLID);
    assert_string_equal(clv_level_element(level, glass.element).name, "Window_1");
    assert_near(clv_level_texture(level, glass.texture).transparency, 0.8, 0.01);
    /* The north wall is lit by the sky outside, and by lamps inside. */
    for (int side = 0; side < 2; side++) {
        const uint32_t face =
            clv_cast_ray(level, metres(1, 6 + 2 * side, 2), metres(1, 7.1, 2), CLV_SOLID).face;
        uint8_t rgb[3 * 18 * 18] = {0}, most = 0;
        clv_face_light(level, face, rgb);
        for (size_t i = 0; i < sizeof rgb; i++) most = rgb[i] > most ? rgb[i] : most;
        assert_true(most > 50); /* the least light anywhere is 45 */
    }
    map_free(job);
}

static map *map_placing(const model *mesh, map *job, const char *keys) {
    add_entity(job, "misc_mesh");
    add_text(job, "\"model\" \"%s\"\n\"_up\" \"z\"\n%s", save_model(mesh, "placed.obj"), keys);
    return job;
}

static void a_map_places_a_prop(void **state) {
    model mesh = model_new(2);
    put_box(&mesh, "crate", V(0, 0, 0), V(2, 1, 1));
    put_pipe(&mesh, "tube", V(0, 0.5, 2), 2, 0.25, 0, false);
    map *job = map_with_room();
    const uint32_t line = next_line(job);
    const clv_level *level =
        compile_room(map_placing(&mesh, job, "\"origin\" \"100 0 0\"\n\"angle\" \"90\"\n"));
    const clv_hit crate = clv_cast_ray(level, P(90, 200, 16), P(90, 0, 16), CLV_SOLID),
                  tube = clv_cast_ray(level, P(0, 30, 64), P(200, 30, 64), CLV_SOLID);
    assert_near(crate.point.y, 64, 0.01);
    assert_near(tube.point.x, 76, 0.01);
    assert_string_equal(clv_level_element(level, tube.element).name, "tube");
    assert_in_range(tube.source_line, line, line + 2);
    assert_true(hull_is_solid(level, 0, 1, V(90, 75, 30)));
    assert_int_equal(level->graph.portals.count, 0);
    assert_int_equal(clv_entity_find(level, "misc_mesh", 0), CLV_NONE);
    map_free(job);
}

static void a_map_is_sealed_by_a_mesh_only_as_structure(void **state) {
    for (int kind = 0; kind < 3; kind++) {
        model mesh = model_new(2);
        if (kind == 2) put_box(&mesh, "room", V(-4, -4, 0), V(4, 4, 4));
        if (kind < 2) put_box(&mesh, "roof", V(-4.5, -4.5, 4), V(4.5, 4.5, 4.5));
        map *job = map_new();
        shape walls[6];
        room_shapes(V(-128, -128, 0), V(128, 128, 128), walls);
        for (int i = 0; i < 6 && kind < 2; i++)
            if (walls[i].corners[0].z < 128) add_shape(job, walls[i], "stone");
        map_placing(&mesh, job, kind ? "\"_structure\" \"1\"\n" : "");
        add_point(job, "info_player_start", V(0, 0, 32));
        const clv_level *level = try_compile(job);
        if (!kind) assert_int_equal(job->error.code, CLV_ERROR_LEAK);
        assert_true(kind ? level != NULL : level == NULL);
        if (level) assert_int_equal(clv_level_contents_at(level, P(0, 0, 140)), CLV_SOLID);
        if (level) assert_near(clv_cast_ray(level, P(0, 0, 32), P(0, 0, 300), CLV_SOLID).point.z, 128, 0.01);
        map_free(job);
    }
}

static void files_that_differ_only_in_case_are_two_meshes(void **state) {
    map *job = map_with_room();
    static const char *const names[] = {"Prop.obj", "prop.obj"};
    for (int i = 0; i < 2; i++) {
        model mesh = model_new(1);
        put_box(&mesh, names[i], V(1, 1, 1), V(2, 2, 2));
        add_point(job, "misc_mesh", V(0, 0, 64 * i));
        add_text(job, "\"model\" \"%s\"\n\"_up\" \"z\"\n", save_model(&mesh, names[i]));
    }
    const clv_level *level = compile_room(job);
    const clv_hit upper = clv_cast_ray(level, P(48, 48, 200), P(48, 48, 0), CLV_SOLID);
    assert_string_equal(clv_level_element(level, upper.element).name, "prop.obj");
    map_free(job);
}

static void a_missing_mesh_is_named_with_its_line(void **state) {
    map *job = map_with_room();
    add_entity(job, "misc_mesh");
    add_text(job, "\"model\" \"absent.glb\"\n");
    assert_null(try_compile(job));
    assert_contains(job->error.message, ": error: the mesh absent.glb is not in");
    map_free(job);
}

static void the_mesh_of_a_start_is_not_placed_with_its_model(void **state) {
    model mesh = model_new(1);
    put_box(&mesh, "crate", V(0, 0, 0), V(1, 1, 1));
    put_box(&mesh, "info_player_start", V(2, 0, 0), V(3, 1, 1));
    map *job = map_with_room();
    const clv_level *level = compile_room(map_placing(&mesh, job, ""));
    assert_near(clv_cast_ray(level, P(16, 16, 99), P(16, 16, -9), CLV_SOLID).point.z, 32, 0.01);
    assert_near(clv_cast_ray(level, P(80, 16, 99), P(80, 16, -9), CLV_SOLID).point.z, 0, 0.01);
    map_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_of_a_start_is_not_placed_with_its_model),
        cmocka_unit_test(a_closed_room_is_solid_without_whichever_way_it_faces),
        cmocka_unit_test(a_cavity_in_a_block_is_a_room),
        cmocka_unit_test(single_sided_walls_are_drawn_and_stop_both_ways),
        cmocka_unit_test(doubled_and_degenerate_triangles_change_nothing),
        cmocka_unit_test(a_sliver_folded_on_itself_does_no_harm),
        cmocka_unit_test(solids_with_t_junctions_or_shared_faces_are_closed),
        cmocka_unit_test(furniture_makes_no_portals),
        cmocka_unit_test(a_far_model_is_moved_and_keeps_its_centimetres),
        cmocka_unit_test(the_pump_house_can_be_walked),
        cmocka_unit_test(a_map_places_a_prop),
        cmocka_unit_test(a_map_is_sealed_by_a_mesh_only_as_structure),
        cmocka_unit_test(files_that_differ_only_in_case_are_two_meshes),
        cmocka_unit_test(a_missing_mesh_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
