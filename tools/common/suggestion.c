#include "common/suggestion.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS " ,:=[]"

/* A word is close to one that it abbreviates, and to one that few edits would make of it. */
enum { SHORTEST_ABBREVIATION = 3, LETTERS_AN_EDIT = 3 };

word whole_word(const char *text) {
    return (word){text, strlen(text)};
}

bool word_is(word given, const char *text) {
    return strlen(text) == given.length && strncmp(given.text, text, given.length) == 0;
}

void consider_word(suggestion *guess, word known) {
    const word typed = guess->typed;
    const size_t edits = clv_edit_distance(typed.text, typed.length, known.text, known.length);
    const bool abbreviates = typed.length >= SHORTEST_ABBREVIATION && typed.length < known.length &&
                             strncmp(typed.text, known.text, typed.length) == 0;
    const bool is_close = abbreviates || LETTERS_AN_EDIT * edits <= known.length;
    if (is_close && (!guess->best.text || edits < guess->edits)) *guess = (suggestion){typed, known, edits};
}

static word closest_word(word typed, const char *vocabulary) {
    suggestion guess = {.typed = typed};
    for (const char *at = vocabulary; *at; at += strspn(at, SEPARATORS)) {
        const word known = {at, strcspn(at, SEPARATORS)};
        consider_word(&guess, known);
        at += known.length;
    }
    return guess.best.text ? guess.best : typed;
}

bool respell(const char *typed, const char *vocabulary, char *result, size_t size) {
    size_t used = 0;
    do {
        const word given = {typed, strcspn(typed, SEPARATORS)};
        const bool is_number = strspn(typed, "+-.0123456789") >= given.length;
        const word meant = is_number ? given : closest_word(given, vocabulary);
        const size_t gap = strspn(typed + given.length, SEPARATORS);
        used += (size_t)snprintf(result + used, size - used, "%.*s%.*s", (int)meant.length, meant.text,
                                 (int)gap, typed + given.length);
        typed += given.length + gap;
    } while (*typed && used < size);
    return used < size;
}
