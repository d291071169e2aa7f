/* platform/os.h for Linux and other POSIX systems: what only the programs need. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#include "platform/os.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

void clv_os_run_instead(const char *program, char *const *arguments) {
    execvp(program, arguments);
}

bool clv_os_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool clv_os_may_have_screen(void) {
#ifdef __APPLE__
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#endif
}

/* Whether standard output goes to another program, or to the same file as standard error. */
static bool streams_may_mix(void) {
    struct stat output, errors;
    if (fstat(STDOUT_FILENO, &output) != 0 || fstat(STDERR_FILENO, &errors) != 0) return false;
    return S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode) ||
           (output.st_dev == errors.st_dev && output.st_ino == errors.st_ino);
}

bool clv_os_start_program(int *count, char ***arguments) { // NOLINT(readability-non-const-parameter)
    (void)count;
    (void)arguments;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    if (streams_may_mix()) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return true;
}

/* Each stage reuses the last one's pages, whichever thread freed them, instead of faulting in new ones. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

/* Page faults are a fifth of a short run, so the start of the heap asks for huge pages. Returns what lies
 * before the first of them, which stays taken and untouched. */
static void *use_huge_pages(void) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__)
    const size_t page = 2 << 20, size = 15 * page;
    char *heap = malloc(size);
    if (!heap) return NULL;
    const size_t lead = page - (uintptr_t)heap % page;
    madvise(heap + lead, size - page, MADV_HUGEPAGE);
    return realloc(heap, lead);
#else
    return NULL;
#endif
}

/* A waiting thread of libgomp's would spin for milliseconds, even on the core of the one that it waits for.
 */
static void shorten_spinning(void) {
#ifdef __linux__
    if (!getenv("OMP_WAIT_POLICY")) setenv("GOMP_SPINCOUNT", "5000", 0);
#endif
}

void *clv_os_tune_process(void) {
    keep_freed_memory();
    void *skipped = use_huge_pages();
    shorten_spinning();
    return skipped;
}
