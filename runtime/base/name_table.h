/* A hash table from strings to indices. */
#ifndef CLV_BASE_NAME_TABLE_H
#define CLV_BASE_NAME_TABLE_H

#include "base/array.h"
#include "base/table.h"

typedef struct {
    const char *name;
    uint32_t value;
} clv_name_entry;

/* All zero is an empty table in which letter case counts. */
typedef struct {
    bool ignores_case; /* of ASCII letters */
    CLV_ARRAY(clv_name_entry) entries;
    clv_table by_hash;
} clv_name_table;

/* CLV_NONE where the name is NULL or was never added. */
uint32_t clv_name_table_find(const clv_name_table *table, const char *name);

/* Keeps the pointer. A name keeps its first value, and NULL is not added. False when memory runs out. */
bool clv_name_table_add(clv_arena *arena, clv_name_table *table, const char *name, uint32_t value);

#endif
