/* The same sweeps through Cleave, a clip hull and Bullet, on one thread. Each time is the best of some
 * rounds. */
#include "base/error.h"
#include "bench/bench.h"
#include "bench/bullet.h"
#include "platform/os.h"

#include <stdio.h>
#include <stdlib.h>

#define AGREEMENT 0.25
#define LONGEST_TIMING 1.5 /* seconds */

enum { PARTS = 80, LEAST_ROUNDS = 3 };

typedef struct {
    const clv_level *level;
    clv_sweep *sweeps;
    clv_volume *capsules;
    uint32_t count, rounds;
    bool without_bullet;
} trial;

/* Makes some of the sweeps, and returns how many hit. */
typedef uint32_t batch_of_sweeps(void *context, uint32_t first, uint32_t end);

static uint32_t ask_cleave(void *context, uint32_t first, uint32_t end) {
    const trial *run = context;
    uint32_t hits = 0;
    for (uint32_t i = first; i < end; i++) hits += clv_sweep_box(run->level, &run->sweeps[i]).fraction < 1;
    return hits;
}

static uint32_t ask_hull(void *context, uint32_t first, uint32_t end) {
    const trial *run = context;
    uint32_t hits = 0;
    for (uint32_t i = first; i < end; i++)
        hits += classic_trace(run->level, 1, run->sweeps[i].from, run->sweeps[i].to).fraction < 1;
    return hits;
}

/* Prints and returns the nanoseconds that one sweep takes. Each round makes all the sweeps in order, and each
 * part of them counts at its best, so that an interruption spoils only that part of that round. */
static double time_sweeps(const trial *run, const char *name, batch_of_sweeps *ask, void *context) {
    double best[PARTS], total = 0;
    uint32_t hits = 0;
    const double deadline = clv_seconds() + LONGEST_TIMING;
    for (uint32_t round = 0; round < run->rounds && (round < LEAST_ROUNDS || clv_seconds() < deadline);
         round++) {
        hits = 0;
        for (uint64_t part = 0; part < PARTS; part++) {
            const double start = clv_seconds();
            hits += ask(context, (uint32_t)(run->count * part / PARTS),
                        (uint32_t)(run->count * (part + 1) / PARTS));
            const double seconds = clv_seconds() - start;
            best[part] = round ? clv_min(best[part], seconds) : seconds;
        }
    }
    for (uint32_t part = 0; run->rounds && part < PARTS; part++) total += best[part] * 1e9 / run->count;
    printf("  %-10s %8.0f ns  %3.0f%% hit", name, total, 100.0 * hits / run->count);
    return total;
}

#ifdef WITH_BULLET
static uint32_t ask_bullet(void *level, uint32_t first, uint32_t end) {
    return bullet_sweep(level, first, end);
}
#endif

static void time_all(trial *run) {
    const double own = time_sweeps(run, "Cleave", ask_cleave, run);
    printf("\n");
    if (!run->sweeps->volume)
        printf("  Cleave takes %.2f times as long\n", own / time_sweeps(run, "clip hull", ask_hull, run));
#ifdef WITH_BULLET
    if (run->without_bullet) return;
    bullet_level *bullet = bullet_level_create(run->level, run->sweeps, run->count);
    printf("  Cleave is %.1f times as fast\n", time_sweeps(run, "Bullet", ask_bullet, bullet) / own);
    bullet_level_free(bullet);
#endif
}

/* From places where the sweep's own cube is free, and a player too. A hull is also solid in pockets that
 * no player can reach, and would have nothing to do there. */
static bool draw_sweeps(trial *run, double length) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < run->count; i++) {
        const float half = (float)draw_number(&seed, 4, 32);
        const clv_box box = {{-half, -half, -half}, {half, half, half}};
        clv_bounds room = run->level->hulls->boxes[1];
        clv_bounds_join(&room, clv_widen_box(box));
        clv_vec3 from;
        uint32_t tries = 0;
        do {
            if (!draw_open_point(&seed, run->level, clv_narrow_bounds(room), &from)) return false;
        } while (classic_trace(run->level, 1, from, from).start_solid && ++tries < 1000);
        const clv_vec3 to = clv_narrow(clv_along(clv_widen(from), draw_direction(&seed), length));
        run->sweeps[i] = (clv_sweep){.from = from, .to = to, .box = box, .mask = CLV_BLOCKS_PLAYER};
    }
    return true;
}

/* 8 to 48 units wide, and twice as long. Every other one is upright, and the rest lie any way. */
static bool draw_capsules(trial *run, double length) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < run->count; i++) {
        const double radius = draw_number(&seed, 4, 24);
        const clv_vec arm = clv_scale(i % 2 ? draw_direction(&seed) : clv_axis(2), radius);
        run->capsules[i] = (clv_volume){
            CLV_CAPSULE, .capsule = {{clv_narrow(clv_scale(arm, -1)), clv_narrow(arm)}, (float)radius}};
        clv_vec3 from;
        if (!draw_open_point(&seed, run->level, clv_volume_bounds(&run->capsules[i]), &from)) return false;
        const clv_vec3 to = clv_narrow(clv_along(clv_widen(from), draw_direction(&seed), length));
        run->sweeps[i] =
            (clv_sweep){.from = from, .to = to, .mask = CLV_BLOCKS_PLAYER, .volume = &run->capsules[i]};
    }
    return true;
}

static float fraction_grown(const clv_level *level, clv_sweep sweep, double margin) {
    sweep.box = clv_narrow_bounds(clv_bounds_padded(level->hulls->boxes[1], margin));
    return clv_sweep_box(level, &sweep).fraction;
}

/* A sweep that grazes a wall ends far away for a tiny change in the wall. So the two also agree
 * where the hull's end lies between those of boxes a quarter unit larger and smaller. */
static uint32_t count_disagreements(const trial *run, double length) {
    uint32_t grazing = 0, differing = 0;
    for (const clv_sweep *sweep = run->sweeps; sweep < run->sweeps + run->count; sweep++) {
        const classic_hit hull = classic_trace(run->level, 1, sweep->from, sweep->to);
        if (fabsf(hull.fraction - fraction_grown(run->level, *sweep, 0)) * length > AGREEMENT) {
            const bool between = fraction_grown(run->level, *sweep, AGREEMENT) <= hull.fraction &&
                                 hull.fraction <= fraction_grown(run->level, *sweep, -AGREEMENT);
            grazing += between;
            if (!between && differing++ < 5)
                printf("  the hull differs from (%.9g %.9g %.9g) to (%.9g %.9g %.9g)\n", sweep->from.x,
                       sweep->from.y, sweep->from.z, sweep->to.x, sweep->to.y, sweep->to.z);
        }
    }
    printf("  a player's box against the hull: %u differ, and %u more only graze\n", differing, grazing);
    return differing;
}

static int run_lengths(trial *run) {
    static const double lengths[] = {16, 512};
    uint32_t differing = 0;
    for (size_t i = 0; i < CLV_COUNT_OF(lengths); i++) {
        if (!draw_sweeps(run, lengths[i])) return EXIT_BAD_INPUT;
        printf("%s: %u boxes swept %g units\n", run->level->name, run->count, lengths[i]);
        time_all(run);
        differing += count_disagreements(run, lengths[i]);
        if (!draw_capsules(run, lengths[i])) return EXIT_BAD_INPUT;
        printf("%s: %u capsules swept %g units\n", run->level->name, run->count, lengths[i]);
        time_all(run);
    }
    return differing ? EXIT_BAD_INPUT : EXIT_DONE;
}

static bool prepare(trial *run, clv_error *error) {
    if (!run->level->clip_nodes.count)
        return CLV_BAD_INPUT(error, run->level->name, 0, "it has no clip hulls to compare with");
    run->sweeps = malloc(run->count * sizeof *run->sweeps);
    run->capsules = malloc(run->count * sizeof *run->capsules);
    return (run->sweeps && run->capsules) || CLV_OUT_OF_MEMORY(error, NULL);
}

int run_sweeps(int argc, char **argv) {
    trial run = {.count = 20000, .rounds = 100};
    const flag flags[] = {
        {"count", "N", "sweeps of each length (20000)", take_positive_count, &run.count, 0},
        {"rounds", "N", "take the best of this many, or of 1.5 seconds' worth (100)", take_positive_count,
         &run.rounds, 0},
        {"no-bullet", NULL, "leave out Bullet, whose long sweeps take most of the time", take_switch,
         &run.without_bullet, 0},
        {0},
    };
    const command spec = {
        "cleave-bench sweeps", "LEVEL.bsp",
        "Times sweeps of cubes and capsules. Exits 1 where a player's box and the clip hull disagree.",
        "cleave-bench sweeps cloister.bsp", flags};
    clv_level *level = NULL;
    int status = parse_and_load(&spec, argc, argv, &level);
    if (status != KEEP_GOING) return status;
    run.level = level;
    clv_error error;
    status = prepare(&run, &error) ? run_lengths(&run) : report_failure(&error);
    free(run.sweeps);
    free(run.capsules);
    clv_level_free(level);
    return status;
}
