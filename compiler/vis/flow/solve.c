/* Runs the flow's jobs in rounds, on threads. */
#include "vis/flow/solve.h"

#include "support/jobs.h"
#include "support/phases.h"
#include "vis/flow/flow.h"

#include <string.h>

enum {
    RAY_ROUNDS = 8,
    BEAM_ROUNDS = 64,
    MIN_ROUNDS = 6,           /* with fewer, too little is pruned by what is already known */
    JOBS_PER_ROUND = 32,      /* with fewer, threads wait for the longest */
    PORTALS_PER_THREAD = 400, /* on fewer, starting a thread takes longer than it saves */
};

/* About how much of the time the rays take, for the progress report. */
#define RAY_TIME 0.15

typedef enum { RAYS, BEAMS, PASSES } pass_kind;

/* Apart, so that threads do not write to each other's cache lines. */
typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) worker worker;
} padded_worker;

typedef struct {
    flow *flow;
    const clv_context *context;
    padded_worker *workers; /* one for each thread */
    uint32_t threads;
    uint32_t rounds[PASSES];
    uint64_t *order[PASSES]; /* the low half of each entry is a cluster */

    /* The round under way. */
    pass_kind pass;
    const uint64_t *sources; /* its part of the order */
    double progress;
    double reported; /* the caller's thread alone uses this */
} flow_solver;

/* All the clusters on a line see each other. Only the rows in `mine` are written. Near clusters share
 * words of a row, so the line is first packed into those. */
static void commit_line(const flow *f, const uint32_t *line, const uint32_t *end, clv_range mine) {
    enum { MAX_PARTS = 32 };
    for (const uint32_t *next = line; next < end;) {
        struct {
            uint32_t word;
            uint64_t bits;
        } parts[MAX_PARTS];
        uint32_t count = 0;
        for (; next < end && count < MAX_PARTS; next++) {
            if (!count || parts[count - 1].word != *next >> 6) {
                parts[count].word = *next >> 6;
                parts[count++].bits = 0;
            }
            parts[count - 1].bits |= UINT64_C(1) << (*next & 63);
        }
        for (const uint32_t *cluster = line; cluster < end; cluster++) {
            if (*cluster - mine.first >= mine.count) continue;
            uint64_t *sure = row(f, f->sure, *cluster);
            for (uint32_t i = 0; i < count; i++) sure[parts[i].word] |= parts[i].bits;
        }
    }
}

/* Only sets bits of `sure` and clears bits of `maybe`, so logs commit in any order. */
static void commit(const flow *f, const worker *k, clv_range mine) {
    for (uint32_t start = 0, end = 0; end < k->lines.count; end++) {
        if (k->lines.at[end] != CLV_NONE) continue;
        commit_line(f, k->lines.at + start, k->lines.at + end, mine);
        start = end + 1;
    }
    CLV_EACH (const uint64_t, pair, k->hidden) {
        const uint32_t a = (uint32_t)(*pair >> 32), b = (uint32_t)*pair;
        if (a - mine.first < mine.count) clv_clear_bit(row(f, f->maybe, a), b);
        if (b - mine.first < mine.count) clv_clear_bit(row(f, f->maybe, b), a);
    }
}

static void search_from(worker *k, uint32_t cluster, pass_kind pass) {
    k->cluster = cluster;
    k->random = (cluster + 1 + ((uint64_t)pass << 32)) * UINT64_C(0x9e3779b97f4a7c15);
    memcpy(k->known, row(k->flow, k->flow->sure, cluster), k->flow->words * sizeof *k->known);
    if (pass == RAYS)
        CLV_WIDE(clv_flow_cast_rays)(k);
    else
        CLV_WIDE(clv_flow_sweep_beams)(k);
}

/* One of `parts` nearly equal runs of the clusters. */
static clv_range share_of(const flow *f, uint64_t part, uint32_t parts) {
    const uint32_t first = (uint32_t)(f->clusters * part / parts);
    return (clv_range){first, (uint32_t)(f->clusters * (part + 1) / parts) - first};
}

/* A round is two phases: a search from each of its clusters, then a commit to each share of the rows. */
static bool is_commit(uint32_t phase) {
    return phase % 2;
}

static uint32_t begin_phase(void *user, uint32_t phase) {
    flow_solver *s = user;
    if (is_commit(phase)) return s->threads;
    for (uint32_t i = 0; i < s->threads; i++)
        s->workers[i].worker.lines.count = s->workers[i].worker.hidden.count = 0;
    s->pass = phase / 2 < s->rounds[RAYS] ? RAYS : BEAMS;
    const uint32_t round = phase / 2 - (s->pass == BEAMS ? s->rounds[RAYS] : 0);
    const double done = (double)round / s->rounds[s->pass];
    s->progress = s->pass == RAYS ? RAY_TIME * done : RAY_TIME + (1 - RAY_TIME) * done * done;
    const clv_range sources = share_of(s->flow, round, s->rounds[s->pass]);
    s->sources = s->order[s->pass] + sources.first;
    return sources.count;
}

static void run_job(void *user, uint32_t phase, uint32_t index, uint32_t thread) {
    flow_solver *s = user;
    if (thread == 0 && s->reported < s->progress) {
        s->reported = s->progress;
        clv_progress(s->context, "vis", s->progress);
    }
    if (is_commit(phase))
        for (uint32_t i = 0; i < s->threads; i++)
            commit(s->flow, &s->workers[i].worker, share_of(s->flow, index, s->threads));
    else
        search_from(&s->workers[thread].worker, (uint32_t)s->sources[index], s->pass);
}

/* Rays take the clusters scattered, so that early lines cover the whole map. Beams take small clusters
 * first: their beams are narrow, and their tight rows prune the rest. Within a round that starts the
 * longest jobs first, so none is left for one thread to finish. */
static bool plan_passes(flow_solver *s, clv_arena *arena) {
    const flow *f = s->flow;
    const uint32_t most[PASSES] = {RAY_ROUNDS, BEAM_ROUNDS},
                   wanted = MIN_ROUNDS + f->clusters / JOBS_PER_ROUND;
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        s->rounds[pass] = wanted < most[pass] ? wanted : most[pass];
        s->order[pass] = CLV_ALLOC(arena, uint64_t, f->clusters);
        if (!s->order[pass]) return false;
    }
    for (uint32_t c = 0; c < f->clusters; c++) {
        const clv_vec3 half = f->cluster_bounds[c].half; /* an empty box's sum is -1 */
        s->order[RAYS][c] = (uint64_t)(c * 2654435761u) << 32 | c;
        s->order[BEAMS][c] = (uint64_t)(half.x + half.y + half.z + 2) << 32 | c;
    }
    return clv_sort_keys(arena, s->order[RAYS], f->clusters) &&
           clv_sort_keys(arena, s->order[BEAMS], f->clusters);
}

static bool prepare_worker(worker *k, const flow *f) {
    k->flow = f;
    k->known = CLV_ALLOC(&k->arena, uint64_t, f->words);
    return CLV_WIDE(clv_flow_prepare_beams)(k);
}

static bool tighten(flow *f, clv_arena *arena, const clv_context *context, uint32_t threads) {
    flow_solver s = {f, context, CLV_ZEROED(arena, padded_worker, threads), .threads = threads};
    if (!s.workers) return false;
    bool ready = CLV_WIDE(clv_flow_prepare_rays)(f, arena) && plan_passes(&s, arena);
    for (uint32_t i = 0; i < threads && ready; i++) ready = prepare_worker(&s.workers[i].worker, f);
    if (ready) {
        clv_run_phases(&(clv_phases){2 * (s.rounds[RAYS] + s.rounds[BEAMS]), begin_phase, run_job, &s},
                       threads);
        clv_progress(context, "vis", 1);
    }
    for (uint32_t i = 0; i < threads; i++) clv_arena_retire(&s.workers[i].worker.arena, arena);
    for (size_t i = 0; i < (size_t)f->clusters * f->words; i++) f->maybe[i] |= f->sure[i];
    return !arena->exhausted;
}

bool CLV_WIDE(clv_solve_pvs)(clv_arena *arena, const clv_portal_graph *graph, const clv_context *context,
                             clv_pvs_matrix *pvs) {
    const uint32_t asked = clv_thread_count(context->options),
                   useful = graph->portals.count / PORTALS_PER_THREAD + 1;
    const uint32_t threads = asked < useful ? asked : useful;
    flow f = {0};
    if (!CLV_WIDE(clv_flow_build)(&f, arena, graph, threads) || !CLV_WIDE(clv_flow_bound)(&f, arena, threads))
        return false;
    *pvs = (clv_pvs_matrix){f.clusters, f.words, f.maybe};
    return context->options->vis != CLV_VIS_FULL || tighten(&f, arena, context, threads);
}
