/* Runs phases of jobs on threads, where a phase must end before the next begins.
 *
 * A barrier waits for every thread, and spins while it does. On a busy machine the thread that it
 * waits for is often not running at all. Here a phase waits only for its jobs: whichever thread ends
 * the last one begins the next phase, and a thread with nothing to do gives its core away. */
#ifndef CLV_SUPPORT_PHASES_H
#define CLV_SUPPORT_PHASES_H

#include <cleave/types.h>

typedef struct {
    uint32_t count;
    /* Runs while no job does. Returns how many jobs the phase has, which may be none. */
    uint32_t (*begin)(void *user, uint32_t phase);
    /* Jobs start from the highest index down. Thread 0 is the caller's. */
    void (*job)(void *user, uint32_t phase, uint32_t index, uint32_t thread);
    void *user;
} clv_phases;

void clv_run_phases(const clv_phases *phases, uint32_t threads);

#endif
