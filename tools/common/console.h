/* Shows the compiler's messages, stages and progress on standard error. */
#ifndef CLEAVE_COMMON_CONSOLE_H
#define CLEAVE_COMMON_CONSOLE_H

#include <cleave/compile.h>

typedef struct {
    bool terminal;
    bool bar_shown;
    double stage_start, last_shown;
} console;

console console_open(void);

/* Each is a clv_observer's function, for a `user` that starts with a console. */
void console_message(void *user, const clv_message *message);
void console_progress(void *user, const char *stage, float fraction);
void console_stage(void *user, const clv_stage *stage);

clv_observer console_observer(console *screen);

#endif
