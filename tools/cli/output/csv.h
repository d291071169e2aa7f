/* Prints text as a CSV cell that a spreadsheet keeps as text. */
#ifndef CLEAVE_OUTPUT_CSV_H
#define CLEAVE_OUTPUT_CSV_H

#include <stdbool.h>

/* Whether a CSV cell needs print_csv_text to stay one cell, and text. */
bool needs_csv_quotes(const char *text);

/* In quotes, and after an apostrophe where a spreadsheet would take it for a formula, a number or a date. */
void print_csv_text(const char *text);

#endif
