#include "base/name_set.h"

#include "base/text.h"

static uint64_t hash_of(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) hash = clv_hash_mix(hash, (uint8_t)clv_lower(*name));
    return hash;
}

uint32_t clv_name_set_find(const clv_name_set *set, const char *name) {
    const uint64_t hash = hash_of(name);
    for (uint32_t probe = 0;;) {
        const uint32_t number = clv_table_next(&set->by_hash, hash, &probe);
        if (number == CLV_NONE || clv_same_name(set->names.at[number], name)) return number;
    }
}

bool clv_name_set_add(clv_arena *arena, clv_name_set *set, const char *name) {
    return CLV_PUSH(arena, set->names, name) &&
           clv_table_add(arena, &set->by_hash, hash_of(name), set->names.count - 1);
}
