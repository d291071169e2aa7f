/* Faces against the source: each lies on a side with the same texture, and each side that shows has a face.
 */
#include "base/text.h"
#include "level/faces.h"
#include "verify/inspection.h"

/* A drawn side of a brush, or a piece of a mesh's surface. */
typedef struct {
    const clv_winding *polygon;
    clv_plane plane;
    uint32_t mapping, element, contents;
} drawn_side;

typedef CLV_ARRAY(drawn_side) drawn_sides;

/* Each value is worse than those after it. */
typedef enum { NO_SIDE, OTHER_TEXTURE, OTHER_ALIGNMENT, ALIKE } likeness;

static drawn_sides list_sides(clv_inspection *job) {
    drawn_sides sides = {0};
    CLV_EACH (const clv_scene_brush, brush, job->scene->models.at[job->model].brushes)
        for (uint32_t i = 0; i < brush->shape.cell.plane_count; i++)
            if (brush->shape.sides[i] && brush->sides[i].mapping != CLV_NONE)
                CLV_PUSH(&job->arena, sides,
                         (drawn_side){brush->shape.sides[i], brush->shape.cell.planes[i],
                                      brush->sides[i].mapping, brush->element,
                                      clv_kind_contents(brush->kind)});
    CLV_EACH (const clv_scene_sheet, sheet, job->scene->models.at[job->model].sheets)
        CLV_PUSH(&job->arena, sides,
                 (drawn_side){sheet->winding, sheet->plane, sheet->mapping, sheet->element, CLV_SOLID});
    return sides;
}

static likeness compare(const clv_inspection *job, uint32_t face, uint32_t source_mapping) {
    const clv_mapping *mapping = &job->level->mappings.at[job->level->faces.at[face].mapping],
                      *meant = &job->scene->mappings.at[source_mapping];
    const clv_material *material = clv_material_at(job->level, mapping->material);
    if (*material->name && !clv_same_name(material->name, job->scene->materials.at[meant->material].name))
        return OTHER_TEXTURE;
    return clv_mappings_align(mapping, meant, &material->texture, job->outlines[face], CLV_VERIFY_TEXELS)
               ? ALIKE
               : OTHER_ALIGNMENT;
}

static void check_face(clv_inspection *job, const drawn_side *sides, const clv_box_index *index,
                       uint32_t face) {
    static const char *const complaints[] = {"lies on no drawn side of the source",
                                             "has another texture than the source",
                                             "has its texture aligned otherwise than the source"};
    const clv_vec centre = clv_winding_centre(job->outlines[face]);
    const clv_bounds area = {centre, centre};
    likeness best = NO_SIDE;
    uint32_t cursor = 0;
    for (uint32_t i = 0; sides && (i = clv_box_index_next(index, &area, &cursor)) != CLV_NONE;) {
        const likeness found = clv_polygon_holds(sides[i].polygon, &sides[i].plane, centre)
                                   ? compare(job, face, sides[i].mapping)
                                   : NO_SIDE;
        if (found > best) best = found;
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
static bool must_show(const clv_inspection *job, const drawn_side *side, clv_vec point) {
    static const double margins[] = {CLV_VERIFY_SLACK, CLV_VERIFY_DEPTH};
    const uint32_t hiding =
        clv_is_open(side->contents) ? CLV_BLOCKS_SIGHT | CLV_LIQUID | CLV_WINDOW : CLV_BLOCKS_SIGHT;
    if (side->contents & CLV_LIQUID && clv_is_at_visblocker(job, point)) return false;
    for (size_t i = 0; i < CLV_COUNT_OF(margins); i++)
        if (clv_brush_set_touched(&job->brushes, (clv_bounds){0},
                                  clv_along(point, side->plane.normal, 1.5 * margins[i]), -margins[i]) &
            hiding)
            return false;
    return clv_opens_wide(job, 0, point, side->plane.normal) &&
           (job->scene->has_mesh || !clv_brush_set_undrawn_at(&job->brushes, point, side->plane.normal));
}

static void check_side(clv_inspection *job, const clv_box_index *faces, const drawn_side *side) {
    if (side->contents == CLV_EMPTY || clv_winding_width(side->polygon) < CLV_VERIFY_DEPTH) return;
    for (uint32_t i = side->polygon->count + 1; i--;) {
        const clv_vec point = clv_polygon_probe(side->polygon, i);
        if (!must_show(job, side, point)) continue;
        job->tally->tested++;
        if (has_face_at(job, faces, point)) continue;
        const uint32_t line = side->element == CLV_NONE ? 0 : job->scene->elements.at[side->element].line;
        if (line)
            clv_report_fault(job, point, NULL, "a side from line %u should show, and has no face", line);
        else
            clv_report_fault(job, point, NULL, "a side should show, and has no face");
        return;
    }
}

static clv_bounds reach_of(const clv_winding *polygon) {
    return polygon ? clv_bounds_padded(clv_winding_bounds(polygon), CLV_VERIFY_SLACK) : (clv_bounds){0};
}

void clv_verify_surfaces(clv_inspection *job) {
    const clv_range faces = job->level->models.at[job->model].faces;
    const drawn_sides sides = list_sides(job);
    clv_bounds *boxes = CLV_ALLOC(&job->arena, clv_bounds, (size_t)faces.count + sides.count);
    if (!boxes) return;
    for (uint32_t i = 0; i < faces.count; i++) boxes[i] = reach_of(job->outlines[faces.first + i]);
    for (uint32_t i = 0; i < sides.count; i++) boxes[faces.count + i] = reach_of(sides.at[i].polygon);
    clv_box_index face_index, side_index;
    if (!clv_box_index_build(&job->arena, boxes, faces.count, &face_index) ||
        !clv_box_index_build(&job->arena, boxes + faces.count, sides.count, &side_index))
        return;
    for (uint32_t face = faces.first; face < faces.first + faces.count; face++)
        if (job->outlines[face] && clv_winding_width(job->outlines[face]) >= CLV_VERIFY_DEPTH)
            check_face(job, sides.at, &side_index, face);
    CLV_EACH (const drawn_side, side, sides) check_side(job, &face_index, side);
}
