#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is a block of its own, so that an overrun is seen. */
#ifdef __SANITIZE_ADDRESS__
enum { SMALLEST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { SMALLEST_BLOCK = 2 << 10, LARGEST_BLOCK = 32 << 10 };
#endif

/* So much zeroed memory comes straight from the system, and a page costs nothing until it is written. */
enum { LAZY_BYTES = 1 << 20 };

struct clv_block {
    clv_block *older;
    size_t size;
    uint8_t data[];
};

static clv_block *take_block(clv_arena *arena, size_t needed, bool zeroed) {
    for (clv_block **link = &arena->spare; *link && needed <= LARGEST_BLOCK; link = &(*link)->older) {
        clv_block *block = *link;
        if (block->size < needed) continue;
        *link = block->older;
        return block;
    }
    size_t size = arena->blocks ? 2 * arena->blocks->size : SMALLEST_BLOCK;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < needed) size = needed;
    clv_block *block = zeroed ? calloc(1, sizeof(clv_block) + size) : malloc(sizeof(clv_block) + size);
    if (block) block->size = size;
    return block;
}

/* `zeroed` is only for more than LARGEST_BLOCK. */
static void *open_block(clv_arena *arena, size_t bytes, size_t alignment, bool zeroed) {
    const size_t slack = alignment > _Alignof(max_align_t) ? alignment : 0;
    clv_block *block = bytes < SIZE_MAX / 4 ? take_block(arena, bytes + slack, zeroed) : NULL;
    if (!block) {
        arena->exhausted = true;
        return NULL;
    }
    block->older = arena->blocks;
    arena->blocks = block;
    uint8_t *start = block->data + (-(uintptr_t)block->data & (alignment - 1));
    arena->next = start + bytes;
    arena->end = block->data + block->size;
    return start;
}

void *clv_alloc_from_new_block(clv_arena *arena, size_t bytes, size_t alignment) {
    return open_block(arena, bytes, alignment, false);
}

void *clv_alloc_zeroed(clv_arena *arena, size_t count, size_t size, size_t alignment) {
    const size_t bytes = clv_saturating_product(count, size);
    if (bytes >= LAZY_BYTES) return open_block(arena, bytes, alignment, true);
    void *memory = clv_alloc(arena, count, size, alignment);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *clv_duplicate(clv_arena *arena, const void *source, size_t bytes) {
    void *copy = clv_alloc(arena, bytes, 1, _Alignof(double));
    return copy && bytes ? memcpy(copy, source, bytes) : copy;
}

void clv_arena_rewind(clv_arena *arena, clv_mark mark) {
    while (arena->blocks != mark.block) {
        clv_block *block = arena->blocks;
        arena->blocks = block->older;
        if (block->size > LARGEST_BLOCK) {
            free(block);
        } else {
            block->older = arena->spare;
            arena->spare = block;
        }
    }
    arena->next = mark.next;
    arena->end = mark.block ? mark.block->data + mark.block->size : NULL;
}

static void free_blocks(clv_block *block) {
    while (block) {
        clv_block *older = block->older;
        free(block);
        block = older;
    }
}

void clv_arena_absorb(clv_arena *arena, clv_arena *from) {
    if (from->blocks) {
        clv_block *oldest = from->blocks;
        while (oldest->older) oldest = oldest->older;
        oldest->older = arena->blocks;
        arena->blocks = from->blocks;
        arena->next = from->next;
        arena->end = from->end;
        from->blocks = NULL;
    }
    clv_arena_retire(from, arena);
}

void clv_arena_retire(clv_arena *scratch, clv_arena *served) {
    served->exhausted |= scratch->exhausted;
    clv_arena_free(scratch);
}

void clv_arena_free(clv_arena *arena) {
    free_blocks(arena->blocks);
    free_blocks(arena->spare);
    *arena = (clv_arena){0};
}
