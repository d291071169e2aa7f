#include "measure/eyes.h"

#include "leaves/leaf_cells.h"
#include "measure/pvs_groups.h"

#include <cleave/collide.h>

#include <string.h>

/* Quake's player. */
#define EYE_HEIGHT 46.0
#define HEADROOM 56.0
#define MIN_FLOOR_NORMAL 0.7

#define STEP_IN_DETAIL 8.0

/* A vertical line, followed downward through the tree. */
typedef struct {
    const clv_level *level;
    clv_arena *arena;
    clv_eyes *eyes;
    double x, y;
    double ceiling; /* where the open space that it is in began, or NAN in solid */
} column;

static void add_eye(column *line, double floor_height) {
    CLV_PUSH(line->arena, line->eyes->list,
             (clv_eye){clv_narrow(clv_xyz(line->x, line->y, floor_height + EYE_HEIGHT)), 0});
}

/* Quake 3's tree knows nothing of detail, so rays find the floors in the open space that ends at `bottom`. */
static void find_floors(column *line, double bottom) {
    bottom = clv_max(bottom, -CLV_WORLD_LIMIT);
    const clv_vec3 end = clv_narrow(clv_xyz(line->x, line->y, bottom - 1));
    if (isnan(line->ceiling)) return;
    for (double top = clv_min(line->ceiling, CLV_WORLD_LIMIT) - 1; top - bottom >= HEADROOM - 1;) {
        const clv_hit hit =
            clv_cast_ray(line->level, clv_narrow(clv_xyz(line->x, line->y, top)), end, CLV_SOLID);
        if (hit.fraction == 1) return;
        if (top - hit.end.z >= HEADROOM - 1 && hit.normal.z >= MIN_FLOOR_NORMAL) add_eye(line, hit.point.z);
        top = hit.end.z - (hit.start_solid ? STEP_IN_DETAIL : 1);
    }
}

/* From `top`, where it crosses a plane of that slope, to `bottom`. */
static void descend(column *line, int32_t at, double top, double slope, double bottom) {
    while (at >= 0) {
        const clv_node *node = &line->level->nodes.at[at];
        const clv_plane plane = clv_node_plane(line->level, node->plane);
        const double above = clv_height(&plane, clv_xyz(line->x, line->y, top)),
                     below = clv_height(&plane, clv_xyz(line->x, line->y, bottom));
        if (clv_min(above, below) < -CLV_ROUNDING && clv_max(above, below) > CLV_ROUNDING) {
            const double middle = top + (bottom - top) * above / (above - below);
            descend(line, node->children[above < 0], top, slope, middle);
            top = middle;
            slope = fabs(plane.normal.z);
            at = node->children[below < 0];
        } else {
            at = node->children[above + below < 0];
        }
    }
    const uint32_t contents = line->level->leaves.at[~at].contents;
    if (contents == CLV_SOLID && line->level->dialect == CLV_DIALECT_QUAKE3)
        find_floors(line, top);
    else if (contents == CLV_SOLID && line->ceiling - top >= HEADROOM && slope >= MIN_FLOOR_NORMAL)
        add_eye(line, top);
    if (!clv_is_open(contents))
        line->ceiling = NAN;
    else if (isnan(line->ceiling))
        line->ceiling = top;
}

/* In a group's PVS, each once. `counted_for` has, for each face, 1 more than the last group to count it. */
static uint32_t count_faces(const clv_level *level, const clv_pvs_groups *groups, uint32_t group,
                            uint32_t *counted_for) {
    uint32_t count = 0;
    CLV_EACH_BIT (leaf, w, groups->sees.words, clv_matrix_row(groups->sees, group)[w]) {
        const clv_range listed = level->leaves.at[leaf + 1].faces;
        for (uint32_t i = listed.first; i < listed.first + listed.count; i++) {
            count += counted_for[level->marksurfaces.at[i]] != group + 1;
            counted_for[level->marksurfaces.at[i]] = group + 1;
        }
        const clv_range surfaces = level->leaves.at[leaf + 1].surfaces;
        for (uint32_t i = surfaces.first; i < surfaces.first + surfaces.count; i++) {
            const clv_range faces = level->surfaces.all.at[level->surfaces.of_leaves.at[i]].faces;
            if (!faces.count || counted_for[faces.first] == group + 1) continue;
            count += faces.count;
            counted_for[faces.first] = group + 1;
        }
    }
    return count;
}

static bool count_views(clv_arena *scratch, const clv_level *level, clv_eyes *eyes) {
    clv_pvs_groups groups;
    if (!clv_pvs_groups_read(scratch, level, &groups)) return false;
    uint32_t *faces = CLV_ALLOC(scratch, uint32_t, groups.count),
             *counted_for = CLV_ZEROED(scratch, uint32_t, level->faces.count);
    if (!faces || !counted_for) return false;
    memset(faces, 0xff, groups.count * sizeof *faces);
    CLV_EACH (clv_eye, eye, eyes->list) {
        const uint32_t leaf = clv_level_leaf_at(level, eye->position) - 1;
        const uint32_t group = leaf < groups.leaves ? groups.of_leaf[leaf] : CLV_NONE;
        if (group == CLV_NONE) continue;
        if (faces[group] == CLV_NONE) faces[group] = count_faces(level, &groups, group, counted_for);
        eye->faces = faces[group];
    }
    return true;
}

bool clv_find_eyes(clv_arena *arena, const clv_level *level, uint32_t across, clv_eyes *eyes) {
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    const clv_vec size = clv_bounds_size(&bounds);
    *eyes = (clv_eyes){.spacing = 1};
    while (eyes->spacing < clv_max(size.x, size.y) / across) eyes->spacing *= 2;
    const double step = eyes->spacing;
    for (uint32_t row = 0; row <= across; row++) {
        for (uint32_t i = 0; i <= across; i++) {
            column line = {level,
                           arena,
                           eyes,
                           (floor(bounds.min.x / step) + i + CLV_OFF_GRID_EYE) * step,
                           (floor(bounds.min.y / step) + row + CLV_OFF_GRID_EYE) * step,
                           NAN};
            if (line.x < bounds.max.x && line.y < bounds.max.y)
                descend(&line, level->models.at[0].roots[0], bounds.max.z + HEADROOM, 0, bounds.min.z - 1);
        }
    }
    clv_arena scratch = {0};
    count_views(&scratch, level, eyes);
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}
