#include "light/sources/lamps.h"

#include "light/setup/rules.h"
#include "light/sources/lamp_extras.h"
#include "light/sources/nudge.h"

enum { DEFAULT_COPIES = 16, MAX_COPIES = 256 }; /* of a lamp with _deviance */

double clv_lamp_range(const clv_lamp *lamp, double light) {
    const double over = lamp->emission.strength / light;
    double faded = INFINITY;
    if (lamp->falloff == CLV_LINEAR) faded = lamp->emission.strength;
    if (lamp->falloff == CLV_INVERSE) faded = CLV_FALLOFF_UNIT * over;
    if (lamp->falloff == CLV_INVERSE_SQUARE || lamp->falloff == CLV_SOFT_SQUARE)
        faded = CLV_FALLOFF_UNIT * sqrt(over);
    if (lamp->falloff == CLV_AREA) faded = sqrt(over);
    return clv_min(faded / lamp->fade, 8 * CLV_WORLD_LIMIT);
}

clv_deviance clv_read_deviance(const clv_source_reader *read, const clv_entity *entity) {
    const double radius = clv_light_number_up_to(read->context, entity, "deviance", 0, CLV_WORLD_LIMIT);
    const bool stays = clv_light_number(entity, "nonudge", 0) > 0;
    if (radius <= 0) return (clv_deviance){0, 1, stays};
    const float copies = clv_light_number_up_to(read->context, entity, "samples", DEFAULT_COPIES, MAX_COPIES);
    return (clv_deviance){radius, (uint32_t)clv_max(copies, 1), stays};
}

/* The copies' directions follow a golden spiral, and their distances fill the ball evenly. */
void clv_place_lamp(clv_source_reader *read, clv_lamp lamp, clv_deviance spread, clv_vec position) {
    const uint32_t copies = spread.copies;
    if (!clv_has_room_for(read, copies)) return;
    lamp.reach = (float)clv_lamp_range(&lamp, CLV_FAINTEST_LIGHT);
    if (lamp.falloff != CLV_LINEAR && lamp.falloff != CLV_LOCAL_MINIMUM)
        lamp.emission.strength /= (float)copies;
    for (uint32_t i = 0; i < copies; i++) {
        const double rise = (2.0 * i + 1) / copies - 1, level = sqrt(1 - rise * rise);
        const clv_sincos heading = clv_sincos_of(i * CLV_GOLDEN_DEGREES);
        const clv_vec way = clv_xyz(level * heading.cosine, level * heading.sine, rise);
        const double out =
            copies > 1 ? spread.radius * clv_power((float)fmod((i + 1) * M_SQRT2, 1), 1.0f / 3) : 0;
        const clv_vec place = clv_along(position, way, out);
        lamp.position = spread.stays ? clv_narrow(place) : clv_nudge_lamp(read->lit_faces, place);
        lamp.shadow_origin = lamp.position;
        CLV_PUSH(read->arena, read->sources->lamps, lamp);
    }
}

/* In degrees, from side to side. Quake 2's _cone is half of that. */
static float cone_of(const clv_source_reader *read, const clv_entity *entity) {
    const float half = clv_light_number(entity, "cone", 0), whole = clv_light_number(entity, "angle", 0);
    if (half > 0) return 2 * half;
    return whole != 0 ? whole : read->settings->game->usual_cone;
}

clv_lamp clv_read_lamp(const clv_source_reader *read, const clv_entity *entity, clv_emission emission) {
    const float delay = clv_light_number(entity, "delay", 0), wait = clv_light_number(entity, "wait", 1);
    clv_lamp lamp = {.falloff = delay >= 0 && delay < CLV_SOFT_SQUARE + 1 ? (clv_falloff)delay : CLV_LINEAR,
                     .fade = (wait > 0 ? wait : 1) * read->settings->fade,
                     .extras = clv_read_lamp_extras(read, entity),
                     .emission = emission};
    if (lamp.falloff == CLV_LOCAL_MINIMUM && emission.effect == CLV_ADDS) {
        lamp.emission.effect = read->settings->adds_minimum ? CLV_ADDS : CLV_RAISES_TO;
        lamp.emission.bounce_scale = read->settings->adds_minimum ? 0 : emission.bounce_scale;
        lamp.emission.angle_scale = 0;
    }
    clv_vec aim = clv_xyz(0, 0, -1);
    const bool targeted = clv_read_target(read, entity, &aim);
    lamp.is_spot = targeted || clv_read_mangle(entity, "mangle", &aim);
    lamp.aim = clv_narrow(clv_unit(aim));
    const float cone = cone_of(read, entity), soft = clv_light_number(entity, "softangle", 0);
    lamp.outer = (float)clv_sincos_of(cone / 2).cosine;
    lamp.inner = (float)clv_sincos_of((soft > 0 && soft < cone ? soft : cone) / 2).cosine;
    double falloff = clv_light_number(entity, "falloff", 0);
    if (falloff <= 0 && targeted && clv_light_number(&read->settings->keys, "spotlightautofalloff", 0) > 0)
        falloff = clv_length(aim) * (1 + fabs(clv_tangent_of(cone / 2)));
    if (falloff > 0 && lamp.falloff == CLV_LINEAR) lamp.fade = (float)(emission.strength / falloff);
    lamp.fade = (float)clv_clamp(lamp.fade, 1 / CLV_GREATEST_FADE, CLV_GREATEST_FADE);
    return lamp;
}
