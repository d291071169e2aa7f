#include "data/pictures/indexed.h"

#include "formats/quake/miptex.h"

#include <string.h>

clv_image clv_image_from_indexed(clv_arena *arena, const clv_texture *texture, const void *palette,
                                 bool has_holes) {
    const uint8_t *colours = palette;
    const size_t count = (size_t)texture->width * texture->height;
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, 4 * count);
    for (size_t i = 0; rgba && i < count; i++) {
        const bool hole = has_holes && texture->mips[0][i] == CLV_HOLE;
        if (hole)
            memset(&rgba[4 * i], 0, 3);
        else
            memcpy(&rgba[4 * i], colours + 3 * (size_t)texture->mips[0][i], 3);
        rgba[4 * i + 3] = hole ? 0 : UINT8_MAX;
    }
    return (clv_image){texture->width, texture->height, rgba};
}

clv_image clv_image_from_wad3(clv_arena *arena, clv_span lump, bool has_holes) {
    clv_texture texture;
    if (!clv_miptex_decode(lump, &texture) || !texture.mips[0]) return (clv_image){0};
    /* The palette follows the last mipmap and a count of its colours. */
    const size_t colours = (size_t)(texture.mips[CLV_MIP_LEVELS - 1] - lump.data) +
                           (size_t)texture.width * texture.height / 64 + sizeof(uint16_t);
    if (colours + sizeof(clv_palette) > lump.size) return (clv_image){0};
    return clv_image_from_indexed(arena, &texture, lump.data + colours, has_holes);
}

typedef struct {
    char name[32];
    uint32_t width, height, mip_offsets[CLV_MIP_LEVELS];
    char next_frame[32];
    uint32_t flags, contents, value;
} wal_header;

clv_wal clv_wal_decode(clv_span file) {
    wal_header header;
    if (file.size < sizeof header) return (clv_wal){0};
    memcpy(&header, file.data, sizeof header);
    const clv_extent pixels = {header.mip_offsets[0], header.width * header.height};
    if (header.width > CLV_MAX_TEXTURE || header.height > CLV_MAX_TEXTURE || !pixels.size ||
        !clv_extent_within(pixels, file))
        return (clv_wal){0};
    clv_wal wal = {{.width = header.width, .height = header.height, .mips = {file.data + pixels.offset}},
                   header.contents,
                   header.flags,
                   header.value,
                   ""};
    memcpy(wal.next_frame, header.next_frame, sizeof header.next_frame);
    return wal;
}

clv_image clv_wal_measure(clv_span file) {
    const clv_texture texture = clv_wal_decode(file).texture;
    return (clv_image){texture.width, texture.height, NULL};
}

clv_image clv_image_from_wal(clv_arena *arena, clv_span file, const clv_palette *palette) {
    const clv_texture texture = clv_wal_decode(file).texture;
    return texture.mips[0] ? clv_image_from_indexed(arena, &texture, palette, true) : (clv_image){0};
}
