/* A layer or a group is an entity with a _tb_id. Its brushes are its own, and other entities name it
 * in _tb_layer or _tb_group. What names neither is in the default layer, the worldspawn's. */
#include "source/map/layers.h"

#include "base/name_table.h"
#include "base/text.h"

#include <string.h>

static bool is_world(const clv_entity *entity) {
    return clv_same_name(clv_classname(entity), "worldspawn");
}

static bool is_marked(const clv_entity *entity) {
    return clv_key_number(entity, "_tb_layer_omit_from_export", 0) != 0;
}

/* The group or layer that directly holds an entity, or CLV_NONE. */
static uint32_t parent_of(const clv_entity *entity, const clv_name_table *by_id) {
    const char *id = clv_key_value(entity, "_tb_group");
    if (!id) id = clv_key_value(entity, "_tb_layer");
    return clv_name_table_find(by_id, id);
}

static bool is_layer(const clv_entity *entity) {
    const char *type = clv_key_value(entity, "_tb_type");
    return type && strcmp(type, "_tb_layer") == 0;
}

/* Each entity's layer, or NULL. Groups nest, and a damaged file can make them a ring. So a climb takes
 * each entity that it passes to be in the default layer, and stops at any entity that has a layer. */
static uint32_t *find_layers(clv_arena *arena, const clv_map *map, const clv_name_table *by_id,
                             uint32_t world) {
    uint32_t *layers = CLV_ALLOC(arena, uint32_t, map->entities.count);
    if (!layers) return NULL;
    for (uint32_t i = 0; i < map->entities.count; i++)
        layers[i] = is_layer(&map->entities.at[i].entity) ? i : CLV_NONE;
    clv_indices passed = {0};
    for (uint32_t i = 0; i < map->entities.count; i++) {
        uint32_t at = i;
        for (; at != CLV_NONE && layers[at] == CLV_NONE;
             at = parent_of(&map->entities.at[at].entity, by_id)) {
            layers[at] = world;
            if (!CLV_PUSH(arena, passed, at)) return NULL;
        }
        CLV_EACH (const uint32_t, member, passed) layers[*member] = at == CLV_NONE ? world : layers[at];
        passed.count = 0;
    }
    return layers;
}

bool clv_omit_layers(clv_arena *arena, clv_map *map, clv_context *context) {
    clv_name_table by_id = {0};
    uint32_t world = 0;
    bool any = false;
    for (uint32_t i = map->entities.count; i--;) {
        const clv_map_entity *source = &map->entities.at[i];
        const char *id = clv_key_value(&source->entity, "_tb_id");
        if (!clv_name_table_add(arena, &by_id, id, i)) return CLV_NO_MEMORY(context);
        if (is_world(&source->entity)) world = i;
        any |= is_marked(&source->entity);
    }
    if (!any) return true;
    const uint32_t *layers = find_layers(arena, map, &by_id, world);
    if (!layers) return CLV_NO_MEMORY(context);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        clv_map_entity *source = &map->entities.at[i];
        const uint32_t layer = layers[i];
        if (!is_marked(&map->entities.at[layer].entity)) continue;
        source->brushes.count = 0;
        source->omitted = i != world;
        const char *name = clv_key_value(&source->entity, "_tb_name");
        if (i == layer)
            clv_note(
                context, source->line,
                "layer \"%s\" is marked \"omit from export\" and is left out; --keep-omitted-layers keeps it",
                name ? name : "Default Layer");
    }
    return true;
}
