/* cleave compile --watch: polls the source and all that it uses, and builds it again through a cache. */
#include "base/paths.h"
#include "cli/commands/build.h"
#include "common/say.h"
#include "platform/os.h"

#include <stdio.h>

enum { POLL_MICROSECONDS = 25 * 1000 };

static void wait_for_save(input_files *inputs) {
    const uint32_t others = inputs->paths.count - 1;
    say("watching %s", inputs->paths.at[0]);
    if (others) say(" and %u more file%s", others, others > 1 ? "s" : "");
    say("; Ctrl-C stops\n");
    do clv_pause(POLL_MICROSECONDS);
    while (!inputs_changed(inputs));
}

int watch_level(build_request request) {
    if (!clv_is_file(request.input)) return build_level(&request); /* which says what is wrong */
    clv_error error;
    request.options.cache = clv_cache_create(&error);
    if (!request.options.cache) return report_failure(&error);
    input_files inputs = {0};
    request.followed = &inputs;
    for (;; inputs_clear(&inputs)) {
        build_level(&request);
        if (finish_output(EXIT_DONE) != EXIT_DONE || !inputs.paths.count) break;
        wait_for_save(&inputs);
    }
    inputs_clear(&inputs);
    clv_cache_free(request.options.cache);
    return EXIT_BAD_INPUT;
}
