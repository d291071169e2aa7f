#include "formats/quake/read.h"

#include "base/error.h"
#include "formats/common/bspx.h"
#include "formats/quake/edges.h"
#include "formats/quake/miptex.h"
#include "formats/quake/texture_names.h"

#include <string.h>

static bool read_header(const char *name, clv_span file, clv_bsp_header *header, clv_error *error) {
    if (file.size < sizeof *header)
        return CLV_BAD_INPUT(error, name, 0, "the file is cut off in its header, after %zu bytes", file.size);
    memcpy(header, file.data, sizeof *header);
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const clv_table_layout *layout = clv_lump_layout(i);
        clv_extent *extent = &header->lumps[i];
        if (!extent->size) extent->offset = 0;
        if (!clv_extent_within(*extent, file))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is cut off or damaged: its %s lump runs past its %zu bytes",
                                 layout->name, file.size);
        if (extent->size % clv_record_size(layout, header->version == CLV_BSP2))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is damaged: its %s lump is not a whole number of records",
                                 layout->name);
    }
    return true;
}

static bool read_lumps(clv_level *level, clv_quake_data *data, clv_span file, const clv_bsp_header *header) {
    const bool bsp2 = header->version == CLV_BSP2;
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const clv_table_layout *layout = clv_lump_layout(i);
        const clv_span lump = {file.data + header->lumps[i].offset, header->lumps[i].size};
        if (i == CLV_LUMP_ENTITIES)
            level->entity_text = lump;
        else if (i == CLV_LUMP_TEXTURES)
            data->texture_lump = lump;
        else if (!clv_table_decode(level, layout, bsp2, lump.data,
                                   (uint32_t)(lump.size / clv_record_size(layout, bsp2))))
            return false;
    }
    for (uint32_t i = 0; i < level->leaves.count; i++)
        level->leaves.at[i].contents = clv_contents_of_code(data->leaf_codes.at[i]);
    clv_quake_number_clusters(level);
    return true;
}

static size_t end_of_lumps(const clv_bsp_header *header) {
    size_t last = sizeof *header;
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const size_t end = (size_t)header->lumps[i].offset + header->lumps[i].size;
        if (end > last) last = end;
    }
    return last;
}

bool clv_quake_read(clv_level *level, clv_span file, clv_error *error) {
    clv_bsp_header header;
    if (!read_header(level->name, file, &header, error)) return false;
    level->prefers_extended = header.version == CLV_BSP2;
    clv_quake_data *data = level->format_data = CLV_ZEROED(&level->arena, clv_quake_data, 1);
    if (!data || !read_lumps(level, data, file, &header)) return CLV_OUT_OF_MEMORY(error, level->name);
    return clv_entities_parse(&level->arena, level->entity_text, level->name, &level->entities, error) &&
           clv_miptex_lump_read(level, data->texture_lump, error) &&
           clv_bspx_read(level, file, end_of_lumps(&header), error) &&
           clv_corners_from_edges(level, data, error) &&
           (clv_quake_link_animations(level) || CLV_OUT_OF_MEMORY(error, level->name));
}
