#include "clash/parts.h"

#include "geometry/winding.h"
#include "source/mesh/shells.h"

typedef CLV_ARRAY(clv_vec3) corner_list;

typedef struct {
    clv_arena *arena, *scratch;
    double weld;
    clv_shells shells;
} maker;

static void add_corners(const maker *make, const clv_shell *shell, corner_list *corners) {
    if (!CLV_RESERVE(make->arena, *corners, 3 * (size_t)shell->triangles.count)) return;
    for (uint32_t i = 0; i < 3 * shell->triangles.count; i++)
        corners->at[corners->count++] =
            clv_narrow(clv_shell_corner(&make->shells, shell->triangles.first + i / 3, i % 3));
}

/* Follows a rim from one of its points, using up the edges. False unless it is a flat loop. */
static bool add_cap(const maker *make, uint32_t *next_of, uint32_t start, corner_list *caps) {
    CLV_ARRAY(clv_vec) loop = {0};
    uint32_t at = start;
    while (next_of[at] != CLV_NONE && CLV_PUSH(make->scratch, loop, make->shells.points.at[at])) {
        const uint32_t next = next_of[at];
        next_of[at] = CLV_NONE;
        at = next;
    }
    if (at != start || !loop.at) return false;
    const clv_vec normal = clv_unit(clv_area_vector(loop.at, loop.count));
    const clv_interval heights = clv_heights(&(clv_plane){normal, 0}, loop.at, loop.count);
    for (uint32_t i = 2; i < loop.count; i++)
        for (uint32_t corner = 0; corner < 3; corner++)
            CLV_PUSH(make->scratch, *caps, clv_narrow(loop.at[corner ? i + 1 - corner : 0]));
    const clv_bounds bounds = clv_bounds_of(loop.at, loop.count);
    return heights.high - heights.low <= 4 * make->weld + CLV_FLAT_END * clv_length(clv_bounds_size(&bounds));
}

/* Appends the shell and its caps, if they enclose any volume. `next_of` is all CLV_NONE, and is left so. */
static bool add_capped(const maker *make, const clv_shell *shell, uint32_t *next_of, corner_list *corners) {
    const clv_shell_triangle *triangles = make->shells.triangles.at + shell->triangles.first;
    corner_list caps = {0};
    bool is_flat = true;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < 3 * shell->triangles.count; i++) {
            const uint32_t from = triangles[i / 3].corners[i % 3];
            if (triangles[i / 3].across[i % 3] != CLV_NONE) continue;
            if (!pass) is_flat &= next_of[from] == CLV_NONE;
            if (!pass) next_of[from] = triangles[i / 3].corners[(i + 1) % 3];
            if (pass && next_of[from] != CLV_NONE) is_flat &= add_cap(make, next_of, from, &caps);
        }
    }
    if (!is_flat) return false;
    add_corners(make, shell, corners);
    CLV_EACH (const clv_vec3, corner, caps) CLV_PUSH(make->arena, *corners, *corner);
    double volume = 0;
    for (uint32_t i = 0; i + 2 < corners->count; i += 3) {
        const clv_vec3 *at = corners->at + i;
        const clv_vec origin = shell->bounds.min;
        volume += clv_dot(clv_sub(clv_widen(at[0]), origin),
                          clv_cross(clv_sub(clv_widen(at[1]), origin), clv_sub(clv_widen(at[2]), origin))) /
                  6;
    }
    return fabs(volume) > 4 * make->weld * shell->area;
}

static bool is_cavity_of(const maker *make, const clv_shell *inner, const clv_shell *outer) {
    enum { SAMPLES = 16 };
    if (!inner->closed || !outer->closed) return false;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (inner->bounds.min.at[axis] <= outer->bounds.min.at[axis] + make->weld ||
            inner->bounds.max.at[axis] >= outer->bounds.max.at[axis] - make->weld)
            return false;
    for (uint32_t i = 0; i < inner->triangles.count; i += inner->triangles.count / SAMPLES + 1)
        if (!clv_shell_holds(&make->shells, outer,
                             clv_shell_corner(&make->shells, inner->triangles.first + i, i % 3)))
            return false;
    return true;
}

static void add_part(const maker *make, const corner_list *corners, bool solid, clv_parts *parts) {
    if (corners->count)
        CLV_PUSH(make->scratch, *parts,
                 (clv_trimesh_source){corners->at, NULL, corners->count, corners->count / 3, solid});
}

void clv_element_parts(clv_arena *arena, clv_arena *scratch, const clv_soup *soup, uint32_t element,
                       double weld, clv_parts *parts) {
    maker make = {arena, scratch, .weld = weld};
    if (!clv_find_shells(scratch, soup, (clv_range){element, 1}, weld, &make.shells)) return;
    const clv_shell *shells = make.shells.list.at;
    const uint32_t count = make.shells.list.count;
    corner_list *solids = CLV_ZEROED(scratch, corner_list, count), loose = {0};
    uint32_t *next_of = CLV_ALLOC(scratch, uint32_t, make.shells.points.count);
    if (!solids || !next_of) return;
    for (uint32_t i = 0; i < make.shells.points.count; i++) next_of[i] = CLV_NONE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t outermost = i;
        for (uint32_t other = 0; other < count && shells[i].closed; other++)
            if (is_cavity_of(&make, &shells[outermost], &shells[other])) outermost = other;
        if (shells[i].closed) {
            add_corners(&make, &shells[i], &solids[outermost]);
        } else if (!add_capped(&make, &shells[i], next_of, &solids[i])) {
            solids[i].count = 0;
            add_corners(&make, &shells[i], &loose);
        }
    }
    for (uint32_t i = 0; i < count; i++) add_part(&make, &solids[i], true, parts);
    add_part(&make, &loose, false, parts);
}
