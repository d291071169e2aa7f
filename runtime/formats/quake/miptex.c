#include "formats/quake/miptex.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    char name[CLV_MIPTEX_NAME_SIZE];
    uint32_t width, height, mip_offsets[CLV_MIP_LEVELS];
} miptex_header;

bool clv_miptex_decode(clv_span bytes, clv_texture *texture) {
    miptex_header header;
    if (bytes.size < sizeof header) return false;
    memcpy(&header, bytes.data, sizeof header);
    if (header.width > CLV_MAX_TEXTURE || header.height > CLV_MAX_TEXTURE) return false;
    *texture = (clv_texture){.width = header.width, .height = header.height};
    if (!header.mip_offsets[0] || !header.width || !header.height) return true;
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++) {
        const clv_extent pixels = {header.mip_offsets[mip], (header.width >> mip) * (header.height >> mip)};
        if (!clv_extent_within(pixels, bytes)) return false;
        texture->mips[mip] = bytes.data + pixels.offset;
    }
    return true;
}

/* After the last mipmap comes a count of colours in 16 bits, and the colours. False where they are cut off.
 */
static bool read_palette(clv_arena *arena, clv_span bytes, clv_texture *texture) {
    const uint32_t last = CLV_MIP_LEVELS - 1;
    const size_t start = (size_t)(texture->mips[last] - bytes.data) +
                         (size_t)(texture->width >> last) * (texture->height >> last) + 2;
    if (start > bytes.size) return false;
    const uint8_t *colours = bytes.data + start;
    const size_t size = 3 * (colours[-2] | (size_t)colours[-1] << 8), left = bytes.size - start;
    if (left >= sizeof(clv_palette)) {
        texture->palette = (const clv_palette *)colours;
        return true;
    }
    clv_palette *whole = CLV_ZEROED(arena, clv_palette, 1);
    if (whole) memcpy(whole, colours, left);
    texture->palette = whole;
    return size <= left;
}

bool clv_miptex_read(clv_arena *arena, clv_span bytes, bool has_palette, clv_texture *texture) {
    return clv_miptex_decode(bytes, texture) &&
           (!has_palette || !texture->mips[0] || read_palette(arena, bytes, texture));
}

bool clv_miptex_lump_read(clv_level *level, clv_span lump, const clv_quake_variant *variant,
                          clv_error *error) {
    const uint32_t count = clv_word_at(lump, 0);
    if (count && count >= lump.size / 4)
        return CLV_BAD_INPUT(error, level->name, 0, "the file is damaged: it has no room for %u textures",
                             count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t offset = clv_word_at(lump, 4 + 4 * (size_t)i);
        clv_material material = {.name = ""};
        if (offset != CLV_NONE) {
            if (offset > lump.size ||
                !clv_miptex_read(&level->arena, (clv_span){lump.data + offset, lump.size - offset},
                                 variant->has_colours, &material.texture))
                return CLV_BAD_INPUT(error, level->name, 0,
                                     "the file is damaged: texture %u does not fit its lump, or is over the "
                                     "limit of %d texels a side",
                                     i, CLV_MAX_TEXTURE);
            material.name =
                clv_text_copy(&level->arena, (const char *)lump.data + offset, CLV_MIPTEX_NAME_SIZE);
        }
        if (!material.name || level->arena.exhausted) return CLV_OUT_OF_MEMORY(error, level->name);
        material.traits = variant->traits(material.name);
        if (*material.name && !material.texture.mips[0])
            material.traits.texture_flags |= CLV_TEXTURE_EXTERNAL;
        if (!CLV_PUSH(&level->arena, level->materials, material))
            return CLV_OUT_OF_MEMORY(error, level->name);
    }
    return true;
}

static void write_miptex(const clv_material *material, clv_file_writer *out) {
    const clv_texture *texture = &material->texture;
    miptex_header *header = CLV_ALLOC(&out->arena, miptex_header, 1);
    if (!header) return;
    *header = (miptex_header){.width = texture->width, .height = texture->height};
    memcpy(header->name, material->name, strnlen(material->name, sizeof header->name));
    const size_t start = out->size;
    clv_put(out, header, sizeof *header);
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS && texture->mips[0]; mip++) {
        header->mip_offsets[mip] = (uint32_t)(out->size - start);
        clv_put(out, texture->mips[mip], (size_t)(texture->width >> mip) * (texture->height >> mip));
    }
    if (texture->palette) {
        static const uint8_t colour_count[] = {0, 1};
        clv_put(out, colour_count, sizeof colour_count);
        clv_put(out, texture->palette, sizeof *texture->palette);
    }
    clv_end_lump(out, start);
}

void clv_miptex_lump_write(const clv_level *level, clv_file_writer *out) {
    const size_t start = out->size;
    uint32_t *offsets = CLV_ALLOC(&out->arena, uint32_t, level->materials.count);
    clv_put_word(out, level->materials.count);
    clv_put(out, offsets, level->materials.count * sizeof *offsets);
    for (uint32_t i = 0; offsets && i < level->materials.count; i++) {
        offsets[i] = (uint32_t)(out->size - start);
        write_miptex(&level->materials.at[i], out);
    }
}
