/* How far a picked lamp shines. Shadows do not count. */
#include "walk/draw/frame.h"

#define LONGEST_BEAM 512.0 /* of a spot that has no end */

enum { CIRCLE_SIDES = 64, CONE_LINES = 8 };

/* The corners of a circle, with the first again at the end. */
static void make_circle(clv_vec middle, clv_vec normal, double radius, clv_vec points[CIRCLE_SIDES + 1]) {
    const clv_vec u = clv_unit(clv_cross(normal, clv_axis((clv_major_axis(normal) + 1) % 3))),
                  v = clv_cross(normal, u);
    for (uint32_t i = 0; i <= CIRCLE_SIDES; i++) {
        const clv_sincos turn = clv_sincos_of(360.0 * i / CIRCLE_SIDES);
        points[i] = clv_along(clv_along(middle, u, radius * turn.cosine), v, radius * turn.sine);
    }
}

/* ---- in the air ---- */

/* Faint through walls. */
static void sketch_thread(session *walk, clv_vec from, clv_vec to, colour paint) {
    sketch_line(&walk->pen, SKETCH_DECAL, from, to, with_alpha(paint, 150));
    sketch_line(&walk->pen, SKETCH_XRAY, from, to, with_alpha(paint, 50));
}

static void sketch_ball(session *walk, clv_vec origin, double reach, colour paint) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        clv_vec points[CIRCLE_SIDES + 1];
        make_circle(origin, clv_axis(axis), reach, points);
        for (uint32_t i = 0; i < CIRCLE_SIDES; i++) sketch_thread(walk, points[i], points[i + 1], paint);
    }
}

static void sketch_cone(session *walk, const clv_lamp_info *lamp, double reach, colour paint) {
    const clv_sincos half = clv_sincos_of(lamp->cone / 2);
    const clv_vec origin = clv_widen(lamp->origin), aim = clv_widen(lamp->aim);
    clv_vec points[CIRCLE_SIDES + 1];
    make_circle(clv_along(origin, aim, reach * half.cosine), aim, reach * half.sine, points);
    for (uint32_t i = 0; i < CIRCLE_SIDES; i++) {
        sketch_thread(walk, points[i], points[i + 1], paint);
        if (i % (CIRCLE_SIDES / CONE_LINES) == 0) sketch_thread(walk, origin, points[i], paint);
    }
}

/* ---- on the faces, since indoors most of a ball is behind walls ---- */

/* The part of a line in a face's plane that is within the face. */
static void sketch_within(session *walk, const clv_winding *face, clv_vec normal, clv_vec from, clv_vec to,
                          colour paint) {
    clv_interval kept = {0, 1};
    for (uint32_t i = 0; i < face->count; i++) {
        const clv_vec corner = face->points[i],
                      inward = clv_cross(normal, clv_sub(face->points[clv_next(i, face->count)], corner));
        const double start = clv_dot(inward, clv_sub(from, corner)),
                     end = clv_dot(inward, clv_sub(to, corner));
        if (start < 0 && end < 0) return;
        if (start < 0) kept.low = clv_max(kept.low, start / (start - end));
        if (end < 0) kept.high = clv_min(kept.high, start / (start - end));
    }
    if (kept.low < kept.high)
        sketch_line(&walk->pen, SKETCH_DECAL, clv_lerp(from, to, kept.low), clv_lerp(from, to, kept.high),
                    paint);
}

static void sketch_ball_on(session *walk, const clv_winding *face, const clv_lamp_info *lamp, double reach,
                           colour paint) {
    const clv_vec origin = clv_widen(lamp->origin),
                  normal = clv_unit(clv_area_vector(face->points, face->count));
    const double height = clv_dot(normal, clv_sub(origin, face->points[0]));
    double farthest = 0;
    for (uint32_t i = 0; i < face->count; i++)
        farthest = clv_max(farthest, clv_distance(face->points[i], origin));
    const clv_bounds bounds = clv_winding_bounds(face);
    if (height <= 0 || height >= reach || farthest <= reach ||
        farthest - clv_length(clv_bounds_size(&bounds)) > reach)
        return;
    const double least_cosine = clv_sincos_of(lamp->cone / 2).cosine;
    clv_vec points[CIRCLE_SIDES + 1];
    make_circle(clv_along(origin, normal, -height), normal, sqrt(reach * reach - height * height), points);
    for (uint32_t i = 0; i < CIRCLE_SIDES; i++)
        if (clv_dot(clv_sub(points[i], origin), clv_widen(lamp->aim)) >= reach * least_cosine)
            sketch_within(walk, face, normal, points[i], points[i + 1], paint);
}

static void sketch_reach(session *walk, const clv_lamp_info *lamp, double reach, colour paint) {
    if (reach <= 0) return;
    if (lamp->is_spot) sketch_cone(walk, lamp, isinf(reach) ? LONGEST_BEAM : reach, paint);
    if (isinf(reach)) return;
    if (!lamp->is_spot) sketch_ball(walk, clv_widen(lamp->origin), reach, paint);
    const clv_mark mark = clv_arena_mark(&walk->scratch);
    for (uint32_t i = 0; i < walk->last.face_count; i++, clv_arena_rewind(&walk->scratch, mark)) {
        const clv_winding *face = world_face(&walk->place, &walk->scratch, walk->last.faces[i]);
        if (face && face->count) sketch_ball_on(walk, face, lamp, reach, paint);
    }
}

void sketch_lamp_reach(session *walk, const clv_lamp_info *lamp) {
    sketch_reach(walk, lamp, lamp->reach, ORANGE);
    sketch_reach(walk, lamp, lamp->bright_reach, WHITE);
}
