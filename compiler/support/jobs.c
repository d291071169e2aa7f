#include "support/jobs.h"

#include "platform/os.h"

/* A waiting thread stays ready for this many steps, so that a short wait costs no waking up. */
enum { YIELDS_BEFORE_SLEEP = 400, SLEEP_MICROSECONDS = 50 };

typedef struct {
    uint32_t count;
    clv_task *task;
    void *user;
} task_range;

static void spawn_each(void *user) {
    const task_range *range = user;
    for (uint32_t i = 0; i < range->count; i++) clv_spawn(range->task, range->user, i);
}

void clv_run_tasks(uint32_t count, clv_task *task, void *user) {
    if (count == 1)
        task(user, 0);
    else
        clv_task_group(spawn_each, &(task_range){count, task, user});
}

void clv_back_off(uint32_t *waits) {
    *waits += *waits < YIELDS_BEFORE_SLEEP;
    clv_pause(*waits < YIELDS_BEFORE_SLEEP ? 0 : SLEEP_MICROSECONDS);
}

void clv_acquire(clv_lock *lock) {
    for (uint32_t waits = 0; atomic_exchange(&lock->held, true);) clv_back_off(&waits);
}

void clv_release(clv_lock *lock) {
    lock->held = false;
}
