/* Where each byte of a Quake .bsp belongs, and what such a file has that a level does not. */
#ifndef CLV_QUAKE_LAYOUT_H
#define CLV_QUAKE_LAYOUT_H

#include "formats/common/records.h"

enum {
    CLV_LUMP_ENTITIES = 0,
    CLV_LUMP_TEXTURES = 2,
    CLV_LUMPS = 15,
    CLV_BSP29 = 29,
    CLV_BSP2 = 'B' | 'S' << 8 | 'P' << 16 | '2' << 24,
};

typedef struct {
    uint32_t version;
    clv_extent lumps[CLV_LUMPS];
} clv_bsp_header;

/* A level's format_data. */
typedef struct {
    CLV_ARRAY(clv_edge) edges;
    CLV_ARRAY(int32_t) surfedges; /* the edge from each of the level's corners; -e is edge e, run backwards */
    CLV_ARRAY(int32_t) leaf_codes; /* each leaf's contents as the file has them, which may say more */
    clv_span texture_lump;         /* of a file that was read */
} clv_quake_data;

/* The entities and the textures have only a name here. */
const clv_table_layout *clv_lump_layout(uint32_t lump);

/* A file's code for some contents; and back, where a code that we have no bit for is empty. */
int32_t clv_contents_code(uint32_t contents);
uint32_t clv_contents_of_code(int32_t code);

/* The PVS has a bit for each of the world's leaves from 1 on. */
static inline uint32_t clv_quake_cluster(const clv_level *level, uint32_t leaf) {
    return leaf >= 1 && leaf <= level->cluster_count ? leaf - 1 : CLV_NONE;
}

/* Gives each leaf that cluster, and the level its one area. */
void clv_quake_number_clusters(clv_level *level);

#endif
