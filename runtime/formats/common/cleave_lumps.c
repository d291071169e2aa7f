#include "formats/common/cleave_lumps.h"

#include "base/error.h"

enum { MAX_TABLES = 7 };

struct clv_own_lump {
    const char *name;
    uint32_t version;
    clv_table_layout tables[MAX_TABLES]; /* the lump is left out while the first is empty */
};

// clang-format off
#define TABLE(name, array) {name, CLV_IN_LEVEL(array), NULL}

static const clv_own_lump own_lumps[] = {
    {"CLEAVE_COLLISION", 1, {TABLE("leaves", collision.leaves), TABLE("members", collision.members),
                             TABLE("brushes", collision.brushes), TABLE("sides", collision.sides),
                             TABLE("triangles", collision.triangles), TABLE("corners", collision.corners),
                             TABLE("edges", collision.edges)}},
    {"CLEAVE_PORTALS", 1, {TABLE("leaf clusters", graph.leaf_clusters), TABLE("portals", graph.portals),
                           TABLE("points", graph.points)}},
    {"CLEAVE_VISBLOCKERS", 1, {TABLE("leaves", graph.in_visblocker)}},
    {"CLEAVE_SOURCES", 1, {TABLE("elements", elements), TABLE("faces", face_sources)}},
    {"CLEAVE_NAMES", 1, {TABLE("elements", element_names), TABLE("text", names)}},
    {"CLEAVE_TEXTURES", 1, {TABLE("textures", true_colours.textures), TABLE("pixels", true_colours.pixels)}},
    {"CLEAVE_LIGHT_KEYS", 1, {TABLE("mappings", light_groups.of_mapping), TABLE("text", light_groups.text)}},
    {"CLEAVE_PALETTE", 1, {TABLE("palette", palette)}},
    {"CLEAVE_GRID_DIRECTIONS", 1, {TABLE("directions", light_grid.directions)}},
    {"CLEAVE_CLASSES", 1, {TABLE("elements", element_classes)}},
    {"CLEAVE_NORMALS", 1, {TABLE("normals", normals)}},
    {"CLEAVE_FINISHES", 1, {TABLE("finishes", true_colours.finishes), TABLE("glows", true_colours.glows)}},
};
// clang-format on

_Static_assert(sizeof(clv_leaf_solids) == 16 && sizeof(clv_brush) == 60 && sizeof(clv_brush_side) == 20 &&
                   sizeof(clv_triangle) == 40 && sizeof(clv_portal) == 32 && sizeof(clv_element) == 8 &&
                   sizeof(clv_face_source) == 8 && sizeof(clv_palette) == 768 &&
                   sizeof(clv_grid_direction) == 4 && sizeof(clv_finish) == 12,
               "these are written as they are in memory: one that changes needs a list of its fields");

const clv_own_lump *clv_own_lump_at(uint32_t index) {
    return index < CLV_COUNT_OF(own_lumps) ? &own_lumps[index] : NULL;
}

const char *clv_own_lump_name(const clv_own_lump *lump) {
    return lump->name;
}

bool clv_has_own_lump(const clv_level *level, const clv_own_lump *lump) {
    return clv_record_count(level, &lump->tables[0]) > 0;
}

bool clv_own_lump_read(clv_level *level, const clv_own_lump *lump, clv_span bytes, clv_error *error) {
    const uint32_t version = clv_word_at(bytes, 0);
    if (version != lump->version)
        return CLV_BAD_INPUT(
            error, level->name, 0,
            "its %s lump has version %u, and this Cleave reads %u: the file is damaged or newer", lump->name,
            version, lump->version);
    size_t at = 4;
    for (const clv_table_layout *table = lump->tables; table < lump->tables + MAX_TABLES && table->name;
         table++) {
        const uint32_t count = clv_word_at(bytes, at);
        const uint64_t end = at + 4 + (uint64_t)count * clv_record_size(table, true);
        if (end > bytes.size)
            return CLV_BAD_INPUT(error, level->name, 0,
                                 "the file is damaged: the %s of its %s lump do not fit", table->name,
                                 lump->name);
        if (!clv_table_decode(level, table, true, bytes.data + at + 4, count))
            return CLV_OUT_OF_MEMORY(error, level->name);
        at = (size_t)end;
    }
    return true;
}

void clv_own_lump_write(const clv_level *level, const clv_own_lump *lump, clv_file_writer *out) {
    clv_put_word(out, lump->version);
    for (uint32_t i = 0; i < MAX_TABLES && lump->tables[i].name; i++) {
        clv_put_word(out, clv_record_count(level, &lump->tables[i]));
        clv_put_table(out, level, &lump->tables[i], true);
    }
}
