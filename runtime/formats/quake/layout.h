/* Where each byte of a Quake .bsp belongs, and what such a file has that a level does not. */
#ifndef CLV_QUAKE_LAYOUT_H
#define CLV_QUAKE_LAYOUT_H

#include "formats/common/rgb_lump.h"

enum {
    CLV_LUMP_ENTITIES = 0,
    CLV_LUMP_PLANES = 1,
    CLV_LUMP_TEXTURES = 2,
    CLV_LUMP_VERTICES = 3,
    CLV_LUMP_FACES = 7,
    CLV_LUMP_LIGHTING = 8,
    CLV_LUMP_CLIP_NODES = 9,
    CLV_LUMP_LEAF_FACES = 11,
    CLV_LUMP_EDGES = 12,
    CLV_LUMP_FACE_EDGES = 13,
    CLV_LUMPS = 15,
    CLV_BSP29 = 29,
    CLV_BSP2 = 'B' | 'S' << 8 | 'P' << 16 | '2' << 24,
};

typedef struct {
    uint32_t version;
    clv_extent lumps[CLV_LUMPS];
} clv_bsp_header;

/* A level's format_data, or the start of it in a format that descends from Quake's. */
typedef struct {
    CLV_ARRAY(clv_edge) edges;
    CLV_ARRAY(int32_t) surfedges; /* the edge from each of the level's corners; -e is edge e, run backwards */
    CLV_ARRAY(int32_t) leaf_codes; /* each leaf's contents as the file has them, which may say more */
    clv_lump_table as_read;
    clv_rgb_lump rgb; /* where the lighting lump has colours */
} clv_quake_data;

/* What tells one format with Quake's lumps from another. */
typedef struct {
    clv_material_traits (*traits)(const char *texture);
    uint32_t (*contents_of_code)(int32_t code);
    bool has_colours; /* in its light, and a palette for each texture */
} clv_quake_variant;

/* For the fields of a table. */
#define CLV_LEVEL_FIELD(kind, array, type, member)                                                           \
    { CLV_FIELD_##kind, CLV_IN_LEVEL(array), offsetof(type, member) }
#define CLV_BOUNDS_FIELDS(FIELD_OF)                                                                          \
    FIELD_OF(LOW, bounds.min.x), FIELD_OF(LOW, bounds.min.y), FIELD_OF(LOW, bounds.min.z),                   \
        FIELD_OF(HIGH, bounds.max.x), FIELD_OF(HIGH, bounds.max.y), FIELD_OF(HIGH, bounds.max.z)

/* The entities and the textures have only a name here. */
const clv_table_layout *clv_lump_layout(uint32_t lump);

static inline clv_file_shape clv_quake_shape(uint32_t version) {
    return (clv_file_shape){{version}, CLV_LUMPS, version == CLV_BSP2, clv_lump_layout};
}

uint32_t clv_quake_count_edges(const clv_level *level);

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
