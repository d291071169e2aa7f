/* Bytes that someone else owns. */
#ifndef CLV_BASE_SPAN_H
#define CLV_BASE_SPAN_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} clv_span;

#endif
