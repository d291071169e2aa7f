/* Prints names that come from files so that they stay text, in a terminal and in a spreadsheet. */
#ifndef CLEAVE_OUTPUT_NAMES_H
#define CLEAVE_OUTPUT_NAMES_H

#include <stdbool.h>

/* In characters, as print_name shows it. */
int name_width(const char *name);

/* Shows control characters and bad UTF-8 as '?', and adds spaces up to `width`. */
void print_name(const char *name, int width);

/* Whether a CSV cell needs print_csv_text to stay one cell, and text. */
bool needs_csv_quotes(const char *text);

/* In quotes, and after an apostrophe where a spreadsheet would take it for a formula, a number or a date. */
void print_csv_text(const char *text);

#endif
