/* ericw-tools' qbsp leaves the light keys of groups and detail in NAME.texinfo.json. */
#ifndef CLV_PIPELINE_TEXINFO_FILE_H
#define CLV_PIPELINE_TEXINFO_FILE_H

#include "level/level.h"

/* Reads the one beside a level, if there is one. It is an error for it to be another level's. */
bool clv_texinfo_file_read(clv_level *level, const char *bsp_path, clv_light_groups *groups,
                           clv_error *error);

/* The text of one for a level. */
bool clv_texinfo_file_print(clv_arena *arena, const clv_level *level, clv_span *out, clv_error *error);

#endif
