#include "source/mesh/fill_outlines.h"

typedef struct {
    clv_vec ends[2];
    clv_plane wall; /* through it, upright on the plane, and facing out of what it encloses */
} outline_edge;

typedef CLV_ARRAY(outline_edge) segment_list;

typedef struct {
    clv_arena *arena, *scratch;
    clv_windings *polygons;
} filler;

static uint32_t farthest_point(const clv_winding *outline, clv_vec from) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < outline->count; i++)
        if (clv_distance(outline->points[i], from) > clv_distance(outline->points[best], from)) best = i;
    return best;
}

/* Douglas-Peucker simplification of the points from `first` up to, but without, `end`. On a sawtooth it
 * would recurse once for each tooth, so from some depth on it splits in the middle. */
static void keep_turns(const clv_winding *outline, uint32_t first, uint32_t end, uint32_t depth,
                       clv_winding *kept) {
    enum { DEEPEST = 64 };
    const clv_vec start = outline->points[first % outline->count],
                  along = clv_unit(clv_sub(outline->points[end % outline->count], start));
    uint32_t worst = first;
    double most = CLV_TOUCHING;
    for (uint32_t i = first + 1; i < end; i++) {
        const clv_vec offset = clv_sub(outline->points[i % outline->count], start);
        const double aside = clv_length(clv_length(along) > 0 ? clv_cross(offset, along) : offset);
        if (aside <= most) continue;
        most = aside;
        worst = i;
    }
    if (worst == first) {
        kept->points[kept->count++] = start;
    } else {
        const uint32_t split = depth < DEEPEST ? worst : first + (end - first) / 2;
        keep_turns(outline, first, split, depth + 1, kept);
        keep_turns(outline, split, end, depth + 1, kept);
    }
}

/* A side that is parallel to a chord can keep a point in its middle, which a second look drops. */
static const clv_winding *straightened(clv_arena *scratch, const clv_winding *outline) {
    clv_winding *kept = clv_winding_new(scratch, outline->count);
    if (!kept) return NULL;
    const uint32_t first = farthest_point(outline, outline->points[0]);
    keep_turns(outline, first, first + outline->count, 0, kept);
    for (uint32_t i = kept->count; i-- > 1 && kept->count > 3;) {
        const clv_vec before = kept->points[i - 1],
                      chord = clv_sub(kept->points[clv_next(i, kept->count)], before);
        if (clv_length(clv_cross(clv_sub(kept->points[i], before), chord)) > CLV_SNAP * clv_length(chord))
            continue;
        kept->count--;
        for (uint32_t j = i; j < kept->count; j++) kept->points[j] = kept->points[j + 1];
    }
    return kept->count >= 3 ? kept : NULL;
}

static bool is_convex(const segment_list *edges) {
    for (uint32_t i = 0; i < edges->count; i++)
        if (clv_height(&edges->at[i].wall, edges->at[clv_next(i, edges->count)].ends[1]) > 0) return false;
    return true;
}

/* A long edge makes a short cut. Of those within a fifth, one from the middle of the list keeps the tree
 * shallow. */
static clv_plane choose_wall(const segment_list *edges) {
    const outline_edge *best = edges->at;
    double most = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        const outline_edge *edge = &edges->at[(i + edges->count / 2) % edges->count];
        const double length = clv_distance(edge->ends[1], edge->ends[0]);
        if (length <= 1.2 * most) continue;
        most = length;
        best = edge;
    }
    return best->wall;
}

/* `edges` are those in the cell. Where there are none, `inside` says whether it is filled. */
static void fill(filler *filling, const clv_winding *cell, const segment_list *edges, bool inside) {
    if (!cell) return;
    if (!edges->count) {
        const clv_winding *polygon = inside ? clv_winding_simplified(filling->arena, cell) : NULL;
        if (polygon && clv_winding_width(polygon) > CLV_SNAP)
            CLV_PUSH(filling->arena, *filling->polygons, polygon);
        return;
    }
    const clv_mark mark = clv_arena_mark(filling->scratch);
    const clv_plane wall = choose_wall(edges);
    segment_list sides[2] = {{0}};
    bool faces_back = false; /* an edge in the wall that encloses its front */
    CLV_EACH (const outline_edge, edge, *edges) {
        const clv_interval range = clv_heights(&wall, edge->ends, 2);
        const bool front = range.high > CLV_TOUCHING, back = range.low < -CLV_TOUCHING;
        outline_edge parts[2] = {*edge, *edge};
        if (front && back) {
            const double height = clv_height(&wall, edge->ends[0]);
            parts[CLV_FRONT].ends[height > 0] = parts[CLV_BACK].ends[height < 0] =
                clv_along(edge->ends[0], clv_sub(edge->ends[1], edge->ends[0]),
                          fabs(height) / (range.high - range.low));
        }
        if (front) CLV_PUSH(filling->scratch, sides[CLV_FRONT], parts[CLV_FRONT]);
        if (back) CLV_PUSH(filling->scratch, sides[CLV_BACK], parts[CLV_BACK]);
        faces_back |= !front && !back && clv_dot(edge->wall.normal, wall.normal) < -0.5;
    }
    const clv_winding *parts[2];
    clv_winding_split(filling->scratch, cell, &wall, CLV_SNAP, parts);
    fill(filling, parts[CLV_FRONT], &sides[CLV_FRONT], faces_back);
    fill(filling, parts[CLV_BACK], &sides[CLV_BACK], true);
    clv_arena_rewind(filling->scratch, mark);
}

void clv_fill_outlines(clv_arena *arena, clv_arena *scratch, const clv_plane *plane,
                       const clv_windings *outlines, clv_windings *polygons) {
    segment_list edges = {0};
    clv_bounds bounds = clv_no_bounds();
    const clv_winding *plain = NULL;
    CLV_EACH (const clv_winding *const, outline, *outlines) {
        plain = straightened(scratch, *outline);
        for (uint32_t i = 0; plain && i < plain->count; i++) {
            const clv_vec from = plain->points[i], to = plain->points[clv_next(i, plain->count)];
            CLV_PUSH(scratch, edges, (outline_edge){{from, to}, clv_edge_wall(plain, i, plane->normal)});
            clv_bounds_add(&bounds, from);
        }
    }
    if (outlines->count == 1 && plain && is_convex(&edges)) {
        plain = clv_winding_copy(arena, plain);
        if (plain) CLV_PUSH(arena, *polygons, plain);
    } else if (edges.count) {
        bounds = clv_bounds_padded(bounds, 1);
        fill(&(filler){arena, scratch, polygons}, clv_winding_across(scratch, plane, &bounds), &edges, false);
    }
}
