/* What a stage keeps from one compile for the next. Its key is an exact copy of all that it was made from,
 * so what is reused is what would have been made. */
#ifndef CLV_SUPPORT_CACHE_ENTRY_H
#define CLV_SUPPORT_CACHE_ENTRY_H

#include "level/level.h"

/* The arena holds the key and what is kept. With no key it is empty. */
typedef struct {
    clv_arena arena;
    clv_bytes key;
} clv_cache_entry;

/* These add to a key. A level goes in without its entities and its elements' lines. */
#define CLV_KEY_ADD_VALUE(entry, value)                                                                      \
    clv_bytes_append(&(entry)->arena, &(entry)->key, &(value), sizeof(value))
#define CLV_KEY_ADD_ARRAY(entry, array)                                                                      \
    (CLV_KEY_ADD_VALUE(entry, (array).count),                                                                \
     clv_bytes_append(&(entry)->arena, &(entry)->key, (array).at, (array).count * sizeof *(array).at))
void clv_key_add_text(clv_cache_entry *entry, const char *text);
void clv_key_add_level(clv_cache_entry *entry, const clv_level *level);

bool clv_same_key(const clv_cache_entry *kept, const clv_cache_entry *wanted);
void clv_cache_entry_clear(clv_cache_entry *entry);

#endif
