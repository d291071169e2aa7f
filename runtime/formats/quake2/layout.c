#include "formats/quake2/layout.h"

// clang-format off
#define IN_DATA(array) {CLV_PLACE_IN(clv_quake2_data, array), true}
#define DATA_FIELD(kind, array, type, member) {CLV_FIELD_##kind, IN_DATA(array), offsetof(type, member)}
#define NODE(kind, member) CLV_LEVEL_FIELD(kind, nodes, clv_node, member)
#define LEAF(kind, member) CLV_LEVEL_FIELD(kind, leaves, clv_leaf, member)
#define MODEL(member) CLV_LEVEL_FIELD(WORD, models, clv_model, member)
#define OWN_NODE(member) DATA_FIELD(WORD, nodes, clv_q2_node, member)
#define OWN_LEAF(kind, member) DATA_FIELD(kind, leaves, clv_q2_leaf, member)

static const clv_field node_fields[] = {
    NODE(WORD, plane), OWN_NODE(children[0]), OWN_NODE(children[1]), CLV_BOUNDS_FIELDS(NODE),
    NODE(UNSIGNED, faces.first), NODE(UNSIGNED, faces.count), {0}};
static const clv_field leaf_fields[] = {
    OWN_LEAF(WORD, contents), OWN_LEAF(OPTIONAL, cluster), OWN_LEAF(OPTIONAL, area), CLV_BOUNDS_FIELDS(LEAF),
    LEAF(UNSIGNED, faces.first), LEAF(UNSIGNED, faces.count), OWN_LEAF(UNSIGNED, brushes.first),
    OWN_LEAF(UNSIGNED, brushes.count), {0}};
static const clv_field leaf_brush_fields[] = {{CLV_FIELD_UNSIGNED, IN_DATA(leaf_brushes), 0}, {0}};
static const clv_field model_fields[] = {
    MODEL(inset_bounds.min.x), MODEL(inset_bounds.min.y), MODEL(inset_bounds.min.z),
    MODEL(inset_bounds.max.x), MODEL(inset_bounds.max.y), MODEL(inset_bounds.max.z),
    MODEL(origin.x), MODEL(origin.y), MODEL(origin.z), MODEL(roots[0]), MODEL(faces.first), MODEL(faces.count),
    {0}};
static const clv_field side_fields[] = {
    DATA_FIELD(UNSIGNED, sides, clv_q2_side, plane), DATA_FIELD(OPTIONAL, sides, clv_q2_side, texinfo), {0}};

/* One with no name is Quake's lump of that number. */
static const struct {
    clv_table_layout own;
    uint32_t of_quake;
} lumps[CLV_Q2_LUMPS] = {
    {.of_quake = CLV_LUMP_ENTITIES},
    {.of_quake = CLV_LUMP_PLANES},
    {.of_quake = CLV_LUMP_VERTICES},
    {.own = {"visibility", .array.place.item_size = 1}},
    {.own = {"nodes", CLV_IN_LEVEL(nodes), node_fields}},
    {.own = {"texture mappings", IN_DATA(texinfos), NULL}},
    {.of_quake = CLV_LUMP_FACES},
    {.of_quake = CLV_LUMP_LIGHTING},
    {.own = {"leaves", CLV_IN_LEVEL(leaves), leaf_fields}},
    {.of_quake = CLV_LUMP_LEAF_FACES},
    {.own = {"leaf brushes", IN_DATA(leaf_brushes), leaf_brush_fields}},
    {.of_quake = CLV_LUMP_EDGES},
    {.of_quake = CLV_LUMP_FACE_EDGES},
    {.own = {"models", CLV_IN_LEVEL(models), model_fields}},
    {.own = {"brushes", IN_DATA(brushes), NULL}},
    {.own = {"brush sides", IN_DATA(sides), side_fields}},
    {.own = {"unused", IN_DATA(unused), NULL}},
    {.own = {"areas", IN_DATA(areas), NULL}},
    {.own = {"area portals", IN_DATA(area_links), NULL}},
};
// clang-format on

_Static_assert(sizeof(clv_q2_texinfo) == 76 && sizeof(clv_q2_brush) == 12 && sizeof(clv_q2_area) == 8 &&
                   sizeof(clv_q2_area_link) == 8,
               "these are used where they lie in the file: one that changes needs a list of its fields");
_Static_assert(offsetof(clv_quake2_data, quake) == 0, "Quake's layouts find their arrays from the start");

static const clv_table_layout *layout_of(uint32_t lump) {
    return lumps[lump].own.name ? &lumps[lump].own : clv_lump_layout(lumps[lump].of_quake);
}

clv_file_shape clv_quake2_shape(bool extended) {
    return (clv_file_shape){
        {extended ? CLV_Q2_QBSP : CLV_Q2_IBSP, CLV_Q2_VERSION}, CLV_Q2_LUMPS, extended, layout_of};
}
