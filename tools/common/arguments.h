/* One command's arguments: a table of flags gives the parsing, the help and the complaints. */
#ifndef CLEAVE_COMMON_ARGUMENTS_H
#define CLEAVE_COMMON_ARGUMENTS_H

#include "base/error.h"
#include "common/program.h"
#include "common/suggestion.h"
#include "common/values.h"

#include <cleave/level.h>

typedef struct {
    const char *name;       /* without its dashes */
    const char *value_name; /* NULL for a switch. Bash completes "one|of|these". */
    const char *help;
    value_reader *take;
    void *target;
    char letter; /* of its short form, or 0 */
} flag;

typedef struct {
    const char *name;  /* such as "cleave compile" */
    const char *input; /* what its one argument is called */
    const char *summary, *example;
    const flag *flags; /* ends with a NULL name */
} command;

/* Returns KEEP_GOING, or the status to exit with once it has printed help or a complaint. */
int parse_arguments(const command *spec, int argc, char **argv, const char **input);

/* The same for a command that takes one input or more. */
int parse_many_arguments(const command *spec, int argc, char **argv, text_list *inputs);

/* The same for one whose input is a level. Where it returns KEEP_GOING, the caller frees that. */
int parse_and_load(const command *spec, int argc, char **argv, clv_level **level);

/* Gives a value to a flag; one with no name stands for the input. Returns KEEP_GOING, or EXIT_USAGE once
 * it has complained. */
int apply_flag(const command *spec, const flag *option, const char *value);

/* These print a complaint about the command line, and return EXIT_USAGE. */
int usage_error(const command *spec, const char *format, ...) CLV_PRINTF(2);
int unknown_option(const command *spec, const char *argument, const suggestion *guess, const char *dashes);

#endif
