#include "formats/quake/layout.h"

// clang-format off
#define IN_DATA(array) {CLV_PLACE_IN(clv_quake_data, array), true}
#define NODE(kind, member) CLV_LEVEL_FIELD(kind, nodes, clv_node, member)
#define CLIP_NODE(kind, member) CLV_LEVEL_FIELD(kind, clip_nodes, clv_clip_node, member)
#define LEAF(kind, member) CLV_LEVEL_FIELD(kind, leaves, clv_leaf, member)
#define FACE(kind, member) CLV_LEVEL_FIELD(kind, faces, clv_face, member)
#define LIGHTMAP(kind, member) CLV_LEVEL_FIELD(kind, lightmaps, clv_lightmap, member)

static const clv_field node_fields[] = {
    NODE(WORD, plane), NODE(CHILD, children[0]), NODE(CHILD, children[1]), CLV_BOUNDS_FIELDS(NODE),
    NODE(UNSIGNED, faces.first), NODE(UNSIGNED, faces.count), {0}};
static const clv_field face_fields[] = {
    FACE(UNSIGNED, plane), FACE(UNSIGNED, flipped), FACE(WORD, corners.first), FACE(UNSIGNED, corners.count),
    FACE(UNSIGNED, mapping), LIGHTMAP(WORD, styles), LIGHTMAP(WORD, first_sample), {0}};
static const clv_field clip_node_fields[] = {
    CLIP_NODE(WORD, plane), CLIP_NODE(CHILD, children[0]), CLIP_NODE(CHILD, children[1]), {0}};
static const clv_field leaf_fields[] = {
    {CLV_FIELD_WORD, IN_DATA(leaf_codes), 0}, LEAF(WORD, pvs_row), CLV_BOUNDS_FIELDS(LEAF),
    LEAF(UNSIGNED, faces.first), LEAF(UNSIGNED, faces.count), LEAF(WORD, ambient), {0}};
static const clv_field marksurface_fields[] = {{CLV_FIELD_UNSIGNED, CLV_IN_LEVEL(marksurfaces), 0}, {0}};
static const clv_field edge_fields[] = {
    {CLV_FIELD_UNSIGNED, IN_DATA(edges), offsetof(clv_edge, vertices[0])},
    {CLV_FIELD_UNSIGNED, IN_DATA(edges), offsetof(clv_edge, vertices[1])}, {0}};

static const clv_table_layout lumps[CLV_LUMPS] = {
    {"entities", .array.place.item_size = 1},
    {"planes", CLV_IN_LEVEL(planes), NULL},
    {"textures", .array.place.item_size = 1},
    {"vertices", CLV_IN_LEVEL(vertices), NULL},
    {"visibility", CLV_IN_LEVEL(pvs), NULL},
    {"nodes", CLV_IN_LEVEL(nodes), node_fields},
    {"texture mappings", CLV_IN_LEVEL(mappings), NULL},
    {"faces", CLV_IN_LEVEL(faces), face_fields},
    {"lighting", CLV_IN_LEVEL(light), NULL},
    {"clip nodes", CLV_IN_LEVEL(clip_nodes), clip_node_fields},
    {"leaves", CLV_IN_LEVEL(leaves), leaf_fields},
    {"leaf faces", CLV_IN_LEVEL(marksurfaces), marksurface_fields},
    {"edges", IN_DATA(edges), edge_fields},
    {"face edges", IN_DATA(surfedges), NULL},
    {"models", CLV_IN_LEVEL(models), NULL},
};
// clang-format on

_Static_assert(sizeof(clv_level_plane) == 20 && sizeof(clv_mapping) == 40 && sizeof(clv_model) == 64,
               "these are used where they lie in the file: one that changes needs a list of its fields");

const clv_table_layout *clv_lump_layout(uint32_t lump) {
    return &lumps[lump];
}

uint32_t clv_quake_count_edges(const clv_level *level) {
    const clv_quake_data *data = level->format_data;
    return data->edges.count;
}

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

void clv_quake_number_clusters(clv_level *level) {
    level->cluster_count = level->models.count ? clv_world_leaves(level) : 0;
    level->area_count = 1;
    for (uint32_t leaf = 0; leaf < level->leaves.count; leaf++)
        level->leaves.at[leaf].cluster = clv_quake_cluster(level, leaf);
}
