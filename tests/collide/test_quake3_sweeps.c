/* Sweeps in Quake 3 levels, against oracles that know only the solids' corners. */
#include "leaves/outlines.h"
#include "support/oracles.h"
#include "support/quake3_files.h"
#include "support/solids.h"

static const char *texture_of(const clv_level *level, const clv_hit *hit) {
    return clv_level_texture(level, hit->texture).name;
}

static q3_file begin(void) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    return file;
}

static clv_level *finish(q3_file *file) {
    if (!q3_count(file, Q3_MODELS)) q3_end_world(file, V(-512, -512, -512), V(512, 512, 512), 4, NULL);
    return load_bytes(q3_bytes(file));
}

static shape random_solid(uint64_t *seed, int kind) {
    const clv_vec half = random_point(seed, V(8, 8, 8), V(80, 80, 80));
    const frame turn = random_frame(seed, random_point(seed, V(-200, -200, -200), V(200, 200, 200)));
    return shape_in_frame(&turn, (kind % 2 ? box_shape : ramp_shape)(clv_scale(half, -1), half));
}

/* Returns how many of them hit. */
static int sweep_at_random(const clv_level *level, clv_sweep form, const blob *solids, int count,
                           uint64_t *seed, bool boxes, bool others) {
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        clv_sweep sweep = random_sweep(seed, i, V(-250, -250, -250), V(250, 250, 250));
        if (!(sweep.radius == 0 && sweep.box.max.x > sweep.box.min.x ? boxes : others)) continue;
        sweep.mask = form.mask;
        sweep.model = form.model;
        sweep.pose = form.pose;
        const clv_hit hit = clv_sweep_box(level, &sweep);
        const blob moving = blob_of_sweep(&sweep);
        hits += check_hit(&hit, &moving, clv_sub(clv_widen(sweep.to), clv_widen(sweep.from)), solids, count,
                          CLV_SWEEP_GAP) >= 0;
    }
    return hits;
}

static void shapes_stop_at_the_brushes_of_the_world_and_of_a_model(void **state) {
    enum { SOLIDS = 8 };
    uint64_t seed = 1;
    q3_file file = begin();
    const uint32_t wall = q3_shader(&file, "wall", 0, Q3_SOLID),
                   water = q3_shader(&file, "water", 0, Q3_WATER);
    const clv_pose pose = random_pose(&seed, 32);
    blob solids[2][SOLIDS];
    for (int model = 0; model < 2; model++) {
        for (int i = 0; i < SOLIDS; i++) {
            const shape solid = random_solid(&seed, i);
            q3_brush(&file, solid, wall);
            q3_brush(&file, random_solid(&seed, i), water);
            solids[model][i] = model ? blob_posed(blob_of_shape(&solid), &pose) : blob_of_shape(&solid);
        }
        if (!model) q3_end_world(&file, V(-512, -512, -512), V(512, 512, 512), 4, NULL);
    }
    q3_end_model(&file);
    clv_level *level = finish(&file);
    assert_true(sweep_at_random(level, (clv_sweep){.mask = CLV_BLOCKS_PLAYER}, solids[0], SOLIDS, &seed, true,
                                true) > 60);
    assert_true(sweep_at_random(level, (clv_sweep){.mask = CLV_SOLID, .model = 1, .pose = pose}, solids[1],
                                SOLIDS, &seed, true, true) > 60);
    clv_level_free(level);
}

/* A vault 400 wide and long, whose middle is `height` above its feet. */
static uint32_t add_vault(q3_file *file, double height, uint32_t shader) {
    clv_vec control[9];
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        control[i] = V(200 * (i % 3 - 1), 200 * (row - 1), i % 3 == 1 ? 2 * height : 0);
    }
    return q3_patch(file, 3, 3, control, shader);
}

/* That vault as so many flat strips. */
static void cut_vault(double height, int count, blob *strips) {
    for (int i = 0; i < count; i++) {
        strips[i] = (blob){.count = 4};
        for (int j = 0; j < 4; j++) {
            const double x = 2.0 * (i + j % 2) / count - 1;
            strips[i].points[j] = V(200 * x, j < 2 ? -200 : 200, height * (1 - x * x));
        }
    }
}

static void boxes_meet_the_games_facets_and_other_shapes_the_drawn_curve(void **state) {
    static const struct {
        double height;
        int facets, drawn; /* the fewest that are under 16 units, and under 1, from the curve */
    } cases[] = {{15, 1, 4}, {16, 2, 8}, {63, 2, 8}, {100, 4, 16}};
    uint64_t seed = 2;
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        q3_file file = begin();
        add_vault(&file, cases[i].height, q3_shader(&file, "curve", 0, Q3_SOLID));
        clv_level *level = finish(&file);
        blob strips[16];
        cut_vault(cases[i].height, cases[i].facets, strips);
        assert_true(sweep_at_random(level, (clv_sweep){.mask = CLV_SOLID}, strips, cases[i].facets, &seed,
                                    true, false) > 20);
        cut_vault(cases[i].height, cases[i].drawn, strips);
        assert_true(sweep_at_random(level, (clv_sweep){.mask = CLV_SOLID}, strips, cases[i].drawn, &seed,
                                    false, true) > 20);
        clv_level_free(level);
    }
}

static void a_mask_picks_the_contents_of_brushes_and_patches(void **state) {
    static const struct {
        uint32_t flags, stored, contents;
    } cases[] = {{0, Q3_SOLID, CLV_SOLID},
                 {Q3_NO_DRAW, Q3_PLAYER_CLIP | Q3_TRANSLUCENT, CLV_CLIP},
                 {Q3_NO_DRAW, Q3_MONSTER_CLIP, CLV_MONSTER_CLIP},
                 {Q3_LADDER, Q3_PLAYER_CLIP, CLV_CLIP | CLV_LADDER},
                 {0, Q3_LAVA | Q3_FOG, CLV_LAVA | CLV_FOG},
                 {0, 0x400000, CLV_BOT_CLIP},
                 {0, 0xc0000000, CLV_TRIGGER | CLV_NO_DROP},
                 {0, Q3_TRANSLUCENT, CLV_EMPTY}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(cases); i++) {
        q3_file file = begin();
        const uint32_t shader = q3_shader(&file, "it", cases[i / 2].flags, cases[i / 2].stored),
                       contents = cases[i / 2].contents;
        if (i % 2)
            add_vault(&file, 64, shader);
        else
            q3_brush(&file, box_shape(V(-64, -64, 0), V(64, 64, 64)), shader);
        clv_level *level = finish(&file);
        for (uint32_t kind = 0; kind < 3 * 20; kind++) {
            clv_sweep sweep = {P(0, 0, 200), P(0, 0, -200), .mask = 1u << kind / 3,
                               .radius = kind % 3 == 2 ? 24 : 0};
            if (kind % 3 == 1) sweep.box = PLAYER;
            const clv_hit hit = clv_sweep_box(level, &sweep);
            assert_int_equal(hit.fraction < 1, (sweep.mask & contents) != 0);
            if (hit.fraction == 1) continue;
            assert_near(hit.end.z, 64 + (kind % 3 ? 24 : 0), 0.1);
            assert_int_equal(hit.contents, contents);
            assert_string_equal(texture_of(level, &hit), "it");
        }
        clv_level_free(level);
    }
}

static void as_in_the_game_only_what_a_leaf_lists_collides(void **state) {
    q3_file file = begin();
    const uint32_t wall = q3_shader(&file, "wall", 0, Q3_SOLID);
    add_vault(&file, 64, wall);
    const uint32_t soup =
        q3_quad(&file, (const clv_vec[]){V(-9, -9, 0), V(-9, 9, 0), V(9, 9, 0), V(9, -9, 0)}, wall);
    q3_record(&file, Q3_SURFACES, soup)[Q3_SURFACE_KIND] = 3;
    q3_end_world(&file, V(-512, -512, -512), V(512, 512, 512), 1, NULL);
    *q3_record(&file, Q3_LEAF_SURFACES, 0) = (int32_t)soup;
    clv_level *level = finish(&file);
    assert_true(clv_cast_ray(level, P(0, 0, 2000), P(0, 0, -2000), CLV_BLOCKS_PLAYER).fraction ==
                1); /* and through the outside */
    clv_level_free(level);
}

static void a_ray_names_the_triangle_that_it_hits(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load_bytes(q3_bytes(&file));
    uint64_t seed = 3;
    for (int i = 0; i < 500; i++) {
        const clv_vec from = random_point(&seed, V(-380, -120, 70), V(380, 120, 250)),
                      way = random_direction(&seed);
        const clv_hit hit =
            clv_cast_ray(level, clv_narrow(from), clv_narrow(clv_along(from, way, 1000)), CLV_BLOCKS_SIGHT);
        double distance = 0;
        const uint32_t face = first_face(level, from, way, 0, &distance);
        assert_near(clv_distance(from, clv_widen(hit.point)), distance, 0.05);
        assert_int_equal(hit.texture, clv_level_face(level, face).texture);
        if (distance_to_face(level, face, from, way, 0.5) < INFINITY) assert_int_equal(hit.face, face);
    }
    const clv_hit hit =
        clv_sweep_box(level, &(clv_sweep){P(0, 0, 32), P(200, 0, 32), .mask = CLV_SOLID, .model = 1});
    assert_string_equal(texture_of(level, &hit), "textures/test/door");
    assert_true(hit.entity == 2 && clv_level_face(level, hit.face).texture == hit.texture);
    clv_level_free(level);
}

static void outlines_show_the_portals_and_where_a_player_stops(void **state) {
    const q3_file file = q3_sample();
    clv_level *level = load_bytes(q3_bytes(&file));
    assert_int_equal(clv_portal_outlines(test_arena(), level).count, 2);
    const clv_outlines hull = clv_hull_outlines(test_arena(), level, 1);
    double shadow = 0;
    CLV_EACH (const clv_outline, piece, hull) {
        const clv_vec middle = clv_winding_centre(piece->winding),
                      area = clv_area_vector(piece->winding->points, piece->winding->count);
        const clv_sweep sweep = {clv_narrow(clv_along(middle, clv_unit(area), 0.1)),
                                 clv_narrow(clv_along(middle, clv_unit(area), -0.1)),
                                 clv_level_conventions(level).player_box, CLV_BLOCKS_PLAYER,
                                 .model = piece->sides[1]};
        const clv_hit hit = clv_sweep_box(level, &sweep);
        assert_true(!hit.start_solid && hit.fraction < 1);
        if (!piece->sides[1]) shadow += fmax(area.z / 2, 0);
    }
    /* Of all that a player can stand on: the hall, and a strip 2 wide under the top of each ridge. */
    assert_near(shadow, (768 - 30 + 2 * 2) * (256 - 30), 1);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_stop_at_the_brushes_of_the_world_and_of_a_model),
        cmocka_unit_test(boxes_meet_the_games_facets_and_other_shapes_the_drawn_curve),
        cmocka_unit_test(a_mask_picks_the_contents_of_brushes_and_patches),
        cmocka_unit_test(as_in_the_game_only_what_a_leaf_lists_collides),
        cmocka_unit_test(a_ray_names_the_triangle_that_it_hits),
        cmocka_unit_test(outlines_show_the_portals_and_where_a_player_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
