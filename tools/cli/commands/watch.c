/* cleave compile --watch: polls the source, and builds it again through a cache. */
#include "base/system.h"
#include "cli/commands/build.h"

#include <stdio.h>
#include <time.h>

enum { POLL_NANOSECONDS = 25 * 1000 * 1000 };

/* An editor may write a file in pieces, or remove it and write another, so it must also hold still. */
static uint64_t wait_for_save(const char *path, uint64_t compiled) {
    for (uint64_t last = compiled;;) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        const uint64_t stamp = clv_file_stamp(path);
        if (stamp && stamp != compiled && stamp == last) return stamp;
        last = stamp;
    }
}

int watch_level(build_request request) {
    uint64_t stamp = clv_file_stamp(request.input);
    if (!stamp) return build_level(&request); /* which says what is wrong */
    clv_error error;
    request.options.cache = clv_cache_create(&error);
    if (!request.options.cache) return report_failure(&error);
    for (;; stamp = wait_for_save(request.input, stamp)) {
        build_level(&request);
        if (finish_output(EXIT_DONE) != EXIT_DONE) break;
        fprintf(stderr, "watching %s; Ctrl-C stops\n", request.input);
    }
    clv_cache_free(request.options.cache);
    return EXIT_BAD_INPUT;
}
