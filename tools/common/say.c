#include "common/say.h"

#include "base/text.h"

#include <stdio.h>

enum { LONGEST_LOGGED = 8192 };

static struct {
    clv_arena *arena;
    clv_bytes *text;
} current_log;

void copy_to_log(clv_arena *arena, clv_bytes *log) {
    current_log.arena = arena;
    current_log.text = log;
}

CLV_FORMAT(1, 0) static void add_to_log(const char *format, va_list arguments) {
    if (!current_log.text || *format == '\r') return;
    char piece[LONGEST_LOGGED];
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(piece, sizeof piece, format, copy);
    va_end(copy);
    clv_text_append(current_log.arena, current_log.text, "%s", piece);
}

void show(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_to_log(format, arguments);
    vprintf(format, arguments);
    va_end(arguments);
}

void say_list(const char *format, va_list arguments) {
    add_to_log(format, arguments);
    fflush(stdout);
    vfprintf(stderr, format, arguments);
    if (*format == '\r' || clv_name_ends(format, "\n")) fflush(stderr);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
}
