/* What a clv_data holds, and finding a file in it. */
#ifndef CLV_DATA_SEARCH_H
#define CLV_DATA_SEARCH_H

#include "base/text.h"
#include "data/layouts.h"
#include "data/mount.h"

#include <cleave/data.h>

struct clv_data {
    clv_arena arena;
    const clv_level *level; /* NULL while a level is sought */
    const char *path;       /* the level's */
    const clv_game_layout *layout;
    clv_data_options options;    /* its paths are the caller's, and last only while it opens */
    CLV_ARRAY(clv_mount) mounts; /* the search path: earlier ones override later ones */
    clv_archives wads;           /* likewise */
    clv_bytes missing_wads;      /* as a list in words */
};

/* `file` may be NULL for the level, and `line` 0. The text says what is wrong, and then what to do. */
void clv_data_warn(const clv_data *data, const char *file, uint32_t line, const char *format, ...)
    CLV_PRINTF(4);

/* Tells the caller of an archive or a loose file. */
void clv_data_report_file(const clv_data *data, const char *path);

/* With forward slashes, and none at the start or doubled. NULL for a name that leads out of the game. */
const char *clv_plain_name(clv_arena *arena, const char *name);

/* The first on the search path. `name` may be NULL. */
clv_game_file clv_data_find(const clv_data *data, clv_finder *finder, const char *name);

/* A zero byte follows the contents. */
bool clv_data_read_whole(const clv_data *data, clv_arena *arena, const char *name, clv_span *contents,
                         clv_error *error);

/* The error for what a read said was wrong. Always false. */
bool clv_cannot_read(const clv_arena *arena, const char *path, const char *fault, clv_error *error);

/* Through the options' run_jobs, or else on this thread. */
void clv_data_run_jobs(const clv_data *data, uint32_t count, clv_data_job job, void *work);

#endif
