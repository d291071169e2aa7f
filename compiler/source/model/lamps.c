#include "source/model/lamps.h"

#include "game/entity_text.h"
#include "geometry/elementary.h"
#include "source/mesh/finishes.h"

/* Blender writes 683 lux for a watt on a square metre, and shows a colour as it is under pi of those. */
#define BLENDER_WHITE (683 * M_PI)
#define BLENDER_WORLD 0.05 /* of white, from its default grey sky */

/* Lux. A file whose brightest light is outside these has other units, or expects a camera's exposure. */
#define DIMMEST_KEY 50.0
#define BRIGHTEST_SUN 20000.0
#define KEY_DISTANCE 2.0 /* metres from a lamp, where its brightness is judged */

/* Surfaces light a model by themselves from this mean radiance of them all. */
#define LEAST_RADIANCE 0.01

/* Every face has several luxels, so a model of more takes fewer samples of each, and of its sky. */
enum { MANY_SHEETS = 40000 };

typedef struct {
    clv_arena *lasting;
    clv_entities *entities;
    double white; /* lux */
    double metre;
    uint32_t suns; /* so far */
} lamp_writer;

/* Up to one with no name. */
static void set_keys(const lamp_writer *write, clv_entity *entity, const clv_setting *keys) {
    for (; entity && keys->name; keys++) clv_set_key(write->lasting, entity, keys->name, keys->value);
}

/* ---- Quake ---- */

static void add_quake_lamp(lamp_writer *write, const clv_soup_light *light) {
    const double strength = CLV_QUAKE_WHITE * light->strength / write->white, unit = write->metre / 128;
    const clv_vec mangle = clv_xyz(clv_heading_of(light->direction), clv_elevation_of(light->direction), 0);
    if (light->is_sun && !write->suns++) {
        clv_set_number_key(write->lasting, write->entities->at, "_sunlight", strength);
        clv_set_vector_key(write->lasting, write->entities->at, "_sunlight_color", light->colour);
        clv_set_vector_key(write->lasting, write->entities->at, "_sunlight_mangle", mangle);
        return;
    }
    clv_entity *lamp = clv_add_point_entity(write->lasting, write->entities, "light", light->position);
    if (!lamp) return;
    clv_set_number_key(write->lasting, lamp, "light", light->is_sun ? strength : strength * unit * unit);
    clv_set_vector_key(write->lasting, lamp, "_color", light->colour);
    set_keys(write, lamp,
             (clv_setting[]){light->is_sun ? (clv_setting){"_sun", "1"} : (clv_setting){"delay", "2"}, {0}});
    if (light->is_sun || light->cone[1] > 0) clv_set_vector_key(write->lasting, lamp, "mangle", mangle);
    if (light->is_sun || !(light->cone[1] > 0)) return;
    clv_set_number_key(write->lasting, lamp, "angle", 2 * light->cone[1]);
    clv_set_number_key(write->lasting, lamp, "_softangle", clv_max(2 * light->cone[0], 1));
}

/* The gamma and the range make a byte of 128 of CLV_QUAKE_WHITE. A floor takes 0.62 of a dome's light. */
static void light_quake_as_blender(const lamp_writer *write, bool has_sky) {
    static const clv_setting keys[] = {
        {"_physical", "1"}, {"_gamma", "2.2"},          {"_range", "0.219"}, {"_anglescale", "1"},
        {"_bounce", "4"},   {"_bouncecolorscale", "1"}, {"_minlight", "1"},  {0}};
    set_keys(write, write->entities->at, keys);
    if (has_sky)
        clv_set_number_key(write->lasting, write->entities->at, "_sunlight2",
                           CLV_QUAKE_WHITE * BLENDER_WORLD / 0.62);
}

static void add_quake_daylight(const lamp_writer *write, bool has_sky) {
    static const clv_setting daylight[] = {
        {"_sunlight", "120"},  {"_sunlight_mangle", "35 -50 0"},    {"_sunlight_color", "255 244 224"},
        {"_sunlight2", "420"}, {"_sunlight2_color", "226 236 255"}, {0}};
    clv_set_number_key(write->lasting, write->entities->at, "_minlight", 90);
    if (has_sky) set_keys(write, write->entities->at, daylight);
}

/* ---- Half-Life ---- */

/* A lamp gives its brightness cubed over 10 at a unit's distance, and a floor takes an eighth of the sky's.
 */
static void add_half_life_lamp(lamp_writer *write, const clv_soup_light *light) {
    const double strength = CLV_HALF_LIFE_WHITE * light->strength / write->white;
    const bool is_spot = !light->is_sun && light->cone[1] > 0;
    const char *classname = light->is_sun ? "light_environment" : is_spot ? "light_spot" : "light";
    clv_entity *lamp = clv_add_point_entity(write->lasting, write->entities, classname, light->position);
    if (!lamp) return;
    const double brightness =
        light->is_sun ? strength : clv_power((float)(10 * strength * write->metre * write->metre), 1.0f / 3);
    clv_set_vector_key(write->lasting, lamp, "_light", clv_scale(light->colour, brightness));
    if (light->is_sun || is_spot)
        clv_set_vector_key(write->lasting, lamp, "angles",
                           clv_xyz(clv_elevation_of(light->direction), clv_heading_of(light->direction), 0));
    if (light->is_sun)
        clv_set_number_key(write->lasting, lamp, "_diffuse_light",
                           write->suns++ ? 0 : 8 * CLV_HALF_LIFE_WHITE * BLENDER_WORLD);
    if (!is_spot) return;
    clv_set_number_key(write->lasting, lamp, "_cone", clv_max(light->cone[0], 0.5));
    clv_set_number_key(write->lasting, lamp, "_cone2", light->cone[1]);
}

static void add_half_life_daylight(const lamp_writer *write, bool has_sky) {
    static const clv_setting daylight[] = {
        {"angles", "-50 35 0"}, {"_light", "50 48 44"}, {"_diffuse_light", "226 236 255 400"}, {0}};
    clv_set_number_key(write->lasting, write->entities->at, "_minlight", 0.15);
    if (has_sky)
        set_keys(write,
                 clv_add_point_entity(write->lasting, write->entities, "light_environment", clv_xyz(0, 0, 0)),
                 daylight);
}

/* hlrad smooths every blunt edge, but a file that has normals has said which are smooth. */
static void keep_flat_faces_flat(const lamp_writer *write, const clv_scene *scene, const clv_soup *soup) {
    bool has_normals = false;
    CLV_EACH (const clv_soup_vertex, vertex, soup->vertices)
        has_normals |= clv_length(clv_widen(vertex->normal)) > 0;
    clv_entity *angles = has_normals ? clv_add_point_entity(write->lasting, write->entities,
                                                            "info_smoothvalue", clv_xyz(0, 0, 0))
                                     : NULL;
    for (uint32_t i = 0; angles && i < scene->materials.count; i++)
        clv_set_key(write->lasting, angles, scene->materials.at[i].name, "0");
}

/* ---- the choice ---- */

static bool surfaces_light_it(clv_arena *arena, const clv_soup *soup) {
    double *radiances = CLV_ALLOC(arena, double, soup->materials.count), area = 0, given = 0;
    if (!radiances) return false;
    for (uint32_t i = 0; i < soup->materials.count; i++) {
        const clv_vec emission = clv_mean_emission(&soup->materials.at[i]);
        radiances[i] = emission.at[clv_major_axis(emission)];
    }
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        const double own = clv_length(clv_soup_area_vector(soup, i));
        area += own;
        given += own * radiances[soup->triangles.at[i].material];
    }
    return given > 0 && given >= LEAST_RADIANCE * area;
}

/* The lux that show as white, or 0 where no lamp can shine. */
static double choose_exposure(const clv_soup *soup, bool has_sky, clv_context *context) {
    double sun = 0, lamp = 0;
    CLV_EACH (const clv_soup_light, light, soup->lights) {
        const bool is_inside =
            has_sky || clv_bounds_meet(&soup->bounds, &(clv_bounds){light->position, light->position});
        if (!light->is_sun && is_inside)
            lamp = clv_max(lamp, light->strength / (KEY_DISTANCE * KEY_DISTANCE));
        if (light->is_sun && has_sky) sun = clv_max(sun, light->strength);
    }
    const double key = clv_max(sun, lamp);
    if (key == 0) return 0;
    if (key >= DIMMEST_KEY && sun <= BRIGHTEST_SUN) return BLENDER_WHITE;
    clv_note(context, 0,
             "the lamps are too %s to be in Blender's units, so %.3g lux shows as white (the scene's _range "
             "overrides it)",
             key < DIMMEST_KEY ? "faint" : "bright", key);
    return key;
}

static void choose_sampling(const lamp_writer *write, uint32_t sheets, bool is_half_life) {
    clv_entity *world = write->entities->at;
    clv_set_number_key(write->lasting, world, "_supersample", sheets > MANY_SHEETS ? 2 : 4);
    if (sheets <= MANY_SHEETS)
        clv_set_number_key(write->lasting, world, "_soften", 1);
    else if (!is_half_life)
        clv_set_number_key(write->lasting, world, "_sunsamples", 32);
}

void clv_add_lamps(clv_texture_set *textures, const clv_soup *soup, double metre, bool has_sky,
                   uint32_t *entities) {
    clv_scene *scene = textures->scene;
    const bool is_half_life = textures->context->options->target == CLV_DIALECT_HALF_LIFE;
    lamp_writer write = {textures->lasting, &scene->entities,
                         choose_exposure(soup, has_sky, textures->context), metre, 0};
    choose_sampling(&write, scene->models.at->sheets.count, is_half_life);
    scene->wants_lamps = write.white == 0 && !surfaces_light_it(textures->arena, soup);
    if (scene->wants_lamps)
        (is_half_life ? add_half_life_daylight : add_quake_daylight)(&write, has_sky);
    else if (!is_half_life)
        light_quake_as_blender(&write, has_sky);
    if (is_half_life) keep_flat_faces_flat(&write, scene, soup);
    if (write.white == 0 && soup->lights.count)
        clv_note(textures->context, 0,
                 "no lamp or sun of the file's shines into the model, so they are left out");
    bool has_range = false;
    for (uint32_t i = 0; i < soup->lights.count; i++) {
        const clv_soup_light *light = &soup->lights.at[i];
        const uint32_t next = scene->entities.count;
        if (write.white > 0) (is_half_life ? add_half_life_lamp : add_quake_lamp)(&write, light);
        entities[i] = scene->entities.count > next ? next : 0;
        has_range |= light->range > 0;
    }
    if (has_range)
        clv_note(textures->context, 0,
                 "a lamp's range is ignored: it fades by the square of the distance alone");
}
