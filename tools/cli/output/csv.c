#include "cli/output/csv.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool misleads_a_spreadsheet(const char *text) {
    text += strspn(text, " ");
    if (!*text) return false;
    const bool is_formula = strchr("=+-@\t\r\n", *text);
    const bool is_number_or_date = !text[strspn(text, "0123456789 .,:/-+%$()eE")];
    return is_formula || is_number_or_date || clv_same_name(text, "true") || clv_same_name(text, "false");
}

bool needs_csv_quotes(const char *text) {
    return strpbrk(text, ",\"\r\n") || misleads_a_spreadsheet(text);
}

void print_csv_text(const char *text) {
    fputs(misleads_a_spreadsheet(text) ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"') putchar('"');
        putchar(*text);
    }
    putchar('"');
}
