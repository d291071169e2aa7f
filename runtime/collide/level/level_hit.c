/* What a trace has hit in a level, and where. */
#include "collide/level/level_trace.h"

CLV_ALWAYS_INLINE bool face_holds(const clv_level *level, const clv_face *face, clv_vec normal,
                                  clv_vec point) {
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

/* For the face at a result's point that looks most nearly along its normal. */
typedef struct {
    const clv_level *level;
    clv_trace_result *found;
    double facing; /* of the best so far */
} face_search;

CLV_ALWAYS_INLINE void try_face(face_search *search, uint32_t index, clv_vec plane_normal) {
    const clv_face *face = &search->level->faces.at[index];
    const clv_vec normal = clv_scale(plane_normal, face->flipped ? -1 : 1);
    const double facing = clv_dot(normal, search->found->normal);
    if (facing <= search->facing || !face->corners.count ||
        !face_holds(search->level, face, normal, search->found->point))
        return;
    search->facing = facing;
    search->found->face = index;
}

/* Only one of the texture that was hit: a decal may lie on it. */
static void try_surface(face_search *search, uint32_t index) {
    const clv_level *level = search->level;
    const clv_draw_surface *surface = &level->surfaces.all.at[index];
    const clv_bounds bounds = clv_bounds_padded(clv_widen_box(surface->bounds), CLV_DRAWN_OFF_BRUSH),
                     point = {search->found->point, search->found->point};
    if (surface->material != search->found->texture || !clv_bounds_meet(&bounds, &point)) return;
    for (uint32_t i = surface->faces.first; i < surface->faces.first + surface->faces.count; i++) {
        const clv_plane plane = clv_node_plane(level, level->faces.at[i].plane);
        if (fabs(clv_height(&plane, point.min)) <= CLV_DRAWN_OFF_BRUSH) try_face(search, i, plane.normal);
    }
}

static void find_face(face_search *search, int32_t at) {
    const clv_level *level = search->level;
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, search->found->point);
        if (fabs(height) <= CLV_SWEEP_GAP) {
            for (uint32_t i = 0; i < node->faces.count; i++)
                try_face(search, node->faces.first + i, plane.normal);
            find_face(search, node->children[height >= 0]);
        }
        at = node->children[height < 0];
    }
    if (!level->surfaces.all.count) return;
    const clv_range listed = level->leaves.at[~at].surfaces;
    for (uint32_t i = 0; i < listed.count; i++)
        try_surface(search, level->surfaces.of_leaves.at[listed.first + i]);
}

static uint32_t material_of_side(const clv_collision *collision, uint32_t side) {
    return collision->side_materials.count ? collision->side_materials.at[side] : CLV_NONE;
}

/* Takes a side's face and material. */
static void take_side(const clv_collision *collision, uint32_t side, clv_trace_result *found) {
    found->face = collision->sides.at[side].face;
    found->texture = material_of_side(collision, side);
}

/* Of the sides at the point that have either, the one that looks most nearly along the normal. */
static void take_best_side(const clv_collision *collision, const clv_brush *brush, clv_trace_result *found) {
    double facing = 0;
    for (uint32_t i = brush->sides.first; i < brush->sides.first + brush->sides.count; i++) {
        const clv_brush_side *side = &collision->sides.at[i];
        const clv_plane plane = clv_side_plane(side);
        if ((side->face == CLV_NONE && material_of_side(collision, i) == CLV_NONE) ||
            clv_dot(plane.normal, found->normal) <= facing ||
            clv_height(&plane, found->point) < -CLV_SWEEP_GAP)
            continue;
        facing = clv_dot(plane.normal, found->normal);
        take_side(collision, i, found);
    }
}

static void locate(const clv_level_part *part, const clv_brush *brush, const clv_triangle *triangle,
                   clv_trace *trace) {
    const clv_level *level = part->level;
    clv_trace_result *found = &trace->found;
    const bool is_ray = clv_shape_is_point(&trace->shape, CLV_TOUCHING),
               has_surfaces = level->surfaces.all.count;
    const clv_collision *collision = &level->collision;
    if (!brush)
        clv_find_point_on_triangle(trace, triangle ? triangle->corners : NULL);
    else if (is_ray || !brush->edges.count || !clv_shape_is_aligned(&trace->shape) ||
             !CLV_SEARCH(clv_find_point_of_box, &collision->index, (uint32_t)(brush - collision->brushes.at),
                         trace))
        clv_find_point_on_brush(trace, collision, brush);
    if (brush && found->face == CLV_NONE && found->texture == CLV_NONE)
        take_best_side(collision, brush, found);
    /* A side names one of its faces. A ray is owed the very one, and a derived brush names none. Draw
     * surfaces take too long to search for any other shape, and a patch's triangle is its face. */
    if (found->contents == CLV_CLIP || !(has_surfaces ? is_ray && brush : is_ray || level->collision_derived))
        return;
    face_search search = {level, found, 0};
    find_face(&search, level->models.at[part->model].roots[0]);
    const clv_range own =
        has_surfaces && part->model ? level->surfaces.of_models.at[part->model] : (clv_range){0};
    for (uint32_t i = 0; i < own.count; i++) try_surface(&search, own.first + i);
}

void clv_describe_hit(const clv_level_part *part, uint32_t piece, uint32_t side, clv_trace *trace) {
    const clv_level *level = part->level;
    const clv_collision *collision = &level->collision;
    const clv_brush *brush = piece < collision->brushes.count ? &collision->brushes.at[piece] : NULL;
    const uint32_t loose = piece - collision->brushes.count;
    const clv_triangle *triangle = brush || piece == CLV_NONE ? NULL : &collision->triangles.at[loose];
    clv_trace_result *found = &trace->found;
    clv_clear_source(found, brush      ? brush->contents
                            : triangle ? clv_triangle_contents(collision, loose, &trace->shape)
                                       : CLV_SOLID);
    found->entity = level->collision.index.models[part->model].entity;
    if (triangle) found->face = triangle->face;
    if (triangle && collision->triangle_traits.count)
        found->texture = collision->triangle_traits.at[loose].material;
    if (brush && side < brush->sides.count) take_side(collision, brush->sides.first + side, found);
    if (!found->start_solid) locate(part, brush, triangle, trace);
    if (found->face != CLV_NONE)
        found->texture = level->mappings.at[level->faces.at[found->face].mapping].material;
    if (brush && brush->element != CLV_NONE)
        found->element = brush->element;
    else if (found->face < level->face_sources.count)
        found->element = level->face_sources.at[found->face].element;
    if (found->element != CLV_NONE) found->source_line = level->elements.at[found->element].line;
}
