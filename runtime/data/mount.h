/* One place that holds a game's files: a folder, a PAK or a zip. */
#ifndef CLV_DATA_MOUNT_H
#define CLV_DATA_MOUNT_H

#include "base/paths.h"
#include "data/archives/archive.h"

/* The most that one file may hold, or unpack to. docs/bad-input.md states it. */
enum { CLV_MAX_GAME_FILE = 512 << 20 };

typedef enum { CLV_MOUNT_FOLDER, CLV_MOUNT_PAK, CLV_MOUNT_ZIP } clv_mount_kind;

typedef struct {
    clv_mount_kind kind;
    const char *path;
    clv_archive archive;
    const char *root; /* where the game's folder is in an archive: "", or such as "valve/" */
} clv_mount;

typedef struct {
    const char *path; /* in an archive, that one's path and then the entry's name; NULL for no file */
    const clv_mount *mount;
    const clv_archive_entry *entry; /* NULL for a loose file */
    size_t size;
} clv_game_file;

/* Memory for one thread's searches, and the folders that they have listed. All zero is empty. */
typedef struct {
    clv_arena arena;
    clv_listings listings;
} clv_finder;

/* By its extension. */
bool clv_is_archive_name(const char *path);

/* Returns NULL, or else what is wrong with the file. The mount keeps `path`. */
const char *clv_mount_archive(clv_arena *arena, const char *path, clv_mount *mount);

/* `name` has forward slashes. */
clv_game_file clv_mount_find(const clv_mount *mount, clv_finder *finder, const char *name);

/* Adds the full name of each file that lies directly in a folder, which is "" or ends with a slash. */
void clv_mount_list(const clv_mount *mount, clv_arena *arena, const char *folder, clv_names *names);

/* These return NULL, or else what is wrong with the file. The second puts a zero byte after the contents. */
const char *clv_game_file_read(const clv_game_file *file, uint8_t *out);
const char *clv_game_file_load(const clv_game_file *file, clv_arena *arena, clv_span *contents);

/* A folder's entries, in the order in which Quake 3 sorts its archives. */
clv_names clv_folder_entries(clv_arena *arena, const char *folder);

/* The folder of that name within another, in any letter case, or NULL. */
const char *clv_find_folder(clv_arena *arena, const char *parent, const char *name);

#endif
