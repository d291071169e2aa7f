/* What has no lightmap: boxes that take the level's light at a point. */
#include "walk/draw/frame.h"

#define GRID_MARK 2.5 /* half the side of a point's box */

enum { GRID_REACH = 10 }; /* points from the eye, along each axis */

/* As the level's shader lifts its shadows. */
static uint8_t lit_channel(const session *walk, uint8_t paint, double light) {
    const double lit = clv_min(paint * light / UINT8_MAX, 1), brightness = walk->chosen.drawing.brightness;
    return (uint8_t)(UINT8_MAX * lit * brightness / (1 + lit * (brightness - 1)) + 0.5);
}

static colour lit_paint(const session *walk, colour paint, clv_vec light) {
    return (colour){lit_channel(walk, paint.red, light.x), lit_channel(walk, paint.green, light.y),
                    lit_channel(walk, paint.blue, light.z), paint.alpha};
}

void sketch_lit_box(session *walk, clv_bounds box, const clv_point_light *light, colour fill, colour edge) {
    const clv_vec eye = clv_widen(walk->last.camera.eye);
    for (uint32_t side = 0; side < 6; side++) {
        const uint32_t axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        const double outward = side % 2 ? 1 : -1, height = (side % 2 ? box.max : box.min).at[axis];
        if (outward * (eye.at[axis] - height) <= 0) continue;
        clv_vec corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            corners[i].at[axis] = height;
            corners[i].at[u] = (i == 1 || i == 2 ? box.max : box.min).at[u];
            corners[i].at[v] = (i >= 2 ? box.max : box.min).at[v];
        }
        const double facing = clv_max(outward * clv_widen(light->direction).at[axis], 0);
        const clv_vec taken = clv_along(clv_widen(light->ambient), clv_widen(light->directed), facing);
        sketch_polygon(&walk->pen, SKETCH_SOLID, corners, 4, lit_paint(walk, fill, taken),
                       lit_paint(walk, edge, taken));
    }
}

double sketch_box_in_level(session *walk, clv_bounds box, colour fill, colour edge) {
    const world *place = &walk->place;
    const clv_point_light light =
        clv_light_at(place->level, clv_narrow(clv_bounds_centre(&box)), &place->atmosphere);
    if (!light.lit_by || walk->chosen.overlays & SHOW_TEXTURES) {
        sketch_box(&walk->pen, SKETCH_SOLID, box, fill, edge);
        return 1;
    }
    sketch_lit_box(walk, box, &light, fill, edge);
    const clv_vec mean = clv_along(clv_widen(light.ambient), clv_widen(light.directed), 0.5);
    return (mean.x + mean.y + mean.z) / 3;
}

/* Mid grey, as walls are when only light is shown. */
void sketch_light_grid(session *walk) {
    const clv_light_grid_info grid = clv_level_light_grid(walk->place.level);
    const clv_vec origin = clv_widen(grid.origin), step = clv_widen(grid.spacing),
                  eye = clv_widen(walk->last.camera.eye);
    if (!grid.size[0]) return;
    uint32_t low[3], size[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double middle = round((eye.at[axis] - origin.at[axis]) / step.at[axis]);
        low[axis] = (uint32_t)clv_clamp(middle - GRID_REACH, 0, grid.size[axis]);
        size[axis] = (uint32_t)clv_clamp(middle + GRID_REACH + 1, 0, grid.size[axis]) - low[axis];
    }
    for (uint32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
        const uint32_t x = low[0] + i % size[0], y = low[1] + i / size[0] % size[1],
                       z = low[2] + i / size[0] / size[1];
        const clv_vec at = clv_add(origin, clv_xyz(x * step.x, y * step.y, z * step.z));
        const clv_bounds box = clv_bounds_padded((clv_bounds){at, at}, GRID_MARK);
        if (clv_near(at, eye, 8 * GRID_MARK) || !clv_view_sees_box(walk->place.view, clv_narrow_bounds(box)))
            continue;
        const clv_point_light light =
            clv_light_grid_point(walk->place.level, x, y, z, &walk->place.atmosphere);
        if (light.lit_by) sketch_lit_box(walk, box, &light, (colour){128, 128, 128, 255}, NO_COLOUR);
    }
}
