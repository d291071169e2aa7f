#include "formats/half_life/half_life.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/quake/read.h"
#include "formats/quake/write.h"

static clv_surface surface_of(const char *name) {
    if (*name == '!' || *name == '*' || clv_name_starts(name, "water") || clv_name_starts(name, "laser"))
        return CLV_SURFACE_LIQUID;
    if (*name == '{') return CLV_SURFACE_FENCE;
    return clv_name_starts(name, "sky") ? CLV_SURFACE_SKY : CLV_SURFACE_WALL;
}

/* No texture makes an ambient sound. */
clv_material_traits clv_half_life_traits(const char *name) {
    clv_material_traits traits = {.surface = surface_of(name)};
    if (clv_name_starts(name, "!lava")) traits.liquid = CLV_LIQUID_LAVA;
    if (clv_name_starts(name, "!slime")) traits.liquid = CLV_LIQUID_SLIME;
    if (traits.surface == CLV_SURFACE_SKY) traits.texture_flags |= CLV_TEXTURE_SKY_BOX;
    if (clv_name_starts(name, "scroll")) traits.texture_flags |= CLV_TEXTURE_FLOWING;
    if (*name == '-' && name[1] >= '0' && name[1] <= '9') traits.texture_flags |= CLV_TEXTURE_RANDOM_TILES;
    if (clv_same_name(name, "aaatrigger")) traits.flags |= CLV_MATERIAL_NO_LIGHTMAP;
    if (!*name || clv_same_name(name, "null")) traits.flags |= CLV_MATERIAL_NO_DRAW;
    return traits;
}

/* Quake's codes end at -8. Those from -9 on are water with a current. */
enum { FIRST_CURRENT = -9, LADDER = -16 };
static const uint32_t currents[] = {CLV_CURRENT_EAST,  CLV_CURRENT_NORTH, CLV_CURRENT_WEST,
                                    CLV_CURRENT_SOUTH, CLV_CURRENT_UP,    CLV_CURRENT_DOWN};

static int32_t code_of_contents(uint32_t contents) {
    for (uint32_t i = 0; contents & CLV_WATER && i < CLV_COUNT_OF(currents); i++)
        if (contents & currents[i]) return FIRST_CURRENT - (int32_t)i;
    return clv_contents_code(contents & ~(uint32_t)CLV_CURRENT);
}

static uint32_t contents_of_code(int32_t code) {
    const uint32_t current = (uint32_t)FIRST_CURRENT - (uint32_t)code;
    if (current < CLV_COUNT_OF(currents)) return CLV_WATER | currents[current];
    return code == LADDER ? CLV_LADDER : clv_contents_of_code(code);
}

/* ---- Blue Shift, whose header has the planes first and then the entities ---- */

static const clv_table_layout *swapped_layout(uint32_t lump) {
    return clv_lump_layout(lump <= CLV_LUMP_PLANES ? CLV_LUMP_PLANES - lump : lump);
}

static bool starts_like_entities(clv_span file, uint32_t lump) {
    const size_t entry = offsetof(clv_bsp_header, lumps) + lump * sizeof(clv_extent);
    const clv_extent extent = {clv_word_at(file, entry), clv_word_at(file, entry + 4)};
    if (!clv_extent_within(extent, file)) return false;
    const char *marks = "{\"";
    for (size_t at = extent.offset; *marks && at < (size_t)extent.offset + extent.size; at++)
        if (!clv_is_space((char)file.data[at]) && file.data[at] != (uint8_t)*marks++) return false;
    return !*marks;
}

static clv_file_shape shape_of(clv_span file) {
    clv_file_shape shape = clv_quake_shape(CLV_BSP30);
    if (starts_like_entities(file, CLV_LUMP_PLANES) && !starts_like_entities(file, CLV_LUMP_ENTITIES))
        shape.layout = swapped_layout;
    return shape;
}

/* ---- empty hulls ---- */

/* Older tools root a hull that has no nodes, as a func_water's, where its first would go. For the last model
 * that is past the end, so the level gets an empty node there. False when memory runs out. */
static bool end_clip_nodes(clv_level *level) {
    const clv_clip_node empty = {0, {CLV_HULL_EMPTY, CLV_HULL_EMPTY}};
    CLV_EACH (const clv_model, model, level->models)
        for (uint32_t hull = 1; hull < CLV_MAX_HULLS; hull++)
            if (model->roots[hull] > 0 && (uint32_t)model->roots[hull] == level->clip_nodes.count)
                return CLV_PUSH(&level->arena, level->clip_nodes, empty);
    return true;
}

static uint32_t clip_nodes_in_file(const clv_level *level) {
    const clv_quake_data *data = level->format_data;
    if (!data->as_read.file.data) return level->clip_nodes.count;
    const size_t record_size = clv_record_size(clv_lump_layout(CLV_LUMP_CLIP_NODES), false);
    return (uint32_t)(clv_lump_bytes(&data->as_read, CLV_LUMP_CLIP_NODES).size / record_size);
}

static void describe(const clv_level *level, clv_level_info *info) {
    info->clip_nodes = clip_nodes_in_file(level);
}

/* ---- the format ---- */

static bool recognises(clv_span file) {
    return clv_word_at(file, 0) == CLV_BSP30;
}

static bool read_file(clv_level *level, clv_span file, clv_error *error) {
    static const clv_quake_variant half_life = {clv_half_life_traits, contents_of_code, true};
    const clv_file_shape shape = shape_of(file);
    level->dialect = CLV_DIALECT_HALF_LIFE;
    return clv_quake_read(level, file, &shape, &half_life, error) &&
           (end_clip_nodes(level) || CLV_OUT_OF_MEMORY(error, level->name));
}

static bool complete(clv_level *level) {
    level->dialect = CLV_DIALECT_HALF_LIFE;
    return clv_quake_complete(level, code_of_contents);
}

static bool outgrows(const clv_level *level) {
    const clv_quake_data *data = level->format_data;
    return !data->as_read.file.data && clv_quake_needs_bsp2(level);
}

static bool put_lump(clv_file_writer *out, const clv_level *level, uint32_t lump) {
    const clv_quake_data *data = level->format_data;
    return clv_quake_put_lump(out, level, shape_of(data->as_read.file).layout(lump));
}

static bool write_file(const clv_level *level, clv_file_writer *out, clv_error *error) {
    if (!clv_quake_can_hold(level, error)) return false;
    const clv_quake_data *data = level->format_data;
    const clv_file_shape shape = shape_of(data->as_read.file);
    clv_level stored = clv_with_rgb_lump(&out->arena, level, &data->rgb);
    stored.clip_nodes.count = clip_nodes_in_file(level);
    clv_put_file(out, &stored, &shape, &data->as_read, put_lump, &(clv_extra_lump){0});
    return true;
}

const clv_format clv_half_life_format = {
    .name = "BSP30",
    .hulls = {.count = 4,
              .boxes[1] = {{.at = {-16, -16, -36}}, {.at = {16, 16, 36}}},  /* the player */
              .boxes[2] = {{.at = {-32, -32, -32}}, {.at = {32, 32, 32}}},  /* large monsters */
              .boxes[3] = {{.at = {-16, -16, -18}}, {.at = {16, 16, 18}}}}, /* the player, ducked */
    .texels_per_luxel = 16,
    .recognises = recognises,
    .read = read_file,
    .complete = complete,
    .write = write_file,
    .needs_extended = outgrows,
    .count_edges = clv_quake_count_edges,
    .describe = describe,
};
