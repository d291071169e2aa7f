/* What a trace has hit in a level, and where. */
#include "collide/level/level_trace.h"

static bool face_holds(const clv_level *level, const clv_face *face, clv_vec normal, clv_vec point) {
    clv_vec from = clv_widen(clv_face_vertex(level, face, face->corners.count - 1));
    for (uint32_t i = 0; i < face->corners.count; i++) {
        const clv_vec to = clv_widen(clv_face_vertex(level, face, i));
        const clv_vec outward = clv_cross(normal, clv_sub(to, from)), offset = clv_sub(point, from);
        const double height = clv_dot(outward, offset);
        /* Welding moves an edge's ends, which a short edge magnifies. */
        if (height > 0 && height > CLV_WELD * (clv_length(outward) + clv_length(offset))) return false;
        from = to;
    }
    return true;
}

/* The face at a point that looks most nearly along `normal`, if more so than `facing`. */
static void find_face(const clv_level *level, int32_t at, const clv_trace_result *found, double *facing,
                      uint32_t *best) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, found->point);
        if (fabs(height) <= CLV_SWEEP_GAP) {
            for (uint32_t i = node->faces.first; i < node->faces.first + node->faces.count; i++) {
                const clv_face *face = &level->faces.at[i];
                const clv_vec normal = clv_scale(plane.normal, face->flipped ? -1 : 1);
                if (clv_dot(normal, found->normal) <= *facing || !face->corners.count ||
                    !face_holds(level, face, normal, found->point))
                    continue;
                *facing = clv_dot(normal, found->normal);
                *best = i;
            }
            find_face(level, node->children[height >= 0], found, facing, best);
        }
        at = node->children[height < 0];
    }
}

/* The face of the side at the point that looks most nearly along the normal. */
static uint32_t side_face(const clv_collision *collision, const clv_brush *brush,
                          const clv_trace_result *found) {
    uint32_t face = CLV_NONE;
    double facing = 0;
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &collision->sides.at[brush->sides.first + i];
        const clv_plane plane = clv_side_plane(side);
        if (side->face == CLV_NONE || clv_dot(plane.normal, found->normal) <= facing ||
            clv_height(&plane, found->point) < -CLV_SWEEP_GAP)
            continue;
        facing = clv_dot(plane.normal, found->normal);
        face = side->face;
    }
    return face;
}

static void locate(const clv_level_part *part, const clv_brush *brush, const clv_triangle *triangle,
                   clv_trace *trace) {
    const clv_level *level = part->level;
    clv_trace_result *found = &trace->found;
    const bool is_ray = clv_shape_is_point(&trace->shape, CLV_TOUCHING);
    if (brush)
        clv_find_point_on_brush(trace, &level->collision, brush);
    else
        clv_find_point_on_triangle(trace, triangle ? triangle->corners : NULL);
    if (brush && found->face == CLV_NONE) found->face = side_face(&level->collision, brush, found);
    /* A side names one of its faces. A ray is owed the very one, and a brush made from a leaf names none. */
    if (found->contents == CLV_CLIP || !(is_ray || level->collision_derived)) return;
    double facing = 0;
    find_face(level, level->models.at[part->model].roots[0], found, &facing, &found->face);
}

void clv_describe_hit(const clv_level_part *part, uint32_t piece, uint32_t side, clv_trace *trace) {
    const clv_level *level = part->level;
    const clv_collision *collision = &level->collision;
    const clv_brush *brush = piece < collision->brushes.count ? &collision->brushes.at[piece] : NULL;
    const clv_triangle *triangle =
        brush || piece == CLV_NONE ? NULL : &collision->triangles.at[piece - collision->brushes.count];
    clv_trace_result *found = &trace->found;
    clv_clear_source(found, brush ? brush->contents : CLV_SOLID);
    found->entity = level->collision.index.models[part->model].entity;
    if (triangle) found->face = triangle->face;
    if (brush && side < brush->sides.count) found->face = collision->sides.at[brush->sides.first + side].face;
    if (!found->start_solid) locate(part, brush, triangle, trace);
    if (found->face != CLV_NONE)
        found->texture = level->mappings.at[level->faces.at[found->face].mapping].material;
    if (brush)
        found->element = brush->element;
    else if (found->face < level->face_sources.count)
        found->element = level->face_sources.at[found->face].element;
    if (found->element != CLV_NONE) found->source_line = level->elements.at[found->element].line;
}
