#include "tree/facet.h"

#include "base/table.h"

#include <string.h>

clv_facet clv_facet_reshaped(clv_facet facet, const clv_winding *winding) {
    const clv_bounds bounds = clv_winding_bounds(winding);
    for (uint32_t axis = 0; axis < 3; axis++) {
        facet.centre[axis] = (float)((bounds.min.at[axis] + bounds.max.at[axis]) / 2);
        facet.half[axis] = (float)((bounds.max.at[axis] - bounds.min.at[axis]) / 2);
    }
    facet.winding = winding;
    facet.area = (float)clv_winding_area(winding);
    return facet;
}

static bool are_alike(const clv_facet *a, const clv_facet *b) {
    return a->plane == b->plane && a->mapping == b->mapping && a->tier == b->tier &&
           a->substance == b->substance && a->mirrored == b->mirrored;
}

/* Bounds in float are this far from exact, at most. */
#define BOUNDS_SLACK 0.125f

static bool may_touch(const clv_facet *a, const clv_facet *b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabsf(a->centre[axis] - b->centre[axis]) > a->half[axis] + b->half[axis] + BOUNDS_SLACK)
            return false;
    return true;
}

static uint32_t low_edge_key(const clv_facet *facet, uint32_t axis) {
    return (uint32_t)(facet->centre[axis] - facet->half[axis] + 8 * (float)CLV_WORLD_LIMIT);
}

/* Merges within one group, whose members are the low halves of `keys`. A facet that is absorbed
 * loses its winding. Sweeping along an axis keeps a large group from being all pairs. */
static void merge_group(clv_arena *arena, clv_arena *scratch, clv_vec normal, clv_facet *facets,
                        uint64_t *keys, uint32_t count) {
    const uint32_t axis = (clv_major_axis(normal) + 1) % 3;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)low_edge_key(&facets[(uint32_t)keys[i]], axis) << 32 | (uint32_t)keys[i];
    for (bool changed = clv_sort_keys(scratch, keys, count); changed;) {
        changed = false;
        for (uint32_t i = 0; i < count; i++) {
            clv_facet *a = &facets[(uint32_t)keys[i]];
            for (uint32_t j = i + 1; j < count && a->winding; j++) {
                clv_facet *b = &facets[(uint32_t)keys[j]];
                if ((float)(keys[j] >> 32) > (float)(keys[i] >> 32) + 2 * a->half[axis] + 2) break;
                if (!b->winding || !may_touch(a, b) || !are_alike(a, b)) continue;
                const clv_winding *both = clv_winding_merged(arena, a->winding, b->winding, normal);
                if (!both) continue;
                *a = clv_facet_reshaped(a->area >= b->area ? *a : *b, both);
                b->winding = NULL;
                changed = true;
            }
        }
    }
}

uint32_t clv_facets_merge(clv_arena *arena, clv_arena *scratch, const clv_plane *planes, clv_facet *facets,
                          uint32_t count) {
    if (count < 2) return count;
    const clv_mark mark = clv_arena_mark(scratch);
    uint64_t *keys = CLV_ALLOC(scratch, uint64_t, count);
    if (!keys) return count;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)(facets[i].plane * 4099 + facets[i].mapping) << 32 | i;
    const bool sorted = clv_sort_keys(scratch, keys, count);
    for (uint32_t first = 0, end = 0; sorted && first < count; first = end) {
        const uint32_t plane = facets[(uint32_t)keys[first]].plane;
        while (end < count && keys[end] >> 32 == keys[first] >> 32 &&
               facets[(uint32_t)keys[end]].plane == plane)
            end++;
        if (end - first > 1)
            merge_group(arena, scratch, planes[plane].normal, facets, keys + first, end - first);
    }
    clv_arena_rewind(scratch, mark);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (facets[i].winding) facets[kept++] = facets[i];
    return kept;
}
