/* Any allocation may fail. The program is linked so that malloc comes here. */
#include "support/files.h"
#include "support/oracles.h"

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

static clv_level *compile_and_save(const char *path, clv_error *error) {
    clv_compile_options options = clv_compile_defaults();
    options.threads = 1;
    clv_level *level = clv_compile(path, &options, error);
    if (!level || clv_level_save(level, "/dev/null", error)) return level;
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
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
