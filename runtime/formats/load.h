/* From a file of any format to a level. */
#ifndef CLV_FORMATS_LOAD_H
#define CLV_FORMATS_LOAD_H

#include <cleave/level.h>

/* As clv_level_load, but with no .lit and nothing for sweeps: for tools that only rewrite a file. */
clv_level *clv_level_read(const char *path, clv_error *error);

#endif
