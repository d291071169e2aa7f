#include "light/sources/area_lights.h"

#include "base/text.h"
#include "light/setup/dice.h"
#include "light/setup/fitted.h"
#include "light/setup/rules.h"
#include "light/sources/lamps.h"

/* About the most specks that one entity makes. Over a wider area they are larger. */
enum { MOST_SPECKS = 1 << 15 };

#define GREATEST_FACTOR 1e6 /* so that light stays finite */

/* An area light gets no brighter from within this distance. */
#define NEAREST 16.0

/* Nor does a speck from within this share of its width, so that specks do not show as dots. */
#define SPECK_BLUR 0.75

bool clv_is_area_light(const clv_light_settings *settings, const clv_entity *entity) {
    const float usual = clv_light_number(&settings->keys, "surflight_radiosity", 0);
    return clv_light_key(entity, "surface") && clv_light_number(entity, "surface_radiosity", usual) > 0;
}

bool clv_has_colour(const clv_entity *entity) {
    double numbers[3];
    return clv_light_key(entity, "color") ||
           clv_read_numbers(clv_light_key(entity, "light"), numbers, 3) == 3;
}

double clv_speck_spacing(const clv_light_settings *settings, double area) {
    return clv_max(settings->speck_spacing, sqrt(area / MOST_SPECKS));
}

/* What one entity asks, before the keys of brushes. */
typedef struct {
    clv_emission emission;
    double spacing, scale;
    float added, minimum_scale;
    float atten; /* negative for the world's */
    bool is_sky;
    bool is_even; /* it shines alike in all directions, at half strength */
} area_light;

static float factor(const clv_entity *entity, const char *names, float fallback) {
    return (float)clv_clamp(clv_light_number(entity, names, fallback), 0, GREATEST_FACTOR);
}

static area_light read_area_light(clv_source_reader *read, const clv_entity *entity, clv_emission emission,
                                  clv_sheet faces) {
    const clv_entity *world = &read->settings->keys;
    area_light light = {.emission = emission,
                        .spacing = clv_speck_spacing(read->settings, clv_sheet_area(faces)),
                        .scale = factor(world, "surflightscale", 1),
                        .minimum_scale = factor(entity, "surflight_minlight_scale",
                                                factor(world, "surflight_minlight_scale", 1)),
                        .atten = clv_light_number(entity, "surflight_atten", -1),
                        .is_sky = clv_light_number(entity, "surface_is_sky", 0) > 0};
    light.is_even =
        read->settings->game->sky_shines && read->lit_faces->at[faces.at->face].surface == CLV_SURFACE_SKY;
    light.is_sky |= light.is_even;
    if (light.is_even) light.scale = 0.5;
    if (light.is_sky) {
        light.scale *= factor(world, "surflightskyscale", 1);
        light.added = (float)clv_clamp(clv_light_number(world, "surflightskydist", 0), 0, CLV_WORLD_LIMIT);
    }
    if (clv_has_colour(entity)) return light;
    const char *sky = light.is_sky ? clv_light_key(world, "sun_surface sky_surface") : NULL;
    const clv_face *face = &read->level->faces.at[faces.at->face];
    light.emission.colour =
        sky ? clv_light_colour(sky)
            : clv_narrow(clv_mean_colour(&read->scratch, read->pictures,
                                         read->level->mappings.at[face->mapping].material, 1));
    return light;
}

/* With the strength of a unit of area, and no position. */
static clv_lamp speck_of(const clv_source_reader *read, const area_light *light, const clv_lit_face *lit) {
    const clv_glow *glow = &lit->rules->glow;
    const double atten = glow->sets_atten || light->atten < 0 ? glow->atten : light->atten;
    const double blur = read->settings->shines_from_middles ? 0 : SPECK_BLUR * light->spacing;
    const bool rescales = glow->sets_rescale ? glow->rescales : !light->is_sky;
    clv_lamp speck = {
        .falloff = CLV_AREA,
        .fade = (float)clv_clamp(atten * read->settings->fade, 1 / CLV_GREATEST_FADE, CLV_GREATEST_FADE),
        .aim = clv_narrow(lit->plane.normal),
        .emission = light->emission};
    speck.area = (clv_area_shine){.added = light->added,
                                  .nearest = (float)clv_max(NEAREST, blur * speck.fade),
                                  .lean = rescales ? 0.5f : 1,
                                  .minimum = light->emission.strength * light->minimum_scale *
                                             (float)clv_min(glow->minlight_scale, GREATEST_FACTOR)};
    speck.emission.strength *= (float)light->scale;
    speck.emission.angle_scale = speck.area.lean;
    if (light->is_even) speck.area.lean = CLV_GRAZING_LIGHT; /* but still only forward */
    if (glow->sets_colour) speck.emission.colour = glow->colour;
    if (glow->sets_style) speck.emission.style = glow->style;
    return speck;
}

void clv_make_glow(clv_source_reader *read, uint32_t face, clv_emission glow) {
    clv_sources *sources = read->sources;
    if (!sources->glows) sources->glows = CLV_ZEROED(read->arena, clv_emissions, read->level->faces.count);
    if (sources->glows) CLV_PUSH(read->arena, sources->glows[face], glow);
}

static void add_glow(clv_source_reader *read, const clv_lamp *speck, uint32_t face) {
    if (speck->emission.effect != CLV_ADDS) return;
    const clv_emission glow = {.strength = speck->area.minimum,
                               .colour = speck->emission.colour,
                               .effect = CLV_RAISES_TO,
                               .style = speck->emission.style,
                               .entity = speck->emission.entity};
    clv_make_glow(read, face, glow);
}

static clv_vec middle_of(const clv_winding *outline, clv_vec normal) {
    return clv_sheet_middle((clv_sheet){.at = &(clv_shred){.outline = outline}, .count = 1}, normal);
}

void clv_place_specks(clv_source_reader *read, clv_lamp speck, const clv_lit_face *lit, double spacing,
                      double spread) {
    const clv_mark mark = clv_arena_mark(&read->scratch);
    const double density = speck.emission.strength;
    clv_pieces pieces = {0};
    clv_dice(&read->scratch, lit->outline, spacing, &pieces);
    for (uint32_t i = 0; i < pieces.count && clv_has_room_for(read, 1); i++) {
        const clv_sheet piece = {.at = &(clv_shred){.outline = pieces.at[i]}, .count = 1};
        clv_vec place = middle_of(pieces.at[i], lit->plane.normal);
        if (spread < 1) place = clv_lerp(middle_of(lit->outline, lit->plane.normal), place, spread);
        speck.position = clv_narrow(clv_along(place, lit->plane.normal, CLV_SAMPLE_LIFT));
        speck.emission.strength = (float)(density * clv_sheet_area(piece));
        speck.shadow_origin = speck.position;
        speck.reach = (float)clv_max(clv_lamp_range(&speck, CLV_FAINTEST_LIGHT),
                                     read->settings->shines_from_middles ? NEAREST : spacing);
        CLV_PUSH(read->arena, read->sources->lamps, speck);
    }
    clv_arena_rewind(&read->scratch, mark);
}

/* A face that is a sheet by itself is the same from any compiler, and shines from its middle. The others are
 * cut by chance, so each shines from a few points, with which no cut shows as a hot spot. */
static void place_at_middles(clv_source_reader *read, const area_light *light, clv_sheet faces) {
    clv_sheets sheets = {0};
    clv_join_sheets(&read->scratch, read->lit_faces, faces, &sheets);
    CLV_EACH (const clv_sheet, sheet, sheets) {
        CLV_EACH (const clv_shred, shred, *sheet) {
            const clv_lit_face *lit = &read->lit_faces->at[shred->face];
            const bool is_sky = lit->surface == CLV_SURFACE_SKY;
            clv_place_specks(read, speck_of(read, light, lit), lit,
                             sheet->count > 1 || is_sky ? clv_max(light->spacing, CLV_UNSURE_SPACING)
                                                        : INFINITY,
                             is_sky || lit->surface == CLV_SURFACE_LIQUID ? CLV_UNSURE_SPREAD : 1);
        }
    }
}

void clv_place_area_lights(clv_source_reader *read, const clv_entity *entity, clv_emission emission,
                           clv_sheet faces) {
    const area_light light = read_area_light(read, entity, emission, faces);
    CLV_EACH (const clv_shred, shred, faces) {
        const clv_lit_face *lit = &read->lit_faces->at[shred->face];
        const clv_lamp speck = speck_of(read, &light, lit);
        add_glow(read, &speck, shred->face);
        if (!read->settings->shines_from_middles) clv_place_specks(read, speck, lit, light.spacing, 1);
    }
    if (read->settings->shines_from_middles) place_at_middles(read, &light, faces);
}
