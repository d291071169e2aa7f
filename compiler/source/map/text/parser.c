/* A recursive-descent parser. Comments start with // or ; and may stand between any two tokens.
 *
 *   map    = entity...
 *   entity = { ("key" "value" | brush)... }
 *   brush  = { face... } | { brushDef { face... } } | { patchDef { ... } }
 *   face   = (x y z) (x y z) (x y z), then a texture's name and its alignment in one of four forms */
#include "source/map/text/parser.h"

#include "base/text.h"
#include "source/map/text/kept_brushes.h"
#include "source/map/text/projection.h"
#include "support/encoding.h"
#include "support/limits.h"

#include <string.h>

typedef struct {
    clv_arena *arena;
    clv_context *context;
    clv_map *map;
    const char *at, *end;
    uint32_t line;
    bool in_alignment; /* where a number may be nan or inf */
    bool only_counts_faces;
    uint32_t sides;
    CLV_ARRAY(clv_brush_text) texts; /* of each brush, where they are to be kept */
    uint32_t recalled;
} parser;

static bool within_limit(parser *in, uint32_t count, uint32_t limit, const char *things) {
    return count < limit ||
           CLV_REFUSE(in->context, in->line, "the map is over the limit of %u %s", limit, things);
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

static void skip_to_line_end(parser *in) {
    in->at += strcspn(in->at, "\r\n");
}

static bool at_comment(const parser *in) {
    return *in->at == ';' || (in->at[0] == '/' && in->at[1] == '/');
}

static void advance(parser *in) {
    in->line += *in->at == '\n' || (*in->at == '\r' && in->at[1] != '\n');
    in->at++;
}

/* Steps over spaces and comments, and returns the next character, which is zero at the end. */
static char peek(parser *in) {
    for (;;) {
        while (clv_is_space(*in->at)) advance(in);
        if (!at_comment(in)) return *in->at;
        skip_to_line_end(in);
    }
}

static bool fail_expecting(parser *in, const char *expected) {
    if (!peek(in) && in->at == in->end)
        return CLV_REFUSE(in->context, in->line, "the file is cut off: it ends where %s should be", expected);
    if ((uint8_t)*in->at < ' ' || (uint8_t)*in->at > '~')
        return CLV_REFUSE(in->context, in->line,
                          "expected %s, but found the byte 0x%02x: the file is damaged or is no .map",
                          expected, (uint8_t)*in->at);
    int32_t length = 0;
    while (length < 32 && in->at[length] > ' ' && in->at[length] <= '~') length++;
    return CLV_REFUSE(in->context, in->line, "expected %s, but found '%.*s'", expected, length, in->at);
}

static bool accept(parser *in, char c) {
    const bool found = peek(in) == c;
    in->at += found;
    return found;
}

static bool expect(parser *in, char c) {
    return accept(in, c) || fail_expecting(in, (char[]){'\'', c, '\'', '\0'});
}

/* The length of a word such as nan, -inf or -1.#IND00, which an editor's arithmetic can leave; or 0. */
static size_t non_finite_length(const char *text) {
    const char *word = text + strspn(text, "+-1.#");
    const bool non_finite = clv_name_starts(word, "nan") || clv_name_starts(word, "qnan") ||
                            clv_name_starts(word, "in"); /* inf, or Microsoft's IND */
    return non_finite ? strcspn(text, " \t\r\n]") : 0;
}

static bool read_numbers(parser *in, double *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        peek(in);
        const char *after = clv_read_number(in->at, &values[i]);
        if (!after || !(clv_is_space(*after) || strchr("()[]}/;", *after))) {
            const size_t length = in->in_alignment ? non_finite_length(in->at) : 0;
            if (!length) return fail_expecting(in, "a number");
            after = in->at + length;
            values[i] = NAN;
        }
        in->at = after;
    }
    return true;
}

static bool read_bracketed(parser *in, const char brackets[2], double *values, uint32_t count) {
    return expect(in, brackets[0]) && read_numbers(in, values, count) && expect(in, brackets[1]);
}

static bool only_blanks_follow(const char *text) {
    return is_line_end(text[strspn(text, " \t")]);
}

/* A value may span lines only if the next quote that is not escaped ends a line, with no brace before it.
 * Otherwise the value lacks its closing quote, and the next one opens a key. */
static bool closes_on_later_line(const char *line_end) {
    const char *next = line_end + strcspn(line_end, "\"{}");
    while (*next == '"' && next[-1] == '\\' && !only_blanks_follow(next + 1))
        next += 1 + strcspn(next + 1, "\"{}");
    return *next == '"' && only_blanks_follow(next + 1);
}

static void unify_line_ends(char *text) {
    char *to = text;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n') *to++ = (char)(*text == '\r' ? '\n' : *text);
    *to = '\0';
}

/* A backslash before a quote escapes it, unless that quote ends the line, as it does after a Windows path.
 * Even there it does where it ends a quotation in a value that goes on. */
static bool is_escaped_quote(const char *at, bool in_quotation) {
    return at[0] == '\\' && at[1] == '"' &&
           (!only_blanks_follow(at + 2) || (in_quotation && closes_on_later_line(at + 2)));
}

/* Backslashes stay as they are. */
static bool read_quoted(parser *in, const char **text) {
    if (!accept(in, '"')) return fail_expecting(in, "a value in quotes");
    const char *start = in->at;
    for (bool spans_lines = false, in_quotation = false; *in->at != '"'; advance(in)) {
        if (is_line_end(*in->at) && !spans_lines && !(spans_lines = closes_on_later_line(in->at)))
            return CLV_REFUSE(in->context, in->line, "%s",
                              in->at == in->end ? "the file is cut off inside quotes"
                                                : "a quote is not closed on its line");
        if (is_escaped_quote(in->at, in_quotation)) {
            in_quotation = !in_quotation;
            spans_lines &= !only_blanks_follow(in->at + 2); /* this was to close it, so another must */
            in->at++;
        } else if (in->at[0] == '\\' && in->at[1] == '\\') {
            in->at++;
        }
    }
    char *copy = clv_text_copy(in->arena, start, (size_t)(in->at++ - start));
    if (copy) unify_line_ends(copy);
    *text = copy;
    return *text || CLV_NO_MEMORY(in->context);
}

/* A Valve 220 axis may follow a name with no space. Unlike a name's own brackets, its own hold blanks. */
static bool opens_axis(const char *text) {
    if (*text != '[') return false;
    const size_t length = strcspn(text + 1, "[]\r\n");
    return text[1 + length] == ']' && strcspn(text + 1, " \t]") < length;
}

static bool read_texture_name(parser *in, const char **name) {
    if (peek(in) == '"') return read_quoted(in, name);
    size_t length = 0;
    while ((uint8_t)in->at[length] > ' ' && !(length && opens_axis(in->at + length))) length++;
    if (!length) return fail_expecting(in, "a texture name");
    const clv_map_face *last = in->map->faces.count ? &in->map->faces.at[in->map->faces.count - 1] : NULL;
    const bool repeats = last && strncmp(last->texture, in->at, length) == 0 && !last->texture[length];
    *name = repeats ? last->texture : clv_text_copy(in->arena, in->at, length);
    in->at += length;
    return *name || CLV_NO_MEMORY(in->context);
}

/* QuArK ends a face with //TX1 or //TX2. Returns that digit, or 0. */
static uint32_t quark_mark(const char *text) {
    text += strspn(text, " \t");
    return strncmp(text, "//TX", 4) == 0 && (text[4] == '1' || text[4] == '2') ? (uint32_t)(text[4] - '0')
                                                                               : 0;
}

/* Editors write these as signed or unsigned. */
static uint32_t as_bits(double number) {
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

/* Contents, flags and a value may end the line. Some games have more numbers, which are skipped. */
static void read_flags(parser *in, clv_map_face *face) {
    const char *end = in->at + strspn(in->at, " \t-.0123456789");
    double numbers[3] = {0};
    for (uint32_t i = 0; i < 3 && in->at; i++) {
        in->at += strspn(in->at, " \t");
        in->at = in->at < end ? clv_read_number(in->at, &numbers[i]) : NULL;
        face->has_flags |= in->at != NULL;
    }
    face->flags = (clv_side_flags){as_bits(numbers[0]), as_bits(numbers[1]), as_bits(numbers[2])};
    in->at = end;
}

static bool read_projection(parser *in, clv_map_face *face, const clv_vec points[3]) {
    clv_alignment alignment = {0};
    const bool valve = peek(in) == '[';
    in->in_alignment = true;
    const bool has_shift =
        valve ? read_bracketed(in, "[]", face->axes[0], 4) && read_bracketed(in, "[]", face->axes[1], 4)
              : read_numbers(in, alignment.shift, 2);
    if (!has_shift || !read_numbers(in, &alignment.degrees, 1) || !read_numbers(in, alignment.scale, 2))
        return false;
    in->in_alignment = false;
    read_flags(in, face);
    if (valve)
        clv_project_valve(face, &alignment);
    else if (quark_mark(in->at))
        clv_project_quark(face, points, quark_mark(in->at));
    else
        clv_project_standard(face, &alignment);
    return true;
}

/* A brushDef's face has a matrix before its texture. */
static bool read_matrix_and_texture(parser *in, clv_map_face *face) {
    double matrix[2][3];
    if (!expect(in, '(') || !read_bracketed(in, "()", matrix[0], 3) ||
        !read_bracketed(in, "()", matrix[1], 3) || !expect(in, ')') || !read_texture_name(in, &face->texture))
        return false;
    clv_project_matrix(face, matrix[0], matrix[1]);
    read_flags(in, face);
    return true;
}

static bool read_face(parser *in, clv_map_brush *brush, bool has_matrix) {
    clv_map_face face = {.line = in->line};
    if (!within_limit(in, brush->faces.count, CLV_MAX_BRUSH_SIDES, "sides on one brush") ||
        !within_limit(in, in->sides++, CLV_MAX_SIDES, "brush sides"))
        return false;
    if (in->only_counts_faces && in->map->faces.count > 1) in->map->faces.count = 1;
    clv_vec points[3];
    for (uint32_t i = 0; i < 3; i++) {
        if (!read_bracketed(in, "()", points[i].at, 3)) return false;
        if (!clv_near(points[i], clv_xyz(0, 0, 0), 4 * CLV_WORLD_LIMIT))
            return CLV_REFUSE(in->context, face.line,
                              "the point (%g %g %g) is far beyond the limit of %.0f units", points[i].x,
                              points[i].y, points[i].z, CLV_WORLD_LIMIT);
    }
    if (!brush->faces.count++) brush->point = points[0];
    face.plane = clv_plane_through(points);
    const bool textured = has_matrix
                              ? read_matrix_and_texture(in, &face)
                              : read_texture_name(in, &face.texture) && read_projection(in, &face, points);
    return textured && (CLV_PUSH(in->arena, in->map->faces, face) || CLV_NO_MEMORY(in->context));
}

static bool accept_word(parser *in, const char *word) {
    const bool found = peek(in) && clv_name_starts(in->at, word);
    if (found) in->at += strlen(word);
    return found;
}

/* The warning gives the place of its first control point, which is three brackets deep. */
static bool skip_patch(parser *in, uint32_t line) {
    const char *texture = NULL;
    in->at += strspn(in->at, "0123456789WS"); /* its version */
    if (!expect(in, '{') || !read_texture_name(in, &texture)) return false;
    clv_vec point = clv_xyz(0, 0, 0);
    for (uint32_t depth = 0, deepest = 0; !accept(in, '}'); in->at++) {
        if (!*in->at) return fail_expecting(in, "the '}' that ends the patch");
        depth += (uint32_t)((*in->at == '(') - (*in->at == ')'));
        if (depth == 3 && deepest < 3) clv_read_numbers(in->at + 1, point.at, 3);
        if (depth > deepest) deepest = depth;
    }
    clv_warn(in->context, (clv_place){line, &point}, "rebuild it from brushes",
             "a curved patch of %s is skipped, as the level can have none", texture);
    return expect(in, '}');
}

static bool read_brush(parser *in) {
    clv_map_brush brush = {.faces.first = in->map->faces.count, .line = in->line};
    if (accept_word(in, "patchDef")) return skip_patch(in, brush.line);
    if (!within_limit(in, in->map->brushes.count, CLV_MAX_BRUSHES, "brushes")) return false;
    const bool has_matrices = accept_word(in, "brushDef");
    if (has_matrices && !expect(in, '{')) return false;
    while (!accept(in, '}')) {
        if (*in->at != '(') return fail_expecting(in, "a face or the '}' that ends the brush");
        if (!read_face(in, &brush, has_matrices)) return false;
    }
    return (!has_matrices || expect(in, '}')) &&
           (CLV_PUSH(in->arena, in->map->brushes, brush) || CLV_NO_MEMORY(in->context));
}

static bool recall_brush(parser *in, clv_brush_text *text) {
    const clv_kept_brushes *kept = in->context->kept_brushes;
    /* Near the limit it is for read_face to count. */
    if (in->sides > CLV_MAX_SIDES - CLV_MAX_BRUSH_SIDES ||
        !clv_recall_brush(kept, text, in->end, in->arena, in->map))
        return false;
    in->at = text->end;
    in->line = text->last_line;
    in->sides = in->map->faces.count;
    in->recalled++;
    return true;
}

static bool recall_or_read_brush(parser *in) {
    if (!in->context->kept_brushes) return read_brush(in);
    clv_brush_text text = {in->at, in->at, in->line};
    if (!recall_brush(in, &text) && !read_brush(in)) return false;
    return in->texts.count == in->map->brushes.count || /* it was a patch */
           CLV_PUSH(in->arena, in->texts, (clv_brush_text){text.start, in->at, in->line}) ||
           CLV_NO_MEMORY(in->context);
}

static bool read_entity(parser *in) {
    clv_map_entity entity = {.brushes.first = in->map->brushes.count, .line = in->line};
    if (!within_limit(in, in->map->entities.count, CLV_MAX_ENTITIES, "entities")) return false;
    while (!accept(in, '}')) {
        clv_key key = {.line = in->line};
        if (accept(in, '{')) {
            if (!recall_or_read_brush(in)) return false;
        } else if (*in->at != '"') {
            return fail_expecting(in, "a key in quotes, a brush or the '}' that ends the entity");
        } else if (!read_quoted(in, &key.name) || !read_quoted(in, &key.value)) {
            return false;
        } else if (!CLV_PUSH(in->arena, entity.entity.keys, key)) {
            return CLV_NO_MEMORY(in->context);
        }
    }
    entity.brushes.count = in->map->brushes.count - entity.brushes.first;
    if (!clv_entity_origin(&entity.entity, &entity.point) && entity.brushes.count)
        entity.point = in->map->brushes.at[entity.brushes.first].point;
    return CLV_PUSH(in->arena, in->map->entities, entity) || CLV_NO_MEMORY(in->context);
}

static bool read_entities(parser in, clv_span text) {
    in.at = (const char *)text.data;
    in.end = in.at + text.size;
    in.line = 1;
    while (peek(&in) || in.at < in.end) {
        if (!accept(&in, '{')) return fail_expecting(&in, "the '{' that starts an entity");
        if (!read_entity(&in)) return false;
    }
    if (in.recalled < in.texts.count) clv_keep_brushes(in.context->kept_brushes, text, in.texts.at, in.map);
    return true;
}

/* CLV_MAX_SIDES faces take gigabytes, so a text long enough to have them is first read only to count. */
static bool has_few_enough_sides(clv_span text, const clv_context *context) {
    if (text.size / strlen("(0 0 0)(0 0 0)(0 0 0)a 0 0 0 1 1") < CLV_MAX_SIDES) return true;
    clv_arena scratch = {0};
    clv_map kept = {0};
    clv_context silent = clv_context_start(&(clv_compile_options){0}, context->file, context->error);
    const bool sound = read_entities(
        (parser){.arena = &scratch, .context = &silent, .map = &kept, .only_counts_faces = true}, text);
    clv_arena_free(&scratch);
    return sound;
}

static void read_header_line(parser *in, const char *label, const char **value, uint32_t *line) {
    const char *at = in->at + strspn(in->at, "/ \t");
    if (!clv_name_starts(at, label)) return;
    at += strlen(label);
    at += strspn(at, " \t");
    *value = clv_text_copy(in->arena, at, strcspn(at, "\r\n"));
    *line = in->line;
}

static clv_map_header read_header(clv_arena *arena, clv_span text) {
    clv_map_header header = {0};
    for (parser in = {arena, .at = (const char *)text.data, .line = 1};; skip_to_line_end(&in)) {
        while (clv_is_space(*in.at)) advance(&in);
        if (!at_comment(&in)) return header;
        read_header_line(&in, "Game:", &header.game, &header.game_line);
        read_header_line(&in, "Format:", &header.format, &header.format_line);
    }
}

bool clv_map_parse(clv_arena *arena, clv_span text, clv_context *context, clv_map *map) {
    if (text.size >= 4 &&
        (memcmp(text.data, "\x1d\0\0\0", 4) == 0 || memcmp(text.data, "\x1e\0\0\0", 4) == 0 ||
         memcmp(text.data, "BSP2", 4) == 0 || memcmp(text.data + 1, "BSP", 3) == 0))
        return CLV_REFUSE(context, 0, "this is a compiled level, not a .map");
    text = clv_plain_text(arena, text);
    if (!text.data) return CLV_NO_MEMORY(context);
    map->header = read_header(arena, text);
    /* So that the faces need not grow in steps. */
    if (context->kept_brushes && !CLV_RESERVE(arena, map->faces, context->kept_brushes->map.faces.count + 1))
        return CLV_NO_MEMORY(context);
    if (!has_few_enough_sides(text, context) ||
        !read_entities((parser){.arena = arena, .context = context, .map = map}, text))
        return false;
    return map->entities.count ||
           CLV_REFUSE(context, 0, "%s", text.size ? "the map has no entities" : "the file is empty");
}
