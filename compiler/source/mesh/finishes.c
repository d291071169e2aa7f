#include "source/mesh/finishes.h"

#include "base/text.h"
#include "game/entity_text.h"
#include "geometry/elementary.h"

enum {
    SWATCH_SIZE = 16,
    NEARLY_CLEAR = 5, /* alphas */
    NEARLY_SOLID = 250,
    GLASS_ALPHA = 32, /* a hole in the 8-bit texture, which still has a colour when it is resized */
};

#define GAMMA 2.2f
#define FAINTEST_GLASS 0.15 /* opacity: clear glass shows by reflections, which we lack */
#define BRIGHTEST 1e4

/* A texel that gives off this share of its own colour shows in full, with as much of that colour added. */
#define GLOW_SHARE 0.25

static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};

static double peak_of(clv_vec colour) {
    return clv_max(colour.x, clv_max(colour.y, colour.z));
}

static clv_vec linear_of(const uint8_t *rgb) {
    clv_vec colour;
    for (uint32_t i = 0; i < 3; i++) colour.at[i] = clv_power((float)rgb[i] / UINT8_MAX, GAMMA);
    return colour;
}

static size_t texels_of(clv_image picture) {
    return (size_t)picture.width * picture.height;
}

/* The one that lies where texel `index` of `frame` does. A picture with no pixels is white. */
static const uint8_t *texel_under(clv_image picture, clv_image frame, size_t index) {
    if (!picture.rgba) return white;
    const size_t x = index % frame.width * picture.width / frame.width,
                 y = index / frame.width * picture.height / frame.height;
    return picture.rgba + 4 * (y * picture.width + x);
}

clv_image clv_swatch(clv_arena *arena, uint32_t width, uint32_t height, const uint8_t rgb[3]) {
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * width * height);
    for (size_t i = 0; rgba && i < (size_t)4 * width * height; i++)
        rgba[i] = i % 4 < 3 ? rgb[i % 4] : UINT8_MAX;
    return (clv_image){width, height, rgba};
}

/* ---- glass ---- */

bool clv_is_see_through(const clv_soup_material *material) {
    return material->has_holes || material->rgba[3] < NEARLY_SOLID || material->transmission > 0 ||
           (material->is_blended && material->picture.rgba);
}

/* A blended picture that is mostly clear or solid is a cut-out, and counts as 1. */
static double picture_opacity(const clv_soup_material *material) {
    const clv_image picture = material->picture;
    if (!material->is_blended || !picture.rgba) return 1;
    size_t between = 0;
    double sum = 0;
    for (size_t i = 0; i < texels_of(picture); i++) {
        const uint8_t alpha = picture.rgba[4 * i + 3];
        between += alpha > NEARLY_CLEAR && alpha < NEARLY_SOLID;
        sum += alpha;
    }
    return 2 * between > texels_of(picture) ? sum / UINT8_MAX / (double)texels_of(picture) : 1;
}

/* 0 unless it is glass. Coloured glass is as opaque as it takes to hold back the other colours. */
static double transparency_of(const clv_soup_material *material) {
    const double blended = picture_opacity(material);
    if (material->has_holes && blended == 1 && material->rgba[3] >= NEARLY_SOLID) return 0;
    const clv_vec colour = linear_of(material->rgba);
    const double held_back = 1 + peak_of(clv_scale(colour, -1)),
                 pane = clv_clamp(held_back, FAINTEST_GLASS, 1 - FAINTEST_GLASS);
    const double opacity =
        blended * material->rgba[3] / UINT8_MAX * (1 - clv_clamp(material->transmission, 0, 1) * (1 - pane));
    return opacity * UINT8_MAX < NEARLY_SOLID ? 1 - opacity : 0;
}

/* ---- emission ---- */

static clv_vec emission_under(const clv_soup_material *material, const uint8_t *texel) {
    clv_vec emission = linear_of(texel);
    for (uint32_t i = 0; i < 3; i++) emission.at[i] *= clv_clamp(material->emission.at[i], 0, BRIGHTEST);
    return emission;
}

clv_vec clv_mean_emission(const clv_soup_material *material) {
    const clv_image picture = material->emission_picture;
    if (!picture.rgba || !(peak_of(material->emission) > 0)) return emission_under(material, white);
    clv_vec sum = clv_xyz(0, 0, 0);
    for (size_t i = 0; i < texels_of(picture); i++)
        sum = clv_add(sum, emission_under(material, picture.rgba + 4 * i));
    return clv_scale(sum, 1 / (double)texels_of(picture));
}

/* Adds a texel's emission to its colour. Returns whether it glows. */
static bool add_emission(uint8_t *texel, clv_vec emission) {
    if (peak_of(emission) == 0) return false;
    const clv_vec own = linear_of(texel);
    const bool glows = peak_of(emission) >= GLOW_SHARE * peak_of(own);
    const clv_vec shown = clv_along(emission, own, glows ? GLOW_SHARE : 1);
    for (uint32_t i = 0; i < 3; i++)
        texel[i] = (uint8_t)lroundf(UINT8_MAX * clv_power((float)clv_min(shown.at[i], 1), 1 / GAMMA));
    return glows;
}

/* A surface of radiance 1 that filled the view would give white. */
static void add_area_light(clv_texture_set *set, const clv_soup_material *material, const char *texture,
                           clv_vec emission) {
    clv_arena *lasting = set->lasting;
    const double radiance = peak_of(emission);
    const bool is_half_life = set->context->options->target == CLV_DIALECT_HALF_LIFE;
    clv_entity *light = clv_add_point_entity(lasting, &set->scene->entities,
                                             is_half_life ? "light_surface" : "light", clv_xyz(0, 0, 0));
    if (!light) return;
    clv_set_key(lasting, light, is_half_life ? "_tex" : "_surface", clv_text_format(lasting, "%s", texture));
    if (is_half_life) {
        clv_set_vector_key(lasting, light, "_light", clv_scale(emission, CLV_HALF_LIFE_WHITE));
        clv_set_key(lasting, light, "_texcolor", "255 255 255");
        clv_set_key(lasting, light, "_scale", "1.43"); /* against hlrad's 0.7 for what a texture reflects */
        return;
    }
    clv_set_key(lasting, light, "_surface_radiosity", "1");
    clv_set_number_key(lasting, light, "light", CLV_QUAKE_WHITE * radiance / M_PI);
    clv_set_vector_key(lasting, light, "_color", clv_scale(emission, 1 / radiance));
    /* Other engines know no glow, so the face's own light is raised, unless only parts of it shine. */
    const double own = material->emission_picture.rgba ? 0 : M_PI * clv_min(1, 1 / radiance);
    clv_set_number_key(lasting, light, "_surflight_minlight_scale", own);
}

/* ---- the texture ---- */

static clv_image frame_of(const clv_soup_material *material) {
    const clv_image own = material->picture, emission = material->emission_picture;
    if (!clv_has_picture(material)) return (clv_image){SWATCH_SIZE, SWATCH_SIZE, NULL};
    return !own.rgba || (emission.rgba && texels_of(emission) > texels_of(own)) ? emission : own;
}

/* `glows` has room for each texel, or is NULL where the material gives no light. */
static void paint(const clv_soup_material *material, bool is_glass, clv_image frame, uint8_t *rgba,
                  uint8_t *glows) {
    for (size_t i = 0; i < texels_of(frame); i++, rgba += 4) {
        const uint8_t *texel = texel_under(material->picture, frame, i);
        for (uint32_t k = 0; k < 3; k++) rgba[k] = (uint8_t)(texel[k] * material->rgba[k] / UINT8_MAX);
        rgba[3] = is_glass ? GLASS_ALPHA : material->has_holes ? texel[3] : UINT8_MAX;
        if (glows)
            glows[i] = add_emission(
                rgba, emission_under(material, texel_under(material->emission_picture, frame, i)));
    }
}

/* The level's texture may be of another size than `frame`. */
static void add_finish(clv_texture_set *set, clv_finish finish, clv_image frame, const uint8_t *glows) {
    clv_true_colours *colours = &set->scene->true_colours;
    const clv_texture *fitted = &set->scene->materials.at[finish.material].texture;
    if (glows && CLV_RESERVE(set->lasting, colours->glows, (size_t)fitted->width * fitted->height)) {
        finish.first_glow = colours->glows.count;
        for (size_t y = 0; y < fitted->height; y++)
            for (size_t x = 0; x < fitted->width; x++)
                colours->glows.at[colours->glows.count++] =
                    glows[y * frame.height / fitted->height * frame.width + x * frame.width / fitted->width];
    }
    CLV_PUSH(set->lasting, colours->finishes, finish);
}

uint32_t clv_add_finished_texture(clv_texture_set *set, const clv_soup_material *material) {
    const double transparency = transparency_of(material);
    const clv_vec emission = clv_mean_emission(material);
    const bool is_glass = transparency > 0, shines = peak_of(emission) > 0;
    clv_image picture = frame_of(material);
    uint8_t *rgba = CLV_ALLOC(set->arena, uint8_t, 4 * texels_of(picture)),
            *glows = shines ? CLV_ALLOC(set->arena, uint8_t, texels_of(picture)) : NULL;
    const char *name = set->scene->game->mesh_texture(set->arena, material->name,
                                                      is_glass || material->has_holes, set->uses.count);
    if (set->arena->exhausted) return CLV_NONE;
    paint(material, is_glass, picture, rgba, glows);
    picture.rgba = rgba;
    const uint32_t texture = clv_texture_set_add(set, name, picture);
    if (texture == CLV_NONE) return CLV_NONE;
    if (is_glass || shines)
        add_finish(set, (clv_finish){texture, (float)transparency, CLV_NONE}, picture, glows);
    if (shines) add_area_light(set, material, set->scene->materials.at[texture].name, emission);
    return texture;
}
