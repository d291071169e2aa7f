#include "light/workload.h"

#include "level/faces.h"
#include "light/setup/styles.h"

#include <inttypes.h>

enum {
    MAX_LUXELS = 1 << 26, /* in four coloured styles, these fill half of the largest file */
    POLLED_FACES = 128,
    LAMPS_FOR_A_TREE = 200, /* about how many of its lamps and forks shine on a luxel */
};

/* Pairs of a luxel and a lamp or a direction of a sun. These take minutes on one core. */
#define SLOW_PAIRS 2e10

static uint32_t luxels_of(const clv_lighting *job, uint32_t face) {
    if (!clv_wants_lightmap(&job->lit_faces, face)) return 0;
    const clv_lightmap *layout = &job->level->lightmaps.at[face];
    return (uint32_t)layout->width * layout->height;
}

static uint32_t count_lamps_near(const clv_lighting *job, uint32_t face) {
    const clv_bounds area = clv_lamp_search_bounds(&job->lit_faces.at[face]);
    uint32_t count = 0;
    for (uint32_t cursor = 0, i = 0;
         (i = clv_box_index_next(&job->sources.lamp_index, &area, &cursor)) != CLV_NONE;)
        count += job->sources.lamps.at[i].fork.branches ? LAMPS_FOR_A_TREE : 1;
    return count;
}

/* From a poll of the faces that hold evenly spaced luxels. */
static double mean_lamps_near(const clv_lighting *job, uint64_t luxels) {
    uint64_t passed = 0, polled = 0, lamps = 0;
    for (uint32_t face = 0; passed < luxels; face++) {
        passed += luxels_of(job, face);
        const uint64_t due = passed * POLLED_FACES / luxels;
        if (due > polled) lamps += (due - polled) * count_lamps_near(job, face);
        polled = due;
    }
    return (double)lamps / POLLED_FACES;
}

/* The entity that makes the most lamps. Those of one entity are together. */
static const clv_entity *chief_source(const clv_lighting *job) {
    const clv_lamp *lamps = job->sources.lamps.at;
    uint32_t chief = 0, most = 0;
    for (uint32_t first = 0, end = 0; first < job->sources.root_count; first = end) {
        const uint32_t entity = lamps[first].emission.entity;
        while (end < job->sources.root_count && lamps[end].emission.entity == entity) end++;
        if (end - first <= most) continue;
        most = end - first;
        chief = entity;
    }
    return &job->level->entities.at[chief];
}

static void warn_if_slow(const clv_lighting *job, uint64_t luxels) {
    const double directions = job->casters.sky.count ? job->sources.directions.count : 0;
    if ((double)luxels * (job->sources.lamps.count + directions) < SLOW_PAIRS) return;
    const double lamps = mean_lamps_near(job, luxels);
    if ((double)luxels * (lamps + directions) < SLOW_PAIRS) return;
    clv_vec origin;
    const bool by_lamps = lamps > directions;
    clv_warn(job->context, by_lamps ? clv_entity_place(chief_source(job), &origin) : (clv_place){0},
             by_lamps ? "use fewer lamps, _surface faces or _samples, or a falloff that ends sooner"
                      : "use fewer suns and domes",
             "lighting will be slow: each of %" PRIu64 " luxels is reached by about %.0f %s", luxels,
             by_lamps ? lamps : directions, by_lamps ? "lamps" : "directions of suns");
}

bool clv_check_workload(const clv_lighting *job) {
    uint64_t luxels = 0;
    for (uint32_t face = 0; face < job->level->faces.count; face++) luxels += luxels_of(job, face);
    uint64_t stored = luxels;
    for (uint32_t face = 0; face < job->level->plain_lightmaps.count; face++) {
        const clv_lightmap *plain = &job->level->plain_lightmaps.at[face];
        if (luxels_of(job, face)) stored += (uint64_t)plain->width * plain->height;
    }
    if (stored > MAX_LUXELS)
        return CLV_REFUSE(
            job->context, 0,
            "the level has %" PRIu64 " luxels to light, and the limit is %d; %s, or leave it unlit", stored,
            MAX_LUXELS,
            stored > luxels ? "ask for larger luxels" : "scale the textures of its largest faces up");
    warn_if_slow(job, luxels);
    return true;
}
