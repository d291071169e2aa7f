/* The hits of a sweep that goes on through what it meets, in the caller's memory. */
#ifndef CLV_CONVEX_HIT_LIST_H
#define CLV_CONVEX_HIT_LIST_H

#include "collide/convex/trace.h"

typedef struct {
    const clv_sweep *sweep;
    clv_trace trace; /* never run, so that a search along it goes the whole way */
    clv_hit *hits;
    size_t count, capacity;
    clv_convex_store store;
} clv_hit_list;

/* False where the sweep is invalid. */
bool clv_hit_list_begin(clv_hit_list *list, const clv_sweep *sweep, clv_hit *hits, size_t capacity);

/* The sweep against one scene alone. */
clv_hit clv_hit_list_try(const clv_hit_list *list, clv_tracer *tracer, const void *scene);

/* Counts a hit, and keeps it in order if it is among the first. A miss is left out. */
void clv_hit_list_add(clv_hit_list *list, const clv_hit *hit);

#endif
