/* A level's planes by their bytes, so that each is stored once. */
#ifndef CLV_EMIT_PLANE_TABLE_H
#define CLV_EMIT_PLANE_TABLE_H

#include "base/table.h"
#include "level/level.h"

/* `scratch` holds the table. Either arena may run out. */
typedef struct {
    clv_level *level;
    clv_arena *scratch;
    clv_table by_bytes;
} clv_plane_table;

/* With the planes that the level has so far. */
clv_plane_table clv_plane_table_of(clv_level *level, clv_arena *scratch);

/* Adds it to the level if it is new. */
uint32_t clv_emit_plane(clv_plane_table *table, clv_level_plane plane);

#endif
