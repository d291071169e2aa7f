/* Names of files, and finding a file by a name that was typed on another system. */
#ifndef CLV_BASE_PATHS_H
#define CLV_BASE_PATHS_H

#include "base/array.h"

bool clv_is_file(const char *path);

/* The file that a path names or goes on into, as pak0.pk3/maps/dm1.bsp does into pak0.pk3. Or NULL. */
const char *clv_file_on_path(clv_arena *arena, const char *path);

/* Whether there is such a file, and the path goes on past it. */
bool clv_leads_into_file(const char *path);

/* Absolute and through any links where it exists, and else as it is. NULL when memory runs out. */
const char *clv_through_links(clv_arena *arena, const char *path);

/* Whether both name one file or folder that exists, by any spelling or link. Never so for a device. */
bool clv_same_file(const char *a, const char *b);

/* The same for files that are to be written, and so need not exist yet. */
bool clv_same_target(clv_arena *arena, const char *a, const char *b);

/* `path` with another extension, which includes its dot. NULL when memory runs out. */
const char *clv_with_extension(clv_arena *arena, const char *path, const char *extension);

/* The part of `path` after its folders. */
const char *clv_file_name(const char *path);

/* The same for a path in a map or a mesh, which may have been written on any system. */
const char *clv_foreign_file_name(const char *path);

/* A texture's name without the folders that some editors put before it. */
const char *clv_bare_texture_name(const char *texture);

/* The folder that holds `path`, absolute where it exists. NULL when memory runs out. */
const char *clv_folder_of(clv_arena *arena, const char *path);

/* The folder that holds an absolute one. NULL where that is a root, or memory runs out. */
const char *clv_folder_above(clv_arena *arena, const char *folder);

/* Maps live in GAME/maps or a folder below it, so such a folder names a game's too. Else NULL. */
const char *clv_game_folder_above(clv_arena *arena, const char *folder);

/* Finds a file as Windows would: with either slash, and in any letter case. NULL where there is none. */
const char *clv_find_file(clv_arena *arena, const char *folder, const char *name);

typedef CLV_ARRAY(const char *) clv_names;

/* Adds the name of each entry. False where the folder cannot be read. */
bool clv_list_folder(clv_arena *arena, const char *folder, clv_names *names);

typedef struct {
    const char *folder;
    clv_names names;
    bool whole; /* false where the folder cannot be read */
} clv_listing;

typedef CLV_ARRAY(clv_listing) clv_listings;

/* The same for many searches: each folder is read once, into `listings`, which start as all zero. */
const char *clv_find_listed_file(clv_arena *arena, clv_listings *listings, const char *folder,
                                 const char *name);

#endif
