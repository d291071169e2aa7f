/* Reading an FGD. A class is
 *
 *     @PointClass base(A, B) size(-8 -8 -8, 8 8 8) color(255 0 0) = name : "description" [ key(type) ... ]
 *
 * Each editor has more helpers before the = and more after each key, and those are passed over. */
#include "walk/entities/fgd.h"

#include "base/files.h"
#include "base/text.h"
#include "geometry/vec.h"
#include "support/encoding.h"
#include "walk/entities/fgd_tokens.h"

#include <string.h>

enum { DEEPEST_INCLUDE = 64 };

typedef struct {
    fgd *definitions;
    const char *file;
    fgd_tokens tokens;
    uint32_t depth; /* of includes */
    clv_error *error;
} fgd_reader;

static bool read_file(fgd *definitions, const char *path, uint32_t depth, clv_error *error);

/* "" when memory runs out. */
static const char *text_of(const fgd_reader *read, fgd_token token) {
    const char *copy = clv_text_copy(read->definitions->arena, token.text, token.length);
    return copy ? copy : "";
}

static bool fail_for_lack_of(const fgd_reader *read, const char *what) {
    const fgd_token *found = &read->tokens.next;
    if (found->kind == FGD_OPEN_STRING)
        return CLV_BAD_INPUT(read->error, read->file, found->line, "a string has no closing quote");
    if (found->kind == FGD_END)
        return CLV_BAD_INPUT(read->error, read->file, found->line, "the file ends before %s", what);
    return CLV_BAD_INPUT(read->error, read->file, found->line, "expected %s, not '%.40s'", what,
                         text_of(read, *found));
}

/* Whether a class or the file ends here. */
static bool is_at_end(const fgd_reader *read) {
    const char kind = read->tokens.next.kind;
    return kind == FGD_END || kind == FGD_OPEN_STRING || kind == '@';
}

/* Passes the rest of what an opening bracket began. `kind` may be NULL, and else gains the keys on the way.
 */
static bool skip_to_close(fgd_reader *read, char open, uint32_t line, entity_class *kind) {
    const char close = open == '(' ? ')' : ']';
    fgd_token key = {0};
    for (uint32_t depth = 1; depth;) {
        if (read->tokens.next.kind == FGD_OPEN_STRING) return fail_for_lack_of(read, "");
        if (is_at_end(read))
            return CLV_BAD_INPUT(read->error, read->file, line, "a %c has no %c before line %u", open, close,
                                 read->tokens.next.line);
        const fgd_token token = fgd_take(&read->tokens);
        if (kind && token.kind == '(' && fgd_is_word(read->tokens.next, "target_destination"))
            CLV_PUSH(read->definitions->arena, kind->target_keys, text_of(read, key));
        if (token.kind == open) depth++;
        if (token.kind == close) depth--;
        key = token;
    }
    return true;
}

/* ---- a class ---- */

/* Returns how many came before the closing bracket, or 0 where anything else did. */
static uint32_t read_numbers(fgd_reader *read, double *numbers, uint32_t most) {
    uint32_t count = 0;
    for (fgd_tokens *tokens = &read->tokens; tokens->next.kind != ')'; fgd_accept(tokens, ',')) {
        if (tokens->next.kind != FGD_WORD || count == most ||
            clv_read_number(tokens->next.text, &numbers[count++]) != tokens->next.text + tokens->next.length)
            return 0;
        fgd_take(tokens);
    }
    return count;
}

/* Two corners, or the sides of a box about the origin. */
static void read_size(fgd_reader *read, entity_class *kind, uint32_t line) {
    double numbers[6] = {0};
    const uint32_t count = read_numbers(read, numbers, 6);
    if (count != 3 && count != 6) {
        fgd_warn(read->definitions, read->file, line, "a size is ignored; give it three numbers or six");
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = clv_clamp(numbers[i], -CLV_WORLD_LIMIT, CLV_WORLD_LIMIT);
    const clv_vec first = clv_xyz(numbers[0], numbers[1], numbers[2]);
    const clv_vec corners[] = {count == 3 ? clv_scale(first, -0.5) : first,
                               count == 3 ? clv_scale(first, 0.5)
                                          : clv_xyz(numbers[3], numbers[4], numbers[5])};
    kind->box = clv_narrow_bounds(clv_bounds_of(corners, 2));
    kind->has_box = true;
}

/* In bytes, or from 0 to 1. */
static void read_colour(fgd_reader *read, entity_class *kind, uint32_t line) {
    double numbers[4] = {0};
    if (read_numbers(read, numbers, 4) < 3) {
        fgd_warn(read->definitions, read->file, line, "a color is ignored; give it three numbers");
        return;
    }
    const double scale = numbers[0] <= 1 && numbers[1] <= 1 && numbers[2] <= 1 ? UINT8_MAX : 1;
    for (uint32_t i = 0; i < 3; i++)
        kind->rgb[i] = (uint8_t)clv_clamp(numbers[i] * scale + 0.5, 0, UINT8_MAX);
    kind->has_colour = true;
}

static void read_bases(fgd_reader *read, entity_class *kind) {
    for (; read->tokens.next.kind == FGD_WORD; fgd_accept(&read->tokens, ','))
        CLV_PUSH(read->definitions->arena, kind->bases, text_of(read, fgd_take(&read->tokens)));
}

static bool read_helpers(fgd_reader *read, entity_class *kind) {
    while (!fgd_accept(&read->tokens, '=')) {
        if (read->tokens.next.kind != FGD_WORD) return fail_for_lack_of(read, "the = before a class's name");
        const fgd_token helper = fgd_take(&read->tokens);
        if (!fgd_accept(&read->tokens, '(')) continue;
        if (fgd_is_word(helper, "base")) read_bases(read, kind);
        if (fgd_is_word(helper, "size")) read_size(read, kind, helper.line);
        if (fgd_is_word(helper, "color")) read_colour(read, kind, helper.line);
        if (!skip_to_close(read, '(', helper.line, NULL)) return false;
    }
    return true;
}

/* Strings may be joined by a +, and J.A.C.K. has a link after a second colon. */
static const char *read_description(fgd_reader *read) {
    clv_bytes text = {0};
    for (uint32_t colons = 0; !is_at_end(read) && read->tokens.next.kind != '[';) {
        const fgd_token token = fgd_take(&read->tokens);
        colons += token.kind == ':';
        if (token.kind == FGD_STRING && colons == 1)
            clv_text_append(read->definitions->arena, &text, "%s", text_of(read, token));
    }
    return text.count && !read->definitions->arena->exhausted ? (const char *)text.at : "";
}

static bool read_class(fgd_reader *read, fgd_token word) {
    entity_class kind = {.is_base = fgd_is_word(word, "BaseClass"), .file = read->file, .line = word.line};
    if (!read_helpers(read, &kind)) return false;
    if (read->tokens.next.kind != FGD_WORD && read->tokens.next.kind != FGD_STRING)
        return fail_for_lack_of(read, "a class's name");
    kind.name = text_of(read, fgd_take(&read->tokens));
    kind.description = read_description(read);
    const uint32_t line = read->tokens.next.line;
    if (fgd_accept(&read->tokens, '[') && !skip_to_close(read, '[', line, &kind)) return false;
    CLV_PUSH(read->definitions->arena, read->definitions->classes, kind);
    return true;
}

/* ---- a file ---- */

static bool read_include(fgd_reader *read) {
    if (read->tokens.next.kind != FGD_STRING) return fail_for_lack_of(read, "a file's name in quotes");
    const fgd_token token = fgd_take(&read->tokens);
    if (read->depth == DEEPEST_INCLUDE)
        return CLV_BAD_INPUT(read->error, read->file, token.line, "includes are over %d deep",
                             DEEPEST_INCLUDE);
    const char *name = text_of(read, token), *path = fgd_seek(read->definitions, read->file, name);
    if (path) return read_file(read->definitions, path, read->depth + 1, read->error);
    fgd_warn(read->definitions, read->file, token.line,
             "there is no %.200s to include; put it beside this file", name);
    return true;
}

/* Such as @mapsize, @MaterialExclusion and @AutoVisGroup, which define no class. */
static void skip_directive(fgd_reader *read) {
    while (!is_at_end(read)) fgd_take(&read->tokens);
}

static bool read_text(fgd_reader *read) {
    while (read->tokens.next.kind != FGD_END) {
        if (!fgd_accept(&read->tokens, '@')) return fail_for_lack_of(read, "a class, such as @PointClass");
        if (read->tokens.next.kind != FGD_WORD) return fail_for_lack_of(read, "a word after the @");
        const fgd_token word = fgd_take(&read->tokens);
        if (fgd_is_word(word, "include")) {
            if (!read_include(read)) return false;
        } else if (clv_name_ends(text_of(read, word), "Class")) {
            if (!read_class(read, word)) return false;
        } else {
            skip_directive(read);
        }
    }
    return !read->definitions->arena->exhausted || CLV_OUT_OF_MEMORY(read->error, read->file);
}

static bool read_file(fgd *definitions, const char *path, uint32_t depth, clv_error *error) {
    CLV_EACH (const char *const, earlier, definitions->files)
        if (clv_same_file(*earlier, path)) return true;
    const clv_observer *observer = definitions->observer;
    if (observer->file_used) observer->file_used(observer->user, path);
    clv_span bytes = {0};
    if (!clv_read_file(definitions->arena, path, &bytes, error)) return false;
    const clv_span text = clv_plain_text(definitions->arena, bytes);
    if (!text.data || !CLV_PUSH(definitions->arena, definitions->files, path))
        return CLV_OUT_OF_MEMORY(error, path);
    if (memchr(text.data, 0, text.size))
        return CLV_BAD_INPUT(error, path, 0, "this is not text, and so no FGD");
    return read_text(&(fgd_reader){definitions, path, fgd_tokens_of((const char *)text.data), depth, error});
}

bool fgd_read_file(fgd *definitions, const char *path, clv_error *error) {
    if (!read_file(definitions, path, 0, error)) return false;
    if (!definitions->classes.count)
        fgd_warn(definitions, path, 0, "it defines no class; check that it is whole");
    return true;
}

bool fgd_read_text(fgd *definitions, const char *text, const char *name, clv_error *error) {
    return read_text(&(fgd_reader){definitions, name, fgd_tokens_of(text), 0, error});
}

const char *fgd_seek(const fgd *definitions, const char *beside, const char *name) {
    clv_arena *arena = definitions->arena;
    const char *folder = clv_folder_of(arena, beside), *utf8 = clv_as_utf8(arena, name);
    if (!folder || !utf8) return NULL;
    const char *path = clv_find_file(arena, folder, utf8);
    if (!path) path = clv_find_file(arena, folder, clv_foreign_file_name(utf8));
    const clv_observer *observer = definitions->observer;
    if (!path && observer->file_missing) observer->file_missing(observer->user, folder, utf8);
    return path;
}
