#include "clash/job.h"

bool clv_clash_candidates(clv_clash_job *job, double margin, clv_pairs *pairs) {
    const size_t count = clv_world_candidates(job->world, (float)margin, NULL, NULL, 0);
    if (!CLV_RESERVE(&job->arena, *pairs, count)) return CLV_NO_MEMORY(&job->context);
    pairs->count = (uint32_t)clv_world_candidates(job->world, (float)margin, NULL, pairs->at, count);
    return true;
}
