#include "formats/quake/edges.h"

#include "base/error.h"
#include "geometry/winding.h"
#include "level/check.h"

bool clv_corners_from_edges(clv_level *level, const clv_quake_data *data, clv_error *error) {
    const clv_edge *edges = data->edges.at;
    const int64_t count = data->edges.count;
    for (uint32_t i = 1; i < count; i++) /* edge 0 matters only where it is used */
        if (edges[i].vertices[0] >= level->vertices.count || edges[i].vertices[1] >= level->vertices.count)
            return clv_report_damage(level, "edge", i, "names a vertex that is not there", error);
    const uint32_t corner_count = data->surfedges.count;
    uint32_t *corners = CLV_ALLOC(&level->arena, uint32_t, corner_count);
    if (!corners) return CLV_OUT_OF_MEMORY(error, level->name);
    for (uint32_t i = 0; i < corner_count; i++) {
        const int64_t surfedge = data->surfedges.at[i], edge = surfedge < 0 ? -surfedge : surfedge;
        if (edge >= count)
            return clv_report_damage(level, "face edge", i, "names an edge that is not there", error);
        corners[i] = edges[edge].vertices[surfedge < 0];
    }
    level->corners = (clv_indices){corners, corner_count, corner_count};
    return true;
}

/* The edges that start at each vertex and have only one face yet, as lists that end at edge 0. */
typedef struct {
    uint32_t *first; /* of each vertex */
    uint32_t *next;  /* of each edge */
} open_edges;

/* Two faces share an edge by running it opposite ways. Software renderers allow no third. Of several open
 * edges, the oldest is taken. */
static int32_t surfedge_between(clv_arena *arena, clv_quake_data *data, open_edges open, uint32_t from,
                                uint32_t to) {
    uint32_t *oldest = NULL;
    for (uint32_t *link = &open.first[to]; *link; link = &open.next[*link])
        if (data->edges.at[*link].vertices[1] == from) oldest = link;
    if (oldest) {
        const uint32_t edge = *oldest;
        *oldest = open.next[edge];
        return -(int32_t)edge;
    }
    const uint32_t edge = data->edges.count;
    if (!CLV_PUSH(arena, data->edges, (clv_edge){{from, to}})) return 0;
    open.next[edge] = open.first[from];
    open.first[from] = edge;
    return (int32_t)edge;
}

bool clv_edges_from_corners(clv_level *level, clv_quake_data *data) {
    clv_arena *arena = &level->arena, scratch = {0};
    const uint32_t corners = level->corners.count;
    const open_edges open = {CLV_ZEROED(&scratch, uint32_t, level->vertices.count),
                             CLV_ALLOC(&scratch, uint32_t, (size_t)corners + 1)};
    data->surfedges.at = CLV_ZEROED(arena, int32_t, corners);
    /* Most edges are shared. */
    if (open.first && open.next && data->surfedges.at &&
        CLV_RESERVE(arena, data->edges, 1 + corners / 2 + corners / 8)) {
        data->surfedges.count = corners;
        data->edges.at[data->edges.count++] = (clv_edge){{0, 0}}; /* unused, because it has no negative */
        CLV_EACH (const clv_face, face, level->faces) {
            const uint32_t first = face->corners.first, count = face->corners.count,
                           *vertices = level->corners.at + first;
            for (uint32_t i = 0; i < count; i++)
                data->surfedges.at[first + i] =
                    surfedge_between(arena, data, open, vertices[i], vertices[clv_next(i, count)]);
        }
    }
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}
