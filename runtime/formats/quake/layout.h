/* Where each byte of a .bsp belongs: the tables that both the reader and the writer follow. */
#ifndef CLV_QUAKE_LAYOUT_H
#define CLV_QUAKE_LAYOUT_H

#include "level/level.h"

enum {
    CLV_LUMP_ENTITIES = 0,
    CLV_LUMP_TEXTURES = 2,
    CLV_LUMPS = 15,
    CLV_BSP29 = 29,
    CLV_BSP2 = 'B' | 'S' << 8 | 'P' << 16 | '2' << 24,
    CLV_BSPX = 'B' | 'S' << 8 | 'P' << 16 | 'X' << 24,
    CLV_MAX_TABLES = 7, /* in one lump of ours */
};

typedef struct {
    uint32_t offset, size;
} clv_extent;

typedef struct {
    uint32_t version;
    clv_extent lumps[CLV_LUMPS];
} clv_bsp_header;

typedef struct {
    char name[24];
    clv_extent extent;
} clv_bspx_entry;

typedef struct {
    char name[CLV_NAME_SIZE];
    uint32_t width, height, mip_offsets[CLV_MIP_LEVELS];
} clv_texture_header;

typedef struct clv_field clv_field;

/* One of the level's arrays. With no fields, a record in the file is the item in memory. */
typedef struct {
    const char *name;
    size_t array_offset, item_size;
    const clv_field *fields;
} clv_table_layout;

/* A lump of ours: its version, then each table as a count and records. */
typedef struct {
    const char *name;
    uint32_t version;
    clv_table_layout tables[CLV_MAX_TABLES]; /* the lump is left out while the first is empty */
} clv_own_lump;

/* Any CLV_ARRAY. */
typedef CLV_ARRAY(uint8_t) clv_any_array;

/* The entities and the textures have only a name here. */
const clv_table_layout *clv_lump_layout(uint32_t lump);

/* NULL past the last. */
const clv_own_lump *clv_own_lump_layout(uint32_t index);

size_t clv_record_size(const clv_table_layout *table, bool bsp2);
clv_any_array clv_table_items(const clv_level *level, const clv_table_layout *table);

/* The array may stay in `records`, which must last as long as the level. */
bool clv_table_decode(clv_level *level, const clv_table_layout *table, bool bsp2, const uint8_t *records,
                      uint32_t count);

/* The result may be the level's own memory. Check the arena's `exhausted`. */
clv_span clv_table_encode(clv_arena *arena, const clv_level *level, const clv_table_layout *table, bool bsp2);

/* A file's code for some contents; and back, where a code that we have no bit for is empty. */
int32_t clv_contents_code(uint32_t contents);
uint32_t clv_contents_of_code(int32_t code);

#endif
