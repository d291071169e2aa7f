/* Runs the flow's jobs in rounds, on threads. */
#include "vis/solve.h"

#include "vis/flow.h"

#include <omp.h>
#include <string.h>

enum {
    RAY_ROUNDS = 8,
    BEAM_ROUNDS = 64,
    FEWEST_ROUNDS = 6,        /* with fewer, too little is pruned by what is already known */
    JOBS_PER_ROUND = 32,      /* with fewer, threads wait for the longest */
    PORTALS_PER_THREAD = 400, /* on fewer, starting a thread takes longer than it saves */
};

typedef enum { RAYS, BEAMS } pass_kind;

/* About how much of the time the rays take, for the progress report. */
#define RAY_SHARE 0.15

/* Apart, so that threads do not write to each other's cache lines. */
typedef struct {
    _Alignas(128) worker worker;
} seat;

typedef struct {
    flow *flow;
    const clv_reporter *reporter;
    seat *seats;
    uint32_t threads;
} crew;

/* Each thread writes its own share of the rows, whoever found the facts. */
typedef struct {
    uint32_t first, count;
} share;

static void commit_line(const flow *f, const uint32_t *line, const uint32_t *end, share mine) {
    enum { MOST_PARTS = 32 };
    for (const uint32_t *next = line; next < end;) {
        struct {
            uint32_t word;
            uint64_t bits;
        } parts[MOST_PARTS];
        uint32_t count = 0;
        for (; next < end && count < MOST_PARTS; next++) {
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
static void commit(const flow *f, const worker *k, share mine) {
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

static void run_job(worker *k, uint32_t cluster, pass_kind pass) {
    k->cluster = cluster;
    k->random = (cluster + 1 + ((uint64_t)pass << 32)) * UINT64_C(0x9e3779b97f4a7c15);
    memcpy(k->known, row(k->flow, k->flow->sure, cluster), k->flow->words * sizeof *k->known);
    if (pass == RAYS)
        CLV_WIDE(clv_flow_cast_rays)(k);
    else
        CLV_WIDE(clv_flow_sweep_beams)(k);
}

/* Every thread of the team calls this. The low half of each entry of `order` is a cluster. */
static void run_pass(const crew *team, const uint64_t *order, pass_kind pass) {
    const flow *f = team->flow;
    const uint64_t clusters = f->clusters, most = pass == RAYS ? RAY_ROUNDS : BEAM_ROUNDS;
    const uint64_t wanted = FEWEST_ROUNDS + clusters / JOBS_PER_ROUND, rounds = wanted < most ? wanted : most;
    const uint32_t thread = (uint32_t)omp_get_thread_num(), threads = (uint32_t)omp_get_num_threads();
    const uint32_t first = (uint32_t)(clusters * thread / threads);
    const share mine = {first, (uint32_t)(clusters * (thread + 1) / threads) - first};
    worker *k = &team->seats[thread].worker;
    for (uint64_t round = 0; round < rounds; round++) {
        const uint64_t start = clusters * round / rounds, end = clusters * (round + 1) / rounds;
        k->lines.count = k->hidden.count = 0;
        /* Last first: the longest jobs are there, and should not be left for one thread to finish. */
#pragma omp for schedule(dynamic)
        for (uint64_t i = start; i < end; i++) run_job(k, (uint32_t)order[end - 1 - (i - start)], pass);
        for (uint32_t other = 0; other < threads; other++) commit(f, &team->seats[other].worker, mine);
        const double done = (double)(round + 1) / (double)rounds;
        if (thread == 0)
            clv_progress(team->reporter, "vis",
                         pass == RAYS ? RAY_SHARE * done : RAY_SHARE + (1 - RAY_SHARE) * done * done);
#pragma omp barrier
    }
}

static bool tighten(flow *f, clv_arena *arena, const clv_reporter *reporter, uint32_t threads) {
    const crew team = {f, reporter, CLV_ZEROED(arena, seat, threads), threads};
    uint64_t *scattered = CLV_ALLOC(arena, uint64_t, f->clusters),
             *by_size = CLV_ALLOC(arena, uint64_t, f->clusters);
    if (arena->exhausted) return false;
    for (uint32_t c = 0; c < f->clusters; c++) {
        const clv_vec3 half = f->cluster_bounds[c].half;
        scattered[c] = (uint64_t)(c * 2654435761u) << 32 | c;
        /* Small clusters go first: their beams are narrow, and their tight rows prune the rest. */
        by_size[c] = (uint64_t)(half.x + half.y + half.z + 2) << 32 | c;
    }
    bool ready = CLV_WIDE(clv_flow_prepare_rays)(f, arena) && clv_sort_keys(arena, scattered, f->clusters) &&
                 clv_sort_keys(arena, by_size, f->clusters);
    for (uint32_t i = 0; i < threads && ready; i++) {
        worker *k = &team.seats[i].worker;
        k->flow = f;
        k->known = CLV_ALLOC(&k->arena, uint64_t, f->words);
        ready = CLV_WIDE(clv_flow_prepare_beams)(k);
    }
    if (ready) {
#pragma omp parallel num_threads(threads)
        {
            run_pass(&team, scattered, RAYS);
            run_pass(&team, by_size, BEAMS);
        }
    }
    for (uint32_t i = 0; i < threads; i++) clv_arena_retire(&team.seats[i].worker.arena, arena);
    for (size_t i = 0; i < (size_t)f->clusters * f->words; i++) f->maybe[i] |= f->sure[i];
    return !arena->exhausted;
}

bool CLV_WIDE(clv_solve_sight)(clv_arena *arena, const clv_portal_graph *graph, const clv_reporter *reporter,
                               clv_sight *sight) {
    const uint32_t asked = clv_thread_count(reporter->options),
                   useful = graph->portals.count / PORTALS_PER_THREAD + 1;
    const uint32_t threads = asked < useful ? asked : useful;
    flow f = {0};
    if (!CLV_WIDE(clv_flow_build)(&f, arena, graph, threads) || !CLV_WIDE(clv_flow_bound)(&f, arena, threads))
        return false;
    *sight = (clv_sight){f.clusters, f.words, f.maybe};
    return reporter->options->vis != CLV_VIS_FULL || tighten(&f, arena, reporter, threads);
}
