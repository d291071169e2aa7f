#include "source/map/omissions.h"

static void omit_brushes(clv_map_entity *source) {
    source->lost_brushes |= source->brushes.count > 0;
    source->brushes.count = 0;
}

void clv_omit_marked_brushes(clv_map *map) {
    CLV_EACH (clv_map_entity, source, map->entities)
        if (clv_key_number(&source->entity, "_omitbrushes", 0) != 0) omit_brushes(source);
}

uint32_t clv_detail_flag(clv_brush_kind kind) {
    if (kind == CLV_BRUSH_DETAIL) return CLV_OMIT_DETAIL;
    if (kind == CLV_BRUSH_DETAIL_WALL) return CLV_OMIT_DETAIL_WALL;
    if (kind == CLV_BRUSH_DETAIL_FENCE) return CLV_OMIT_DETAIL_FENCE;
    return kind == CLV_BRUSH_ILLUSIONARY ? CLV_OMIT_DETAIL_ILLUSIONARY : 0;
}

void clv_omit_detail(clv_map *map, const clv_game *game, uint32_t flags) {
    CLV_EACH (clv_map_entity, source, map->entities)
        if (flags & clv_detail_flag(game->entity_rules(&source->entity).kind)) omit_brushes(source);
}
