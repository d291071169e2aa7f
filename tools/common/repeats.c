#include "common/repeats.h"

#include "base/text.h"
#include "common/say.h"

#include <string.h>

/* The most messages of a kind that are printed, and the most lines of the source that the last one lists. */
enum { MOST_PRINTED = 3, MOST_LISTED = 8 };

/* The text without the numbers that stand alone. Those within a name, such as _sunlight2, stay. */
static const char *wording_of(clv_arena *arena, const char *text) {
    static const char around[] = " :,;()\"";
    char *wording = clv_text_format(arena, "%s", text), *to = wording;
    while (wording && *text) {
        const size_t length = strchr(around, *text) ? 1 : strcspn(text, around);
        if (strspn(text, "0123456789.+-e") < length) {
            memcpy(to, text, length);
            to += length;
        }
        text += length;
    }
    if (wording) *to = '\0';
    return wording;
}

bool repeats_hold(repeats *seen, const clv_message *message) {
    clv_arena *arena = &seen->arena;
    const clv_mark mark = clv_arena_mark(arena);
    const char *wording = wording_of(arena, message->text);
    const uint32_t known = clv_name_table_find(&seen->by_wording, wording);
    if (known == CLV_NONE) {
        if (wording && CLV_PUSH(arena, seen->kinds, (message_kind){.count = 1}))
            clv_name_table_add(arena, &seen->by_wording, wording, seen->kinds.count - 1);
        return false;
    }
    clv_arena_rewind(arena, mark);
    message_kind *kind = &seen->kinds.at[known];
    if (++kind->count == MOST_PRINTED) kind->held = clv_text_format(arena, "%s", message->text);
    if (kind->count > MOST_PRINTED && message->line && kind->lines.count < MOST_LISTED)
        CLV_PUSH(arena, kind->lines, message->line);
    return kind->held != NULL;
}

static void print_kind(const message_kind *kind) {
    const uint32_t rest = kind->count - MOST_PRINTED;
    say("%s", kind->held);
    if (rest) say(" (and %u more like it", rest);
    if (kind->lines.count) say("%s", rest > 1 ? ", on lines" : ", on line");
    for (uint32_t i = 0; i < kind->lines.count; i++) say("%s %u", i ? "," : "", kind->lines.at[i]);
    if (kind->lines.count && kind->lines.count < rest) say(", ...");
    say("%s\n", rest ? ")" : "");
}

void repeats_print(repeats *seen) {
    CLV_EACH (const message_kind, kind, seen->kinds)
        if (kind->held) print_kind(kind);
    clv_arena_free(&seen->arena);
    *seen = (repeats){0};
}
