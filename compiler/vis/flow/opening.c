/* Fits a portal into a window of at most eight corners, and finds the directions of its outlines. */
#include "vis/flow/flow.h"

#include <string.h>

/* Dropping corners one by one takes time by their square, so a portal with more becomes a rectangle. */
enum { MAX_CORNERS_DROPPED = 1024 };

static clv_vec3 unit(clv_vec3 a) {
    return scaled(a, 1 / sqrtf(dot(a, a)));
}

/* The distinct outward normals of a window's edges, or two opposite directions if it is too ragged. */
static uint32_t edge_directions(const window *shape, clv_vec3 normal, clv_vec3 directions[8]) {
    const vec8 edges = edges_of(&shape->v);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        const clv_vec3 out = cross(lane3(&edges, i), normal);
        if (dot(out, out) < CLV_OUTLINE_EDGE_SQUARED) continue;
        const clv_vec3 next = unit(out);
        if (!count || (dot(next, directions[count - 1]) < CLV_OUTLINE_COSINE &&
                       dot(next, directions[0]) < CLV_OUTLINE_COSINE))
            directions[count++] = next;
    }
    bool turns_left = count >= 2;
    for (uint32_t i = 0; i < count; i++)
        turns_left &= dot(cross(directions[i], directions[clv_next(i, count)]), normal) > CLV_OUTLINE_SINE;
    if (turns_left) return count;
    directions[0] = unit(cross(normal, fabsf(normal.z) < 0.7f ? (clv_vec3){0, 0, 1} : (clv_vec3){1, 0, 0}));
    directions[1] = scaled(directions[0], -1);
    return 2;
}

/* Fills the directions up to eight, by halving the widest gap between two. */
static void build_frame(outline_frame *frame, const window *shape, clv_vec3 normal) {
    clv_vec3 d[8];
    for (uint32_t count = edge_directions(shape, normal, d); count < 8; count++) {
        uint32_t widest = 0;
        d[count] = d[0];
        for (uint32_t i = 1; i < count; i++)
            if (dot(d[i], d[i + 1]) < dot(d[widest], d[widest + 1])) widest = i;
        const clv_vec3 bisector = unit(cross(normal, along(d[widest], d[widest + 1], -1)));
        for (uint32_t i = count; i > widest + 1; i--) d[i] = d[i - 1];
        d[widest + 1] = bisector;
    }
    for (uint32_t i = 0; i < 8; i++) set_lane3(&frame->direction, i, d[i]);
    const vec8 *u = &frame->direction;
    frame->cos = u->x * clv_rotate8(u->x) + u->y * clv_rotate8(u->y) + u->z * clv_rotate8(u->z);
    frame->over_sin = over_root(1.0f - frame->cos * frame->cos);
    frame->origin = lane3(&shape->v, 0);
}

/* Removes one corner without losing area: a straight one, or else the edge that adds least when
 * its neighbours are extended to meet. */
static void drop_corner(clv_vec *v, uint32_t count, clv_vec normal) {
    uint32_t best = 0;
    double least = INFINITY, stretch = 0;
    for (uint32_t i = 0; i < count && least > 0; i++) {
        const clv_vec before = clv_sub(v[i], v[(i + count - 1) % count]),
                      edge = clv_sub(v[(i + 1) % count], v[i]);
        const clv_vec after = clv_sub(v[(i + 2) % count], v[(i + 1) % count]);
        const double turn = clv_dot(clv_cross(before, after), normal),
                     end_turn = clv_dot(clv_cross(edge, after), normal);
        const bool straight = end_turn < CLV_ROUNDING;
        if (!straight && turn < CLV_ROUNDING) continue;
        const double factor = straight ? 0 : end_turn / turn,
                     added = fabs(factor * clv_dot(clv_cross(before, edge), normal));
        if (added >= least) continue;
        least = added;
        best = i;
        stretch = factor;
    }
    v[best] = clv_along(v[best], clv_sub(v[best], v[(best ? best : count) - 1]), stretch);
    const uint32_t gone = clv_next(best, count);
    memmove(v + gone, v + gone + 1, (count - gone - 1) * sizeof *v);
}

/* Replaces the first four points with a rectangle in their plane that holds them all. */
static void enclose(clv_vec *points, uint32_t count, clv_vec normal) {
    const clv_vec origin = points[0],
                  u = clv_unit(clv_cross(normal, clv_axis((clv_major_axis(normal) + 1) % 3)));
    const clv_vec v = clv_cross(normal, u);
    const clv_interval s = clv_heights(&(clv_plane){u, clv_dot(u, origin)}, points, count);
    const clv_interval t = clv_heights(&(clv_plane){v, clv_dot(v, origin)}, points, count);
    for (uint32_t i = 0; i < 4; i++)
        points[i] =
            clv_along(clv_along(origin, u, i == 1 || i == 2 ? s.high : s.low), v, i >= 2 ? t.high : t.low);
}

void CLV_WIDE(clv_flow_shape_opening)(opening *o, const clv_portal_graph *graph, const clv_portal *source,
                                      clv_vec *points) {
    uint32_t count = source->points.count;
    for (uint32_t i = 0; i < count; i++) points[i] = clv_widen(graph->points.at[source->points.first + i]);
    const clv_bounds bounds = clv_bounds_of(points, count);
    o->bounds =
        (box){clv_narrow(clv_bounds_centre(&bounds)), clv_narrow(clv_scale(clv_bounds_size(&bounds), 0.5))};
    o->plane = (plane){source->normal, source->dist};
    if (count > MAX_CORNERS_DROPPED) {
        enclose(points, count, clv_widen(source->normal));
        count = 4;
    }
    for (; count > 8; count--) drop_corner(points, count, clv_widen(source->normal));
    o->shape.count = count;
    for (uint32_t i = 0; i < 8; i++) set_lane3(&o->shape.v, i, clv_narrow(points[i < count ? i : 0]));
    build_frame(&o->frame, &o->shape, o->plane.n);
}
