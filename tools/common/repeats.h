/* Folds messages that differ only in their places and numbers. */
#ifndef CLEAVE_COMMON_REPEATS_H
#define CLEAVE_COMMON_REPEATS_H

#include "base/name_table.h"

#include <cleave/compile.h>

typedef struct {
    uint32_t count;
    const char *held;  /* the text that will stand for the rest */
    clv_indices lines; /* of the first few of those */
} message_kind;

/* All zero has seen none. */
typedef struct {
    clv_arena arena;
    CLV_ARRAY(message_kind) kinds;
    clv_name_table by_wording;
} repeats;

/* True where the message is held back, having come often enough. */
bool repeats_hold(repeats *seen, const clv_message *message);

/* Prints a line for each kind that was held back, and forgets them all. */
void repeats_print(repeats *seen);

#endif
