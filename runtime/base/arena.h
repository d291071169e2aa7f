/* Memory by lifetime: many allocations, one release. An arena belongs to one thread at a time.
 *
 * A failed allocation returns NULL and sets `exhausted`, which stays set. Code whose NULL already
 * means "nothing", such as a polygon clipped away, may carry on, and its stage checks the flag. */
#ifndef CLV_BASE_ARENA_H
#define CLV_BASE_ARENA_H

#include "platform/builtins.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct clv_block clv_block;

/* All zero is an empty arena. */
typedef struct {
    clv_block *blocks, *spare;
    uint8_t *next, *end;
    bool exhausted;
} clv_arena;

typedef struct {
    clv_block *block;
    uint8_t *next;
} clv_mark;

void *clv_alloc_from_new_block(clv_arena *arena, size_t bytes, size_t alignment);

/* Uninitialised. A count of 0 gives a pointer that is not NULL. */
static inline void *clv_alloc(clv_arena *arena, size_t count, size_t size, size_t alignment) {
    const size_t bytes = clv_saturating_product(count, size);
    const size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    const size_t room = (uintptr_t)arena->end - (uintptr_t)arena->next;
    if (bytes >= room || padding >= room - bytes) return clv_alloc_from_new_block(arena, bytes, alignment);
    uint8_t *start = arena->next + padding;
    arena->next = start + bytes;
    return start;
}

void *clv_alloc_zeroed(clv_arena *arena, size_t count, size_t size, size_t alignment);

#define CLV_ALLOC(arena, type, count) ((type *)clv_alloc(arena, count, sizeof(type), _Alignof(type)))
#define CLV_ZEROED(arena, type, count) ((type *)clv_alloc_zeroed(arena, count, sizeof(type), _Alignof(type)))

/* A copy that is aligned for any scalar type. */
void *clv_duplicate(clv_arena *arena, const void *source, size_t bytes);

static inline clv_mark clv_arena_mark(const clv_arena *arena) {
    return (clv_mark){arena->blocks, arena->next};
}

/* Takes back everything allocated since the mark. */
void clv_arena_rewind(clv_arena *arena, clv_mark mark);

/* Moves the memory of `from` and its `exhausted` flag into `arena`, and leaves `from` empty. */
void clv_arena_absorb(clv_arena *arena, clv_arena *from);

/* Frees a scratch arena, and passes its `exhausted` flag on to the arena that it served. */
void clv_arena_retire(clv_arena *scratch, clv_arena *served);

void clv_arena_free(clv_arena *arena);

#endif
