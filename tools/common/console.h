/* Shows the compiler's messages, stages and progress on standard error. */
#ifndef CLEAVE_COMMON_CONSOLE_H
#define CLEAVE_COMMON_CONSOLE_H

#include "common/inputs.h"
#include "common/repeats.h"

enum { HIDE_PROGRESS = 1, HIDE_STAGES = 2 };

typedef struct {
    uint32_t hidden;
    bool terminal;
    bool bar_shown;
    double stage_start, last_shown;
    bool shows_repeats;
    repeats seen;        /* in this stage */
    input_files *inputs; /* where its observer records the files that are read and sought, or NULL */
} console;

console console_open(void);

/* Prints the repeats that it has held back. Call it when the work ends, before any error is printed. */
void console_flush(console *screen);

/* Each is a clv_observer's function, for a `user` that starts with a console. */
void console_message(void *user, const clv_message *message);
void console_progress(void *user, const char *stage, float fraction);
void console_stage(void *user, const clv_stage *stage);

clv_observer console_observer(console *screen);

/* Says that a file was kept. It takes any `user`. */
void console_backup(void *user, const char *path, const char *backup);

#endif
