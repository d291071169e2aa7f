#include "limits/live_entities.h"

#include "base/array.h"
#include "base/text.h"
#include "level/level.h"

#include <string.h>

/* Of spawnflags. */
enum { DOOR_NEEDS_KEY = 8 | 16, NOT_EASY = 256, NOT_NORMAL = 512, NOT_HARD = 1024, NOT_DEATHMATCH = 2048 };

/* The engine reserves a slot for each player, and the game some for their corpses. */
enum { MOST_PLAYERS = 16, CORPSES = 4 };

static bool is_static(const char *classname) {
    static const char *const names[] = {"func_illusionary",         "light_globe",
                                        "light_flame_large_yellow", "light_flame_small_yellow",
                                        "light_flame_small_white",  "light_torch_small_walltorch"};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        if (strcmp(classname, names[i]) == 0) return true;
    return false;
}

static float number_of(const clv_level *level, uint32_t entity, const char *key) {
    float number = 0;
    clv_entity_numbers(level, entity, key, &number, 1);
    return number;
}

static uint32_t flags_of(const clv_level *level, uint32_t entity) {
    const float flags = number_of(level, entity, "spawnflags");
    return flags > 0 && flags < (float)INT32_MAX ? (uint32_t)flags : 0;
}

/* A lift makes a trigger for itself, and so does a door that opens as one nears it. Doors that touch share
 * theirs, so for them this is an upper bound. */
static uint32_t slots_of(const clv_level *level, uint32_t entity, const char *classname) {
    const bool is_named = clv_entity_value(level, entity, "targetname") != NULL;
    if (strcmp(classname, "light") == 0) return is_named;
    if (strcmp(classname, "info_null") == 0) return 0;
    if (strcmp(classname, "func_plat") == 0) return 2;
    if (strcmp(classname, "func_door") != 0) return 1;
    const bool waits =
        is_named || flags_of(level, entity) & DOOR_NEEDS_KEY || number_of(level, entity, "health") != 0;
    return waits ? 1 : 2;
}

static clv_spawned_entities count_in_mode(const clv_level *level, uint32_t left_out) {
    const bool is_deathmatch = left_out == NOT_DEATHMATCH;
    clv_spawned_entities counts = {.live = CORPSES + (is_deathmatch ? MOST_PLAYERS : 1)};
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const char *classname = clv_entity_value(level, i, "classname");
        if (!classname || flags_of(level, i) & left_out) continue;
        if (is_static(classname))
            counts.statics++;
        else if (!is_deathmatch || !clv_name_starts(classname, "monster_"))
            counts.live += slots_of(level, i, classname);
    }
    return counts;
}

/* Half-Life and Quake 2 remove these as they spawn, unless they have a name. */
static bool is_spent(const char *classname) {
    static const char *const names[] = {"light",          "light_spot", "light_environment",
                                        "infodecal",      "info_node",  "info_node_air",
                                        "info_texlights", "info_null",  "func_group"};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        if (strcmp(classname, names[i]) == 0) return true;
    return false;
}

/* With one player. Quake 2 leaves entities out by skill as Quake does. */
static uint32_t count_in_later_game(const clv_level *level, uint32_t left_out) {
    uint32_t live = 1;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const char *classname = clv_entity_value(level, i, "classname");
        if (!classname || (level->dialect == CLV_DIALECT_QUAKE2 && flags_of(level, i) & left_out)) continue;
        live += !is_spent(classname) || clv_entity_value(level, i, "targetname");
    }
    return live;
}

clv_spawned_entities clv_count_spawned_entities(const clv_level *level) {
    const bool has_deathmatch = clv_entity_find(level, "info_player_deathmatch", 0) != CLV_NONE;
    clv_spawned_entities most = {0};
    for (uint32_t mode = NOT_EASY; mode <= (has_deathmatch ? NOT_DEATHMATCH : NOT_HARD); mode *= 2) {
        const clv_spawned_entities counts =
            level->dialect == CLV_DIALECT_QUAKE
                ? count_in_mode(level, mode)
                : (clv_spawned_entities){.live = count_in_later_game(level, mode)};
        if (most.live < counts.live) most.live = counts.live;
        if (most.statics < counts.statics) most.statics = counts.statics;
    }
    return most;
}
