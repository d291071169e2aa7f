#include "formats/quake2/areas.h"

#include "base/error.h"
#include "formats/common/portal_brushes.h"
#include "level/check.h"

/* ---- from the file ---- */

static bool check_links(const clv_level *level, const clv_quake2_data *data, clv_error *error) {
    uint64_t uses = 0;
    for (uint32_t i = 0; i < data->areas.count; i++) {
        const clv_q2_area *area = &data->areas.at[i];
        uses += area->count;
        if (area->count &&
            (!clv_range_within((clv_range){area->first, area->count}, data->area_links.count) ||
             uses > data->area_links.count))
            return clv_report_damage(level, "area", i, "has portals that are not there, or are another's",
                                     error);
    }
    for (uint32_t i = 0; i < data->area_links.count; i++)
        if (data->area_links.at[i].other_area >= data->areas.count)
            return clv_report_damage(level, "area portal", i, "leads to an area that is not there", error);
    return true;
}

static int compare_portals(const void *first, const void *second) {
    const clv_area_portal *a = first, *b = second;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    for (uint32_t side = 0; side < 2; side++)
        if (a->areas[side] != b->areas[side]) return a->areas[side] < b->areas[side] ? -1 : 1;
    return 0;
}

/* Both of its areas list a portal. The level has it once, in the order of the numbers. */
bool clv_quake2_read_areas(clv_level *level, const clv_quake2_data *data, clv_error *error) {
    if (!check_links(level, data, error)) return false;
    level->area_count = data->areas.count ? data->areas.count : 1;
    for (uint32_t area = 0; area < data->areas.count; area++) {
        for (uint32_t i = 0; i < data->areas.at[area].count; i++) {
            const clv_q2_area_link link = data->area_links.at[data->areas.at[area].first + i];
            const uint32_t other = link.other_area;
            if (other != area)
                CLV_PUSH(&level->arena, level->area_portals,
                         (clv_area_portal){{area < other ? area : other, area < other ? other : area},
                                           .number = link.portal});
        }
    }
    clv_area_portal *portals = level->area_portals.at;
    clv_sort(portals, level->area_portals.count, sizeof *portals, compare_portals);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < level->area_portals.count; i++)
        if (!kept || compare_portals(&portals[kept - 1], &portals[i]) != 0) portals[kept++] = portals[i];
    level->area_portals.count = kept;
    return !level->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}

/* ---- where they are ---- */

typedef struct {
    clv_level *level;
    bool *placed; /* of each portal */
} placing;

/* Where several portals join the same two areas, their brushes come in the order of their numbers, and those
 * of one portal touch each other. */
static uint32_t portal_of_brush(const placing *job, clv_portal_brush *brush) {
    uint32_t found = CLV_NONE;
    for (uint32_t i = 0; i < job->level->area_portals.count; i++, brush->steps_left--) {
        const clv_area_portal *portal = &job->level->area_portals.at[i];
        const clv_bounds so_far = clv_widen_box(portal->bounds);
        if (!clv_touches_area(brush, portal->areas[0]) || !clv_touches_area(brush, portal->areas[1]))
            continue;
        found = i;
        if (!job->placed[i] || clv_bounds_meet(&so_far, &brush->reach)) break;
    }
    return found;
}

static void place_brush(void *context, clv_portal_brush *brush) {
    const placing *job = context;
    clv_bounds bounds = brush->bounds;
    const uint32_t found = portal_of_brush(job, brush);
    if (found == CLV_NONE) return;
    clv_area_portal *portal = &job->level->area_portals.at[found];
    if (job->placed[found]) {
        clv_bounds_add(&bounds, clv_widen(portal->bounds.min));
        clv_bounds_add(&bounds, clv_widen(portal->bounds.max));
    }
    portal->bounds = clv_narrow_bounds(bounds);
    job->placed[found] = true;
}

bool clv_quake2_place_portals(clv_level *level) {
    if (!level->area_portals.count) return true;
    placing job = {level, CLV_ZEROED(&level->arena, bool, level->area_portals.count)};
    return job.placed && clv_visit_portal_brushes(level, place_brush, &job);
}
