/* A hash table from strings to indices. Letter case counts. All zero is an empty table. */
#ifndef CLV_BASE_TEXT_TABLE_H
#define CLV_BASE_TEXT_TABLE_H

#include "base/array.h"
#include "base/table.h"

typedef struct {
    const char *text;
    uint32_t value;
} clv_text_entry;

typedef struct {
    CLV_ARRAY(clv_text_entry) entries;
    clv_table by_hash;
} clv_text_table;

/* CLV_NONE where the text is NULL or was never added. */
uint32_t clv_text_table_find(const clv_text_table *table, const char *text);

/* Keeps the pointer. A text keeps its first value, and NULL is not added. False when memory runs out. */
bool clv_text_table_add(clv_arena *arena, clv_text_table *table, const char *text, uint32_t value);

#endif
