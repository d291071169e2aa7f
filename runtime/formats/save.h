/* From a level to a file of its format. */
#ifndef CLV_FORMATS_SAVE_H
#define CLV_FORMATS_SAVE_H

#include "base/files.h"

#include <cleave/level.h>

typedef struct {
    bool with_lit;  /* and the other files of light, each written or removed along with the level */
    uint64_t stamp; /* for work in place: the file's from before it was read, so that a newer one is kept */
    const clv_new_file *companions; /* more files that go as the .lit does */
    size_t companion_count;
} clv_save_terms;

/* As clv_level_save. */
bool clv_level_write(const clv_level *level, const char *path, clv_save_terms terms, clv_error *error);

#endif
