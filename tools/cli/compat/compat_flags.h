/* Other compilers' command lines: flags with one dash, some with an optional value, and files. */
#ifndef CLEAVE_COMPAT_COMPAT_FLAGS_H
#define CLEAVE_COMPAT_COMPAT_FLAGS_H

#include "base/arena.h"
#include "common/arguments.h"

#include <string.h>

/* Each list has names with spaces between them. A name's suffix says what values follow it:
 * "=" one, "?" a number or none, "+" any count of numbers, and nothing for a switch. */
typedef struct {
    const char *honoured; /* passed to `take` */
    /* These ask for what Cleave does anyway, where they have the value that follows the suffix, or else are
     * not switched off. Otherwise it lacks them. */
    const char *granted;
    const char *needless; /* they tune or report a method that Cleave does not use, and get a warning */
    const char *lacking;  /* these get another */
} compat_flags;

typedef struct {
    const char *program, *peer; /* the second is whose arguments it takes */
    const char *usage, *summary, *example;
    const compat_flags *flags;
    /* `value` is NULL where none was given, and lasts as long as the arena. Returns NULL, or else what was
     * expected. */
    const char *(*take)(void *target, const char *name, const char *value);
    void *target;
    clv_arena *arena;
    uint32_t most_files;
} compat_command;

/* Returns KEEP_GOING, or the status to exit with. Files that are not given are NULL. */
int parse_compat_arguments(const compat_command *spec, int argc, char **argv, const char *files[2]);

/* Whether the value of a switch, which may be NULL, leaves it on. */
bool is_switched_on(const char *value);

static inline bool is(const char *name, const char *flag_name) {
    return strcmp(name, flag_name) == 0;
}

#endif
