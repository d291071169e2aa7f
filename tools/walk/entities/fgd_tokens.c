#include "walk/entities/fgd_tokens.h"

#include "base/text.h"

#include <string.h>

#define MARKS "()[]=:,@"
#define DOS_END_OF_FILE '\x1a'

static void step(fgd_tokens *tokens) {
    tokens->line += *tokens->at == '\n' || (*tokens->at == '\r' && tokens->at[1] != '\n');
    tokens->at++;
}

static bool starts_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static void skip_blanks(fgd_tokens *tokens) {
    for (;;) {
        while (clv_is_space(*tokens->at) || *tokens->at == DOS_END_OF_FILE) step(tokens);
        if (!starts_comment(tokens->at)) return;
        const char *close = tokens->at[1] == '*' ? strstr(tokens->at + 2, "*/") : NULL;
        const char *end = close ? close + 2 : tokens->at + strcspn(tokens->at, "\r\n");
        while (tokens->at < end) step(tokens);
    }
}

/* TrenchBroom puts a backslash before a quote within a string. Hammer has no escapes, so there a string may
 * end with a folder's backslash; the quotes on the rest of its line then pair off. `is_within` says that the
 * string has opened a quotation of its own. */
static bool is_escaped(const char *quote, bool is_within) {
    if (quote[-1] != '\\' || quote[-2] == '\\') return false;
    bool is_odd = false;
    for (const char *at = quote + 1; *at && *at != '\n' && *at != '\r'; at++) {
        if (*at == '"' && at[-1] == '\\') return true;
        is_odd ^= *at == '"';
    }
    return is_odd || is_within;
}

static fgd_token read_string(fgd_tokens *tokens) {
    fgd_token token = {FGD_STRING, ++tokens->at, .line = tokens->line};
    for (bool is_within = false; *tokens->at; step(tokens)) {
        if (*tokens->at != '"') continue;
        if (!is_escaped(tokens->at, is_within)) break;
        is_within = !is_within;
    }
    token.length = (size_t)(tokens->at - token.text);
    if (*tokens->at)
        tokens->at++;
    else
        token.kind = FGD_OPEN_STRING;
    return token;
}

static fgd_token read_token(fgd_tokens *tokens) {
    skip_blanks(tokens);
    fgd_token token = {*tokens->at, tokens->at, .line = tokens->line};
    if (token.kind == FGD_END) return token;
    if (token.kind == FGD_STRING) return read_string(tokens);
    if (!strchr(MARKS, *tokens->at++)) {
        token.kind = FGD_WORD;
        while (!strchr(MARKS "\"", *tokens->at) && !clv_is_space(*tokens->at) && !starts_comment(tokens->at))
            tokens->at++;
    }
    token.length = (size_t)(tokens->at - token.text);
    return token;
}

fgd_tokens fgd_tokens_of(const char *text) {
    fgd_tokens tokens = {text, .line = 1};
    fgd_take(&tokens);
    return tokens;
}

fgd_token fgd_take(fgd_tokens *tokens) {
    const fgd_token taken = tokens->next;
    tokens->next = read_token(tokens);
    return taken;
}

bool fgd_accept(fgd_tokens *tokens, char kind) {
    if (tokens->next.kind != kind) return false;
    fgd_take(tokens);
    return true;
}

bool fgd_is_word(fgd_token token, const char *word) {
    return token.kind == FGD_WORD && token.length == strlen(word) && clv_name_starts(token.text, word);
}
