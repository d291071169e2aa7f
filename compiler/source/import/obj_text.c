#include "source/import/obj_text.h"

#include "base/text.h"
#include "support/encoding.h"
#include "support/limits.h"

#include <string.h>

/* Nearer the origin, a float resolves a thousandth of a unit. */
#define FAR_OUT 8192.0

typedef struct {
    clv_arena *arena;
    clv_context *context;
    clv_bytes line, out;
    uint32_t line_number;
    uint32_t vertices, triangles;
    double highest_vertex; /* that a face names; the vertex may come after the face */
    uint32_t highest_line;
    clv_vec shift;
} preparer;

/* Copies a line and those that continue it, with spaces for tabs. Returns the text after them. */
static const char *take_line(preparer *obj, const char *at, const char *end) {
    obj->line.count = 0;
    for (bool continues = true; continues && at < end;) {
        size_t length = strcspn(at, "\r\n");
        const char *next = at + length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : 1);
        while (length && clv_is_space(at[length - 1])) length--;
        continues = length && at[length - 1] == '\\' && *at != '#';
        clv_bytes_append(obj->arena, &obj->line, at, length - continues);
        if (continues) CLV_PUSH(obj->arena, obj->line, ' ');
        obj->line_number++;
        at = next;
    }
    CLV_EACH (uint8_t, byte, obj->line)
        if (*byte == '\t') *byte = ' ';
    CLV_PUSH(obj->arena, obj->line, 0);
    return at;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

static size_t word_length(const char *word) {
    return strcspn(word, " ");
}

static const char *next_word(const char *word) {
    return skip_spaces(word + word_length(word));
}

static void put(preparer *obj, const char *text, size_t length) {
    clv_bytes_append(obj->arena, &obj->out, text, length);
}

/* Keeps the digits as they are. Assimp wants one before the point. */
static void put_number(preparer *obj, const char *word) {
    put(obj, " -", *word == '-' ? 2 : 1);
    word += *word == '-' || *word == '+';
    if (*word == '.') put(obj, "0", 1);
    put(obj, word, word_length(word));
}

/* The numbers at the start of a statement: at most a position and a colour. */
typedef struct {
    double values[6];
    const char *words[6];
    uint32_t count;
} number_list;

/* The first `needed` must be there. Some locales write a decimal comma. */
static bool read_numbers(preparer *obj, char *line, uint32_t needed, number_list *list) {
    for (char *comma = line; (comma = strchr(comma, ',')) && comma[1] > ' ';) *comma = '.';
    const char *word = next_word(line);
    for (list->count = 0; list->count < CLV_COUNT_OF(list->values); list->count++) {
        const char *after = clv_read_number(word, &list->values[list->count]);
        if (!after || (*after && *after != ' ')) break;
        list->words[list->count] = word;
        word = skip_spaces(after);
    }
    if (list->count >= needed) return true;
    if (!*word)
        return CLV_REFUSE(obj->context, obj->line_number, "a vertex has only %u of its %u coordinates",
                          list->count, needed);
    return CLV_REFUSE(obj->context, obj->line_number, "the coordinate '%.*s' is not a finite number (NaN)",
                      (int)word_length(word), word);
}

/* Three more numbers are a colour. A weight and an alpha are left out. */
static bool add_vertex(preparer *obj, char *line) {
    number_list list;
    if (!read_numbers(obj, line, 3, &list)) return false;
    for (uint32_t axis = 0; axis < 3 && !obj->vertices; axis++)
        if (fabs(list.values[axis]) > FAR_OUT) obj->shift.at[axis] = round(list.values[axis]);
    obj->vertices++;
    put(obj, "v", 1);
    const bool shifted = clv_length(obj->shift) > 0;
    for (uint32_t i = 0; i < (list.count == 6 ? 6 : 3); i++) {
        if (shifted && i < 3)
            clv_text_append(obj->arena, &obj->out, " %.9g", list.values[i] - obj->shift.at[i]);
        else
            put_number(obj, list.words[i]);
    }
    return true;
}

static bool add_texture_vertex(preparer *obj, char *line) {
    number_list list;
    if (!read_numbers(obj, line, 1, &list)) return false;
    if (list.count == 1 && *next_word(list.words[0])) return read_numbers(obj, line, 2, &list); /* fails */
    put(obj, "vt", 2);
    put_number(obj, list.words[0]);
    put_number(obj, list.count > 1 ? list.words[1] : "0");
    return true;
}

/* The length of an index, which is a whole number other than 0; or 0 where there is none. */
static size_t read_index(const char *text, double *index) {
    const char *digits = text + (*text == '-' || *text == '+'), *after = clv_read_number(text, index);
    const bool is_whole = after == digits + strspn(digits, "0123456789");
    return is_whole && *index != 0 && (!*after || *after == ' ' || *after == '/') ? (size_t)(after - text)
                                                                                  : 0;
}

/* A corner is VERTEX/TEXTURE/NORMAL, of which the last two may be absent. Normals go unused. */
static bool add_corner(preparer *obj, const char *word) {
    double vertex = 0, texture_vertex = 0;
    size_t length = read_index(word, &vertex);
    if (!length || -vertex > obj->vertices)
        return CLV_REFUSE(obj->context, obj->line_number, "a face's corner '%.*s' names no vertex",
                          (int)word_length(word), word);
    if (vertex > obj->highest_vertex) {
        obj->highest_vertex = vertex;
        obj->highest_line = obj->line_number;
    }
    const size_t more = word[length] == '/' ? read_index(word + length + 1, &texture_vertex) : 0;
    if (more) length += 1 + more;
    put(obj, " ", 1);
    put(obj, word, length);
    return true;
}

/* A face of one or two corners is a point or a line, and is left out. */
static bool add_face(preparer *obj, const char *line) {
    const uint32_t start = obj->out.count;
    uint32_t corners = 0;
    put(obj, "f", 1);
    for (const char *word = next_word(line); *word; word = next_word(word), corners++)
        if (!add_corner(obj, word)) return false;
    if (corners < 3)
        obj->out.count = start;
    else
        obj->triangles += corners - 2;
    return obj->triangles <= CLV_MAX_TRIANGLES ||
           CLV_REFUSE(obj->context, obj->line_number, "the model is over the limit of %d triangles",
                      CLV_MAX_TRIANGLES);
}

static bool starts_with_word(const char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && (line[length] == ' ' || !line[length]);
}

/* Statements that give no surface, name or material are left out. */
static bool add_line(preparer *obj) {
    char *line = (char *)obj->line.at + strspn((char *)obj->line.at, " ");
    if (*line == 'v' || *line == 'f') line[strcspn(line, "#")] = '\0';
    if (starts_with_word(line, "v")) return add_vertex(obj, line);
    if (starts_with_word(line, "vt")) return add_texture_vertex(obj, line);
    if (starts_with_word(line, "f")) return add_face(obj, line);
    static const char *const copied[] = {"o", "g", "usemtl", "mtllib"};
    for (size_t i = 0; i < CLV_COUNT_OF(copied); i++)
        if (starts_with_word(line, copied[i])) put(obj, line, strlen(line));
    return true;
}

bool clv_prepare_obj(clv_arena *arena, clv_context *context, clv_span *text, clv_vec *shift) {
    const clv_span plain = clv_plain_text(arena, *text);
    preparer obj = {.arena = arena, .context = context};
    if (!plain.data || !CLV_RESERVE(arena, obj.out, plain.size + 1)) return CLV_NO_MEMORY(context);
    for (const char *at = (const char *)plain.data, *end = at + plain.size; at < end;) {
        at = take_line(&obj, at, end);
        if (!arena->exhausted && !add_line(&obj)) return false;
        put(&obj, "\n", 1);
        if (arena->exhausted) return CLV_NO_MEMORY(context);
    }
    if (!obj.triangles) return CLV_REFUSE(context, 0, "the model is empty: it has no faces");
    if (obj.highest_vertex > obj.vertices)
        return CLV_REFUSE(context, obj.highest_line, "a face names vertex %.0f, but there are only %u",
                          obj.highest_vertex, obj.vertices);
    *text = (clv_span){obj.out.at, obj.out.count};
    *shift = obj.shift;
    return true;
}
