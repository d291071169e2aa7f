/* Base vis, or "mightsee": the first bound on what each portal sees, for one block of target clusters at a
 * time. */
#include "support/jobs.h"
#include "vis/flow/flow.h"

#include <string.h>

enum { PORTALS_PER_TASK = 512, ROWS_PER_JOB = 64 };

typedef struct {
    vec8 centre, half;
} box8;

/* The block that one thread is working on. */
typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) box8 bounds[BLOCK / 8]; /* of the targets */
    clv_arena scratch;
    const flow *flow;
    uint32_t index;
    clv_set256 *limit, *seen; /* for each portal: the targets in front of it, and those that it might see */
    clv_set256 *passage;      /* for each link, read backward: the targets in its shaft */
    uint32_t *queue;          /* a ring of portals, with one place to spare */
    bool *queued, *has_limit;
} block;

CLV_HOT uint32_t boxes_in_front(const box8 *boxes, plane p) {
    const clv_vec3 size = {fabsf(p.n.x), fabsf(p.n.y), fabsf(p.n.z)};
    return clv_above(dot8(&boxes->half, size) + heights(&boxes->centre, p), CLV_GRAZE);
}

CLV_HOT clv_set256 only(uint32_t member) {
    clv_set256 set = {0};
    set[member % BLOCK / 64] = UINT64_C(1) << member % 64;
    return set;
}

/* The targets in front of a portal. Most portals are never asked, as no flood gets near them. */
static void find_limit(block *b, uint32_t p) {
    const plane front = b->flow->portals[p].plane;
    uint8_t limit[BLOCK / 8];
    for (uint32_t group = 0; group < BLOCK / 8; group++)
        limit[group] = (uint8_t)boxes_in_front(&b->bounds[group], front);
    memcpy(&b->limit[p], limit, sizeof limit);
    b->has_limit[p] = true;
}

/* Floods backward from the targets, until seen(p) holds the cluster that p leads to and, for each portal q
 * after it, limit(p) & passage(p, q) & seen(q). The first flood has no passages, and shows which matter. */
CLV_HOT void flood(block *b, bool with_passages) {
    const flow *f = b->flow;
    const uint32_t count = f->portal_count;
    uint32_t head = 0, tail = 0;
    for (uint32_t p = 0; p < count; p++) {
        b->queued[p] = f->portals[p].to / BLOCK == b->index;
        b->seen[p] = b->queued[p] ? only(f->portals[p].to) : (clv_set256){0};
        if (b->queued[p]) b->queue[tail++] = p;
    }
    while (head != tail) {
        const uint32_t q = b->queue[head];
        head = head < count ? head + 1 : 0;
        b->queued[q] = false;
        const clv_set256 beyond = b->seen[q];
        EACH_LINK (l, f, f->portals[q].reverse) {
            const uint32_t p = f->portals[f->links[l]].reverse;
            if (!with_passages && !b->has_limit[p]) find_limit(b, p);
            clv_set256 gained = beyond & b->limit[p] & ~b->seen[p];
            if (with_passages) gained &= b->passage[l];
            b->seen[p] |= gained;
            /* No branch here: it would be mispredicted. */
            const bool enqueue = (uint32_t)clv_any(gained) & (uint32_t)!b->queued[p];
            b->queued[p] |= enqueue;
            b->queue[tail] = p;
            tail += enqueue;
            tail = tail > count ? 0 : tail;
        }
    }
}

/* The targets whose boxes meet the shaft of portals p and q. */
static void find_passage(const block *b, uint32_t p, uint32_t q, clv_set256 *targets) {
    const portal *first = &b->flow->portals[p], *second = &b->flow->portals[q];
    *targets = b->seen[p] & b->seen[q];
    uint32_t groups = clv_nonzero_bytes(*targets);
    if (!groups) return;
    shaft s;
    make_shaft(&s, &first->opening->shape, first, &second->opening->shape, second);
    plane used[16];
    uint32_t count = 0;
    for (uint32_t half = 0; half < (s.paired ? 1u : 2u); half++) {
        const vec8 size = abs3(&s.groups[half].n);
        for (uint32_t lanes = clv_above(size.x + size.y + size.z, 0); lanes; lanes &= lanes - 1)
            used[count++] = shaft_plane(&s, 8 * half + clv_lowest_bit(lanes));
    }
    for (; groups; groups &= groups - 1) {
        const uint32_t group = clv_lowest_bit(groups);
        uint32_t inside = 255;
        for (uint32_t i = 0; i < count; i++) inside &= boxes_in_front(&b->bounds[group], used[i]);
        ((uint8_t *)targets)[group] &= (uint8_t)inside;
    }
    /* q itself may lie on the shaft's boundary, and may be all that its cluster's box holds. */
    if (second->to / BLOCK == b->index) *targets |= only(second->to);
}

static void find_passages(void *user, uint32_t task) {
    const block *b = user;
    const uint32_t first = task * PORTALS_PER_TASK;
    const flow *f = b->flow;
    for (uint32_t q = first; q < f->portal_count && q - first < PORTALS_PER_TASK; q++) {
        if (!clv_any(b->seen[q])) continue;
        EACH_LINK (l, f, f->portals[q].reverse)
            find_passage(b, f->portals[f->links[l]].reverse, q, &b->passage[l]);
    }
}

static void bound_block(block *b) {
    const flow *f = b->flow;
    for (uint32_t i = 0; i < BLOCK; i++) {
        const uint32_t cluster = b->index * BLOCK + i;
        const box bounds = cluster < f->clusters ? f->cluster_bounds[cluster] : no_box();
        set_lane3(&b->bounds[i / 8].centre, i % 8, bounds.centre);
        set_lane3(&b->bounds[i / 8].half, i % 8, bounds.half);
    }
    memset(b->has_limit, 0, f->portal_count * sizeof *b->has_limit);
    flood(b, false);
    /* A map has few blocks, so threads that have none help with this. */
    clv_run_tasks((f->portal_count + PORTALS_PER_TASK - 1) / PORTALS_PER_TASK, find_passages, b);
    flood(b, true);
    for (uint32_t p = 0; p < f->portal_count; p++) {
        if (!clv_any(b->seen[p])) continue; /* most of a large map's pages are never written */
        for (uint32_t w = 0; w < BLOCK_WORDS; w++)
            *might_word(f, p, b->index * BLOCK_WORDS + w) = b->seen[p][w];
        ((clv_set256 *)row(f, f->maybe, f->portals[p].from))[b->index] |= b->seen[p];
    }
}

/* A pair stays only if each end might see the other. `sure` holds the answer while others read `maybe`. */
static void find_mutual_pairs(void *user, uint32_t job, uint32_t thread) {
    (void)thread;
    const flow *f = user;
    for (uint32_t a = job * ROWS_PER_JOB; a < f->clusters && a / ROWS_PER_JOB == job; a++)
        CLV_EACH_BIT (target, w, f->words, row(f, f->maybe, a)[w])
            if (clv_has_bit(row(f, f->maybe, target), a)) clv_set_bit(row(f, f->sure, a), target);
}

/* Moves that answer into `maybe`. Neighbours, and theirs, are taken as visible. */
static void seed_matrices(void *user, uint32_t job, uint32_t thread) {
    (void)thread;
    const flow *f = user;
    for (uint32_t a = job * ROWS_PER_JOB; a < f->clusters && a / ROWS_PER_JOB == job; a++) {
        uint64_t *maybe = row(f, f->maybe, a), *sure = row(f, f->sure, a);
        memcpy(maybe, sure, f->words * sizeof *maybe);
        memset(sure, 0, f->words * sizeof *sure);
        clv_set_bit(sure, a);
        EACH_PORTAL (p, f, a) {
            clv_set_bit(sure, f->portals[p].to);
            EACH_LINK (l, f, p) clv_set_bit(sure, f->portals[f->links[l]].to);
        }
        for (uint32_t w = 0; w < f->words; w++) maybe[w] |= sure[w];
    }
}

static bool prepare_block(block *b) {
    clv_arena *scratch = &b->scratch;
    const uint32_t portals = b->flow->portal_count;
    b->limit = CLV_ALLOC(scratch, clv_set256, portals);
    b->seen = CLV_ALLOC(scratch, clv_set256, portals);
    b->passage = CLV_ALLOC(scratch, clv_set256, b->flow->first_link[portals]);
    b->queue = CLV_ALLOC(scratch, uint32_t, (size_t)portals + 1);
    b->queued = CLV_ALLOC(scratch, bool, portals);
    b->has_limit = CLV_ALLOC(scratch, bool, portals);
    return !scratch->exhausted;
}

static void bound_nth_block(void *user, uint32_t index, uint32_t thread) {
    block *b = (block *)user + thread;
    b->index = index;
    if (!b->scratch.exhausted && (b->limit || prepare_block(b))) bound_block(b);
}

bool CLV_WIDE(clv_flow_bound)(flow *f, clv_arena *arena, uint32_t threads) {
    const uint32_t blocks = f->words / BLOCK_WORDS;
    f->maybe = (uint64_t *)CLV_ZEROED(arena, clv_set256, (size_t)f->clusters * blocks);
    f->sure = (uint64_t *)CLV_ZEROED(arena, clv_set256, (size_t)f->clusters * blocks);
    f->might = (uint64_t *)CLV_ZEROED(arena, clv_set256, (size_t)f->portal_count * blocks);
    block *in_hand = CLV_ALLOC(arena, block, threads);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < threads; i++) in_hand[i] = (block){.flow = f};
    clv_parallel_for(threads, blocks, bound_nth_block, in_hand);
    for (uint32_t i = 0; i < threads; i++) clv_arena_retire(&in_hand[i].scratch, arena);
    const uint32_t jobs = (f->clusters + ROWS_PER_JOB - 1) / ROWS_PER_JOB;
    clv_parallel_for(threads, jobs, find_mutual_pairs, f);
    clv_parallel_for(threads, jobs, seed_matrices, f);
    return !arena->exhausted;
}
