/* Command lines, for both programs: a table of flags gives the parsing and the help. */
#ifndef CLEAVE_ARGUMENTS_H
#define CLEAVE_ARGUMENTS_H

#include "base/arena.h"

#include <cleave/compile.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_USAGE, EXIT_LEAK, KEEP_GOING = -1 };

typedef struct flag {
    const char *name;       /* without its dashes */
    const char *value_name; /* NULL for a switch */
    const char *help;
    /* Stores the value in `target`. Returns NULL, or else what was expected. */
    const char *(*take)(void *target, const char *value);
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

/* Prints a complaint about the command line, and returns EXIT_USAGE. */
int usage_error(const command *spec, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Finds the known word that a mistyped one was most likely meant to be. Start with `typed` alone. */
typedef struct {
    const char *typed; /* up to any '=' */
    const char *best;  /* NULL while nothing is close */
    size_t length, distance;
} suggestion;

void consider_word(suggestion *guess, const char *word, size_t length);

/* Complains of an unknown option, and returns EXIT_USAGE. `dashes` go before the suggestion. */
int unknown_option(const command *spec, const char *argument, const suggestion *guess, const char *dashes);

/* Prints the error, and returns the status that goes with it. */
int report_failure(const clv_error *error);

typedef struct {
    const char **items; /* room for as many as there are arguments */
    uint32_t count;
} text_list;

/* As parse_arguments, for a command that takes one input or more. */
int parse_many_arguments(const command *spec, int argc, char **argv, text_list *inputs);

/* Splits a text at its commas. False when memory runs out. */
bool split_list(clv_arena *arena, const char *text, text_list *list);

/* What a flag can take, by the type of its target. */
const char *take_switch(void *boolean, const char *value);
const char *take_negation(void *boolean, const char *value);
const char *take_text(void *text, const char *value);
const char *take_another_text(void *list, const char *value);
const char *take_number(void *number, const char *value);
const char *take_count(void *count, const char *value); /* a uint32_t */
const char *take_point(void *vec3, const char *value);
const char *take_box(void *box, const char *value);
const char *take_threads(void *count, const char *value);
const char *take_silent(void *contents, const char *value);
const char *take_scale(void *positive_double, const char *value);
const char *take_up(void *axis, const char *value);
const char *take_vis(void *quality, const char *value);

/* Reads exactly `count` finite numbers with `separator` between them. */
bool read_number_list(const char *text, char separator, float *numbers, uint32_t count);

#endif
