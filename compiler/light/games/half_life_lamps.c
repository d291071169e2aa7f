/* Half-Life's light, light_spot and light_environment. */
#include "light/games/half_life.h"
#include "light/sources/clusters.h"
#include "light/sources/lamps.h"
#include "light/sources/suns.h"

#define BRIGHTEST 1e6 /* so that its cube is finite */

enum { USUAL_CONE = 10, ANGLE_UP = -1, ANGLE_DOWN = -2 };

/* A sky that changes colour away from the sun is cut into this many zones. */
enum { SKY_ZONES = 4 };

bool clv_read_half_life_light(const char *text, clv_vec *light) {
    double numbers[4];
    const uint32_t count = clv_read_numbers(text, numbers, 4);
    if (count == 0 || count == 2) return false;
    const double scale = count == 4 ? clv_clamp(numbers[3], 0, BRIGHTEST) / UINT8_MAX : 1;
    for (uint32_t i = 0; i < 3; i++)
        light->at[i] = clv_min(clv_clamp(numbers[count > 1 ? i : 0], 0, BRIGHTEST) * scale, BRIGHTEST);
    return true;
}

bool clv_read_light_key(const clv_source_reader *read, const clv_entity *entity, const char *key,
                        clv_vec *light) {
    const clv_key *found = clv_find_key(entity, key);
    if (!found || !*found->value) return false;
    if (clv_read_half_life_light(found->value, light)) return true;
    clv_vec origin;
    clv_warn(read->context, (clv_place){found->line, clv_entity_place(entity, &origin).position},
             "write 1, 3 or 4 numbers", "%.64s is \"%.64s\", which is ignored", key, found->value);
    return false;
}

clv_emission clv_emission_of(const clv_source_reader *read, clv_vec light) {
    clv_emission emission = clv_plain_emission(read, clv_peak(clv_narrow(light)), NULL);
    if (emission.strength > 0) emission.colour = clv_narrow(clv_scale(light, 1.0 / emission.strength));
    emission.dirt = clv_dirt_for(read->settings, &(clv_entity){0}, "");
    return emission;
}

void clv_read_cones(const clv_entity *entity, float usual_inner, float usual_outer, clv_lamp *lamp) {
    const double asked = clv_light_number(entity, "cone", 0), inner = asked > 0 ? asked : usual_inner,
                 outer = clv_light_number(entity, "cone2", 0);
    lamp->is_spot = true;
    lamp->inner = (float)clv_sincos_of(clv_min(inner, 180)).cosine;
    lamp->outer = (float)clv_sincos_of(clv_min(clv_max(outer > 0 ? outer : usual_outer, inner), 180)).cosine;
}

static clv_emission emission_for(const clv_source_reader *read, uint32_t index, clv_vec light) {
    const clv_entity *entity = &read->level->entities.at[index];
    clv_emission emission = clv_emission_of(
        read, clv_scale(light, clv_max(clv_light_number(&read->settings->keys, "dscale", 1), 0)));
    emission.style = clv_read_style(read, entity, fabsf(clv_light_number(entity, "style", 0)));
    emission.entity = index;
    return emission;
}

/* `angle` and `pitch` win over `angles` unless they are 0. A positive pitch is up. */
static clv_vec aim_of(const clv_source_reader *read, const clv_entity *entity) {
    clv_vec way;
    if (clv_read_target(read, entity, &way)) return clv_unit(way);
    const char *target = clv_name_in(entity, "target");
    if (target)
        clv_warn(read->context, clv_key_place(entity, "target", &way), "correct its target, or remove it",
                 "no entity elsewhere is named %.64s, so this light is a spot that goes by its angles",
                 target);
    double angles[2] = {0, 0};
    clv_read_numbers(clv_key_value(entity, "angles"), angles, 2);
    const double yaw = clv_key_number(entity, "angle", 0), pitch = clv_key_number(entity, "pitch", 0);
    if (yaw == ANGLE_UP || yaw == ANGLE_DOWN) return clv_xyz(0, 0, yaw == ANGLE_UP ? 1 : -1);
    return clv_direction_of(yaw != 0 ? yaw : angles[1], pitch != 0 ? pitch : angles[0]);
}

/* A window lets in few of the sky's directions, which then throw spots. A final compile can afford more. */
static uint32_t sky_directions(const clv_source_reader *read) {
    const bool is_final = read->settings->subsamples > 4 || read->settings->quality == CLV_QUALITY_HIGH;
    return (is_final && !clv_light_key(&read->settings->keys, "sunsamples") ? 16 : 2) * read->sun_samples;
}

/* The sky shines from all round. A floor under all of it gets an eighth of its light. */
static void add_sky(clv_source_reader *read, uint32_t index, clv_vec sun_light, clv_vec to_sun) {
    const clv_entity *entity = &read->level->entities.at[index];
    clv_vec near = sun_light;
    clv_read_light_key(read, entity, "_diffuse_light", &near);
    clv_vec far = near;
    const uint32_t zones = clv_read_light_key(read, entity, "_diffuse_light2", &far) ? SKY_ZONES : 1;
    const double share = clv_max(clv_light_number(&read->settings->keys, "sky", 1), 0) / (2 * zones);
    for (uint32_t i = 0; i < zones; i++)
        clv_place_sky_zone(
            read, emission_for(read, index, clv_scale(clv_lerp(near, far, (i + 0.5) / zones), share)), to_sun,
            (clv_interval){1 - 2.0 * (i + 1) / zones, 1 - 2.0 * i / zones}, sky_directions(read) / zones);
}

static void add_sun(clv_source_reader *read, uint32_t index, clv_vec light) {
    const clv_entity *entity = &read->level->entities.at[index];
    const clv_vec to_sun = clv_scale(aim_of(read, entity), -1);
    const bool spreads = clv_light_number(&read->settings->keys, "nospread", 0) == 0;
    const double spread =
        spreads ? clv_light_number_within(read->context, entity, "spread", 0, (clv_interval){0, 180}) : 0;
    const double edge = clv_sincos_of(spread).cosine;
    /* A surface that faces a wide sun gets what it would of a small one. */
    const double mean_cosine = edge >= 0 ? (1 + edge) / 2 : 1 / (2 * (1 - edge));
    clv_place_sky_zone(read, emission_for(read, index, clv_scale(light, 1 / mean_cosine)), to_sun,
                       (clv_interval){edge, 1}, spread > 0 ? read->sun_samples : 1);
    add_sky(read, index, light, to_sun);
}

/* Its brightness acts as a cube: it gives light * peak ^ 2 / 10 at a unit's distance. */
static void add_lamp(clv_source_reader *read, uint32_t index, clv_vec light, bool is_spot) {
    const clv_entity *entity = &read->level->entities.at[index];
    const double peak = clv_peak(clv_narrow(light)) / CLV_FALLOFF_UNIT,
                 own_fade = clv_light_number(entity, "fade", 0),
                 fade = own_fade > 0 ? own_fade : clv_light_number(&read->settings->keys, "fade", 1);
    clv_lamp lamp = {.falloff = CLV_INVERSE_SQUARE,
                     .fade = (float)sqrt(clv_clamp(fade, 1 / CLV_GREATEST_FADE, CLV_GREATEST_FADE)),
                     .emission = emission_for(read, index, clv_scale(light, peak * peak / 10))};
    if (lamp.emission.strength == 0) return;
    clv_vec origin;
    const clv_place place = clv_entity_place(entity, &origin);
    if (clv_level_contents_at(read->level, clv_narrow(origin)) & (CLV_SOLID | CLV_SKY)) {
        clv_warn(read->context, place, "move it into the open, or delete it",
                 "%.64s is in solid, and gives no light", clv_classname(entity));
        return;
    }
    if (is_spot) {
        clv_read_cones(entity, USUAL_CONE, 0, &lamp);
        lamp.aim = clv_narrow(aim_of(read, entity));
        lamp.area.lean = 1;
    }
    clv_place_lamp(read, lamp, (clv_deviance){.copies = 1}, origin);
}

void clv_add_half_life_light(clv_source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    const char *classname = clv_classname(entity);
    clv_vec light = clv_xyz(0, 0, 0), origin;
    if (clv_was_of_class(entity, "light_bounce"))
        clv_warn(read->context, clv_entity_place(entity, &origin), "delete it",
                 "Cleave ignores light_bounce: an entity whose shadow is switched reflects no light");
    if (clv_key_value(entity, "convertfrom") || clv_name_in(entity, "_tex") ||
        clv_key_number(entity, "_fake", 0) != 0)
        return;
    if (!clv_read_light_key(read, entity, "_light", &light) && !clv_name_in(entity, "_light") &&
        clv_name_in(entity, "light"))
        clv_warn(read->context, clv_entity_place(entity, &origin), "give it a _light",
                 "in Half-Life the key light means nothing, so this %.64s is dark", classname);
    const bool is_sun = clv_same_name(classname, "light_environment"),
               is_aimed = clv_same_name(classname, "light_spot") || clv_name_in(entity, "target");
    if (is_sun || (is_aimed && clv_light_number(entity, "sky", 0) != 0))
        add_sun(read, index, light);
    else
        add_lamp(read, index, light, is_aimed);
}
