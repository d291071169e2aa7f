/* Many exporters close a solid with T-junctions: one long edge meets two short ones. */
#include "base/table.h"
#include "geometry/box_index.h"
#include "source/mesh/shells.h"

typedef struct {
    const clv_vec *points;
    double weld;
    clv_indices ends; /* of the lone edges */
    clv_box_index index;
} mender;

/* The end that lies on an edge nearest its middle, or CLV_NONE. */
static uint32_t end_on_edge(const mender *mend, uint32_t from, uint32_t to, uint32_t apex) {
    const clv_vec ends[2] = {mend->points[from], mend->points[to]}, along = clv_sub(ends[1], ends[0]);
    const clv_bounds area = clv_bounds_padded(clv_bounds_of(ends, 2), mend->weld);
    const double length = clv_length(along);
    double least = length / 2 - mend->weld;
    uint32_t best = CLV_NONE;
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&mend->index, &area, &cursor)) != CLV_NONE;) {
        const clv_vec offset = clv_sub(mend->points[mend->ends.at[i]], ends[0]);
        const double off_middle = fabs(clv_dot(offset, along) / length - length / 2);
        if (off_middle >= least || mend->ends.at[i] == apex ||
            clv_length(clv_cross(offset, along)) > mend->weld * length)
            continue;
        least = off_middle;
        best = mend->ends.at[i];
    }
    return best;
}

/* `lone` has a bit for each side that has no neighbour. */
static void add_mended(clv_arena *arena, const mender *mend, clv_shell_triangle whole, uint32_t lone,
                       clv_shell_triangles *out) {
    for (uint32_t side = 0; side < 3; side++) {
        const uint32_t next = (side + 1) % 3, last = (side + 2) % 3;
        const uint32_t middle = lone >> side & 1 ? end_on_edge(mend, whole.corners[side], whole.corners[next],
                                                               whole.corners[last])
                                                 : CLV_NONE;
        if (middle == CLV_NONE) continue;
        clv_shell_triangle first = whole, second = whole;
        first.corners[next] = second.corners[side] = middle;
        add_mended(arena, mend, first, lone & ~(1u << next), out);
        add_mended(arena, mend, second, lone & ~(1u << last), out);
        return;
    }
    CLV_PUSH(arena, *out, whole);
}

/* An edge that an odd number of triangles use is lone, and the first of them gets the bit. */
static void find_lone_edges(clv_arena *scratch, const clv_shell_triangles *triangles, uint8_t *lone,
                            mender *mend) {
    clv_table edges = {0}, listed = {0};
    for (uint32_t side = 0; side < 3 * triangles->count; side++) {
        const uint64_t key = clv_edge_key(&triangles->at[side / 3], side % 3);
        const uint32_t first = clv_table_find(&edges, key), flagged = first == CLV_NONE ? side : first;
        if (first == CLV_NONE) clv_table_add(scratch, &edges, key, side);
        lone[flagged / 3] ^= (uint8_t)(1u << flagged % 3);
    }
    for (uint32_t end = 0; end < 6 * triangles->count; end++) {
        const uint32_t side = end / 2 % 3, point = triangles->at[end / 6].corners[(side + end % 2) % 3];
        if (!(lone[end / 6] >> side & 1) || clv_table_find(&listed, point) != CLV_NONE) continue;
        clv_table_add(scratch, &listed, point, 0);
        CLV_PUSH(scratch, mend->ends, point);
    }
}

bool clv_mend_junctions(clv_arena *arena, const clv_vec *points, double weld,
                        clv_shell_triangles *triangles) {
    if (!triangles->count) return false;
    clv_arena scratch = {0};
    mender mend = {.points = points, .weld = weld};
    clv_shell_triangles mended = {0};
    uint8_t *lone = CLV_ZEROED(&scratch, uint8_t, triangles->count);
    if (lone) find_lone_edges(&scratch, triangles, lone, &mend);
    clv_bounds *places = CLV_ALLOC(&scratch, clv_bounds, mend.ends.count);
    for (uint32_t i = 0; places && i < mend.ends.count; i++)
        places[i] = clv_bounds_of(&points[mend.ends.at[i]], 1);
    if (lone && places && clv_box_index_build(&scratch, places, mend.ends.count, &mend.index))
        for (uint32_t i = 0; i < triangles->count; i++)
            add_mended(arena, &mend, triangles->at[i], lone[i], &mended);
    clv_arena_retire(&scratch, arena);
    if (mended.count <= triangles->count) return false;
    *triangles = mended;
    return true;
}
