#include "data/scripts/tokens.h"

#include "base/text.h"

#include <string.h>

/* Editors leave zeros and end-of-file marks behind. */
static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

static bool is_bracket(char c) {
    return c == '{' || c == '}' || c == '(' || c == ')';
}

static bool comes_next(const clv_script_cursor *cursor, const char *text) {
    const size_t length = strlen(text);
    return (size_t)(cursor->end - cursor->next) >= length && memcmp(cursor->next, text, length) == 0;
}

static bool is_at_line_end(const clv_script_cursor *cursor) {
    return cursor->next == cursor->end || *cursor->next == '\n' || *cursor->next == '\r';
}

static void advance(clv_script_cursor *cursor) {
    cursor->line += is_at_line_end(cursor) && !comes_next(cursor, "\r\n");
    cursor->next++;
}

static void skip_past(clv_script_cursor *cursor, const char *text) {
    while (cursor->next < cursor->end && !comes_next(cursor, text)) advance(cursor);
    for (; *text && cursor->next < cursor->end; text++) advance(cursor);
}

static void skip_blanks_and_comments(clv_script_cursor *cursor) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    while (cursor->next < cursor->end) {
        if (is_blank(*cursor->next)) {
            advance(cursor);
        } else if (comes_next(cursor, "//")) {
            while (!is_at_line_end(cursor)) cursor->next++;
        } else if (comes_next(cursor, "/*")) {
            cursor->next += 2;
            skip_past(cursor, "*/");
        } else if (comes_next(cursor, byte_order_mark)) {
            skip_past(cursor, byte_order_mark);
        } else {
            return;
        }
    }
}

/* It ends with its line at the latest. */
static clv_script_token quoted(clv_script_cursor *cursor) {
    const char *start = ++cursor->next;
    while (!is_at_line_end(cursor) && *cursor->next != '"') cursor->next++;
    const clv_script_token token = {start, (size_t)(cursor->next - start), cursor->line};
    cursor->next += comes_next(cursor, "\"");
    return token;
}

/* A file's name may have round brackets in it, two slashes, or an opening brace after a slash. */
static bool ends_word(const clv_script_cursor *cursor) {
    const char c = *cursor->next, before = cursor->next[-1];
    if (comes_next(cursor, "//")) return cursor->end - cursor->next == 2 || is_blank(cursor->next[2]);
    return is_blank(c) || c == '}' || (c == '{' && before != '/');
}

clv_script_token clv_script_next(clv_script_cursor *cursor) {
    skip_blanks_and_comments(cursor);
    if (cursor->next == cursor->end) return (clv_script_token){.line = cursor->line};
    if (*cursor->next == '"') return quoted(cursor);
    const char *start = cursor->next++;
    if (!is_bracket(*start)) {
        while (cursor->next < cursor->end && !ends_word(cursor)) cursor->next++;
        if (cursor->next[-1] == ')') cursor->next--;
    }
    return (clv_script_token){start, (size_t)(cursor->next - start), cursor->line};
}

bool clv_token_starts(clv_script_token token, const char *word) {
    for (size_t i = 0; word[i]; i++)
        if (i == token.length || clv_lower(token.text[i]) != word[i]) return false;
    return true;
}

bool clv_token_is(clv_script_token token, const char *word) {
    return token.length == strlen(word) && clv_token_starts(token, word);
}
