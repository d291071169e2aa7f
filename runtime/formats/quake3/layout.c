#include "formats/quake3/layout.h"

#define RECORDS(name, size)                                                                                  \
    { name, .array.place.item_size = (size) }

/* Those that name an array are used where they lie in the file. */
static const clv_table_layout lumps[CLV_Q3_LUMPS] = {
    RECORDS("entities", 1),
    RECORDS("shaders", sizeof(clv_q3_shader)),
    RECORDS("planes", sizeof(clv_q3_plane)),
    RECORDS("nodes", sizeof(clv_q3_node)),
    RECORDS("leaves", sizeof(clv_q3_leaf)),
    {"leaf surfaces", CLV_IN_LEVEL(surfaces.of_leaves), NULL},
    RECORDS("leaf brushes", sizeof(uint32_t)),
    RECORDS("models", sizeof(clv_q3_model)),
    RECORDS("brushes", sizeof(clv_q3_brush)),
    {"brush sides", CLV_IN_LEVEL(brush_planes), NULL},
    RECORDS("vertices", sizeof(clv_vertex)),
    RECORDS("indexes", sizeof(uint32_t)),
    RECORDS("fogs", sizeof(clv_q3_fog)),
    RECORDS("surfaces", sizeof(clv_q3_surface)),
    {"lightmaps", CLV_IN_LEVEL(surfaces.page_rgb), NULL},
    RECORDS("light grid", 1),
    RECORDS("visibility", 1),
};

_Static_assert(sizeof(clv_vertex) == 44 && sizeof(clv_brush_plane) == 8 &&
                   sizeof(clv_dense_grid_point) == 8 && sizeof(clv_q3_surface) == 104,
               "these are the file's records too");

static const clv_table_layout *layout_of(uint32_t lump) {
    return &lumps[lump];
}

const clv_file_shape clv_q3_shape = {
    {'I' | 'B' << 8 | 'S' << 16 | 'P' << 24, 46}, CLV_Q3_LUMPS, false, layout_of};

uint32_t clv_q3_count(const clv_level *level, clv_q3_lump lump) {
    return (uint32_t)(clv_lump_bytes(level->format_data, lump).size / lumps[lump].array.place.item_size);
}
