#include "collide/convex.h"

#include "collide/triangle.h"

static clv_convex *emptied(clv_convex_store *store) {
    store->convex = (clv_convex){.sides = store->sides, .corners = store->corners, .edges = store->edges};
    return &store->convex;
}

static void add_side(clv_convex_store *store, clv_vec normal, double dist) {
    store->sides[store->convex.side_count++] = (clv_brush_side){clv_narrow(normal), (float)dist, CLV_NONE};
}

const clv_convex *clv_convex_of_box(clv_convex_store *store, clv_box box) {
    clv_convex *convex = emptied(store);
    for (uint32_t i = 0; i < 8; i++) {
        store->corners[convex->corner_count++] = (clv_vec3){
            i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z};
        for (uint32_t bit = 1; bit < 8; bit *= 2)
            if (i & bit) store->edges[convex->edge_count++] = (clv_edge){{i - bit, i}};
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        add_side(store, clv_axis(axis), clv_widen(box.max).at[axis]);
        add_side(store, clv_scale(clv_axis(axis), -1), -clv_widen(box.min).at[axis]);
    }
    return convex;
}

static void add_support(clv_convex_store *store, clv_vec direction) {
    if (clv_length(direction) == 0) return;
    const clv_vec normal = clv_widen(clv_narrow(clv_unit(direction)));
    add_side(store, normal, clv_convex_extent(&store->convex, normal));
}

/* The planes of its bounds keep one with no area finite. */
const clv_convex *clv_convex_of_triangle(clv_convex_store *store, const clv_vec3 corners[3]) {
    clv_convex *convex = emptied(store);
    const clv_tri triangle = clv_tri_of(corners);
    const clv_vec normal = clv_tri_normal(&triangle);
    convex->corner_count = convex->edge_count = 3;
    for (uint32_t i = 0; i < 3; i++) store->corners[i] = corners[i];
    add_support(store, normal);
    add_support(store, clv_scale(normal, -1));
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec edge = clv_tri_edge(&triangle, i);
        store->edges[i] = (clv_edge){{i, (i + 1) % 3}};
        add_support(store, clv_cross(edge, normal));
        add_support(store, clv_axis(i));
        add_support(store, clv_scale(clv_axis(i), -1));
        if (clv_length(normal) > 0) continue;
        const clv_vec line =
            clv_add(clv_tri_edge(&triangle, 0), clv_scale(clv_tri_edge(&triangle, 2), -M_PI));
        add_support(store, clv_cross(line, clv_axis(i)));
        add_support(store, clv_cross(clv_axis(i), line));
    }
    return convex;
}

const clv_convex *clv_convex_of_brush(clv_convex_store *store, const clv_collision *collision,
                                      const clv_brush *brush) {
    if (!brush->edges.count) return clv_convex_of_box(store, brush->bounds);
    store->convex = (clv_convex){collision->sides.at + brush->sides.first,
                                 collision->corners.at + brush->corners.first,
                                 collision->edges.at + brush->edges.first,
                                 brush->sides.count,
                                 brush->corners.count,
                                 brush->edges.count};
    return &store->convex;
}

clv_vec clv_dop_axis(uint32_t slab) {
    static const int8_t axes[CLV_DOP_SLABS][3] = {{1, 0, 0},  {0, 1, 0},   {0, 0, 1}, {1, 1, 1},  {1, 1, -1},
                                                  {1, -1, 1}, {1, -1, -1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1},
                                                  {1, 0, -1}, {0, 1, 1},   {0, 1, -1}};
    return clv_xyz(axes[slab][0], axes[slab][1], axes[slab][2]);
}

bool clv_dop_has(clv_volume_kind kind, uint32_t slab) {
    return slab < 3 || kind != (slab < 7 ? CLV_DOP18 : CLV_DOP14);
}

static uint32_t corner_at(clv_convex_store *store, clv_vec point, double tolerance) {
    uint32_t *count = &store->convex.corner_count;
    for (uint32_t i = 0; i < *count; i++)
        if (clv_near(clv_widen(store->corners[i]), point, tolerance)) return i;
    if (*count == CLV_DOP_CORNERS) return corner_at(store, point, 2 * tolerance);
    store->corners[*count] = clv_narrow(point);
    return (*count)++;
}

/* Adds the part of the line where two planes cross that is behind all the planes. Their normals
 * are small whole numbers, so that parallel ones are exactly so. */
static void add_crossing(clv_convex_store *store, const clv_plane *planes, const clv_plane *a,
                         const clv_plane *b, double tolerance) {
    const clv_vec along = clv_cross(a->normal, b->normal);
    if (clv_dot(along, along) == 0) return;
    const clv_vec base =
        clv_scale(clv_cross(clv_along(clv_scale(b->normal, a->dist), a->normal, -b->dist), along),
                  1 / clv_dot(along, along));
    clv_interval span = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < store->convex.side_count; i++) {
        const double height = clv_height(&planes[i], base), rise = clv_dot(planes[i].normal, along);
        if (rise > 0) span.high = clv_min(span.high, -height / rise);
        if (rise < 0) span.low = clv_max(span.low, -height / rise);
        if ((rise == 0 && height > tolerance) || span.low > span.high + tolerance) return;
    }
    const uint32_t from = corner_at(store, clv_along(base, along, span.low), 8 * tolerance);
    const uint32_t to = corner_at(store, clv_along(base, along, span.high), 8 * tolerance);
    uint32_t *count = &store->convex.edge_count;
    for (const clv_edge *edge = store->edges; edge < store->edges + *count; edge++)
        if (edge->vertices[0] + edge->vertices[1] == from + to &&
            (edge->vertices[0] == from || edge->vertices[0] == to))
            return;
    if (from != to && *count < CLV_DOP_EDGES) store->edges[(*count)++] = (clv_edge){{from, to}};
}

const clv_convex *clv_convex_of_dop(clv_convex_store *store, const clv_volume *dop, clv_vec origin) {
    clv_convex *convex = emptied(store);
    clv_plane planes[2 * CLV_DOP_SLABS];
    double width = 0;
    for (uint32_t i = 0; i < 2 * CLV_DOP_SLABS; i++) {
        if (!clv_dop_has(dop->kind, i / 2)) continue;
        const clv_vec axis = clv_dop_axis(i / 2);
        const clv_plane bound = {axis, (i % 2 ? dop->dop.min : dop->dop.max)[i / 2] - clv_dot(axis, origin)};
        const clv_plane plane = planes[convex->side_count] = i % 2 ? clv_flip(bound) : bound;
        add_side(store, clv_unit(plane.normal), plane.dist / clv_length(axis));
        if (i < 6) width = clv_max(width, plane.dist);
    }
    for (uint32_t i = 0; i < convex->side_count; i++)
        for (uint32_t j = 0; j < i; j++)
            add_crossing(store, planes, &planes[i], &planes[j], CLV_ROUNDING + width * CLV_FLOAT_SLOP / 8);
    return convex;
}

double clv_convex_extent(const clv_convex *convex, clv_vec direction) {
    double extent = -INFINITY;
    for (uint32_t i = 0; i < convex->corner_count; i++)
        extent = clv_max(extent, clv_dot(direction, clv_widen(convex->corners[i])));
    return extent;
}

static clv_separation highest_side(const clv_convex *convex, clv_vec point, uint32_t *which) {
    clv_separation highest = {-INFINITY, clv_axis(2)};
    const uint32_t skipped = *which;
    for (uint32_t i = 0; i < convex->side_count; i++) {
        const clv_plane plane = clv_side_plane(&convex->sides[i]);
        const double height = clv_height(&plane, point);
        if (i == skipped || height <= highest.distance) continue;
        highest = (clv_separation){height, plane.normal};
        *which = i;
    }
    return highest;
}

/* The nearest point is in the side that the point is highest over, or else on the outline. */
clv_separation clv_convex_separation(const clv_convex *convex, clv_vec point) {
    uint32_t side = CLV_NONE;
    const clv_separation over = highest_side(convex, point, &side);
    if (over.distance <= 0) return over;
    const clv_vec foot = clv_along(point, over.normal, -over.distance);
    const double slop = CLV_FLOAT_SLOP / 4 * (clv_length(foot) + over.distance);
    if (highest_side(convex, foot, &side).distance <= slop) return over;
    clv_vec least = clv_sub(point, clv_widen(convex->corners[0]));
    for (uint32_t i = 0; i < convex->edge_count; i++) {
        const clv_vec apart = clv_sub(
            point, clv_segment_nearest(clv_edge_end(convex, i, 0), clv_edge_end(convex, i, 1), point));
        if (clv_dot(apart, apart) < clv_dot(least, least)) least = apart;
    }
    return clv_length(least) > over.distance ? (clv_separation){clv_length(least), clv_unit(least)} : over;
}
