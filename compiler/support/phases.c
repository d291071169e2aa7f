#include "support/phases.h"

#include "platform/os.h"
#include "support/jobs.h"

#include <stdatomic.h>

typedef struct {
    const clv_phases *phases;
    _Atomic uint64_t unclaimed; /* the phase in the high half, and its jobs not yet started in the low */
    _Atomic uint32_t unfinished;
} schedule;

/* Opens the first phase from `phase` on that has any jobs. */
static void open_phase(schedule *shared, uint32_t phase) {
    const clv_phases *phases = shared->phases;
    uint32_t jobs = 0;
    for (; phase < phases->count; phase++) {
        jobs = phases->begin(phases->user, phase);
        if (jobs) break;
    }
    shared->unfinished = jobs;
    shared->unclaimed = (uint64_t)phase << 32 | jobs;
}

/* Returns when the last phase has ended. */
static void work(void *user, uint32_t index, uint32_t thread) {
    (void)index;
    schedule *shared = user;
    const clv_phases *phases = shared->phases;
    for (uint32_t waits = 0;;) {
        uint64_t seen = shared->unclaimed;
        const uint32_t phase = (uint32_t)(seen >> 32), jobs = (uint32_t)seen;
        if (phase == phases->count) return;
        if (!jobs) {
            clv_back_off(&waits);
        } else if (atomic_compare_exchange_weak(&shared->unclaimed, &seen, seen - 1)) {
            waits = 0;
            phases->job(phases->user, phase, jobs - 1, thread);
            if (--shared->unfinished == 0) open_phase(shared, phase + 1);
        }
    }
}

void clv_run_phases(const clv_phases *phases, uint32_t threads) {
    schedule shared = {.phases = phases};
    open_phase(&shared, 0);
    clv_parallel_for(threads, threads, work, &shared);
}
