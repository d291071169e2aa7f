/* support/jobs.h through OpenMP. */
#include "support/jobs.h"

#include <omp.h>

uint32_t clv_default_thread_count(void) {
    return (uint32_t)omp_get_max_threads();
}

void clv_parallel_for(uint32_t threads, uint32_t count, clv_loop_body *body, void *user) {
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint32_t index = 0; index < count; index++) body(user, index, (uint32_t)omp_get_thread_num());
}

void clv_run_with_threads(uint32_t threads, void (*lead)(void *user), void *user) {
#pragma omp parallel num_threads(threads)
#pragma omp master
    lead(user);
}

void clv_spawn(clv_task *task, void *user, uint32_t index) {
#pragma omp task firstprivate(task, user, index)
    task(user, index);
}

void clv_task_group(void (*body)(void *user), void *user) {
#pragma omp taskgroup
    body(user);
}
