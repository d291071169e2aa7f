/* Worlds of bodies, against brute force over every pair. */
#include "support/solids.h"

#include <cleave/world.h>

enum { BODIES = 60, MESH_TRIANGLES = 6 };

/* A body as the oracle sees it: some convex parts. */
typedef struct {
    clv_body body;
    blob own[MESH_TRIANGLES], parts[MESH_TRIANGLES];
    int count;
} twin;

static void pose_twin(clv_world *world, twin *one, const clv_pose *pose) {
    assert_true(clv_body_move(world, one->body, pose, NULL));
    for (int i = 0; i < one->count; i++) one->parts[i] = blob_posed(one->own[i], pose);
}

static void add_twin(clv_world *world, twin *one, uint64_t *seed, int kind) {
    clv_body_options options = clv_body_defaults();
    clv_vec3 vertices[3 * MESH_TRIANGLES];
    const clv_trimesh_source mesh = {vertices, NULL, 3 * MESH_TRIANGLES, MESH_TRIANGLES, false};
    if (kind == CLV_NO_VOLUME) {
        one->count = MESH_TRIANGLES;
        for (int i = 0; i < 3 * MESH_TRIANGLES; i++) {
            vertices[i] = clv_narrow(random_point(seed, V(-25, -25, -10), V(25, 25, 10)));
            one->own[i / 3].points[i % 3] = clv_widen(vertices[i]);
            one->own[i / 3].count = 3;
            one->own[i / 3].radius = 0;
        }
        options.mesh = &mesh;
    } else {
        options.volume = random_volume(seed, (clv_volume_kind)kind, V(5, 0, 0), 25);
        one->count = 1;
        one->own[0] = blob_of_volume(&options.volume);
    }
    one->body = clv_body_add(world, &options, NULL);
    assert_true(one->body != 0);
}

static void scatter(clv_world *world, twin *all, uint64_t *seed) {
    for (int i = 0; i < BODIES; i++) {
        clv_pose pose = random_pose(seed, 70);
        if (i % 2) pose.angles = P(0, 0, 0);
        pose_twin(world, &all[i], &pose);
    }
}

static clv_world *crowded_world(twin **all, uint64_t *seed) {
    clv_world *world = clv_world_create(NULL, NULL);
    *all = calloc(BODIES, sizeof **all);
    for (int i = 0; i < BODIES; i++) add_twin(world, &(*all)[i], seed, i % (CLV_CONVEX_HULL + 1));
    scatter(world, *all, seed);
    return world;
}

static double gap_to(const twin *one, const blob *other) {
    double gap = INFINITY;
    for (int i = 0; i < one->count; i++) gap = fmin(gap, blob_gap(&one->parts[i], other));
    return gap;
}

static int times_listed(const clv_pair *pairs, size_t count, clv_body a, clv_body b) {
    int times = 0;
    for (size_t i = 0; i < count; i++)
        times += pairs[i].a == (a < b ? a : b) && pairs[i].b == (a < b ? b : a);
    return times;
}

static void touching_pairs_are_those_that_the_oracle_finds(void **state) {
    uint64_t seed = 1;
    twin *all = NULL;
    clv_world *world = crowded_world(&all, &seed);
    for (int round = 0; round < CLV_CONVEX_HULL; round++, scatter(world, all, &seed)) {
        clv_pair pairs[600];
        const size_t count = clv_world_pairs(world, NULL, pairs, 600);
        assert_in_range(count, 30, 600);
        assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), count);
        for (const twin *a = all; a < all + BODIES; a++) {
            for (const twin *b = all; b < a; b++) {
                double gap = INFINITY;
                for (int i = 0; i < b->count; i++) gap = fmin(gap, gap_to(a, &b->parts[i]));
                if (gap < 1e-3 || gap > 0.05)
                    assert_int_equal(times_listed(pairs, count, a->body, b->body), gap < 1e-3);
            }
        }
        const clv_volume zone = random_volume(&seed, (clv_volume_kind)(CLV_SPHERE + round), V(0, 0, 0), 60);
        const blob area = blob_of_volume(&zone);
        size_t expected = 0;
        for (int i = 0; i < BODIES; i++) expected += gap_to(&all[i], &area) <= 0;
        assert_int_equal(clv_world_touching(world, &zone, NULL, NULL, 0), expected);
    }
    clv_world_free(world);
    free(all);
}

static void sweeps_hit_the_body_that_the_oracle_finds(void **state) {
    uint64_t seed = 2;
    twin *all = NULL;
    clv_world *world = crowded_world(&all, &seed);
    static blob parts[BODIES * MESH_TRIANGLES];
    clv_body owners[BODIES * MESH_TRIANGLES];
    int count = 0, hits = 0, freed = 0;
    for (const twin *one = all; one < all + BODIES; one++) {
        for (int i = 0; i < one->count; i++) {
            owners[count] = one->body;
            parts[count++] = one->parts[i];
        }
    }
    for (int trial = 0; trial < 450; trial++) {
        clv_sweep sweep = random_sweep(&seed, trial, V(-110, -110, -110), V(110, 110, 110));
        const clv_volume volume =
            random_volume(&seed, (clv_volume_kind)(CLV_SPHERE + trial / 2 % CLV_CONVEX_HULL), V(2, 0, 0), 15);
        if (trial % 2) sweep.volume = &volume;
        const clv_hit hit = clv_world_sweep(world, &sweep);
        const blob moving = blob_of_sweep(&sweep);
        const int part = check_hit(&hit, &moving, clv_sub(clv_widen(sweep.to), clv_widen(sweep.from)), parts,
                                   count, CLV_SWEEP_GAP);
        hits += part >= 0 && owners[part] == hit.body;
        const clv_overlap way = clv_world_overlap(world, &sweep);
        assert_int_equal(way.overlaps, hit.start_solid);
        if (hit.start_solid) check_way_out(&way, &moving, parts, count, &seed);
        freed += hit.start_solid;
    }
    assert_true(hits > 130 && freed > 15);
    clv_world_free(world);
    free(all);
}

static void a_sweep_lists_each_body_that_the_oracle_finds(void **state) {
    uint64_t seed = 12;
    twin *all = NULL;
    clv_world *world = crowded_world(&all, &seed);
    size_t total = 0;
    for (int trial = 0; trial < 120; trial++) {
        clv_sweep sweep = random_sweep(&seed, trial, V(-110, -110, -110), V(110, 110, 110));
        const clv_volume capsule = random_volume(&seed, CLV_CAPSULE, V(0, 0, 0), 15);
        if (trial % 4 == 0) sweep.volume = &capsule;
        const blob moving = blob_of_sweep(&sweep);
        clv_hit hits[BODIES];
        const size_t count = clv_world_sweep_all(world, &sweep, hits, BODIES);
        for (const twin *one = all; one < all + BODIES; one++) {
            const clv_hit miss = {.fraction = 1}, *own = &miss;
            for (size_t i = 0; i < count; i++) {
                if (hits[i].body != one->body) continue;
                assert_ptr_equal(own, &miss);
                own = &hits[i];
            }
            check_hit(own, &moving, clv_sub(clv_widen(sweep.to), clv_widen(sweep.from)), one->parts,
                      one->count, CLV_SWEEP_GAP);
        }
        for (size_t i = 1; i < count; i++) assert_true(hits[i - 1].fraction <= hits[i].fraction);
        total += count;
    }
    assert_true(total > 300);
    clv_world_free(world);
    free(all);
}

static clv_body add_cube(clv_world *world, clv_vec3 at, float half) {
    clv_body_options options = clv_body_defaults();
    options.volume = (clv_volume){CLV_AABB, .box = {{-half, -half, -half}, {half, half, half}}};
    options.pose.origin = at;
    const clv_body body = clv_body_add(world, &options, NULL);
    assert_true(body != 0);
    return body;
}

/* Bodies of all sizes gather in one spot, scatter, leave the octree's cube, and come and go. */
static void candidates_stay_right_while_a_crowd_churns(void **state) {
    enum { CROWD = 500 };
    static clv_pair pairs[CROWD * CROWD / 2];
    uint64_t seed = 3;
    clv_world *world = clv_world_create(NULL, NULL);
    clv_body bodies[CROWD] = {0};
    for (int round = 0; round < 40; round++) {
        const double spread = (double[]){300, 0, 40, 3000, 1e6}[round / 2 % 5];
        clv_bounds bounds[CROWD];
        for (int i = 0; i < CROWD; i++) {
            const clv_pose pose = {.origin = random_pose(&seed, spread).origin};
            const double fate = uniform(&seed, 0, 1);
            if (fate < 0.1) clv_body_remove(world, bodies[i]);
            if (fate < 0.1 || !bodies[i])
                bodies[i] = add_cube(world, pose.origin, (float)pow(2, uniform(&seed, -6, 6)));
            if (fate > (round % 2 ? 0.7 : 0.1)) assert_true(clv_body_move(world, bodies[i], &pose, NULL));
            bounds[i] = clv_widen_box(clv_body_describe(world, bodies[i]).bounds);
        }
        const clv_sweep ray = {.from = clv_narrow(clv_bounds_centre(&bounds[round])), .mask = CLV_SOLID};
        assert_true(spread > 1e5 || clv_world_sweep(world, &ray).start_solid);
        if (round % 3 == 2) continue;
        const double margin = round % 4 * 2;
        uint64_t digest = 0;
        const size_t count = clv_world_candidates(world, (float)margin, NULL, pairs, CLV_COUNT_OF(pairs));
        for (size_t i = 0; i < count; i++) digest += (pairs[i].a + 7) * (pairs[i].b + 7);
        size_t expected = 0;
        for (int i = 0; i < CROWD; i++) {
            const clv_bounds reach = clv_bounds_padded(bounds[i], margin);
            for (int j = 0; j < i; j++) {
                if (!clv_bounds_meet(&reach, &bounds[j])) continue;
                expected++;
                digest -= (bodies[i] + 7) * (bodies[j] + 7);
            }
        }
        assert_int_equal(count, expected);
        assert_int_equal(digest, 0);
    }
    clv_world_free(world);
}

/* Every kind of query must give the same answer to "does `asker` meet `other`, at the origin?". */
static void assert_meets(clv_world *world, clv_body asker, clv_body other, bool expected) {
    const clv_sweep place = {.mask = CLV_SOLID, .filter.asker = asker};
    const clv_sweep ray = {.from = {-50, 0, 0}, .mask = CLV_SOLID, .filter.asker = asker};
    const clv_volume ball = {CLV_SPHERE, .sphere.radius = 1};
    assert_int_equal(clv_world_sweep(world, &ray).body, expected ? other : 0);
    assert_int_equal(clv_world_overlap(world, &place).overlaps, expected);
    assert_int_equal(clv_world_touching(world, &ball, &place.filter, NULL, 0), expected);
    assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), expected);
    assert_int_equal(clv_world_candidates(world, 1, NULL, NULL, 0), expected);
}

static bool is_not(void *unwanted, clv_body body) {
    return body != *(clv_body *)unwanted;
}

static void layers_and_ignored_pairs_apply_alike_in_every_query(void **state) {
    clv_world *world = clv_world_create(NULL, NULL);
    clv_body a = add_cube(world, P(0, 0, 0), 8), b = add_cube(world, P(1, 0, 0), 4);
    assert_meets(world, a, b, true);
    clv_body_set_layers(world, b, 2, 2);
    assert_meets(world, a, b, false);
    clv_body_set_layers(world, b, 2, 1);
    assert_meets(world, a, b, true);
    const clv_filter filters[] = {{.layers = 2}, {.accept = is_not, .context = &a}};
    for (size_t i = 0; i < CLV_COUNT_OF(filters); i++) {
        assert_int_equal(
            clv_world_sweep(world, &(clv_sweep){.from = {50, 0, 0}, .mask = CLV_SOLID, .filter = filters[i]})
                .body,
            b);
        assert_int_equal(clv_world_pairs(world, &filters[i], NULL, 0), 0);
    }
    clv_body_enable(world, b, false);
    assert_meets(world, a, b, false);
    clv_body_enable(world, b, true);
    assert_true(clv_body_ignore(world, b, a, true, NULL));
    assert_meets(world, a, b, false);
    clv_body_enable(world, b, false);
    clv_body_enable(world, b, true);
    assert_meets(world, a, b, false);
    assert_true(clv_body_ignore(world, a, b, false, NULL));
    assert_meets(world, a, b, true);
    assert_true(clv_body_ignore(world, a, b, true, NULL) && clv_body_remove(world, b));
    b = add_cube(world, P(1, 0, 0), 4); /* in the same slot */
    assert_meets(world, a, b, true);
    clv_world_free(world);
}

static clv_body add_model(clv_world *world, uint32_t model) {
    clv_body_options options = clv_body_defaults();
    options.model = model;
    return clv_body_add(world, &options, NULL);
}

static void brush_models_touch_and_keys_in_the_map_ignore_pairs(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 3; i++) {
        add_entity(source, "func_door");
        add_text(source, "\"targetname\" \"door%d\"\n%s", i,
                 i ? "" : "\"_ignore\" \"door11, door1 worldspawn\"\n");
        add_shape(source, ramp_shape(V(-40, -40, 0), V(40, 40, 80)), "door");
    }
    clv_world *world = clv_world_create(compile_room(source), NULL);
    const clv_body level = clv_world_level(world), second = add_model(world, 2), first = add_model(world, 1),
                   third = add_model(world, 3);
    clv_pair pairs[8];
    assert_int_equal(clv_world_pairs(world, NULL, pairs, 8), 4);
    assert_false(times_listed(pairs, 4, first, second) || times_listed(pairs, 4, first, level));
    /* Upside down over the others' slope: inside their bounds, and clear of them until it comes down. */
    clv_body_move(world, third, &(clv_pose){{0, 0, 81}, {180, 0, 0}}, NULL);
    assert_int_equal(clv_world_pairs(world, NULL, pairs, 8), 1);
    const clv_hit hit = clv_world_sweep(world, &(clv_sweep){.from = {0, 0, 200}, .mask = CLV_SOLID});
    assert_int_equal(hit.body, third);
    assert_string_equal(clv_entity_value(source->level, hit.entity, "targetname"), "door2");
    assert_near(hit.point.z, 81, 1e-4);
    clv_body_move(world, third, &(clv_pose){{0, 0, 80}, {180, 0, 0}}, NULL);
    assert_int_equal(clv_world_pairs(world, NULL, pairs, 8), 4);
    const clv_body outside = add_cube(world, P(900, 0, 0), 4);
    assert_int_equal(times_listed(pairs, clv_world_pairs(world, NULL, pairs, 8), level, outside), 1);
    clv_world_free(world);
    map_free(source);
}

/* A list of all these pairs would take gigabytes. */
static void a_shoal_of_one_name_may_ignore_itself(void **state) {
    enum { ENTITIES = 20000 };
    map *source = map_with_room();
    for (int i = 0; i < ENTITIES; i++) {
        add_point(source, "monster_fish", V(0, 0, 100));
        add_text(source, "\"targetname\" \"shoal\"\n\"_ignore\" \"shoal\"\n");
    }
    clv_world *world = clv_world_create(compile_room(source), NULL);
    clv_body_options options = clv_body_defaults();
    options.volume = (clv_volume){CLV_SPHERE, .sphere = {{0, 0, 100}, 8}};
    const uint32_t entities[] = {7, 500, 900, CLV_NONE};
    for (size_t i = 0; i < CLV_COUNT_OF(entities); i++) {
        options.entity = entities[i];
        assert_true(clv_body_add(world, &options, NULL) != 0);
    }
    assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), 3); /* the last with each of the others */
    clv_world_free(world);
    map_free(source);
}

static void a_body_with_no_contents_stops_no_sweep_and_still_touches(void **state) {
    uint64_t seed = 4;
    for (clv_volume_kind kind = CLV_SPHERE; kind <= CLV_CONVEX_HULL; kind++) {
        clv_world *world = clv_world_create(NULL, NULL);
        clv_body_options options = clv_body_defaults();
        options.contents = CLV_EMPTY;
        options.volume = random_volume(&seed, kind, V(0, 0, 0), 20);
        for (int i = 0; i < 2; i++) assert_true(clv_body_add(world, &options, NULL) != 0);
        const clv_sweep ball = {{-200, 0, 0}, {200, 0, 0}, .mask = UINT32_MAX, .radius = 30};
        assert_near(clv_world_sweep(world, &ball).fraction, 1, 0);
        assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), 1);
        assert_int_equal(clv_world_touching(world, &options.volume, NULL, NULL, 0), 2);
        clv_world_free(world);
    }
}

static void nor_does_a_brush_model_with_none(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_wall");
    add_box(source, V(-10, -10, 50), V(10, 10, 70), "stone");
    clv_world *world = clv_world_create(compile_room(source), NULL);
    const uint32_t contents[] = {CLV_EMPTY, CLV_SOLID, CLV_WATER};
    for (size_t i = 0; i < CLV_COUNT_OF(contents); i++) {
        clv_body_options options = clv_body_defaults();
        options.model = 1;
        options.contents = contents[i];
        const clv_body body = clv_body_add(world, &options, NULL);
        const clv_sweep ray = {{-100, 0, 60}, {100, 0, 60}, .mask = UINT32_MAX},
                        place = {{0, 0, 60}, .mask = CLV_SOLID};
        assert_int_equal(clv_world_sweep(world, &ray).contents, contents[i]);
        assert_int_equal(clv_world_sweep_all(world, &ray, NULL, 0), contents[i] != CLV_EMPTY);
        assert_int_equal(clv_world_overlap(world, &place).overlaps, contents[i] == CLV_SOLID);
        assert_int_equal(
            clv_world_touching(world, &(clv_volume){CLV_SPHERE, .sphere = {{0, 0, 75}, 6}}, NULL, NULL, 0),
            1);
        clv_body_remove(world, body);
    }
    clv_world_free(world);
    map_free(source);
}

static void stale_handles_and_nonsense_are_refused(void **state) {
    clv_world *world = clv_world_create(NULL, NULL);
    const clv_body stale = add_cube(world, P(0, 0, 0), 8);
    assert_true(clv_body_remove(world, stale));
    const clv_body fresh = add_cube(world, P(0, 0, 0), 8);
    clv_error error;
    assert_false(clv_body_remove(world, stale) || clv_body_enable(world, stale, false) ||
                 clv_body_remove(world, 0) || clv_body_set_layers(world, stale, 0, 0) ||
                 clv_body_describe(world, stale).exists || clv_body_ignore(world, fresh, stale, true, NULL) ||
                 clv_body_move(world, stale, &(clv_pose){0}, &error));
    assert_contains(error.message, "not in this world");
    assert_false(clv_body_move(world, fresh, &(clv_pose){.angles.y = NAN}, &error));
    assert_contains(error.message, "not finite");
    assert_false(clv_body_deform(world, fresh, &P(0, 0, 0), &error));
    assert_near(clv_body_describe(world, fresh).bounds.max.x, 8, 0);
    assert_near(
        clv_world_sweep(world, &(clv_sweep){.from = {50, 0, 0}, .mask = CLV_SOLID, .filter.asker = stale})
            .end.x,
        50, 0);
    assert_int_equal(add_model(world, 1), 0);
    assert_int_equal(add_model(world, CLV_NONE), 0);
    const clv_body_options inverted = {.volume = {CLV_AABB, .box.min.x = 1}, .model = CLV_NONE};
    assert_int_equal(clv_body_add(world, &inverted, &error), 0);
    assert_contains(error.message, "negative size");
    add_cube(world, P(1e30f, 0, 0), 8);
    assert_int_equal(clv_world_candidates(world, NAN, NULL, NULL, 0), 0);
    assert_int_equal(clv_world_candidates(world, INFINITY, NULL, NULL, 0), 1);
    const clv_sweep vast = {
        {-3e38f, 1, 1}, {3e38f, 1, 1}, {{-1, -3e38f, -1}, {1, 3e38f, 1}}, .mask = CLV_SOLID};
    assert_near(clv_world_sweep(world, &vast).fraction, 0.5, 1e-6);
    clv_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_pairs_are_those_that_the_oracle_finds),
        cmocka_unit_test(sweeps_hit_the_body_that_the_oracle_finds),
        cmocka_unit_test(candidates_stay_right_while_a_crowd_churns),
        cmocka_unit_test(layers_and_ignored_pairs_apply_alike_in_every_query),
        cmocka_unit_test(brush_models_touch_and_keys_in_the_map_ignore_pairs),
        cmocka_unit_test(a_shoal_of_one_name_may_ignore_itself),
        cmocka_unit_test(a_body_with_no_contents_stops_no_sweep_and_still_touches),
        cmocka_unit_test(a_sweep_lists_each_body_that_the_oracle_finds),
        cmocka_unit_test(nor_does_a_brush_model_with_none),
        cmocka_unit_test(stale_handles_and_nonsense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
