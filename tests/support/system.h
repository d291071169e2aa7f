/* What only tests ask of the operating system. */
#ifndef TESTS_SUPPORT_SYSTEM_H
#define TESTS_SUPPORT_SYSTEM_H

#include <stdbool.h>

/* A device that takes any bytes. */
#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
#endif

/* A new, empty folder, as a full path. Release the name with free(). */
char *make_temporary_folder(void);

void make_folder(const char *path);

/* A file, a link or an empty folder. */
bool remove_entry(const char *path);

/* False where the system lets us make none. */
bool make_link(const char *target, const char *link);

/* Sets the program's locale to one that writes 1.5 as 1,5. The folder is for any files that this takes. */
bool use_decimal_comma(const char *folder);

#endif
