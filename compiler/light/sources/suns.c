#include "light/sources/suns.h"

#include "light/setup/pictures.h"

enum { DEFAULT_SAMPLES = 64, FEWEST_SAMPLES = 8, MOST_SAMPLES = 2048 };

static uint32_t sky_of(const clv_source_reader *read, const clv_entity *entity) {
    const char *name = clv_light_key(entity, "suntexture");
    if (!name) return CLV_NONE;
    const uint32_t material = clv_material_named(read->level, name);
    if (material != CLV_NONE && read->level->materials.at[material].traits.surface == CLV_SURFACE_SKY)
        return material;
    clv_vec origin;
    clv_warn(read->context, clv_key_place(entity, "suntexture", &origin), "correct _suntexture",
             "the level has no sky called %.64s, so this light shines through any sky", name);
    return CLV_NONE;
}

static void close_sun(clv_source_reader *read, clv_emission emission, uint32_t first) {
    const uint32_t sky =
        emission.entity ? sky_of(read, &read->level->entities.at[emission.entity]) : CLV_NONE;
    CLV_PUSH(read->arena, read->sources->suns,
             (clv_sun){{first, read->sources->directions.count - first}, sky, emission});
}

/* A penumbra is a square of suns in heading and elevation. */
static void add_sun(clv_source_reader *read, clv_emission emission, clv_vec travel, double penumbra) {
    const uint32_t first = read->sources->directions.count, count = penumbra > 0 ? read->sun_samples : 1;
    if (emission.strength == 0 || !clv_has_room_for(read, count)) return;
    const clv_vec up = clv_scale(clv_unit(travel), -1);
    const double yaw = clv_heading_of(up), pitch = clv_elevation_of(up);
    for (uint32_t i = 0; i < count; i++) {
        const double across = 2 * fmod(i * CLV_GOLDEN_DEGREES / 360 + 0.5, 1) - 1,
                     rise = (2.0 * i + 1) / count - 1;
        CLV_PUSH(
            read->arena, read->sources->directions,
            clv_narrow(count > 1 ? clv_direction_of(yaw + penumbra * across, pitch + penumbra * rise) : up));
    }
    close_sun(read, emission, first);
}

void clv_place_dome(clv_source_reader *read, clv_emission emission, double side) {
    const uint32_t rings = (uint32_t)lround(sqrt(read->sun_samples - 1) / 2), ring_suns = 4 * rings;
    if (emission.strength == 0 || !clv_has_room_for(read, rings * ring_suns + 1)) return;
    const uint32_t first = read->sources->directions.count;
    for (uint32_t ring = 0; ring < rings; ring++)
        for (uint32_t i = 0; i < ring_suns; i++)
            CLV_PUSH(read->arena, read->sources->directions,
                     clv_narrow(clv_direction_of((i + (double)ring / rings) * 360 / ring_suns,
                                                 side * (ring + 0.5) * 90 / (rings + 1))));
    CLV_PUSH(read->arena, read->sources->directions, clv_narrow(clv_xyz(0, 0, side)));
    close_sun(read, emission, first);
}

void clv_place_sky_zone(clv_source_reader *read, clv_emission emission, clv_vec axis, clv_interval cosines,
                        uint32_t count) {
    if (emission.strength == 0 || !clv_has_room_for(read, count)) return;
    const uint32_t first = read->sources->directions.count;
    const clv_vec across = clv_direction_of(clv_heading_of(axis) + 90, 0), over = clv_cross(axis, across);
    for (uint32_t i = 0; i < count; i++) {
        const double cosine = cosines.high - (cosines.high - cosines.low) * (i + 0.5) / count,
                     sine = sqrt(1 - cosine * cosine);
        const clv_sincos turn = clv_sincos_of(i * CLV_GOLDEN_DEGREES);
        CLV_PUSH(read->arena, read->sources->directions,
                 clv_narrow(clv_along(clv_along(clv_scale(axis, cosine), across, sine * turn.cosine), over,
                                      sine * turn.sine)));
    }
    CLV_PUSH(read->arena, read->sources->suns,
             (clv_sun){{first, read->sources->directions.count - first}, CLV_NONE, emission});
}

static clv_emission world_emission(const clv_source_reader *read, const char *strength, const char *colour,
                                   const char *dirt) {
    const clv_entity *keys = &read->settings->keys;
    clv_emission emission =
        clv_plain_emission(read, clv_light_number(keys, strength, 0), clv_light_key(keys, colour));
    emission.dirt = clv_dirt_for(read->settings, keys, dirt);
    return emission;
}

void clv_read_world_suns(clv_source_reader *read) {
    const clv_entity *keys = &read->settings->keys;
    read->sun_samples = (uint32_t)clv_light_number_within(read->context, keys, "sunsamples", DEFAULT_SAMPLES,
                                                          (clv_interval){FEWEST_SAMPLES, MOST_SAMPLES});
    const double penumbra = clv_light_number(keys, "sunlight_penumbra", 0);
    clv_vec first = clv_xyz(0, 0, -1), second = first;
    clv_read_mangle(keys, "sunlight_mangle sun_mangle sun_angle", &first);
    clv_read_mangle(keys, "sun2_mangle", &second);
    add_sun(read, world_emission(read, "sunlight sun_light", "sunlight_color sun_color", "sunlight_dirt"),
            first, penumbra);
    add_sun(read, world_emission(read, "sun2", "sun2_color", "sunlight_dirt"), second, penumbra);
    clv_place_dome(read,
                   world_emission(read, "sunlight2", "sunlight2_color sunlight_color2", "sunlight2_dirt"), 1);
    clv_place_dome(
        read, world_emission(read, "sunlight3", "sunlight3_color sunlight_color3", "sunlight2_dirt"), -1);
}

void clv_read_sun(clv_source_reader *read, const clv_entity *entity, clv_emission emission) {
    clv_vec way = clv_xyz(0, 0, -1);
    if (!clv_read_target(read, entity, &way)) clv_read_mangle(entity, "mangle", &way);
    add_sun(read, emission, way, clv_light_number(entity, "deviance", 0));
}
