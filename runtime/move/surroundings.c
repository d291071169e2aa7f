/* A level or a world, as the controller's surroundings. */
#include <cleave/move.h>

static clv_hit sweep_level(const void *level, const clv_sweep *sweep) {
    return clv_sweep_box(level, sweep);
}

static clv_overlap overlap_level(const void *level, const clv_sweep *place) {
    return clv_level_overlap(level, place);
}

clv_surroundings clv_level_surroundings(const clv_level *level) {
    return (clv_surroundings){sweep_level, level, overlap_level};
}

static clv_hit sweep_world(const void *world, const clv_sweep *sweep) {
    return clv_world_sweep(world, sweep);
}

static clv_overlap overlap_world(const void *world, const clv_sweep *place) {
    return clv_world_overlap(world, place);
}

clv_surroundings clv_world_surroundings(const clv_world *world) {
    return (clv_surroundings){sweep_world, world, overlap_world};
}
