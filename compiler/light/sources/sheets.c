#include "light/sources/sheets.h"

#include "light/setup/dice.h"

/* A notch is sought this far outside an edge, and this far before and after its end. */
#define NOTCH_DEPTH 0.25
#define NOTCH_LENGTH 2.0

static bool holds_point(const clv_winding *polygon, clv_vec normal, clv_vec point) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        const clv_plane wall = clv_edge_wall(polygon, i, normal);
        if (clv_height(&wall, point) > CLV_DENT) return false;
    }
    return true;
}

static bool holds_a_corner(const clv_winding *polygon, clv_vec normal, const clv_winding *other) {
    for (uint32_t i = 0; i < other->count; i++)
        if (holds_point(polygon, normal, other->points[i])) return true;
    return false;
}

static bool continues(const clv_lit_faces *lit_faces, clv_shred a, clv_shred b) {
    const clv_lit_face *one = &lit_faces->at[a.face], *other = &lit_faces->at[b.face];
    const clv_vec normal = one->plane.normal;
    return one->rules == other->rules && clv_near(normal, other->plane.normal, CLV_PARALLEL_SINE) &&
           fabs(clv_height(&one->plane, b.outline->points[0])) < CLV_DENT &&
           (holds_a_corner(a.outline, normal, b.outline) || holds_a_corner(b.outline, normal, a.outline));
}

void clv_join_sheets(clv_arena *arena, const clv_lit_faces *lit_faces, clv_sheet shreds, clv_sheets *sheets) {
    if (shreds.count == 1) CLV_PUSH(arena, *sheets, shreds);
    if (shreds.count <= 1) return;
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, shreds.count);
    bool *taken = CLV_ZEROED(arena, bool, shreds.count);
    uint32_t *order = CLV_ALLOC(arena, uint32_t, shreds.count);
    clv_shred *sorted = CLV_ALLOC(arena, clv_shred, shreds.count);
    if (arena->exhausted) return;
    for (uint32_t i = 0; i < shreds.count; i++)
        boxes[i] = clv_bounds_padded(clv_winding_bounds(shreds.at[i].outline), CLV_DENT);
    clv_box_index index;
    if (!clv_box_index_build(arena, boxes, shreds.count, &index)) return;
    for (uint32_t seed = 0, found = 0; seed < shreds.count; seed++) {
        if (taken[seed]) continue;
        const uint32_t first = found;
        taken[order[found++] = seed] = true;
        for (uint32_t at = first; at < found; at++) {
            sorted[at] = shreds.at[order[at]];
            for (uint32_t cursor = 0, i = 0;
                 (i = clv_box_index_next(&index, &boxes[order[at]], &cursor)) != CLV_NONE;)
                if (!taken[i] && continues(lit_faces, sorted[at], shreds.at[i]))
                    taken[order[found++] = i] = true;
        }
        CLV_PUSH(arena, *sheets, (clv_sheet){.at = sorted + first, .count = found - first});
    }
}

void clv_dice_sheet(clv_arena *arena, const clv_lit_faces *lit_faces, clv_sheet sheet, double size,
                    clv_sheets *cells) {
    if (!sheet.count || arena->exhausted) return;
    clv_bounds bounds = clv_no_bounds();
    CLV_EACH (const clv_shred, shred, sheet) clv_bounds_join(&bounds, clv_winding_bounds(shred->outline));
    clv_plane cut;
    if (!clv_find_cut(&bounds, size, true, &cut)) {
        clv_join_sheets(arena, lit_faces, sheet, cells);
        return;
    }
    clv_sheet sides[2] = {0};
    CLV_EACH (const clv_shred, shred, sheet) {
        const clv_winding *parts[2];
        clv_winding_split(arena, shred->outline, &cut, CLV_TOUCHING, parts);
        for (uint32_t side = 0; side < 2; side++)
            if (parts[side]) CLV_PUSH(arena, sides[side], (clv_shred){parts[side], shred->face});
    }
    for (uint32_t side = 0; side < 2; side++) clv_dice_sheet(arena, lit_faces, sides[side], size, cells);
}

double clv_sheet_area(clv_sheet sheet) {
    double area = 0;
    CLV_EACH (const clv_shred, shred, sheet) area += clv_winding_area(shred->outline);
    return area;
}

double clv_sheet_extent(clv_sheet sheet, clv_vec way) {
    clv_interval all = {INFINITY, -INFINITY};
    CLV_EACH (const clv_shred, shred, sheet) {
        const clv_interval own = clv_winding_heights(shred->outline, &(clv_plane){way, 0});
        all = (clv_interval){clv_min(all.low, own.low), clv_max(all.high, own.high)};
    }
    return all.high - all.low;
}

static bool covers(clv_sheet sheet, clv_vec normal, clv_vec point) {
    CLV_EACH (const clv_shred, shred, sheet)
        if (holds_point(shred->outline, normal, point)) return true;
    return false;
}

/* At a notch the outline comes along an edge of one shred, and that edge's line runs on into the sheet. */
uint32_t clv_sheet_notches(clv_sheet sheet, clv_vec normal) {
    uint32_t notches = 0;
    CLV_EACH (const clv_shred, shred, sheet) {
        const clv_winding *polygon = shred->outline;
        for (uint32_t i = 0; sheet.count > 1 && i < polygon->count; i++) {
            const clv_vec end = polygon->points[clv_next(i, polygon->count)],
                          way = clv_unit(clv_sub(end, polygon->points[i])),
                          outside = clv_along(end, clv_cross(way, normal), NOTCH_DEPTH);
            notches += !covers(sheet, normal, clv_along(outside, way, -NOTCH_LENGTH)) &&
                       covers(sheet, normal, clv_along(outside, way, NOTCH_LENGTH));
        }
    }
    return notches;
}

static clv_vec centre_of_area(clv_sheet sheet) {
    const clv_vec origin = sheet.at->outline->points[0];
    clv_vec sum = clv_xyz(0, 0, 0);
    double total = 0;
    CLV_EACH (const clv_shred, shred, sheet) {
        const clv_vec *points = shred->outline->points;
        for (uint32_t i = 2; i < shred->outline->count; i++) {
            const clv_vec one = clv_sub(points[i - 1], *points), other = clv_sub(points[i], *points);
            const double area = clv_length(clv_cross(one, other));
            sum = clv_along(sum, clv_along(clv_sub(*points, origin), clv_add(one, other), 1.0 / 3), area);
            total += area;
        }
    }
    return total > 0 ? clv_along(origin, sum, 1 / total) : origin;
}

static clv_vec nearest_on_edge(clv_vec from, clv_vec to, clv_vec point) {
    const clv_vec way = clv_sub(to, from);
    const double along = clv_dot(clv_sub(point, from), way);
    return along > 0 ? clv_along(from, way, clv_min(along / clv_dot(way, way), 1)) : from;
}

clv_vec clv_sheet_middle(clv_sheet sheet, clv_vec normal) {
    const clv_vec centre = centre_of_area(sheet);
    clv_vec best = sheet.at->outline->points[0];
    CLV_EACH (const clv_shred, shred, sheet) {
        const clv_winding *polygon = shred->outline;
        if (holds_point(polygon, normal, centre)) return centre;
        for (uint32_t i = 0; i < polygon->count; i++) {
            const clv_vec point =
                nearest_on_edge(polygon->points[i], polygon->points[clv_next(i, polygon->count)], centre);
            if (clv_distance(point, centre) < clv_distance(best, centre)) best = point;
        }
    }
    return best;
}
