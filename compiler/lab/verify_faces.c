/* The drawn surface: sound faces, no holes, and no cracks. */
#include "base/table.h"
#include "base/text.h"
#include "lab/inspection.h"

static const char *flaw_of(const clv_winding *outline, const clv_plane *plane) {
    const clv_interval heights = clv_winding_heights(outline, plane);
    if (clv_max(heights.high, -heights.low) > CLV_VERIFY_DEPTH) return "has a corner off its plane";
    if (clv_winding_girth(outline) > CLV_VERIFY_SLACK &&
        clv_dot(clv_area_vector(outline->points, outline->count), plane->normal) < 0)
        return "is wound the wrong way";
    for (uint32_t i = 0; i < outline->count; i++) {
        const uint32_t next = clv_next(i, outline->count);
        const clv_vec chord = clv_sub(outline->points[clv_next(next, outline->count)], outline->points[i]);
        if (clv_dot(clv_sub(outline->points[next], outline->points[i]),
                    clv_unit(clv_cross(chord, plane->normal))) < -CLV_VERIFY_DEPTH)
            return "is not convex";
    }
    return NULL;
}

void clv_verify_faces(clv_inspection *job) {
    const clv_range faces = job->level->models.at[job->model].faces;
    job->tally->tested += faces.count;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const clv_plane plane = clv_face_plane(job->level, &job->level->faces.at[i]);
        const char *flaw = job->outlines[i] ? flaw_of(job->outlines[i], &plane) : NULL;
        if (flaw) clv_report_fault(job, clv_winding_centre(job->outlines[i]), NULL, "face %u %s", i, flaw);
    }
}

/* A part of `piece` that the leaf's faces from `next` on leave bare for no good reason, or NULL. */
static const clv_winding *find_hole(clv_inspection *job, const clv_border *wall, const clv_winding *piece,
                                    uint32_t next) {
    const clv_level *level = job->level;
    const clv_range listed = level->leaves.at[job->space.volumes.at[wall->volumes[CLV_FRONT]].leaf].faces;
    if (!piece || clv_winding_girth(piece) < CLV_VERIFY_DEPTH) return NULL;
    const clv_vec centre = clv_winding_centre(piece);
    const clv_bounds area = clv_bounds_padded(clv_winding_bounds(piece), CLV_VERIFY_DEPTH);
    for (; next < listed.count; next++) {
        const uint32_t face = level->leaf_faces.at[listed.first + next];
        const clv_plane plane = clv_face_plane(level, &level->faces.at[face]);
        const clv_winding *outline = job->outlines[face];
        if (!outline || clv_dot(plane.normal, wall->plane.normal) < CLV_FLUSH_COSINE ||
            fabs(clv_height(&plane, centre)) > CLV_VERIFY_DEPTH)
            continue;
        const clv_bounds bounds = clv_winding_bounds(outline);
        if (!clv_bounds_meet(&bounds, &area)) continue;
        for (uint32_t i = 0; piece && i < outline->count; i++) {
            const clv_plane edge = clv_edge_wall(outline, i, plane.normal);
            const clv_winding *parts[2];
            clv_winding_split(&job->arena, piece, &edge, CLV_ROUNDING, parts);
            const clv_winding *hole = find_hole(job, wall, parts[CLV_FRONT], next + 1);
            if (hole) return hole;
            piece = parts[CLV_BACK];
        }
        return NULL;
    }
    return clv_opens_wide(job, 0, centre, wall->plane.normal) &&
                   !clv_yardsticks_undrawn_at(&job->yardsticks, centre, wall->plane.normal)
               ? piece
               : NULL;
}

/* Another compiler's file does not say where its skip faces were, only that it had some. Nor does a
 * mesh's say where a wall is the back of a surface. */
static bool may_have_bare_walls(const clv_inspection *job) {
    if (job->scene) return false;
    if (!job->level->collision_derived) return job->level->collision.triangles.count > 0;
    CLV_EACH (const clv_texture, texture, job->level->textures)
        if (!*texture->name || clv_name_ends(texture->name, "skip") || clv_same_name(texture->name, "null"))
            return true;
    return false;
}

void clv_verify_closure(clv_inspection *job) {
    const bool unsure = may_have_bare_walls(job);
    const clv_mark mark = clv_arena_mark(&job->arena);
    CLV_EACH (const clv_border, border, job->space.borders) {
        if (clv_is_open(job->space.volumes.at[border->volumes[CLV_BACK]].contents)) continue;
        job->tally->tested++;
        const clv_winding *hole = find_hole(job, border, border->winding, 0);
        if (hole && unsure)
            job->tally->undecided++;
        else if (hole)
            clv_report_fault(job, clv_winding_centre(hole), NULL,
                             "leaf %u lists no face for %.4g square units of its wall",
                             job->space.volumes.at[border->volumes[CLV_FRONT]].leaf, clv_winding_area(hole));
        clv_arena_rewind(&job->arena, mark);
    }
}

typedef struct {
    clv_vec ends[2];
    uint32_t face;
} seam;

typedef CLV_ARRAY(seam) seams;

static uint64_t seam_key(clv_vec from, clv_vec to) {
    return clv_hash_bytes((clv_vec3[]){clv_narrow(from), clv_narrow(to)}, 2 * sizeof(clv_vec3));
}

/* The edges that no face runs along the other way. Only there can a crack open. */
static seams list_unshared(clv_inspection *job) {
    const clv_level *level = job->level;
    const clv_range faces = level->models.at[job->model].faces;
    seams all = {0}, unshared = {0};
    clv_table keys = {0};
    for (uint32_t f = faces.first; f < faces.first + faces.count; f++) {
        const clv_face *face = &level->faces.at[f];
        for (uint32_t i = 0; i < face->edges.count; i++) {
            const seam edge = {{clv_widen(clv_face_vertex(level, face, i)),
                                clv_widen(clv_face_vertex(level, face, clv_next(i, face->edges.count)))},
                               f};
            CLV_PUSH(&job->arena, all, edge);
            clv_table_add(&job->arena, &keys, seam_key(edge.ends[0], edge.ends[1]), f);
        }
    }
    job->tally->tested += all.count;
    CLV_EACH (const seam, edge, all)
        if (clv_table_find(&keys, seam_key(edge->ends[1], edge->ends[0])) == CLV_NONE)
            CLV_PUSH(&job->arena, unshared, *edge);
    return unshared;
}

/* The end of `other` that lies within `edge`, where it runs back along it; or NULL. */
static const clv_vec *junction_of(const seam *edge, const seam *other) {
    const clv_vec run = clv_sub(edge->ends[1], edge->ends[0]), way = clv_unit(run);
    double along[2];
    for (uint32_t end = 0; end < 2; end++) {
        const clv_vec offset = clv_sub(other->ends[end], edge->ends[0]);
        along[end] = clv_dot(offset, way);
        if (clv_length(clv_cross(offset, way)) > CLV_WELD / 2) return NULL;
    }
    for (uint32_t end = 0; end < 2 && along[0] > along[1]; end++)
        if (along[end] > CLV_VERIFY_SLACK && along[end] < clv_length(run) - CLV_VERIFY_SLACK)
            return &other->ends[end];
    return NULL;
}

void clv_verify_junctions(clv_inspection *job) {
    const seams edges = list_unshared(job);
    clv_bounds *boxes = CLV_ALLOC(&job->arena, clv_bounds, edges.count);
    for (uint32_t i = 0; boxes && i < edges.count; i++)
        boxes[i] = clv_bounds_padded(clv_bounds_of(edges.at[i].ends, 2), CLV_WELD);
    clv_box_index index;
    if (!boxes || !clv_box_index_build(&job->arena, boxes, edges.count, &index)) return;
    for (uint32_t i = 0; i < edges.count; i++) {
        uint32_t cursor = 0;
        for (uint32_t other = 0; (other = clv_box_index_next(&index, &boxes[i], &cursor)) != CLV_NONE;) {
            const clv_vec *corner =
                edges.at[other].face == edges.at[i].face ? NULL : junction_of(&edges.at[i], &edges.at[other]);
            if (!corner) continue;
            clv_report_fault(job, *corner, NULL,
                             "a corner of face %u makes a T-junction with an edge of face %u",
                             edges.at[other].face, edges.at[i].face);
            break;
        }
    }
}
