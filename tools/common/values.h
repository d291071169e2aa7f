/* Readers for the values of flags. Each parameter's name says what its target is. */
#ifndef CLEAVE_COMMON_VALUES_H
#define CLEAVE_COMMON_VALUES_H

#include "base/array.h"

#include <cleave/types.h>

/* Stores `value` in `target` and returns NULL, or else returns what it expected. Where it takes words,
 * that text names them all, and suggestions for a mistyped one are drawn from it. */
typedef const char *value_reader(void *target, const char *value);

/* Start with `arena` alone. */
typedef struct {
    clv_arena *arena;
    CLV_ARRAY(const char *) items;
} text_list;

const char *take_switch(void *boolean, const char *value);
const char *take_negation(void *boolean, const char *value);
const char *take_text(void *text, const char *value);
const char *take_another_text(void *list, const char *value); /* a text_list, whose arena may run out */
const char *take_number(void *number, const char *value);     /* a float */
const char *take_count(void *count, const char *value);       /* a uint32_t */
const char *take_point(void *vec3, const char *value);
const char *take_box(void *box, const char *value);

/* ---- for writing other readers ---- */

/* Reads exactly `count` finite numbers with `separator` between them. */
bool read_number_list(const char *text, char separator, float *numbers, uint32_t count);

bool read_number_within(const char *text, float least, float most, float *number);
bool read_whole_number(const char *text, uint32_t least, uint32_t most, uint32_t *number);

/* The index among `names` of the first `length` bytes of a text, or CLV_NONE. */
uint32_t find_name(const char *text, size_t length, const char *const *names, size_t count);

/* Reads names with commas between them, and sets bit i for names[i]. False at an unknown one. */
bool read_name_set(const char *text, const char *const *names, size_t count, uint32_t *bits);

/* Adds the parts between a text's commas to a list. False when memory runs out. */
bool split_list(const char *text, text_list *list);

#endif
