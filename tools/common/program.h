/* What every program here shares: exit statuses, reporting a failure, and choosing a subcommand. */
#ifndef CLEAVE_COMMON_PROGRAM_H
#define CLEAVE_COMMON_PROGRAM_H

#include "base/arena.h"

#include <cleave/types.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_USAGE, EXIT_LEAK, KEEP_GOING = -1 };

/* These print the error, and return the status that goes with it. */
int report_failure(const clv_error *error);
int report_out_of_memory(void);

/* All of main: runs a program with its arguments in UTF-8, and finishes its output. */
int run_main(int (*run)(int argc, char **argv), int argc, char **argv);

/* Flushes standard output. Returns `status`, or EXIT_BAD_INPUT with a message if any of that was lost. */
int finish_output(int status);

/* Runs a command with an arena that lasts as long as it does. */
int run_with_arena(int (*run)(clv_arena *arena, int argc, char **argv), int argc, char **argv);

bool asks_for_help(const char *argument);

typedef struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv); /* takes the arguments from its own name on */
} subcommand;

typedef struct {
    const char *name, *example;
    const subcommand *subcommands; /* ends with a NULL name */
} program;

/* Runs the subcommand that argv[1] names, or prints help, the version or a complaint. Returns the status. */
int run_program(const program *spec, int argc, char **argv);

#endif
