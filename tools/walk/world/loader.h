/* Takes each save of a source to its full level in steps: geometry, draft light, and all the rest. */
#ifndef CLEAVE_WORLD_LOADER_H
#define CLEAVE_WORLD_LOADER_H

#include "walk/world/source.h"

/* It starts as all zero but the source. */
typedef struct {
    const level_source *source;
    uint32_t geometry;    /* the last level's number */
    bool geometry_cached; /* that is known to be the cache's */
    bool never_cached;    /* as with a mesh or a leak, where a step for geometry would only be done again */
    bool is_packed;       /* the source names no file of its own, but a level in an archive or a game */

    /* Since the save. */
    input_files inputs;
    clv_arena arena;
    clv_name_table shown; /* the step that first had each message and stage */
    kept_warnings warnings;
    uint32_t steps;
    level_lack lacks;
    double start;
} loader;

/* The next step if any is left, or else the first of a new save. Without a cache, and for a .bsp or a tour,
 * the first gives the full level. It prints the compiler's messages, once for each save, but not its error.
 * The error is CLV_ERROR_STOPPED where a file changed under any but the very first step. */
loaded_level loader_step(loader *load);

/* Gives up the steps that are left. */
void loader_abandon(loader *load);

void loader_close(loader *load);

#endif
