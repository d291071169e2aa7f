/* From the bytes of a .bsp to a level's arrays. Offsets and sizes are checked here, indices in check.c. */
#include "base/error.h"
#include "formats/quake/layout.h"
#include "formats/quake/quake.h"

#include <string.h>

static uint32_t word_at(clv_span bytes, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word <= bytes.size) memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static bool extent_within(clv_extent extent, clv_span file) {
    return (uint64_t)extent.offset + extent.size <= file.size;
}

static const char *other_dialect(clv_span file) {
    const uint32_t version = word_at(file, 4);
    if (word_at(file, 0) == 30) return "a Half-Life level";
    if (memcmp(file.data, "IBSP", 4) == 0) return version == 38 ? "a Quake 2 level" : "a Quake 3 level";
    if (memcmp(file.data, "QBSP", 4) == 0) return "a Quake 2 level";
    if (memcmp(file.data, "RBSP", 4) == 0 || memcmp(file.data, "FBSP", 4) == 0) return "a Quake 3 level";
    if (memcmp(file.data, "VBSP", 4) == 0) return "a Source engine level";
    if (memcmp(file.data, "2PSB", 4) == 0) return "in the older 2PSB format";
    if (file.data[0] == '{' || file.data[0] == '/') return "text, perhaps a .map that is not compiled yet";
    return NULL;
}

static bool read_header(const char *name, clv_span file, clv_bsp_header *header, clv_error *error) {
    if (!file.size) return CLV_BAD_INPUT(error, name, 0, "the file is empty");
    const uint32_t version = word_at(file, 0);
    if (file.size >= 4 && version != CLV_BSP29 && version != CLV_BSP2) {
        const char *dialect = other_dialect(file);
        return CLV_BAD_INPUT(error, name, 0, "this is %s; Cleave reads Quake's BSP29 and BSP2",
                             dialect ? dialect : "not a compiled level");
    }
    if (file.size < sizeof *header)
        return CLV_BAD_INPUT(error, name, 0, "the file is cut off in its header, after %zu bytes", file.size);
    memcpy(header, file.data, sizeof *header);
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const clv_table_layout *layout = clv_lump_layout(i);
        clv_extent *extent = &header->lumps[i];
        if (!extent->size) extent->offset = 0;
        if (!extent_within(*extent, file))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is cut off or damaged: its %s lump runs past its %zu bytes",
                                 layout->name, file.size);
        if (extent->size % clv_record_size(layout, version == CLV_BSP2))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is damaged: its %s lump is not a whole number of records",
                                 layout->name);
    }
    return true;
}

bool clv_texture_decode(clv_span bytes, clv_texture *texture) {
    clv_texture_header header;
    if (bytes.size < sizeof header) return false;
    memcpy(&header, bytes.data, sizeof header);
    if (header.width > CLV_MAX_TEXTURE || header.height > CLV_MAX_TEXTURE) return false;
    *texture = (clv_texture){.width = header.width, .height = header.height};
    memcpy(texture->name, header.name, sizeof header.name);
    if (!header.mip_offsets[0] || !header.width || !header.height) return true;
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++) {
        const clv_extent pixels = {header.mip_offsets[mip], (header.width >> mip) * (header.height >> mip)};
        if (!extent_within(pixels, bytes)) return false;
        texture->mips[mip] = bytes.data + pixels.offset;
    }
    return true;
}

static bool read_textures(clv_level *level, clv_span lump, clv_error *error) {
    const uint32_t count = word_at(lump, 0);
    if (count && count >= lump.size / 4)
        return CLV_BAD_INPUT(error, level->name, 0, "the file is damaged: it has no room for %u textures",
                             count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t offset = word_at(lump, 4 + 4 * (size_t)i);
        clv_texture texture = {0};
        if (offset != CLV_NONE &&
            (offset > lump.size ||
             !clv_texture_decode((clv_span){lump.data + offset, lump.size - offset}, &texture)))
            return CLV_BAD_INPUT(error, level->name, 0,
                                 "the file is damaged: texture %u does not fit its lump, or is over the "
                                 "limit of %d texels a side",
                                 i, CLV_MAX_TEXTURE);
        if (!CLV_PUSH(&level->arena, level->textures, texture)) return CLV_OUT_OF_MEMORY(error, level->name);
    }
    return true;
}

static bool read_own_lump(clv_level *level, const clv_own_lump *layout, clv_span lump, clv_error *error) {
    const uint32_t version = word_at(lump, 0);
    if (version != layout->version)
        return CLV_BAD_INPUT(
            error, level->name, 0,
            "its %s lump has version %u, and this Cleave reads %u: the file is damaged or newer",
            layout->name, version, layout->version);
    size_t at = 4;
    for (const clv_table_layout *table = layout->tables;
         table < layout->tables + CLV_MAX_TABLES && table->name; table++) {
        const uint32_t count = word_at(lump, at);
        const uint64_t end = at + 4 + (uint64_t)count * table->item_size;
        if (end > lump.size)
            return CLV_BAD_INPUT(error, level->name, 0,
                                 "the file is damaged: the %s of its %s lump do not fit", table->name,
                                 layout->name);
        if (!clv_table_decode(level, table, true, lump.data + at + 4, count))
            return CLV_OUT_OF_MEMORY(error, level->name);
        at = (size_t)end;
    }
    return true;
}

static bool read_extra_lump(clv_level *level, const clv_extra_lump *lump, clv_error *error) {
    for (uint32_t i = 0; clv_own_lump_layout(i); i++)
        if (strncmp(lump->name, clv_own_lump_layout(i)->name, sizeof lump->name) == 0)
            return read_own_lump(level, clv_own_lump_layout(i), lump->bytes, error);
    const bool colours = strncmp(lump->name, "RGBLIGHTING", sizeof lump->name) == 0 &&
                         !level->rgb_light.count && lump->bytes.size == 3 * (size_t)level->light.count;
    return (colours ? clv_bytes_append(&level->arena, &level->rgb_light, lump->bytes.data, lump->bytes.size)
                    : CLV_PUSH(&level->arena, level->extra_lumps, *lump)) ||
           CLV_OUT_OF_MEMORY(error, level->name);
}

static bool read_bspx(clv_level *level, clv_span file, const clv_bsp_header *header, clv_error *error) {
    size_t start = sizeof *header;
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const size_t end = ((size_t)header->lumps[i].offset + header->lumps[i].size + 3) / 4 * 4;
        if (end > start) start = end;
    }
    const size_t left = start < file.size ? file.size - start : 0;
    if (!left || memcmp(file.data + start, "BSPX", left < 4 ? left : 4) != 0) return true;
    const uint32_t count = word_at(file, start + 4);
    if (start + 8 + (uint64_t)count * sizeof(clv_bspx_entry) > file.size)
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the file is cut off or damaged in its list of BSPX lumps");
    for (uint32_t i = 0; i < count; i++) {
        clv_bspx_entry entry;
        memcpy(&entry, file.data + start + 8 + i * sizeof entry, sizeof entry);
        if (!extent_within(entry.extent, file))
            return CLV_BAD_INPUT(error, level->name, 0,
                                 "the file is cut off or damaged: its %.24s lump runs past its %zu bytes",
                                 entry.name, file.size);
        clv_extra_lump lump = {.bytes = {file.data + entry.extent.offset, entry.extent.size}};
        memcpy(lump.name, entry.name, sizeof lump.name);
        if (!read_extra_lump(level, &lump, error)) return false;
    }
    return true;
}

static bool supply_face_sources(clv_level *level) {
    if (level->elements.count || level->face_sources.count) return true;
    if (!CLV_RESERVE(&level->arena, level->face_sources, level->faces.count)) return false;
    CLV_EACH (const clv_face, face, level->faces)
        level->face_sources.at[level->face_sources.count++] = (clv_face_source){CLV_NONE, face->mapping};
    return true;
}

bool clv_bsp_decode(clv_level *level, clv_span file, clv_error *error) {
    clv_bsp_header header;
    if (!read_header(level->name, file, &header, error)) return false;
    level->prefers_bsp2 = header.version == CLV_BSP2;
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const clv_table_layout *layout = clv_lump_layout(i);
        const clv_span lump = {file.data + header.lumps[i].offset, header.lumps[i].size};
        const uint32_t count = (uint32_t)(lump.size / clv_record_size(layout, level->prefers_bsp2));
        if (i == CLV_LUMP_ENTITIES)
            level->entity_lump = lump;
        else if (i == CLV_LUMP_TEXTURES)
            level->texture_lump = lump;
        else if (!clv_table_decode(level, layout, level->prefers_bsp2, lump.data, count))
            return CLV_OUT_OF_MEMORY(error, level->name);
    }
    return clv_entities_parse(&level->arena, level->entity_lump, level->name, &level->entities, error) &&
           read_textures(level, level->texture_lump, error) && read_bspx(level, file, &header, error) &&
           (supply_face_sources(level) || CLV_OUT_OF_MEMORY(error, level->name));
}
