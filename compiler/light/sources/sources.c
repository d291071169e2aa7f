#include "light/sources/sources.h"

#include "base/name_table.h"
#include "base/text.h"
#include "light/setup/dice.h"
#include "light/setup/styles.h"

enum {
    DEFAULT_STRENGTH = 300,
    DEFAULT_CONE = 40,
    SURFACE_SPACING = 128,
    PENUMBRA_SUNS = 64,
    DOME_RINGS = 4,
    DOME_RING_SUNS = 16,
    DEFAULT_COPIES = 16, /* of a lamp with _deviance */
    MAX_COPIES = 256,
    MAX_SOURCES = 1 << 19, /* lamps and directions of suns together */
};

/* How many more pieces ericw-tools makes of a square SURFACE_SPACING wide, as fitted to real maps. */
#define EXTRA_CUTS 1.3

#define DEFAULT_SURFACE_OFFSET 2.0

/* Bounds a lamp's fade from both sides, so that its light and its reach stay finite. */
#define GREATEST_FADE 1e6

typedef struct {
    clv_arena *arena, scratch;
    clv_context *context;
    const clv_level *level;
    const clv_lit_faces *lit_faces;
    const clv_light_settings *settings;
    clv_sources *sources;
    clv_name_table targets; /* the first entity of each targetname */
    bool is_full;           /* more than MAX_SOURCES were asked for */
} source_reader;

static bool has_room_for(source_reader *read, double more) {
    read->is_full |= read->sources->lamps.count + read->sources->directions.count + more > MAX_SOURCES;
    return !read->is_full;
}

/* ---- keys ---- */

static clv_vec direction_of(double yaw, double pitch) {
    const clv_sincos heading = clv_sincos_of(yaw), rise = clv_sincos_of(pitch);
    return clv_xyz(heading.cosine * rise.cosine, heading.sine * rise.cosine, rise.sine);
}

static bool read_mangle(const clv_entity *entity, const char *names, clv_vec *aim) {
    double angles[2];
    if (clv_read_numbers(clv_light_key(entity, names), angles, 2) < 2) return false;
    *aim = direction_of(angles[0], angles[1]);
    return true;
}

/* The way from a light to its target. */
static bool read_target(const source_reader *read, const clv_entity *entity, clv_vec *way) {
    const uint32_t target = clv_name_table_find(&read->targets, clv_name_in(entity, "target"));
    if (target == CLV_NONE) return false;
    clv_vec from, to;
    clv_entity_origin(entity, &from);
    clv_entity_origin(&read->level->entities.at[target], &to);
    if (clv_near(from, to, CLV_TOUCHING)) return false;
    *way = clv_sub(to, from);
    return true;
}

static clv_emission plain_emission(const source_reader *read, float strength, const char *colour) {
    return (clv_emission){.strength = fabsf(strength),
                          .colour = clv_light_colour(colour),
                          .effect = strength < 0 ? CLV_SUBTRACTS : CLV_ADDS,
                          .angle_scale = read->settings->angle_scale,
                          .bounce_scale = 1,
                          .channels = CLV_DEFAULT_CHANNEL,
                          .shadow_channels = CLV_DEFAULT_CHANNEL};
}

static clv_emission read_emission(const source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    const char *colour = clv_light_key(entity, "color"), *light = clv_light_key(entity, "light");
    float strength = clv_light_number(entity, "light", DEFAULT_STRENGTH);
    double numbers[4];
    if (clv_read_numbers(light, numbers, 4) == 4) { /* Half-Life's form, with the colour first */
        strength = (float)clv_clamp(numbers[3], INT32_MIN, INT32_MAX);
        if (!colour) colour = light;
    }
    clv_emission emission = plain_emission(read, strength, colour);
    const float style = clv_light_number(entity, "style", 0),
                angle_scale = clv_light_number(entity, "anglescale anglesense", -1);
    if (style > 0 && style < CLV_NO_STYLE) emission.style = (uint32_t)style;
    clv_vec origin;
    if (style >= CLV_NO_STYLE)
        clv_warn(read->context, clv_entity_place(entity, &origin), "use one from 0 to 254",
                 "there is no style %g, so the light is steady", style);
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

/* ---- suns ---- */

static void close_sun(source_reader *read, clv_emission emission, uint32_t first) {
    CLV_PUSH(read->arena, read->sources->suns,
             (clv_sun){{first, read->sources->directions.count - first}, emission});
}

/* A penumbra is a square of suns in heading and elevation. */
static void add_sun(source_reader *read, clv_emission emission, clv_vec travel, double penumbra) {
    const uint32_t first = read->sources->directions.count, count = penumbra > 0 ? PENUMBRA_SUNS : 1;
    if (emission.strength == 0 || !has_room_for(read, count)) return;
    const clv_vec up = clv_scale(clv_unit(travel), -1);
    const double yaw = atan2(up.y, up.x) * 180 / M_PI, pitch = atan2(up.z, hypot(up.x, up.y)) * 180 / M_PI;
    for (uint32_t i = 0; i < count; i++) {
        const double across = 2 * fmod(i * CLV_GOLDEN_DEGREES / 360 + 0.5, 1) - 1,
                     rise = (2.0 * i + 1) / count - 1;
        CLV_PUSH(read->arena, read->sources->directions,
                 clv_narrow(count > 1 ? direction_of(yaw + penumbra * across, pitch + penumbra * rise) : up));
    }
    close_sun(read, emission, first);
}

/* `side` is 1 for the upper dome and -1 for the lower. */
static void add_dome(source_reader *read, clv_emission emission, double side) {
    if (emission.strength == 0 || !has_room_for(read, DOME_RINGS * DOME_RING_SUNS + 1)) return;
    const uint32_t first = read->sources->directions.count;
    for (uint32_t ring = 0; ring < DOME_RINGS; ring++)
        for (uint32_t i = 0; i < DOME_RING_SUNS; i++)
            CLV_PUSH(read->arena, read->sources->directions,
                     clv_narrow(direction_of((i + (double)ring / DOME_RINGS) * 360 / DOME_RING_SUNS,
                                             side * (ring + 0.5) * 90 / (DOME_RINGS + 1))));
    CLV_PUSH(read->arena, read->sources->directions, clv_narrow(clv_xyz(0, 0, side)));
    close_sun(read, emission, first);
}

static clv_emission world_emission(const source_reader *read, const char *strength, const char *colour,
                                   const char *dirt) {
    const clv_entity *keys = &read->settings->keys;
    clv_emission emission =
        plain_emission(read, clv_light_number(keys, strength, 0), clv_light_key(keys, colour));
    emission.dirt = clv_dirt_for(read->settings, keys, dirt);
    return emission;
}

static void add_world_suns(source_reader *read) {
    const clv_entity *keys = &read->settings->keys;
    const double penumbra = clv_light_number(keys, "sunlight_penumbra", 0);
    clv_vec first = clv_xyz(0, 0, -1), second = first;
    read_mangle(keys, "sunlight_mangle sun_mangle sun_angle", &first);
    read_mangle(keys, "sun2_mangle", &second);
    add_sun(read, world_emission(read, "sunlight sun_light", "sunlight_color sun_color", "sunlight_dirt"),
            first, penumbra);
    add_sun(read, world_emission(read, "sun2", "sun2_color", "sunlight_dirt"), second, penumbra);
    add_dome(read, world_emission(read, "sunlight2", "sunlight2_color sunlight_color2", "sunlight2_dirt"), 1);
    add_dome(read, world_emission(read, "sunlight3", "sunlight3_color sunlight_color3", "sunlight2_dirt"),
             -1);
}

/* ---- lamps ---- */

static float reach_of(const clv_lamp *lamp) {
    const double over = lamp->emission.strength / CLV_FAINTEST_LIGHT;
    double faded = INFINITY;
    if (lamp->falloff == CLV_LINEAR) faded = lamp->emission.strength;
    if (lamp->falloff == CLV_INVERSE) faded = CLV_FALLOFF_UNIT * over;
    if (lamp->falloff == CLV_INVERSE_SQUARE || lamp->falloff == CLV_SOFT_SQUARE)
        faded = CLV_FALLOFF_UNIT * sqrt(over);
    return (float)clv_min(faded / lamp->fade, 8 * CLV_WORLD_LIMIT);
}

/* Mappers leave lamps just inside walls, and expect them to shine. This tries a step each way on each axis.
 */
static clv_vec3 out_of_solid(const clv_level *level, clv_vec position) {
    for (uint32_t i = 0; i <= 6; i++) {
        const clv_vec3 tried = clv_narrow(
            i ? clv_along(position, clv_axis((i - 1) / 2), i % 2 ? -CLV_LAMP_NUDGE : CLV_LAMP_NUDGE)
              : position);
        if (clv_level_contents_at(level, tried) != CLV_SOLID) return tried;
    }
    return clv_narrow(position);
}

/* _deviance spreads a lamp over a ball, for soft shadows. */
typedef struct {
    double radius;
    uint32_t copies;
} deviance;

static deviance read_deviance(const source_reader *read, const clv_entity *entity) {
    const double radius = clv_light_number_up_to(read->context, entity, "deviance", 0, CLV_WORLD_LIMIT);
    if (radius <= 0) return (deviance){0, 1};
    const float copies = clv_light_number_up_to(read->context, entity, "samples", DEFAULT_COPIES, MAX_COPIES);
    return (deviance){radius, (uint32_t)clv_max(copies, 1)};
}

/* The copies' directions follow a golden spiral, and their distances fill the ball evenly. */
static void add_lamp(source_reader *read, clv_lamp lamp, deviance spread, clv_vec position) {
    const uint32_t copies = spread.copies;
    if (!has_room_for(read, copies)) return;
    lamp.reach = reach_of(&lamp);
    if (lamp.falloff != CLV_LINEAR && lamp.falloff != CLV_LOCAL_MINIMUM)
        lamp.emission.strength /= (float)copies;
    for (uint32_t i = 0; i < copies; i++) {
        const clv_vec way =
            direction_of(i * CLV_GOLDEN_DEGREES, asin((2.0 * i + 1) / copies - 1) * 180 / M_PI);
        const double out = copies > 1 ? spread.radius * cbrt(fmod((i + 1) * M_SQRT2, 1)) : 0;
        lamp.position = out_of_solid(read->level, clv_along(position, way, out));
        CLV_PUSH(read->arena, read->sources->lamps, lamp);
    }
}

static clv_lamp read_lamp(const source_reader *read, const clv_entity *entity, clv_emission emission) {
    const float delay = clv_light_number(entity, "delay", 0), wait = clv_light_number(entity, "wait", 1);
    clv_lamp lamp = {.falloff = delay >= 0 && delay < CLV_SOFT_SQUARE + 1 ? (clv_falloff)delay : CLV_LINEAR,
                     .fade = (wait > 0 ? wait : 1) * read->settings->fade,
                     .emission = emission};
    if (lamp.falloff == CLV_LOCAL_MINIMUM && emission.effect == CLV_ADDS) {
        lamp.emission.effect = CLV_RAISES_TO;
        lamp.emission.angle_scale = 0;
    }
    clv_vec aim = clv_xyz(0, 0, -1);
    const bool targeted = read_target(read, entity, &aim);
    lamp.is_spot = targeted || read_mangle(entity, "mangle", &aim);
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

/* A liquid's surface is two faces, and only the outer one shines. */
static bool is_underside(const source_reader *read, const clv_lit_face *lit) {
    const clv_vec before = clv_along(clv_winding_centre(lit->outline), lit->plane.normal, CLV_SAMPLE_LIFT);
    return lit->surface == CLV_SURFACE_LIQUID &&
           clv_level_contents_at(read->level, clv_narrow(before)) & CLV_LIQUID;
}

/* Whether another face with the same texture continues it. */
static bool is_part_of_more(source_reader *read, uint32_t face) {
    const clv_indices around = clv_face_neighbours(&read->scratch, read->lit_faces, face, CLV_WELD);
    bool found = false;
    CLV_EACH (const uint32_t, other, around)
        found |= *other != face && read->lit_faces->at[*other].material == read->lit_faces->at[face].material;
    return found;
}

/* A lamp goes on each piece of a face, so a surface is as bright as it is finely cut. Cleave cuts
 * less than ericw-tools, and on its own levels a large piece stands for the several that it would be. */
static void add_face_lamps(source_reader *read, clv_lamp lamp, deviance spread, uint32_t face,
                           double offset) {
    const clv_lit_face *lit = &read->lit_faces->at[face];
    const double square = SURFACE_SPACING * SURFACE_SPACING;
    if (!has_room_for(read, lit->area / square)) return; /* before the pieces take memory */
    clv_pieces pieces = {0};
    clv_dice(&read->scratch, lit->outline, SURFACE_SPACING, true, &pieces);
    const bool evens_out = read->level->elements.count && is_part_of_more(read, face);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const double squares = clv_winding_area(pieces.at[i]) / square;
        clv_lamp copy = lamp;
        if (evens_out)
            copy.emission.colour =
                clv_narrow(clv_scale(clv_widen(lamp.emission.colour), 1 + EXTRA_CUTS * squares));
        add_lamp(read, copy, spread, clv_along(clv_winding_centre(pieces.at[i]), lit->plane.normal, offset));
    }
    clv_arena_rewind(&read->scratch, (clv_mark){0});
}

static void add_surface_lamps(source_reader *read, const clv_entity *entity, clv_lamp lamp,
                              const char *texture) {
    const double offset = clv_light_number(entity, "surface_offset", 0);
    const int32_t group = (int32_t)clv_light_number(entity, "surflight_group", 0);
    const bool aims_out = clv_light_number(entity, "surface_spotlight", 0) > 0;
    const deviance spread = read_deviance(read, entity);
    lamp.is_spot |= aims_out;
    for (uint32_t face = 0; face < read->level->faces.count; face++) {
        const clv_lit_face *lit = &read->lit_faces->at[face];
        if (!lit->outline || !clv_same_name(lit->material->name, texture) ||
            (group && group != lit->rules->surface_group) || is_underside(read, lit))
            continue;
        if (aims_out) lamp.aim = clv_narrow(lit->plane.normal);
        add_face_lamps(read, lamp, spread, face, offset != 0 ? offset : DEFAULT_SURFACE_OFFSET);
    }
}

static void add_entity(source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    if (!clv_is_light(entity) || clv_light_number(entity, "nostaticlight", 0) > 0 ||
        clv_light_key(entity, "switchableshadow_target"))
        return;
    const clv_emission emission = read_emission(read, index);
    if (emission.strength == 0) return;
    const char *texture = clv_light_key(entity, "surface");
    clv_vec way = clv_xyz(0, 0, -1);
    if (clv_light_number(entity, "sun", 0) > 0) {
        if (!read_target(read, entity, &way)) read_mangle(entity, "mangle", &way);
        add_sun(read, emission, way, clv_light_number(entity, "deviance", 0));
    } else if (clv_light_number(entity, "sunlight2", 0) > 0) {
        add_dome(read, emission, 1);
    } else if (clv_light_number(entity, "sunlight3", 0) > 0) {
        add_dome(read, emission, -1);
    } else if (texture) {
        add_surface_lamps(read, entity, read_lamp(read, entity, emission), texture);
    } else {
        clv_vec origin;
        clv_entity_origin(entity, &origin);
        add_lamp(read, read_lamp(read, entity, emission), read_deviance(read, entity), origin);
    }
}

static bool add_entities(source_reader *read) {
    const clv_level *level = read->level;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        add_entity(read, i);
        if (!read->is_full) continue;
        clv_vec origin;
        const clv_place place = clv_entity_place(&level->entities.at[i], &origin);
        return CLV_REFUSE(read->context, place.line,
                          "with the light at (%g %g %g) there are more than %d lamps and directions of suns, "
                          "which is the limit; use fewer lights, _surface faces or _samples",
                          origin.x, origin.y, origin.z, MAX_SOURCES);
    }
    return true;
}

static bool wants_dirt(const clv_light_settings *settings, const clv_sources *sources) {
    bool wanted = settings->has_dirt || settings->minlight_dirt.scale > 0;
    CLV_EACH (const clv_sun, sun, sources->suns) wanted |= sun->emission.dirt.scale > 0;
    CLV_EACH (const clv_lamp, lamp, sources->lamps) wanted |= lamp->emission.dirt.scale > 0;
    return wanted;
}

static bool index_lamps(clv_arena *arena, clv_sources *sources) {
    clv_bounds *reaches = CLV_ALLOC(arena, clv_bounds, sources->lamps.count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < sources->lamps.count; i++) reaches[i] = clv_lamp_bounds(&sources->lamps.at[i]);
    return clv_box_index_build(arena, reaches, sources->lamps.count, &sources->lamp_index);
}

bool clv_sources_read(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_settings *settings,
                      clv_context *context, clv_sources *sources) {
    const clv_level *level = lit_faces->level;
    source_reader read = {.arena = arena,
                          .context = context,
                          .level = level,
                          .lit_faces = lit_faces,
                          .settings = settings,
                          .sources = sources};
    for (uint32_t i = 0; i < level->entities.count; i++)
        clv_name_table_add(arena, &read.targets, clv_name_in(&level->entities.at[i], "targetname"), i);
    add_world_suns(&read);
    const bool fits = add_entities(&read);
    clv_arena_retire(&read.scratch, arena);
    sources->wants_dirt = wants_dirt(settings, sources);
    return fits && (index_lamps(arena, sources) || CLV_NO_MEMORY(context));
}
