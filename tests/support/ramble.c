#include "support/ramble.h"

#include "support/files.h"
#include "support/oracles.h"

#include <cleave/verify.h>

/* Walks from the entity in straight lines, so that every point tried is in space that must be open. */
static void check_hull(const clv_level *level, const ramble *walk, uint32_t hull, uint64_t *seed,
                       int number) {
    const clv_bounds box = level->hulls->boxes[hull];
    const shape *shapes = walk->shapes;
    clv_vec at = in_frame(&walk->turn, walk->start);
    if (overlaps(shapes, walk->count, box, 0.5, at)) return;
    for (int step = 0; step < walk->steps; step++) {
        const clv_vec goal = in_frame(&walk->turn, random_point(seed, walk->goals.min, walk->goals.max)),
                      way = clv_sub(goal, at);
        const double roomy = fmin(first_overlap(shapes, walk->count, box, 0.5, at, goal), 1);
        const double clear = fmin(first_overlap(shapes, walk->count, box, 0.03, at, goal), 1);
        const double blocked = first_overlap(shapes, walk->count, box, -0.03, at, goal);
        const clv_vec samples[] = {clv_along(at, way, roomy * uniform(seed, 0, 1)),
                                   clv_along(at, way, roomy)};
        if (hull_is_solid(level, 0, hull, samples[0]) || hull_is_solid(level, 0, hull, samples[1]) ||
            (clear - roomy < 0.01 && hull_is_solid(level, 0, hull, clv_along(at, way, clear))))
            fail_msg("scene %d, hull %u: an invisible wall", number, hull);
        if ((blocked <= 1 && !hull_is_solid(level, 0, hull, clv_along(at, way, blocked))) ||
            (overlaps(shapes, walk->count, box, -0.03, goal) && !hull_is_solid(level, 0, hull, goal)))
            fail_msg("scene %d, hull %u: a hole", number, hull);
        if (hull == 0 && blocked <= 1 && blocked - roomy < 0.02) {
            double distance = 0;
            const uint32_t face = first_face(level, at, clv_unit(way), -0.02, &distance);
            if (face == CLV_NONE || distance > blocked * clv_length(way))
                fail_msg("scene %d: a wall with no face", number);
            first_face(level, at, clv_unit(way), 0, &distance);
            if (distance < clear * clv_length(way) - 0.5) fail_msg("scene %d: a face in the air", number);
        }
        at = clv_along(at, way, 0.9 * roomy);
    }
}

void assert_hulls_equal_shapes(const clv_level *level, const ramble *walk, uint64_t *seed, int number) {
    for (uint32_t hull = 0; hull < level->hulls->count; hull++) check_hull(level, walk, hull, seed, number);
}

static void keep_first_fault(void *user, const clv_fault *fault) {
    const char **first = user;
    if (!*first) *first = clv_duplicate(test_arena(), fault->text, strlen(fault->text) + 1);
}

void assert_verifies(map *source, int number) {
    if (!source->level) fail_msg("scene %d: %s", number, source->error.message);
    if (strstr(source->messages, "not closed")) fail_msg("scene %d: %s", number, source->messages);
    const char *fault = NULL;
    clv_verify_options options = clv_verify_defaults();
    options.source = write_scratch("verified.map", source->text, source->size + 2); /* with its last brace */
    options.tries = 1;
    options.fault = keep_first_fault;
    options.user = &fault;
    clv_verification result;
    assert_true(clv_verify(source->level, &options, &result, NULL));
    if (result.faults) fail_msg("scene %d: %s", number, fault);
}
