/* The public queries on a level. */
#include "collide/level/level_trace.h"

typedef struct {
    clv_level_part part;
    const clv_pose *pose;
} posed_part;

static void trace_posed(const void *scene, clv_trace *trace) {
    const posed_part *posed = scene;
    const clv_basis basis = clv_basis_of(posed->pose);
    clv_trace_within(trace, &basis, clv_trace_model, &posed->part);
}

static void bound_core(float a, float b, float radius, float *low, float *high) {
    *low = (a < b ? a : b) - radius;
    *high = (a < b ? b : a) + radius;
}

/* For the commonest shapes. A value that is not a number comes through to the box. */
static bool is_surely_clear(const clv_level *level, const clv_sweep *sweep) {
    if (level->collision_derived && !level->solid_by_brushes) return false;
    if (sweep->radius == 0 && !sweep->volume)
        return CLV_SEARCH(clv_is_surely_clear, &level->collision, sweep, &sweep->box);
    if (sweep->volume && sweep->volume->kind != CLV_CAPSULE) return false;
    const clv_capsule round = sweep->volume ? sweep->volume->capsule : (clv_capsule){.radius = sweep->radius};
    clv_box around;
    bound_core(round.ends[0].x, round.ends[1].x, round.radius, &around.min.x, &around.max.x);
    bound_core(round.ends[0].y, round.ends[1].y, round.radius, &around.min.y, &around.max.y);
    bound_core(round.ends[0].z, round.ends[1].z, round.radius, &around.min.z, &around.max.z);
    return round.radius >= 0 && CLV_SEARCH(clv_is_surely_clear, &level->collision, sweep, &around);
}

clv_hit clv_sweep_box(const clv_level *level, const clv_sweep *sweep) {
    const posed_part posed = {{level, sweep->model}, &sweep->pose};
    if (sweep->model >= level->models.count) return clv_miss(sweep->from);
    if (!clv_is_zero(sweep->pose.origin) || !clv_is_zero(sweep->pose.angles))
        return clv_pose_is_finite(&sweep->pose) ? clv_run_sweep(sweep, trace_posed, &posed)
                                                : clv_miss(sweep->from);
    if (sweep->model == 0 && is_surely_clear(level, sweep)) return clv_miss(sweep->to);
    return clv_run_sweep(sweep, clv_trace_model, &posed.part);
}

clv_hit clv_sweep_sphere(const clv_level *level, clv_vec3 from, clv_vec3 to, float radius, uint32_t mask) {
    return clv_sweep_box(level, &(clv_sweep){.from = from, .to = to, .mask = mask, .radius = radius});
}

clv_hit clv_cast_ray(const clv_level *level, clv_vec3 from, clv_vec3 to, uint32_t mask) {
    return clv_sweep_box(level, &(clv_sweep){.from = from, .to = to, .mask = mask});
}

clv_overlap clv_level_overlap(const clv_level *level, const clv_sweep *place) {
    if (place->model >= level->models.count || !clv_pose_is_finite(&place->pose)) return (clv_overlap){0};
    return clv_run_overlap(place, trace_posed, &(posed_part){{level, place->model}, &place->pose});
}
