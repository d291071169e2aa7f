#include "cli/output/table.h"

#include "cli/output/csv.h"
#include "cli/output/names.h"

#include <math.h>
#include <string.h>

typedef char number_text[32];

static const char *text_of(const json_t *value, number_text room) {
    if (json_is_string(value)) return json_string_value(value);
    if (!json_is_number(value)) return "";
    const double number = json_number_value(value);
    const int decimals = fabs(number) < 10 ? 3 : 1;
    snprintf(room, sizeof(number_text), "%.*f", json_is_integer(value) ? 0 : decimals, number);
    return room;
}

static int column_width(const json_t *rows, const char *key) {
    int widest = name_width(key);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        number_text room;
        const int width = name_width(text_of(json_object_get(json_array_get(rows, i), key), room));
        if (widest < width) widest = width;
    }
    return widest;
}

static void print_csv_cell(const char *text, bool is_name) {
    if (is_name && needs_csv_quotes(text))
        print_csv_text(text);
    else
        fputs(text, stdout);
}

/* Names stand to the left of their column, and figures to the right. */
static void print_text_cell(const char *text, bool is_name, int width) {
    if (!*text) text = "-";
    if (is_name)
        print_name(text, width);
    else
        printf("%*s", width, text);
}

/* The row's keys, or its values. */
static void print_line(const json_t *rows, json_t *row, bool is_heading, bool as_csv) {
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        const json_t *value = json_object_iter_value(at);
        number_text room;
        const char *key = json_object_iter_key(at), *text = is_heading ? key : text_of(value, room);
        if (at != json_object_iter(row)) fputs(as_csv ? "," : "  ", stdout);
        if (as_csv)
            print_csv_cell(text, json_is_string(value));
        else
            print_text_cell(text, json_is_string(value), column_width(rows, key));
    }
    putchar('\n');
}

void print_rows(json_t *rows, bool as_csv) {
    if (json_array_size(rows)) print_line(rows, json_array_get(rows, 0), true, as_csv);
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_line(rows, json_array_get(rows, i), false, as_csv);
}
