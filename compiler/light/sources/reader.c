#include "light/sources/reader.h"

#include "base/text.h"

enum { DEFAULT_STRENGTH = 300 };

bool clv_has_room_for(clv_source_reader *read, double more) {
    read->is_full |= read->sources->lamps.count + read->sources->directions.count + more > CLV_MAX_SOURCES;
    return !read->is_full;
}

clv_vec clv_direction_of(double yaw, double pitch) {
    const clv_sincos heading = clv_sincos_of(yaw), rise = clv_sincos_of(pitch);
    return clv_xyz(heading.cosine * rise.cosine, heading.sine * rise.cosine, rise.sine);
}

bool clv_read_mangle(const clv_entity *entity, const char *names, clv_vec *aim) {
    double angles[2];
    if (clv_read_numbers(clv_light_key(entity, names), angles, 2) < 2) return false;
    *aim = clv_direction_of(angles[0], angles[1]);
    return true;
}

bool clv_read_target(const clv_source_reader *read, const clv_entity *entity, clv_vec *way) {
    const uint32_t target = clv_name_table_find(&read->targets, clv_name_in(entity, "target"));
    if (target == CLV_NONE) return false;
    clv_vec from, to;
    clv_entity_origin(entity, &from);
    clv_entity_origin(&read->level->entities.at[target], &to);
    if (clv_near(from, to, CLV_TOUCHING)) return false;
    *way = clv_sub(to, from);
    return true;
}

uint32_t clv_read_style(const clv_source_reader *read, const clv_entity *entity, float style) {
    if (style < CLV_NO_STYLE) return style > 0 ? (uint32_t)style : 0;
    clv_vec origin;
    clv_warn(read->context, clv_entity_place(entity, &origin), "use one from 0 to 254",
             "there is no style %g, so the light is steady", style);
    return 0;
}

clv_emission clv_plain_emission(const clv_source_reader *read, float strength, const char *colour) {
    return (clv_emission){.strength = fabsf(strength),
                          .colour = clv_light_colour(colour),
                          .effect = strength < 0 ? CLV_SUBTRACTS : CLV_ADDS,
                          .angle_scale = read->settings->angle_scale,
                          .bounce_scale = 1,
                          .channels = CLV_DEFAULT_CHANNEL,
                          .shadow_channels = CLV_DEFAULT_CHANNEL};
}

clv_emission clv_read_emission(const clv_source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    const char *colour = clv_light_key(entity, "color"), *light = clv_light_key(entity, "light");
    float strength = clv_light_number(entity, "light", DEFAULT_STRENGTH);
    double numbers[4];
    const uint32_t count = clv_read_numbers(light, numbers, 4);
    if (count >= 3) { /* Half-Life's forms, with the colour first */
        strength = count == 4 ? (float)clv_clamp(numbers[3], INT32_MIN, INT32_MAX) : DEFAULT_STRENGTH;
        if (!colour) colour = light;
    }
    clv_emission emission = clv_plain_emission(read, strength, colour);
    const float angle_scale = clv_light_number(entity, "anglescale anglesense", -1);
    emission.style = clv_read_style(read, entity, clv_light_number(entity, "style", 0));
    if (angle_scale >= 0 && angle_scale <= 1) emission.angle_scale = angle_scale;
    emission.bounce_scale = (float)clv_max(clv_light_number(entity, "bouncescale", 1), 0);
    emission.dirt = clv_dirt_for(read->settings, entity, "dirt");
    emission.channels = (uint32_t)(int32_t)clv_light_number(entity, "light_channel_mask", 1);
    emission.shadow_channels = clv_light_key(entity, "shadow_channel_mask")
                                   ? (uint32_t)(int32_t)clv_light_number(entity, "shadow_channel_mask", 1)
                                   : emission.channels;
    emission.entity = index;
    return emission;
}
