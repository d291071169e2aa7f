#include "base/name_table.h"

#include "base/text.h"

#include <string.h>

static uint64_t hash_of(const clv_name_table *table, const char *name) {
    if (!table->ignores_case) return clv_hash_bytes(name, strlen(name));
    uint64_t hash = 0;
    for (; *name; name++) hash = clv_hash_mix(hash, (uint8_t)clv_lower(*name));
    return hash;
}

static uint32_t find_hashed(const clv_name_table *table, const char *name, uint64_t hash) {
    for (uint32_t probe = 0, i = 0; (i = clv_table_next(&table->by_hash, hash, &probe)) != CLV_NONE;) {
        const clv_name_entry *entry = &table->entries.at[i];
        if (table->ignores_case ? clv_same_name(entry->name, name) : strcmp(entry->name, name) == 0)
            return entry->value;
    }
    return CLV_NONE;
}

uint32_t clv_name_table_find(const clv_name_table *table, const char *name) {
    return name ? find_hashed(table, name, hash_of(table, name)) : CLV_NONE;
}

bool clv_name_table_add(clv_arena *arena, clv_name_table *table, const char *name, uint32_t value) {
    if (!name) return true;
    const uint64_t hash = hash_of(table, name);
    if (find_hashed(table, name, hash) != CLV_NONE) return true;
    return CLV_PUSH(arena, table->entries, (clv_name_entry){name, value}) &&
           clv_table_add(arena, &table->by_hash, hash, table->entries.count - 1);
}
