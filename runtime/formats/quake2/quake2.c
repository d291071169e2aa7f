#include "formats/quake2/quake2.h"

#include "base/error.h"
#include "formats/quake/edges.h"
#include "formats/quake2/areas.h"
#include "formats/quake2/records.h"
#include "formats/quake2/texinfo.h"
#include "formats/quake2/tree.h"
#include "formats/quake2/visibility.h"

#include <string.h>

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

/* A level with no portals is one cluster. Area 0 is for what is in none. */
static void number_clusters(clv_level *level) {
    const clv_indices *clusters = &level->graph.leaf_clusters;
    level->cluster_count = clusters->count ? clv_cluster_count(&level->graph) : 1;
    level->area_count = 2;
    for (uint32_t i = 0; i < level->leaves.count; i++) {
        clv_leaf *leaf = &level->leaves.at[i];
        leaf->cluster = leaf->phs_row = CLV_NONE;
        if (!i || i > clv_world_leaves(level) || leaf->contents == CLV_SOLID) continue;
        leaf->cluster = clusters->count ? clusters->at[i - 1] : 0;
        if (!leaf->area) leaf->area = 1;
        if (leaf->area >= level->area_count) level->area_count = leaf->area + 1;
    }
}

static bool complete(clv_level *level) {
    clv_quake2_data *data = level->format_data = CLV_ZEROED(&level->arena, clv_quake2_data, 1);
    level->dialect = CLV_DIALECT_QUAKE2;
    level->solid_by_brushes = true;
    number_clusters(level);
    return data && clv_edges_from_corners(level, &data->quake) && clv_quake2_link_animations(level) &&
           clv_quake2_make_records(&level->arena, level, data);
}

static bool needs_qbsp(const clv_level *level) {
    const clv_quake2_data *data = level->format_data;
    return !data->quake.as_read.file.data && !clv_quake2_fits_ibsp(level, data);
}

static bool put_lump(clv_file_writer *out, const clv_level *level, uint32_t lump) {
    if (lump == CLV_Q2_LUMP_ENTITIES) clv_put_entities(out, level);
    if (lump == CLV_Q2_LUMP_VISIBILITY) clv_quake2_put_visibility(out, level);
    return lump == CLV_Q2_LUMP_ENTITIES || lump == CLV_Q2_LUMP_VISIBILITY;
}

static bool write_file(const clv_level *level, clv_file_writer *out, clv_error *error) {
    const clv_quake2_data *data = level->format_data;
    const clv_file_shape shape = clv_quake2_shape(clv_saves_extended(level));
    clv_level stored = clv_with_rgb_lump(&out->arena, level, &data->quake.rgb);
    /* The solid leaves that only the file has need no bounds and no faces. */
    stored.leaves.count = data->leaves.count;
    stored.leaves.at = CLV_ZEROED(&out->arena, clv_leaf, data->leaves.count);
    if (!stored.leaves.at) return CLV_OUT_OF_MEMORY(error, level->name);
    memcpy(stored.leaves.at, level->leaves.at, level->leaves.count * sizeof *level->leaves.at);
    clv_put_file(out, &stored, &shape, &data->quake.as_read, put_lump, &(clv_extra_lump){0});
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
    .lists_brushes = true,
    .recognises = recognises,
    .read = read_file,
    .finish = clv_quake2_place_portals,
    .complete = complete,
    .write = write_file,
    .needs_extended = needs_qbsp,
    .count_edges = clv_quake_count_edges,
    .describe = describe,
};
