/* All that the compiler asks of threads. jobs_openmp.c and jobs_serial.c are the two backends, and
 * jobs.c has what they share. No result may depend on which thread runs what, or when. */
#ifndef CLV_SUPPORT_JOBS_H
#define CLV_SUPPORT_JOBS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Data that different threads write is aligned to this, to avoid false sharing. */
enum { CLV_THREAD_ALIGNMENT = 128 };

/* One for each core, or 1 in the serial backend. */
uint32_t clv_default_thread_count(void);

/* ---- loops ---- */

/* `thread` is below the loop's count of threads, and 0 is the caller's. */
typedef void clv_loop_body(void *user, uint32_t index, uint32_t thread);

/* Starts the indices in rising order, each on whichever thread is free, and waits for them all. Threads
 * that have no index left run the tasks that the others spawn. */
void clv_parallel_for(uint32_t threads, uint32_t count, clv_loop_body *body, void *user);

/* ---- tasks ---- */

typedef void clv_task(void *user, uint32_t index);

/* Runs `lead` on the calling thread while the others run the tasks that it spawns, and waits for those. */
void clv_run_with_threads(uint32_t threads, void (*lead)(void *user), void *user);

/* Runs a task now or later. With no other threads at hand, that is on this one. */
void clv_spawn(clv_task *task, void *user, uint32_t index);

/* Runs `body`, and waits for the tasks that it spawns and for theirs. */
void clv_task_group(void (*body)(void *user), void *user);

/* A group with a task for each index. */
void clv_run_tasks(uint32_t count, clv_task *task, void *user);

/* ---- locks ---- */

/* All zero is free. A thread must not spawn or wait for tasks while it holds one. */
typedef struct {
    atomic_bool held;
} clv_lock;

void clv_acquire(clv_lock *lock);
void clv_release(clv_lock *lock);

/* One step of a wait for another thread: it yields the core at first, and later sleeps. `waits` starts at 0.
 */
void clv_back_off(uint32_t *waits);

#endif
