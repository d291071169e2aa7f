/* Text as bytes. Nothing here depends on the locale. */
#ifndef CLV_BASE_TEXT_H
#define CLV_BASE_TEXT_H

#include "base/array.h"
#include "base/error.h"

static inline char clv_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Below 0 for what is no hexadecimal digit. */
static inline int32_t clv_hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return clv_lower(c) >= 'a' && clv_lower(c) <= 'f' ? clv_lower(c) - 'a' + 10 : -1;
}

static inline bool clv_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* These three ignore the case of ASCII letters. */
bool clv_same_name(const char *a, const char *b);
bool clv_name_starts(const char *name, const char *prefix);
bool clv_name_ends(const char *name, const char *suffix);

/* Insertions, deletions, changes and swaps of neighbours between two words. `b` is in lower case. */
size_t clv_edit_distance(const char *a, size_t a_length, const char *b, size_t b_length);

char *clv_text_copy(clv_arena *arena, const char *text, size_t length);
char *clv_text_format(clv_arena *arena, const char *format, ...) CLV_PRINTF(2);

/* Adds to a text. Unless the arena is exhausted, a zero byte follows it that is not counted. */
void clv_text_append(clv_arena *arena, clv_bytes *text, const char *format, ...) CLV_PRINTF(3);

/* The bytes in the first character, or 0 where that is not UTF-8. */
size_t clv_utf8_length(const uint8_t *text);

/* Makes text from a file safe to print: '?' replaces each byte of a control character or of bad UTF-8. */
void clv_hide_control_characters(char *text);

/* Reads a finite decimal number. Returns the text after it, or NULL where there is none. */
const char *clv_read_number(const char *text, double *value);

/* Reads up to `count` numbers with spaces between them, and returns how many. `text` may be NULL. */
uint32_t clv_read_numbers(const char *text, double *values, uint32_t count);

#endif
