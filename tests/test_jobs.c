/* The contract of support/jobs.h. It runs once with each backend. */
#include "platform/os.h"
#include "support/jobs.h"
#include "support/maps.h"

#include <pthread.h>

enum { THREADS = 4, COUNT = 1000, DEPTH = 9 };

typedef struct {
    atomic_uint runs[COUNT], strays;
    pthread_t caller;
    clv_lock lock;
    uint32_t sum; /* under the lock */
} tally;

static void count_index(void *user, uint32_t index, uint32_t thread) {
    tally *seen = user;
    seen->runs[index]++;
    seen->strays += thread >= THREADS || (thread == 0) != (pthread_equal(pthread_self(), seen->caller) != 0);
    clv_acquire(&seen->lock);
    const uint32_t before = seen->sum;
    clv_pause(0);
    seen->sum = before + index;
    clv_release(&seen->lock);
}

static void a_loop_runs_each_index_once_and_thread_0_is_the_caller(void **state) {
    static tally seen;
    seen.caller = pthread_self();
    clv_parallel_for(THREADS, COUNT, count_index, &seen);
    for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(seen.runs[i], 1);
    assert_int_equal(seen.strays, 0);
    assert_int_equal(seen.sum, COUNT * (COUNT - 1) / 2);
}

static void branch(void *leaves, uint32_t depth) {
    if (depth == DEPTH) ++*(atomic_uint *)leaves;
    for (uint32_t i = 0; i < 2 && depth < DEPTH; i++) clv_spawn(branch, leaves, depth + 1);
}

static void start_branching(void *leaves) {
    branch(leaves, 0);
}

static void count_after_group(void *count) {
    atomic_uint leaves = 0;
    clv_task_group(start_branching, &leaves);
    *(uint32_t *)count = leaves;
}

static void a_wait_includes_the_tasks_of_tasks(void **state) {
    uint32_t count = 0;
    clv_run_with_threads(THREADS, count_after_group, &count);
    assert_int_equal(count, 1 << DEPTH);
    atomic_uint leaves = 0;
    clv_run_with_threads(THREADS, start_branching, &leaves);
    assert_int_equal(leaves, 1 << DEPTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_runs_each_index_once_and_thread_0_is_the_caller),
        cmocka_unit_test(a_wait_includes_the_tasks_of_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
