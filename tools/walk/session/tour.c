#include "walk/session/tour.h"

#include "base/text.h"
#include "walk/session/viewpoint.h"

enum { MAX_OUTLINED = 2000 };

/* From the model's coordinates to the level's, as the compiler noted them; a .map's are the same. */
typedef struct {
    double scale;
    bool y_up;
    clv_vec origin;
} model_transform;

static model_transform transform_of(const clv_level *level) {
    const char *up = clv_entity_value(level, 0, "_model_up");
    model_transform place = {.scale = 1, .y_up = up && *up == 'y'};
    clv_read_numbers(clv_entity_value(level, 0, "_model_scale"), &place.scale, 1);
    clv_read_numbers(clv_entity_value(level, 0, "_model_origin"), place.origin.at, 3);
    return place;
}

static clv_vec in_level(const model_transform *place, const double base[3], clv_vec3 offset) {
    const clv_vec point =
        clv_add(clv_sub(clv_xyz(base[0], base[1], base[2]), place->origin), clv_widen(offset));
    return clv_scale(place->y_up ? clv_xyz(point.x, -point.z, point.y) : point, place->scale);
}

static const clv_clash *current_clash(const session *walk) {
    const clv_clash_report *report = walk->place.loaded.clashes;
    return report && report->clash_count ? &report->clashes[walk->clash % report->clash_count] : NULL;
}

void tour_step(session *walk, int32_t steps) {
    const clv_clash_report *report = walk->place.loaded.clashes;
    if (!current_clash(walk)) {
        session_say(walk, report ? "There are no clashes" : "Start with --clashes to tour a model's clashes");
        return;
    }
    const int64_t count = report->clash_count;
    walk->clash = (uint32_t)((walk->clash % count + steps % count + count) % count);
    const model_transform place = transform_of(walk->place.level);
    fly_to_see(walk, in_level(&place, current_clash(walk)->point, (clv_vec3){0}), (clv_vec){0}, 0);
}

static void sketch_element(session *walk, const model_transform *place, const clv_clash_element *element,
                           colour paint) {
    for (size_t i = 0; i < element->triangle_count; i++) {
        clv_vec corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = in_level(place, walk->place.loaded.clashes->origin, element->corners[3 * i + j]);
        sketch_polygon(&walk->pen, SKETCH_DECAL, corners, 3, with_alpha(paint, 90), NO_COLOUR);
        sketch_polygon(&walk->pen, SKETCH_XRAY, corners, 3, with_alpha(paint, 20),
                       with_alpha(paint, element->triangle_count <= MAX_OUTLINED ? 70 : 0));
    }
}

void sketch_tour(session *walk) {
    const clv_clash *clash = current_clash(walk);
    if (!clash) return;
    const model_transform place = transform_of(walk->place.level);
    const clv_vec point = in_level(&place, clash->point, (clv_vec3){0});
    sketch_element(walk, &place, clash->a, BLUE);
    sketch_element(walk, &place, clash->b, RED);
    sketch_box(&walk->pen, SKETCH_XRAY, clv_bounds_padded((clv_bounds){point, point}, 1), YELLOW, WHITE);
}

void tour_describe(const session *walk, panel *box) {
    const clv_clash_report *report = walk->place.loaded.clashes;
    const clv_clash *clash = current_clash(walk);
    if (report && !clash) panel_add(box, GREEN, "There are no clashes");
    if (!report || !clash) return;
    panel_add(box, YELLOW, "clash %td of %u\t%s, %.4g; J and K step", clash - report->clashes + 1,
              report->clash_count, clv_clash_kind_name(clash->kind), clash->distance);
    panel_add(box, BLUE, "a\t%s", clash->a->name);
    panel_add(box, RED, "b\t%s", clash->b->name);
}
