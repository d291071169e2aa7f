#include "support/allocations.h"

#include <stdatomic.h>
#include <stddef.h>

/* The linker sends our own allocations through these, and not the driver's. */
static _Atomic uint32_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

uint32_t count_allocations(void) {
    return atomic_exchange(&allocations, 0);
}
