/* The baseline for sweeps: a clip-hull trace, kept as lean as an engine's. */
#include "bench/bench.h"

typedef struct {
    float at[3];
} point;

typedef struct {
    const clv_clip_node *nodes;
    const clv_level_plane *planes;
    point from, motion;
    float contact;
    const clv_level_plane *wall; /* the last one crossed */
} hull_walk;

static float along(const clv_level_plane *plane, const point *vector) {
    if (plane->type < 3) return vector->at[plane->type];
    return plane->normal.x * vector->at[0] + plane->normal.y * vector->at[1] +
           plane->normal.z * vector->at[2];
}

static bool meets_solid(hull_walk *walk, int32_t at, float begin, float end) {
    while (at >= 0) {
        const clv_clip_node *node = &walk->nodes[at];
        const clv_level_plane *plane = &walk->planes[node->plane];
        const float height = along(plane, &walk->from) - plane->dist, rise = along(plane, &walk->motion);
        const float first = height + rise * begin, last = height + rise * end;
        if (first >= 0 && last >= 0) {
            at = node->children[0];
        } else if (first < 0 && last < 0) {
            at = node->children[1];
        } else {
            const float middle = -height / rise;
            if (meets_solid(walk, node->children[first < 0], begin, middle)) return true;
            walk->wall = plane;
            begin = middle;
            at = node->children[last < 0];
        }
    }
    walk->contact = begin;
    return at == CLV_HULL_SOLID;
}

classic_hit classic_trace(const clv_level *level, uint32_t hull, clv_vec3 from, clv_vec3 to) {
    const point motion = {{to.x - from.x, to.y - from.y, to.z - from.z}};
    hull_walk walk = {level->clip_nodes.at, level->planes.at, {{from.x, from.y, from.z}}, motion, 0, NULL};
    if (!meets_solid(&walk, level->models.at[0].roots[hull], 0, 1))
        return (classic_hit){.fraction = 1, .end = to};
    if (!walk.wall) return (classic_hit){.end = from, .start_solid = true};
    const float rise = along(walk.wall, &motion), side = rise < 0 ? 1 : -1;
    const float short_of_it = walk.contact - (float)CLV_SWEEP_GAP / fabsf(rise),
                stop = short_of_it > 0 ? short_of_it : 0;
    const clv_vec3 normal = walk.wall->normal;
    return (classic_hit){
        stop,
        {from.x + stop * motion.at[0], from.y + stop * motion.at[1], from.z + stop * motion.at[2]},
        {side * normal.x, side * normal.y, side * normal.z},
        false};
}
