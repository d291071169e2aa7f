#include "tree/faces/tjunctions.h"

#include "base/table.h"
#include "geometry/box_index.h"
#include "support/batches.h"
#include "tree/faces/sewn_outline.h"
#include "tree/faces/subdivide.h"

enum { FACES_PER_TASK = 512 };

/* A vertex that lies on an edge. */
typedef struct {
    double along;
    uint32_t vertex;
} junction;

typedef struct {
    clv_arena scratch;
    const clv_plane *planes;
    clv_surface_mesh *mesh;
    clv_table by_cube;
    clv_box_index index;
} welder;

/* One face, being sewn. */
typedef struct {
    const welder *weld;
    clv_batch *batch;
    clv_indices outline;
    CLV_ARRAY(junction) junctions; /* a stack of those on the edges being followed */
} seam;

static clv_vec position_of(const welder *weld, uint32_t vertex) {
    return clv_widen(weld->mesh->vertices.at[vertex]);
}

/* Unit cubes whose walls avoid the grid, so that most points are near none of them. */
static int64_t cube_of(double coordinate) {
    return (int64_t)(coordinate + (16 * CLV_WORLD_LIMIT + CLV_OFF_GRID_VERTEX));
}

static uint64_t cube_key(int64_t x, int64_t y, int64_t z) {
    return clv_hash_mix(clv_hash_mix(clv_hash_mix(0, (uint64_t)x), (uint64_t)y), (uint64_t)z);
}

static uint32_t find_in_cube(const welder *weld, uint64_t key, clv_vec point) {
    for (uint32_t probe = 0;;) {
        const uint32_t vertex = clv_table_next(&weld->by_cube, key, &probe);
        if (vertex == CLV_NONE || clv_near(position_of(weld, vertex), point, CLV_WELD)) return vertex;
    }
}

static uint32_t vertex_at(welder *weld, clv_vec exact) {
    const clv_vec point = clv_widen(clv_snap_corner(exact));
    for (int64_t x = cube_of(point.x - CLV_WELD); x <= cube_of(point.x + CLV_WELD); x++)
        for (int64_t y = cube_of(point.y - CLV_WELD); y <= cube_of(point.y + CLV_WELD); y++)
            for (int64_t z = cube_of(point.z - CLV_WELD); z <= cube_of(point.z + CLV_WELD); z++) {
                const uint32_t vertex = find_in_cube(weld, cube_key(x, y, z), point);
                if (vertex != CLV_NONE) return vertex;
            }
    const uint32_t vertex = weld->mesh->vertices.count;
    if (CLV_PUSH(&weld->scratch, weld->mesh->vertices, clv_narrow(point)))
        clv_table_add(&weld->scratch, &weld->by_cube,
                      cube_key(cube_of(point.x), cube_of(point.y), cube_of(point.z)), vertex);
    return vertex;
}

/* Appends the vertices that lie within an edge to the junctions, in order from `from`. Returns whether they
 * bend it. It is measured from its lower-numbered end, so that the faces on both sides find the same. */
static bool find_junctions(seam *sew, uint32_t from, uint32_t to) {
    const welder *weld = sew->weld;
    const clv_vec ends[2] = {position_of(weld, from < to ? from : to),
                             position_of(weld, from < to ? to : from)};
    const clv_vec edge = clv_sub(ends[1], ends[0]);
    const double length2 = clv_dot(edge, edge);
    const clv_bounds area = clv_bounds_padded(clv_bounds_of(ends, 2), CLV_WELD);
    const uint32_t first = sew->junctions.count;
    bool bends = false;
    uint32_t cursor = 0;
    for (uint32_t vertex = 0; (vertex = clv_box_index_next(&weld->index, &area, &cursor)) != CLV_NONE;) {
        const clv_vec offset = clv_sub(position_of(weld, vertex), ends[0]), aside = clv_cross(offset, edge);
        const double along = clv_dot(offset, edge);
        if (vertex == from || vertex == to || along <= 0 || along >= length2 ||
            clv_dot(aside, aside) > CLV_WELD * CLV_WELD * length2)
            continue;
        if (!CLV_RESERVE(&sew->batch->scratch, sew->junctions, 1)) break;
        bends |= clv_dot(aside, aside) > CLV_SNAP * CLV_SNAP * length2;
        uint32_t at = sew->junctions.count++;
        for (; at > first && (sew->junctions.at[at - 1].along > along) == (from < to); at--)
            sew->junctions.at[at] = sew->junctions.at[at - 1];
        sew->junctions.at[at] = (junction){along, vertex};
    }
    return bends;
}

/* Iterated snap rounding: an edge that junctions bend comes near other vertices, so its parts are followed in
 * turn. Only shorter ones are, so this ends. */
static void follow_edge(seam *sew, uint32_t from, uint32_t to) {
    const welder *weld = sew->weld;
    const uint32_t first = sew->junctions.count;
    const bool bends = find_junctions(sew, from, to);
    const uint32_t end = sew->junctions.count;
    const double length = bends ? clv_distance(position_of(weld, from), position_of(weld, to)) : 0;
    for (uint32_t i = first; i <= end; i++) {
        const uint32_t next = i < end ? sew->junctions.at[i].vertex : to;
        if (bends && clv_distance(position_of(weld, from), position_of(weld, next)) < length)
            follow_edge(sew, from, next);
        else
            CLV_PUSH(&sew->batch->scratch, sew->outline, from);
        from = next;
    }
    sew->junctions.count = first;
}

static bool index_vertices(welder *weld) {
    const uint32_t count = weld->mesh->vertices.count;
    clv_bounds *points = CLV_ALLOC(&weld->scratch, clv_bounds, count);
    if (weld->scratch.exhausted) return false;
    for (uint32_t i = 0; i < count; i++) points[i] = (clv_bounds){position_of(weld, i), position_of(weld, i)};
    return clv_box_index_build(&weld->scratch, points, count, &weld->index);
}

static void sew_outline(seam sew, const clv_model_face *face, const uint32_t *corners, uint32_t count,
                        bool may_repeat);

/* Trimming makes new edges, which are sewn once more. */
static void add_loop(const seam *sew, const clv_model_face *face, uint32_t *loop, uint32_t count,
                     bool may_repeat) {
    const welder *weld = sew->weld;
    clv_sewn_outline outline = {weld->mesh->vertices.at, weld->planes[face->plane].normal, loop, count};
    const bool trimmed = clv_trim_inverted_tips(&outline);
    if (outline.count < 3) return;
    if (trimmed && may_repeat)
        sew_outline((seam){.weld = weld, .batch = sew->batch}, face, loop, outline.count, false);
    else
        clv_yield_convex_faces(sew->batch, *face, outline);
}

/* Where the two sides of a sliver are sewn together, its outline comes back to a vertex. Each loop is then a
 * face of its own, and one that only doubles back is none. */
static void sew_outline(seam sew, const clv_model_face *face, const uint32_t *corners, uint32_t count,
                        bool may_repeat) {
    for (uint32_t i = 0; i < count; i++) follow_edge(&sew, corners[i], corners[clv_next(i, count)]);
    uint32_t *outline = sew.outline.at, length = 0;
    if (!outline) return;
    for (uint32_t i = 0; i < sew.outline.count; i++) {
        const uint32_t vertex = outline[i];
        uint32_t earlier = 0;
        while (earlier < length && outline[earlier] != vertex) earlier++;
        if (earlier < length) add_loop(&sew, face, outline + earlier, length - earlier, may_repeat);
        outline[earlier] = vertex;
        length = earlier + 1;
    }
    add_loop(&sew, face, outline, length, may_repeat);
}

static void sew_face(const void *user, uint32_t index, clv_batch *batch) {
    const welder *weld = user;
    const clv_model_face *face = &weld->mesh->faces.at[index];
    sew_outline((seam){.weld = weld, .batch = batch}, face, face->corners, face->corner_count, true);
}

bool clv_fix_tjunctions(clv_arena *arena, const clv_plane *planes, clv_surface_mesh *mesh) {
    welder weld = {.planes = planes, .mesh = mesh};
    mesh->vertices.count = mesh->vertices.capacity = 0;
    CLV_EACH (clv_model_face, face, mesh->faces) {
        uint32_t *corners = CLV_ALLOC(&weld.scratch, uint32_t, face->winding->count);
        for (uint32_t i = 0; corners && i < face->winding->count; i++)
            corners[i] = vertex_at(&weld, face->winding->points[i]);
        face->corners = corners;
        face->corner_count = face->winding->count;
    }
    if (index_vertices(&weld)) {
        CLV_COLLECT(arena, mesh->faces, mesh->faces.count, FACES_PER_TASK, sew_face, &weld);
        mesh->vertices.at = clv_duplicate(arena, mesh->vertices.at, mesh->vertices.count * sizeof(clv_vec3));
    }
    clv_arena_retire(&weld.scratch, arena);
    return !arena->exhausted;
}
