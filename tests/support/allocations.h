/* Counts calls to the allocator, in a test that links test_allocations. */
#ifndef TEST_ALLOCATIONS_H
#define TEST_ALLOCATIONS_H

#include <stdint.h>

/* Since it was last called. */
uint32_t count_allocations(void);

#endif
