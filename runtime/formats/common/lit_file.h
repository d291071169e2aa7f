/* NAME.lit: a level's coloured light beside its .bsp, for engines that do not read RGBLIGHTING. */
#ifndef CLV_COMMON_LIT_FILE_H
#define CLV_COMMON_LIT_FILE_H

#include "base/files.h"
#include "level/level.h"

/* Colours a level whose light is white, where there is a file that fits it. Any other is ignored. */
void clv_lit_read(clv_level *level, const char *bsp_path);

/* The file to write, which has no pieces where all light is white. The caller checks the arena. */
clv_new_file clv_lit_of(clv_arena *arena, const clv_level *level, const char *bsp_path);

#endif
