/* Worked answers, each at three tessellations and both upright and turned, and random boxes against a
 * formula. */
#include "mesh/models.h"

#include "base/text.h"

#include <cleave/clash.h>

#include <stdlib.h>

enum { NO_CLASH = -1 };

static clv_clash_report *clashes_of(const char *first, const char *second, double tolerance,
                                    double clearance) {
    clv_clash_options options = clv_clash_defaults();
    options.tolerance = tolerance;
    options.clearance = clearance;
    clv_error error;
    clv_clash_report *report = clv_find_clashes(first, second, &options, &error);
    if (!report) fail_msg("%s", error.message);
    return report;
}

typedef enum { BOX, ROD, OPEN_PIPE, TUBE, SHEET, TANK } form;

/* A box's corners; or a pipe's start, and then its length, radius and bore. */
typedef struct {
    form kind;
    double at[3], size[3];
} piece;

static void put_piece(model *mesh, const char *name, const piece *part) {
    const clv_vec at = V(part->at[0], part->at[1], part->at[2]),
                  size = V(part->size[0], part->size[1], part->size[2]);
    name_element(mesh, name);
    if (part->kind == BOX || part->kind == TANK)
        put_box(mesh, NULL, at, clv_add(at, size));
    else if (part->kind == SHEET)
        put_quad(mesh, at, V(size.x, size.y, 0), V(0, size.z ? 0 : 1, size.z));
    else
        put_pipe(mesh, NULL, at, size.x, size.y, size.z, part->kind != OPEN_PIPE);
    if (part->kind == TANK)
        put_box(mesh, NULL, clv_add(at, V(0.1, 0.1, 0.1)), clv_add(at, clv_sub(size, V(0.1, 0.1, 0.1))));
}

static void worked_answers(void **state) {
    const piece cube = {BOX, {0, 0, 0}, {1, 1, 1}}, wall = {BOX, {0, -2, -1}, {0.3, 4, 3}},
                rod = {ROD, {0, 0, 0}, {2, 0.1, 0}}, sleeve = {TUBE, {0, 0, 0}, {2, 0.15, 0.1}},
                screen = {SHEET, {0, -2, -1}, {0, 4, 3}};
    const struct {
        const char *name;
        piece a, b;
        double clearance;
        int kind;
        double distance;
    } cases[] = {
        {"flush faces", cube, {BOX, {1, 0, 0}, {1, 1, 1}}, 0, NO_CLASH, 0},
        {"part of a face", cube, {BOX, {1, 0.3, 0.4}, {1, 1, 1}}, 0, NO_CLASH, 0},
        {"an edge", cube, {BOX, {1, 1, 0}, {1, 1, 1}}, 0, NO_CLASH, 0},
        {"within the tolerance", cube, {BOX, {0.9995, 0, 0}, {1, 1, 1}}, 0, NO_CLASH, 0},
        {"just beyond it", cube, {BOX, {0.9985, 0, 0}, {1, 1, 1}}, 0, CLV_CLASH_HARD, 0.0015},
        {"flush sides", cube, {BOX, {0.75, 0, 0}, {1, 1, 1}}, 0, CLV_CLASH_HARD, 0.25},
        {"a corner", cube, {BOX, {0.9, 0.8, 0.7}, {1, 1, 1}}, 0, CLV_CLASH_HARD, 0.1},
        {"held deep", cube, {BOX, {0.4, 0.3, 0.45}, {0.1, 0.1, 0.1}}, 0, CLV_CLASH_HARD, 0.4},
        {"held snugly", cube, {BOX, {0.1, 0.1, 0.1}, {0.8, 0.7, 0.8}}, 0, CLV_CLASH_HARD, 0.7},
        {"in a cavity", {TANK, {-1, -1, -1}, {3, 3, 3}}, cube, 1, CLV_CLASH_CLEARANCE, 0.9},
        {"a thick pipe through a wall", wall, {ROD, {-1, 0, 0}, {2.1, 0.1, 0}}, 0, CLV_CLASH_HARD, 0.2},
        {"a thin one", wall, {ROD, {-1, 0, 0}, {2.1, 0.02, 0}}, 0, CLV_CLASH_HARD, 0.15},
        {"a hollow one", wall, {TUBE, {-1, 0, 0}, {2.1, 0.1, 0.097}}, 0, CLV_CLASH_HARD, 0.15},
        {"one with open ends", wall, {OPEN_PIPE, {-1, 0, 0}, {2.1, 0.1, 0}}, 0, CLV_CLASH_HARD, 0.2},
        {"one that stops in it", wall, {ROD, {-1, 0, 0}, {1.05, 0.1, 0}}, 0, CLV_CLASH_HARD, 0.05},
        {"coaxial, overlapping", rod, {ROD, {1.5, 0, 0}, {2, 0.1, 0}}, 0, CLV_CLASH_HARD, 0.2},
        {"coaxial and open",
         {OPEN_PIPE, {0, 0, 0}, {2, 0.1, 0}},
         {OPEN_PIPE, {1.5, 0, 0}, {2, 0.1, 0}},
         0,
         CLV_CLASH_HARD,
         0.2},
        {"coaxial, end to end", rod, {ROD, {2, 0, 0}, {2, 0.1, 0}}, 0, NO_CLASH, 0},
        {"coaxial, inside", rod, {ROD, {-1, 0, 0}, {4, 0.06, 0}}, 0, CLV_CLASH_HARD, 0.12},
        {"snug in a sleeve", sleeve, {ROD, {-1, 0, 0}, {4, 0.1, 0}}, 0, NO_CLASH, 0},
        {"loose in a sleeve", sleeve, {ROD, {-1, 0, 0}, {4, 0.08, 0}}, 0.05, CLV_CLASH_CLEARANCE, 0.02},
        {"a near miss", cube, {BOX, {1.03, 1.04, 0}, {1, 1, 1}}, 0.06, CLV_CLASH_CLEARANCE, 0.05},
        {"clear by a corner", cube, {BOX, {1.03, 1.04, 0}, {1, 1, 1}}, 0.045, NO_CLASH, 0},
        {"parallel pipes", rod, {ROD, {0.3, 0.23, 0}, {2, 0.1, 0}}, 0.05, CLV_CLASH_CLEARANCE, 0.03},
        {"twice the box", cube, cube, 0.05, CLV_CLASH_DUPLICATE, 0},
        {"twice the pipe", sleeve, sleeve, 0, CLV_CLASH_DUPLICATE, 0},
        {"only the same bounds", rod, {BOX, {0, -0.1, -0.1}, {2, 0.2, 0.2}}, 0, CLV_CLASH_HARD, 0.2},
        {"a pipe through a sheet", screen, {ROD, {-1, 0.1, 0.2}, {2.1, 0.1, 0}}, 0, CLV_CLASH_HARD, 0.1},
        {"a box on a sheet", screen, cube, 0, NO_CLASH, 0},
        {"crossed sheets", screen, {SHEET, {-0.2, 0.1, 0}, {1, 0, 1}}, 0, CLV_CLASH_HARD, 0.2},
        {"sheets in a T", screen, {SHEET, {0, 0.1, 0}, {1, 0, 1}}, 0, NO_CLASH, 0},
    };
    static const int cuts[][2] = {{1, 1}, {2, 3}, {5, 4}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 6 * CLV_COUNT_OF(cases); i++) {
        const size_t at = i / 6;
        model mesh = model_new(cuts[i % 3][0]);
        mesh.flipping = (int)(i % 3);
        if (i % 6 >= 3) mesh.place = random_frame(&seed, V(3, -2, 1));
        put_piece(&mesh, "a", &cases[at].a);
        mesh.cuts = cuts[i % 3][1];
        put_piece(&mesh, "b", &cases[at].b);
        clv_clash_report *report = clashes_of(save_model(&mesh, "pair.obj"), NULL, -1, cases[at].clearance);
        const int kind = report->clash_count ? (int)report->clashes->kind : NO_CLASH;
        const double distance = report->clash_count ? report->clashes->distance : 0;
        if (report->clash_count > 1 || kind != cases[at].kind || fabs(distance - cases[at].distance) > 2e-5)
            fail_msg("%s, form %zu: kind %d at %g", cases[at].name, i % 6, kind, distance);
        clv_clash_report_free(report);
    }
}

/* How deep a point on the surface of one box can lie in another. */
static double depth_of_surface(const clv_bounds *own, const clv_bounds *other) {
    double deepest = 0;
    for (int side = 0; side < 6; side++) {
        clv_bounds face = *own;
        face.min.at[side / 2] = face.max.at[side / 2] = (side % 2 ? own->max : own->min).at[side / 2];
        double depth = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const double nearest =
                clv_min(clv_max(clv_bounds_centre(other).at[axis], face.min.at[axis]), face.max.at[axis]);
            depth = clv_min(depth, clv_min(nearest - other->min.at[axis], other->max.at[axis] - nearest));
        }
        deepest = clv_max(deepest, depth);
    }
    return deepest;
}

/* Above 0 the depth of the overlap, and else minus the gap. */
static double overlap_of(const clv_bounds *a, const clv_bounds *b) {
    double thinnest = INFINITY;
    clv_vec gap;
    for (int axis = 0; axis < 3; axis++) {
        const double shared =
            clv_min(a->max.at[axis], b->max.at[axis]) - clv_max(a->min.at[axis], b->min.at[axis]);
        thinnest = clv_min(thinnest, shared);
        gap.at[axis] = clv_min(shared, 0);
    }
    return thinnest < 1e-9 ? -clv_length(gap)
                           : clv_max(thinnest, clv_max(depth_of_surface(a, b), depth_of_surface(b, a)));
}

/* On a grid, so that many faces are flush. */
static void random_boxes_match_a_formula(void **state) {
    enum { COUNT = 60 };
    uint64_t seed = 7;
    clv_bounds boxes[COUNT];
    model mesh = model_new(1);
    mesh.place = random_frame(&seed, V(0, 0, 0));
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].min.at[axis] = floor(uniform(&seed, 0, 30)) / 10;
            boxes[i].max.at[axis] = boxes[i].min.at[axis] + floor(uniform(&seed, 1, 15)) / 10;
        }
        mesh.cuts = 1 + i % 3;
        put_box(&mesh, clv_text_format(test_arena(), "%d", i), boxes[i].min, boxes[i].max);
    }
    clv_clash_report *report = clashes_of(save_model(&mesh, "boxes.obj"), NULL, 0, 0.15);
    uint32_t expected = 0;
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < i; j++) expected += overlap_of(&boxes[i], &boxes[j]) > -0.15;
    assert_true(expected > 100);
    assert_int_equal(report->clash_count, expected);
    for (const clv_clash *clash = report->clashes; clash < report->clashes + expected; clash++) {
        const clv_bounds *both[2] = {&boxes[strtol(clash->a->name, NULL, 10)],
                                     &boxes[strtol(clash->b->name, NULL, 10)]};
        const double overlap = overlap_of(both[0], both[1]);
        assert_int_equal(clash->kind, overlap > 0 ? CLV_CLASH_HARD : CLV_CLASH_CLEARANCE);
        assert_near(clash->distance, fabs(overlap), 3e-5);
        clv_vec point;
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] =
                clv_dot(mesh.place.axes[axis], V(clash->point[0], clash->point[1], clash->point[2]));
        const clv_bounds around =
            clv_bounds_padded(clv_bounds_of(&point, 1), clv_max(-overlap / 2, 0) + 1e-4);
        assert_true(clv_bounds_meet(both[0], &around) && clv_bounds_meet(both[1], &around));
    }
    clv_clash_report_free(report);
}

static void two_models_clash_only_with_each_other(void **state) {
    model models[2] = {model_new(1), model_new(1)};
    models[0].place.offset = models[1].place.offset = V(500000, 5400000, 0);
    put_box(&models[0], "wall", V(0, -2, -1), V(0.3, 2, 2));
    put_box(&models[0], NULL, V(1, -2, -1), V(1.5, 2, 2));
    put_box(&models[0], "slab", V(0, -2, 1.9), V(2, 2, 2.1));
    put_pipe(&models[1], "pipe", V(-1, 0, 0), 4, 0.02, 0, true);
    clv_clash_report *report =
        clashes_of(save_model(&models[0], "a.obj"), save_model(&models[1], "b.obj"), -1, 0);
    assert_int_equal(report->clash_count, 1);
    assert_string_equal(report->clashes->a->name, "wall");
    assert_string_equal(report->clashes->b->name, "pipe");
    assert_near(report->clashes->distance, 0.25, 1e-5);
    assert_near(report->clashes->point[0], 500001.25, 1e-4);
    assert_near(report->clashes->point[1], 5400000, 0.021);
    clv_clash_report_free(report);
}

static void a_map_has_doubled_brushes_and_flicker(void **state) {
    map *job = map_with_room();
    uint32_t lines[4];
    add_box(job, V(0, 0, 0), V(64, 64, 64), "stone");
    add_box(job, V(32, 32, 0), V(96, 96, 64), "stone"); /* flush, but the same texture */
    add_box(job, V(200, 0, -8), V(240, 64, 0), "wood"); /* flush with the floor, under the next */
    add_box(job, V(190, -10, 0), V(250, 74, 8), "wood");
    for (int i = 0; i < 2; i++) {
        lines[i] = next_line(job);
        add_box(job, V(-128, -128, 0), V(-64, -64, 64), "stone");
    }
    lines[2] = next_line(job);
    add_box(job, V(-128, 64, 0), V(-64, 128, 64), "stone");
    add_entity(job, "func_detail"); /* flush with the first box, and different only in how it is lit */
    add_text(job, "\"_phong\" \"1\"\n");
    add_box(job, V(-16, 8, 32), V(16, 24, 64), "stone");
    add_entity(job, "func_wall");
    lines[3] = next_line(job);
    add_box(job, V(-100, 80, 32), V(-80, 100, 64), "stone");
    add_entity(job, "trigger_once");
    add_box(job, V(0, 0, 0), V(64, 64, 64), "trigger");
    add_point(job, "info_player_start", V(0, -200, 64));
    add_text(job, "}\n");
    clv_clash_report *report = clashes_of(write_scratch("clash.map", job->text, job->size), NULL, -1, 0);
    assert_int_equal(report->clash_count, 2);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(report->clashes[i].kind, i ? CLV_CLASH_FLICKER : CLV_CLASH_DUPLICATE);
        assert_int_equal(report->clashes[i].a->line, lines[2 * i]);
        assert_int_equal(report->clashes[i].b->line, lines[2 * i + 1]);
    }
    assert_near(report->clashes[1].point[2], 64, 0);
    clv_clash_report_free(report);
    map_free(job);
}

/* Every pair of boxes in any of forty models is tried by arithmetic. That is more than the world has layers.
 */
static void any_number_of_models_agree_with_brute_force(void **state) {
    (void)state;
    enum { MODELS = 40, EACH = 3 };
    clv_arena arena = {0};
    clv_clash_model models[MODELS];
    int starts[MODELS * EACH];
    for (int i = 0; i < MODELS; i++) {
        model mesh = model_new(1);
        const double units = i % 2 ? 1000 : 1;
        for (int j = i * EACH; j < (i + 1) * EACH; j++) {
            starts[j] = j * j * 7 % 211;
            put_box(&mesh, clv_text_format(&arena, "%s_%d", j % 3 ? "pipe" : "wall", j),
                    V(starts[j] * units, 0, 0), V((starts[j] + 2.5) * units, units, units));
        }
        models[i] = (clv_clash_model){save_model(&mesh, clv_text_format(&arena, "%d.obj", i)),
                                      CLV_METRE / units, CLV_UP_Z};
    }
    const char *const pipes = "pipe*", *const walls = "name!=pipe*";
    for (uint32_t trial = 0; trial < 6; trial++) {
        const uint32_t count = trial % 2 ? MODELS : 20, set_count = trial / 2;
        clv_clash_options options = clv_clash_defaults();
        options.these = (clv_clash_set){&walls, set_count > 0};
        options.those = (clv_clash_set){&pipes, set_count > 1};
        uint32_t expected = 0, grouped = 0;
        for (uint32_t a = 0; a < count * EACH; a++) {
            for (uint32_t b = 0; b < a; b++) {
                const int wall_count = (a % 3 == 0) + (b % 3 == 0);
                const bool is_checked =
                    set_count == 2 ? wall_count == 1 : a / EACH != b / EACH && (!set_count || wall_count);
                expected += is_checked && abs(starts[a] - starts[b]) < 3;
            }
        }
        clv_clash_report *report = clv_review_clashes(models, count, &options, NULL);
        assert_non_null(report);
        assert_true(expected > 10);
        assert_int_equal(report->clash_count, expected);
        for (const clv_clash_item *item = report->items; item < report->items + report->item_count; item++) {
            for (uint32_t i = 0; i < item->clash_count; i++, grouped++) {
                assert_true(item->clashes[i]->a == item->lead || item->clashes[i]->b == item->lead);
                assert_ptr_equal(&report->items[item->clashes[i]->item], item);
                assert_true(!set_count || clv_clash_selects(report, walls, item->clashes[i]->a));
            }
        }
        assert_int_equal(grouped, expected);
        clv_clash_report_free(report);
    }
    clv_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worked_answers),
        cmocka_unit_test(any_number_of_models_agree_with_brute_force),
        cmocka_unit_test(random_boxes_match_a_formula),
        cmocka_unit_test(two_models_clash_only_with_each_other),
        cmocka_unit_test(a_map_has_doubled_brushes_and_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
