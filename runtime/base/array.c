#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool clv_array_grow(clv_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t more,
                    size_t size) {
    if (more > (size_t)INT32_MAX - count) {
        arena->exhausted = true;
        return false;
    }
    size_t wanted = count ? 2 * (size_t)count : 8;
    if (wanted < count + more) wanted = count + more;
    if (wanted > INT32_MAX) wanted = INT32_MAX;
    void *grown = clv_alloc(arena, wanted, size, _Alignof(double));
    if (!grown) return false;
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (count) memcpy(grown, old, count * size);
    memcpy(items, &grown, sizeof grown);
    *capacity = (uint32_t)wanted;
    return true;
}

bool clv_bytes_append(clv_arena *arena, clv_bytes *bytes, const void *data, size_t size) {
    if (!CLV_RESERVE(arena, *bytes, size)) return false;
    if (size) memcpy(bytes->at + bytes->count, data, size);
    bytes->count += (uint32_t)size;
    return true;
}

void clv_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1) qsort(items, count, size, compare);
}

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t at = i;
        for (; at && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

bool clv_sort_keys(clv_arena *scratch, uint64_t *keys, size_t count) {
    if (count <= 64) {
        insertion_sort(keys, count);
        return true;
    }
    const clv_mark mark = clv_arena_mark(scratch);
    uint64_t *from = keys, *to = CLV_ALLOC(scratch, uint64_t, count);
    if (!to) return false;
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= keys[i] ^ keys[0];
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255)) continue;
        uint32_t start[257] = {0};
        for (size_t i = 0; i < count; i++) start[(from[i] >> shift & 255) + 1]++;
        for (uint32_t digit = 1; digit < 256; digit++) start[digit] += start[digit - 1];
        for (size_t i = 0; i < count; i++) to[start[from[i] >> shift & 255]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
    clv_arena_rewind(scratch, mark);
    return true;
}
