/* Where light stops, and where it must not. */
#include "geometry/winding.h"
#include "support/lit_maps.h"

#define EVEN "light=200,delay=3,_anglescale=0" /* a byte of 100 wherever it is seen */

/* From 250 up, a slab 128 up that ends at x = 40 shades the floor to x = 81.6. */
static double under_slab(const char *classname, const char *keys, const char *texture,
                         const char *lamp_keys) {
    map *source = lit_room("wall", "");
    add_entity(source, classname);
    add_keys(source, keys);
    add_box(source, V(-40, -40, 120), V(40, 40, 128), texture);
    add_light(source, V(0, 0, 250), EVEN);
    add_keys(source, lamp_keys);
    const clv_level *level = compile_room(source);
    assert_near(floor_light(level, 96, 0), 100, 0);
    const double light = floor_light(level, 80, 0);
    map_free(source);
    return light;
}

static void keys_decide_what_casts_a_shadow(void **state) {
    assert_near(under_slab("func_group", "", "wall", ""), 0, 0);
    assert_near(under_slab("func_detail", "", "wall", ""), 0, 0);
    assert_near(under_slab("func_detail", "_shadow=-1", "wall", ""), 100, 0);
    assert_near(under_slab("func_detail_illusionary", "", "wall", ""), 100, 0);
    assert_near(under_slab("func_detail_illusionary", "_shadow=1", "wall", ""), 0, 0);
    assert_near(under_slab("func_wall", "", "wall", ""), 100, 0);
    assert_near(under_slab("func_wall", "_shadow=1", "wall", ""), 0, 0);
    assert_near(under_slab("func_wall", "_shadow=1", "skip", ""), 0, 0);
    assert_near(under_slab("func_wall", "_shadowself=1", "wall", ""), 100, 0);
    assert_near(under_slab("func_wall", "_shadowworldonly=1", "wall", ""), 0, 0);
    assert_near(under_slab("func_wall", "_object_channel_mask=2", "wall", ""), 100, 0);
    assert_near(under_slab("func_wall", "_object_channel_mask=2", "wall", "_shadow_channel_mask=3"), 0, 0);
}

/* The shadow ends at x = 68, three quarters across the luxel at x = 64. */
static void supersampling_gives_the_share_of_a_luxel_that_is_lit(void **state) {
    const struct {
        uint32_t supersample, soften;
        double at_64, at_80;
    } cases[] = {{1, 0, 0, 100}, {4, 0, 25, 100}, {4, 4, 50, 75}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("sky1", "_sunlight=200");
        source->options.light.supersample = cases[i].supersample;
        source->options.light.soften = cases[i].soften;
        add_box(source, V(-256, -256, 120), V(68, 256, 128), "wall");
        const clv_level *level = compile_room(source);
        assert_near(floor_light(level, 64, 0), cases[i].at_64, 0);
        assert_near(floor_light(level, 80, 0), cases[i].at_80, 0);
        map_free(source);
    }
}

static void light_passes_through_the_holes_of_a_fence(void **state) {
    map *source = lit_room("sky1", "_sunlight=200");
    add_entity(source, "func_detail_fence");
    add_box(source, V(-128, -128, 120), V(128, 128, 128), "{bars");
    clv_level *level = compile_room(source);
    static uint8_t pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++) pixels[i] = (i + 8) % 64 < 32 ? 255 : 1; /* open from x = -8 to 24 */
    CLV_EACH (clv_material, material, level->materials)
        if (*material->name == '{')
            material->texture = (clv_texture){64, 64, {pixels, pixels, pixels, pixels}, NULL};
    const char *path = scratch_path("fence.bsp");
    assert_true(clv_level_save(level, path, NULL) && clv_light_file(path, &source->options, NULL));
    level = clv_level_load(path, NULL);
    for (int x = -64; x < 64; x += 16) assert_near(floor_light(level, x, 0), (x + 72) % 64 < 32 ? 100 : 0, 0);
    clv_level_free(level);
    map_free(source);
}

static void shadows_agree_with_a_search_of_every_face(void **state) {
    uint64_t seed = 41;
    int counts[2] = {0};
    for (int trial = 0; trial < 6; trial++) {
        map *source = lit_room("wall", "");
        add_entity(source, "func_detail");
        for (int i = 0; i < 14; i++) {
            const frame turn = random_frame(&seed, random_point(&seed, V(-200, -200, 90), V(200, 200, 150)));
            add_shape(source, shape_in_frame(&turn, box_shape(V(-40, -20, -4), V(40, 20, 4))), "plank");
        }
        const clv_vec lamp = random_point(&seed, V(-200, -200, 210), V(200, 200, 250));
        add_light(source, lamp, EVEN);
        const clv_level *level = compile(source);
        for (int x = -240; x <= 240; x += 32) {
            for (int y = -240; y <= 240; y += 32) {
                const clv_vec way = clv_sub(lamp, V(x, y, 1));
                double wide = 0, narrow = 0;
                first_face(level, V(x, y, 1), clv_unit(way), -0.05, &wide);
                first_face(level, V(x, y, 1), clv_unit(way), 0.05, &narrow);
                const bool lit = narrow > clv_length(way);
                if (lit != (wide > clv_length(way))) continue; /* it grazes an edge */
                assert_near(floor_light(level, x, y), lit ? 100 : 0, 0);
                counts[lit]++;
            }
        }
        map_free(source);
    }
    assert_true(counts[0] > 200 && counts[1] > 200);
}

/* Thin and thick, on the luxels' grid and off it, cutting the floor and standing on it. */
static void no_light_passes_a_wall_or_a_door(void **state) {
    const char *const classes[] = {"func_group", "func_detail", "func_detail_wall", "func_door"};
    const double sides[][2] = {{0, 16}, {5, 9}, {-2, 2}, {15, 16}, {3, 37}};
    for (size_t i = 0; i < 4 * CLV_COUNT_OF(sides); i++) {
        const double *x = sides[i / 4];
        map *source = map_new();
        source->options.light = (clv_light_options){
            .enabled = true, .supersample = i % 3 ? 4 : 1, .bounces = (int32_t)(i % 3 == 2)};
        add_room(source, V(-96, -48, 0), V(96, 48, 96));
        add_entity(source, classes[i % 4]);
        add_keys(source, "_shadow=1");
        add_box(source, V(x[0], -48, 0), V(x[1], 48, 96), "wall");
        add_light(source, V(-48, 0, 48), EVEN);
        add_point(source, "info_player_start", V(70, 0, 48));
        const clv_level *level = compile(source);
        for (int step = 0; step < 24; step++) {
            const double beyond = x[1] + 0.1 + step;
            assert_near(floor_light(level, beyond, 2 * step - 47), 0, 0);
            assert_near(light_at(level, V(beyond, 48, 4 * step + 1), V(0, -1, 0), 0, GREY), 0, 0);
        }
        assert_true(floor_light(level, -32, 0) >= 100);
        map_free(source);
    }
}

static void no_rim_is_dark_where_luxels_fall_in_solid(void **state) {
    const char *const classes[] = {"func_group", "func_detail_wall", "func_wall"};
    for (int i = 0; i < 6; i++) {
        map *source = lit_room("wall", "");
        source->options.light.supersample = i < 3 ? 1 : 4;
        add_entity(source, classes[i % 3]);
        add_keys(source, "_shadow=1");
        const frame turn = {{V(0.8, 0.6, 0), V(-0.6, 0.8, 0), UP}, V(3, 5, 0)};
        add_shape(source, shape_in_frame(&turn, box_shape(V(-40, -100, 0), V(40, 100, 64))), "block");
        add_light(source, in_frame(&turn, V(150, 0, 100)), EVEN);
        const clv_level *level = compile_room(source);
        for (int along = -64; along <= 64; along += 5) {
            const clv_vec foot = in_frame(&turn, V(40.1, along, 0));
            assert_near(floor_light(level, foot.x, foot.y), 100, 0);
            assert_near(floor_light(level, 255.9, along), 100, 0);
        }
        map_free(source);
    }
}

/* The greatest difference between two faces at any point of an edge that they share. */
static double worst_seam(const clv_level *level, double least_cosine, int *shared) {
    double worst = 0;
    for (uint32_t a = 0; a < level->faces.count; a++) {
        const clv_face *face = &level->faces.at[a];
        const clv_vec normal = clv_widen(clv_level_face(level, a).normal);
        for (uint32_t b = 0; b < a; b++) {
            const clv_face *other = &level->faces.at[b];
            if (clv_dot(normal, clv_widen(clv_level_face(level, b).normal)) < least_cosine) continue;
            for (uint32_t i = 0; i < face->corners.count * other->corners.count; i++) {
                const uint32_t corner = i % face->corners.count;
                const uint32_t theirs = i / face->corners.count;
                if (clv_corner_vertex(level, face, corner) !=
                        clv_corner_vertex(level, other, clv_next(theirs, other->corners.count)) ||
                    clv_corner_vertex(level, face, clv_next(corner, face->corners.count)) !=
                        clv_corner_vertex(level, other, theirs))
                    continue;
                const clv_vec from = clv_widen(clv_face_vertex(level, face, corner)),
                              to =
                                  clv_widen(clv_face_vertex(level, face, (corner + 1) % face->corners.count));
                for (int step = 1; step < 8; step++) {
                    const clv_vec point = clv_along(from, clv_sub(to, from), step / 8.0);
                    worst = fmax(worst, fabs(face_light(level, a, point, 0, GREY) -
                                             face_light(level, b, point, 0, GREY)));
                }
                ++*shared;
            }
        }
    }
    return worst;
}

/* Its side meets the wall at a sharp angle, and the luxel in that corner is in shadow. */
static void a_low_platform_does_not_darken_the_wall_above_it(void **state) {
    map *source = lit_room("wall", "");
    const frame turn = {{V(M_SQRT1_2, M_SQRT1_2, 0), V(-M_SQRT1_2, M_SQRT1_2, 0), UP}, V(-256, 0, 0)};
    add_shape(source, shape_in_frame(&turn, box_shape(V(-120, -120, 0), V(120, 0, 8))), "wall");
    add_light(source, V(-200, -100, 100), EVEN);
    const clv_level *level = compile_room(source);
    for (int y = -31; y < 32; y += 2)
        assert_near(light_at(level, V(-256, y, 16), V(1, 0, 0), 0, GREY), 100, 0);
    map_free(source);
}

static void coplanar_faces_have_no_seam_sealed_or_not(void **state) {
    for (int i = 0; i < 4; i++) {
        map *source = map_new();
        source->options.allow_leaks = true;
        source->options.light = (clv_light_options){
            .enabled = true, .supersample = i < 2 ? 1 : 4, .bounces = i / 2, .dirt = i >= 2};
        if (i % 2) add_room(source, V(-200, -200, -8), V(200, 200, 200));
        const frame turn = {{V(0.8, 0.6, 0), V(-0.6, 0.8, 0), UP}, V(0, 0, 0)};
        for (int plank = -3; plank < 3; plank++)
            add_shape(source,
                      shape_in_frame(&turn, box_shape(V(37 * plank, -120, -8), V(37 * plank + 37, 120, 0))),
                      plank % 2 ? "oak" : "ash");
        add_entity(source, "func_detail");
        add_box(source, V(-20, -20, 40), V(20, 20, 48), "shelf");
        add_light(source, V(30, 10, 90), "");
        int shared = 0;
        assert_near(worst_seam(compile(source), 0.999, &shared), 0, 1);
        assert_true(shared >= 5);
        map_free(source);
    }
}

static void smoothed_faces_have_no_seam(void **state) {
    double seams[2];
    for (int smooth = 0; smooth < 2; smooth++) {
        map *source = map_new();
        source->options.light.enabled = source->options.allow_leaks = true;
        add_entity(source, "func_detail");
        add_keys(source, smooth ? "_phong=1" : "_phong=0");
        for (int side = 0; side < 4; side++) { /* four bars make an eight-sided column */
            const double angle = side * M_PI / 4, half = 96 * tan(M_PI / 8);
            const frame turn = {{V(cos(angle), sin(angle), 0), V(-sin(angle), cos(angle), 0), UP},
                                V(0, 0, 0)};
            add_shape(source, shape_in_frame(&turn, box_shape(V(-96, -half, 0), V(96, half, 64))), "column");
        }
        for (int side = 0; side < 2; side++)
            add_light(source, V(side ? 900 : -900, 0, 32), "light=200,delay=3,_anglescale=1");
        int shared = 0;
        seams[smooth] = worst_seam(compile(source), 0.7, &shared);
        assert_true(shared >= 8);
        map_free(source);
    }
    assert_true(seams[0] > 60);
    assert_near(seams[1], 0, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_decide_what_casts_a_shadow),
        cmocka_unit_test(supersampling_gives_the_share_of_a_luxel_that_is_lit),
        cmocka_unit_test(light_passes_through_the_holes_of_a_fence),
        cmocka_unit_test(shadows_agree_with_a_search_of_every_face),
        cmocka_unit_test(no_light_passes_a_wall_or_a_door),
        cmocka_unit_test(no_rim_is_dark_where_luxels_fall_in_solid),
        cmocka_unit_test(a_low_platform_does_not_darken_the_wall_above_it),
        cmocka_unit_test(coplanar_faces_have_no_seam_sealed_or_not),
        cmocka_unit_test(smoothed_faces_have_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
