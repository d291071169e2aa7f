/* Fills a field from coarse to fine. Light is blended only between points that see each other, so none passes
 * through a wall. */
#include "light/grid/field.h"

#include <string.h>

clv_point_value *CLV_WIDE(clv_field_values)(clv_light_field *field, uint32_t style, clv_effect effect) {
    CLV_EACH (const clv_field_layer, layer, field->layers)
        if (layer->style == style && layer->effect == effect) return layer->values;
    clv_arena *arena = &field->worker->scratch;
    const clv_field_layer layer = {style, effect, CLV_ZEROED(arena, clv_point_value, field->points->count)};
    return layer.values && CLV_PUSH(arena, field->layers, layer) ? layer.values : NULL;
}

/* A leaf is convex, so only a way out of one needs a ray. */
static bool see_each_other(const clv_light_field *field, uint32_t a, uint32_t b) {
    const clv_open_points *points = field->points;
    if (points->at[a].leaf == points->at[b].leaf) return true;
    const clv_vec3 from = clv_point_position(points, a), way = along(clv_point_position(points, b), from, -1);
    return !CLV_WIDE(clv_cast_ray)(&field->worker->job->casters.all, from, way, &(float){1},
                                   (clv_ray_filter){.channels = CLV_DEFAULT_CHANNEL});
}

CLV_HOT bool are_alike(const clv_light_field *field, const clv_coarseness *coarseness, uint32_t a,
                       uint32_t b) {
    enum { COLOUR_LANES = 7 };
    CLV_EACH (const clv_field_layer, layer, field->layers) {
        const clv_f8 first = layer->values[a], second = layer->values[b];
        const clv_f8 allowed = coarseness->difference + coarseness->share * clv_min8(first, second);
        if (clv_above(clv_abs8(first - second) - allowed, 0) & COLOUR_LANES) return false;
    }
    return true;
}

CLV_HOT void take_mean(const clv_light_field *field, uint32_t slot, uint32_t a, uint32_t b) {
    CLV_EACH (const clv_field_layer, layer, field->layers)
        layer->values[slot] = (layer->values[a] + layer->values[b]) / 2;
}

/* From its neighbours `stride` away, along an axis where those are on the coarser lattice. False where the
 * point must be sampled. */
static bool blend(const clv_light_field *field, const clv_coarseness *coarseness, uint32_t slot,
                  uint32_t stride) {
    const clv_open_points *points = field->points;
    const uint8_t *at = points->at[slot].at;
    const uint16_t *own = &points->slots[clv_brick_index(at[0], at[1], at[2])];
    uint32_t single = CLV_SOLID_POINT;
    for (uint32_t axis = 0, apart = stride; axis < 3; axis++, apart *= CLV_BRICK_SIDE) {
        if (!(at[axis] & stride)) continue;
        const uint32_t a = *(own - apart), b = own[apart];
        if (a != CLV_SOLID_POINT && b != CLV_SOLID_POINT && see_each_other(field, a, b)) {
            if (!are_alike(field, coarseness, a, b)) return false;
            take_mean(field, slot, a, b);
            return true;
        }
        if (stride > coarseness->extension || single != CLV_SOLID_POINT) continue;
        if (a != CLV_SOLID_POINT && see_each_other(field, slot, a))
            single = a;
        else if (b != CLV_SOLID_POINT && see_each_other(field, slot, b))
            single = b;
    }
    if (single != CLV_SOLID_POINT) take_mean(field, slot, single, single);
    return single != CLV_SOLID_POINT;
}

/* Points come in waves: the coarsest lattice, and then for each finer one the middles of the edges, of the
 * faces and of the cells of the last. */
enum { WAVES_OF_A_LATTICE = 3, MOST_WAVES = 1 + 2 * WAVES_OF_A_LATTICE };

CLV_HOT uint32_t wave_of(const uint8_t at[3], uint32_t coarsest) {
    const uint32_t bits = (at[0] | at[1] | at[2]) & (coarsest - 1), stride = bits & -bits;
    if (!stride) return 0;
    const uint32_t odd = ((at[0] & stride) + (at[1] & stride) + (at[2] & stride)) / stride;
    return 2 * stride == coarsest ? odd : WAVES_OF_A_LATTICE + odd;
}

void CLV_WIDE(clv_fill_field)(clv_light_field *field, clv_coarseness coarseness, clv_field_sampler *sampler,
                              void *user) {
    const clv_open_points *points = field->points;
    uint16_t slots[CLV_BRICK_POINTS];
    uint16_t firsts[MOST_WAVES], next[CLV_BRICK_POINTS]; /* each wave's points, as a linked list */
    memset(firsts, UINT8_MAX, sizeof firsts);
    for (uint32_t slot = points->count; slot--;) {
        uint16_t *first = &firsts[wave_of(points->at[slot].at, coarseness.stride)];
        next[slot] = *first;
        *first = (uint16_t)slot;
    }
    for (uint32_t wave = 0; wave < MOST_WAVES; wave++) {
        const uint32_t stride = coarseness.stride / (wave > WAVES_OF_A_LATTICE ? 4 : 2);
        uint32_t left = 0;
        for (uint16_t slot = firsts[wave]; slot < points->count; slot = next[slot])
            if (!wave || !blend(field, &coarseness, slot, stride)) slots[left++] = slot;
        if (left) sampler(user, field, slots, left);
    }
}
