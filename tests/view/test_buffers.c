/* The public buffers. Rays that know only those are held to the level's own planes, axes and samples. */
#include "support/allocations.h"
#include "support/corridor.h"
#include "support/oracles.h"
#include "support/quake3_files.h"
#include "view/buffer_rays.h"
#include "view/cameras.h"

static clv_buffers *buffers_of(const clv_level *level, bool hdr) {
    clv_buffer_options options = clv_buffer_defaults();
    options.hdr = hdr;
    clv_error error;
    clv_buffers *buffers = clv_buffers_create(level, &options, &error);
    if (!buffers) fail_msg("%s", error.message);
    return buffers;
}

static double along(const float axis[4], clv_vec point) {
    return axis[0] * point.x + axis[1] * point.y + axis[2] * point.z + axis[3];
}

static clv_vec light_of_face(const clv_level *level, uint32_t face, clv_vec point,
                             const clv_atmosphere *atmosphere, bool hdr) {
    const clv_lightmap *map = &level->lightmaps.at[face];
    const double x = along(map->axes[0], point) - map->first[0],
                 y = along(map->axes[1], point) - map->first[1];
    clv_vec sum = V(0, 0, 0);
    for (uint32_t i = 0; i < (uint32_t)map->width * map->height; i++) {
        const uint32_t column = i % map->width, row = i / map->width;
        const double weight = fmax(1 - fabs(x - column), 0) * fmax(1 - fabs(y - row), 0);
        clv_vec luxel = V(0, 0, 0);
        for (uint32_t layer = 0; weight > 0 && layer < clv_level_face(level, face).style_count; layer++) {
            const size_t sample = map->first_sample + layer * map->width * map->height + i;
            uint8_t rgb[3];
            clv_sample_bytes(level, sample, rgb);
            luxel = clv_along(luxel,
                              hdr ? clv_widen(clv_sample_colour(level, sample))
                                  : clv_scale(V(rgb[0], rgb[1], rgb[2]), 1.0 / 128),
                              atmosphere->styles[map->styles[layer]]);
        }
        for (int c = 0; c < 3; c++)
            sum.at[c] += weight * (hdr ? luxel.at[c] : fmin(luxel.at[c], 255.0 / 128));
    }
    return sum;
}

/* Returns how many of the points had a lightmap. */
static uint32_t check_against_faces(const clv_level *level, bool hdr, uint64_t seed) {
    clv_buffers *buffers = buffers_of(level, hdr);
    assert_int_equal(buffers->light.is_hdr, hdr);
    clv_view *view = clv_view_create(level, NULL);
    clv_atmosphere atmosphere = clv_level_atmosphere(level);
    uint32_t lit = 0;
    for (int trial = 0; trial < 6; trial++) {
        clv_camera camera = random_camera_of(ROLLED, level, &seed).camera;
        camera.near_plane = camera.far_plane = 0;
        camera.skip_pvs = level->dialect != CLV_DIALECT_QUAKE; /* the corridor's is made up */
        for (int style = 0; style < CLV_LIGHT_STYLES; style++)
            atmosphere.styles[style] = (float)uniform(&seed, 0, 1.5);
        const clv_visible visible = clv_view_update(view, &camera);
        const uploads frame = upload_frame(buffers, &visible, &atmosphere);
        for (int i = 0; i < 25; i++) {
            const clv_sweep ray =
                clv_camera_ray(&camera, (float)uniform(&seed, 0, 1), (float)uniform(&seed, 0, 1), 1000);
            const clv_vec from = clv_widen(ray.from), way = clv_unit(clv_sub(clv_widen(ray.to), from));
            double distance = 0;
            const uint32_t face = first_face(level, from, way, 0, &distance);
            const clv_face_info info = clv_level_face(level, face);
            const clv_texture_info texture = clv_level_texture(level, info.texture);
            if (face == CLV_NONE || texture.flags & CLV_TEXTURE_HIDDEN) continue;
            const buffer_sample got = sample_along(&frame, from, way);
            assert_near(got.distance, distance, 0.01);
            assert_near(clv_distance(got.normal, clv_widen(info.normal)), 0, 1e-4);
            if (texture.flags & CLV_TEXTURE_RANDOM_TILES) continue;
            assert_string_equal(buffers->materials[got.material].name, texture.name);
            if (texture.surface != CLV_SURFACE_WALL || texture.flags & CLV_TEXTURE_WARPED ||
                texture.transparency > 0)
                continue;
            const clv_vec point = clv_along(from, way, distance);
            const clv_mapping *mapping = &level->mappings.at[level->faces.at[face].mapping];
            assert_near(remainder(got.s - along(mapping->axes[0], point) / texture.width, 1), 0, 1e-3);
            assert_near(remainder(got.t - along(mapping->axes[1], point) / texture.height, 1), 0, 1e-3);
            if (!info.light_width) continue;
            assert_near(clv_distance(got.light, light_of_face(level, face, point, &atmosphere, hdr)), 0,
                        hdr ? 0.03 : 0.01);
            lit += info.style_count > 0;
        }
    }
    clv_view_free(view);
    clv_buffers_free(buffers);
    return lit;
}

static map *room_with_styles(void) {
    map *source = map_with_room();
    add_box(source, V(-40, -90, 0), V(30, -20, 100), "+0panel");
    add_box(source, V(100, 100, 0), V(130, 130, 30), "+1panel");
    add_box(source, V(100, -130, 0), V(130, -100, 30), "+apanel");
    for (int i = 0; i < 3; i++) {
        add_point(source, "light", V(150 * i - 150, 60, 150));
        add_text(source, "\"light\" \"400\"\n\"style\" \"%d\"\n\"_color\" \"1 0.%d 0.2\"\n", 2 * i, 3 * i);
    }
    source->options.light.enabled = true;
    return source;
}

static void quakes_levels_are_sampled_as_their_faces_are(void **state) {
    clv_compile_options options = clv_compile_defaults();
    options.light.bounces = 0;
    clv_level *sample = clv_compile(SAMPLE_MAP, &options, NULL);
    assert_true(check_against_faces(sample, false, 30) > 60);
    clv_level_free(sample);
    map *source = room_with_styles();
    source->options.light.hdr = true;
    source->options.light.luxel_size = 11;
    const clv_level *level = compile_room(source);
    assert_true(check_against_faces(level, true, 31) > 100);
    assert_true(check_against_faces(level, false, 32) > 100);
    map_free(source);
}

static void so_are_half_lifes_and_quake_2s(void **state) {
    for (clv_dialect dialect = CLV_DIALECT_HALF_LIFE; dialect <= CLV_DIALECT_QUAKE2; dialect++) {
        clv_level *level = load_bytes(corridor_file((corridor_form){dialect, .no_pvs = true}));
        assert_true(check_against_faces(level, false, 33) > 40);
        clv_level_free(level);
    }
}

/* Of five squares in a row, four have a page each. A page's red is its column, and its green its row. */
static void quake_3s_pages_and_vertices_light_their_own_surfaces(void **state) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_room(&file, V(-400, -200, -50), V(400, 200, 200), q3_shader(&file, "room", 0, Q3_SOLID));
    const uint32_t plain = q3_shader(&file, "plain", 0, Q3_SOLID),
                   hidden = q3_shader(&file, "caulk", Q3_NO_DRAW, Q3_SOLID);
    for (int i = 0; i < 6; i++) {
        const double x = 128.0 * i - 384;
        const uint32_t quad =
            q3_quad(&file, (const clv_vec[]){V(x, 0, 0), V(x, 128, 0), V(x + 128, 128, 0), V(x + 128, 0, 0)},
                    i < 5 ? plain : hidden);
        const int32_t page = i < 4 ? (int32_t)q3_page(&file, (uint8_t)(10 * i + 5)) : -1;
        if (i < 4) q3_record(&file, Q3_SURFACES, quad)[Q3_SURFACE_PAGE] = page;
    }
    q3_end_world(&file, V(-400, -200, -50), V(400, 200, 200), 1, NULL);
    clv_level *level = load_bytes(q3_bytes(&file));
    clv_buffers *buffers = buffers_of(level, false);
    clv_view *view = clv_view_create(level, NULL);
    const clv_visible visible = clv_view_update(view, &(clv_camera){{0, 0, 100}, .skip_frustum = true});
    const uploads frame = upload_frame(buffers, &visible, NULL);
    const double scale = 1.0 / clv_level_conventions(level).full_light;
    clv_vertex own[4];
    clv_draw_surface_mesh(level, 6 + 4, own, (uint32_t[6]){0});
    for (int i = 0; i < 6; i++) {
        const buffer_sample got = sample_along(&frame, V(128.0 * i - 384 + 20.5, 40.5, 100), V(0, 0, -1));
        assert_string_equal(buffers->materials[got.material].name, i < 5 ? "plain" : "room");
        if (i == 5) continue;
        assert_near(got.s, 20.5 / 128, 1e-5);
        assert_near(got.t, 40.5 / 128, 1e-5);
        const clv_vec stored =
            i < 4 ? V(20, 40, 10 * i + 5) : V(own->colour[0], own->colour[1], own->colour[2]);
        for (int c = 0; c < 3; c++) assert_near(got.light.at[c], fmin(stored.at[c] * scale, 1), 0.01);
    }
    clv_view_free(view);
    clv_buffers_free(buffers);
    clv_level_free(level);
}

static void the_tables_fit_together_and_outlive_the_level(void **state) {
    clv_level *level = compile_sample();
    clv_buffers *buffers = buffers_of(level, false);
    for (uint32_t i = 0; i < level->materials.count; i++) {
        const clv_buffer_material *material = &buffers->materials[i];
        const size_t texels = (size_t)material->picture.width * material->picture.height;
        uint8_t *rgba = CLV_ALLOC(test_arena(), uint8_t, 4 * texels);
        bool *glows = CLV_ALLOC(test_arena(), bool, texels);
        clv_texture_pixels(level, i, NULL, rgba);
        clv_texture_glow(level, i, glows);
        assert_memory_equal(material->picture.rgba, rgba, 4 * texels);
        for (size_t j = 0; j < texels && material->surface != CLV_SURFACE_SKY; j++)
            assert_int_equal(material->glow ? material->glow[j] : 0, 255 * glows[j]);
    }
    for (uint32_t face = 0; face < buffers->face_count; face++)
        assert_int_equal(buffers->batches[buffers->faces[face].batch].model, clv_model_of_face(level, face));
    clv_level_free(level);
    uint32_t batch = 0, index = 0;
    for (uint32_t model = 0; model < buffers->model_count; model++) {
        if (buffers->models[model].batch_count) assert_int_equal(buffers->models[model].first_batch, batch);
        for (uint32_t i = 0; i < buffers->models[model].batch_count; i++, batch++) {
            const clv_buffer_batch *own = &buffers->batches[batch];
            assert_int_equal(own->first_index, index);
            for (; index < own->first_index + own->index_count; index++) {
                assert_true(buffers->indices[index] < buffers->vertex_count);
                const clv_buffer_vertex *vertex = &buffers->vertices[buffers->indices[index]];
                assert_true(vertex->model == model && vertex->material == own->material &&
                            *buffers->materials[own->material].name);
                assert_int_equal(vertex->layer_count ? vertex->light_page : CLV_NONE, own->light_page);
            }
        }
    }
    assert_true(batch == buffers->batch_count && index == buffers->index_count &&
                sizeof(clv_buffer_vertex) == 64);
    clv_buffers_free(buffers);
}

static void a_frames_calls_allocate_nothing_and_take_any_input(void **state) {
    map *source = room_with_styles();
    const clv_level *level = compile_room(source);
    clv_buffers *buffers = buffers_of(level, false);
    clv_atmosphere before = clv_level_atmosphere(level), now = before;
    now.styles[2] = 0.75f;
    now.styles[4] = NAN;
    uploads kept = upload_frame(buffers, &(clv_visible){0}, &before);
    const uploads old = upload_frame(buffers, &(clv_visible){0}, &before),
                  fresh = upload_frame(buffers, &(clv_visible){0}, &now);
    uint32_t *faces = CLV_ZEROED(test_arena(), uint32_t, 10000), panel = 0;
    faces[1] = CLV_NONE;
    while (strcmp(buffers->materials[panel].name, "+0panel") != 0) panel++;

    count_allocations();
    const uint32_t width = buffers->light.width;
    const clv_luxel_rect part = clv_buffers_mix_light(buffers, 0, &now, &before, kept.light);
    assert_memory_equal(kept.light, fresh.light, (size_t)4 * width * buffers->light.height);
    uint32_t changed = 0;
    for (size_t i = 0; i < (size_t)width * buffers->light.height; i++) {
        if (memcmp(old.light + 4 * i, fresh.light + 4 * i, 3) == 0) continue;
        assert_true(i % width - part.x < part.width && i / width - part.y < part.height);
        changed++;
    }
    assert_true(changed > 100);
    assert_int_equal(clv_buffers_mix_light(buffers, 0, &now, &now, kept.light).width, 0);
    assert_int_equal(clv_buffers_mix_light(buffers, 99, &now, NULL, kept.light).width, 0);

    const clv_selection repeated = clv_buffers_select(buffers, faces, 10000, kept.indices, kept.batches);
    assert_true(repeated.batch_count == 1 && repeated.index_count <= buffers->index_count);

    assert_string_equal(buffers->materials[clv_buffers_frame(buffers, panel, 0.3, false)].name, "+1panel");
    assert_string_equal(buffers->materials[clv_buffers_frame(buffers, panel, 0.5, false)].name, "+0panel");
    assert_string_equal(buffers->materials[clv_buffers_frame(buffers, panel, 0.3, true)].name, "+apanel");
    assert_int_equal(clv_buffers_frame(buffers, panel, NAN, false), panel);
    assert_int_equal(clv_buffers_frame(buffers, CLV_NONE, 0, false), buffers->material_count - 1);
    assert_int_equal(count_allocations(), 0);
    clv_buffers_free(buffers);
    map_free(source);
}

static void a_script_gives_its_wall_and_its_blend(void **state) {
    static const uint8_t shine[4] = {9, 9, 9, 255}, wall[8] = {200, 100, 50, 255};
    const clv_look_stage stages[] = {{(uint32_t[]){0}, 1, .source = CLV_BLEND_SRC_ALPHA,
                                      .destination = CLV_BLEND_ONE, .tcgen = CLV_TCGEN_ENVIRONMENT},
                                     {(uint32_t[]){1}, 1, .source = CLV_BLEND_DST_COLOUR}};
    const clv_shader shader = {stages, .stage_count = 2};
    const clv_looks looks = {(clv_bitmap[]){{1, 1, shine}, {2, 1, wall}}, 2,
                             (clv_look[]){{CLV_NONE, .shader = &shader}}, .texture_count = 1};
    const q3_file file = q3_sample();
    clv_level *level = load_bytes(q3_bytes(&file));
    clv_buffers *buffers = clv_buffers_create(level, &(clv_buffer_options){.looks = &looks}, NULL);
    const clv_buffer_material *material = buffers->materials;
    assert_true(material->shader == &shader && material->is_unlit && material->picture.width == 2);
    assert_true(material->source == CLV_BLEND_SRC_ALPHA && material->destination == CLV_BLEND_ONE);
    assert_memory_equal(material->picture.rgba, wall, sizeof wall);
    clv_buffers_free(buffers);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quakes_levels_are_sampled_as_their_faces_are),
        cmocka_unit_test(so_are_half_lifes_and_quake_2s),
        cmocka_unit_test(quake_3s_pages_and_vertices_light_their_own_surfaces),
        cmocka_unit_test(the_tables_fit_together_and_outlive_the_level),
        cmocka_unit_test(a_frames_calls_allocate_nothing_and_take_any_input),
        cmocka_unit_test(a_script_gives_its_wall_and_its_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
