/* Finds the known word that a mistyped one was most likely meant to be. */
#ifndef CLEAVE_COMMON_SUGGESTION_H
#define CLEAVE_COMMON_SUGGESTION_H

#include <stdbool.h>
#include <stddef.h>

/* `length` bytes, with no zero after them. */
typedef struct {
    const char *text;
    size_t length;
} word;

word whole_word(const char *text);
bool word_is(word given, const char *text);

/* Start with `typed` alone, and offer it each known word. */
typedef struct {
    word typed;
    word best; /* its text is NULL while nothing is close */
    size_t edits;
} suggestion;

void consider_word(suggestion *guess, word known);

/* Copies `typed`, with each word that is close to one in `vocabulary` replaced by that one. Both are
 * running text. False where the result does not fit. */
bool respell(const char *typed, const char *vocabulary, char *result, size_t size);

#endif
