/* A shape against a model's brushes and triangles, and against the solid space that has neither. */
#include "collide/level/level_trace.h"

bool clv_meet_piece(void *context, uint32_t piece) {
    clv_piece_search *search = context;
    const clv_collision *collision = search->collision;
    clv_trace *trace = search->trace;
    bool met = false;
    if (piece < collision->brushes.count) {
        const clv_brush *brush = &collision->brushes.at[piece];
        met = brush->contents & trace->mask && clv_meet_brush(trace, collision, brush);
    } else if (trace->mask & CLV_SOLID) {
        const clv_tri corners = clv_tri_of(collision->triangles.at[piece - collision->brushes.count].corners);
        met = clv_meet_triangle(trace, &corners);
    }
    if (met) *search = (clv_piece_search){collision, trace, piece, CLV_NONE};
    return !trace->found.start_solid;
}

void clv_trace_pieces(const clv_level_part *part, clv_trace *trace) {
    const clv_collision *collision = &part->level->collision;
    const clv_bvh *pieces = &collision->index.models[part->model].pieces;
    clv_piece_search search = {collision, trace, CLV_NONE, CLV_NONE};
    if (clv_shape_is_aligned(&trace->shape) && trace->margins.skin == CLV_SWEEP_SKIN)
        CLV_SEARCH(clv_search_with_box, pieces, &search);
    else
        CLV_SEARCH(clv_bvh_sweep, pieces, trace, clv_meet_piece, &search);
    if (search.found != CLV_NONE) clv_describe_hit(part, search.found, search.side, trace);
}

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
    if (!level->collision_derived || !level->clip_nodes.count || trace->mask != CLV_BLOCKS_PLAYER ||
        !clv_shape_is_aligned(&trace->shape) || trace->margins.touching <= 0)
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
    const uint32_t hull = hull_for(level, trace);
    if (hull) {
        clv_trace_hull(part, hull, trace);
        return;
    }
    const clv_solid_map *solid = &level->collision.index.solid;
    const clv_vec origin = trace->shape.basis.origin;
    const clv_vec3 rounded = clv_rounded(origin);
    /* Read here, so that its cache miss overlaps the search. Only the world has a map of its solid space. */
    const uint32_t solid_node = part->model == 0 ? clv_solid_node_of_cube(solid, rounded) : CLV_ALL_SOLID;
    clv_trace_pieces(part, trace);
    /* No brush fills the outside of a sealed level, the inside of a closed mesh or the seam between two. */
    const int32_t root = level->models.at[part->model].roots[0];
    if (trace->found.start_solid || !(trace->mask & CLV_SOLID) ||
        !clv_solid_under(solid, solid_node, rounded) || !is_buried(level, root, origin))
        return;
    clv_trace_enclosed(trace);
    trace->found.entity = level->collision.index.models[part->model].entity;
    if (trace->exits) add_leaf_exits(level, root, origin, trace->exits);
}
