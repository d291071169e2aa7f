#include "geometry/polyhedron.h"

enum { MANY_PLANES = 48 };

/* The box that the axial planes leave. Polygons that start from it need few cuts, and a box's none. */
static clv_bounds axial_limits(const clv_plane *planes, uint32_t count) {
    clv_bounds limits = clv_bounds_padded((clv_bounds){0}, 4 * CLV_WORLD_LIMIT);
    for (const clv_plane *plane = planes; plane < planes + count; plane++) {
        for (uint32_t axis = 0; axis < 3 && clv_is_axial(plane->normal); axis++) {
            if (plane->normal.at[axis] == 1) limits.max.at[axis] = clv_min(limits.max.at[axis], plane->dist);
            if (plane->normal.at[axis] == -1)
                limits.min.at[axis] = clv_max(limits.min.at[axis], -plane->dist);
        }
    }
    return limits;
}

/* Cuts a polygon of one plane down with those that face most nearly the same way, which on a round solid are
 * its neighbours. */
static const clv_winding *roughed_out(clv_arena *scratch, const clv_plane *planes, uint32_t count,
                                      const clv_plane *own, const clv_winding *winding) {
    enum { NEAREST = 12 };
    const clv_plane *nearest[NEAREST + 1];
    double cosines[NEAREST + 1];
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double cosine = clv_dot(planes[i].normal, own->normal);
        if ((found == NEAREST && cosine <= cosines[NEAREST - 1]) || clv_same_plane(&planes[i], own)) continue;
        uint32_t at = found;
        for (; at && cosines[at - 1] < cosine; at--) {
            nearest[at] = nearest[at - 1];
            cosines[at] = cosines[at - 1];
        }
        nearest[at] = &planes[i];
        cosines[at] = cosine;
        found += found < NEAREST;
    }
    for (uint32_t i = 0; i < found; i++)
        winding = clv_winding_behind(scratch, winding, nearest[i], CLV_ROUNDING);
    return winding;
}

typedef struct {
    clv_vec centre;
    double radius;
} bounding_ball;

static bounding_ball ball_around(const clv_winding *winding) {
    const clv_vec centre = clv_winding_centre(winding);
    double most = 0;
    for (uint32_t i = 0; i < winding->count; i++) {
        const clv_vec offset = clv_sub(winding->points[i], centre);
        most = clv_max(most, clv_dot(offset, offset));
    }
    return (bounding_ball){centre, sqrt(most)};
}

/* Of two planes that are the same, the first gets the polygon. */
static const clv_winding *side_polygon(clv_arena *scratch, const clv_plane *planes, uint32_t count,
                                       uint32_t index, const clv_bounds *limits) {
    const clv_winding *winding = clv_winding_across(scratch, &planes[index], limits);
    const bool many = count > MANY_PLANES;
    if (many) winding = roughed_out(scratch, planes, count, &planes[index], winding);
    const clv_winding *measured = NULL;
    bounding_ball ball = {.radius = INFINITY};
    for (uint32_t i = 0; i < count && winding; i++) {
        if (many && winding != measured) ball = ball_around(measured = winding);
        if (many && clv_height(&planes[i], ball.centre) < -ball.radius - CLV_TOUCHING) continue;
        if (!clv_same_plane(&planes[i], &planes[index]))
            winding = clv_winding_behind(scratch, winding, &planes[i], CLV_ROUNDING);
        else if (i < index)
            return NULL;
    }
    return winding;
}

/* Corners that neighbouring sides share are listed once. */
static void add_corners(clv_vec *corners, uint32_t *count, const clv_winding *side) {
    for (uint32_t i = 0; i < side->count; i++) {
        uint32_t left = *count; /* the latest are the likeliest */
        while (left && !clv_near(corners[left - 1], side->points[i], CLV_SAME_PLANE)) left--;
        if (!left) corners[(*count)++] = side->points[i];
    }
}

static bool has_corner_above(const clv_cell *cell, clv_plane plane, double height) {
    for (uint32_t i = 0; i < cell->corner_count; i++)
        if (clv_height(&plane, cell->corners[i]) > height) return true;
    return false;
}

/* Only the limits that its sides started from bound an open solid, and they are far outside the world. */
static clv_shape_verdict classify(const clv_cell *cell) {
    if (!cell->corner_count) return CLV_SHAPE_HOLLOW;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (clv_max(-cell->bounds.min.at[axis], cell->bounds.max.at[axis]) > 2 * CLV_WORLD_LIMIT)
            return CLV_SHAPE_UNBOUNDED;
    for (uint32_t i = 0; i < cell->plane_count; i++)
        if (!has_corner_above(cell, clv_flip(cell->planes[i]), 2 * CLV_TOUCHING)) return CLV_SHAPE_HOLLOW;
    return CLV_SHAPE_SOUND;
}

clv_shape_verdict clv_polyhedron_build(clv_arena *arena, clv_arena *scratch, const clv_plane *planes,
                                       uint32_t count, clv_polyhedron *solid) {
    const clv_winding **sides = CLV_ALLOC(arena, const clv_winding *, count);
    if (!sides) return CLV_SHAPE_HOLLOW;
    const clv_mark mark = clv_arena_mark(scratch);
    const clv_bounds limits = axial_limits(planes, count);
    size_t points = 0;
    for (uint32_t i = 0; i < count; i++) {
        sides[i] = clv_winding_simplified(arena, side_polygon(scratch, planes, count, i, &limits));
        clv_arena_rewind(scratch, mark);
        if (sides[i]) points += sides[i]->count;
    }
    clv_vec *corners = CLV_ALLOC(scratch, clv_vec, points);
    uint32_t corner_count = 0;
    for (uint32_t i = 0; i < count && corners; i++)
        if (sides[i]) add_corners(corners, &corner_count, sides[i]);
    const clv_cell cell = {clv_duplicate(arena, corners, corner_count * sizeof *corners), planes,
                           corner_count, count, clv_bounds_of(corners, corner_count)};
    clv_arena_rewind(scratch, mark);
    *solid = (clv_polyhedron){cell, sides};
    return cell.corners ? classify(&cell) : CLV_SHAPE_HOLLOW;
}

static bool has_direction(const clv_planes *planes, uint32_t first, clv_vec normal) {
    for (uint32_t i = first; i < planes->count; i++)
        if (clv_near(planes->at[i].normal, normal, CLV_SAME_BEVEL)) return true;
    return false;
}

/* Adds the planes through an edge, each parallel to an axis, that have the whole solid behind them. */
static void bevel_edge(clv_arena *arena, const clv_cell *cell, clv_vec from, clv_vec to, clv_planes *planes,
                       uint32_t first) {
    const clv_vec edge = clv_sub(to, from);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_vec across = clv_cross(edge, clv_axis(axis));
        if (clv_length(across) < CLV_TOUCHING) continue;
        const clv_vec normal = clv_unit(across);
        const clv_plane through = {normal, clv_dot(normal, from)};
        if (has_corner_above(cell, through, CLV_SNAP) || has_direction(planes, first, normal)) continue;
        const double overhang = clv_heights(&through, cell->corners, cell->corner_count).high;
        CLV_PUSH(arena, *planes, (clv_plane){normal, through.dist + overhang});
    }
}

bool clv_polyhedron_boxed(clv_arena *arena, const clv_polyhedron *solid, clv_planes *planes) {
    const clv_cell *cell = &solid->cell;
    const uint32_t first = planes->count;
    for (uint32_t i = 0; i < cell->plane_count; i++)
        if (solid->sides[i]) CLV_PUSH(arena, *planes, cell->planes[i]);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_plane high = {clv_axis(axis), cell->bounds.max.at[axis]};
        const clv_plane low = clv_flip((clv_plane){clv_axis(axis), cell->bounds.min.at[axis]});
        if (!has_direction(planes, first, high.normal)) CLV_PUSH(arena, *planes, high);
        if (!has_direction(planes, first, low.normal)) CLV_PUSH(arena, *planes, low);
    }
    return !arena->exhausted;
}

bool clv_polyhedron_bevelled(clv_arena *arena, const clv_polyhedron *solid, clv_planes *planes) {
    const clv_cell *cell = &solid->cell;
    const uint32_t first = planes->count;
    if (!clv_polyhedron_boxed(arena, solid, planes)) return false;
    /* Each edge comes up once in each direction, which gives both signs of its normals. */
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const clv_winding *side = solid->sides[i];
        for (uint32_t j = 0; side && j < side->count; j++) {
            const clv_vec from = side->points[j], to = side->points[clv_next(j, side->count)];
            if (!clv_is_axial(clv_sub(to, from))) bevel_edge(arena, cell, from, to, planes, first);
        }
    }
    return !arena->exhausted;
}
