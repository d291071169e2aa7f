/* Where each byte of a Quake 2 .bsp belongs, and what such a file has that a level does not. */
#ifndef CLV_QUAKE2_LAYOUT_H
#define CLV_QUAKE2_LAYOUT_H

#include "formats/quake/layout.h"

enum {
    CLV_Q2_LUMP_ENTITIES = 0,
    CLV_Q2_LUMP_VISIBILITY = 3,
    CLV_Q2_LUMP_LIGHTING = 7,
    CLV_Q2_LUMPS = 19,
    CLV_Q2_VERSION = 38,
    CLV_Q2_NAME_SIZE = 32, /* of a texture's, with its zero */
    CLV_Q2_IBSP = 'I' | 'B' << 8 | 'S' << 16 | 'P' << 24,
    CLV_Q2_QBSP = 'Q' | 'B' << 8 | 'S' << 16 | 'P' << 24,
};

/* These are the file's records, or those of their fields that a level does not keep as they are. */
typedef struct {
    int32_t children[2]; /* with a leaf of its own for each solid */
} clv_q2_node;

typedef struct {
    uint32_t contents, cluster, area;
    clv_range brushes; /* in leaf_brushes */
} clv_q2_leaf;

typedef struct {
    float axes[2][4];
    uint32_t flags, value;
    char name[CLV_Q2_NAME_SIZE];
    uint32_t next; /* frame, or CLV_NONE */
} clv_q2_texinfo;

typedef struct {
    clv_range sides;
    uint32_t contents;
} clv_q2_brush;

typedef struct {
    uint32_t plane, texinfo;
} clv_q2_side;

typedef struct {
    uint32_t count, first; /* in area_links */
} clv_q2_area;

typedef struct {
    uint32_t portal, other_area;
} clv_q2_area_link;

/* A level's format_data. */
typedef struct {
    clv_quake_data quake; /* for the edges, the light and the file */
    CLV_ARRAY(clv_q2_node) nodes;
    CLV_ARRAY(clv_q2_leaf) leaves;
    clv_indices leaf_brushes;
    CLV_ARRAY(clv_q2_texinfo) texinfos;
    CLV_ARRAY(clv_q2_brush) brushes;
    CLV_ARRAY(clv_q2_side) sides;
    clv_bytes unused;
    CLV_ARRAY(clv_q2_area) areas;
    CLV_ARRAY(clv_q2_area_link) area_links;
    clv_span pvs_as_read; /* the level's, until that is replaced */
} clv_quake2_data;

/* The entities, the visibility and the lighting are read by other means. */
clv_file_shape clv_quake2_shape(bool extended);

#endif
