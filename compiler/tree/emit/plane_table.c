#include "tree/emit/plane_table.h"

clv_plane_table clv_plane_table_of(clv_level *level, clv_arena *scratch) {
    clv_plane_table table = {level, scratch, {0}};
    for (uint32_t i = 0; i < level->planes.count; i++)
        clv_table_add(scratch, &table.by_bytes,
                      clv_hash_bytes(&level->planes.at[i], sizeof *level->planes.at), i);
    return table;
}

uint32_t clv_emit_plane(clv_plane_table *table, clv_level_plane plane) {
    clv_level *level = table->level;
    const uint64_t key = clv_hash_bytes(&plane, sizeof plane);
    uint32_t index = clv_table_find_item(&table->by_bytes, key, level->planes.at, &plane, sizeof plane);
    if (index != CLV_NONE) return index;
    index = level->planes.count;
    if (CLV_PUSH(&level->arena, level->planes, plane))
        clv_table_add(table->scratch, &table->by_bytes, key, index);
    return index;
}
