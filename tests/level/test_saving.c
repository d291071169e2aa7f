/* A .bsp and its .lit stay a pair, and work in place keeps a newer level. The program is linked so that
 * rename comes here. */
#include "base/files.h"
#include "base/paths.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/maps.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { RED, BLUE, WHITE, LEVELS };

static map *sources[LEVELS];
static file_bytes levels[LEVELS], lits[LEVELS];
static const char *bsp, *lit;
static void (*before_rename)(void);
static atomic_int until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __real_rename(const char *from, const char *to);

int __wrap_rename(const char *from, const char *to) {
    if (before_rename) before_rename();
    if (atomic_fetch_sub(&until_failure, 1) != 0) return __real_rename(from, to);
    errno = EACCES;
    return -1;
}
// NOLINTEND(bugprone-reserved-identifier)

static bool holds(const char *path, file_bytes expected) {
    const file_bytes found = clv_is_file(path) ? read_whole(path) : (file_bytes){0};
    return found.size == expected.size && (!found.size || memcmp(found.data, expected.data, found.size) == 0);
}

static uint32_t saved_level(void) {
    uint32_t which = RED;
    while (which < WHITE && !holds(bsp, levels[which])) which++;
    assert_true(holds(bsp, levels[which]));
    return which;
}

static void assert_no_wrong_lit(void) {
    assert_true(!clv_is_file(lit) || holds(lit, lits[saved_level()]));
}

static void count_entry(void *count, const char *name) {
    *(uint32_t *)count += *name != '.';
}

static void assert_pair_alone(uint32_t which) {
    assert_true(holds(bsp, levels[which]) && holds(lit, lits[which]));
    uint32_t count = 0;
    clv_os_list_folder(scratch_path("pair/."), count_entry, &count);
    assert_int_equal(count, which == WHITE ? 1 : 2);
}

static bool save(uint32_t which) {
    return clv_save_with_lit(sources[which]->level, bsp, NULL);
}

static int make_levels(void **state) {
    static const char *const colours[LEVELS] = {"1 0 0", "0 0 1", "1 1 1"};
    bsp = scratch_path("pair/room.bsp");
    lit = scratch_path("pair/room.lit");
    for (uint32_t i = 0; i < LEVELS; i++) {
        sources[i] = map_with_room();
        sources[i]->options.light.enabled = true;
        add_point(sources[i], "light", V(0, 0, 128));
        add_text(sources[i], "\"_color\" \"%s\"\n", colours[i]);
        levels[i] = saved_bytes(compile_room(sources[i]));
        assert_true(clv_save_lit(sources[i]->level, bsp, NULL));
        if (i != WHITE) lits[i] = read_whole(lit);
    }
    return 0;
}

static int free_levels(void **state) {
    for (uint32_t i = 0; i < LEVELS; i++) map_free(sources[i]);
    return 0;
}

static void no_step_or_failure_leaves_a_wrong_lit(void **state) {
    assert_true(save(RED));
    before_rename = assert_no_wrong_lit;
    for (uint32_t pair = 0; pair < LEVELS * LEVELS; pair++) {
        const uint32_t old = pair / LEVELS, new = pair % LEVELS;
        bool done = false;
        for (int step = 0; !done; step++) {
            assert_true(save(old));
            until_failure = step;
            done = save(new);
            until_failure = -1;
            assert_no_wrong_lit();
            if (done || saved_level() != new) assert_pair_alone(done ? new : old);
        }
    }
    before_rename = NULL;
}

static void a_lit_that_cannot_be_written_keeps_the_old_level(void **state) {
    const char *path = write_scratch("blocked.bsp", "old", 3);
    scratch_path("blocked.lit/inside");
    clv_error error;
    assert_false(clv_save_with_lit(sources[RED]->level, path, &error));
    assert_contains(error.message, "blocked.lit");
    assert_int_equal(read_whole(path).size, 3);
    assert_false(clv_save_with_lit(sources[WHITE]->level, scratch_path("itself.lit"), &error));
}

static void links_into_a_game_leave_no_old_lit_there(void **state) {
    assert_true(save(RED));
    assert_int_equal(symlink(bsp, scratch_path("link.bsp")) | symlink(lit, scratch_path("link.lit")), 0);
    for (uint32_t which = BLUE; which <= WHITE; which++) {
        assert_true(clv_save_with_lit(sources[which]->level, scratch_path("link.bsp"), NULL));
        assert_pair_alone(which);
    }
}

static void *save_on_thread(void *source) {
    return clv_save_with_lit(((map *)source)->level, bsp, NULL) ? source : NULL;
}

static void give_way(void) {
    clv_pause(200);
}

static void saves_at_once_leave_one_whole_pair(void **state) {
    before_rename = give_way;
    for (uint32_t round = 0; round < 40; round++) {
        pthread_t threads[LEVELS];
        for (uint32_t i = 0; i < LEVELS; i++)
            pthread_create(&threads[i], NULL, save_on_thread, sources[(round + i) % LEVELS]);
        for (uint32_t i = 0; i < LEVELS; i++) {
            void *result = NULL;
            pthread_join(threads[i], &result);
            assert_non_null(result);
        }
        assert_pair_alone(saved_level());
    }
    before_rename = NULL;
}

static void compile_meanwhile(void *which, const clv_stage *stage) {
    assert_true(save(*(uint32_t *)which));
}

static void work_in_place_keeps_a_newer_compile(void **state) {
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t newer = i % 2 ? BLUE : WHITE;
        assert_true(save(RED));
        clv_compile_options options = clv_compile_defaults();
        options.observer = (clv_observer){.user = &newer, .stage_done = compile_meanwhile};
        clv_error error;
        assert_false((i < 2 ? clv_vis_file : clv_light_file)(bsp, &options, &error));
        assert_contains(error.message, "the newer one is kept");
        assert_pair_alone(newer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_or_failure_leaves_a_wrong_lit),
        cmocka_unit_test(a_lit_that_cannot_be_written_keeps_the_old_level),
        cmocka_unit_test(links_into_a_game_leave_no_old_lit_there),
        cmocka_unit_test(saves_at_once_leave_one_whole_pair),
        cmocka_unit_test(work_in_place_keeps_a_newer_compile),
    };
    return cmocka_run_group_tests(tests, make_levels, free_levels);
}
