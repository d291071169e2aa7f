/* A shape against a model: through a clip hull or its pieces, and then the solid space that has no piece. */
#include "collide/level/level_trace.h"

/* Whether a point is in a solid leaf, and touches no other kind. */
static bool is_buried(const clv_level *level, int32_t at, clv_vec point) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, point);
        if (fabs(height) <= CLV_WELD && !is_buried(level, node->children[height >= 0], point)) return false;
        at = node->children[height < 0];
    }
    return level->leaves.at[~at].contents == CLV_SOLID;
}

/* The walls of the leaf that holds a point. */
static void add_leaf_exits(const clv_level *level, int32_t at, clv_vec point, clv_exits *exits) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, point);
        clv_exits_add(exits, clv_scale(plane.normal, height < 0 ? 1 : -1), fabs(height) + CLV_SNAP);
        at = node->children[height < 0];
    }
}

/* The clip hull that answers this trace better than the level's brushes can, or else 0. */
static uint32_t hull_for(const clv_level *level, const clv_trace *trace) {
    /* Half-Life's hulls may differ from its brushes on purpose. */
    if (!(level->collision_derived || level->dialect == CLV_DIALECT_HALF_LIFE) || !level->clip_nodes.count ||
        (trace->mask & ~(uint32_t)CLV_LADDER) != CLV_BLOCKS_PLAYER || !clv_shape_is_aligned(&trace->shape) ||
        trace->margins.touching <= 0)
        return 0;
    for (uint32_t hull = 1; hull < level->hulls->count; hull++) {
        const clv_bounds box = level->hulls->boxes[hull];
        if (clv_near(clv_scale(trace->shape.half, 2), clv_bounds_size(&box), CLV_TOUCHING)) return hull;
    }
    return 0;
}

void clv_trace_model(const void *scene, clv_trace *trace) {
    const clv_level_part *part = scene;
    const clv_level *level = part->level;
    if (!(trace->mask & level->collision.index.models[part->model].contents)) return;
    const uint32_t hull = hull_for(level, trace);
    if (hull) {
        clv_trace_hull(part, hull, trace);
        return;
    }
    const clv_solid_map *solid = &level->collision.index.solid;
    const clv_vec origin = trace->shape.basis.origin;
    const clv_vec3 rounded = clv_rounded(origin);
    /* Only the world has a map of its solid space. The cache miss overlaps the search. */
    const uint32_t cube = part->model == 0 ? clv_cube_at(solid, rounded) : CLV_NONE;
    const clv_clearance *clearance = clv_clearance_of(solid, cube);
    clv_prefetch(clearance);
    if (cube != CLV_NONE) clv_prefetch(&solid->starts[cube]);
    clv_trace_pieces(part, trace);
    /* No brush fills the outside of a sealed level, the inside of a closed mesh or the seam between two. */
    const int32_t root = level->models.at[part->model].roots[0];
    if (trace->found.start_solid || !(trace->mask & CLV_SOLID) || level->solid_by_brushes ||
        clv_is_within_clearance(clearance, (clv_box){rounded, rounded}) ||
        (part->model == 0 && !clv_solid_under(solid, clv_solid_node_of_cube(solid, cube), rounded)) ||
        !is_buried(level, root, origin))
        return;
    clv_trace_enclosed(trace);
    trace->found.entity = level->collision.index.models[part->model].entity;
    if (trace->exits) add_leaf_exits(level, root, origin, trace->exits);
}
