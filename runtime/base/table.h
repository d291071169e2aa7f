/* A hash table from 64-bit keys to indices. One key may have many values, so a caller that hashes
 * a larger key compares the items itself. All zero is an empty table. */
#ifndef CLV_BASE_TABLE_H
#define CLV_BASE_TABLE_H

#include "base/arena.h"

#include <cleave/types.h>

typedef struct {
    uint64_t key;
    uint32_t value;
} clv_table_slot;

typedef struct {
    clv_table_slot *slots;
    uint32_t count, capacity;
} clv_table;

static inline uint64_t clv_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t clv_hash_bytes(const void *data, size_t size);

/* The next value of `key`, or CLV_NONE. `probe` starts at 0 and keeps the place between calls. */
static inline uint32_t clv_table_next(const clv_table *table, uint64_t key, uint32_t *probe) {
    if (!table->capacity) return CLV_NONE;
    const uint32_t home = (uint32_t)clv_hash_mix(0, key);
    for (;;) {
        const clv_table_slot *slot = &table->slots[(home + (*probe)++) & (table->capacity - 1)];
        if (slot->value == CLV_NONE || slot->key == key) return slot->value;
    }
}

static inline uint32_t clv_table_find(const clv_table *table, uint64_t key) {
    uint32_t probe = 0;
    return clv_table_next(table, key, &probe);
}

/* The index of the item in `items` whose bytes equal `item`'s, among those added under `key`. */
uint32_t clv_table_find_item(const clv_table *table, uint64_t key, const void *items, const void *item,
                             size_t size);

bool clv_table_add(clv_arena *arena, clv_table *table, uint64_t key, uint32_t value);

#endif
