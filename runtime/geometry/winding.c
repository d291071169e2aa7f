#include "geometry/winding.h"

#include "platform/builtins.h"

#include <string.h>

static size_t size_for(uint32_t points) {
    return sizeof(clv_winding) + points * sizeof(clv_vec);
}

clv_winding *clv_winding_new(clv_arena *arena, uint32_t capacity) {
    clv_winding *winding = clv_alloc(arena, 1, size_for(capacity), _Alignof(clv_winding));
    if (winding) winding->count = 0;
    return winding;
}

const clv_winding *clv_winding_from_floats(clv_arena *arena, const clv_vec3 *points, uint32_t count) {
    clv_winding *winding = clv_winding_new(arena, count);
    for (uint32_t i = 0; winding && i < count; i++) winding->points[winding->count++] = clv_widen(points[i]);
    return winding;
}

const clv_winding *clv_winding_copy(clv_arena *arena, const clv_winding *winding) {
    return winding ? clv_duplicate(arena, winding, size_for(winding->count)) : NULL;
}

const clv_winding *clv_winding_reversed(clv_arena *arena, const clv_winding *winding) {
    clv_winding *reversed = clv_winding_new(arena, winding->count);
    for (uint32_t i = winding->count; reversed && i--;)
        reversed->points[reversed->count++] = winding->points[i];
    return reversed;
}

const clv_winding *clv_winding_across(clv_arena *arena, const clv_plane *plane, const clv_bounds *bounds) {
    clv_winding *square = clv_winding_new(arena, 4);
    if (!square) return NULL;
    const uint32_t w = clv_major_axis(plane->normal), u = (w + 1) % 3, v = (w + 2) % 3;
    const clv_vec n = plane->normal;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t corner = n.at[w] > 0 ? i : 3 - i;
        clv_vec *point = &square->points[square->count++];
        point->at[u] = corner == 1 || corner == 2 ? bounds->max.at[u] : bounds->min.at[u];
        point->at[v] = corner >= 2 ? bounds->max.at[v] : bounds->min.at[v];
        point->at[w] = (plane->dist - n.at[u] * point->at[u] - n.at[v] * point->at[v]) / n.at[w];
    }
    return square;
}

/* The axis of a plane that lies across one, or 3. A float's normal can reach 1 along an axis and still lean.
 */
static uint32_t exact_axis(clv_vec normal) {
    if (!clv_is_axial(normal)) return 3;
    const uint32_t axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
    return fabs(normal.at[axis]) == 1 ? axis : 3;
}

/* Where the next point of a part goes. */
typedef struct {
    clv_vec *next, *end;
} part_writer;

CLV_ALWAYS_INLINE void append(part_writer *part, const clv_vec *point) {
    if (part->next < part->end) *part->next++ = *point;
}

/* Cuts a winding that has points on both sides. `front` may be NULL. */
CLV_ALWAYS_INLINE void cut(const clv_winding *winding, clv_plane plane, double tolerance, clv_winding *front,
                           clv_winding *back, uint32_t capacity) {
    part_writer fore = {0}, aft = {back->points, back->points + capacity};
    if (front) fore = (part_writer){front->points, front->points + capacity};
    const uint32_t axis = exact_axis(plane.normal);
    const clv_vec *last = winding->points + winding->count - 1;
    double height = clv_height(&plane, winding->points[0]);
    for (const clv_vec *point = winding->points; point <= last; point++) {
        const clv_vec *next = point < last ? point + 1 : winding->points;
        const double next_height = clv_height(&plane, *next);
        const bool above = height > tolerance, below = height < -tolerance;
        if (front && !below) append(&fore, point);
        if (!above) append(&aft, point);
        if (above ? next_height < -tolerance : below && next_height > tolerance) {
            clv_vec middle = clv_lerp(*point, *next, height / (height - next_height));
            if (axis < 3) middle.at[axis] = plane.dist * plane.normal.at[axis];
            if (front) append(&fore, &middle);
            append(&aft, &middle);
        }
        height = next_height;
    }
    if (front) front->count = (uint32_t)(fore.next - front->points);
    back->count = (uint32_t)(aft.next - back->points);
}

/* A convex winding gains one point. Rounding can dent a winding, which may then gain more. */
static uint32_t room_for_part(const clv_winding *winding) {
    return winding->count + 2;
}

void clv_winding_split(clv_arena *arena, const clv_winding *winding, const clv_plane *plane, double tolerance,
                       const clv_winding *parts[2]) {
    const clv_interval range = clv_winding_heights(winding, plane);
    if (range.high <= tolerance || range.low >= -tolerance) {
        parts[CLV_FRONT] = range.high <= tolerance ? NULL : winding;
        parts[CLV_BACK] = range.high <= tolerance ? winding : NULL;
        return;
    }
    const uint32_t capacity = room_for_part(winding);
    clv_winding *front = clv_winding_new(arena, capacity), *back = clv_winding_new(arena, capacity);
    if (front && back) cut(winding, *plane, tolerance, front, back, capacity);
    parts[CLV_FRONT] = back ? front : NULL;
    parts[CLV_BACK] = front ? back : NULL;
}

const clv_winding *clv_winding_behind(clv_arena *arena, const clv_winding *winding, const clv_plane *plane,
                                      double tolerance) {
    if (!winding) return NULL;
    const clv_interval range = clv_winding_heights(winding, plane);
    if (range.high <= tolerance) return winding;
    if (range.low >= -tolerance) return NULL;
    clv_winding *back = clv_winding_new(arena, room_for_part(winding));
    if (back) cut(winding, *plane, tolerance, NULL, back, room_for_part(winding));
    return back;
}

/* True where leaving `middle` out moves the outline by next to nothing. */
static bool is_needless(clv_vec before, clv_vec middle, clv_vec after) {
    const double tolerance = CLV_SAME_POINT;
    if (clv_near(before, middle, tolerance)) return true;
    const clv_vec in = clv_sub(middle, before), chord = clv_sub(after, before), offset = clv_cross(in, chord);
    return clv_dot(offset, offset) <= tolerance * tolerance * clv_dot(chord, chord) &&
           clv_dot(in, clv_sub(after, middle)) > 0;
}

static const clv_winding *simplify(clv_winding *winding) {
    for (uint32_t i = 0; i < winding->count && winding->count >= 3;) {
        clv_vec *points = winding->points;
        if (is_needless(points[i ? i - 1 : winding->count - 1], points[i],
                        points[clv_next(i, winding->count)])) {
            memmove(&points[i], &points[i + 1], (--winding->count - i) * sizeof *points);
            if (i) i--;
        } else {
            i++;
        }
    }
    return winding->count >= 3 ? winding : NULL;
}

const clv_winding *clv_winding_simplified(clv_arena *arena, const clv_winding *winding) {
    if (!winding) return NULL;
    clv_winding *copy = clv_duplicate(arena, winding, size_for(winding->count));
    return copy ? simplify(copy) : NULL;
}

/* True where the outline turns left at `middle`, or right by next to nothing. */
static bool stays_convex(clv_vec before, clv_vec middle, clv_vec after, clv_vec normal) {
    const clv_vec turn = clv_cross(clv_sub(middle, before), clv_sub(after, middle));
    return clv_dot(turn, normal) > 0 || is_needless(before, middle, after);
}

/* Joins a and b, where a's edge from point i is b's edge from point j, reversed. */
static const clv_winding *join(clv_arena *arena, const clv_winding *a, uint32_t i, const clv_winding *b,
                               uint32_t j, clv_vec normal) {
    const uint32_t n = a->count, m = b->count;
    if (!stays_convex(a->points[(i + n - 1) % n], a->points[i], b->points[(j + 2) % m], normal) ||
        !stays_convex(b->points[(j + m - 1) % m], b->points[j], a->points[(i + 2) % n], normal))
        return NULL;
    clv_winding *joined = clv_winding_new(arena, n + m - 2);
    if (!joined) return NULL;
    for (uint32_t k = 1; k <= n; k++) joined->points[joined->count++] = a->points[(i + k) % n];
    for (uint32_t k = 2; k < m; k++) joined->points[joined->count++] = b->points[(j + k) % m];
    return simplify(joined);
}

const clv_winding *clv_winding_merged(clv_arena *arena, const clv_winding *a, const clv_winding *b,
                                      clv_vec normal) {
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            if (clv_near(a->points[i], b->points[clv_next(j, b->count)], CLV_SAME_POINT) &&
                clv_near(a->points[clv_next(i, a->count)], b->points[j], CLV_SAME_POINT))
                return join(arena, a, i, b, j, normal);
    return NULL;
}

clv_vec clv_area_vector(const clv_vec *points, uint32_t count) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 2; i < count; i++)
        sum = clv_add(sum, clv_cross(clv_sub(points[i - 1], points[0]), clv_sub(points[i], points[0])));
    return sum;
}

double clv_winding_area(const clv_winding *winding) {
    return clv_length(clv_area_vector(winding->points, winding->count)) / 2;
}

clv_vec clv_winding_centre(const clv_winding *winding) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < winding->count; i++) sum = clv_add(sum, winding->points[i]);
    return clv_scale(sum, 1.0 / winding->count);
}

double clv_winding_width(const clv_winding *winding) {
    double perimeter = 0;
    for (uint32_t i = 0; i < winding->count; i++)
        perimeter += clv_distance(winding->points[clv_next(i, winding->count)], winding->points[i]);
    return perimeter > 0 ? 2 * clv_winding_area(winding) / perimeter : 0;
}
