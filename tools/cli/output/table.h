/* Prints a JSON list of rows that all have the same keys. A null is a figure that is not known. */
#ifndef CLEAVE_OUTPUT_TABLE_H
#define CLEAVE_OUTPUT_TABLE_H

#include <jansson.h>
#include <stdbool.h>

void print_rows(json_t *rows, bool as_csv);

#endif
