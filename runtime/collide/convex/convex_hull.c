/* The convex hull of some points, grown a point at a time. Which points it joins is decided on a grid of
 * whole numbers, where every test is exact; its corners and sides are then those of the points themselves. */
#include "base/error.h"
#include "collide/convex/swept_shape.h"

#include <stdlib.h>
#include <string.h>

/* Steps across the cloud. Six products of three such lengths fit in 63 bits. */
enum { GRID = 1 << 20 };

typedef struct {
    int64_t at[3];
} grid_vec;

typedef struct {
    grid_vec place;
    int64_t remoteness; /* from the middle */
    uint32_t source, corner;
} hull_point;

typedef struct {
    uint32_t points[3]; /* anticlockwise from outside */
    grid_vec normal;
} hull_facet;

typedef struct {
    uint32_t from, to, facet;
} facet_edge;

typedef struct {
    clv_arena arena;
    const clv_vec3 *sources;
    CLV_ARRAY(hull_point) points;
    CLV_ARRAY(hull_facet) facets;
    CLV_ARRAY(facet_edge) rim;
    CLV_ARRAY(clv_brush_side) sides;
    CLV_ARRAY(clv_vec3) corners;
    CLV_ARRAY(clv_edge) edges;
} hull_builder;

static grid_vec between(const hull_builder *job, uint32_t from, uint32_t to) {
    const int64_t *a = job->points.at[from].place.at, *b = job->points.at[to].place.at;
    return (grid_vec){{b[0] - a[0], b[1] - a[1], b[2] - a[2]}};
}

static clv_vec real_vec(grid_vec v) {
    return clv_xyz((double)v.at[0], (double)v.at[1], (double)v.at[2]);
}

static hull_facet facet_of(const hull_builder *job, uint32_t a, uint32_t b, uint32_t c) {
    const grid_vec u = between(job, a, b), v = between(job, a, c);
    return (hull_facet){{a, b, c},
                        {{u.at[1] * v.at[2] - u.at[2] * v.at[1], u.at[2] * v.at[0] - u.at[0] * v.at[2],
                          u.at[0] * v.at[1] - u.at[1] * v.at[0]}}};
}

/* In units of the facet's normal. */
static int64_t height_over(const hull_builder *job, const hull_facet *facet, uint32_t point) {
    const grid_vec offset = between(job, facet->points[0], point);
    const int64_t *normal = facet->normal.at;
    return normal[0] * offset.at[0] + normal[1] * offset.at[1] + normal[2] * offset.at[2];
}

static int by_remoteness(const void *first, const void *second) {
    const hull_point *a = first, *b = second;
    if (a->remoteness != b->remoteness) return a->remoteness > b->remoteness ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

/* The farthest come first, so that few are added only to be buried. */
static bool snap_points(hull_builder *job, uint32_t count) {
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0; i < count; i++) clv_bounds_add(&bounds, clv_widen(job->sources[i]));
    const clv_vec size = clv_bounds_size(&bounds), middle = clv_bounds_centre(&bounds);
    const double width = size.at[clv_major_axis(size)], scale = width > 0 ? GRID / width : 0;
    if (!CLV_RESERVE(&job->arena, job->points, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        hull_point point = {.source = i, .corner = CLV_NONE};
        for (uint32_t axis = 0; axis < 3; axis++) {
            const double offset = clv_widen(job->sources[i]).at[axis] - middle.at[axis];
            point.place.at[axis] = (int64_t)clv_nearest_whole(offset * scale);
            point.remoteness += point.place.at[axis] * point.place.at[axis];
        }
        job->points.at[job->points.count++] = point;
    }
    clv_sort(job->points.at, count, sizeof *job->points.at, by_remoteness);
    return true;
}

/* How far a point is from the first `count` of some others: a point, a line or a plane. Times a constant. */
static double remove_from(const hull_builder *job, const uint32_t *others, uint32_t count, uint32_t point) {
    if (count == 1) return clv_length(real_vec(between(job, others[0], point)));
    if (count == 2) return clv_length(real_vec(facet_of(job, others[0], others[1], point).normal));
    const hull_facet base = facet_of(job, others[0], others[1], others[2]);
    return fabs((double)height_over(job, &base, point));
}

/* A tetrahedron of points that are far apart. False where they have no depth. */
static bool begin_hull(hull_builder *job) {
    uint32_t chosen[4] = {0};
    double farthest = 0;
    for (uint32_t count = 1; count < 4; count++) {
        farthest = 0;
        for (uint32_t i = 0; i < job->points.count; i++) {
            const double distance = remove_from(job, chosen, count, i);
            if (distance > farthest) farthest = distance, chosen[count] = i;
        }
    }
    if (farthest <= CLV_THINNEST_HULL * GRID * remove_from(job, chosen, 2, chosen[2])) return false;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t a = chosen[(i + 1) % 4], b = chosen[(i + 2) % 4], c = chosen[(i + 3) % 4];
        const hull_facet facet = facet_of(job, a, b, c);
        CLV_PUSH(&job->arena, job->facets,
                 height_over(job, &facet, chosen[i]) < 0 ? facet : facet_of(job, a, c, b));
    }
    return true;
}

static void list_edges(hull_builder *job, uint32_t facet) {
    const uint32_t *points = job->facets.at[facet].points;
    for (uint32_t i = 0; i < 3; i++)
        CLV_PUSH(&job->arena, job->rim, (facet_edge){points[i], points[(i + 1) % 3], facet});
}

static uint64_t ends_of(const facet_edge *edge) {
    return edge->from < edge->to ? (uint64_t)edge->from << 32 | edge->to
                                 : (uint64_t)edge->to << 32 | edge->from;
}

/* Puts each edge beside its twin. */
static int by_ends(const void *first, const void *second) {
    const facet_edge *a = first, *b = second;
    if (ends_of(a) != ends_of(b)) return ends_of(a) < ends_of(b) ? -1 : 1;
    return (a->from > b->from) - (a->from < b->from);
}

/* Takes away the facets that a point is over, and joins it to the rim of the hole. */
static void add_point(hull_builder *job, uint32_t point) {
    job->rim.count = 0;
    for (uint32_t i = job->facets.count; i--;) {
        if (height_over(job, &job->facets.at[i], point) <= 0) continue;
        list_edges(job, i);
        job->facets.at[i] = job->facets.at[--job->facets.count];
    }
    clv_sort(job->rim.at, job->rim.count, sizeof *job->rim.at, by_ends);
    for (uint32_t i = 0; i < job->rim.count; i++) {
        const facet_edge *edge = &job->rim.at[i];
        if (i + 1 < job->rim.count && ends_of(edge) == ends_of(edge + 1))
            i++;
        else
            CLV_PUSH(&job->arena, job->facets, facet_of(job, edge->from, edge->to, point));
    }
}

static clv_vec unit_normal(const hull_builder *job, uint32_t facet) {
    return clv_unit(real_vec(job->facets.at[facet].normal));
}

static uint32_t corner_of(hull_builder *job, uint32_t index) {
    hull_point *point = &job->points.at[index];
    if (point->corner == CLV_NONE && CLV_PUSH(&job->arena, job->corners, job->sources[point->source]))
        point->corner = job->corners.count - 1;
    return point->corner;
}

/* Facets in one plane make one side, with no edge between them. */
static clv_convex merge_facets(hull_builder *job) {
    job->rim.count = 0;
    for (uint32_t i = 0; i < job->facets.count; i++) list_edges(job, i);
    clv_sort(job->rim.at, job->rim.count, sizeof *job->rim.at, by_ends);
    for (uint32_t i = 0; i + 1 < job->rim.count; i += 2) {
        const facet_edge *edge = &job->rim.at[i];
        if (clv_near(unit_normal(job, edge[0].facet), unit_normal(job, edge[1].facet), CLV_SAME_HULL_SIDE))
            continue;
        const uint32_t from = corner_of(job, edge->from), to = corner_of(job, edge->to);
        CLV_PUSH(&job->arena, job->edges, (clv_edge){{from, to}});
    }
    clv_convex convex = {NULL, job->corners.at, job->edges.at, 0, job->corners.count, job->edges.count};
    for (uint32_t i = 0; i < job->facets.count; i++) {
        const clv_vec3 normal = clv_narrow(unit_normal(job, i));
        bool is_new = true;
        CLV_EACH (const clv_brush_side, side, job->sides)
            is_new &= !clv_near(clv_widen(side->normal), clv_widen(normal), CLV_SAME_HULL_SIDE);
        if (is_new)
            CLV_PUSH(
                &job->arena, job->sides,
                (clv_brush_side){normal, (float)clv_convex_extent(&convex, clv_widen(normal)), CLV_NONE});
    }
    convex.sides = job->sides.at;
    convex.side_count = job->sides.count;
    return convex;
}

clv_convex_hull *clv_convex_hull_of(const clv_convex *convex) {
    const size_t sides = convex->side_count * sizeof *convex->sides,
                 corners = convex->corner_count * sizeof *convex->corners,
                 edges = convex->edge_count * sizeof *convex->edges;
    clv_convex_hull *hull = malloc(sizeof *hull + sides + corners + edges);
    if (!hull) return NULL;
    uint8_t *lists = (uint8_t *)(hull + 1);
    hull->convex = *convex;
    hull->convex.sides = memcpy(lists, convex->sides, sides);
    hull->convex.corners = memcpy(lists + sides, convex->corners, corners);
    hull->convex.edges = memcpy(lists + sides + corners, convex->edges, edges);
    hull->shape = clv_shape_of_convex(&hull->convex);
    return hull;
}

static bool build_hull(hull_builder *job, uint32_t count, clv_convex_hull **hull, clv_error *error) {
    if (count < 4)
        return CLV_BAD_INPUT(error, NULL, 0, "a convex hull takes 4 points or more, not %u", count);
    for (uint32_t i = 0; i < count; i++)
        if (!clv_is_finite(job->sources[i]))
            return CLV_BAD_INPUT(error, NULL, 0, "point %u of the convex hull is not finite", i);
    if (!snap_points(job, count)) return CLV_OUT_OF_MEMORY(error, NULL);
    if (!begin_hull(job)) return CLV_BAD_INPUT(error, NULL, 0, "the convex hull's points lie in one plane");
    for (uint32_t i = 0; i < count && !job->arena.exhausted; i++) add_point(job, i);
    if (job->arena.exhausted) return CLV_OUT_OF_MEMORY(error, NULL);
    const clv_convex convex = merge_facets(job);
    if (!job->arena.exhausted && convex.edge_count) *hull = clv_convex_hull_of(&convex);
    return *hull || CLV_OUT_OF_MEMORY(error, NULL);
}

clv_convex_hull *clv_convex_hull_create(const clv_vec3 *points, uint32_t count, clv_error *error) {
    hull_builder job = {.sources = points};
    clv_convex_hull *hull = NULL;
    build_hull(&job, count, &hull, error);
    clv_arena_free(&job.arena);
    return hull;
}

void clv_convex_hull_free(clv_convex_hull *hull) {
    free(hull);
}

size_t clv_convex_hull_corners(const clv_convex_hull *hull, clv_vec3 *corners, size_t capacity) {
    for (size_t i = 0; i < capacity && i < hull->convex.corner_count; i++)
        corners[i] = hull->convex.corners[i];
    return hull->convex.corner_count;
}
