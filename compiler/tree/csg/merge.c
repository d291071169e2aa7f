#include "tree/csg/merge.h"

#include "base/table.h"
#include "support/batches.h"

/* In a smaller group, trying every pair is quicker than a table of edges. */
enum { FEW_FACETS = 12, FACETS_PER_TASK = 1024 };

/* Facets that may be alike. One that is absorbed loses its winding. */
typedef struct {
    const clv_merge_rules *rules;
    clv_arena *scratch;
    clv_facet *facets;
    uint64_t *members; /* indices, in the low halves */
    uint32_t count;
    clv_table by_edge;
} facet_group;

static bool are_alike(const clv_facet *a, const clv_facet *b) {
    return a->plane == b->plane && a->mapping == b->mapping && a->priority == b->priority &&
           a->kind == b->kind && a->mirrored == b->mirrored;
}

static bool may_touch(const clv_facet *a, const clv_facet *b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabsf(a->centre[axis] - b->centre[axis]) > a->half[axis] + b->half[axis] + CLV_FLOAT_BOUNDS)
            return false;
    return true;
}

static bool absorb(const facet_group *among, clv_facet *facet, clv_facet *other) {
    const clv_merge_rules *rules = among->rules;
    if (!other->winding || !may_touch(facet, other) || !are_alike(facet, other)) return false;
    const clv_winding *both = clv_winding_merged(among->scratch, facet->winding, other->winding,
                                                 rules->planes[facet->plane].normal);
    if (!both || (rules->allows && !rules->allows(rules->user, facet, both))) return false;
    *facet = clv_facet_reshaped(facet->area > other->area ? *facet : *other, both);
    other->winding = NULL;
    return true;
}

/* The unit cube that holds the sum of an edge's ends. The offset makes the sum positive, and keeps the
 * cubes' walls off the grid. */
static uint64_t edge_key(const clv_winding *winding, uint32_t i) {
    const clv_vec sum = clv_add(winding->points[i], winding->points[clv_next(i, winding->count)]);
    uint64_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        key = key << 21 ^ (uint64_t)(int64_t)(sum.at[axis] + (16 * CLV_WORLD_LIMIT + CLV_OFF_GRID_EDGE));
    return key;
}

static bool absorb_an_earlier(const facet_group *among, uint32_t member) {
    clv_facet *facet = &among->facets[(uint32_t)among->members[member]];
    if (among->count <= FEW_FACETS) {
        while (member--)
            if (absorb(among, facet, &among->facets[(uint32_t)among->members[member]])) return true;
        return false;
    }
    for (uint32_t i = 0; i < facet->winding->count; i++) {
        const uint64_t key = edge_key(facet->winding, i);
        for (uint32_t probe = 0, other = 0;
             (other = clv_table_next(&among->by_edge, key, &probe)) != CLV_NONE;)
            if (absorb(among, facet, &among->facets[other])) return true;
    }
    return false;
}

/* Takes the members in order along an axis, so that strips grow from one end. */
static void merge_group(clv_arena *arena, facet_group *among) {
    const clv_vec normal = among->rules->planes[among->facets[(uint32_t)among->members[0]].plane].normal;
    const uint32_t axis = (clv_major_axis(normal) + 1) % 3;
    const clv_mark mark = clv_arena_mark(among->scratch);
    bool *grew = CLV_ZEROED(among->scratch, bool, among->count);
    for (uint64_t *key = among->members; key < among->members + among->count; key++) {
        const clv_facet *facet = &among->facets[(uint32_t)*key];
        const float low = facet->centre[axis] - facet->half[axis] + 8 * (float)CLV_WORLD_LIMIT;
        *key = (uint64_t)(uint32_t)low << 32 | (uint32_t)*key;
    }
    if (!grew || !clv_sort_keys(among->scratch, among->members, among->count)) return;
    for (uint32_t i = 0; i < among->count; i++) {
        const uint32_t index = (uint32_t)among->members[i];
        while (absorb_an_earlier(among, i)) grew[i] = true;
        const clv_winding *shape = among->facets[index].winding;
        for (uint32_t edge = 0; among->count > FEW_FACETS && edge < shape->count; edge++)
            clv_table_add(among->scratch, &among->by_edge, edge_key(shape, edge), index);
    }
    for (uint32_t i = 0; i < among->count; i++) {
        clv_facet *facet = &among->facets[(uint32_t)among->members[i]];
        if (grew[i]) facet->winding = clv_winding_copy(arena, facet->winding);
    }
    clv_arena_rewind(among->scratch, mark);
}

/* `all` has every facet, sorted by kind. `starts` says where each kind begins, and where the last ends. */
typedef struct {
    facet_group all;
    clv_indices starts;
} sorting;

static void merge_kind(const sorting *kinds, uint32_t kind, clv_arena *arena, clv_arena *scratch) {
    const uint32_t first = kinds->starts.at[kind], count = kinds->starts.at[kind + 1] - first;
    if (count > 1)
        merge_group(
            arena, &(facet_group){
                       kinds->all.rules, scratch, kinds->all.facets, kinds->all.members + first, count, {0}});
}

static void merge_kind_in_batch(const void *kinds, uint32_t kind, clv_batch *batch) {
    merge_kind(kinds, kind, &batch->arena, &batch->scratch);
}

void clv_facets_merge(clv_arena *arena, clv_arena *scratch, const clv_merge_rules *rules,
                      clv_facets *facets) {
    const uint32_t count = facets->count;
    if (count < 2) return;
    const clv_mark mark = clv_arena_mark(scratch);
    uint64_t *keys = CLV_ALLOC(scratch, uint64_t, count);
    sorting kinds = {.all = {.rules = rules, .facets = facets->at, .members = keys}};
    if (!keys || !CLV_RESERVE(scratch, kinds.starts, count + 1)) return;
    for (uint32_t i = 0; i < count; i++) /* kinds that share a key by chance only share a group */
        keys[i] = (uint64_t)(facets->at[i].plane * 4099 + facets->at[i].mapping) << 32 | i;
    if (!clv_sort_keys(scratch, keys, count)) return;
    for (uint32_t i = 0; i < count; i++)
        if (!i || keys[i] >> 32 != keys[i - 1] >> 32) kinds.starts.at[kinds.starts.count++] = i;
    const uint32_t kind_count = kinds.starts.count;
    kinds.starts.at[kind_count] = count;
    if (count > FACETS_PER_TASK)
        clv_run_loop(arena, &(clv_loop){kind_count, kind_count / (count / FACETS_PER_TASK) + 1,
                                        merge_kind_in_batch, &kinds, 0});
    else
        for (uint32_t kind = 0; kind < kind_count; kind++) merge_kind(&kinds, kind, arena, scratch);
    clv_arena_rewind(scratch, mark);
    facets->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (facets->at[i].winding) facets->at[facets->count++] = facets->at[i];
}
