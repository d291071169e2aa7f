#include "cli/table.h"

#include <math.h>
#include <string.h>

typedef char number_text[32];

static const char *text_of(const json_t *value, number_text room) {
    if (json_is_string(value)) return json_string_value(value);
    if (!json_is_number(value)) return "";
    const double number = json_number_value(value);
    snprintf(room, sizeof(number_text), "%.*f",
             json_is_integer(value) ? 0
             : fabs(number) < 10    ? 3
                                    : 1,
             number);
    return room;
}

static int width_of(const json_t *rows, const char *key) {
    size_t width = strlen(key);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        number_text room;
        const size_t length = strlen(text_of(json_object_get(json_array_get(rows, i), key), room));
        if (length > width) width = length;
    }
    return (int)width;
}

static void print_quoted(const char *text) {
    const bool quoted = strpbrk(text, ",\"\r\n");
    if (quoted) putchar('"');
    for (; *text; text++) printf(*text == '"' ? "\"%c" : "%c", *text);
    if (quoted) putchar('"');
}

/* Line 0 has the keys. */
static void print_line(json_t *rows, size_t line, bool as_csv) {
    json_t *row = json_array_get(rows, line ? line - 1 : 0);
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        const json_t *value = json_object_iter_value(at);
        number_text room;
        const char *key = json_object_iter_key(at), *text = line ? text_of(value, room) : key;
        if (at != json_object_iter(row)) fputs(as_csv ? "," : "  ", stdout);
        if (as_csv)
            print_quoted(text);
        else
            printf("%*s", (json_is_string(value) ? -1 : 1) * width_of(rows, key), *text ? text : "-");
    }
    putchar('\n');
}

void print_rows(json_t *rows, bool as_csv) {
    for (size_t line = 0; line <= json_array_size(rows) && json_array_size(rows); line++)
        print_line(rows, line, as_csv);
}
