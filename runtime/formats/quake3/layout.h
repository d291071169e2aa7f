/* The records of a Quake 3 .bsp. */
#ifndef CLV_QUAKE3_LAYOUT_H
#define CLV_QUAKE3_LAYOUT_H

#include "formats/common/lump_table.h"

#include <string.h>

typedef enum {
    CLV_Q3_ENTITIES,
    CLV_Q3_SHADERS,
    CLV_Q3_PLANES,
    CLV_Q3_NODES,
    CLV_Q3_LEAVES,
    CLV_Q3_LEAF_SURFACES,
    CLV_Q3_LEAF_BRUSHES,
    CLV_Q3_MODELS,
    CLV_Q3_BRUSHES,
    CLV_Q3_SIDES,
    CLV_Q3_VERTICES,
    CLV_Q3_INDEXES,
    CLV_Q3_FOGS,
    CLV_Q3_SURFACES,
    CLV_Q3_LIGHTMAPS,
    CLV_Q3_LIGHT_GRID,
    CLV_Q3_VISIBILITY,
    CLV_Q3_LUMPS
} clv_q3_lump;

enum { CLV_Q3_NAME_SIZE = 64, CLV_Q3_PAGE_SIZE = 128, CLV_Q3_BY_VERTEX = -3 };

/* Bits of a shader's surface flags. */
enum {
    CLV_Q3_SLICK = 0x2,
    CLV_Q3_SKY = 0x4,
    CLV_Q3_LADDER = 0x8,
    CLV_Q3_NO_IMPACT = 0x10,
    CLV_Q3_NO_DRAW = 0x80,
};

/* A surface's kind. */
enum { CLV_Q3_PLANAR = 1, CLV_Q3_PATCH, CLV_Q3_SOUP, CLV_Q3_FLARE };

typedef struct {
    char name[CLV_Q3_NAME_SIZE];
    uint32_t flags, contents;
} clv_q3_shader;

typedef struct {
    clv_vec3 normal;
    float dist;
} clv_q3_plane;

typedef struct {
    int32_t min[3], max[3];
} clv_q3_box;

typedef struct {
    uint32_t plane;
    int32_t children[2];
    clv_q3_box bounds;
} clv_q3_node;

typedef struct {
    int32_t cluster, area; /* negative in a wall and outside */
    clv_q3_box bounds;
    clv_range surfaces, brushes;
} clv_q3_leaf;

typedef struct {
    clv_box bounds;
    clv_range surfaces, brushes;
} clv_q3_model;

typedef struct {
    clv_range sides;
    uint32_t shader;
} clv_q3_brush;

typedef struct {
    char name[CLV_Q3_NAME_SIZE];
    uint32_t brush;
    int32_t side; /* that it is seen through; negative for none */
} clv_q3_fog;

typedef struct {
    uint32_t shader;
    int32_t fog;
    uint32_t kind;
    clv_range vertices, indexes;
    int32_t page, page_rect[4];
    clv_vec3 origin, vectors[3]; /* of a flare, its place; its colour first, and its normal last */
    uint32_t patch_size[2];
} clv_q3_surface;

/* A level's format_data is its file's clv_lump_table. */
extern const clv_file_shape clv_q3_shape;

uint32_t clv_q3_count(const clv_level *level, clv_q3_lump lump);

/* Copies out a record, whose index must be below that count. A lump may start at any byte. */
static inline void *clv_q3_copy(const clv_level *level, clv_q3_lump lump, uint32_t index, void *record,
                                size_t size) {
    return memcpy(record, clv_lump_bytes(level->format_data, lump).data + index * size, size);
}

#define CLV_Q3_RECORD(level, lump, type, index)                                                              \
    (*(type *)clv_q3_copy(level, lump, index, &(type){0}, sizeof(type)))

#endif
