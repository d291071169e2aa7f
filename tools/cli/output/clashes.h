/* Prints a report of clashes. */
#ifndef CLEAVE_OUTPUT_CLASHES_H
#define CLEAVE_OUTPUT_CLASHES_H

#include <cleave/clash.h>

typedef struct {
    bool as_csv;
    bool groups;   /* a row of a table for each item; CSV's rows come item by item */
    bool reviewed; /* adds the statuses and ids, and the clashes that are resolved */
} clash_listing;

void print_clashes(const clv_clash_report *report, clash_listing how);

#endif
