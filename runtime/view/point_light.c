/* The light at a point, from the light grid. */
#include "level/level.h"
#include "view/floor_light.h"
#include "view/props.h"

#include <float.h>

/* The layers of a point; NULL in solid and past the grid's end. */
static const clv_range *find_point(const clv_light_grid *grid, const uint32_t at[3]) {
    const clv_grid_shape *shape = grid->shape.at;
    if (at[0] >= shape->size[0] || at[1] >= shape->size[1] || at[2] >= shape->size[2]) return NULL;
    uint32_t child = shape->root;
    while (!(child & (CLV_GRID_BLOCK | CLV_GRID_MISSING))) {
        const clv_grid_node *node = &grid->nodes.at[child];
        child = node->children[4 * (at[0] >= node->middle[0]) + 2 * (at[1] >= node->middle[1]) +
                               (at[2] >= node->middle[2])];
    }
    if (child & CLV_GRID_MISSING) return NULL;
    const clv_grid_block *block = &grid->blocks.at[child - CLV_GRID_BLOCK];
    size_t index = 0;
    for (uint32_t axis = 3; axis--;) {
        if (at[axis] - block->low[axis] >= block->size[axis]) return NULL;
        index = index * block->size[axis] + (at[axis] - block->low[axis]);
    }
    const clv_range *layers = &grid->points.at[block->first_point + index];
    return layers->first == CLV_NONE ? NULL : layers;
}

static clv_vec colour_of(const uint8_t rgb[3], double scale) {
    return clv_scale(clv_xyz(rgb[0], rgb[1], rgb[2]), scale);
}

/* Clears `has_directions` where a layer has none. */
static clv_light_sum sum_layers(const clv_light_grid *grid, clv_range layers,
                                const clv_atmosphere *atmosphere, bool *has_directions) {
    clv_light_sum sum = {0};
    for (uint32_t i = layers.first; i < layers.first + layers.count; i++) {
        const clv_grid_layer layer = grid->layers.at[i];
        *has_directions = *has_directions && grid->directions.count == grid->layers.count &&
                          grid->directions.at[i].check == clv_grid_check(layer);
        const int8_t *toward = *has_directions ? grid->directions.at[i].toward : (const int8_t[3]){0};
        clv_add_light(&sum, colour_of(layer.rgb, 1.0 / CLV_FULL_LIGHT),
                      clv_scale(clv_xyz(toward[0], toward[1], toward[2]), 1.0 / INT8_MAX), layer.style,
                      atmosphere);
    }
    return sum;
}

/* For a grid that has only colours: light is taken to come from where it grows brighter. It counts as
 * directed, up to the usual share, by how much it would grow over GUESSING_REACH units. */
static clv_vec guess_toward(const clv_light_grid *grid, const uint32_t at[3], double own,
                            const clv_atmosphere *atmosphere) {
    enum { GUESSING_REACH = 128 };
    const clv_vec step = clv_widen(grid->shape.at->step);
    clv_vec rise;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double ends[2] = {own, own}, distance = 0;
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t next[3] = {at[0], at[1], at[2]};
            next[axis] += 2 * side - 1;
            const clv_range *layers = find_point(grid, next);
            if (!layers) continue;
            ends[side] = clv_brightness(sum_layers(grid, *layers, atmosphere, &(bool){false}).colour);
            distance += step.at[axis];
        }
        rise.at[axis] = distance > 0 ? GUESSING_REACH * (ends[1] - ends[0]) / distance : 0;
    }
    const double most = CLV_USUAL_DIRECTED_SHARE * own, length = clv_length(rise);
    return length > most ? clv_scale(rise, most / length) : rise;
}

static bool add_dense_point(const clv_level *level, const uint32_t at[3], double weight, clv_light_sum *sum) {
    const uint32_t *size = level->light_grid.shape.at->size;
    if (at[0] >= size[0] || at[1] >= size[1] || at[2] >= size[2]) return false;
    const clv_dense_grid_point *point =
        &level->light_grid.samples.at[at[0] + size[0] * (at[1] + size[1] * at[2])];
    if (!clv_brightest(point->ambient)) return false;
    const double scale = weight / clv_level_conventions(level).full_light, step = 360.0 / 256;
    const clv_vec toward =
        clv_turned_about(clv_turned_about(clv_axis(2), 1, step * point->from_up), 2, step * point->around);
    sum->colour = clv_add(sum->colour, colour_of(point->ambient, scale));
    sum->directed = clv_add(sum->directed, colour_of(point->directed, scale));
    sum->toward = clv_along(sum->toward, toward, weight);
    return true;
}

/* False, and no change, where the point is in solid. */
static bool add_point(const clv_level *level, const uint32_t at[3], double weight,
                      const clv_atmosphere *atmosphere, clv_light_sum *sum) {
    const clv_light_grid *grid = &level->light_grid;
    if (grid->samples.count) return add_dense_point(level, at, weight, sum);
    const clv_range *layers = find_point(grid, at);
    if (!layers) return false;
    bool has_directions = true;
    clv_light_sum own = sum_layers(grid, *layers, atmosphere, &has_directions);
    if (!has_directions) own.toward = guess_toward(grid, at, clv_brightness(own.colour), atmosphere);
    sum->colour = clv_along(sum->colour, own.colour, weight);
    sum->toward = clv_along(sum->toward, own.toward, weight);
    return true;
}

/* Returns the weight of the points that are not in solid. One just past the grid takes its edge. */
static double add_points_around(const clv_level *level, clv_vec point, const clv_atmosphere *atmosphere,
                                clv_light_sum *sum) {
    const clv_grid_shape *shape = level->light_grid.shape.at;
    const clv_vec offset = clv_sub(point, clv_widen(shape->origin)), step = clv_widen(shape->step);
    double place[3], total = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        place[axis] = offset.at[axis] / step.at[axis];
        if (place[axis] <= -1 || place[axis] >= shape->size[axis]) return 0;
        place[axis] = clv_max(place[axis], 0);
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t at[3];
        double weight = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            at[axis] = (uint32_t)place[axis] + (corner >> axis & 1);
            weight *= 1 - fabs(at[axis] - place[axis]);
        }
        if (weight > 0 && add_point(level, at, weight, atmosphere, sum)) total += weight;
    }
    return total;
}

static clv_point_light light_of(const clv_level *level, clv_light_sum sum, double weight, clv_lit_by lit_by) {
    const double length = clv_length(sum.toward);
    const double share =
        length > 0 && !level->light_grid.samples.count ? clv_min(length / clv_brightness(sum.colour), 1) : 0;
    return (clv_point_light){
        .ambient = clv_narrow(clv_scale(sum.colour, (1 - share) / weight)),
        .directed = clv_narrow(clv_along(clv_scale(sum.colour, share / weight), sum.directed, 1 / weight)),
        .direction = clv_narrow(length > 0 ? clv_unit(sum.toward) : clv_xyz(0, 0, 1)),
        .lit_by = lit_by};
}

clv_point_light clv_light_at(const clv_level *level, clv_vec3 point, const clv_atmosphere *atmosphere) {
    const clv_light_grid *grid = &level->light_grid;
    const bool is_place = clv_is_finite(point);
    clv_light_sum sum = {0};
    const double weight =
        is_place && grid->shape.count ? add_points_around(level, clv_widen(point), atmosphere, &sum) : 0;
    if (weight > 0) return light_of(level, sum, weight, CLV_LIT_BY_GRID);
    if (grid->samples.count) return light_of(level, sum, 1, CLV_LIT_BY_NOTHING);
    if (!level->light.count)
        return light_of(level, (clv_light_sum){.colour = clv_xyz(1, 1, 1)}, 1, CLV_LIT_BY_NOTHING);
    const bool has_floor = is_place && clv_add_floor_light(level, point, atmosphere, &sum);
    return light_of(level, sum, 1, has_floor ? CLV_LIT_BY_FLOOR : CLV_LIT_BY_NOTHING);
}

static clv_vec3 raised(clv_vec3 colour, clv_vec gain) {
    clv_vec sum = clv_add(clv_widen(colour), gain);
    for (uint32_t i = 0; i < 3; i++) sum.at[i] = clv_clamp(sum.at[i], 0, FLT_MAX);
    return clv_narrow(sum);
}

clv_point_light clv_light_with(clv_point_light light, clv_vec3 point, const clv_moving_light *lights,
                               uint32_t light_count) {
    clv_vec gain = {0},
            toward = clv_scale(clv_widen(light.direction), clv_brightness(clv_widen(light.directed)));
    for (uint32_t i = 0; i < light_count; i++) {
        const clv_vec way = clv_sub(clv_widen(lights[i].origin), clv_widen(point));
        if (!clv_light_shines(&lights[i]) || !(clv_length(way) < lights[i].radius)) continue;
        const clv_vec half =
            clv_scale(clv_widen(lights[i].colour), (1 - clv_length(way) / lights[i].radius) / 2);
        gain = clv_add(gain, half);
        toward = clv_along(toward, clv_unit(way), clv_max(clv_brightness(half), 0));
    }
    light.ambient = raised(light.ambient, gain);
    light.directed = raised(light.directed, gain);
    if (clv_length(toward) > 0) light.direction = clv_narrow(clv_unit(toward));
    return light;
}

clv_light_grid_info clv_level_light_grid(const clv_level *level) {
    const clv_grid_shape *shape = level->light_grid.shape.at;
    if (!level->light_grid.shape.count) return (clv_light_grid_info){0};
    return (clv_light_grid_info){
        shape->origin, shape->step, {shape->size[0], shape->size[1], shape->size[2]}};
}

clv_point_light clv_light_grid_point(const clv_level *level, uint32_t x, uint32_t y, uint32_t z,
                                     const clv_atmosphere *atmosphere) {
    const clv_light_grid *grid = &level->light_grid;
    clv_light_sum sum = {0};
    const bool found =
        grid->shape.count && add_point(level, (const uint32_t[]){x, y, z}, 1, atmosphere, &sum);
    return light_of(level, sum, 1, found ? CLV_LIT_BY_GRID : CLV_LIT_BY_NOTHING);
}
