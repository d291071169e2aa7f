/* The words of an FGD, an editor's file of entity definitions. */
#ifndef CLEAVE_ENTITIES_FGD_TOKENS_H
#define CLEAVE_ENTITIES_FGD_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any other kind is the character itself: one of ( ) [ ] = : , and @. */
enum { FGD_END = 0, FGD_WORD = 'w', FGD_STRING = '"', FGD_OPEN_STRING = '!' };

typedef struct {
    char kind;
    const char *text; /* a string's is without its quotes */
    size_t length;
    uint32_t line;
} fgd_token;

typedef struct {
    const char *at;
    uint32_t line;
    fgd_token next;
} fgd_tokens;

/* `text` ends with a zero. */
fgd_tokens fgd_tokens_of(const char *text);

/* Returns `next`, and moves on. */
fgd_token fgd_take(fgd_tokens *tokens);

/* The same if it is of that kind. */
bool fgd_accept(fgd_tokens *tokens, char kind);

/* Whether it is that word, in any letter case. */
bool fgd_is_word(fgd_token token, const char *word);

#endif
