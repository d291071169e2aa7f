/* Messages, which go to standard error. Windows cannot buffer a stream by lines, so all go through here. */
#ifndef CLEAVE_COMMON_SAY_H
#define CLEAVE_COMMON_SAY_H

#include "base/array.h"
#include "platform/builtins.h"

#include <stdarg.h>

/* As printf. A line is written whole once a format ends it, after the results that came before it. A format
 * that starts with a carriage return is written at once. */
void say(const char *format, ...) CLV_PRINTF(1);
void say_list(const char *format, va_list arguments) CLV_FORMAT(1, 0);

/* As printf, for a result that belongs in a log too. */
void show(const char *format, ...) CLV_PRINTF(1);

/* From now on, what these write is also added to `log`, but for progress bars. NULL ends that. */
void copy_to_log(clv_arena *arena, clv_bytes *log);

#endif
