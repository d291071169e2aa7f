/* Tells each light entity's type, and hands it to that type's file. */
#include "light/sources/sources.h"

#include "light/sources/suns.h"
#include "light/sources/surface_lights.h"

static void add_entity(clv_source_reader *read, uint32_t index) {
    const clv_entity *entity = &read->level->entities.at[index];
    if (!clv_is_light(entity) || clv_light_number(entity, "nostaticlight", 0) > 0 ||
        clv_light_key(entity, "switchableshadow_target"))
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
        clv_read_surface_light(read, entity, clv_read_lamp(read, entity, emission), texture);
    } else {
        clv_vec origin;
        clv_entity_origin(entity, &origin);
        clv_place_lamp(read, clv_read_lamp(read, entity, emission), clv_read_deviance(read, entity), origin);
    }
}

static bool add_entities(clv_source_reader *read) {
    const clv_level *level = read->level;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        add_entity(read, i);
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
    clv_source_reader read = {.arena = arena,
                              .context = context,
                              .level = level,
                              .lit_faces = lit_faces,
                              .settings = settings,
                              .sources = sources};
    for (uint32_t i = 0; i < level->entities.count; i++)
        clv_name_table_add(arena, &read.targets, clv_name_in(&level->entities.at[i], "targetname"), i);
    clv_read_world_suns(&read);
    const bool fits = add_entities(&read);
    clv_arena_retire(&read.scratch, arena);
    sources->wants_dirt = wants_dirt(settings, sources);
    return fits && (index_lamps(arena, sources) || CLV_NO_MEMORY(context));
}
