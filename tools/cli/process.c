/* Tunes the C and OpenMP runtimes for a short, busy process. The libraries leave that to the program. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#include <stdint.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

/* Each stage reuses the last one's pages, whichever thread freed them, instead of faulting in new ones. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

/* Page faults are a fifth of a short run, so the start of the heap asks for huge pages. */
static void use_huge_pages(void) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__)
    const size_t page = 2 << 20, size = 15 * page;
    char *heap = malloc(size);
    if (!heap) return;
    const size_t lead = page - (uintptr_t)heap % page;
    madvise(heap + lead, size - page, MADV_HUGEPAGE);
    /* What lies before the first huge page stays taken, and untouched. */
    static void *volatile skipped;
    skipped = realloc(heap, lead);
    (void)skipped;
#endif
}

/* A waiting thread would spin for milliseconds, even on the core of the thread that it waits for. */
static void shorten_spinning(void) {
    if (!getenv("OMP_WAIT_POLICY")) setenv("GOMP_SPINCOUNT", "5000", 0);
}

/* It runs before a statically linked libgomp reads the environment. */
__attribute__((constructor(101))) static void tune_process(void) {
    keep_freed_memory();
    use_huge_pages();
    shorten_spinning();
}
