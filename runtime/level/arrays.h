/* A level's plain arrays, for code that treats them all alike. */
#ifndef CLV_LEVEL_ARRAYS_H
#define CLV_LEVEL_ARRAYS_H

#include "level/level.h"

/* Any CLV_ARRAY. */
typedef CLV_ARRAY(uint8_t) clv_any_array;

/* Where a CLV_ARRAY is in some structure. */
typedef struct {
    size_t offset, item_size;
} clv_array_place;

#define CLV_PLACE_IN(type, array)                                                                            \
    { offsetof(type, array), sizeof *((type *)0)->array.at }

clv_any_array clv_get_array(const void *owner, clv_array_place place);
void clv_set_array(void *owner, clv_array_place place, clv_any_array items);

/* Each of a level's arrays whose items hold no pointer; NULL past the last. */
const clv_array_place *clv_level_array(uint32_t index);

/* Copies all of those into `arena`, which may run out. */
void clv_copy_level_arrays(clv_arena *arena, clv_level *to, const clv_level *from);

#endif
