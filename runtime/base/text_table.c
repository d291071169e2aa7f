#include "base/text_table.h"

#include <string.h>

uint32_t clv_text_table_find(const clv_text_table *table, const char *text) {
    if (!text) return CLV_NONE;
    const uint64_t hash = clv_hash_bytes(text, strlen(text));
    for (uint32_t probe = 0, i = 0; (i = clv_table_next(&table->by_hash, hash, &probe)) != CLV_NONE;)
        if (strcmp(table->entries.at[i].text, text) == 0) return table->entries.at[i].value;
    return CLV_NONE;
}

bool clv_text_table_add(clv_arena *arena, clv_text_table *table, const char *text, uint32_t value) {
    if (!text || clv_text_table_find(table, text) != CLV_NONE) return true;
    return CLV_PUSH(arena, table->entries, (clv_text_entry){text, value}) &&
           clv_table_add(arena, &table->by_hash, clv_hash_bytes(text, strlen(text)),
                         table->entries.count - 1);
}
