#include "light/sources/lamps.h"

enum { DEFAULT_CONE = 40 };
enum { DEFAULT_COPIES = 16, MAX_COPIES = 256 }; /* of a lamp with _deviance */

/* Bounds a lamp's fade from both sides, so that its light and its reach stay finite. */
#define GREATEST_FADE 1e6

static float reach_of(const clv_lamp *lamp) {
    const double over = lamp->emission.strength / CLV_FAINTEST_LIGHT;
    double faded = INFINITY;
    if (lamp->falloff == CLV_LINEAR) faded = lamp->emission.strength;
    if (lamp->falloff == CLV_INVERSE) faded = CLV_FALLOFF_UNIT * over;
    if (lamp->falloff == CLV_INVERSE_SQUARE || lamp->falloff == CLV_SOFT_SQUARE)
        faded = CLV_FALLOFF_UNIT * sqrt(over);
    return (float)clv_min(faded / lamp->fade, 8 * CLV_WORLD_LIMIT);
}

/* Mappers leave lamps just inside walls, and expect them to shine. This tries a step along each axis. */
static clv_vec3 out_of_solid(const clv_level *level, clv_vec position) {
    for (uint32_t i = 0; i <= 6; i++) {
        const clv_vec3 tried = clv_narrow(
            i ? clv_along(position, clv_axis((i - 1) / 2), i % 2 ? -CLV_LAMP_NUDGE : CLV_LAMP_NUDGE)
              : position);
        if (clv_level_contents_at(level, tried) != CLV_SOLID) return tried;
    }
    return clv_narrow(position);
}

clv_deviance clv_read_deviance(const clv_source_reader *read, const clv_entity *entity) {
    const double radius = clv_light_number_up_to(read->context, entity, "deviance", 0, CLV_WORLD_LIMIT);
    if (radius <= 0) return (clv_deviance){0, 1};
    const float copies = clv_light_number_up_to(read->context, entity, "samples", DEFAULT_COPIES, MAX_COPIES);
    return (clv_deviance){radius, (uint32_t)clv_max(copies, 1)};
}

/* The copies' directions follow a golden spiral, and their distances fill the ball evenly. */
void clv_place_lamp(clv_source_reader *read, clv_lamp lamp, clv_deviance spread, clv_vec position) {
    const uint32_t copies = spread.copies;
    if (!clv_has_room_for(read, copies)) return;
    lamp.reach = reach_of(&lamp);
    if (lamp.falloff != CLV_LINEAR && lamp.falloff != CLV_LOCAL_MINIMUM)
        lamp.emission.strength /= (float)copies;
    for (uint32_t i = 0; i < copies; i++) {
        const clv_vec way =
            clv_direction_of(i * CLV_GOLDEN_DEGREES, asin((2.0 * i + 1) / copies - 1) * 180 / M_PI);
        const double out = copies > 1 ? spread.radius * cbrt(fmod((i + 1) * M_SQRT2, 1)) : 0;
        lamp.position = out_of_solid(read->level, clv_along(position, way, out));
        CLV_PUSH(read->arena, read->sources->lamps, lamp);
    }
}

clv_lamp clv_read_lamp(const clv_source_reader *read, const clv_entity *entity, clv_emission emission) {
    const float delay = clv_light_number(entity, "delay", 0), wait = clv_light_number(entity, "wait", 1);
    clv_lamp lamp = {.falloff = delay >= 0 && delay < CLV_SOFT_SQUARE + 1 ? (clv_falloff)delay : CLV_LINEAR,
                     .fade = (wait > 0 ? wait : 1) * read->settings->fade,
                     .emission = emission};
    if (lamp.falloff == CLV_LOCAL_MINIMUM && emission.effect == CLV_ADDS) {
        lamp.emission.effect = CLV_RAISES_TO;
        lamp.emission.angle_scale = 0;
    }
    clv_vec aim = clv_xyz(0, 0, -1);
    const bool targeted = clv_read_target(read, entity, &aim);
    lamp.is_spot = targeted || clv_read_mangle(entity, "mangle", &aim);
    lamp.aim = clv_narrow(clv_unit(aim));
    const float angle = clv_light_number(entity, "angle", 0), cone = angle != 0 ? angle : DEFAULT_CONE,
                soft = clv_light_number(entity, "softangle", 0);
    lamp.outer = (float)clv_sincos_of(cone / 2).cosine;
    lamp.inner = (float)clv_sincos_of((soft > 0 && soft < cone ? soft : cone) / 2).cosine;
    double falloff = clv_light_number(entity, "falloff", 0);
    if (falloff <= 0 && targeted && clv_light_number(&read->settings->keys, "spotlightautofalloff", 0) > 0)
        falloff = clv_length(aim) * (1 + fabs(tan(cone * M_PI / 360)));
    if (falloff > 0 && lamp.falloff == CLV_LINEAR) lamp.fade = (float)(emission.strength / falloff);
    lamp.fade = (float)clv_clamp(lamp.fade, 1 / GREATEST_FADE, GREATEST_FADE);
    return lamp;
}
