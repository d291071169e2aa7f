/* Quake 3 files: what loading makes of them, how they are seen, and that saving gives them back. */
#include "support/quake3_files.h"

enum { FLOOR = 4, FIRST_RIDGE = 6, CLIP_RIDGE = 8, FLARE = 9, DOOR = 10 }; /* the sample's surfaces */

static clv_level *load(const q3_file *file) {
    return load_bytes(q3_bytes(file));
}

static void assert_vector(clv_vec3 found, clv_vec expected, double tolerance) {
    for (int axis = 0; axis < 3; axis++) assert_near(clv_widen(found).at[axis], expected.at[axis], tolerance);
}

static void the_sample_is_described(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load(&file);
    const clv_level_info info = clv_level_describe(level);
    assert_string_equal(info.format, "IBSP46");
    const uint32_t found[] = {info.entities, info.models,      info.textures,     info.brushes,
                              info.clusters, info.areas,       info.area_portals, info.draw_surfaces,
                              info.patches,  info.light_pages, info.fogs,         info.light_grid_points};
    assert_memory_equal(found, ((const uint32_t[]){3, 2, 7, 10, 3, 2, 1, 11, 3, 1, 1, 18}), sizeof found);
    assert_int_equal(info.light_kinds, CLV_LIGHT_COLOURED | CLV_LIGHT_GRID | CLV_LIGHT_VERTEX);
    const clv_conventions game = clv_level_conventions(level);
    assert_int_equal(game.dialect, CLV_DIALECT_QUAKE3);
    assert_vector(game.player_box.max, V(15, 15, 32), 0);
    const clv_model_info door = clv_level_model(level, 1);
    assert_vector(door.bounds.min, V(120, -128, 0), 0);
    assert_int_equal(door.face_count, 2);
    assert_int_equal(clv_level_face(level, door.first_face).draw_surface, DOOR);
    assert_vector(clv_level_face(level, door.first_face).normal, V(-1, 0, 0), 0);
    assert_int_equal(clv_level_draw_surface(level, DOOR).model, 1);
    assert_int_equal(clv_level_draw_surface(level, CLIP_RIDGE).face_count, 0);
    assert_true(clv_level_texture(level, 2).flags & CLV_TEXTURE_HIDDEN);
    assert_int_equal(clv_level_texture(level, 0).flags, CLV_TEXTURE_EXTERNAL | CLV_TEXTURE_UNSIZED);
    assert_int_equal(clv_level_texture(level, 3).surface, CLV_SURFACE_LIQUID);
    const clv_fog_info fog = clv_level_fog(level, clv_level_draw_surface(level, FLOOR).fog);
    assert_string_equal(clv_level_texture(level, fog.texture).name, "textures/test/fog");
    assert_vector(fog.bounds.min, V(-96, 32, 0), 0);
    assert_vector(fog.normal, V(0, 0, 1), 0);
    assert_near(fog.dist, 96, 0);
    clv_level_free(level);
}

static void a_surface_keeps_its_vertices_and_a_flare_its_place(void **state) {
    q3_file file = q3_sample();
    memcpy(q3_record(&file, Q3_VERTICES, 4 * FLOOR + 3) + 4, &(float){NAN}, 4); /* as compilers leave */
    clv_level *level = load(&file);
    clv_vertex vertices[4];
    uint32_t indices[6];
    clv_draw_surface_mesh(level, FLOOR, vertices, indices);
    assert_memory_equal(vertices, q3_record(&file, Q3_VERTICES, 4 * FLOOR), 3 * sizeof *vertices);
    assert_near(vertices[3].t, 0, 0);
    assert_memory_equal(indices, ((const uint32_t[]){0, 1, 2, 0, 2, 3}), sizeof indices);
    assert_false(clv_level_draw_surface(level, FLOOR).vertex_lit);
    assert_true(clv_level_draw_surface(level, 0).vertex_lit);
    assert_vector(clv_level_draw_surface(level, DOOR).bounds.min, V(120, -128, 0), 0);
    assert_vector(clv_level_draw_surface(level, DOOR).bounds.max, V(120, 128, 256), 0);
    assert_int_equal(clv_level_draw_surface(level, FLARE).kind, CLV_DRAW_FLARE);
    clv_draw_surface_mesh(level, FLARE, vertices, NULL);
    assert_vector(vertices->position, V(0, 0, 200), 0);
    assert_memory_equal(vertices->colour, ((const uint8_t[]){255, 127, 0, 255}), 4);
    clv_level_free(level);
}

static void a_face_has_its_part_of_a_page_for_a_lightmap(void **state) {
    q3_file file = q3_sample();
    const float luxels[4][2] = {{8.5f, 20.5f}, {8.5f, 24.5f}, {10.5f, 24.5f}, {10.5f, 20.5f}};
    for (uint32_t i = 0; i < 4; i++)
        memcpy(q3_record(&file, Q3_VERTICES, 4 * FLOOR + i) + 5,
               (const float[]){luxels[i][0] / 128, luxels[i][1] / 128}, 8);
    clv_level *level = load(&file);
    const uint32_t face = clv_level_draw_surface(level, FLOOR).first_face;
    const clv_face_info info = clv_level_face(level, face);
    assert_true(info.light_width == 3 && info.light_height == 5 && info.style_count == 1);
    clv_corner corners[3];
    clv_face_corners(level, face, corners);
    assert_true(corners[2].light_s == 2 && corners[2].light_t == 4 && corners[2].s == 64);
    uint8_t rgb[3 * 5][3];
    clv_face_light(level, face, *rgb);
    assert_memory_equal(rgb[14], ((const uint8_t[]){20, 48, 64}),
                        3); /* full light is 64 there, and 128 here */
    assert_int_equal(clv_level_face(level, 0).light_width, 0);
    assert_memory_equal(clv_level_light_page(level, 0).rgb, file.lumps[Q3_LIGHTMAPS].at,
                        file.lumps[Q3_LIGHTMAPS].count);
    clv_level_free(level);
}

static void external_and_deluxe_pages_are_told_from_their_use(void **state) {
    enum { EXTERNAL = CLV_LIGHT_EXTERNAL, DELUXE = CLV_LIGHT_DIRECTIONS, MISFIT = CLV_LIGHT_MISFIT };
    static const struct {
        uint32_t stored;
        int32_t used[2];
        bool last_is_black;
        uint32_t pages, kinds;
    } cases[] = {{2, {0, 1}, false, 2, 0},        {2, {0, 0}, false, 2, DELUXE},
                 {2, {0, 0}, true, 2, 0},         {4, {0, 2}, false, 4, DELUXE},
                 {3, {0, 2}, false, 3, 0},        {0, {0, 1}, false, 2, EXTERNAL},
                 {0, {0, 0}, false, 1, EXTERNAL}, {0, {0, 2}, false, 4, EXTERNAL | DELUXE},
                 {1, {0, 1}, false, 1, MISFIT}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        q3_file file = q3_sample();
        file.lumps[Q3_LIGHTMAPS].count = 0;
        for (uint32_t page = 0; page < cases[i].stored; page++) q3_page(&file, 255);
        if (cases[i].last_is_black)
            memset(q3_record(&file, Q3_LIGHTMAPS, 1), 0, file.lumps[Q3_LIGHTMAPS].count / 2);
        for (uint32_t j = 0; j < 2; j++)
            q3_record(&file, Q3_SURFACES, FLOOR + j)[Q3_SURFACE_PAGE] = cases[i].used[j];
        clv_level *level = load(&file);
        assert_int_equal(clv_level_describe(level).light_pages, cases[i].pages);
        assert_int_equal(clv_level_describe(level).light_kinds & (EXTERNAL | DELUXE | MISFIT),
                         cases[i].kinds);
        const clv_light_page_info page = clv_level_light_page(level, 0);
        assert_string_equal(page.name, cases[i].stored ? "" : "lm_0000");
        assert_int_equal(page.directions, cases[i].kinds & DELUXE ? 1 : CLV_NONE);
        assert_int_equal(clv_level_draw_surface(level, FLOOR + 1).vertex_lit, cases[i].kinds == MISFIT);
        if (cases[i].stored) {
            static clv_vec3 directions[128 * 128];
            clv_face_light_directions(level, clv_level_draw_surface(level, FLOOR).first_face, 0, directions);
            assert_vector(directions[0], cases[i].kinds & DELUXE ? clv_unit(V(-128, -128, 127)) : V(0, 0, 1),
                          1e-6);
        }
        clv_level_free(level);
    }
}

static void the_grid_lights_points_and_skips_those_in_walls(void **state) {
    q3_file file = q3_sample();
    clv_level *level = load(&file);
    const clv_light_grid_info grid = clv_level_light_grid(level);
    assert_vector(grid.origin, V(-256, -128, 0), 0);
    assert_memory_equal(grid.size, ((const uint32_t[]){3, 3, 2}), sizeof grid.size);
    assert_int_equal(clv_light_grid_point(level, 0, 0, 0, NULL).lit_by, CLV_LIT_BY_NOTHING);
    assert_near(clv_light_grid_point(level, 2, 1, 1, NULL).ambient.x, 4 * 14 / 64.0, 1e-6);
    const clv_point_light between = clv_light_at(level, P(64, 0, 128), NULL);
    assert_int_equal(between.lit_by, CLV_LIT_BY_GRID);
    assert_vector(between.ambient, V(4 * (1.25 + 3 + 4.5) / 64, 0, 0), 1e-6);
    assert_vector(between.directed, V(0, 2, 0), 1e-6);
    assert_vector(between.direction, V(0, 1, 0), 1e-6);
    assert_near(clv_light_at(level, P(-192, -128, 0), NULL).ambient.x, 4 / 64.0, 1e-6);
    clv_level_free(level);

    file.lumps[Q3_GRID].count -= 8;
    level = load(&file);
    assert_int_equal(clv_level_describe(level).light_kinds & (CLV_LIGHT_GRID | CLV_LIGHT_MISFIT),
                     CLV_LIGHT_MISFIT);
    clv_level_free(level);
}

static void brushes_say_what_is_at_a_point(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load(&file);
    static const struct {
        clv_vec3 point;
        uint32_t one, all;
    } cases[] = {{{0, 0, 32}, CLV_EMPTY, CLV_EMPTY},
                 {{32, 96, 8}, CLV_WATER, CLV_WATER},
                 {{-32, 96, 8}, CLV_WATER, CLV_WATER | CLV_FOG},
                 {{-32, 96, 64}, CLV_FOG, CLV_FOG},
                 {{128.5f, 0, 32}, CLV_EMPTY, CLV_AREA_PORTAL},
                 {{0, 0, -8}, CLV_SOLID, CLV_SOLID},
                 {{0, 0, -800}, CLV_SOLID, CLV_SOLID}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        assert_int_equal(clv_level_contents_at(level, cases[i].point), cases[i].one);
        assert_int_equal(clv_level_all_contents_at(level, cases[i].point), cases[i].all);
    }
    assert_int_equal(clv_level_leaf_at(level, P(0, 0, -8)), 0);
    assert_int_equal(clv_level_leaf_at(level, P(200, 0, 8)), 3);
    clv_level_free(level);
}

static void an_area_with_no_entity_is_outside_and_a_veil_is_not(void **state) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_entity(&file, "\"classname\" \"info_player_start\"\n\"origin\" \"32 32 0\"");
    q3_brush(&file, box_shape(V(80, 0, 0), V(112, 64, 64)), q3_shader(&file, "veil", Q3_NO_DRAW, 0));
    q3_end_world(&file, V(0, 0, 0), V(192, 64, 64), 3, (const int32_t[]){0, -1, 1});
    *q3_record(&file, Q3_LEAVES, 2) = -1;
    clv_level *level = load(&file);
    assert_int_equal(clv_level_contents_at(level, P(32, 32, 32)), CLV_EMPTY);
    assert_int_equal(clv_level_contents_at(level, P(96, 32, 32)), CLV_EMPTY);
    assert_int_equal(clv_level_contents_at(level, P(160, 32, 32)), CLV_SOLID);
    clv_level_free(level);
}

static void a_portal_whose_leaf_is_in_no_area_still_joins_its_sides(void **state) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_brush(&file, box_shape(V(128, 0, 0), V(192, 64, 64)),
             q3_shader(&file, "portal", Q3_NO_DRAW, Q3_AREA_PORTAL));
    q3_end_world(&file, V(0, 0, 0), V(256, 64, 64), 4, (const int32_t[]){0, 1, -1, 2});
    clv_level *level = load(&file);
    uint32_t joined = 0;
    CLV_EACH (const clv_area_portal, portal, level->area_portals)
        joined |= 1u << portal->areas[0] | 1u << portal->areas[1];
    assert_int_equal(level->area_portals.count, 2);
    assert_int_equal(joined, 1 << 1 | 1 << 2 | 1 << level->leaves.at[3].area);
    assert_int_equal(level->leaves.at[3].area, 3);
    clv_level_free(level);
}

static void the_world_is_as_large_as_its_brushes_and_a_model_may_be_thin(void **state) {
    q3_file file = q3_sample();
    memcpy(q3_record(&file, Q3_MODELS, 0), (const float[]){-8, -8, -8, 8, 8, 8}, 24);
    memcpy(q3_record(&file, Q3_MODELS, 1), (const float[]){120, -8, -8, 121, 8, 8}, 24);
    clv_level *level = load(&file);
    assert_vector(clv_level_model(level, 0).bounds.max, V(400, 144, 272), 0);
    assert_vector(clv_level_model(level, 1).bounds.max, V(121, 8, 8), 0);
    clv_level_free(level);
}

static void a_file_may_use_its_leaf_0(void **state) {
    q3_file file = q3_sample();
    memcpy(q3_record(&file, Q3_LEAVES, 0), q3_record(&file, Q3_LEAVES, 1), 48);
    q3_record(&file, Q3_NODES, 6)[2] = ~0;
    clv_level *level = load(&file);
    const uint32_t west = clv_level_leaf_at(level, P(-300, 0, 200));
    assert_int_equal(clv_level_contents_at(level, P(-300, 0, 200)), CLV_EMPTY);
    assert_true(clv_level_can_see(level, west, clv_level_leaf_at(level, P(0, 0, 200))));
    assert_false(clv_level_can_see(level, west, clv_level_leaf_at(level, P(300, 0, 200))));
    clv_level_free(level);
}

/* ---- views ---- */

static bool lists(const clv_visible *visible, uint32_t surface) {
    for (uint32_t i = 0; i < visible->surface_count; i++)
        if (visible->surfaces[i] == surface) return true;
    return false;
}

static void a_view_culls_by_the_pvs_the_frustum_and_doors(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load(&file);
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.eye = P(-200, 0, 128);
    clv_visible visible = clv_view_update_with_props(view, &camera, &(clv_prop){.model = 1}, 1);
    assert_true(lists(&visible, FLOOR) && lists(&visible, FLARE) && lists(&visible, DOOR));
    assert_false(lists(&visible, 0) || lists(&visible, 1)); /* behind the eye; out of the PVS */
    assert_true(clv_view_keeps_face(view, clv_level_draw_surface(level, 0).first_face));
    assert_false(clv_view_keeps_face(view, clv_level_draw_surface(level, 1).first_face));
    camera.eye = P(0, 0, 128);
    visible = clv_view_update(view, &camera);
    assert_true(lists(&visible, 1) && !lists(&visible, DOOR));
    clv_areas_set_door(clv_view_areas(view), 2, false);
    visible = clv_view_update(view, &camera);
    assert_false(lists(&visible, 1));
    clv_view_free(view);
    clv_level_free(level);
}

static void surfaces_come_once_each_at_their_nearest_leaf(void **state) {
    enum { SLICES = 8, WIDTH = 64, QUADS = 60 };
    uint64_t seed = 1;
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_shader(&file, "wall", 0, Q3_SOLID);
    for (int i = 0; i < QUADS; i++) {
        const double from = uniform(&seed, 1, 400), to = from + uniform(&seed, 1, 100),
                     z = uniform(&seed, 1, 63);
        q3_quad(&file, (const clv_vec[]){V(from, 0, z), V(from, 64, z), V(to, 64, z), V(to, 0, z)}, 0);
    }
    q3_end_world(&file, V(0, 0, 0), V(SLICES * WIDTH, 64, 64), SLICES, NULL);
    clv_level *level = load(&file);
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.skip_frustum = true;
    for (int slice = 0; slice < SLICES; slice++) {
        camera.eye = P(WIDTH * (slice + 0.5f), 32, 32);
        const clv_visible visible = clv_view_update(view, &camera);
        assert_true(visible.surface_count == QUADS && visible.face_count == 2 * QUADS &&
                    visible.leaf_count == SLICES);
        assert_int_equal(visible.leaves[0], slice + 1);
        for (uint32_t i = 0, last = 0; i < QUADS; i++) {
            const clv_bounds *bounds = &file.surface_bounds.at[visible.surfaces[i]];
            uint32_t first = 0;
            while (visible.leaves[first] < ceil(bounds->min.x / WIDTH) ||
                   visible.leaves[first] > ceil(bounds->max.x / WIDTH))
                first++;
            assert_true(first >= last && lists(&visible, i));
            assert_int_equal(clv_level_face(level, visible.faces[2 * i + 1]).draw_surface,
                             visible.surfaces[i]);
            last = first;
        }
    }
    clv_view_free(view);
    clv_level_free(level);
}

/* ---- saving ---- */

static file_bytes with_tail(file_bytes file) {
    const uint32_t list[] = {'B' | 'S' << 8 | 'P' << 16 | 'X' << 24,
                             1,
                             'R' | 'G' << 8 | 'B' << 16 | 'L' << 24,
                             'I' | 'G' << 8 | 'H' << 16 | 'T' << 24,
                             'I' | 'N' << 8 | 'G' << 16,
                             0,
                             0,
                             0,
                             (uint32_t)file.size + 40,
                             4,
                             0xabcdef01};
    clv_bytes bytes = {0};
    clv_bytes_append(test_arena(), &bytes, file.data, file.size);
    clv_bytes_append(test_arena(), &bytes, list, sizeof list);
    clv_bytes_append(test_arena(), &bytes, "tail", 4);
    return (file_bytes){bytes.at, bytes.count};
}

static void saving_gives_the_file_back(void **state) {
    q3_file file = q3_sample();
    file.lumps[Q3_VISIBILITY].at[15] = 0x55; /* in a row's padding */
    for (int turn = 0; turn < 3; turn++) {
        if (turn == 2) file.lumps[Q3_VISIBILITY].count = 0;
        const file_bytes bytes = turn == 1 ? with_tail(q3_bytes(&file)) : q3_bytes(&file);
        clv_level *level = load_bytes(bytes);
        assert_same_bytes(saved_bytes(level), bytes);
        clv_level_free(level);
    }
}

static void a_new_pvs_is_saved_and_all_else_is_kept(void **state) {
    for (int had_one = 0; had_one < 2; had_one++) {
        q3_file file = q3_sample();
        if (!had_one) file.lumps[Q3_VISIBILITY].count = 0;
        clv_level *level = load_bytes(with_tail(q3_bytes(&file)));
        uint8_t rows[] = {1, 2, 4};
        level->pvs = (clv_bytes){rows, 3, 0};
        for (uint32_t leaf = 1; leaf <= 3; leaf++) level->leaves.at[leaf].pvs_row = leaf - 1;
        file.lumps[Q3_VISIBILITY].count = 0;
        q3_visibility(&file, 3, 0);
        const file_bytes saved = saved_bytes(level), expected = with_tail(q3_bytes(&file));
        assert_int_equal(saved.size, expected.size);
        assert_memory_equal(saved.data + saved.size - 48, expected.data + saved.size - 48, 48);
        for (uint32_t lump = 0; lump < Q3_LUMPS; lump++) {
            const uint32_t *extent = (const uint32_t *)saved.data + 2 + (size_t)2 * lump;
            assert_same_bytes((file_bytes){saved.data + extent[0], extent[1]},
                              (file_bytes){file.lumps[lump].at, file.lumps[lump].count});
        }
        clv_level_free(level);
    }
}

/* ---- damage ---- */

static void assert_refused(file_bytes bytes, const char *message) {
    clv_error error;
    assert_null(clv_level_load_memory(bytes.data, bytes.size, "bad.bsp", &error));
    assert_int_equal(error.code, CLV_ERROR_INPUT);
    assert_contains(error.message, "bad.bsp");
    assert_contains(error.message, message);
}

static void damage_is_named(void **state) {
    static const struct {
        uint32_t lump, record, word;
        int32_t value;
        const char *message;
    } cases[] = {
        {Q3_PLANES, 2, 0, 0x7fc00000, "plane 2 has an impossible normal"},
        {Q3_NODES, 1, 0, 9999, "node 1 names a plane"},
        {Q3_NODES, 1, 1, -9999, "node 1 has a child"},
        {Q3_NODES, 6, 1, 0, "node 0 is its own ancestor"},
        {Q3_LEAVES, 2, 0, 9999, "leaf 2 is in a cluster"},
        {Q3_LEAVES, 2, 0, 3, "a row for each cluster"},
        {Q3_LEAVES, 2, 9, 9999, "leaf 2 has surfaces"},
        {Q3_LEAVES, 2, 11, -1, "leaf 2 has brushes"},
        {Q3_LEAF_SURFACES, 3, 0, 11, "leaf surface 3"},
        {Q3_LEAF_BRUSHES, 3, 0, 10, "leaf brush 3"},
        {Q3_MODELS, 1, 6, 0, "model 1 has surfaces"},
        {Q3_MODELS, 1, 9, 2, "model 1 has brushes"},
        {Q3_BRUSHES, 1, 1, 9999, "brush 1 has sides"},
        {Q3_BRUSHES, 1, 2, 7, "brush 1 has sides or a shader"},
        {Q3_SIDES, 5, 0, -1, "brush side 5 names a plane"},
        {Q3_SIDES, 5, 1, 7, "brush side 5 names a plane or a texture"},
        {Q3_VERTICES, 7, 1, 0x7f800000, "vertex 7 is not a position"},
        {Q3_INDEXES, 7, 0, 4, "surface 1 has an index"},
        {Q3_FOGS, 0, 16, 10, "fog 0 has a brush"},
        {Q3_FOGS, 0, 17, 6, "fog 0 has a brush or a side"},
        {Q3_SURFACES, 2, 0, 7, "surface 2 names a shader"},
        {Q3_SURFACES, 2, Q3_SURFACE_KIND, 5, "surface 2 is of no known kind"},
        {Q3_SURFACES, 2, 4, 9999, "surface 2 has vertices"},
        {Q3_SURFACES, 2, 6, 5, "surface 2 has triangles"},
        {Q3_SURFACES, FIRST_RIDGE, Q3_SURFACE_WIDTH, 2, "surface 6 is a patch whose sizes"},
        {Q3_SURFACES, FIRST_RIDGE, Q3_SURFACE_WIDTH, 5, "surface 6 has control points"},
        {Q3_VISIBILITY, 0, 1, 9, "a row for each cluster"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const q3_file file = q3_sample();
        q3_record(&file, cases[i].lump, cases[i].record)[cases[i].word] = cases[i].value;
        assert_refused(q3_bytes(&file), cases[i].message);
    }
    q3_file file = q3_sample();
    const file_bytes whole = q3_bytes(&file);
    for (size_t size = 4; size + 4 < whole.size; size += 1 + size / 8)
        assert_refused((file_bytes){whole.data, size}, "cut off");
    whole.data[4] = 47;
    assert_refused(whole, "another version");
    file.lumps[Q3_LIGHTMAPS].count--;
    assert_refused(q3_bytes(&file), "not a whole number of pages");
}

static void a_small_file_cannot_ask_for_any_number_of_triangles(void **state) {
    q3_file file = q3_sample();
    for (int i = 0; i < 3 * 10000; i++)
        clv_bytes_append(test_arena(), &file.lumps[Q3_INDEXES], &(int32_t){i % 3}, 4);
    for (uint32_t i = 0; i < 100; i++) {
        const uint32_t quad =
            q3_quad(&file, (const clv_vec[]){V(0, 0, 0), V(0, 1, 0), V(1, 1, 0), V(1, 0, 0)}, 0);
        memcpy(q3_record(&file, Q3_SURFACES, quad) + 5, (const int32_t[]){0, 3 * 10000}, 8);
    }
    assert_refused(q3_bytes(&file), "past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_described),
        cmocka_unit_test(a_surface_keeps_its_vertices_and_a_flare_its_place),
        cmocka_unit_test(a_face_has_its_part_of_a_page_for_a_lightmap),
        cmocka_unit_test(external_and_deluxe_pages_are_told_from_their_use),
        cmocka_unit_test(the_grid_lights_points_and_skips_those_in_walls),
        cmocka_unit_test(brushes_say_what_is_at_a_point),
        cmocka_unit_test(an_area_with_no_entity_is_outside_and_a_veil_is_not),
        cmocka_unit_test(a_portal_whose_leaf_is_in_no_area_still_joins_its_sides),
        cmocka_unit_test(the_world_is_as_large_as_its_brushes_and_a_model_may_be_thin),
        cmocka_unit_test(a_file_may_use_its_leaf_0),
        cmocka_unit_test(a_view_culls_by_the_pvs_the_frustum_and_doors),
        cmocka_unit_test(surfaces_come_once_each_at_their_nearest_leaf),
        cmocka_unit_test(saving_gives_the_file_back),
        cmocka_unit_test(a_new_pvs_is_saved_and_all_else_is_kept),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_small_file_cannot_ask_for_any_number_of_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
