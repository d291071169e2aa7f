/* Between a file's records and a level's arrays, by tables that both a reader and a writer follow. */
#ifndef CLV_COMMON_RECORDS_H
#define CLV_COMMON_RECORDS_H

#include "base/span.h"
#include "level/arrays.h"

/* A part of a file. */
typedef struct {
    uint32_t offset, size;
} clv_extent;

static inline bool clv_extent_within(clv_extent extent, clv_span file) {
    return (uint64_t)extent.offset + extent.size <= file.size;
}

/* 0 past the end. */
uint32_t clv_word_at(clv_span bytes, size_t offset);

/* Every field is four bytes in memory and in a format's extended variant. This is what it is in the plain
 * one. */
typedef enum {
    CLV_FIELD_END,
    CLV_FIELD_WORD,     /* the same four bytes */
    CLV_FIELD_UNSIGNED, /* 16 bits */
    CLV_FIELD_OPTIONAL, /* the same, with all ones for CLV_NONE */
    CLV_FIELD_CHILD,    /* 16 bits, negative from the number of records on */
    CLV_FIELD_LOW,      /* a signed 16-bit integer for a float, rounded down */
    CLV_FIELD_HIGH,     /* and rounded up */
} clv_field_kind;

/* An array of the level, or of its format_data. */
typedef struct {
    clv_array_place place;
    bool in_format_data;
} clv_table_array;

/* One record's fields may go to the items of several arrays. */
typedef struct {
    clv_field_kind kind;
    clv_table_array array;
    size_t offset; /* in an item */
} clv_field;

/* A record for each item of an array. With no fields, the record is the item as it is in memory. */
typedef struct {
    const char *name;
    clv_table_array array;
    const clv_field *fields;
} clv_table_layout;

#define CLV_IN_LEVEL(array)                                                                                  \
    { CLV_PLACE_IN(clv_level, array), false }

size_t clv_record_size(const clv_table_layout *table, bool extended);
uint32_t clv_record_count(const clv_level *level, const clv_table_layout *table);

/* What no field sets is zero. An array may stay in `records`, which must last as long as the level. False
 * when memory runs out. */
bool clv_table_decode(clv_level *level, const clv_table_layout *table, bool extended, const uint8_t *records,
                      uint32_t count);

/* The result may be the level's own memory. Check the arena's `exhausted`. */
clv_span clv_table_encode(clv_arena *arena, const clv_level *level, const clv_table_layout *table,
                          bool extended);

#endif
