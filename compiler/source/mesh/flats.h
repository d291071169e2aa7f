/* Merges a shell's triangles into flats: the largest pieces that have one plane, element, material,
 * texture mapping and field of normals. Each is then cut into few convex polygons, whatever its tessellation
 * was. */
#ifndef CLV_MESH_FLATS_H
#define CLV_MESH_FLATS_H

#include "scene/scene.h"
#include "source/mesh/fill_outlines.h"
#include "source/mesh/shells.h"

typedef struct {
    clv_plane plane;
    clv_plane uv[2]; /* a point's heights over these are its place in the picture, if there is one */
    const clv_normal_field *normals; /* NULL where they are the plane's */
    bool is_back;                    /* the plane faces against the file's triangles */
    uint32_t material, element;
    double area;
    clv_range polygons;
} clv_flat;

typedef struct {
    CLV_ARRAY(clv_flat) list;
    clv_windings polygons;
} clv_flats;

bool clv_find_flats(clv_arena *arena, const clv_soup *soup, const clv_shells *shells, const clv_shell *shell,
                    clv_flats *flats);

/* Some of a shell's triangles. The arrays start at its first. */
typedef struct {
    const clv_shells *shells;
    uint32_t first;
    const uint32_t *labels; /* a rim runs between different ones; NULL for the whole shell */
    uint8_t *traced;        /* a bit for each side that is in a rim found so far */
} clv_region;

/* The rim that runs along a triangle's side; NULL where that is no rim, or one traced before. */
const clv_winding *clv_trace_rim(clv_arena *arena, const clv_region *region, uint32_t triangle,
                                 uint32_t side);

#endif
