#include "source/mesh/obj_text.h"

#include "base/text.h"
#include "source/encoding.h"

#include <string.h>

/* Nearer the origin, a float resolves a thousandth of a unit. */
#define FAR_OUT 8192.0

typedef struct {
    clv_arena *arena;
    clv_reporter *reporter;
    clv_bytes line, out;
    uint32_t line_number;
    uint32_t vertices, faces;
    double highest_corner;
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

/* Some locales write a decimal comma. */
static bool read_coordinates(preparer *obj, char *text, double *values, uint32_t count, const char **rest) {
    for (char *comma = text; (comma = strchr(comma, ',')) && comma[1] > ' ';) *comma = '.';
    *rest = text;
    for (uint32_t i = 0; i < count; i++) {
        const char *word = skip_spaces(*rest);
        *rest = clv_read_number(word, &values[i]);
        if (!*word)
            return CLV_REFUSE(obj->reporter, obj->line_number, "a vertex has only %u of its %u coordinates",
                              i, count);
        if (!*rest || (**rest && **rest != ' '))
            return CLV_REFUSE(obj->reporter, obj->line_number,
                              "the coordinate '%.*s' is not a finite number (NaN)", (int)strcspn(word, " "),
                              word);
    }
    return true;
}

static bool add_vertex(preparer *obj, char *line) {
    clv_vec point;
    const char *rest = NULL;
    if (!read_coordinates(obj, line + 1, point.at, 3, &rest)) return false;
    for (uint32_t axis = 0; axis < 3 && !obj->vertices; axis++)
        if (fabs(point.at[axis]) > FAR_OUT) obj->shift.at[axis] = round(point.at[axis]);
    obj->vertices++;
    if (clv_length(obj->shift) == 0) return clv_bytes_append(obj->arena, &obj->out, line, strlen(line));
    point = clv_sub(point, obj->shift);
    clv_text_append(obj->arena, &obj->out, "v %.9g %.9g %.9g%s", point.x, point.y, point.z, rest);
    return true;
}

static bool check_face(preparer *obj, const char *line) {
    for (const char *word = skip_spaces(line + 1); *word; word = skip_spaces(word + strcspn(word, " "))) {
        double corner = 0;
        const char *rest = clv_read_number(word, &corner);
        if (!rest || (*rest && *rest != ' ' && *rest != '/') || corner == 0 || corner != round(corner) ||
            -corner > obj->vertices)
            return CLV_REFUSE(obj->reporter, obj->line_number, "a face's corner '%.*s' names no vertex",
                              (int)strcspn(word, " "), word);
        if (corner <= obj->highest_corner) continue;
        obj->highest_corner = corner;
        obj->highest_line = obj->line_number;
    }
    obj->faces++;
    return true;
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
    if (starts_with_word(line, "f") && !check_face(obj, line)) return false;
    double uv = 0;
    const char *rest = NULL;
    if (starts_with_word(line, "vt") && !read_coordinates(obj, line + 2, &uv, 1, &rest)) return false;
    /* Normals go unused, but faces count them. */
    if (starts_with_word(line, "vn")) return clv_bytes_append(obj->arena, &obj->out, "vn 0 0 1", 8);
    static const char *const kept[] = {"f", "vt", "o", "g", "usemtl", "mtllib"};
    for (size_t i = 0; i < CLV_COUNT_OF(kept); i++)
        if (starts_with_word(line, kept[i]))
            return clv_bytes_append(obj->arena, &obj->out, line, strlen(line));
    return true;
}

bool clv_prepare_obj(clv_arena *arena, clv_reporter *reporter, clv_span *text, clv_vec *shift) {
    const clv_span plain = clv_plain_text(arena, *text);
    preparer obj = {.arena = arena, .reporter = reporter};
    if (!plain.data || !CLV_RESERVE(arena, obj.out, plain.size + 1)) return CLV_NO_MEMORY(reporter);
    for (const char *at = (const char *)plain.data, *end = at + plain.size; at < end;) {
        at = take_line(&obj, at, end);
        const bool added = !arena->exhausted && add_line(&obj) && CLV_PUSH(arena, obj.out, '\n');
        if (!added) return arena->exhausted && CLV_NO_MEMORY(reporter);
    }
    if (!obj.faces) return CLV_REFUSE(reporter, 0, "the model is empty: it has no faces");
    if (obj.highest_corner > obj.vertices)
        return CLV_REFUSE(reporter, obj.highest_line, "a face names vertex %.0f, but there are only %u",
                          obj.highest_corner, obj.vertices);
    *text = (clv_span){obj.out.at, obj.out.count};
    *shift = obj.shift;
    return true;
}
