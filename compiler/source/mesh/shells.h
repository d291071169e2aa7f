/* Finds which triangles of a soup hang together, and which of those sets enclose a volume. Only
 * positions count: neither the file's vertex numbers nor the way that its triangles face. */
#ifndef CLV_MESH_SHELLS_H
#define CLV_MESH_SHELLS_H

#include "geometry/box_index.h"
#include "source/import/soup.h"
#include "source/mesh/welder.h"

typedef struct {
    uint32_t corners[3]; /* in `points` */
    /* The triangle beyond the edge from each corner, which runs it the other way; else CLV_NONE. */
    uint32_t across[3];
    uint32_t source; /* the soup's triangle that it is, or is part of */
} clv_shell_triangle;

typedef CLV_ARRAY(clv_shell_triangle) clv_shell_triangles;

typedef struct {
    clv_range triangles;
    bool closed;  /* an even number of triangles meet at every edge */
    bool outward; /* closed, and every triangle faces out */
    double area, volume;
    clv_bounds bounds;
} clv_shell;

typedef struct {
    clv_welded_points points;
    clv_shell_triangles triangles; /* none is doubled within a shell */
    CLV_ARRAY(clv_shell) list;
} clv_shells;

/* For a run of the soup's elements. Corners within about `weld` of each other are one point. What
 * no element closes alone, several may close together. */
bool clv_find_shells(clv_arena *arena, const clv_soup *soup, clv_range elements, double weld,
                     clv_shells *shells);

/* Splits triangles where another's corner lies on an edge that has no neighbour. Returns whether it
 * split any. It leaves `across` unset. */
bool clv_mend_junctions(clv_arena *arena, const clv_vec *points, double weld, clv_shell_triangles *triangles);

/* Whether a closed shell holds a point, by the crossings of a ray. */
bool clv_shell_holds(const clv_shells *shells, const clv_shell *shell, clv_vec point);

static inline clv_vec clv_shell_corner(const clv_shells *shells, uint32_t triangle, uint32_t corner) {
    return shells->points.at[shells->triangles.at[triangle].corners[corner]];
}

static inline clv_vec clv_shell_area_vector(const clv_shells *shells, uint32_t triangle) {
    const clv_vec first = clv_shell_corner(shells, triangle, 0);
    return clv_cross(clv_sub(clv_shell_corner(shells, triangle, 1), first),
                     clv_sub(clv_shell_corner(shells, triangle, 2), first));
}

/* The same for an edge whichever way it is run. */
static inline uint64_t clv_edge_key(const clv_shell_triangle *triangle, uint32_t side) {
    const uint64_t from = triangle->corners[side], to = triangle->corners[(side + 1) % 3];
    return from < to ? from << 32 | to : to << 32 | from;
}

/* Of their bounds, by their place in the list. */
bool clv_index_shells(clv_arena *arena, const clv_shells *shells, clv_box_index *index);

#endif
