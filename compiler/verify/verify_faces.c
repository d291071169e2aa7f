/* The drawn surface: sound faces, and no holes between them. */

#include "base/text.h"
#include "verify/inspection.h"

/* Whether all its corners lie along one line. It then has no room for a dent, and its short edges point
 * anywhere. */
static bool is_needle(const clv_winding *outline) {
    const clv_vec centre = clv_winding_centre(outline);
    clv_vec longest = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < outline->count; i++)
        if (clv_distance(outline->points[i], centre) > clv_length(longest))
            longest = clv_sub(outline->points[i], centre);
    for (uint32_t i = 0; i < outline->count; i++)
        if (clv_length(clv_cross(clv_sub(outline->points[i], centre), longest)) >
            CLV_VERIFY_SLACK * clv_length(longest))
            return false;
    return true;
}

static const char *flaw_of(const clv_winding *outline, const clv_plane *plane, double allowed) {
    const clv_interval heights = clv_winding_heights(outline, plane);
    if (clv_max(heights.high, -heights.low) > allowed) return "has a corner off its plane";
    if (clv_winding_width(outline) > CLV_VERIFY_SLACK &&
        clv_dot(clv_area_vector(outline->points, outline->count), plane->normal) < 0)
        return "is wound the wrong way";
    if (is_needle(outline)) return NULL;
    for (uint32_t i = 0; i < outline->count; i++) {
        const uint32_t next = clv_next(i, outline->count);
        const clv_vec chord = clv_sub(outline->points[clv_next(next, outline->count)], outline->points[i]);
        if (clv_dot(clv_sub(outline->points[next], outline->points[i]),
                    clv_unit(clv_cross(chord, plane->normal))) < -allowed)
            return "is not convex";
    }
    return NULL;
}

void clv_verify_faces(clv_inspection *job) {
    const clv_range faces = job->level->models.at[job->model].faces;
    const double allowed = job->level->dialect == CLV_DIALECT_QUAKE2 ? CLV_QUAKE2_WELD : CLV_VERIFY_DEPTH;
    job->tally->tested += faces.count;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const clv_plane plane = clv_face_plane(job->level, &job->level->faces.at[i]);
        const char *flaw = job->outlines[i] ? flaw_of(job->outlines[i], &plane, allowed) : NULL;
        if (flaw) clv_report_fault(job, clv_winding_centre(job->outlines[i]), NULL, "face %u %s", i, flaw);
    }
}

/* A part of `piece` that the leaf's faces from `next` on leave bare for no good reason, or NULL. */
static const clv_winding *find_hole(clv_inspection *job, const clv_border *wall, const clv_winding *piece,
                                    uint32_t next) {
    const clv_level *level = job->level;
    const clv_range listed = level->leaves.at[job->space.cells.at[wall->cells[CLV_FRONT]].leaf].faces;
    if (!piece || clv_winding_width(piece) < CLV_VERIFY_DEPTH) return NULL;
    const clv_vec centre = clv_winding_centre(piece);
    const clv_bounds area = clv_bounds_padded(clv_winding_bounds(piece), CLV_VERIFY_DEPTH);
    for (; next < listed.count; next++) {
        const uint32_t face = level->marksurfaces.at[listed.first + next];
        const clv_plane plane = clv_face_plane(level, &level->faces.at[face]);
        const clv_winding *outline = job->outlines[face];
        if (!outline || clv_dot(plane.normal, wall->plane.normal) < CLV_FLUSH_COSINE ||
            fabs(clv_height(&plane, centre)) > CLV_VERIFY_DEPTH)
            continue;
        const clv_bounds bounds = clv_winding_bounds(outline);
        if (!clv_bounds_meet(&bounds, &area)) continue;
        for (uint32_t i = 0; piece && i < outline->count; i++) {
            const clv_plane edge = clv_edge_plane(outline, i, plane.normal);
            const clv_winding *parts[2];
            clv_winding_split(&job->arena, piece, &edge, CLV_ROUNDING, parts);
            const clv_winding *hole = find_hole(job, wall, parts[CLV_FRONT], next + 1);
            if (hole) return hole;
            piece = parts[CLV_BACK];
        }
        return NULL;
    }
    return clv_opens_wide(job, 0, centre, wall->plane.normal) &&
                   !clv_brush_set_undrawn_at(&job->brushes, centre, wall->plane.normal)
               ? piece
               : NULL;
}

/* Another compiler's file does not say where its skip faces were, only that it had some. Nor does a
 * mesh's say where a wall is the back of a surface. Half-Life's tools leave no trace of their NULL. */
static bool may_have_bare_walls(const clv_inspection *job) {
    if (job->scene) return false;
    if (job->level->dialect == CLV_DIALECT_HALF_LIFE) return true;
    if (!job->level->collision_derived) return job->level->collision.triangles.count > 0;
    CLV_EACH (const clv_material, material, job->level->materials)
        if (material->traits.flags & CLV_MATERIAL_NO_DRAW) return true;
    return false;
}

void clv_verify_closure(clv_inspection *job) {
    const bool unsure = may_have_bare_walls(job);
    const clv_mark mark = clv_arena_mark(&job->arena);
    CLV_EACH (const clv_border, border, job->space.borders) {
        if (clv_is_open(job->space.cells.at[border->cells[CLV_BACK]].contents)) continue;
        job->tally->tested++;
        const clv_winding *hole = find_hole(job, border, border->winding, 0);
        if (hole && unsure)
            job->tally->undecided++;
        else if (hole)
            clv_report_fault(job, clv_winding_centre(hole), NULL,
                             "leaf %u lists no face for %.4g square units of its wall",
                             job->space.cells.at[border->cells[CLV_FRONT]].leaf, clv_winding_area(hole));
        clv_arena_rewind(&job->arena, mark);
    }
}
