/* Turns a level's portals into what the flow works on. */
#include "geometry/winding.h"
#include "vis/flow.h"

#include <string.h>

static void fill_clip_lanes(lane_tables *tables, uint32_t corners, uint32_t mask) {
    uint8_t inside[16] = {0}, outside[16] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t j = clv_next(i, corners);
        const bool keep_i = mask >> i & 1, keep_j = mask >> j & 1;
        if (keep_i) {
            inside[count] = outside[count] = (uint8_t)i;
            count++;
        }
        if (keep_i != keep_j) {
            inside[count] = (uint8_t)(keep_i ? i : j);
            outside[count++] = (uint8_t)(keep_i ? j : i);
        }
    }
    if (count < 3 || count > 8) /* would not fit: the window stays whole */
        for (count = 0; count < corners; count++) inside[count] = outside[count] = (uint8_t)count;
    tables->clipped_count[corners][mask] = (uint8_t)count;
    for (uint32_t i = 0; i < 8; i++) {
        tables->clip[corners][mask].inside[i] = inside[i < count ? i : 0];
        tables->clip[corners][mask].outside[i] = outside[i < count ? i : 0];
    }
}

static void fill_tables(lane_tables *tables) {
    for (uint32_t mask = 1; mask < 256; mask++) {
        for (uint32_t i = 0, rest = mask; i < 8; i++, rest &= rest - 1)
            tables->pack[mask][i] = (uint8_t)clv_lowest_bit(rest ? rest : mask);
        for (uint32_t corners = 3; corners <= 8; corners++) fill_clip_lanes(tables, corners, mask);
    }
}

static clv_vec3 unit(clv_vec3 a) {
    return scaled(a, 1 / sqrtf(dot(a, a)));
}

/* The distinct outward normals of a window's edges, or two opposite directions if it is too ragged. */
static uint32_t edge_directions(const window *shape, clv_vec3 spin, clv_vec3 directions[9]) {
    const float distinct = 0.999f;
    const vec8 edges = edges_of(&shape->v);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        const clv_vec3 out = cross(lane3(&edges, i), spin);
        if (dot(out, out) < 1e-6f) continue;
        const clv_vec3 next = directions[count] = unit(out);
        count +=
            !count || (dot(next, directions[count - 1]) < distinct && dot(next, directions[0]) < distinct);
    }
    bool turns_left = count >= 2;
    for (uint32_t i = 0; i < count; i++)
        turns_left &= dot(cross(directions[i], directions[clv_next(i, count)]), spin) > -1e-3f;
    if (turns_left) return count;
    directions[0] = unit(cross(spin, fabsf(spin.z) < 0.7f ? (clv_vec3){0, 0, 1} : (clv_vec3){1, 0, 0}));
    directions[1] = scaled(directions[0], -1);
    return 2;
}

static void build_frame(outline_frame *frame, const window *shape, clv_vec3 spin) {
    clv_vec3 d[9];
    for (uint32_t count = edge_directions(shape, spin, d); count < 8; count++) {
        uint32_t widest = 0;
        d[count] = d[0];
        for (uint32_t i = 1; i < count; i++)
            if (dot(d[i], d[i + 1]) < dot(d[widest], d[widest + 1])) widest = i;
        const clv_vec3 bisector = unit(cross(spin, along(d[widest], d[widest + 1], -1)));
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

/* `points` is room to work in, for as many as the portal has. */
static void build_opening(opening *o, const clv_portal_graph *graph, const clv_portal *source,
                          clv_vec *points) {
    uint32_t count = source->points.count;
    for (uint32_t i = 0; i < count; i++) points[i] = clv_widen(graph->points.at[source->points.first + i]);
    const clv_bounds bounds = clv_bounds_of(points, count);
    o->bounds =
        (box){clv_narrow(clv_bounds_centre(&bounds)), clv_narrow(clv_scale(clv_bounds_size(&bounds), 0.5))};
    o->plane = (plane){source->normal, source->dist};
    for (; count > 8; count--) drop_corner(points, count, clv_widen(source->normal));
    o->shape.count = count;
    for (uint32_t i = 0; i < 8; i++) set_lane3(&o->shape.v, i, clv_narrow(points[i < count ? i : 0]));
    build_frame(&o->frame, &o->shape, o->plane.n);
}

/* Sorts both directions of every opening by the cluster that they leave. */
static void list_portals(flow *f, const clv_portal_graph *graph, const opening *openings) {
    uint32_t *first = f->first_portal;
    CLV_EACH (const clv_portal, source, graph->portals)
        for (uint32_t side = 0; side < 2; side++) first[source->clusters[side] + 2]++;
    for (uint32_t c = 0; c < f->clusters; c++) first[c + 2] += first[c + 1];
    for (uint32_t i = 0; i < graph->portals.count; i++) {
        const uint32_t a = graph->portals.at[i].clusters[0], b = graph->portals.at[i].clusters[1];
        const uint32_t p = first[a + 1]++, q = first[b + 1]++;
        f->portals[p] = (portal){openings[i].plane, &openings[i], a, b, q, false};
        f->portals[q] = (portal){flipped(openings[i].plane), &openings[i], b, a, p, false};
    }
}

/* Tested in one direction of travel only, so that p to q is a link just when its reverse is. */
static bool is_link(const flow *f, uint32_t p, uint32_t q) {
    const portal *a = &f->portals[p], *b = &f->portals[q];
    if (a->from == b->to) return false;
    if (a->reverse > q) {
        a = &f->portals[b->reverse];
        b = &f->portals[f->portals[p].reverse];
    }
    window near = a->opening->shape, far = b->opening->shape;
    return clip_facing(f, &near, a, &far, b);
}

static bool link_portals(flow *f, clv_arena *arena) {
    size_t most = 0;
    for (uint32_t p = 0; p < f->portal_count; p++)
        most += f->first_portal[f->portals[p].to + 1] - f->first_portal[f->portals[p].to];
    f->links = CLV_ALLOC(arena, uint32_t, most < INT32_MAX ? most : SIZE_MAX);
    if (!f->links) return false;
    for (uint32_t p = 0, count = 0; p < f->portal_count; f->first_link[++p] = count)
        EACH_PORTAL (q, f, f->portals[p].to)
            if (is_link(f, p, q)) f->links[count++] = q;
    return true;
}

/* Beyond a very thin cluster, a portal can seem to lie on the rim of a shaft that passes right
 * through it. Such a portal gets a padded box here, and is spared the shaft tests later. */
static void bound_clusters(flow *f, opening *openings) {
    for (uint32_t p = 0; p < f->portal_count; p++) {
        EACH_LINK (l, f, p) {
            portal *next = &f->portals[f->links[l]];
            opening *o = openings + (next->opening - openings);
            if (next->flush || clv_above(heights(&o->shape.v, f->portals[p].plane), 8 * CLV_GRAZE)) continue;
            next->flush = true;
            o->bounds.half = along(o->bounds.half, (clv_vec3){1, 1, 1}, 1);
        }
    }
    for (uint32_t c = 0; c < f->clusters; c++) {
        f->cluster_bounds[c] = no_box();
        EACH_PORTAL (p, f, c)
            f->cluster_bounds[c] = joined(f->cluster_bounds[c], f->portals[p].opening->bounds);
    }
}

bool CLV_WIDE(clv_flow_build)(flow *f, clv_arena *arena, const clv_portal_graph *graph, uint32_t threads) {
    const uint32_t count = graph->portals.count;
    f->clusters = clv_cluster_count(graph);
    f->words = (f->clusters + BLOCK - 1) / BLOCK * (BLOCK / 64);
    f->portal_count = 2 * count;
    f->portals = CLV_ALLOC(arena, portal, f->portal_count);
    f->first_portal = CLV_ZEROED(arena, uint32_t, (size_t)f->clusters + 2);
    f->first_link = CLV_ZEROED(arena, uint32_t, (size_t)f->portal_count + 1);
    f->cluster_bounds = CLV_ALLOC(arena, box, f->clusters);
    opening *openings = CLV_ALLOC(arena, opening, count);
    size_t most_points = 0;
    CLV_EACH (const clv_portal, source, graph->portals)
        if (source->points.count > most_points) most_points = source->points.count;
    const size_t stride = most_points + 4; /* keeps threads off each other's cache lines */
    clv_vec *points = CLV_ALLOC(arena, clv_vec, stride * threads);
    lane_tables *tables = CLV_ALLOC(arena, lane_tables, 1);
    if (arena->exhausted) return false;
    fill_tables(tables);
    f->tables = tables;
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (uint64_t part = 0; part < threads; part++)
        for (uint64_t i = count * part / threads; i < count * (part + 1) / threads; i++)
            build_opening(&openings[i], graph, &graph->portals.at[i], points + part * stride);
    list_portals(f, graph, openings);
    if (!link_portals(f, arena)) return false;
    bound_clusters(f, openings);
    return true;
}
