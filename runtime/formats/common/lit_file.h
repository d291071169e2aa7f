/* NAME.lit: a level's coloured light beside its .bsp, for engines that do not read RGBLIGHTING. */
#ifndef CLV_COMMON_LIT_FILE_H
#define CLV_COMMON_LIT_FILE_H

#include "level/level.h"

/* Colours a level whose light is white, where there is a file that fits it. Any other is ignored. */
void clv_lit_read(clv_level *level, const char *bsp_path);

/* Where all light is white it removes the file, which would be out of date. */
bool clv_lit_write(const clv_level *level, const char *bsp_path, clv_error *error);

#endif
