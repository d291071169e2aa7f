/* Half-Life's texture lights, from .rad files, info_texlights and light_surface. A face takes their light
 * itself, and gives off what its texture would reflect of it. */
#include "light/games/half_life.h"
#include "light/sources/area_lights.h"
#include "light/sources/lamps.h"

/* A speck gets no brighter from within this share of the spacing: the radius of a disc of its area. */
#define SPECK_RADIUS 0.56

typedef struct {
    clv_vec light;       /* that a list gives it */
    clv_vec reflectance; /* once it is `measured` */
    bool measured;
    clv_indices surfaces; /* the light_surface entities that name it */
} texture_facts;

typedef struct {
    clv_source_reader *read;
    texture_facts *textures; /* for each material */
    uint32_t *owners;        /* the entity of each model */
} texture_reader;

/* One face that shines. */
typedef struct {
    uint32_t face, surface; /* the second is a light_surface, or 0 */
    clv_vec light;
} shining_face;

/* A list may name any number of textures that the level lacks, but these are on its brushes. */
static void warn_if_hidden(const clv_source_reader *read, const char *texture, uint32_t line) {
    if (clv_name_ends(texture, "_hidden") && clv_material_named(read->level, texture) == CLV_NONE)
        clv_warn(read->context, (clv_place){line, NULL},
                 "put a plain texture on a func_illusionary with rendermode 2 and renderamt 0",
                 "Cleave makes no faces of %.64s, so it gives no light", texture);
}

static bool list_textures(texture_reader *list) {
    clv_source_reader *read = list->read;
    const clv_level *level = read->level;
    clv_texture_lights lights = {0};
    if (!clv_read_rad_files(&read->scratch, read->context, &lights)) return false;
    CLV_EACH (const clv_texture_light, light, lights) warn_if_hidden(read, light->texture, 0);
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const clv_entity *entity = &level->entities.at[i];
        const uint32_t model = clv_entity_model(level, i);
        if (model != CLV_NONE) list->owners[model] = i;
        if (!clv_same_name(clv_classname(entity), "info_texlights")) continue;
        CLV_EACH (const clv_key, key, entity->keys) {
            clv_texture_light light = {.texture = key->name};
            warn_if_hidden(read, key->name, key->line);
            if (clv_material_named(level, key->name) != CLV_NONE &&
                !clv_is_key_among(key, "origin classname angle angles") &&
                clv_read_light_key(read, entity, key->name, &light.light))
                CLV_PUSH(&read->scratch, lights, light);
        }
    }
    clv_name_table last = {.ignores_case = true};
    for (uint32_t i = lights.count; i--;) clv_name_table_add(&read->scratch, &last, lights.at[i].texture, i);
    for (uint32_t i = 0; i < level->materials.count; i++) {
        const uint32_t found = clv_name_table_find(&last, level->materials.at[i].name);
        if (found < lights.count) list->textures[i].light = lights.at[found].light;
    }
    return true;
}

static void list_surfaces(texture_reader *list) {
    clv_source_reader *read = list->read;
    const clv_level *level = read->level;
    for (uint32_t i = 1; i < level->entities.count; i++) {
        const clv_entity *entity = &level->entities.at[i];
        const char *texture = clv_is_light(entity) ? clv_name_in(entity, "_tex") : NULL;
        if (!texture) continue;
        clv_vec ignored;
        if (clv_material_named(level, texture) == CLV_NONE)
            clv_warn(read->context, clv_key_place(entity, "tex", &ignored), "correct _tex",
                     "no face has the texture %.64s, so this light_surface gives no light", texture);
        clv_read_light_key(read, entity, "_light", &ignored);
        for (uint32_t k = 0; k < level->materials.count; k++)
            if (clv_same_name(level->materials.at[k].name, texture))
                CLV_PUSH(&read->scratch, list->textures[k].surfaces, i);
    }
}

static bool passes_filter(const clv_entity *surface, const char *filter, const clv_entity *owner,
                          const char *key) {
    const char *wanted = clv_name_in(surface, filter), *own = clv_key_value(owner, key);
    return !wanted || (own && clv_same_name(wanted, own));
}

/* Of those whose filters let them, the nearest. 0 for none. */
static uint32_t surface_for(const texture_reader *list, const texture_facts *texture,
                            const clv_lit_face *lit) {
    const clv_entity *entities = list->read->level->entities.at;
    uint32_t best = 0;
    double least = INFINITY;
    CLV_EACH (const uint32_t, index, texture->surfaces) {
        const clv_entity *surface = &entities[*index], *owner = &entities[list->owners[lit->model]];
        clv_vec origin;
        clv_entity_origin(surface, &origin);
        const double distance = clv_distance(origin, clv_winding_centre(lit->outline));
        if (distance >= least || distance > clv_light_number(surface, "frange", INFINITY) ||
            fabs(clv_height(&lit->plane, origin)) > clv_light_number(surface, "fdist", INFINITY) ||
            !passes_filter(surface, "_fclass", owner, "classname") ||
            !passes_filter(surface, "_fname", owner, "targetname"))
            continue;
        least = distance;
        best = *index;
    }
    return best;
}

uint32_t clv_texture_light_style(const clv_source_reader *read, const clv_entity *entity) {
    const float style = clv_light_number(entity, "style", 0);
    const char *shared = clv_name_in(entity, "zhlt_usestyle");
    const uint32_t switched = clv_name_table_find(&read->settings->switches.by_name,
                                                  shared ? shared : clv_name_in(entity, "targetname"));
    if (style < 0 && style >= -3) return switched == CLV_NONE ? 0 : switched;
    return fabsf(style) < CLV_NO_STYLE ? (uint32_t)fabsf(style) : 0;
}

static clv_vec reflectance_of(const texture_reader *list, uint32_t material, const clv_entity *surface) {
    clv_source_reader *read = list->read;
    texture_facts *texture = &list->textures[material];
    const float gamma = read->settings->texture_gamma;
    clv_vec colour;
    if (clv_read_numbers(clv_light_key(surface, "texcolor"), colour.at, 3) == 3) {
        for (uint32_t i = 0; i < 3; i++)
            colour.at[i] = clv_power((float)clv_clamp(colour.at[i] / UINT8_MAX, 0, 1), gamma);
    } else {
        if (!texture->measured)
            texture->reflectance = clv_mean_colour(&read->scratch, read->pictures, material, gamma);
        texture->measured = true;
        colour = texture->reflectance;
    }
    return clv_scale(colour, read->settings->texture_scale);
}

static void shine(const texture_reader *list, shining_face shining, double spacing) {
    clv_source_reader *read = list->read;
    const clv_level *level = read->level;
    const clv_lit_face *lit = &read->lit_faces->at[shining.face];
    const clv_entity none = {0}, *surface = shining.surface ? &level->entities.at[shining.surface] : &none;
    const uint32_t source = shining.surface ? shining.surface : list->owners[lit->model];
    clv_emission glow = clv_emission_of(read, shining.light);
    glow.style = source ? clv_texture_light_style(read, &level->entities.at[source]) : 0;
    glow.entity = glow.style ? source : shining.surface; /* those of one entity make one tree */
    glow.bounce_scale = 0;
    clv_make_glow(read, shining.face, glow);

    const clv_vec reflectance =
        reflectance_of(list, level->mappings.at[level->faces.at[shining.face].mapping].material, surface);
    const double scale = clv_clamp(clv_light_number(surface, "scale", 1), 0, CLV_GREATEST_FADE) / M_PI;
    clv_vec given;
    for (uint32_t i = 0; i < 3; i++) given.at[i] = shining.light.at[i] * reflectance.at[i] * scale;
    clv_lamp speck = {.falloff = CLV_AREA,
                      .fade = 1,
                      .aim = clv_narrow(lit->plane.normal),
                      .emission = clv_emission_of(read, given),
                      .area = {.nearest = (float)(SPECK_RADIUS * spacing), .lean = 1}};
    speck.emission.style = glow.style;
    speck.emission.entity = glow.entity;
    if (clv_light_key(surface, "cone cone2")) clv_read_cones(surface, 90, 90, &speck);
    if (speck.emission.strength > 0) clv_place_specks(read, speck, lit, spacing, 1);
}

bool clv_add_texture_lights(clv_source_reader *read) {
    const clv_level *level = read->level;
    texture_reader list = {read, CLV_ZEROED(&read->scratch, texture_facts, level->materials.count),
                           CLV_ZEROED(&read->scratch, uint32_t, level->models.count)};
    if (read->scratch.exhausted) return CLV_NO_MEMORY(read->context);
    if (!list_textures(&list)) return false;
    list_surfaces(&list);
    CLV_ARRAY(shining_face) faces = {0};
    double area = 0;
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const clv_lit_face *lit = &read->lit_faces->at[face];
        const uint32_t material = level->mappings.at[level->faces.at[face].mapping].material;
        if (!lit->outline || lit->surface == CLV_SURFACE_SKY || material >= level->materials.count) continue;
        shining_face shining = {face, surface_for(&list, &list.textures[material], lit),
                                list.textures[material].light};
        if (shining.surface &&
            !clv_read_half_life_light(clv_key_value(&level->entities.at[shining.surface], "_light"),
                                      &shining.light))
            continue;
        if (shining.light.x + shining.light.y + shining.light.z == 0) continue;
        CLV_PUSH(&read->scratch, faces, shining);
        area += lit->area;
    }
    CLV_EACH (const shining_face, shining, faces)
        shine(&list, *shining, clv_speck_spacing(read->settings, area));
    return true;
}
