/* A level's light beside its .bsp, for engines that do not read it from BSPX lumps: colours in NAME.lit, and
 * directions in NAME.lux. */
#ifndef CLV_COMMON_LIT_FILE_H
#define CLV_COMMON_LIT_FILE_H

#include "base/files.h"
#include "level/level.h"

/* Gives a level what it lacks, from files that fit it. Any other is ignored. */
void clv_lit_read(clv_level *level, const char *bsp_path);

/* The same from the bytes of the two files, of which it keeps no part. Either may be empty. */
void clv_lit_take(clv_level *level, clv_span lit, clv_span lux);

/* The .lit, the .lux, and two that only other programs write. */
enum { CLV_LIGHT_FILES = 4 };

/* One that has no pieces would be out of date, and is to be removed. The caller checks the arena. */
void clv_light_files_of(clv_arena *arena, const clv_level *level, const char *bsp_path,
                        clv_new_file files[CLV_LIGHT_FILES]);

#endif
