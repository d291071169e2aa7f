/* Portal flow, with merging: proves pairs hidden, by sweeping beams out from a cluster, front to back. */
#include "vis/flow/flow.h"

#include <string.h>

/* Two beams merge when their union holds at most this many times their lines taken apart. */
#define MERGE_GROWTH 1.5f
/* Narrowing the source window at every step repays its cost only on portals of a greater radius. */
#define WIDE_SOURCE 256.0f

enum {
    BEAMS_PER_PORTAL = 3, /* waiting at one portal; one more forces a merge */
    MAX_PASSES = 32,      /* over the clusters in one sweep; targets still carried then stay visible */
    WITNESS_RAYS = 6,     /* tries to prove a target that a beam has reached */
};

/* A superset of some of the lines through the source portal that reach `portal`. */
typedef struct {
    window source, pass; /* on the two portals */
    clv_set256 targets;  /* those of the batch that these lines may yet reach */
    clv_f8 source_outline, pass_outline;
    float volume;                             /* the product of the outlines' areas: a measure of the lines */
    enum { WINDOWS, MEASURED, MERGED } state; /* what is valid: the windows, both, or the outlines */
    uint32_t portal;
    uint32_t next; /* in its cluster's queue, or among the free beams */
} beam;

typedef struct sweeper { /* NOLINT(clang-analyzer-optin.performance.Padding): there is one for each thread */
    flow flow;           /* a copy, to save a load at every use */
    worker *worker;

    /* The batch: up to BLOCK undecided targets, renumbered so that a set of them is one register. */
    uint32_t batch, target_count, span_count;
    uint32_t target[BLOCK], *slot_of_cluster;
    box target_bounds[BLOCK];
    struct { /* the batch's targets in one word of a row */
        uint32_t word, first_slot;
        uint64_t mask;
    } span[BLOCK];
    clv_set256 unreached, *portal_targets;
    uint32_t *portal_batch; /* the batch for which portal_targets was filled in */

    /* The order of the clusters: see rank_clusters. */
    uint32_t ranked, *rank, *by_rank, *stack;
    uint64_t *unranked;

    /* The beams that wait. Beam 0 stands for none. */
    uint64_t *pending;    /* by rank */
    uint32_t *first_beam; /* by cluster */
    uint8_t *waiting;     /* by portal */
    beam *beams;
    uint32_t beam_count, free_beam;
} sweeper;

bool CLV_WIDE(clv_flow_prepare_beams)(worker *k) {
    const flow *f = k->flow;
    clv_arena *arena = &k->arena;
    sweeper *s = k->sweeper = CLV_ZEROED(arena, sweeper, 1);
    if (!s) return false;
    s->flow = *f;
    s->worker = k;
    s->slot_of_cluster = CLV_ALLOC(arena, uint32_t, f->clusters);
    s->portal_targets = CLV_ALLOC(arena, clv_set256, f->portal_count);
    s->portal_batch = CLV_ZEROED(arena, uint32_t, f->portal_count);
    s->rank = CLV_ZEROED(arena, uint32_t, f->clusters);
    s->by_rank = CLV_ALLOC(arena, uint32_t, f->clusters);
    s->unranked = (uint64_t *)CLV_ALLOC(arena, clv_set256, f->words / BLOCK_WORDS);
    s->stack = CLV_ALLOC(arena, uint32_t, (size_t)f->clusters + f->portal_count + 1);
    s->pending = CLV_ZEROED(arena, uint64_t, f->words);
    s->first_beam = CLV_ZEROED(arena, uint32_t, f->clusters);
    s->waiting = CLV_ZEROED(arena, uint8_t, f->portal_count);
    s->beams = CLV_ALLOC(arena, beam, (size_t)BEAMS_PER_PORTAL * f->portal_count + 2);
    if (arena->exhausted) return false;
    memset(s->slot_of_cluster, 0xff, f->clusters * sizeof *s->slot_of_cluster);
    return true;
}

/* Beams pass only through clusters that may see both the source and some undecided target. */
static void find_unranked(sweeper *s) {
    const flow *f = &s->flow;
    const uint64_t *maybe = row(f, f->maybe, s->worker->cluster);
    memset(s->unranked, 0, f->words * sizeof *s->unranked);
    CLV_EACH_BIT (target, w, f->words, maybe[w] & ~s->worker->known[w])
        for (uint32_t i = 0; i < f->words / BLOCK_WORDS; i++)
            ((clv_set256 *)s->unranked)[i] |= ((clv_set256 *)row(f, f->maybe, target))[i];
    for (uint32_t w = 0; w < f->words; w++) s->unranked[w] &= maybe[w];
}

/* Ranks those clusters so that, from the source's centre, nearer ranks higher: a depth-first
 * postorder. This only sets how well beams meet, and any order gives a correct result. */
static void rank_clusters(sweeper *s) {
    const uint32_t finished = 1u << 31;
    const flow *f = &s->flow;
    const clv_vec3 off_grid = {CLV_OFF_GRID_CLUSTER_EYE};
    const clv_vec3 eye = along(f->cluster_bounds[s->worker->cluster].centre, off_grid, 1);
    uint64_t *unranked = s->unranked;
    uint32_t *stack = s->stack, ranked = 0;
    find_unranked(s);
    CLV_EACH_BIT (start, w, f->words, unranked[w]) {
        stack[0] = start;
        for (uint32_t depth = 1; depth;) {
            const uint32_t cluster = stack[--depth] & ~finished;
            if (stack[depth] & finished) {
                s->rank[cluster] = ranked;
                s->by_rank[ranked++] = cluster;
            } else if (clv_has_bit(unranked, cluster)) {
                clv_clear_bit(unranked, cluster);
                stack[depth++] |= finished;
                EACH_PORTAL (p, f, cluster) {
                    const portal *out = &f->portals[p];
                    stack[depth] = out->to; /* pushed with no branch, if it is new and leads away */
                    depth += (uint32_t)clv_has_bit(unranked, out->to) &
                             (uint32_t)(dot(out->plane.n, eye) < out->plane.d);
                }
            }
        }
    }
    s->ranked = ranked;
}

/* True unless no line can run from cluster `target` back out through portal p. */
CLV_HOT bool may_look_at(const flow *f, uint32_t p, uint32_t target) {
    return might_see(f, p, target) & (uint32_t)clv_has_bit(row(f, f->maybe, target), f->portals[p].to);
}

/* This is where the results of earlier rounds prune: every cluster on a line must see both its ends. */
CLV_HOT void find_portal_targets(sweeper *s, uint32_t q) {
    const flow *f = &s->flow;
    const portal *p = &f->portals[q];
    const uint32_t source = s->worker->cluster;
    uint64_t packed[BLOCK_WORDS + 1] = {0};
    if (might_see(f, p->reverse, source) & (uint32_t)clv_has_bit(row(f, f->maybe, source), p->to) &
        (uint32_t)(p->to != source)) {
        const uint64_t *maybe = row(f, f->maybe, p->to);
        for (uint32_t i = 0; i < s->span_count; i++) {
            const uint32_t w = s->span[i].word, at = s->span[i].first_slot;
            const uint64_t bits = clv_gather_bits(*might_word(f, q, w) & maybe[w], s->span[i].mask);
            packed[at >> 6] |= bits << (at & 63);
            packed[(at >> 6) + 1] |= bits >> 1 >> (63 - (at & 63)); /* a shift by 64 is undefined */
        }
    }
    s->portal_batch[q] = s->batch;
    s->portal_targets[q] = (clv_set256){packed[0], packed[1], packed[2], packed[3]};
}

/* The batch's targets that a line from the source may reach through portal q. */
CLV_HOT clv_set256 targets_through(sweeper *s, uint32_t q) {
    if (s->portal_batch[q] != s->batch) find_portal_targets(s, q);
    return s->portal_targets[q];
}

CLV_HOT clv_set256 targets_in_shaft(const sweeper *s, clv_set256 targets, const shaft *ahead, bool paired) {
    uint64_t kept[BLOCK_WORDS] = {0};
    CLV_EACH_BIT (slot, w, BLOCK_WORDS, targets[w])
        kept[w] |= (uint64_t)box_in_shaft(&s->target_bounds[slot], ahead, paired) << (slot & 63);
    return (clv_set256){kept[0], kept[1], kept[2], kept[3]};
}

CLV_HOT void mark_reached(sweeper *s, uint32_t cluster) {
    const uint32_t slot = s->slot_of_cluster[cluster];
    if (slot != CLV_NONE) s->unreached[slot / 64] &= ~(UINT64_C(1) << slot % 64);
}

/* A beam to fill in. It stays free unless `arrive` queues it. */
CLV_HOT beam *spare_beam(sweeper *s) {
    if (!s->free_beam) {
        s->free_beam = ++s->beam_count;
        s->beams[s->free_beam].next = 0;
    }
    return &s->beams[s->free_beam];
}

CLV_HOT void measure(beam *b, const outline_frame *source, const outline_frame *pass) {
    b->source_outline = outline_of(source, &b->source);
    b->pass_outline = outline_of(pass, &b->pass);
    b->volume = outline_area(source, b->source_outline) * outline_area(pass, b->pass_outline);
    b->state = MEASURED;
}

/* Merges a beam into one that waits at its portal, if that loses little or the portal is full.
 * Pieces of one bundle that portals had split rejoin; beams from two sides of a pillar stay apart. */
CLV_HOT bool merge(sweeper *s, beam *b, const portal *source, const portal *at) {
    const outline_frame *from = &source->opening->frame, *through = &at->opening->frame;
    beam *best = NULL;
    float best_growth = 0, best_volume = 0;
    measure(b, from, through);
    for (beam *other = &s->beams[s->first_beam[at->to]]; other != s->beams; other = &s->beams[other->next]) {
        if (other->portal != b->portal) continue;
        if (other->state == WINDOWS) measure(other, from, through);
        const float volume = outline_area(from, clv_max8(other->source_outline, b->source_outline)) *
                             outline_area(through, clv_max8(other->pass_outline, b->pass_outline));
        const float growth = volume / (other->volume + b->volume + CLV_LEAST_BEAM_VOLUME);
        if (best && growth >= best_growth) continue;
        best = other;
        best_growth = growth;
        best_volume = volume;
    }
    if (!best || !(best_growth < MERGE_GROWTH || s->waiting[b->portal] == BEAMS_PER_PORTAL)) return false;
    best->source_outline = clv_max8(best->source_outline, b->source_outline);
    best->pass_outline = clv_max8(best->pass_outline, b->pass_outline);
    best->targets |= b->targets;
    best->volume = best_volume;
    best->state = MERGED;
    return true;
}

/* Queues the spare beam at its portal. */
CLV_HOT void arrive(sweeper *s, beam *b, const portal *source) {
    const portal *at = &s->flow.portals[b->portal];
    b->state = WINDOWS;
    if (s->waiting[b->portal] && merge(s, b, source, at)) return;
    s->free_beam = b->next;
    b->next = s->first_beam[at->to];
    s->first_beam[at->to] = (uint32_t)(b - s->beams);
    s->waiting[b->portal]++;
    clv_set_bit(s->pending, s->rank[at->to]);
}

/* A beam has reached a target. A real line there spares the target its own attempt on this pair. */
static void seek_witness(sweeper *s, uint32_t source_portal, const beam *b, uint32_t target) {
    worker *k = s->worker;
    mark_reached(s, target);
    for (uint32_t i = 0; i < WITNESS_RAYS && !clv_has_bit(k->known, target); i++) {
        const uint32_t line = CLV_WIDE(clv_flow_shoot)(k, source_portal, &b->source, &b->pass);
        for (uint32_t at = line; line != CLV_NONE && k->lines.at[at] != CLV_NONE; at++)
            mark_reached(s, k->lines.at[at]);
    }
}

/* Cuts a child's source window down to the part that sees its pass window through the parent's. */
CLV_HOT bool narrow_source(const flow *f, beam *child, const portal *next, const beam *parent,
                           const portal *pass) {
    shaft back;
    make_shaft(&back, &child->pass, &f->portals[next->reverse], &parent->pass, &f->portals[pass->reverse]);
    return clip_to_shaft(f->tables, &child->source, &back, &child->source);
}

/* Carries a beam across its cluster to each next portal. */
CLV_HOT void advance(sweeper *s, beam *b, uint32_t source_portal) {
    const flow *f = &s->flow;
    const portal *source = &f->portals[source_portal], *pass = &f->portals[b->portal];
    const bool first = pass == source; /* one window makes no shaft */
    clv_set256 targets = b->targets & s->unreached;
    if (!clv_any(targets)) return;
    if (b->state == MERGED) {
        b->source = outline_window(f->tables, &source->opening->frame, b->source_outline);
        b->pass = outline_window(f->tables, &pass->opening->frame, b->pass_outline);
        clip_facing(f, &b->source, source, &b->pass, pass);
    }
    const clv_vec3 half = source->opening->bounds.half;
    const bool narrows = !first && !pass->flush && dot(half, half) > WIDE_SOURCE * WIDE_SOURCE;
    shaft ahead;
    if (!first) {
        make_shaft(&ahead, &b->source, source, &b->pass, pass);
        targets = ahead.paired ? targets_in_shaft(s, targets, &ahead, true)
                               : targets_in_shaft(s, targets, &ahead, false);
        if (!clv_any(targets)) return;
    }
    EACH_LINK (l, f, b->portal) {
        const uint32_t q = f->links[l];
        const portal *next = &f->portals[q];
        clv_set256 carried = targets & targets_through(s, q) & s->unreached;
        if (!clv_any(carried)) continue;

        beam *child = spare_beam(s);
        if (first || next->flush)
            child->pass = next->opening->shape;
        else if (!clip_to_shaft(f->tables, &next->opening->shape, &ahead, &child->pass))
            continue;
        child->source = b->source;
        if (!clip_facing(f, &child->source, source, &child->pass, next)) continue;
        if (narrows && !narrow_source(f, child, next, b, pass)) continue;

        const uint32_t slot = s->slot_of_cluster[next->to];
        if (slot != CLV_NONE && carried[slot / 64] >> slot % 64 & 1) {
            seek_witness(s, source_portal, child, next->to);
            carried &= s->unreached;
            if (!clv_any(carried)) continue;
        }
        child->targets = carried;
        child->portal = q;
        arrive(s, child, source);
    }
}

/* Advances every beam that waits in a cluster. Giving up takes their targets as reached. */
CLV_HOT void drain_cluster(sweeper *s, uint32_t cluster, uint32_t source_portal, bool gives_up) {
    for (uint32_t *queue = &s->first_beam[cluster]; *queue;) {
        beam *b = &s->beams[*queue];
        if (gives_up)
            s->unreached &= ~b->targets;
        else
            advance(s, b, source_portal);
        s->waiting[b->portal]--;
        *queue = b->next;
        b->next = s->free_beam;
        s->free_beam = (uint32_t)(b - s->beams);
    }
}

/* Clears from `unreached` the targets that lines through one portal of the source may reach. A beam
 * that arrives at a cluster already passed waits for the next pass, which bounds the work at
 * MAX_PASSES * BEAMS_PER_PORTAL steps a portal, however many chains of portals there are. */
static void sweep(sweeper *s, uint32_t source_portal) {
    const portal *source = &s->flow.portals[source_portal];
    const clv_set256 targets = targets_through(s, source_portal) & s->unreached;
    if (!clv_any(targets)) return;
    beam *start = spare_beam(s);
    start->source = start->pass = source->opening->shape;
    start->targets = targets;
    start->portal = source_portal;
    arrive(s, start, source);

    bool busy = true;
    for (uint32_t pass = 0; busy; pass++) {
        busy = false;
        for (uint32_t above = s->ranked; above;) { /* the pending ranks, from the highest down */
            const uint32_t top = above - 1;
            const uint64_t ahead = s->pending[top >> 6] << (63 - (top & 63));
            above = ahead ? top - (63 - clv_highest_bit(ahead)) : top & ~63u;
            if (!ahead) continue;
            clv_clear_bit(s->pending, above);
            busy = true;
            drain_cluster(s, s->by_rank[above], source_portal, pass >= MAX_PASSES);
        }
    }
}

/* Takes the next undecided targets, from `word` of the source's row on. Returns where it stopped. */
static uint32_t begin_batch(sweeper *s, uint32_t word) {
    const flow *f = &s->flow;
    const uint32_t source = s->worker->cluster;
    s->batch++;
    s->target_count = s->span_count = 0;
    s->unreached = (clv_set256){0};
    for (; word < f->words; word++) {
        uint64_t mask = row(f, f->maybe, source)[word] & ~s->worker->known[word];
        if (!mask) continue;
        if (s->target_count + clv_count_bits(mask) > BLOCK) break;
        s->span[s->span_count].word = word;
        s->span[s->span_count].mask = mask;
        s->span[s->span_count++].first_slot = s->target_count;
        for (; mask; mask &= mask - 1) {
            const uint32_t target = word * 64 + clv_lowest_bit(mask), slot = s->target_count++;
            box bounds = no_box(); /* only of those portals by which a line from the source can enter */
            EACH_PORTAL (p, f, target)
                if (may_look_at(f, p, source)) bounds = joined(bounds, f->portals[p].opening->bounds);
            s->target[slot] = target;
            s->target_bounds[slot] = bounds;
            s->slot_of_cluster[target] = slot;
            s->unreached[slot / 64] |= UINT64_C(1) << slot % 64;
        }
    }
    return word;
}

/* A pair that survives stays undecided, so the other end tries it too: either proof hides it. */
void CLV_WIDE(clv_flow_sweep_beams)(worker *k) {
    sweeper *s = k->sweeper;
    for (uint32_t word = 0; word < s->flow.words;) {
        const bool first = word == 0;
        word = begin_batch(s, word);
        if (!s->target_count) break;
        if (first) rank_clusters(s);
        EACH_PORTAL (p, &s->flow, k->cluster) sweep(s, p);
        CLV_EACH_BIT (slot, w, BLOCK_WORDS, s->unreached[w])
            CLV_PUSH(&k->arena, k->hidden, (uint64_t)k->cluster << 32 | s->target[slot]);
        for (uint32_t slot = 0; slot < s->target_count; slot++)
            s->slot_of_cluster[s->target[slot]] = CLV_NONE;
    }
}
