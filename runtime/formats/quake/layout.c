#include "formats/quake/layout.h"

#include <string.h>

/* Every field is four bytes in memory and in BSP2. This is what it is in BSP29. */
typedef enum {
    END,
    WORD,     /* the same four bytes */
    UNSIGNED, /* 16 bits */
    CHILD,    /* 16 bits, negative from the number of records on */
    LOW,      /* a signed 16-bit integer for a float, rounded down */
    HIGH,     /* and rounded up */
    CONTENTS, /* a leaf's code, in four bytes */
} field_kind;

struct clv_field {
    field_kind kind;
    size_t offset;
};

// clang-format off
#define FIELD(kind, type, member) {kind, offsetof(type, member)}
#define BOUNDS(type) \
    FIELD(LOW, type, bounds.min.x), FIELD(LOW, type, bounds.min.y), FIELD(LOW, type, bounds.min.z), \
    FIELD(HIGH, type, bounds.max.x), FIELD(HIGH, type, bounds.max.y), FIELD(HIGH, type, bounds.max.z)
#define TABLE(name, array, fields) {name, offsetof(clv_level, array), sizeof *((clv_level *)0)->array.at, fields}

static const clv_field node_fields[] = {
    FIELD(WORD, clv_node, plane), FIELD(CHILD, clv_node, children[0]), FIELD(CHILD, clv_node, children[1]),
    BOUNDS(clv_node), FIELD(UNSIGNED, clv_node, faces.first), FIELD(UNSIGNED, clv_node, faces.count), {END, 0}};
static const clv_field face_fields[] = {
    FIELD(UNSIGNED, clv_face, plane), FIELD(UNSIGNED, clv_face, flipped), FIELD(WORD, clv_face, edges.first),
    FIELD(UNSIGNED, clv_face, edges.count), FIELD(UNSIGNED, clv_face, mapping), FIELD(WORD, clv_face, styles),
    FIELD(WORD, clv_face, light), {END, 0}};
static const clv_field clip_node_fields[] = {
    FIELD(WORD, clv_clip_node, plane), FIELD(CHILD, clv_clip_node, children[0]),
    FIELD(CHILD, clv_clip_node, children[1]), {END, 0}};
static const clv_field leaf_fields[] = {
    {CONTENTS, 0}, FIELD(WORD, clv_leaf, pvs_row), BOUNDS(clv_leaf), FIELD(UNSIGNED, clv_leaf, faces.first),
    FIELD(UNSIGNED, clv_leaf, faces.count), FIELD(WORD, clv_leaf, ambient), {END, 0}};
static const clv_field index_fields[] = {{UNSIGNED, 0}, {END, 0}};
static const clv_field edge_fields[] = {
    FIELD(UNSIGNED, clv_edge, vertices[0]), FIELD(UNSIGNED, clv_edge, vertices[1]), {END, 0}};

static const clv_table_layout lumps[CLV_LUMPS] = {
    {"entities", 0, 1, NULL},
    TABLE("planes", planes, NULL),
    {"textures", 0, 1, NULL},
    TABLE("vertices", vertices, NULL),
    TABLE("visibility", pvs, NULL),
    TABLE("nodes", nodes, node_fields),
    TABLE("texture mappings", mappings, NULL),
    TABLE("faces", faces, face_fields),
    TABLE("lighting", light, NULL),
    TABLE("clip nodes", clip_nodes, clip_node_fields),
    TABLE("leaves", leaves, leaf_fields),
    TABLE("leaf faces", marksurfaces, index_fields),
    TABLE("edges", edges, edge_fields),
    TABLE("face edges", face_edges, NULL),
    TABLE("models", models, NULL),
};

static const clv_own_lump own_lumps[] = {
    {"CLEAVE_COLLISION", 1, {TABLE("leaves", collision.leaves, NULL), TABLE("members", collision.members, NULL),
                             TABLE("brushes", collision.brushes, NULL), TABLE("sides", collision.sides, NULL),
                             TABLE("triangles", collision.triangles, NULL), TABLE("corners", collision.corners, NULL),
                             TABLE("edges", collision.edges, NULL)}},
    {"CLEAVE_PORTALS", 1, {TABLE("leaf clusters", graph.leaf_clusters, NULL), TABLE("portals", graph.portals, NULL),
                           TABLE("points", graph.points, NULL)}},
    {"CLEAVE_SOURCES", 1, {TABLE("elements", elements, NULL), TABLE("faces", face_sources, NULL)}},
    {"CLEAVE_NAMES", 1, {TABLE("elements", element_names, NULL), TABLE("text", names, NULL)}},
    {"CLEAVE_TEXTURES", 1, {TABLE("textures", true_colours.textures, NULL), TABLE("pixels", true_colours.pixels, NULL)}},
    {"CLEAVE_LIGHT_KEYS", 1, {TABLE("mappings", light_groups.of_mapping, NULL), TABLE("text", light_groups.text, NULL)}},
    {"CLEAVE_PALETTE", 1, {TABLE("palette", palette, NULL)}},
};
// clang-format on

/* These structures are the file's records, so changing one changes the format. */
_Static_assert(sizeof(clv_level_plane) == 20 && sizeof(clv_mapping) == 40 && sizeof(clv_model) == 64 &&
                   sizeof(clv_leaf_solids) == 16 && sizeof(clv_brush) == 60 && sizeof(clv_brush_side) == 20 &&
                   sizeof(clv_triangle) == 40 && sizeof(clv_portal) == 32 && sizeof(clv_element) == 8 &&
                   sizeof(clv_face_source) == 8 && sizeof(clv_palette) == 768,
               "a record has changed size");

/* The contents with the codes -1, -2 and so on. */
static const uint32_t coded_contents[] = {CLV_EMPTY, CLV_SOLID, CLV_WATER, CLV_SLIME,
                                          CLV_LAVA,  CLV_SKY,   CLV_EMPTY, CLV_CLIP};

int32_t clv_contents_code(uint32_t contents) {
    for (uint32_t i = 0; i < CLV_COUNT_OF(coded_contents); i++)
        if (coded_contents[i] == contents) return ~(int32_t)i;
    return ~0;
}

uint32_t clv_contents_of_code(int32_t code) {
    const uint32_t index = ~(uint32_t)code;
    return index < CLV_COUNT_OF(coded_contents) ? coded_contents[index] : CLV_EMPTY;
}

const clv_table_layout *clv_lump_layout(uint32_t lump) {
    return &lumps[lump];
}

const clv_own_lump *clv_own_lump_layout(uint32_t index) {
    return index < CLV_COUNT_OF(own_lumps) ? &own_lumps[index] : NULL;
}

static field_kind stored_kind(const clv_field *field, bool bsp2) {
    return bsp2 && field->kind != CONTENTS ? WORD : field->kind;
}

static size_t stored_size(field_kind kind) {
    return kind == WORD || kind == CONTENTS ? 4 : 2;
}

size_t clv_record_size(const clv_table_layout *table, bool bsp2) {
    if (!table->fields) return table->item_size;
    size_t size = 0;
    for (const clv_field *field = table->fields; field->kind != END; field++)
        size += stored_size(stored_kind(field, bsp2));
    return size;
}

clv_any_array clv_table_items(const clv_level *level, const clv_table_layout *table) {
    clv_any_array items;
    memcpy(&items, (const uint8_t *)level + table->array_offset, sizeof items);
    return items;
}

static void decode_field(field_kind kind, const uint8_t *from, uint8_t *to, uint32_t count) {
    uint16_t half = 0;
    memcpy(&half, from, sizeof half);
    if (kind == WORD) {
        memcpy(to, from, 4);
    } else if (kind == CONTENTS) {
        clv_leaf *leaf = (void *)to;
        memcpy(&leaf->foreign_contents, from, 4);
        leaf->contents = clv_contents_of_code(leaf->foreign_contents);
        if (clv_contents_code(leaf->contents) == leaf->foreign_contents) leaf->foreign_contents = 0;
    } else if (kind == LOW || kind == HIGH) {
        memcpy(to, &(float){(int16_t)half}, 4);
    } else {
        memcpy(to, &(int32_t){kind == CHILD && half >= count ? half - 65536 : half}, 4);
    }
}

static void encode_field(field_kind kind, const uint8_t *from, uint8_t *to) {
    if (kind == CONTENTS) {
        const clv_leaf *leaf = (const void *)from;
        memcpy(
            to,
            &(int32_t){leaf->foreign_contents ? leaf->foreign_contents : clv_contents_code(leaf->contents)},
            4);
    } else if (kind == LOW || kind == HIGH) {
        float value = 0;
        memcpy(&value, from, sizeof value);
        memcpy(to, &(int16_t){(int16_t)(kind == LOW ? floorf(value) : ceilf(value))}, 2);
    } else if (kind == WORD) {
        memcpy(to, from, 4);
    } else {
        memcpy(to, from, 2);
    }
}

bool clv_table_decode(clv_level *level, const clv_table_layout *table, bool bsp2, const uint8_t *records,
                      uint32_t count) {
    const bool in_place = !table->fields && (uintptr_t)records % _Alignof(uint32_t) == 0;
    /* With no capacity, an array moves before it grows, and so never writes into the file's bytes. */
    clv_any_array items = {.count = count};
    if (in_place)
        memcpy(&items.at, &records, sizeof records);
    else
        items.at = clv_alloc(&level->arena, count, table->item_size, _Alignof(double));
    if (!items.at) return false;
    memcpy((uint8_t *)level + table->array_offset, &items, sizeof items);
    if (!table->fields && !in_place) memcpy(items.at, records, count * table->item_size);
    const size_t record_size = clv_record_size(table, bsp2), item_size = table->item_size;
    size_t start = 0;
    for (const clv_field *field = table->fields; field && field->kind != END; field++) {
        const field_kind kind = stored_kind(field, bsp2);
        const size_t offset = field->offset;
        for (size_t i = 0; i < count; i++)
            decode_field(kind, records + i * record_size + start, items.at + i * item_size + offset, count);
        start += stored_size(kind);
    }
    return true;
}

clv_span clv_table_encode(clv_arena *arena, const clv_level *level, const clv_table_layout *table,
                          bool bsp2) {
    const clv_any_array items = clv_table_items(level, table);
    const size_t record_size = clv_record_size(table, bsp2), item_size = table->item_size;
    if (!table->fields) return (clv_span){items.at, items.count * record_size};
    uint8_t *records = clv_alloc(arena, items.count, record_size, 1);
    size_t start = 0;
    for (const clv_field *field = table->fields; records && field->kind != END; field++) {
        const field_kind kind = stored_kind(field, bsp2);
        const size_t offset = field->offset;
        for (size_t i = 0; i < items.count; i++)
            encode_field(kind, items.at + i * item_size + offset, records + i * record_size + start);
        start += stored_size(kind);
    }
    return (clv_span){records, items.count * record_size};
}
