/* What the light stage leaves for the next compile (light/reuse.h). */
#ifndef CLV_LIGHT_KEPT_LIGHT_H
#define CLV_LIGHT_KEPT_LIGHT_H

#include "support/cache_entry.h"

typedef struct clv_last_bake clv_last_bake;

/* All zero is empty. */
typedef struct {
    clv_cache_entry entry;
    clv_last_bake *last;
} clv_kept_light;

/* Frees it, and leaves it empty. */
void clv_forget_light(clv_kept_light *kept);

#endif
