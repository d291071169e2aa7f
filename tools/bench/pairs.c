/* Spheres and boxes that bounce about in a cube, whose size keeps their density the same at any count.
 * A frame moves every body, then lists the pairs. */
#include "base/error.h"
#include "bench/bench.h"
#include "bench/bullet.h"
#include "platform/os.h"

#include <stdio.h>

#define ROOM_EACH 64.0 /* the side of the space for one body */
#define TICK (1.0 / 60)

enum { WARM_FRAMES = 10 };

typedef struct {
    clv_vec at, velocity;
    float half;
} particle;

typedef struct {
    clv_arena arena;
    uint32_t count, frames;
    double side;
    particle *particles;
    clv_box *boxes;
    clv_pose *poses;
    clv_body *bodies;
    clv_pair *pairs;
    double *times; /* of the frames */
    clv_world *world;
} crowd;

static void scatter(crowd *all) {
    uint64_t seed = 1;
    for (particle *one = all->particles; one < all->particles + all->count; one++) {
        for (uint32_t axis = 0; axis < 3; axis++) one->at.at[axis] = draw_number(&seed, 0, all->side);
        one->velocity = draw_direction(&seed);
        one->velocity = clv_scale(one->velocity, draw_number(&seed, 0, 320));
        one->half = (float)draw_number(&seed, 4, 24);
    }
}

static void advance(crowd *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        particle *one = &all->particles[i];
        one->at = clv_along(one->at, one->velocity, TICK);
        for (uint32_t axis = 0; axis < 3; axis++)
            if (one->at.at[axis] < 0 || one->at.at[axis] > all->side)
                one->velocity.at[axis] = copysign(one->velocity.at[axis], -one->at.at[axis]);
        all->poses[i] = (clv_pose){.origin = clv_narrow(one->at)};
        all->boxes[i] = clv_narrow_bounds(clv_bounds_padded((clv_bounds){one->at, one->at}, one->half));
    }
}

static size_t step_cleave(void *context, const crowd *all) {
    for (uint32_t i = 0; i < all->count; i++) clv_body_move(context, all->bodies[i], &all->poses[i], NULL);
    return clv_world_pairs(context, NULL, all->pairs, all->count);
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Prints and returns the median milliseconds of a frame. */
static double time_frames(crowd *all, const char *name, size_t (*step)(void *, const crowd *),
                          void *context) {
    size_t pairs = 0;
    for (int64_t frame = -WARM_FRAMES; frame < all->frames; frame++) {
        advance(all);
        const double start = clv_seconds();
        pairs = step(context, all);
        if (frame >= 0) all->times[frame] = (clv_seconds() - start) * 1e3;
    }
    clv_sort(all->times, all->frames, sizeof *all->times, compare_times);
    const double median = all->times[all->frames / 2];
    printf("  %-7s %8.2f ms a frame, %zu pairs in the last", name, median, pairs);
    return median;
}

static bool populate(crowd *all, clv_error *error) {
    all->particles = CLV_ALLOC(&all->arena, particle, all->count);
    all->boxes = CLV_ALLOC(&all->arena, clv_box, all->count);
    all->poses = CLV_ALLOC(&all->arena, clv_pose, all->count);
    all->bodies = CLV_ALLOC(&all->arena, clv_body, all->count);
    all->pairs = CLV_ALLOC(&all->arena, clv_pair, all->count);
    all->times = CLV_ALLOC(&all->arena, double, all->frames);
    all->world = clv_world_create(NULL, error);
    if (!all->world || all->arena.exhausted) return CLV_OUT_OF_MEMORY(error, NULL);
    scatter(all);
    advance(all);
    for (uint32_t i = 0; i < all->count; i++) {
        const float half = all->particles[i].half;
        clv_body_options options = clv_body_defaults();
        options.volume = i % 2 ? (clv_volume){CLV_SPHERE, .sphere.radius = half}
                               : (clv_volume){CLV_AABB, .box = {{-half, -half, -half}, {half, half, half}}};
        options.pose = all->poses[i];
        all->bodies[i] = clv_body_add(all->world, &options, error);
        if (!all->bodies[i]) return false;
    }
    return true;
}

#ifdef WITH_BULLET
static size_t step_bullet(void *context, const crowd *all) {
    return bullet_crowd_step(context, all->boxes);
}
#endif

/* The same frames again, in a build that has Bullet. */
static void time_baseline(crowd *all, double own_time) {
#ifdef WITH_BULLET
    scatter(all);
    advance(all);
    bullet_crowd *bullet = bullet_crowd_create(all->boxes, all->count);
    printf("; Cleave is %.1f times as fast\n", time_frames(all, "Bullet", step_bullet, bullet) / own_time);
    bullet_crowd_free(bullet);
#else
    (void)all;
    (void)own_time;
#endif
}

/* Gives Cleave's milliseconds a frame in `time`. */
static bool time_crowd(uint32_t count, uint32_t frames, bool with_baseline, double *time, clv_error *error) {
    crowd all = {.count = count, .frames = frames, .side = ROOM_EACH * cbrt(count)};
    const bool populated = populate(&all, error);
    if (populated) {
        printf("%u bodies\n", count);
        *time = time_frames(&all, "Cleave", step_cleave, all.world);
        printf("\n");
        if (with_baseline) time_baseline(&all, *time);
    }
    clv_world_free(all.world);
    clv_arena_free(&all.arena);
    return populated;
}

int run_pairs(int argc, char **argv) {
    uint32_t count = 0, frames = 60;
    const flag flags[] = {
        {"frames", "N", "take the median of this many (60)", take_positive_count, &frames, 0}, {0}};
    const command spec = {
        "cleave-bench pairs", "COUNT",
        "Times moving that many bodies and listing those that touch; then ten times as many.",
        "cleave-bench pairs 10000", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    if (take_count(&count, input) || !count || count > 1000000)
        return usage_error(&spec, "COUNT is a whole number from 1 to 1000000, not '%s'", input);

    clv_error error;
    double few = 0, many = 0;
    if (!time_crowd(count, frames, true, &few, &error) ||
        !time_crowd(10 * count, frames, false, &many, &error))
        return report_failure(&error);
    printf("ten times the bodies take %.1f times as long\n", many / few);
    return EXIT_DONE;
}
