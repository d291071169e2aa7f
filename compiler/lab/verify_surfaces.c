/* Faces against the source: each has a side that is painted so, and each side that shows has a face. */
#include "base/text.h"
#include "lab/inspection.h"
#include "level/surface.h"

/* Each value is worse than those after it. */
typedef enum { NO_SIDE, OTHER_TEXTURE, OTHER_ALIGNMENT, ALIKE } likeness;

static bool is_aligned(const clv_mapping *a, const clv_mapping *b, const clv_texture *texture,
                       const clv_winding *outline) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double size = clv_max(axis ? texture->height : texture->width, 1);
        double first = 0;
        for (uint32_t i = 0; i < outline->count; i++) {
            const clv_vec3 corner = clv_narrow(outline->points[i]);
            const double gap = (double)clv_texel(a->axes[axis], corner) - clv_texel(b->axes[axis], corner);
            if (!i) first = gap;
            if (fabs(remainder(first, size)) > 1 || fabs(gap - first) > 1) return false;
        }
    }
    return true;
}

static likeness compare(const clv_inspection *job, uint32_t face, uint32_t source_mapping) {
    const clv_mapping *mapping = &job->level->mappings.at[job->level->faces.at[face].mapping],
                      *meant = &job->scene->mappings.at[source_mapping];
    const clv_texture *texture = &job->level->textures.at[mapping->texture];
    if (*texture->name && !clv_same_name(texture->name, job->scene->textures.at[meant->texture].name))
        return OTHER_TEXTURE;
    return is_aligned(mapping, meant, texture, job->outlines[face]) ? ALIKE : OTHER_ALIGNMENT;
}

static void check_face(clv_inspection *job, uint32_t face) {
    static const char *const complaints[] = {"lies on no drawn side of a brush",
                                             "has another texture than its brush",
                                             "has its texture aligned otherwise than its brush"};
    const clv_vec centre = clv_winding_centre(job->outlines[face]);
    const clv_bounds area = clv_bounds_padded((clv_bounds){centre, centre}, CLV_VERIFY_SLACK);
    likeness best = NO_SIDE;
    uint32_t cursor = 0;
    for (uint32_t index = 0; (index = clv_box_index_next(&job->bodies.index, &area, &cursor)) != CLV_NONE;) {
        const clv_scene_brush *brush = job->bodies.list.at[index].brush;
        for (uint32_t i = 0; i < brush->shape.cell.plane_count; i++) {
            if (brush->sides[i].mapping == CLV_NONE ||
                !clv_polygon_holds(brush->shape.sides[i], &brush->shape.cell.planes[i], centre))
                continue;
            const likeness found = compare(job, face, brush->sides[i].mapping);
            if (found > best) best = found;
        }
    }
    job->tally->tested++;
    if (best != ALIKE) clv_report_fault(job, centre, NULL, "face %u %s", face, complaints[best]);
}

static bool has_face_at(const clv_inspection *job, const clv_box_index *faces, clv_vec point) {
    const clv_bounds area = {point, point};
    uint32_t cursor = 0;
    for (uint32_t index = 0; (index = clv_box_index_next(faces, &area, &cursor)) != CLV_NONE;) {
        const uint32_t face = job->level->models.at[job->model].faces.first + index;
        const clv_plane plane = clv_face_plane(job->level, &job->level->faces.at[face]);
        if (job->outlines[face] && clv_polygon_holds(job->outlines[face], &plane, point)) return true;
    }
    return false;
}

/* Where brushes of one kind touch, or an undrawn side lies flush, the compiler may leave no face. */
static bool must_show(const clv_inspection *job, const clv_body *body, clv_vec point, clv_vec normal) {
    const uint32_t hiding = clv_is_open(body->contents) ? CLV_BLOCKS_SIGHT | CLV_LIQUID : CLV_BLOCKS_SIGHT;
    static const double margins[] = {CLV_VERIFY_SLACK, CLV_VERIFY_DEPTH};
    for (size_t i = 0; i < CLV_COUNT_OF(margins); i++)
        if (clv_bodies_touched(&job->bodies, clv_hull_box(0), clv_along(point, normal, 1.5 * margins[i]),
                               -margins[i]) &
            hiding)
            return false;
    return clv_opens_wide(job, 0, point, normal) && !clv_bodies_undrawn_at(&job->bodies, point, normal);
}

static void check_sides(clv_inspection *job, const clv_box_index *faces, const clv_body *body) {
    const clv_polyhedron *shape = &body->brush->shape;
    for (uint32_t side = 0; side < shape->cell.plane_count && body->contents != CLV_EMPTY; side++) {
        if (body->brush->sides[side].mapping == CLV_NONE ||
            clv_winding_girth(shape->sides[side]) < CLV_VERIFY_DEPTH)
            continue;
        for (uint32_t i = shape->sides[side]->count + 1; i--;) {
            const clv_vec point = clv_polygon_probe(shape->sides[side], i);
            if (!must_show(job, body, point, shape->cell.planes[side].normal)) continue;
            job->tally->tested++;
            if (has_face_at(job, faces, point)) continue;
            clv_report_fault(job, point, NULL, "a side of the brush on line %u should show, and has no face",
                             job->scene->elements.at[body->brush->element].line);
            break;
        }
    }
}

void clv_verify_surfaces(clv_inspection *job) {
    const clv_range faces = job->level->models.at[job->model].faces;
    clv_bounds *boxes = CLV_ZEROED(&job->arena, clv_bounds, faces.count);
    for (uint32_t i = 0; boxes && i < faces.count; i++) {
        const clv_winding *outline = job->outlines[faces.first + i];
        if (!outline) continue;
        boxes[i] = clv_bounds_padded(clv_winding_bounds(outline), CLV_VERIFY_SLACK);
        if (clv_winding_girth(outline) >= CLV_VERIFY_DEPTH) check_face(job, faces.first + i);
    }
    clv_box_index index;
    if (!boxes || !clv_box_index_build(&job->arena, boxes, faces.count, &index)) return;
    CLV_EACH (const clv_body, body, job->bodies.list) check_sides(job, &index, body);
}
