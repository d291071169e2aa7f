#include "data/scripts/index.h"

#include "base/text.h"

#include <string.h>

/* The name as the table has it. NULL when memory runs out. */
static const char *key_of(clv_arena *arena, const char *name, size_t length) {
    char *key = clv_text_copy(arena, name, length), *extension = NULL;
    for (char *at = key; at && *at; at++) {
        *at = clv_lower((char)(*at == '\\' ? '/' : *at));
        if (*at == '.' || *at == '/') extension = *at == '.' ? at : NULL;
    }
    if (extension) *extension = 0;
    return key;
}

/* Outside braces, a name is a word before one. No keyword has a slash, so a path at the start of a line is
 * a name wherever it is outside braces or before one: that finds the next script after a damaged one. */
static bool is_name(clv_script_token token, bool starts_line, size_t depth, clv_script_cursor after) {
    if (!starts_line && depth) return false;
    const bool is_path = starts_line && memchr(token.text, '/', token.length);
    if (!depth && is_path) return true;
    return (!depth || is_path) && clv_token_is(clv_script_next(&after), "{");
}

bool clv_script_index_add(clv_arena *arena, clv_script_index *index, const char *file, clv_span text) {
    if (!text.size) return true;
    clv_script_cursor cursor = {(const char *)text.data, (const char *)text.data + text.size, 1};
    const uint32_t first = index->scripts.count;
    size_t depth = 0;
    for (clv_script_cursor before = cursor;; before = cursor) {
        const clv_script_token token = clv_script_next(&cursor);
        if (!token.text) return true;
        const bool starts_line = token.line != before.line || before.next == (const char *)text.data;
        if (clv_token_is(token, "{")) {
            depth++;
        } else if (clv_token_is(token, "}")) {
            depth -= depth > 0;
        } else if (is_name(token, starts_line, depth, cursor)) {
            if (index->scripts.count > first)
                index->scripts.at[index->scripts.count - 1].body.end = before.next;
            const char *name = key_of(arena, token.text, token.length);
            if (!name || !clv_name_table_add(arena, &index->by_name, name, index->scripts.count) ||
                !CLV_PUSH(arena, index->scripts, (clv_script){file, name, token.line, cursor}))
                return false;
            depth = 0;
        }
    }
}

const clv_script *clv_script_find(clv_arena *scratch, const clv_script_index *index, const char *name) {
    const uint32_t found = clv_name_table_find(&index->by_name, key_of(scratch, name, strlen(name)));
    return found == CLV_NONE ? NULL : &index->scripts.at[found];
}
