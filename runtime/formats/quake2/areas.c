#include "formats/quake2/areas.h"

#include "base/error.h"
#include "level/check.h"

/* Portals times brushes, and brushes times nodes, are a few million in the largest real level. Past this a
 * portal is left with no place, and can be shut only by its number. */
enum { MOST_STEPS = 1 << 27 };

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
    uint32_t brush;     /* one more than the one in hand */
    uint32_t *touchers; /* of each area: the last brush to touch it, counted likewise */
    bool *placed;       /* of each portal */
    int32_t steps_left;
} placing;

/* A brush has a side along each axis, as a bevel if not otherwise. */
static clv_bounds brush_bounds(const clv_level *level, const clv_plane_brush *brush) {
    clv_bounds bounds = clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT);
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_plane plane = clv_node_plane(level, level->brush_planes.at[brush->sides.first + i].plane);
        const uint32_t axis = clv_major_axis(plane.normal);
        if (!clv_is_axial(plane.normal)) continue;
        if (plane.normal.at[axis] > 0)
            bounds.max.at[axis] = plane.dist;
        else
            bounds.min.at[axis] = -plane.dist;
    }
    return bounds;
}

static void touch_areas(placing *job, int32_t at, const clv_bounds *box) {
    const clv_level *level = job->level;
    job->steps_left--;
    if (at < 0) {
        if (level->leaves.at[~at].cluster != CLV_NONE) job->touchers[level->leaves.at[~at].area] = job->brush;
        return;
    }
    const clv_plane plane = clv_node_plane(level, level->nodes.at[at].plane);
    const clv_interval heights = clv_bounds_heights(box, &plane);
    if (heights.high > 0) touch_areas(job, level->nodes.at[at].children[0], box);
    if (heights.low < 0) touch_areas(job, level->nodes.at[at].children[1], box);
}

/* Where several portals join the same two areas, their brushes come in the order of their numbers, and those
 * of one portal touch each other. */
static uint32_t portal_of_brush(placing *job, const clv_bounds *reach) {
    uint32_t found = CLV_NONE;
    for (uint32_t i = 0; i < job->level->area_portals.count; i++, job->steps_left--) {
        const clv_area_portal *portal = &job->level->area_portals.at[i];
        const clv_bounds so_far = clv_widen_box(portal->bounds);
        if (job->touchers[portal->areas[0]] != job->brush || job->touchers[portal->areas[1]] != job->brush)
            continue;
        found = i;
        if (!job->placed[i] || clv_bounds_meet(&so_far, reach)) break;
    }
    return found;
}

static void place_brush(placing *job, const clv_plane_brush *brush) {
    clv_bounds bounds = brush_bounds(job->level, brush);
    const clv_bounds reach = clv_bounds_padded(bounds, 1);
    job->brush++;
    touch_areas(job, job->level->models.at[0].roots[0], &reach);
    const uint32_t found = portal_of_brush(job, &reach);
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
    clv_arena scratch = {0};
    placing job = {level, 0, CLV_ZEROED(&scratch, uint32_t, level->area_count),
                   CLV_ZEROED(&scratch, bool, level->area_portals.count), MOST_STEPS};
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes)
        if (brush->contents & CLV_AREA_PORTAL && !brush->model && !scratch.exhausted && job.steps_left > 0)
            place_brush(&job, brush);
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}
