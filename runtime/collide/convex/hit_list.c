#include "collide/convex/hit_list.h"

bool clv_hit_list_begin(clv_hit_list *list, const clv_sweep *sweep, clv_hit *hits, size_t capacity) {
    list->sweep = sweep;
    list->hits = hits;
    list->count = 0;
    list->capacity = capacity;
    return clv_trace_begin(&list->trace, sweep, sweep->to, &list->store);
}

clv_hit clv_hit_list_try(const clv_hit_list *list, clv_tracer *tracer, const void *scene) {
    clv_trace trace = list->trace;
    return clv_run_trace(&trace, list->sweep->from, list->sweep->to, tracer, scene);
}

/* Bodies tie by their slots, since the order in which they are found depends on how they have moved. */
static bool comes_before(const clv_hit *a, const clv_hit *b) {
    if (a->start_solid != b->start_solid) return a->start_solid;
    return a->fraction != b->fraction ? a->fraction < b->fraction : (uint32_t)a->body < (uint32_t)b->body;
}

void clv_hit_list_add(clv_hit_list *list, const clv_hit *hit) {
    if (hit->fraction == 1) return;
    size_t at = list->count < list->capacity ? list->count : list->capacity;
    list->count++;
    for (; at && comes_before(hit, &list->hits[at - 1]); at--)
        if (at < list->capacity) list->hits[at] = list->hits[at - 1];
    if (at < list->capacity) list->hits[at] = *hit;
}
