/* Point entities as boxes with their class, and lines to their targets. */
#include "walk/draw/frame.h"

#include <string.h>

#define LABEL_REACH 768.0 /* from the eye */
#define BRIGHT_LIGHT 0.7
#define ARROW_LENGTH 10.0

enum { MOST_LABELS = 64 };

static colour colour_of(const entity_mark *mark) {
    return (colour){mark->rgb[0], mark->rgb[1], mark->rgb[2], 255};
}

static uint32_t picked_entity(const session *walk) {
    return walk->pick.shown && walk->pick.hit.entity ? walk->pick.hit.entity : CLV_NONE;
}

/* ---- boxes ---- */

static void sketch_arrow(session *walk, sketch_layer layer, clv_vec from, clv_vec to, double head_at,
                         colour paint) {
    const clv_vec tip = clv_lerp(from, to, head_at), way = clv_unit(clv_sub(to, from));
    const clv_vec across = clv_unit(clv_cross(way, clv_sub(tip, clv_widen(walk->last.camera.eye))));
    const double length = clv_min(ARROW_LENGTH, clv_distance(from, to) / 4);
    const clv_vec base = clv_along(tip, way, -length);
    sketch_line(&walk->pen, layer, from, to, paint);
    sketch_polygon(
        &walk->pen, layer,
        (const clv_vec[]){tip, clv_along(base, across, length / 3), clv_along(base, across, -length / 3)}, 3,
        paint, NO_COLOUR);
}

/* The edges keep their colour in the dark, and are darker where the sides would match them. */
void sketch_entity_boxes(session *walk) {
    CLV_EACH (const entity_mark, mark, walk->place.loaded.marks.entities) {
        if (!session_shows_box(walk, mark)) continue;
        const colour paint = colour_of(mark);
        const colour dark = {paint.red / 3, paint.green / 3, paint.blue / 3, paint.alpha};
        const double light = sketch_box_in_level(walk, mark->box, paint, NO_COLOUR);
        sketch_box(&walk->pen, SKETCH_SOLID, mark->box, NO_COLOUR, light > BRIGHT_LIGHT ? dark : paint);
        if (clv_length(mark->facing) == 0) continue;
        const clv_vec middle = clv_bounds_centre(&mark->box);
        const double reach =
            clv_dot(clv_abs(mark->facing), clv_bounds_size(&mark->box)) / 2 + 2 * ARROW_LENGTH;
        sketch_arrow(walk, SKETCH_SOLID, middle, clv_along(middle, mark->facing, reach), 1, paint);
    }
}

/* ---- labels ---- */

static clv_vec top_of(const entity_mark *mark) {
    const clv_vec middle = clv_bounds_centre(&mark->box);
    return clv_xyz(middle.x, middle.y, mark->box.max.z + 1);
}

static bool is_in_sight(const session *walk, const entity_mark *mark) {
    const clv_vec middle = clv_bounds_centre(&mark->box);
    const clv_sweep ray = {walk->last.camera.eye, clv_narrow(middle), .mask = CLV_BLOCKS_SIGHT};
    const clv_hit hit = clv_world_sweep(walk->place.bodies, &ray);
    const clv_vec end = clv_widen(hit.end);
    return hit.start_solid || clv_bounds_meet(&mark->box, &(clv_bounds){end, end});
}

/* The keys are of the boxes that are nearer. */
static bool is_behind_box(const session *walk, const entity_mark *mark, const uint64_t *keys,
                          uint32_t count) {
    const clv_vec3 top = clv_narrow(top_of(mark));
    for (uint32_t i = 0; i < count; i++)
        if (mark_on_ray(&walk->place.loaded.marks.entities.at[(uint32_t)keys[i]], walk->last.camera.eye,
                        top) < 1)
            return true;
    return false;
}

/* In pixels, over the middle of its top. Empty where that is behind the eye. */
static clv_bounds label_place(const session *walk, const float matrix[16], const entity_mark *mark,
                              double scale) {
    const clv_vec top = top_of(mark);
    double clip[4];
    for (size_t row = 0; row < 4; row++)
        clip[row] = clv_dot(clv_xyz(matrix[row], matrix[4 + row], matrix[8 + row]), top) + matrix[12 + row];
    if (clip[3] <= 1) return clv_no_bounds();
    const double width = scale * (sketch_text_width(mark->classname, strlen(mark->classname)) + 3),
                 height = scale * SKETCH_LINE_HEIGHT;
    const clv_vec corner =
        clv_xyz(round((1 + clip[0] / clip[3]) * walk->screen->width / 2 - width / 2),
                round((1 - clip[1] / clip[3]) * walk->screen->height / 2 - height - 3 * scale), 0);
    return (clv_bounds){corner, clv_add(corner, clv_xyz(width, height, 0))};
}

/* The nearest go first, and one that would cover another is left out. */
void sketch_entity_labels(session *walk, double scale) {
    const entity_marks *marks = &walk->place.loaded.marks;
    CLV_ARRAY(uint64_t) near = {0};
    for (uint32_t i = 0; i < marks->entities.count; i++) {
        const entity_mark *mark = &marks->entities.at[i];
        const double distance = clv_distance(mark->origin, clv_widen(walk->last.camera.eye));
        if (distance < LABEL_REACH && session_shows_box(walk, mark) && is_in_sight(walk, mark))
            CLV_PUSH(&walk->scratch, near, (uint64_t)distance << 32 | i);
    }
    if (!clv_sort_keys(&walk->scratch, near.at, near.count)) return;
    float matrix[16];
    clv_camera_matrix(&walk->last.camera, matrix);
    clv_bounds taken[MOST_LABELS];
    for (uint32_t i = 0, count = 0; i < near.count && count < MOST_LABELS; i++) {
        const entity_mark *mark = &marks->entities.at[(uint32_t)near.at[i]];
        const clv_bounds place = label_place(walk, matrix, mark, scale);
        bool is_free = !clv_bounds_empty(&place);
        for (uint32_t other = 0; is_free && other < count; other++)
            is_free = !clv_bounds_meet(&place, &taken[other]);
        if (!is_free || is_behind_box(walk, mark, near.at, i)) continue;
        taken[count++] = place;
        const clv_vec size = clv_bounds_size(&place);
        sketch_rectangle(&walk->pen, place.min.x, place.min.y, size.x, size.y, with_alpha(PANEL, 150));
        sketch_text(&walk->pen, place.min.x + 2 * scale, place.min.y + 2 * scale, scale, mark->classname,
                    strlen(mark->classname), (uint32_t)near.at[i] == picked_entity(walk) ? YELLOW : WHITE);
    }
}

/* ---- targets ---- */

/* Those of the picked entity show through walls: yellow from it, and blue to it. */
void sketch_targets(session *walk) {
    const entity_marks *marks = &walk->place.loaded.marks;
    const uint32_t picked = picked_entity(walk);
    CLV_EACH (const target_link, link, marks->links) {
        const bool is_picked = link->from == picked || link->to == picked;
        if (link->to == CLV_NONE || (!is_picked && !(walk->chosen.overlays & SHOW_TARGETS))) continue;
        const clv_bounds from = world_entity_box(&walk->place, link->from),
                         to = world_entity_box(&walk->place, link->to);
        if (clv_bounds_empty(&from) || clv_bounds_empty(&to)) continue;
        const colour paint = link->from == picked ? YELLOW : is_picked ? BLUE : with_alpha(GREEN, 200);
        const sketch_layer layer = is_picked ? SKETCH_XRAY : SKETCH_DECAL;
        sketch_arrow(walk, layer, clv_bounds_centre(&from), clv_bounds_centre(&to), 0.5, paint);
        if (is_picked)
            sketch_box(&walk->pen, layer, link->from == picked ? to : from, NO_COLOUR,
                       with_alpha(paint, 150));
    }
}

void sketch_picked_entity(session *walk) {
    const clv_bounds box = world_entity_box(&walk->place, walk->pick.hit.entity);
    sketch_box(&walk->pen, SKETCH_XRAY, clv_bounds_padded(box, 1), NO_COLOUR, YELLOW);
    if (walk->pick.is_lamp) sketch_lamp_reach(walk, &walk->pick.lamp);
}
