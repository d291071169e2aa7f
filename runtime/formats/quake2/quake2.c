#include "formats/quake2/quake2.h"

#include "base/error.h"
#include "formats/quake/edges.h"
#include "formats/quake2/areas.h"
#include "formats/quake2/texinfo.h"
#include "formats/quake2/tree.h"
#include "formats/quake2/visibility.h"

static bool recognises(clv_span file) {
    const uint32_t magic = clv_word_at(file, 0);
    return (magic == CLV_Q2_IBSP || magic == CLV_Q2_QBSP) && clv_word_at(file, 4) == CLV_Q2_VERSION;
}

static bool decode_lumps(clv_level *level, const clv_lump_table *lumps, const clv_file_shape *shape) {
    level->entity_text = clv_lump_bytes(lumps, CLV_Q2_LUMP_ENTITIES);
    for (uint32_t i = 0; i < CLV_Q2_LUMPS; i++)
        if (i != CLV_Q2_LUMP_ENTITIES && i != CLV_Q2_LUMP_VISIBILITY &&
            !clv_lump_decode(level, lumps, shape, i))
            return false;
    return true;
}

static bool read_file(clv_level *level, clv_span file, clv_error *error) {
    const clv_file_shape shape = clv_quake2_shape(clv_word_at(file, 0) == CLV_Q2_QBSP);
    level->dialect = CLV_DIALECT_QUAKE2;
    level->solid_by_brushes = true;
    level->prefers_extended = shape.extended;
    clv_quake2_data *data = level->format_data = CLV_ZEROED(&level->arena, clv_quake2_data, 1);
    if (!data) return CLV_OUT_OF_MEMORY(error, level->name);
    clv_lump_table *lumps = &data->quake.as_read;
    return clv_lump_table_read(lumps, &shape, file, level->name, error) &&
           (decode_lumps(level, lumps, &shape) || CLV_OUT_OF_MEMORY(error, level->name)) &&
           clv_entities_parse(&level->arena, level->entity_text, level->name, &level->entities, error) &&
           clv_rgb_lump_read(level, &data->quake.rgb, lumps, CLV_Q2_LUMP_LIGHTING, error) &&
           clv_corners_from_edges(level, &data->quake, error) &&
           clv_quake2_read_texinfos(level, data, error) && clv_quake2_read_trees(level, data, error) &&
           clv_quake2_read_visibility(level, data, error) && clv_quake2_read_areas(level, data, error);
}

static bool put_lump(clv_file_writer *out, const clv_level *level, uint32_t lump) {
    if (lump == CLV_Q2_LUMP_ENTITIES) clv_put_entities(out, level);
    if (lump == CLV_Q2_LUMP_VISIBILITY) clv_quake2_put_visibility(out, level);
    return lump == CLV_Q2_LUMP_ENTITIES || lump == CLV_Q2_LUMP_VISIBILITY;
}

static bool write_file(const clv_level *level, clv_file_writer *out, clv_error *error) {
    (void)error;
    const clv_quake_data *data = level->format_data;
    const clv_file_shape shape = clv_quake2_shape(level->prefers_extended);
    const clv_level stored = clv_with_rgb_lump(&out->arena, level, &data->rgb);
    clv_put_file(out, &stored, &shape, &data->as_read, put_lump, &(clv_extra_lump){0});
    return true;
}

static void describe(const clv_level *level, clv_level_info *info) {
    const clv_quake2_data *data = level->format_data;
    info->brushes = data->brushes.count;
    info->leaf_brushes = data->leaf_brushes.count;
}

const clv_format clv_quake2_format = {
    .name = "IBSP38",
    .extended_name = "QBSP",
    .hulls.count = 1,
    .texels_per_luxel = 16,
    .recognises = recognises,
    .read = read_file,
    .finish = clv_quake2_place_portals,
    .write = write_file,
    .count_edges = clv_quake_count_edges,
    .describe = describe,
};
