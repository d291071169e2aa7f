#include "clash/job.h"

bool clv_clash_candidates(clv_clash_job *job, double margin, clv_pairs *pairs) {
    const size_t count = clv_world_candidates(job->world, (float)margin, NULL, NULL, 0);
    if (!CLV_RESERVE(&job->arena, *pairs, count)) return CLV_NO_MEMORY(&job->context);
    pairs->count = (uint32_t)clv_world_candidates(job->world, (float)margin, NULL, pairs->at, count);
    return true;
}

void clv_add_clash_element(clv_clash_job *job, clv_clash_element element) {
    clv_bounds bounds = clv_no_bounds();
    for (size_t i = 0; element.corners && i < 3 * (size_t)element.triangle_count; i++)
        clv_bounds_add(&bounds, clv_widen(element.corners[i]));
    if (!clv_bounds_empty(&bounds)) element.bounds = clv_narrow_bounds(bounds);
    CLV_PUSH(&job->lasting, job->elements, element);
}

clv_vec clv_between_models(const clv_clash_model *from, const clv_clash_model *to, clv_vec point) {
    if (from->up != to->up)
        point =
            to->up == CLV_UP_Z ? clv_xyz(point.x, -point.z, point.y) : clv_xyz(point.x, point.z, -point.y);
    return clv_scale(point, from->scale / to->scale);
}

clv_clash_region clv_region_between(clv_vec one, clv_vec other) {
    clv_clash_region region;
    for (uint32_t axis = 0; axis < 3; axis++) {
        region.min[axis] = clv_min(one.at[axis], other.at[axis]) + 0.0;
        region.max[axis] = clv_max(one.at[axis], other.at[axis]) + 0.0;
    }
    return region;
}
