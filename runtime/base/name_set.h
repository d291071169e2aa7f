/* A set of names in which letter case does not count. */
#ifndef CLV_BASE_NAME_SET_H
#define CLV_BASE_NAME_SET_H

#include "base/array.h"
#include "base/table.h"

/* Numbers names from 0 as they are added. All zero is an empty set. */
typedef struct {
    CLV_ARRAY(const char *) names;
    clv_table by_hash;
} clv_name_set;

/* The name's number, or CLV_NONE. */
uint32_t clv_name_set_find(const clv_name_set *set, const char *name);

/* For a name that is not in the set. Keeps the pointer. False when memory runs out. */
bool clv_name_set_add(clv_arena *arena, clv_name_set *set, const char *name);

#endif
