/* The words of a shader script. Spaces part them, but for quoted ones, and comments are as in C. */
#ifndef CLV_DATA_SCRIPTS_TOKENS_H
#define CLV_DATA_SCRIPTS_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *text; /* NULL at the end of the file; no zero follows it */
    size_t length;
    uint32_t line;
} clv_script_token;

/* A place in a file. A copy can look ahead. */
typedef struct {
    const char *next, *end;
    uint32_t line;
} clv_script_cursor;

clv_script_token clv_script_next(clv_script_cursor *cursor);

/* Both ignore letter case. `word` is in lower case. */
bool clv_token_is(clv_script_token token, const char *word);
bool clv_token_starts(clv_script_token token, const char *word);

#endif
