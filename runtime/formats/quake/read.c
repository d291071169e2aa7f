#include "formats/quake/read.h"

#include "base/error.h"
#include "formats/common/bspx.h"
#include "formats/quake/edges.h"
#include "formats/quake/miptex.h"
#include "formats/quake/texture_names.h"

static bool read_lumps(clv_level *level, const clv_quake_data *data, const clv_file_shape *shape,
                       const clv_quake_variant *variant) {
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        if (shape->layout(i) == clv_lump_layout(CLV_LUMP_ENTITIES))
            level->entity_text = clv_lump_bytes(&data->as_read, i);
        else if (i != CLV_LUMP_TEXTURES && !clv_lump_decode(level, &data->as_read, shape, i))
            return false;
    }
    for (uint32_t i = 0; i < level->leaves.count; i++)
        level->leaves.at[i].contents = variant->contents_of_code(data->leaf_codes.at[i]);
    clv_quake_number_clusters(level);
    return true;
}

bool clv_quake_read(clv_level *level, clv_span file, const clv_file_shape *shape,
                    const clv_quake_variant *variant, clv_error *error) {
    clv_quake_data *data = level->format_data = CLV_ZEROED(&level->arena, clv_quake_data, 1);
    if (!data) return CLV_OUT_OF_MEMORY(error, level->name);
    const clv_lump_table *lumps = &data->as_read;
    return clv_lump_table_read(&data->as_read, shape, file, level->name, error) &&
           (read_lumps(level, data, shape, variant) || CLV_OUT_OF_MEMORY(error, level->name)) &&
           clv_entities_parse(&level->arena, level->entity_text, level->name, &level->entities, error) &&
           clv_miptex_lump_read(level, clv_lump_bytes(lumps, CLV_LUMP_TEXTURES), variant, error) &&
           (variant->has_colours ? clv_rgb_lump_read(level, &data->rgb, lumps, CLV_LUMP_LIGHTING, error)
                                 : clv_bspx_read(level, file, lumps->end, error)) &&
           clv_corners_from_edges(level, data, error) &&
           (clv_quake_link_animations(level) || CLV_OUT_OF_MEMORY(error, level->name));
}
