/* Growing arrays in an arena. All zero is an empty array; growth moves the items. */
#ifndef CLV_BASE_ARRAY_H
#define CLV_BASE_ARRAY_H

#include "base/arena.h"

#define CLV_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *at;                                                                                            \
        uint32_t count, capacity;                                                                            \
    }

typedef CLV_ARRAY(uint8_t) clv_bytes;
typedef CLV_ARRAY(uint32_t) clv_indices;

/* A run of items in some array. */
typedef struct {
    uint32_t first, count;
} clv_range;

/* `items` is the address of the array's pointer. */
bool clv_array_grow(clv_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t more,
                    size_t size);

/* Makes room for `more` items. Like CLV_PUSH, it is false when memory runs out. */
#define CLV_RESERVE(arena, array, more)                                                                      \
    ((size_t)(array).count + (more) <= (array).capacity ||                                                   \
     clv_array_grow(arena, &(array).at, (array).count, &(array).capacity, more,                              \
                    sizeof(CLV_TYPEOF(*(array).at))))

#define CLV_PUSH(arena, array, ...)                                                                          \
    clv_pushed(CLV_RESERVE(arena, array, 1) && ((array).at[(array).count] = (__VA_ARGS__), ++(array).count))

/* Lets a caller that checks `exhausted` later ignore the result without a warning. */
static inline bool clv_pushed(bool done) {
    return done;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot be bracketed */
#define CLV_EACH(type, item, array)                                                                          \
    for (type *item = (array).at; (array).count && item < (array).at + (array).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define CLV_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

bool clv_bytes_append(clv_arena *arena, clv_bytes *bytes, const void *data, size_t size);

static inline bool clv_range_within(clv_range range, uint32_t count) {
    return (uint64_t)range.first + range.count <= count;
}

/* qsort, which also takes an empty array that has no memory yet. Each C library orders ties in its own
 * way, so `compare` must give 0 only for items that may change places. */
void clv_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Sorts in rising order. A key holds what to sort by in its high half and an index in its low half. */
bool clv_sort_keys(clv_arena *scratch, uint64_t *keys, size_t count);

/* The high half of a key that puts larger sizes first. */
static inline uint32_t clv_falling_key(double size) {
    const union {
        float size;
        uint32_t bits;
    } both = {(float)size};
    return ~both.bits;
}

#endif
