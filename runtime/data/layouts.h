/* Where each game keeps its files. Every list ends with NULL. */
#ifndef CLV_DATA_LAYOUTS_H
#define CLV_DATA_LAYOUTS_H

#include <cleave/level.h>

typedef struct {
    const char *bases[6];      /* the base game's folder, which lies beside a mod's */
    const char *companions[4]; /* endings of the folders that add to a game's, beside it */
    bool loose_files_first;    /* they override the archives of their folder */
    bool has_wads;
    bool has_fallbacks; /* a mod's liblist.gam may name another mod that it rests on */

    const char *texture_folder; /* what stands before a texture's name */
    const char *extensions[8];  /* of pictures, the best first */

    const char *sky_keys[5]; /* of the worldspawn */
    const char *default_sky; /* or NULL */
    const char *sky_folders[4];
    const char *sky_joints[3]; /* what stands between a box's name and a side's */
} clv_game_layout;

/* For NULL, enough of every game's to find a level by its name. */
const clv_game_layout *clv_layout_of(const clv_level *level);

#endif
