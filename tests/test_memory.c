/* Any allocation may fail. The program is linked so that malloc comes here. */
#include "support/corridor.h"
#include "support/oracles.h"
#include "support/quake3_files.h"
#include "support/system.h"

#include <cleave/buffers.h>
#include <cleave/movers.h>
#include <cleave/space.h>
#include <cleave/study.h>
#include <cleave/verify.h>
#include <cleave/view.h>

#include <stdatomic.h>

static atomic_long until_failure = -1;
static const char *picture;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    return atomic_fetch_sub(&until_failure, 1) == 0 ? NULL : __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier)

/* Fails one allocation after another. Each run must report that, or give the right bytes anyway. */
static void fail_in_turn(clv_level *(*run)(const char *path, clv_error *error), const char *path) {
    clv_error error;
    clv_level *level = run(path, &error);
    assert_non_null(level);
    const file_bytes expected = saved_bytes(level);
    clv_level_free(level);
    int failures = 0;
    for (long turn = 0;; turn += 1 + turn / 150) {
        until_failure = turn;
        level = run(path, &error);
        const bool failed_one = atomic_exchange(&until_failure, -1) < 0;
        if (level)
            assert_same_bytes(saved_bytes(level), expected);
        else
            assert_int_equal(error.code, CLV_ERROR_MEMORY);
        failures += !level;
        clv_level_free(level);
        if (!failed_one) break;
    }
    assert_true(failures > 3);
}

static clv_dialect target;

static clv_level *compile_and_save(const char *path, clv_error *error) {
    clv_compile_options options = clv_compile_defaults();
    options.threads = 1;
    options.target = target;
    clv_level *level = clv_compile(path, &options, error);
    if (!level || clv_level_save(level, NOWHERE, error)) return level;
    clv_level_free(level);
    return NULL;
}

static clv_level *load_and_view(const char *path, clv_error *error) {
    clv_level *level = clv_level_load(path, error);
    clv_view *view = level ? clv_view_create(level, error) : NULL;
    clv_view_free(view);
    if (view) return level;
    clv_level_free(level);
    return NULL;
}

static clv_level *load_and_survey(const char *path, clv_error *error) {
    const clv_walkable_options options = clv_walkable_defaults();
    clv_level *level = clv_level_load(path, error);
    clv_leaf_graph *graph = level ? clv_leaf_graph_create(level, error) : NULL;
    clv_walkable *floors = graph ? clv_walkable_create(level, &options, error) : NULL;
    clv_world *world = floors ? clv_world_create(level, error) : NULL;
    clv_movers *movers = world ? clv_movers_create(level, world, CLV_GAME_NORMAL, error) : NULL;
    const bool done = movers != NULL;
    clv_movers_free(movers);
    clv_world_free(world);
    clv_walkable_free(floors);
    clv_leaf_graph_free(graph);
    if (done) return level;
    clv_level_free(level);
    return NULL;
}

/* No fault may be made up for want of memory. */
static clv_level *compile_and_study(const char *path, clv_error *error) {
    clv_verify_options checks = clv_verify_defaults();
    checks.source = path;
    checks.compile.threads = 1;
    checks.compile.light.enabled = false;
    checks.compile.vis = CLV_VIS_TEXTBOOK;
    checks.compile.splitter.rule = CLV_SPLIT_FEWEST;
    clv_level *level = clv_compile(path, &checks.compile, error);
    clv_verification verdict;
    clv_plot_options plan = clv_plot_defaults();
    if (level && clv_verify(level, &checks, &verdict, error) && clv_plot(level, &plan, picture, error)) {
        assert_int_equal(verdict.faults, 0);
        return level;
    }
    clv_level_free(level);
    return NULL;
}

static void the_later_games_run_out_of_memory_as_safely(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(-128, 256, 32), FLAGGED("!cur_0", 262176, 9, 100));
    add_entity(source, "func_areaportal");
    add_box(source, V(0, -256, 0), V(8, 256, 256), "clip");
    add_point(source, "light", V(100, 0, 100));
    add_text(source, "}\n");
    for (target = CLV_DIALECT_QUAKE2; target != CLV_DIALECT_QUAKE; target--)
        fail_in_turn(compile_and_save, write_scratch("later.map", source->text, source->size));
    map_free(source);
}

static void running_out_of_memory_is_an_error_and_never_a_wrong_level(void **state) {
    map *source = map_with_room();
    add_box(source, V(-16, -128, 0), V(16, 128, 256), "+1anim");
    add_box(source, V(-256, 128, 0), V(-128, 256, 32), "*water");
    add_entity(source, "func_detail");
    add_shape(source, ramp_shape(V(64, 64, 0), V(200, 128, 64)), "ramp");
    add_entity(source, "func_wall");
    add_box(source, V(-100, -100, 0), V(-60, -60, 40), "crate");
    add_point(source, "light", V(100, 0, 100));
    add_text(source, "\"targetname\" \"lamp\"\n");
    const file_bytes foreign = without_bspx(compile_room(source));
    add_text(source, "}\n");
    fail_in_turn(compile_and_save, write_scratch("memory.map", source->text, source->size));
    picture = scratch_path("memory.svg");
    fail_in_turn(compile_and_study, scratch_path("memory.map"));
    fail_in_turn(load_and_view, write_scratch("memory.bsp", foreign.data, foreign.size));
    fail_in_turn(load_and_survey, scratch_path("memory.bsp"));
    map_free(source);
}

/* A row of bodies that each touch the next, moved aside one by one. Returns how many calls failed. */
static int build_row(clv_world *world, int count) {
    const clv_vec3 corners[] = {{-6, 0, 0}, {6, 0, 0}, {0, 1, 0}};
    const clv_trimesh_source mesh = {corners, NULL, 3, 1, false};
    int failures = 0;
    clv_error error = {.code = CLV_ERROR_MEMORY};
    for (int i = 0; i < count; i++) {
        clv_body_options options = clv_body_defaults();
        if (i % 40) options.volume = (clv_volume){CLV_SPHERE, .sphere.radius = 6};
        options.mesh = i % 40 ? NULL : &mesh;
        clv_body body = 0;
        while (!(body = clv_body_add(world, &options, &error))) failures++;
        while (!clv_body_move(world, body, &(clv_pose){.origin = {10.0f * (float)i, 0, 50}}, &error))
            failures++;
    }
    assert_int_equal(error.code, CLV_ERROR_MEMORY);
    return failures;
}

static void a_world_survives_any_failed_allocation(void **state) {
    int failures = 0;
    for (long turn = 0, left = -1; left < 0; turn++) {
        until_failure = turn;
        clv_world *world = clv_world_create(NULL, NULL);
        failures += world ? build_row(world, 90) : 1;
        left = atomic_exchange(&until_failure, -1);
        if (world) assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), 89);
        clv_world_free(world);
    }
    assert_true(failures > 90);
}

static void fail_each_allocation_of_buffers(clv_level *level) {
    int failures = 0;
    for (long turn = 0, left = -1; left < 0; turn++) {
        clv_error error = {0};
        until_failure = turn;
        clv_buffers *buffers = clv_buffers_create(level, &(clv_buffer_options){0}, &error);
        left = atomic_exchange(&until_failure, -1);
        assert_int_equal(error.code, left < 0 ? CLV_ERROR_MEMORY : CLV_OK);
        assert_int_equal(buffers == NULL, left < 0);
        failures += !buffers;
        clv_buffers_free(buffers);
    }
    assert_true(failures > 1);
    clv_level_free(level);
}

static void buffers_survive_any_failed_allocation(void **state) {
    const q3_file surfaces = q3_sample();
    fail_each_allocation_of_buffers(load_bytes(q3_bytes(&surfaces)));
    fail_each_allocation_of_buffers(
        load_bytes(corridor_file((corridor_form){.dialect = CLV_DIALECT_HALF_LIFE})));
}

static void queries_allocate_nothing(void **state) {
    map *source = map_with_room();
    clv_world *world = clv_world_create(compile_room(source), NULL);
    build_row(world, 20);
    const clv_move_options options = clv_move_defaults();
    const clv_surroundings surroundings = clv_world_surroundings(world);
    clv_player player = {.origin = {0, 0, 40}};
    until_failure = 1000;
    const clv_volume dop = clv_volume_fit(CLV_DOP26, (clv_vec3[]){{0, 0, 45}, {30, 9, 55}, {9, -9, 50}}, 3);
    for (int tick = 0; tick < 60; tick++)
        clv_player_move(&player, &(clv_move_input){.x = 1}, 0.02f, &options, &surroundings);
    assert_true(clv_world_pairs(world, NULL, NULL, 0) && clv_world_touching(world, &dop, NULL, NULL, 0));
    assert_true(
        clv_world_overlap(world, &(clv_sweep){.from = {0, 0, 50}, .radius = 9, .mask = CLV_SOLID}).overlaps);
    assert_int_equal(atomic_exchange(&until_failure, -1), 1000);
    clv_world_free(world);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_survives_any_failed_allocation),
        cmocka_unit_test(buffers_survive_any_failed_allocation),
        cmocka_unit_test(queries_allocate_nothing),
        cmocka_unit_test(the_later_games_run_out_of_memory_as_safely),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
