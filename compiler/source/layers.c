/* A layer or a group is an entity with a _tb_id. Its brushes are its own, and other entities name it
 * in _tb_layer or _tb_group. What names neither is in the default layer, the worldspawn's. */
#include "source/layers.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>

static uint64_t id_key(const char *id) {
    return clv_hash_bytes(id, strlen(id));
}

static bool is_world(const clv_entity *entity) {
    return clv_same_name(clv_classname(entity), "worldspawn");
}

static bool is_marked(const clv_entity *entity) {
    return clv_key_number(entity, "_tb_layer_omit_from_export", 0) != 0;
}

/* Groups nest, and a damaged file could make them do so in a ring. */
static uint32_t layer_of(const clv_map *map, const clv_table *by_id, uint32_t world, uint32_t index) {
    for (uint32_t depth = 0; depth <= by_id->count && index != CLV_NONE; depth++) {
        const clv_entity *entity = &map->entities.at[index].entity;
        const char *type = clv_key_value(entity, "_tb_type"), *parent = clv_key_value(entity, "_tb_group");
        if (type && strcmp(type, "_tb_layer") == 0) return index;
        if (!parent) parent = clv_key_value(entity, "_tb_layer");
        index = parent ? clv_table_find(by_id, id_key(parent)) : CLV_NONE;
    }
    return world;
}

bool clv_omit_layers(clv_arena *arena, clv_map *map, clv_reporter *reporter) {
    clv_table by_id = {0};
    uint32_t world = 0;
    bool any = false;
    for (uint32_t i = map->entities.count; i--;) {
        const clv_map_entity *source = &map->entities.at[i];
        const char *id = clv_key_value(&source->entity, "_tb_id");
        if (id && !clv_table_add(arena, &by_id, id_key(id), i)) return CLV_NO_MEMORY(reporter);
        if (is_world(&source->entity)) world = i;
        any |= is_marked(&source->entity);
    }
    for (uint32_t i = 0; any && i < map->entities.count; i++) {
        clv_map_entity *source = &map->entities.at[i];
        const uint32_t layer = layer_of(map, &by_id, world, i);
        if (!is_marked(&map->entities.at[layer].entity)) continue;
        source->brushes.count = 0;
        source->omitted = i != world;
        const char *name = clv_key_value(&source->entity, "_tb_name");
        if (i == layer)
            clv_note(
                reporter, source->line,
                "layer \"%s\" is marked \"omit from export\" and is left out; --keep-omitted-layers keeps it",
                name ? name : "Default Layer");
    }
    return true;
}
