/* From a request for a picture to the file that holds it, by the conventions of the level's game. */
#ifndef CLV_DATA_PICTURE_SEARCH_H
#define CLV_DATA_PICTURE_SEARCH_H

#include "data/search.h"

typedef enum { CLV_IN_NOTHING, CLV_IN_LEVEL, CLV_IN_WAD, CLV_IN_WAL, CLV_IN_FILE } clv_picture_home;

typedef struct {
    clv_picture_home home;
    const char *name; /* to report it by; NULL where the request was for nothing */
    clv_game_file file;
    const clv_archive *wad; /* of file.entry */
    clv_game_file replaced; /* the WAL that a finer picture stands for, if any */
} clv_found_picture;

clv_found_picture clv_find_picture(const clv_data *data, clv_finder *finder,
                                   const clv_picture_request *request);

#endif
