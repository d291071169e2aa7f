#include "light/layout.h"

#include "light/setup/lit_faces.h"

/* As ericw-tools has them: _lmscale multiplies this many texels. */
enum { PLAIN_SHIFT = 4, PLAIN_TEXELS = 1 << PLAIN_SHIFT };

/* Units. */
#define FINEST_LUXEL 0.0625
#define COARSEST_LUXEL 4096

/* A luxel is so many units across, or where that is 0, 1 << shift texels. */
typedef struct {
    double units;
    uint32_t shift;
    bool is_asked;
} density;

typedef struct {
    clv_level *level;
    clv_context *context;
    bool ignores_units, ignores_scales; /* of entities, where an option or the world has the last word */
    bool has_scale_key;                 /* which some engines obey unless the file gives each face's scale */
    density *faces;
} planner;

static density of_texels(const planner *plan, double texels, clv_place place) {
    const uint32_t shift = clv_luxel_shift(texels);
    if ((1u << shift) != texels)
        clv_warn(plan->context, place, "make it a power of two",
                 "a lightmap scale of %g texels to a luxel counts as %u", texels, 1u << shift);
    return (density){.shift = shift, .is_asked = true};
}

static density of_units(const planner *plan, double units, clv_place place) {
    const double taken = clv_clamp(units, FINEST_LUXEL, COARSEST_LUXEL);
    if (taken != units)
        clv_warn(plan->context, place, "correct it", "a luxel of %g units counts as its limit of %g", units,
                 taken);
    return (density){.units = taken, .is_asked = true};
}

static density density_of(const planner *plan, const clv_entity *entity, clv_place place) {
    const double units = clv_light_number(entity, "world_units_per_luxel", 0),
                 scale = clv_light_number(entity, "lmscale", 0);
    if (units > 0 && !plan->ignores_units) return of_units(plan, units, place);
    return scale > 0 && !plan->ignores_scales ? of_texels(plan, PLAIN_TEXELS * scale, place) : (density){0};
}

static density world_density(planner *plan, const clv_entity *world) {
    const clv_light_options *options = &plan->context->options->light;
    clv_place place = {0};
    CLV_EACH (const clv_key, key, world->keys)
        if (!place.line) place.line = key->line;
    const double texels =
        options->luxel_texels ? (double)options->luxel_texels : clv_light_number(world, "lightmap_scale", 0);
    plan->has_scale_key = clv_light_number(world, "lightmap_scale", PLAIN_TEXELS) != PLAIN_TEXELS;
    plan->ignores_scales = texels > 0;
    plan->ignores_units = options->luxel_texels && !(options->luxel_size > 0);
    const density own = options->luxel_size > 0 ? of_units(plan, options->luxel_size, (clv_place){0})
                                                : density_of(plan, world, place);
    if (own.is_asked && texels > 0)
        clv_note(plan->context, 0, "luxels are %g units across, so the scale of %g texels is ignored",
                 own.units, texels);
    return own.is_asked || !(texels > 0) ? own : of_texels(plan, texels, place);
}

/* Another compiler's qbsp keeps its groups' scales only in a lump. Once the file is lit, one scale for all
 * faces is taken for a flag of that run, which does not last. */
static bool lump_asks_for_scales(const clv_level *level) {
    if (!level->luxel_shifts.count || level->elements.count) return false;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < level->faces.count; i++)
        if (clv_takes_light(level, i)) seen |= 1u << level->luxel_shifts.at[i];
    return !level->light.count || seen & (seen - 1);
}

/* A group's density comes before its model's, and that before the world's. */
static bool read_densities(clv_arena *arena, planner *plan, const clv_entity *world,
                           const clv_indices *mapping_groups, const clv_entities *groups) {
    const clv_level *level = plan->level;
    density *of_group = CLV_ALLOC(arena, density, groups->count);
    plan->faces = CLV_ALLOC(arena, density, level->faces.count);
    if (!of_group || !plan->faces) return false;
    const density usual = world_density(plan, world);
    const bool has_requests = !plan->ignores_scales && usual.units == 0 && lump_asks_for_scales(level);
    for (uint32_t i = 0; i < level->faces.count; i++)
        plan->faces[i] = has_requests     ? (density){.shift = level->luxel_shifts.at[i]}
                         : usual.is_asked ? usual
                                          : (density){.shift = PLAIN_SHIFT};
    for (uint32_t i = 1; i < level->entities.count; i++) {
        const uint32_t model = clv_entity_model(level, i);
        if (model == CLV_NONE) continue;
        clv_vec origin;
        const density own =
            density_of(plan, &level->entities.at[i], clv_entity_place(&level->entities.at[i], &origin));
        const clv_range faces = level->models.at[model].faces;
        for (uint32_t k = 0; own.is_asked && k < faces.count; k++) plan->faces[faces.first + k] = own;
    }
    for (uint32_t i = 0; i < groups->count; i++)
        of_group[i] = density_of(plan, &groups->at[i], (clv_place){0});
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const uint32_t mapping = level->faces.at[i].mapping;
        const uint32_t group = mapping < mapping_groups->count ? mapping_groups->at[mapping] : CLV_NONE;
        if (group < groups->count && of_group[group].is_asked) plan->faces[i] = of_group[group];
    }
    return true;
}

/* The axes depend on the plane alone, and pass through its point nearest the origin, so that all faces on
 * it share their luxels. On a wall, s is level. */
static bool lay_out_in_units(const clv_level *level, uint32_t face, double units, clv_lightmap *lightmap) {
    clv_vec normal = clv_node_plane(level, level->faces.at[face].plane).normal;
    const uint32_t major = clv_major_axis(normal);
    if (normal.at[major] < 0) normal = clv_scale(normal, -1);
    const clv_vec s = clv_unit(clv_cross(clv_axis(major == 2 ? 1 : 2), normal)),
                  axes[] = {s, clv_cross(normal, s)};
    for (uint32_t axis = 0; axis < 2; axis++)
        for (uint32_t i = 0; i < 4; i++)
            lightmap->axes[axis][i] = i < 3 ? (float)(axes[axis].at[i] / units) + 0.0f : 0;
    return clv_fit_lightmap(level, face, lightmap);
}

/* Doubling keeps a face's luxels among those of its finer neighbours. Returns whether that was needed. */
static bool lay_out_face(const clv_level *level, uint32_t face, density *wanted, clv_lightmap *lightmap) {
    const density asked = *wanted;
    if (asked.units > 0)
        while (!lay_out_in_units(level, face, wanted->units, lightmap) && wanted->units < CLV_WORLD_LIMIT)
            wanted->units *= 2;
    else
        while (!clv_lay_out_lightmap(level, face, 1u << wanted->shift, lightmap) &&
               wanted->shift < CLV_MAX_LUXEL_SHIFT)
            wanted->shift++;
    return lightmap->width && (wanted->units != asked.units || wanted->shift != asked.shift);
}

static void lay_out_faces(const planner *plan) {
    clv_level *level = plan->level;
    uint32_t coarsened = 0, first = 0;
    for (uint32_t face = level->faces.count; face--;) {
        if (!clv_takes_light(level, face) ||
            !lay_out_face(level, face, &plan->faces[face], &level->lightmaps.at[face]))
            continue;
        coarsened++;
        first = face;
    }
    if (!coarsened) return;
    const clv_face *found = &level->faces.at[first];
    const clv_vec corner = clv_widen(clv_face_vertex(level, found, 0));
    clv_warn(plan->context, (clv_place){0, &corner}, "ask for larger luxels, or cut the face smaller",
             "%u face%s coarser luxels than asked, to stay within %d across, such as one of %s", coarsened,
             coarsened > 1 ? "s have" : " has", CLV_MAX_LIGHTMAP, clv_face_material(level, found)->name);
}

/* False when memory runs out. */
static bool apply(const planner *plan) {
    clv_level *level = plan->level;
    const uint32_t faces = level->faces.count;
    bool is_decoupled = false, is_scaled = plan->has_scale_key;
    for (uint32_t i = 0; i < faces; i++) {
        if (!clv_takes_light(level, i)) plan->faces[i] = (density){.shift = PLAIN_SHIFT};
        is_decoupled |= plan->faces[i].units > 0;
        is_scaled |= plan->faces[i].shift != PLAIN_SHIFT;
    }
    if (!is_decoupled && !is_scaled) return true;
    level->plain_lightmaps.at =
        clv_duplicate(&level->arena, level->lightmaps.at, faces * sizeof(clv_lightmap));
    if (!level->plain_lightmaps.at) return false;
    level->plain_lightmaps.count = level->plain_lightmaps.capacity = faces;
    lay_out_faces(plan);
    for (uint32_t i = 0; !is_decoupled && i < faces; i++)
        if (!CLV_PUSH(&level->arena, level->luxel_shifts, (uint8_t)plan->faces[i].shift)) return false;
    return true;
}

static bool keep_layout(clv_level *level, clv_context *context) {
    const clv_light_options *options = &context->options->light;
    if (!level->light.count)
        return CLV_REFUSE(context, 0, "the level has no lightmaps for a .lit to fit; light it whole");
    if (options->luxel_size > 0 || options->luxel_texels || options->grid)
        clv_warn(context, (clv_place){0}, "light it whole",
                 "the level stays as it is, and so gets no new density or light grid");
    if (level->rgb_light.count || level->hdr_light.count)
        clv_warn(context, (clv_place){0}, "light it whole",
                 "the level has colours of its own, which an engine may prefer to the .lit");
    CLV_EACH (clv_lightmap, lightmap, level->lightmaps)
        if (lightmap->width > CLV_MAX_LIGHTMAP || lightmap->height > CLV_MAX_LIGHTMAP)
            lightmap->width = lightmap->height = 0;
    return true;
}

bool clv_choose_layout(clv_arena *arena, clv_level *level, const clv_entity *world,
                       const clv_indices *mapping_groups, const clv_entities *groups, clv_context *context) {
    if (context->options->light.storage & CLV_STORE_ONLY_LIT) return keep_layout(level, context);
    const clv_mark mark = clv_arena_mark(arena);
    planner plan = {level, context, .faces = NULL};
    if (!read_densities(arena, &plan, world, mapping_groups, groups)) return CLV_NO_MEMORY(context);
    clv_remove_light(level);
    const bool done = apply(&plan);
    clv_arena_rewind(arena, mark);
    return done || CLV_NO_MEMORY(context);
}
