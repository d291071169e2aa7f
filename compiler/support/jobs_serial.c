/* support/jobs.h with no threads: everything runs at once, on the caller's. */
#include "support/jobs.h"

uint32_t clv_default_thread_count(void) {
    return 1;
}

void clv_parallel_for(uint32_t threads, uint32_t count, clv_loop_body *body, void *user) {
    (void)threads;
    for (uint32_t index = 0; index < count; index++) body(user, index, 0);
}

void clv_run_with_threads(uint32_t threads, void (*lead)(void *user), void *user) {
    (void)threads;
    lead(user);
}

void clv_spawn(clv_task *task, void *user, uint32_t index) {
    task(user, index);
}

void clv_task_group(void (*body)(void *user), void *user) {
    body(user);
}
