/* What is drawn in the level to show how it works. */
#include "walk/draw/frame.h"

#include "base/bits.h"
#include "walk/session/faults.h"

#define HULL_REACH 1500.0 /* from the eye, of the hull's polygons that are shown */
#define FRUSTUM_LENGTH 96.0
#define CROSS_ARM 12.0
#define GOLDEN_ANGLE 2.39996 /* radians */

static void sketch_wireframe(session *walk) {
    const frame_record *last = &walk->last;
    for (uint32_t i = 0; i < last->face_count; i++) {
        const clv_winding *face = world_face(&walk->place, &walk->scratch, last->faces[i]);
        const colour paint = walk->place.face_models[last->faces[i]] ? YELLOW : WHITE;
        sketch_winding(&walk->pen, SKETCH_DECAL, face, NO_COLOUR, with_alpha(paint, 190));
        sketch_winding(&walk->pen, SKETCH_XRAY, face, NO_COLOUR, with_alpha(paint, 40));
    }
}

/* Overdraw alone is one flat colour, which gives no sense of place. */
static void sketch_faint_edges(session *walk) {
    for (uint32_t i = 0; i < walk->last.face_count; i++)
        sketch_winding(&walk->pen, SKETCH_DECAL,
                       world_face(&walk->place, &walk->scratch, walk->last.faces[i]), NO_COLOUR,
                       (colour){255, 96, 0, 60});
}

/* Neighbours have close numbers, and steps of the golden angle keep their hues apart. */
static colour colour_of_leaf(uint32_t leaf) {
    uint8_t channels[3];
    for (uint32_t i = 0; i < 3; i++)
        channels[i] = (uint8_t)(140 + 110 * cos(leaf * GOLDEN_ANGLE + i * 2 * M_PI / 3));
    return (colour){channels[0], channels[1], channels[2], 150};
}

static void sketch_leaf_piece(void *pen, const clv_winding *piece, uint32_t leaf) {
    if (leaf) sketch_winding(pen, SKETCH_DECAL, piece, colour_of_leaf(leaf), (colour){0, 0, 0, 110});
}

static void sketch_own_leaf(session *walk) {
    clv_polyhedron shape;
    if (!clv_leaf_shape_at(&walk->scratch, walk->place.level, walk->last.culler.eye, &shape)) return;
    for (uint32_t i = 0; i < shape.cell.plane_count; i++)
        sketch_winding(&walk->pen, SKETCH_XRAY, shape.sides[i], NO_COLOUR, YELLOW);
}

/* Each part of a face takes the colour of the leaf in front of it. */
static void sketch_leaves(session *walk) {
    const clv_level *level = walk->place.level;
    for (uint32_t i = 0; i < walk->last.face_count; i++) {
        const clv_mark mark = clv_arena_mark(&walk->scratch);
        const clv_winding *face = world_face(&walk->place, &walk->scratch, walk->last.faces[i]);
        if (face) clv_cut_by_leaves(&walk->scratch, level, face, sketch_leaf_piece, &walk->pen);
        clv_arena_rewind(&walk->scratch, mark);
    }
}

/* Those of the leaves that were drawn, with the ways out of the eye's own picked out. */
static void sketch_portals(session *walk) {
    const clv_level *level = walk->place.level;
    uint64_t *drawn = CLV_ZEROED(&walk->scratch, uint64_t, walk->place.counts.leaves / 64 + 1);
    if (!drawn) return;
    for (uint32_t i = 0; i < walk->last.visible.leaf_count; i++) {
        const uint32_t side = clv_portal_side(level, walk->last.visible.leaves[i]);
        if (side != CLV_NONE) clv_set_bit(drawn, side);
    }
    const uint32_t own = clv_portal_side(level, clv_level_leaf_at(level, walk->last.culler.eye));
    const clv_outlines *portals = world_shapes(&walk->place, 0);
    CLV_EACH (const clv_outline, portal, *portals) {
        bool shows = false;
        for (uint32_t i = 0; i < 2; i++)
            shows |= portal->sides[i] < walk->place.counts.leaves && clv_has_bit(drawn, portal->sides[i]);
        if (portal->sides[0] == own || portal->sides[1] == own)
            sketch_winding(&walk->pen, SKETCH_DECAL, portal->winding, with_alpha(YELLOW, 36), YELLOW);
        else if (shows)
            sketch_winding(&walk->pen, SKETCH_DECAL, portal->winding, with_alpha(BLUE, 7),
                           with_alpha(BLUE, 200));
    }
}

/* Green while it is open, and red while a door shuts it. */
static void sketch_area_portals(session *walk) {
    const clv_areas *areas = clv_view_areas(walk->place.view);
    for (uint32_t i = 0; i < walk->place.counts.area_portals; i++) {
        const clv_bounds box = clv_widen_box(clv_level_area_portal(walk->place.level, i).bounds);
        sketch_box(&walk->pen, SKETCH_XRAY, box, NO_COLOUR, clv_areas_is_open(areas, i) ? GREEN : RED);
    }
}

/* A column of light stands in for each. */
static void sketch_pads(session *walk) {
    CLV_EACH (const clv_vec3, pad, walk->place.pads) {
        const clv_bounds column =
            clv_bounds_moved((clv_bounds){clv_xyz(-24, -24, -24), clv_xyz(24, 24, 40)}, clv_widen(*pad));
        if (clv_view_sees_box(walk->place.view, clv_narrow_bounds(column)))
            sketch_box(&walk->pen, SKETCH_DECAL, column, with_alpha(YELLOW, 40), YELLOW);
    }
}

/* The player's origin stays on the open side of a hull's polygons. */
static void sketch_hull(session *walk, uint32_t hull) {
    const clv_vec eye = clv_widen(walk->last.camera.eye);
    const clv_bounds near = clv_bounds_padded((clv_bounds){eye, eye}, HULL_REACH);
    const clv_outlines *pieces = world_shapes(&walk->place, hull);
    CLV_EACH (const clv_outline, piece, *pieces) {
        const uint32_t model = piece->sides[1];
        if (!walk->place.model_shows[model]) continue;
        const clv_mark mark = clv_arena_mark(&walk->scratch);
        const clv_winding *moved = world_posed(&walk->place, &walk->scratch, piece->winding, model);
        if (!moved) return;
        const clv_bounds bounds = clv_winding_bounds(moved);
        if (clv_bounds_meet(&bounds, &near) &&
            clv_dot(clv_area_vector(moved->points, moved->count), clv_sub(eye, moved->points[0])) > 0) {
            const colour paint = model ? YELLOW : GREEN;
            sketch_winding(&walk->pen, SKETCH_SOLID, moved, with_alpha(paint, 56), with_alpha(paint, 170));
        }
        clv_arena_rewind(&walk->scratch, mark);
    }
}

/* Bright where it is in sight, and faint through walls. */
static void sketch_ray(session *walk, clv_vec from, clv_vec to, colour paint) {
    const clv_vec eye = clv_widen(walk->last.camera.eye);
    sketch_ribbon(&walk->pen, SKETCH_DECAL, from, to, eye, paint);
    sketch_ribbon(&walk->pen, SKETCH_XRAY, from, to, eye, with_alpha(paint, 80));
}

static void sketch_leak(session *walk) {
    const leak_route *leak = &walk->place.loaded.leak;
    for (uint32_t i = 1; i < leak->trail.count; i++)
        sketch_ray(walk, clv_widen(leak->trail.at[i - 1]), clv_widen(leak->trail.at[i]), RED);
    if (!leak->has_opening) return;
    clv_vec corners[CLV_COUNT_OF(leak->opening)];
    for (size_t i = 0; i < CLV_COUNT_OF(corners); i++) corners[i] = clv_widen(leak->opening[i]);
    sketch_polygon(&walk->pen, SKETCH_XRAY, corners, CLV_COUNT_OF(corners), with_alpha(RED, 70), RED);
}

/* A cross through walls, since the place is often inside one. */
static void sketch_warning(session *walk, const kept_warning *warning) {
    if (!warning || !warning->has_place) return;
    const clv_vec place = clv_widen(warning->place), eye = clv_widen(walk->last.camera.eye);
    for (uint32_t axis = 0; axis < 3; axis++)
        sketch_ribbon(&walk->pen, SKETCH_XRAY, clv_along(place, clv_axis(axis), -CROSS_ARM),
                      clv_along(place, clv_axis(axis), CROSS_ARM), eye, ORANGE);
    for (uint32_t face = 0; warning->line && face < walk->place.counts.faces; face++)
        if (clv_level_element(walk->place.level, clv_face_element(walk->place.level, face)).source_line ==
            warning->line)
            sketch_winding(&walk->pen, SKETCH_XRAY, world_face(&walk->place, &walk->scratch, face), NO_COLOUR,
                           with_alpha(ORANGE, 150));
}

void camera_corners(const clv_camera *camera, clv_vec ways[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        const clv_sweep ray = clv_camera_ray(camera, i == 1 || i == 2 ? 1 : 0, i >= 2 ? 1 : 0, 1024);
        ways[i] = clv_unit(clv_sub(clv_widen(ray.to), clv_widen(ray.from)));
    }
}

static void sketch_frozen_camera(session *walk) {
    const clv_vec eye = clv_widen(walk->last.culler.eye);
    if (clv_near(eye, clv_widen(walk->last.camera.eye), 1)) return;
    clv_vec corners[4];
    camera_corners(&walk->last.culler, corners);
    for (uint32_t i = 0; i < 4; i++) {
        sketch_line(&walk->pen, SKETCH_XRAY, eye, clv_along(eye, corners[i], 20 * FRUSTUM_LENGTH),
                    with_alpha(GREEN, 110));
        corners[i] = clv_along(eye, corners[i], FRUSTUM_LENGTH);
    }
    for (uint32_t i = 0; i < 4; i++)
        sketch_polygon(&walk->pen, SKETCH_XRAY, (const clv_vec[]){eye, corners[i], corners[clv_next(i, 4)]},
                       3, with_alpha(GREEN, 50), GREEN);
}

/* The rest of the world as faint edges: blue where the PVS kept it, and red where it did not. */
static void sketch_culled(session *walk) {
    const clv_model_info model = clv_level_model(walk->place.level, 0);
    const clv_visible *visible = &walk->last.visible;
    const uint64_t *drawn = world_face_set(&walk->place, &walk->scratch, visible->faces, visible->face_count);
    if (!drawn) return;
    for (uint32_t face = model.first_face; face < model.first_face + model.face_count; face++) {
        if (clv_has_bit(drawn, face)) continue;
        const clv_mark mark = clv_arena_mark(&walk->scratch);
        sketch_winding(&walk->pen, SKETCH_DECAL, world_face(&walk->place, &walk->scratch, face), NO_COLOUR,
                       with_alpha(clv_view_keeps_face(walk->place.view, face) ? BLUE : RED, 56));
        clv_arena_rewind(&walk->scratch, mark);
    }
}

static void sketch_newest_face(session *walk) {
    const frame_record *last = &walk->last;
    if (!last->face_count) return;
    const uint32_t face = last->faces[walk->chosen.drawing.back_to_front ? 0 : last->face_count - 1];
    sketch_winding(&walk->pen, SKETCH_XRAY, world_face(&walk->place, &walk->scratch, face),
                   with_alpha(YELLOW, 120), YELLOW);
}

/* Every face that came from one brush or mesh of the source. */
static void sketch_element(session *walk, uint32_t element, colour edge) {
    for (uint32_t face = 0; element != CLV_NONE && face < walk->place.counts.faces; face++)
        if (clv_face_element(walk->place.level, face) == element)
            sketch_winding(&walk->pen, SKETCH_DECAL, world_face(&walk->place, &walk->scratch, face),
                           NO_COLOUR, edge);
}

static void sketch_pick(session *walk) {
    const clv_hit *hit = &walk->pick.hit;
    const clv_vec point = clv_widen(hit->point);
    sketch_element(walk, hit->element, with_alpha(YELLOW, 150));
    if (hit->face != CLV_NONE)
        sketch_winding(&walk->pen, SKETCH_DECAL, world_face(&walk->place, &walk->scratch, hit->face),
                       with_alpha(YELLOW, 50), YELLOW);
    sketch_ray(walk, clv_widen(walk->pick.from), point, YELLOW);
    sketch_ray(walk, point, clv_along(point, clv_widen(hit->normal), 16), BLUE);
    sketch_box(&walk->pen, SKETCH_DECAL, clv_bounds_padded((clv_bounds){point, point}, 1), RED, NO_COLOUR);
}

void sketch_overlays(session *walk) {
    const uint32_t shown = walk->chosen.overlays;
    sketch_pads(walk);
    if (shown & SHOW_LEAVES) sketch_leaves(walk);
    if (shown & SHOW_LEAVES || (walk->frozen && !walk->replaying)) sketch_own_leaf(walk);
    if (shown & SHOW_OVERDRAW) sketch_faint_edges(walk);
    if (shown & SHOW_WIREFRAME) sketch_wireframe(walk);
    if (shown & SHOW_PORTALS) sketch_portals(walk);
    if (shown & SHOW_PORTALS) sketch_area_portals(walk);
    if (shown & SHOW_HULL1) sketch_hull(walk, 1);
    if (shown & SHOW_HULL2) sketch_hull(walk, 2);
    if (shown & SHOW_GRID) sketch_light_grid(walk);
    if (shown & SHOW_LEAK) sketch_leak(walk);
    if (walk->frozen || walk->replaying) sketch_frozen_camera(walk);
    if (walk->frozen && !walk->replaying) sketch_culled(walk);
    if (walk->replaying) sketch_newest_face(walk);
    if (shown & SHOW_TARGETS || walk->pick.shown) sketch_targets(walk);
    if (walk->pick.shown) (walk->pick.is_point ? sketch_picked_entity : sketch_pick)(walk);
    sketch_warning(walk, current_warning(walk));
}
