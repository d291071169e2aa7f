/* ericw-tools' command lines: flags with one dash, some with an optional value, and then files. */
#ifndef CLEAVE_COMPAT_COMPAT_FLAGS_H
#define CLEAVE_COMPAT_COMPAT_FLAGS_H

#include "common/arguments.h"

/* Each list has names with spaces between them. A name's suffix says what values follow it:
 * "=" one, "?" a number or none, "+" any count of numbers, and nothing for a switch. */
typedef struct {
    const char *program, *usage, *summary, *example;
    const char *honoured; /* passed to `take` */
    const char *harmless; /* what they ask for is how Cleave works anyway */
    const char *lacking;  /* these get a warning */
    /* `value` is NULL where none was given. Returns NULL, or else what was expected. */
    const char *(*take)(void *target, const char *name, const char *value);
    void *target;
    uint32_t most_files;
} compat_command;

/* Returns KEEP_GOING, or the status to exit with. Files that are not given are NULL. */
int parse_compat_arguments(const compat_command *spec, int argc, char **argv, const char *files[2]);

#endif
