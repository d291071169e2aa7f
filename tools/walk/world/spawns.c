#include "walk/world/spawns.h"

#include "base/text.h"

#include <cleave/movers.h>

enum { NO_SPAWN = 7 };

/* Lower comes first. A start with a name is where a player arrives from another level. */
static uint32_t rank_of(const clv_level *level, uint32_t entity) {
    static const char *const classes[] = {"info_player_start", "info_player_start2", "info_player_deathmatch",
                                          "info_player_coop"};
    const char *classname = clv_entity_value(level, entity, "classname");
    if (!classname) return NO_SPAWN;
    const bool is_of_quake = clv_level_conventions(level).dialect == CLV_DIALECT_QUAKE;
    if (clv_same_name(classname, classes[0]) &&
        (is_of_quake || !clv_entity_value(level, entity, "targetname")))
        return 0;
    for (uint32_t i = 0; i < CLV_COUNT_OF(classes); i++)
        if (clv_same_name(classname, classes[i])) return 1 + i;
    if (clv_name_starts(classname, "team_CTF_") &&
        (clv_name_ends(classname, "player") || clv_name_ends(classname, "spawn")))
        return NO_SPAWN - 2;
    const bool is_a_mods =
        clv_name_starts(classname, "info_player_") && !clv_name_ends(classname, "intermission");
    return is_a_mods && !is_of_quake ? NO_SPAWN - 1 : NO_SPAWN;
}

clv_indices find_spawns(clv_arena *arena, const clv_level *level) {
    const uint32_t entities = clv_level_describe(level).entities;
    CLV_ARRAY(uint64_t) ranked = {0};
    for (uint32_t entity = 1; entity < entities; entity++) {
        const uint64_t rank = rank_of(level, entity);
        if (rank != NO_SPAWN) CLV_PUSH(arena, ranked, rank << 32 | entity);
    }
    clv_sort_keys(arena, ranked.at, ranked.count);
    clv_indices spawns = {0};
    CLV_EACH (const uint64_t, key, ranked) CLV_PUSH(arena, spawns, (uint32_t)*key);
    /* Failing those, any entity in open space. */
    for (uint32_t entity = 1; !spawns.count && entity < entities; entity++)
        if (clv_entity_value(level, entity, "origin") &&
            !(clv_level_contents_at(level, clv_entity_pose(level, entity).origin) & CLV_BLOCKS_SIGHT))
            CLV_PUSH(arena, spawns, entity);
    return spawns;
}

clv_camera spawn_camera(const clv_level *level, uint32_t entity) {
    /* The later games drop a player from a little higher, so their starts may be sunk in the floor. */
    static const float rises[] = {
        [CLV_DIALECT_HALF_LIFE] = 1, [CLV_DIALECT_QUAKE2] = 10, [CLV_DIALECT_QUAKE3] = 9};
    const clv_move_options walker = clv_level_walker(level);
    const clv_pose pose = clv_entity_pose(level, entity);
    clv_sweep drop = {.from = pose.origin, .to = pose.origin, .box = walker.box, .mask = walker.mask};
    drop.from.z += rises[clv_level_conventions(level).dialect];
    const clv_hit landing = clv_sweep_box(level, &drop);
    clv_camera camera = clv_camera_defaults();
    camera.eye = landing.start_solid ? pose.origin : landing.end;
    camera.eye.z += walker.eye_height;
    camera.yaw = pose.angles.y;
    return camera;
}
