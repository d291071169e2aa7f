#include "collide/trace.h"

#include <cleave/collide.h>

static bool is_sound(const clv_level *level, const clv_sweep *sweep) {
    const clv_box *box = &sweep->box;
    return clv_is_finite(sweep->from) && clv_is_finite(sweep->to) && clv_is_finite(box->min) &&
           clv_is_finite(box->max) && box->min.x <= box->max.x && box->min.y <= box->max.y &&
           box->min.z <= box->max.z && sweep->model < level->models.count;
}

/* The clip hull that answers this sweep better than the level's brushes can, or else 0. */
static uint32_t hull_for(const clv_level *level, const clv_sweep *sweep, clv_vec size) {
    if (!level->collision_derived || !level->clip_nodes.count || sweep->mask != CLV_BLOCKS_PLAYER) return 0;
    for (uint32_t hull = 1; hull < CLV_HULLS; hull++) {
        const clv_bounds box = clv_hull_box(hull);
        if (clv_near(size, clv_bounds_size(&box), CLV_TOUCHING)) return hull;
    }
    return 0;
}

clv_hit clv_sweep_box(const clv_level *level, const clv_sweep *sweep) {
    if (!is_sound(level, sweep)) return (clv_hit){.fraction = 1, .end = sweep->from};
    const clv_bounds box = clv_widen_box(sweep->box);
    const clv_vec from = clv_widen(sweep->from), size = clv_bounds_size(&box);
    clv_trace trace = {
        .level = level,
        .mask = sweep->mask,
        .start = clv_add(from, clv_bounds_centre(&box)),
        .motion = clv_sub(clv_widen(sweep->to), from),
        .half = clv_scale(size, 0.5),
        .contact = 2,
    };
    const int32_t *roots = level->models.at[sweep->model].roots;
    const uint32_t hull = hull_for(level, sweep, size);
    if (hull) {
        const clv_bounds hull_box = clv_hull_box(hull);
        trace.start = clv_sub(trace.start, clv_bounds_centre(&hull_box));
        clv_trace_hull(&trace, roots[hull]);
    } else {
        clv_trace_brushes(&trace, roots[0], sweep->model == 0);
    }
    if (trace.start_solid)
        return (clv_hit){.end = sweep->from, .contents = trace.contents, .start_solid = true};
    if (trace.contact > 1) return (clv_hit){.fraction = 1, .end = sweep->to};
    const double stop = clv_max(trace.stop, 0);
    return (clv_hit){.fraction = (float)clv_min(stop, nextafterf(1, 0)),
                     .end = clv_narrow(clv_along(from, trace.motion, stop)),
                     .normal = clv_narrow(trace.normal),
                     .contents = trace.contents};
}

clv_hit clv_cast_ray(const clv_level *level, clv_vec3 from, clv_vec3 to, uint32_t mask) {
    return clv_sweep_box(level, &(clv_sweep){.from = from, .to = to, .mask = mask});
}
