#include "clash/parts.h"

#include "source/mesh/flats.h"

typedef CLV_ARRAY(clv_vec3) corner_list;

typedef struct {
    clv_arena *arena, *scratch;
    double weld;
    clv_shells shells;
    clv_box_index index; /* of the shells */
} part_maker;

static void add_corners(const part_maker *make, const clv_shell *shell, corner_list *corners) {
    if (!CLV_RESERVE(make->arena, *corners, 3 * (size_t)shell->triangles.count) || !corners->at) return;
    for (uint32_t i = 0; i < 3 * shell->triangles.count; i++)
        corners->at[corners->count++] =
            clv_narrow(clv_shell_corner(&make->shells, shell->triangles.first + i / 3, i % 3));
}

/* Fans triangles over a hole. False where it is neither flat nor small beside its shell. */
static bool add_cap(const part_maker *make, const clv_shell *shell, const clv_winding *rim,
                    corner_list *caps) {
    double area = 0;
    for (uint32_t i = 2; i < rim->count; i++) {
        const clv_vec corners[3] = {rim->points[0], rim->points[i], rim->points[i - 1]};
        area += clv_length(clv_area_vector(corners, 3)) / 2;
        for (uint32_t j = 0; j < 3; j++) CLV_PUSH(make->scratch, *caps, clv_narrow(corners[j]));
    }
    const clv_vec normal = clv_unit(clv_area_vector(rim->points, rim->count));
    const clv_interval heights = clv_winding_heights(rim, &(clv_plane){normal, 0});
    const clv_bounds bounds = clv_winding_bounds(rim);
    const bool is_small = area < shell->area / 10;
    const double flatness = 4 * make->weld + CLV_FLAT_END * clv_length(clv_bounds_size(&bounds));
    return is_small || heights.high - heights.low <= flatness;
}

/* Appends the shell and its caps, if they enclose any volume. */
static bool add_capped(const part_maker *make, const clv_shell *shell, corner_list *corners) {
    const clv_region whole = {&make->shells, shell->triangles.first,
                              .traced = CLV_ZEROED(make->scratch, uint8_t, shell->triangles.count)};
    corner_list caps = {0};
    for (uint32_t i = 0; whole.traced && i < 3 * shell->triangles.count; i++) {
        const clv_winding *rim = clv_trace_rim(make->scratch, &whole, whole.first + i / 3, i % 3);
        if (rim && !add_cap(make, shell, rim, &caps)) return false;
    }
    add_corners(make, shell, corners);
    CLV_EACH (const clv_vec3, corner, caps) CLV_PUSH(make->arena, *corners, *corner);
    double volume = 0; /* signed, of the tetrahedra from a corner to each triangle */
    for (uint32_t i = 0; i + 2 < corners->count; i += 3) {
        const clv_vec3 *at = corners->at + i;
        const clv_vec origin = shell->bounds.min;
        volume += clv_dot(clv_sub(clv_widen(at[0]), origin),
                          clv_cross(clv_sub(clv_widen(at[1]), origin), clv_sub(clv_widen(at[2]), origin))) /
                  6;
    }
    return fabs(volume) > 4 * make->weld * shell->area;
}

static bool is_cavity_of(const part_maker *make, const clv_shell *inner, const clv_shell *outer) {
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

/* The shell itself, unless it is a cavity in another. */
static uint32_t outermost_around(const part_maker *make, uint32_t inner) {
    const clv_shell *shells = make->shells.list.at;
    const clv_bounds corner = {shells[inner].bounds.min, shells[inner].bounds.min};
    uint32_t outermost = inner, cursor = 0;
    for (uint32_t other = 0; (other = clv_box_index_next(&make->index, &corner, &cursor)) != CLV_NONE;)
        if (is_cavity_of(make, &shells[outermost], &shells[other])) outermost = other;
    return outermost;
}

static void add_part(const part_maker *make, const corner_list *corners, bool solid, clv_parts *parts) {
    if (corners->count)
        CLV_PUSH(make->scratch, *parts,
                 (clv_trimesh_source){corners->at, NULL, corners->count, corners->count / 3, solid});
}

void clv_element_parts(clv_arena *arena, clv_arena *scratch, const clv_soup *soup, uint32_t element,
                       double weld, clv_parts *parts) {
    part_maker make = {arena, scratch, .weld = weld};
    if (!clv_find_shells(scratch, soup, (clv_range){element, 1}, weld, &make.shells)) return;
    const clv_shell *shells = make.shells.list.at;
    const uint32_t count = make.shells.list.count;
    corner_list *solids = CLV_ZEROED(scratch, corner_list, count), loose = {0};
    if (!solids || !clv_index_shells(scratch, &make.shells, &make.index)) return;
    for (uint32_t i = 0; i < count; i++) {
        if (shells[i].closed) {
            add_corners(&make, &shells[i], &solids[outermost_around(&make, i)]);
        } else if (!add_capped(&make, &shells[i], &solids[i])) {
            solids[i].count = 0;
            add_corners(&make, &shells[i], &loose);
        }
    }
    for (uint32_t i = 0; i < count; i++) add_part(&make, &solids[i], true, parts);
    add_part(&make, &loose, false, parts);
}
