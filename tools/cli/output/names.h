/* Prints names that come from files so that they cannot control the terminal. */
#ifndef CLEAVE_OUTPUT_NAMES_H
#define CLEAVE_OUTPUT_NAMES_H

/* In characters, as print_name shows it. */
int name_width(const char *name);

/* Shows control characters and bad UTF-8 as '?', and adds spaces up to `width`. */
void print_name(const char *name, int width);

#endif
