/* Tells each light entity's type, and hands it to that type's file. */
#include "light/sources/sources.h"

#include "light/setup/rules.h"
#include "light/sources/lamp_trees.h"
#include "light/sources/suns.h"
#include "light/sources/surface_lights.h"

void clv_add_light_entity(clv_source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    if (clv_light_number(entity, "nostaticlight", 0) > 0 || clv_light_key(entity, "switchableshadow_target"))
        return;
    const clv_emission emission = clv_read_emission(read, index);
    if (emission.strength == 0) return;
    const char *texture = clv_light_key(entity, "surface");
    if (clv_light_number(entity, "sun", 0) > 0) {
        clv_read_sun(read, entity, emission);
    } else if (clv_light_number(entity, "sunlight2", 0) > 0) {
        clv_place_dome(read, emission, 1);
    } else if (clv_light_number(entity, "sunlight3", 0) > 0) {
        clv_place_dome(read, emission, -1);
    } else if (texture) {
        clv_read_surface_light(read, entity, emission, texture);
    } else {
        clv_vec origin;
        clv_entity_origin(entity, &origin);
        clv_place_lamp(read, clv_read_lamp(read, entity, emission), clv_read_deviance(read, entity), origin);
    }
}

static bool add_entities(clv_source_reader *read) {
    const clv_light_rules *game = read->settings->game;
    const clv_level *level = read->level;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        if (clv_is_light(&level->entities.at[i]))
            (game->add_light ? game->add_light : clv_add_light_entity)(read, i);
        if (!read->is_full) continue;
        clv_vec origin;
        const clv_place place = clv_entity_place(&level->entities.at[i], &origin);
        return CLV_REFUSE(read->context, place.line,
                          "with the light at (%g %g %g) there are more than %d lamps and directions of suns, "
                          "which is the limit; use fewer lights, _surface faces or _samples",
                          origin.x, origin.y, origin.z, CLV_MAX_SOURCES);
    }
    return true;
}

static bool add_world_sources(clv_source_reader *read) {
    const clv_light_rules *game = read->settings->game;
    if (game->add_world_sources && !game->add_world_sources(read)) return false;
    return !read->is_full ||
           CLV_REFUSE(read->context, 0,
                      "the textures that shine make more than %d lamps, which is the limit; let fewer shine",
                      CLV_MAX_SOURCES);
}

static void find_auto_points(clv_source_reader *read) {
    const clv_level *level = read->level;
    clv_vec3 *points = read->sources->auto_points = CLV_ZEROED(read->arena, clv_vec3, level->models.count);
    for (uint32_t i = 1; points && i < level->entities.count; i++) {
        const uint32_t model = clv_entity_model(level, i);
        if (model == CLV_NONE) continue;
        const char *name = clv_light_key(&level->entities.at[i], "autominlight_target");
        const uint32_t target = clv_name_table_find(&read->targets, name);
        clv_vec point;
        if (target == CLV_NONE || !clv_entity_origin(&level->entities.at[target], &point)) {
            if (name)
                clv_warn(read->context, clv_key_place(&level->entities.at[i], "autominlight_target", &point),
                         "correct _autominlight_target",
                         "no point entity is named %.64s, so the light is taken at the model's centre", name);
            point = clv_bounds_centre(&read->lit_faces->models[model].bounds);
        }
        points[model] = clv_narrow(point);
    }
}

static bool wants_dirt(const clv_light_settings *settings, const clv_sources *sources) {
    bool wanted = settings->has_dirt || settings->minlight_dirt.scale > 0;
    CLV_EACH (const clv_sun, sun, sources->suns) wanted |= sun->emission.dirt.scale > 0;
    CLV_EACH (const clv_lamp, lamp, sources->lamps) wanted |= lamp->emission.dirt.scale > 0;
    return wanted;
}

static bool index_lamps(clv_arena *arena, clv_sources *sources) {
    clv_bounds *reaches = CLV_ALLOC(arena, clv_bounds, sources->root_count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < sources->root_count; i++) reaches[i] = clv_lamp_bounds(&sources->lamps.at[i]);
    return clv_box_index_build(arena, reaches, sources->root_count, &sources->lamp_index);
}

bool clv_sources_read(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_settings *settings,
                      const clv_light_pictures *pictures, clv_context *context, clv_sources *sources) {
    const clv_level *level = lit_faces->level;
    clv_source_reader read = {.arena = arena,
                              .context = context,
                              .level = level,
                              .lit_faces = lit_faces,
                              .settings = settings,
                              .pictures = pictures,
                              .sources = sources};
    for (uint32_t i = 0; i < level->entities.count; i++)
        clv_name_table_add(arena, &read.targets, clv_name_in(&level->entities.at[i], "targetname"), i);
    clv_read_world_suns(&read);
    find_auto_points(&read);
    const bool fits = add_world_sources(&read) &&
                      (clv_light_number(&settings->keys, "nolights", 0) > 0 || add_entities(&read));
    sources->given_count = sources->lamps.count;
    if (fits) clv_grow_lamp_trees(&read);
    clv_arena_retire(&read.scratch, arena);
    sources->wants_dirt = wants_dirt(settings, sources);
    return fits && (index_lamps(arena, sources) || CLV_NO_MEMORY(context));
}
