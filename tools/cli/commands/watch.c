/* cleave compile --watch: polls the source, and builds it again through a cache. */
#include "base/files.h"
#include "cli/commands/build.h"
#include "common/save_watch.h"
#include "platform/os.h"

#include <stdio.h>

enum { POLL_MICROSECONDS = 25 * 1000 };

static void wait_for_save(save_watch *saves, const char *path) {
    do clv_pause(POLL_MICROSECONDS);
    while (!save_has_settled(saves, clv_file_stamp(path)));
}

int watch_level(build_request request) {
    const uint64_t stamp = clv_file_stamp(request.input);
    if (!stamp) return build_level(&request); /* which says what is wrong */
    clv_error error;
    request.options.cache = clv_cache_create(&error);
    if (!request.options.cache) return report_failure(&error);
    for (save_watch saves = {stamp, stamp};; wait_for_save(&saves, request.input)) {
        build_level(&request);
        if (finish_output(EXIT_DONE) != EXIT_DONE) break;
        fprintf(stderr, "watching %s; Ctrl-C stops\n", request.input);
    }
    clv_cache_free(request.options.cache);
    return EXIT_BAD_INPUT;
}
