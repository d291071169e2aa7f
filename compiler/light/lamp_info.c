/* One lamp's reach, from the same reading of its keys as a bake has. */
#include "light/games/games.h"
#include "light/setup/styles.h"
#include "light/sources/lamps.h"

/* As bytes of a lightmap. */
#define BRIGHT_BYTE (CLV_FULL_LIGHT / 2.0f)
#define FAINT_BYTE (CLV_FULL_LIGHT / 16.0f)

/* The light, in the units of a lamp's strength, that is stored as a byte. */
static double light_of_byte(const clv_light_settings *settings, float byte) {
    const clv_tone *tone = &settings->tone;
    return tone->white * clv_power(byte / tone->white, 1 / tone->exponent.x) /
           (settings->range * tone->gain.x);
}

/* How far away a surface that faces a lamp gets so much light. */
static float distance_of_light(const clv_lamp *lamp, double light) {
    const double range = clv_lamp_range(lamp, light), strength = lamp->emission.strength;
    switch (lamp->falloff) {
    case CLV_LINEAR: return (float)clv_max(range - light / lamp->fade, 0);
    case CLV_SOFT_SQUARE: return (float)clv_max(range - CLV_FALLOFF_UNIT / lamp->fade, 0);
    case CLV_CONSTANT:
    case CLV_LOCAL_MINIMUM: return strength >= light ? INFINITY : 0;
    default: return (float)range;
    }
}

static clv_lamp_info info_of(const clv_light_settings *settings, const clv_lamp *lamp, clv_vec origin) {
    const double faint =
        lamp->falloff == CLV_LINEAR ? CLV_FAINTEST_LIGHT : light_of_byte(settings, FAINT_BYTE);
    const double half_cone = clv_atan2(sqrt(clv_max(1 - (double)lamp->outer * lamp->outer, 0)), lamp->outer);
    return (clv_lamp_info){.origin = clv_narrow(origin),
                           .reach = distance_of_light(lamp, faint),
                           .bright_reach = distance_of_light(lamp, light_of_byte(settings, BRIGHT_BYTE)),
                           .is_spot = lamp->is_spot,
                           .aim = lamp->is_spot ? lamp->aim : (clv_vec3){0},
                           .cone = lamp->is_spot ? (float)(half_cone * 360 / M_PI) : 360};
}

/* With no strength where the entity makes none. One with _deviance makes many, which may share its strength.
 */
static clv_lamp read_lamp(clv_source_reader *read, uint32_t entity) {
    const clv_light_rules *game = read->settings->game;
    for (uint32_t i = 0; i < read->level->entities.count; i++)
        clv_name_table_add(read->arena, &read->targets,
                           clv_name_in(&read->level->entities.at[i], "targetname"), i);
    (game->add_light ? game->add_light : clv_add_light_entity)(read, entity);
    clv_arena_retire(&read->scratch, read->arena);
    if (!read->sources->lamps.count || read->arena->exhausted) return (clv_lamp){0};
    clv_lamp lamp = read->sources->lamps.at[0];
    if (lamp.falloff != CLV_LINEAR && lamp.falloff != CLV_LOCAL_MINIMUM)
        lamp.emission.strength *= (float)read->sources->lamps.count;
    return lamp;
}

bool clv_describe_lamp(const clv_level *level, uint32_t entity, clv_lamp_info *info) {
    *info = (clv_lamp_info){0};
    const clv_light_rules *game = clv_light_rules_of(level->dialect);
    if (!game || entity >= level->entities.count) return false;
    const clv_entity *keys = &level->entities.at[entity];
    if (!clv_is_light(keys) || clv_light_key(keys, "surface")) return false;
    clv_arena arena = {0};
    const clv_compile_options options = {0};
    clv_context context = clv_context_start(&options, level->name, NULL);
    clv_light_settings settings = {0};
    clv_lit_faces lit_faces;
    clv_light_pictures pictures;
    clv_sources sources = {0};
    clv_source_reader read = {.arena = &arena,
                              .context = &context,
                              .level = level,
                              .lit_faces = &lit_faces,
                              .settings = &settings,
                              .pictures = &pictures,
                              .sources = &sources,
                              .sun_samples = 1};
    const bool is_ready =
        clv_pictures_start(&arena, level, NULL, (clv_picture_finder){0}, &pictures) &&
        clv_light_settings_read(&arena, game, level->entities.at, &context, &settings) &&
        clv_lit_faces_make(&arena, level, &settings, &(clv_indices){0}, &(clv_entities){0}, &lit_faces);
    const clv_lamp lamp = is_ready ? read_lamp(&read, entity) : (clv_lamp){0};
    clv_vec origin;
    clv_entity_origin(keys, &origin);
    if (is_ready && lamp.emission.strength > 0) *info = info_of(&settings, &lamp, origin);
    clv_arena_free(&arena);
    return lamp.emission.strength > 0;
}
