/* A gap is where the path passes between the nearest points of two brushes, and rays at right angles
 * to those meet walls too. Portals will not do for this, as the tree need not have one in the hole. */
#include "tree/fill/leak_gap.h"

enum {
    NARROWEST_SEARCH = 8, /* units; each round looks for gaps four times as wide as the last */
    STEPS_PER_WIDTH = 64,
    MAX_STEPS = 40000, /* along the path, in one round */
    HEADINGS = 8,      /* directions tried for the second axis, besides those of walls */
};

/* Two walls face each other where the cosine between the ways to them is under this. */
#define FACING (-0.5)

/* A direction with less than this across the first axis says nothing about the second. */
#define MIN_ACROSS 0.1

typedef struct {
    uint32_t solid;
    clv_vec point;
    double distance;
} contact;

static clv_vec nearest_on_side(const clv_winding *side, const clv_plane *plane, clv_vec point) {
    clv_vec nearest = clv_along(point, plane->normal, -clv_height(plane, point));
    double least = INFINITY;
    for (uint32_t i = 0; i < side->count; i++) {
        const clv_vec edge = clv_sub(side->points[clv_next(i, side->count)], side->points[i]),
                      offset = clv_sub(point, side->points[i]);
        if (clv_dot(clv_cross(edge, offset), plane->normal) >= 0) continue;
        const clv_vec on_edge =
            clv_along(side->points[i], edge, clv_clamp(clv_dot(offset, edge) / clv_dot(edge, edge), 0, 1));
        const double distance = clv_distance(on_edge, point);
        if (distance >= least) continue;
        least = distance;
        nearest = on_edge;
    }
    return nearest;
}

/* The nearest structure within `reach`; with `away_from`, only what lies opposite to that direction. */
static contact nearest_wall(const clv_solids *solids, clv_vec point, double reach, const clv_vec *away_from) {
    contact best = {CLV_NONE, point, reach};
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, reach);
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&solids->index, &area, &cursor)) != CLV_NONE;) {
        const clv_scene_brush *brush = &solids->list.at[index].brush;
        contact own = {index, point, INFINITY};
        for (uint32_t i = 0; clv_seals_in(solids->game, brush->kind) && i < brush->shape.cell.plane_count;
             i++) {
            if (!brush->shape.sides[i]) continue;
            const clv_vec found = nearest_on_side(brush->shape.sides[i], &brush->shape.cell.planes[i], point);
            const double distance = clv_distance(found, point);
            if (distance < own.distance) own = (contact){index, found, distance};
        }
        if (own.distance < best.distance &&
            (!away_from || clv_dot(clv_unit(clv_sub(own.point, point)), *away_from) < FACING))
            best = own;
    }
    return best;
}

/* Keeps the direction as the gap's second axis if the walls are nearer together that way. */
static void try_axis(const clv_cell_graph *graph, clv_vec middle, clv_vec direction, clv_gap *gap) {
    const clv_vec flat = clv_along(direction, gap->axes[0], -clv_dot(direction, gap->axes[0])),
                  axis = clv_unit(flat);
    if (clv_length(flat) < MIN_ACROSS) return;
    const double ahead = clv_graph_distance_to_wall(graph, middle, axis),
                 behind = clv_graph_distance_to_wall(graph, middle, clv_scale(axis, -1));
    if (ahead + behind < CLV_HAIRLINE || ahead + behind >= gap->size[1]) return;
    gap->axes[1] = axis;
    gap->size[1] = ahead + behind;
    gap->centre = clv_along(middle, axis, (ahead - behind) / 2);
}

/* Measures the gap at a point, if it is no wider than `widest`. */
static bool measure_gap(const clv_cell_graph *graph, clv_vec point, double widest, clv_gap *gap) {
    const contact first = nearest_wall(graph->solids, point, widest, NULL);
    if (first.solid == CLV_NONE || first.distance < CLV_TOUCHING) return false;
    const clv_vec toward = clv_unit(clv_sub(first.point, point));
    const contact second = nearest_wall(graph->solids, point, widest, &toward);
    const clv_vec across = clv_sub(second.point, first.point), middle = clv_along(first.point, across, 0.5);
    if (second.solid == CLV_NONE || clv_length(across) > widest) return false;
    *gap = (clv_gap){.axes = {clv_unit(across)},
                     .size = {clv_length(across), INFINITY},
                     .walls = {first.solid, second.solid}};
    for (uint32_t wall = 0; wall < 2; wall++) {
        const clv_cell *shape = &graph->solids->list.at[gap->walls[wall]].brush.shape.cell;
        for (uint32_t i = 0; i < shape->plane_count; i++)
            try_axis(graph, middle, shape->planes[i].normal, gap);
    }
    const clv_vec u = clv_unit(clv_cross(gap->axes[0], clv_axis((clv_major_axis(across) + 1) % 3))),
                  v = clv_cross(gap->axes[0], u);
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        const clv_sincos turn = clv_sincos_of(180.0 * heading / HEADINGS);
        try_axis(graph, middle, clv_along(clv_scale(u, turn.cosine), v, turn.sine), gap);
    }
    return gap->size[1] < INFINITY && gap->size[1] >= gap->size[0] - CLV_WELD;
}

static bool is_alike(const clv_gap *a, const clv_gap *b) {
    return fabs(a->size[0] - b->size[0]) <= CLV_WELD && fabs(a->size[1] - b->size[1]) <= CLV_WELD;
}

/* Gaps are compared by their narrower way, and then by the other. */
static bool is_no_larger(const clv_gap *a, const clv_gap *b) {
    return a->size[0] < b->size[0] - CLV_WELD || a->size[1] <= b->size[1] + CLV_WELD;
}

/* Of equal gaps the outermost wins, and of a run of them, such as a hole through a wall, its middle. */
static bool search_path(const clv_cell_graph *graph, const clv_leak_path *path, double widest, double step,
                        clv_gap *best) {
    bool found = false, in_run = false;
    clv_vec run_start = clv_xyz(0, 0, 0);
    double passed = 0;
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        const clv_vec leg = clv_sub(path->at[i + 1], path->at[i]);
        const uint32_t steps = (uint32_t)(clv_length(leg) / step) + 1;
        for (uint32_t j = 0; j < steps; j++) {
            clv_gap gap;
            const double part = (j + 0.5) / steps;
            const bool continues = in_run;
            const double limit = found ? best->size[0] + CLV_WELD : widest;
            in_run = measure_gap(graph, clv_along(path->at[i], leg, part), limit, &gap) &&
                     (!found || is_no_larger(&gap, best));
            if (!in_run) continue;
            if (!continues || !is_alike(&gap, best)) run_start = gap.centre;
            const clv_vec run = clv_sub(run_start, gap.centre);
            if (clv_graph_distance_to_wall(graph, gap.centre, run) >= 1)
                gap.centre = clv_along(gap.centre, run, 0.5);
            gap.along = passed + part * clv_length(leg) - clv_length(run);
            *best = gap;
            found = true;
        }
        passed += clv_length(leg);
    }
    return found;
}

bool clv_find_narrowest_gap(const clv_cell_graph *graph, const clv_leak_path *path, clv_gap *gap) {
    double length = 0;
    for (uint32_t i = 1; i < path->count; i++) length += clv_distance(path->at[i], path->at[i - 1]);
    const double largest = 4 * clv_length(clv_bounds_size(&graph->solids->space));
    for (uint32_t widest = NARROWEST_SEARCH; widest < largest; widest *= 4) {
        if (!search_path(graph, path, widest, clv_max((double)widest / STEPS_PER_WIDTH, length / MAX_STEPS),
                         gap))
            continue;
        for (uint32_t side = 0; side < 2; side++) {
            const clv_vec edge = clv_along(gap->centre, gap->axes[1], (side ? 0.5 : -0.5) * gap->size[1]);
            gap->walls[2 + side] = nearest_wall(graph->solids, edge, gap->size[0] / 4, NULL).solid;
        }
        return true;
    }
    return false;
}
