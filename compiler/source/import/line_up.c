#include "source/import/line_up.h"

#include "base/text.h"

/* Of a model that is drawn in the map's own coordinates. */
static const clv_georeference on_the_map = {.map = "", .x_axis = {.x = 1}};

static clv_vec turned(clv_vec x_axis, clv_vec v) {
    return clv_xyz(x_axis.x * v.x - x_axis.y * v.y, x_axis.y * v.x + x_axis.x * v.y, v.z);
}

/* From one model's coordinates to another's. The large numbers cancel before any point meets them. */
static clv_georeference between(const clv_georeference *from, const clv_georeference *to) {
    const clv_vec back =
        clv_scale(clv_xyz(to->x_axis.x, -to->x_axis.y, 0), 1 / clv_dot(to->x_axis, to->x_axis));
    return (clv_georeference){to->map, turned(back, clv_sub(from->origin, to->origin)),
                              turned(back, from->x_axis)};
}

static clv_vec moved(const clv_georeference *by, clv_vec point) {
    return clv_add(turned(by->x_axis, point), by->origin);
}

static void line_up_with(const clv_soup *first, clv_soup *other, clv_context *context) {
    const clv_georeference *to = &first->georeference, *from = &other->georeference;
    if (!to->map && !from->map) return;
    if (to->map && from->map && *to->map && *from->map && !clv_same_name(to->map, from->map))
        clv_warn(context, (clv_place){0}, "export both on one map, unless these are one",
                 "the model is on the map %s and the first is on %s, which are taken to be the same",
                 from->map, to->map);
    const clv_georeference change = between(from->map ? from : &on_the_map, to->map ? to : &on_the_map);
    if (clv_length(change.origin) == 0 && change.x_axis.x == 1 && change.x_axis.y == 0) return;
    const clv_vec goal = clv_bounds_centre(&first->bounds), before = clv_bounds_centre(&other->bounds),
                  after = moved(&change, before);
    /* A model with no map conversion is drawn either about the other's origin or on the map itself. */
    if ((!to->map || !from->map) && clv_length(clv_sub(before, goal)) <= clv_length(clv_sub(after, goal))) {
        clv_note(context, 0, "only %s has a map conversion; the guess is that both have the same origin",
                 to->map ? "the first model" : "this model");
        return;
    }
    clv_note(context, 0, "the model is moved by %.3f m to where the %s", clv_length(clv_sub(after, before)),
             to->map && from->map ? "two map conversions put it beside the first"
                                  : "one map conversion puts it; the guess is that the model without one is "
                                    "drawn in the map's coordinates");
    CLV_EACH (clv_soup_vertex, vertex, other->vertices) {
        vertex->position = moved(&change, vertex->position);
        vertex->normal = clv_narrow(turned(clv_unit(change.x_axis), clv_widen(vertex->normal)));
    }
    other->bounds = clv_soup_bounds(other, (clv_range){0, other->triangles.count});
    other->georeference = *to;
}

static bool is_ifc(const clv_soup *soup) {
    return soup->states_frame && soup->up == CLV_UP_Z;
}

/* Those before it share their coordinates by now, so the first that has a map speaks for all. */
void clv_line_up(clv_soup *soups, uint32_t latest, clv_context *context) {
    const clv_soup *first = NULL;
    for (const clv_soup *soup = soups; soup < soups + latest; soup++)
        if (is_ifc(soup) && (!first || (soup->georeference.map && !first->georeference.map))) first = soup;
    if (first && is_ifc(&soups[latest])) line_up_with(first, &soups[latest], context);
}
