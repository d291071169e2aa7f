/* Which folders and archives make up a game, and in what order. */
#ifndef CLV_DATA_SEARCH_PATH_H
#define CLV_DATA_SEARCH_PATH_H

#include "data/search.h"

typedef struct {
    const char *archive; /* NULL where the path leads through none */
    const char *inside;  /* the rest of the path; "" where it ends at the archive */
} clv_archive_path;

clv_archive_path clv_split_archive_path(clv_arena *arena, const char *path);

/* Fills in the mounts: those around the level if there is one, the options' game, and then their base games.
 * The caller checks the arena. */
void clv_build_search_path(clv_data *data);

#endif
