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
    clv_obj_lines lines;
    clv_bytes out;
    uint32_t vertices, normals, triangles;
    bool has_curves;
    double highest_vertex; /* that a face names; the vertex may come after the face */
    uint32_t highest_line;
    clv_vec shift;
    clv_names material_files, objects;
    const char *group; /* the name of the last, or NULL */
} preparer;

char *clv_obj_next_line(clv_arena *arena, clv_obj_lines *lines) {
    if (!lines->rest.size) return NULL;
    lines->line.count = 0;
    for (bool continues = true; continues && lines->rest.size; lines->number++) {
        const char *at = (const char *)lines->rest.data;
        size_t length = strcspn(at, "\r\n"),
               whole = length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : 1);
        if (whole > lines->rest.size) whole = lines->rest.size;
        lines->rest = (clv_span){lines->rest.data + whole, lines->rest.size - whole};
        while (length && clv_is_space(at[length - 1])) length--;
        continues = length && at[length - 1] == '\\' && *at != '#';
        clv_bytes_append(arena, &lines->line, at, length - continues);
        if (continues) CLV_PUSH(arena, lines->line, ' ');
    }
    CLV_EACH (uint8_t, byte, lines->line)
        if (*byte == '\t') *byte = ' ';
    if (!CLV_PUSH(arena, lines->line, 0) || arena->exhausted) return NULL;
    return (char *)lines->line.at + strspn((char *)lines->line.at, " ");
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

size_t clv_obj_word_length(const char *word) {
    return strcspn(word, " ");
}

const char *clv_obj_next_word(const char *word) {
    return skip_spaces(word + clv_obj_word_length(word));
}

static void put(preparer *obj, const char *text, size_t length) {
    clv_bytes_append(obj->arena, &obj->out, text, length);
}

/* Keeps the digits as they are. Assimp wants one before the point. */
static void put_number(preparer *obj, const char *word) {
    put(obj, " -", *word == '-' ? 2 : 1);
    word += *word == '-' || *word == '+';
    if (*word == '.') put(obj, "0", 1);
    put(obj, word, clv_obj_word_length(word));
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
    const char *word = clv_obj_next_word(line);
    for (list->count = 0; list->count < CLV_COUNT_OF(list->values); list->count++) {
        const char *after = clv_read_number(word, &list->values[list->count]);
        if (!after || (*after && *after != ' ')) break;
        list->words[list->count] = word;
        word = skip_spaces(after);
    }
    if (list->count >= needed) return true;
    if (!*word)
        return CLV_REFUSE(obj->context, obj->lines.number, "a vertex has only %u of its %u coordinates",
                          list->count, needed);
    return CLV_REFUSE(obj->context, obj->lines.number, "the coordinate '%.*s' is not a finite number (NaN)",
                      (int)clv_obj_word_length(word), word);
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
    if (list.count == 1 && *clv_obj_next_word(list.words[0]))
        return read_numbers(obj, line, 2, &list); /* fails */
    put(obj, "vt", 2);
    put_number(obj, list.words[0]);
    put_number(obj, list.count > 1 ? list.words[1] : "0");
    return true;
}

/* One that is unsound keeps its place in the count, and has no direction. */
static void add_normal(preparer *obj, char *line) {
    clv_context silent = *obj->context;
    silent.error = NULL;
    number_list list;
    const bool is_sound = read_numbers(&(preparer){.context = &silent}, line, 3, &list);
    put(obj, "vn", 2);
    for (uint32_t i = 0; i < 3; i++) put_number(obj, is_sound ? list.words[i] : "0");
    obj->normals++;
}

/* The length of an index, which is a whole number other than 0; or 0 where there is none. */
static size_t read_index(const char *text, double *index) {
    const char *digits = text + (*text == '-' || *text == '+'), *after = clv_read_number(text, index);
    const bool is_whole = after == digits + strspn(digits, "0123456789");
    return is_whole && *index != 0 && (!*after || *after == ' ' || *after == '/') ? (size_t)(after - text)
                                                                                  : 0;
}

/* A corner is VERTEX/TEXTURE/NORMAL, of which the last two may be absent. */
static bool add_corner(preparer *obj, const char *word) {
    double vertex = 0, texture_vertex = 0, normal = 0;
    size_t length = read_index(word, &vertex);
    if (!length || -vertex > obj->vertices)
        return CLV_REFUSE(obj->context, obj->lines.number, "a face's corner '%.*s' names no vertex",
                          (int)clv_obj_word_length(word), word);
    if (vertex > obj->highest_vertex) {
        obj->highest_vertex = vertex;
        obj->highest_line = obj->lines.number;
    }
    const size_t more = word[length] == '/' ? read_index(word + length + 1, &texture_vertex) : 0;
    if (more) length += 1 + more;
    put(obj, " ", 1);
    put(obj, word, length);
    const char *last = word + length + (!more && word[length] == '/');
    const size_t digits = *last == '/' ? read_index(last + 1, &normal) : 0;
    if (digits && fabs(normal) <= obj->normals)
        put(obj, word + length, (size_t)(last - word) - length + 1 + digits);
    return true;
}

/* A face of one or two corners is a point or a line, and is left out. */
static bool add_face(preparer *obj, const char *line) {
    const uint32_t start = obj->out.count;
    uint32_t corners = 0;
    put(obj, "f", 1);
    for (const char *word = clv_obj_next_word(line); *word; word = clv_obj_next_word(word), corners++)
        if (!add_corner(obj, word)) return false;
    if (corners < 3)
        obj->out.count = start;
    else
        obj->triangles += corners - 2;
    return obj->triangles <= CLV_MAX_TRIANGLES ||
           CLV_REFUSE(obj->context, obj->lines.number, "the model is over the limit of %d triangles",
                      CLV_MAX_TRIANGLES);
}

static bool starts_with_word(const char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && (line[length] == ' ' || !line[length]);
}

/* Assimp ends a name at its first space, and gives the faces of a name that comes again to another object. */
static void add_object(preparer *obj, const char *line) {
    const char *name = clv_text_format(obj->arena, "%s", clv_obj_next_word(line));
    if (!name || (*line == 'g' && obj->group && strcmp(obj->group, name) == 0)) return;
    if (*line == 'g') obj->group = name;
    clv_text_append(obj->arena, &obj->out, "o %u", obj->objects.count);
    CLV_PUSH(obj->arena, obj->objects, name);
}

/* Statements that give no surface, name or material are left out. */
static bool add_line(preparer *obj, char *line) {
    if (*line == 'v' || *line == 'f') line[strcspn(line, "#")] = '\0';
    if (starts_with_word(line, "v")) return add_vertex(obj, line);
    if (starts_with_word(line, "vt")) return add_texture_vertex(obj, line);
    if (starts_with_word(line, "f")) return add_face(obj, line);
    if (starts_with_word(line, "vn")) add_normal(obj, line);
    if (starts_with_word(line, "mtllib"))
        CLV_PUSH(obj->arena, obj->material_files, clv_text_format(obj->arena, "%s", clv_obj_next_word(line)));
    if (starts_with_word(line, "surf") && !obj->has_curves) {
        clv_warn(obj->context, (clv_place){obj->lines.number, NULL}, "export them as polygons",
                 "free-form surfaces are left out");
        obj->has_curves = true;
    }
    if (starts_with_word(line, "o") || starts_with_word(line, "g")) add_object(obj, line);
    if (starts_with_word(line, "usemtl")) put(obj, line, strlen(line));
    return true;
}

bool clv_prepare_obj(clv_arena *arena, clv_context *context, clv_span text, clv_prepared_obj *prepared) {
    const clv_span plain = clv_plain_text(arena, text);
    preparer obj = {arena, context, .lines = {.rest = plain}};
    if (!plain.data || !CLV_RESERVE(arena, obj.out, plain.size + 1)) return CLV_NO_MEMORY(context);
    for (char *line; (line = clv_obj_next_line(arena, &obj.lines));) {
        if (!add_line(&obj, line)) return false;
        put(&obj, "\n", 1);
    }
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    if (!obj.triangles) return CLV_REFUSE(context, 0, "the model is empty: it has no faces");
    if (obj.highest_vertex > obj.vertices)
        return CLV_REFUSE(context, obj.highest_line, "a face names vertex %.0f, but there are only %u",
                          obj.highest_vertex, obj.vertices);
    *prepared = (clv_prepared_obj){{obj.out.at, obj.out.count}, obj.shift, obj.material_files, obj.objects};
    return true;
}
