/* Random numbers, directions and places. */
#include "bench/bench.h"
#include "common/say.h"

double draw_number(uint64_t *seed, double low, double high) {
    /* Knuth's linear congruential generator for MMIX. */
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * (double)(*seed >> 32) * 0x1p-32;
}

clv_vec draw_direction(uint64_t *seed) {
    const double z = draw_number(seed, -1, 1), turn = draw_number(seed, 0, 2 * M_PI), level = sqrt(1 - z * z);
    return clv_xyz(level * cos(turn), level * sin(turn), z);
}

bool draw_open_point(uint64_t *seed, const clv_level *level, clv_box box, clv_vec3 *point) {
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    for (uint32_t tries = 0; tries < 1000000; tries++) {
        clv_vec at;
        for (uint32_t axis = 0; axis < 3; axis++)
            at.at[axis] = draw_number(seed, bounds.min.at[axis], bounds.max.at[axis]);
        *point = clv_narrow(at);
        const clv_sweep place = {.from = *point, .to = *point, .box = box, .mask = CLV_BLOCKS_PLAYER};
        if (!(clv_level_contents_at(level, *point) & CLV_BLOCKS_SIGHT) &&
            !clv_sweep_box(level, &place).start_solid)
            return true;
    }
    say("%s: error: found no room for a box %g units wide\n", level->name, box.max.x - box.min.x);
    return false;
}
