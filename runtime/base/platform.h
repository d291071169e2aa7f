/* What POSIX, Linux and Windows each do in their own way. Only base/ includes this. */
#ifndef CLV_BASE_PLATFORM_H
#define CLV_BASE_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

/* Absolute, with forward slashes and through any links. NULL on failure; release it with free(). */
char *clv_full_path(const char *path);

/* Renames a file in one step, over any that has that name. Sets errno on failure. */
bool clv_move_over(const char *from, const char *to);

/* A new file in a folder, which vanishes with the process unless it is given a name. NULL where the
 * system or the file system has no such thing. */
FILE *clv_open_nameless(const char *folder);

/* False, with errno set, where the name is taken. */
bool clv_give_name(FILE *nameless, const char *path);

struct timespec clv_time_written(const struct stat *status);

#endif
