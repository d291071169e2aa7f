/* T-junctions: corners that lie within the edges of other faces, where cracks can show. */
#include "base/table.h"
#include "verify/inspection.h"

typedef struct {
    clv_vec ends[2];
    uint32_t face;
} face_edge;

typedef CLV_ARRAY(face_edge) face_edges;

static uint64_t edge_key(clv_vec from, clv_vec to) {
    return clv_hash_bytes((clv_vec3[]){clv_narrow(from), clv_narrow(to)}, 2 * sizeof(clv_vec3));
}

/* The edges that no face runs along the other way. Only there can a crack open. */
static face_edges list_unshared(clv_inspection *job) {
    const clv_level *level = job->level;
    const clv_range faces = level->models.at[job->model].faces;
    face_edges all = {0}, unshared = {0};
    clv_table keys = {0};
    for (uint32_t f = faces.first; f < faces.first + faces.count; f++) {
        const clv_face *face = &level->faces.at[f];
        for (uint32_t i = 0; i < face->corners.count; i++) {
            const face_edge edge = {
                {clv_widen(clv_face_vertex(level, face, i)),
                 clv_widen(clv_face_vertex(level, face, clv_next(i, face->corners.count)))},
                f};
            CLV_PUSH(&job->arena, all, edge);
            clv_table_add(&job->arena, &keys, edge_key(edge.ends[0], edge.ends[1]), f);
        }
    }
    job->tally->tested += all.count;
    CLV_EACH (const face_edge, edge, all)
        if (clv_table_find(&keys, edge_key(edge->ends[1], edge->ends[0])) == CLV_NONE)
            CLV_PUSH(&job->arena, unshared, *edge);
    return unshared;
}

/* The end of `other` that lies within `edge`, where it runs back along it; or NULL. */
static const clv_vec *junction_of(const face_edge *edge, const face_edge *other) {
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

void clv_verify_tjunctions(clv_inspection *job) {
    const face_edges edges = list_unshared(job);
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
