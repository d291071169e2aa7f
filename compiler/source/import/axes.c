#include "source/import/axes.h"

/* Buildings are wider than tall, and have more floor than wall in any one direction. The format's
 * convention holds unless both say otherwise. */
static clv_up_axis guess_up(const clv_soup *soup) {
    const uint32_t usual = soup->up == CLV_UP_Y ? 1 : 2, other = 3 - usual;
    clv_vec facing = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < soup->triangles.count; i++)
        facing = clv_add(facing, clv_abs(clv_soup_area_vector(soup, i)));
    const clv_vec size = clv_bounds_size(&soup->bounds);
    if (size.at[other] >= 0.8 * size.at[usual] || facing.at[other] <= facing.at[usual]) return soup->up;
    return soup->up == CLV_UP_Y ? CLV_UP_Z : CLV_UP_Y;
}

void clv_settle_axes(const clv_soup *soup, clv_context *context, clv_mesh_axes *frame) {
    static const struct {
        const char *name;
        double per_metre;
    } units[] = {{"metres", 1}, {"centimetres", 100}, {"millimetres", 1000}};
    enum { METRES, CENTIMETRES, MILLIMETRES };
    if (frame->up == CLV_UP_AUTO) {
        frame->up = soup->states_frame ? soup->up : guess_up(soup);
        if (!soup->states_frame)
            clv_note(context, 0, "the file does not say which way is up; the guess is %c (--up overrides it)",
                     frame->up == CLV_UP_Y ? 'Y' : 'Z');
    }
    if (frame->scale != 0) return;
    const clv_vec size = clv_abs(clv_upright(frame, clv_bounds_size(&soup->bounds)));
    /* No room is under 2 metres high, and few sites are 2 kilometres long. */
    size_t unit = METRES;
    if (!soup->states_frame && (size.z >= 200 || clv_length(size) >= 2000))
        unit = size.z >= 2000 ? MILLIMETRES : CENTIMETRES;
    frame->scale = CLV_METRE / units[unit].per_metre;
    if (!soup->states_frame)
        clv_note(
            context, 0,
            "the file does not say its units; the guess is %s, which makes it %.1f by %.1f m and %.1f m high "
            "(--scale overrides it)",
            units[unit].name, size.x / units[unit].per_metre, size.y / units[unit].per_metre,
            size.z / units[unit].per_metre);
}

bool clv_apply_axes(const clv_mesh_axes *frame, clv_context *context, clv_soup *soup) {
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices) {
        vertex->position = clv_to_map(frame, vertex->position);
        vertex->normal = clv_narrow(clv_upright(frame, clv_widen(vertex->normal)));
    }
    CLV_EACH (clv_soup_node, node, soup->nodes) {
        node->origin = clv_to_map(frame, node->origin);
        for (uint32_t i = 0; i < 3; i++)
            node->axes[i] = clv_scale(clv_upright(frame, node->axes[i]), frame->scale);
    }
    CLV_EACH (clv_vec, start, soup->starts) *start = clv_to_map(frame, *start);
    CLV_EACH (clv_soup_light, light, soup->lights) {
        light->position = clv_to_map(frame, light->position);
        light->direction = clv_upright(frame, light->direction);
        light->range *= frame->scale;
    }
    const clv_vec ends[2] = {clv_to_map(frame, soup->bounds.min), clv_to_map(frame, soup->bounds.max)};
    soup->bounds = clv_bounds_of(ends, 2);
    const double size = clv_length(clv_bounds_size(&soup->bounds));
    if (size >= CLV_HAIRLINE && clv_max(clv_length(ends[0]), clv_length(ends[1])) < CLV_WORLD_LIMIT / 2)
        return true;
    return CLV_REFUSE(
        context, 0, "at a scale of %g the model is %g map units across, which is too %s; give another scale",
        frame->scale, size, size < CLV_HAIRLINE ? "small" : "large or too far out");
}
