/* The level that a command is given, which may lie in an archive, and its game's pictures. A build without
 * libcleave_data opens only plain files, and finds no pictures. */
#ifndef CLEAVE_COMMANDS_LEVEL_FILE_H
#define CLEAVE_COMMANDS_LEVEL_FILE_H

#include <cleave/compile.h>
#include <cleave/looks.h>

/* For the end of a command's summary. */
#define ANY_LEVEL                                                                                            \
    "\nThe level may be of Quake, Half-Life, Quake 2 or Quake 3, and in an archive: PAK.pk3/NAME."

/* `finding` has the game's folder, and an observer for warnings and the files that are read. It may be NULL.
 */
clv_level *open_level(const char *path, const clv_compile_options *finding, clv_error *error);

/* Sets `looks` to NULL where there is nothing to find. */
bool find_looks(const clv_level *level, const clv_compile_options *finding, clv_looks **looks,
                clv_error *error);

void free_looks(clv_looks *looks);

#endif
