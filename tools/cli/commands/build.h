/* One compile from a .map to files on disk, for `cleave compile` and for qbsp. */
#ifndef CLEAVE_COMMANDS_BUILD_H
#define CLEAVE_COMMANDS_BUILD_H

#include "common/inputs.h"
#include "common/program.h"

#include <cleave/compile.h>

typedef struct {
    const char *input, *output;
    const char *stats;   /* a JSON file, or NULL */
    const char *depfile; /* a rule for Make or Ninja, or NULL */
    bool writes_portals, writes_texinfo;
    bool shows_repeats;
    uint32_t hidden;             /* as a console's */
    input_files *followed;       /* NULL, or empty and to be filled with what the compile read and sought */
    clv_compile_options options; /* of its observer, only missing_texture is used */
} build_request;

/* Returns the exit status. */
int build_level(const build_request *request);

/* Builds again when a file that the last build read or sought changes, whether or not that build failed.
 * Returns only if it cannot start or print. */
int watch_level(build_request request);

#endif
