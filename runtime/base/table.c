#include "base/table.h"

#include <string.h>

uint64_t clv_hash_bytes(const void *data, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)data + at, size - at < 8 ? size - at : 8);
        hash = clv_hash_mix(hash, word);
    }
    return hash;
}

uint32_t clv_table_find_item(const clv_table *table, uint64_t key, const void *items, const void *item,
                             size_t size) {
    for (uint32_t probe = 0;;) {
        const uint32_t index = clv_table_next(table, key, &probe);
        if (index == CLV_NONE || memcmp((const uint8_t *)items + index * size, item, size) == 0) return index;
    }
}

static void place(clv_table *table, clv_table_slot slot) {
    uint32_t at = (uint32_t)clv_hash_mix(0, slot.key);
    while (table->slots[at & (table->capacity - 1)].value != CLV_NONE) at++;
    table->slots[at & (table->capacity - 1)] = slot;
    table->count++;
}

bool clv_table_add(clv_arena *arena, clv_table *table, uint64_t key, uint32_t value) {
    if (table->count >= table->capacity / 2) {
        const size_t capacity = table->capacity ? 4 * (size_t)table->capacity : 32;
        clv_table grown = {.slots =
                               CLV_ALLOC(arena, clv_table_slot, capacity <= INT32_MAX ? capacity : SIZE_MAX),
                           .capacity = (uint32_t)capacity};
        if (!grown.slots) return false;
        memset(grown.slots, 0xff, capacity * sizeof *grown.slots);
        for (uint32_t i = 0; i < table->capacity; i++)
            if (table->slots[i].value != CLV_NONE) place(&grown, table->slots[i]);
        *table = grown;
    }
    place(table, (clv_table_slot){key, value});
    return true;
}
