#include "tree/faces/tjunctions.h"

#include "base/table.h"
#include "geometry/box_index.h"
#include "support/batches.h"
#include "tree/faces/subdivide.h"

#include <string.h>

/* Engines fail on a liquid face with more. */
enum { MAX_CORNERS = 60 };
enum { FACES_PER_TASK = 512 };

/* A vertex that lies on an edge. */
typedef struct {
    double along;
    uint32_t vertex;
} junction;

typedef struct {
    clv_arena scratch;
    clv_surface_mesh *mesh;
    clv_table by_cube;
    clv_box_index index;
} welder;

/* One face, being sewn. */
typedef struct {
    const welder *weld;
    clv_batch *batch;
    clv_indices outline;
    CLV_ARRAY(junction) junctions; /* on the edge being followed, in order */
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

/* An outline that doubles back, as a sliver's does once it is sewn, loses that spike. */
static void extend_outline(seam *sew, uint32_t vertex) {
    clv_indices *outline = &sew->outline;
    if (outline->count >= 1 && outline->at[outline->count - 1] == vertex) return;
    if (outline->count >= 2 && outline->at[outline->count - 2] == vertex)
        outline->count--;
    else
        CLV_PUSH(&sew->batch->scratch, *outline, vertex);
}

/* Does the same where the outline's end meets its start. Returns what is left. */
static clv_range close_outline(const clv_indices *outline) {
    uint32_t first = 0, end = outline->count;
    while (end - first >= 3) {
        const uint32_t *at = outline->at;
        if (at[first] == at[end - 1] || at[first] == at[end - 2])
            end--;
        else if (at[first + 1] == at[end - 1])
            first++;
        else
            break;
    }
    return (clv_range){first, end - first};
}

/* Measured from the lower-numbered end, so that the faces on both sides find the same vertices. */
static void follow_edge(seam *sew, uint32_t from, uint32_t to) {
    const welder *weld = sew->weld;
    const clv_vec ends[2] = {position_of(weld, from < to ? from : to),
                             position_of(weld, from < to ? to : from)};
    const clv_vec edge = clv_sub(ends[1], ends[0]);
    const double length2 = clv_dot(edge, edge);
    const clv_bounds area = clv_bounds_padded(clv_bounds_of(ends, 2), CLV_WELD);
    sew->junctions.count = 0;
    uint32_t cursor = 0;
    for (uint32_t vertex = 0; (vertex = clv_box_index_next(&weld->index, &area, &cursor)) != CLV_NONE;) {
        const clv_vec offset = clv_sub(position_of(weld, vertex), ends[0]), aside = clv_cross(offset, edge);
        const double along = clv_dot(offset, edge);
        if (vertex == from || vertex == to || along <= 0 || along >= length2 ||
            clv_dot(aside, aside) > CLV_WELD * CLV_WELD * length2)
            continue;
        if (!CLV_RESERVE(&sew->batch->scratch, sew->junctions, 1)) break;
        uint32_t at = sew->junctions.count++;
        for (; at && sew->junctions.at[at - 1].along > along; at--)
            sew->junctions.at[at] = sew->junctions.at[at - 1];
        sew->junctions.at[at] = (junction){along, vertex};
    }
    extend_outline(sew, from);
    for (uint32_t i = 0; i < sew->junctions.count; i++)
        extend_outline(sew, sew->junctions.at[from < to ? i : sew->junctions.count - 1 - i].vertex);
}

/* Twice the area of the `count` corners from `first` on, around an outline of `total`. */
static double area_of_run(const welder *weld, const uint32_t *outline, uint32_t total, uint32_t first,
                          uint32_t count) {
    const clv_vec start = position_of(weld, outline[first % total]);
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 2; i < count; i++)
        sum = clv_add(sum, clv_cross(clv_sub(position_of(weld, outline[(first + i - 1) % total]), start),
                                     clv_sub(position_of(weld, outline[(first + i) % total]), start)));
    return clv_length(sum);
}

/* An outline with too many corners is halved along the chord that shares its area most evenly. */
static void add_sewn(const seam *sew, clv_model_face face, const uint32_t *outline, uint32_t count) {
    const welder *weld = sew->weld;
    if (count <= MAX_CORNERS) {
        face.corners = clv_duplicate(&sew->batch->arena, outline, count * sizeof *outline);
        face.corner_count = count;
        CLV_YIELD(sew->batch, face);
        return;
    }
    const uint32_t half = count / 2;
    uint32_t best = 0;
    double most = -1;
    for (uint32_t first = 0; first < count; first++) {
        const double lesser = clv_min(area_of_run(weld, outline, count, first, half + 1),
                                      area_of_run(weld, outline, count, first + half, count - half + 1));
        if (lesser <= most) continue;
        most = lesser;
        best = first;
    }
    uint32_t *turned = CLV_ALLOC(&sew->batch->scratch, uint32_t, (size_t)count + 1);
    if (!turned) return;
    for (uint32_t i = 0; i <= count; i++) turned[i] = outline[(best + i) % count];
    add_sewn(sew, face, turned, half + 1);
    add_sewn(sew, face, turned + half, count - half + 1);
}

static bool index_vertices(welder *weld) {
    const uint32_t count = weld->mesh->vertices.count;
    clv_bounds *points = CLV_ALLOC(&weld->scratch, clv_bounds, count);
    if (weld->scratch.exhausted) return false;
    for (uint32_t i = 0; i < count; i++) points[i] = (clv_bounds){position_of(weld, i), position_of(weld, i)};
    return clv_box_index_build(&weld->scratch, points, count, &weld->index);
}

static void sew_face(const void *user, uint32_t index, clv_batch *batch) {
    seam sew = {.weld = user, .batch = batch};
    const clv_model_face *face = &sew.weld->mesh->faces.at[index];
    for (uint32_t i = 0; i < face->corner_count; i++)
        follow_edge(&sew, face->corners[i], face->corners[clv_next(i, face->corner_count)]);
    const clv_range closed = close_outline(&sew.outline);
    if (closed.count >= 3) add_sewn(&sew, *face, sew.outline.at + closed.first, closed.count);
}

bool clv_fix_tjunctions(clv_arena *arena, clv_surface_mesh *mesh) {
    welder weld = {.mesh = mesh};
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
