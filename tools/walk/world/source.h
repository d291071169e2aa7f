/* Getting a level from the file that the user named: reading a .bsp, or compiling anything else. */
#ifndef CLEAVE_WORLD_SOURCE_H
#define CLEAVE_WORLD_SOURCE_H

#include "common/inputs.h"

#include <cleave/clash.h>

/* For a thread that loads: as much as the main one has, since trees are walked by recursion. */
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct {
    const char *path;
    clv_compile_options options;      /* its observer is not used */
    const clv_clash_options *clashes; /* NULL unless they are to be toured */
    const char *against;              /* a second model for those, or NULL */
} level_source;

typedef struct {
    clv_level *level; /* NULL after a failure */
    clv_error error;
    bool has_palette; /* one that was found for a level that has none */
    clv_palette palette;
    clv_arena arena;
    CLV_ARRAY(clv_vec3) leak_trail; /* even after a failure */
    clv_clash_report *clashes;
    uint32_t warnings;
    double seconds;
} loaded_level;

/* Whether it is a .bsp. */
bool source_is_compiled(const level_source *source);

/* Prints the compiler's messages as it goes, but not its error. Adds the files that it reads and seeks to
 * `inputs`, even when it fails. */
loaded_level source_load(const level_source *source, input_files *inputs);
void loaded_level_free(loaded_level *loaded);

#endif
