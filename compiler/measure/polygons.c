#include "measure/polygons.h"

#include <string.h>

/* Of the way from a polygon's centre to a corner. It is no simple fraction, so as to miss seams. */
#define PROBE_REACH 0.87

clv_plane clv_face_plane(const clv_level *level, const clv_face *face) {
    const clv_plane plane = clv_node_plane(level, face->plane);
    return face->flipped ? clv_flip(plane) : plane;
}

static bool lies_between(clv_vec before, clv_vec middle, clv_vec after) {
    const clv_vec chord = clv_sub(after, before), offset = clv_sub(middle, before);
    const double along = clv_dot(offset, chord) / (clv_dot(chord, chord) + CLV_ROUNDING);
    return clv_length(clv_along(offset, chord, -clv_clamp(along, 0, 1))) <= CLV_VERIFY_SLACK / 2;
}

const clv_winding *clv_face_outline(clv_arena *arena, const clv_level *level, const clv_face *face) {
    clv_winding *outline = clv_winding_new(arena, face->corners.count);
    if (!outline) return NULL;
    clv_vec *points = outline->points;
    for (uint32_t i = face->corners.count; i--;)
        points[outline->count++] = clv_widen(clv_face_vertex(level, face, i));
    for (uint32_t i = 0; i < outline->count && outline->count >= 3;) {
        if (lies_between(points[i ? i - 1 : outline->count - 1], points[i],
                         points[clv_next(i, outline->count)]))
            memmove(&points[i], &points[i + 1], (--outline->count - i) * sizeof *points);
        else
            i++;
    }
    return outline->count >= 3 ? outline : NULL;
}

const clv_winding *clv_portal_winding(clv_arena *arena, const clv_portal_graph *graph,
                                      const clv_portal *portal) {
    return clv_winding_from_floats(arena, graph->points.at + portal->points.first, portal->points.count);
}

clv_plane clv_edge_plane(const clv_winding *polygon, uint32_t i, clv_vec normal) {
    const clv_vec out = clv_edge_wall(polygon, i, normal).normal;
    /* Rounding can turn a short edge, so the plane goes beyond every corner. */
    return (clv_plane){out, clv_winding_heights(polygon, &(clv_plane){out, 0}).high + CLV_VERIFY_SLACK};
}

bool clv_polygon_holds(const clv_winding *polygon, const clv_plane *plane, clv_vec point) {
    if (fabs(clv_height(plane, point)) > CLV_VERIFY_SLACK) return false;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const clv_plane edge_plane = clv_edge_plane(polygon, i, plane->normal);
        if (clv_height(&edge_plane, point) > 0) return false;
    }
    return true;
}

clv_vec clv_polygon_probe(const clv_winding *polygon, uint32_t i) {
    const clv_vec centre = clv_winding_centre(polygon);
    return i < polygon->count ? clv_lerp(centre, polygon->points[i], PROBE_REACH) : centre;
}
