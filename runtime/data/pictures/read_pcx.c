/* PCX, with a byte a pixel and a palette, or with a plane for each of red, green and blue. */
#include "data/pictures/picture_readers.h"

#include <string.h>

typedef struct {
    uint8_t signature, version, run_length_coded, bits;
    uint16_t left, top, right, bottom, dots_per_inch[2];
    uint8_t sixteen_colours[48], reserved, planes;
    uint16_t bytes_per_row; /* of one plane */
    uint8_t unused[60];
} pcx_header;

enum { RUN_MARK = 0xC0, MAX_RUN = 0x3F };

/* A run may go on into the next row. */
typedef struct {
    const uint8_t *at, *end;
    uint32_t repeats;
    uint8_t value;
} run_reader;

static bool next_byte(run_reader *in) {
    while (!in->repeats) {
        if (in->at == in->end) return false;
        const bool is_run = *in->at >= RUN_MARK;
        in->repeats = is_run ? *in->at++ & MAX_RUN : 1;
        if (in->at == in->end) return false;
        in->value = *in->at++;
    }
    in->repeats--;
    return true;
}

bool clv_pcx_palette(clv_span file, clv_palette *palette) {
    if (file.size < sizeof(pcx_header) + sizeof *palette || file.data[0] != CLV_PCX_SIGNATURE) return false;
    memcpy(palette, file.data + file.size - sizeof *palette, sizeof *palette);
    return true;
}

/* `palette` is NULL where each plane is a channel. */
static bool read_row(run_reader *in, const pcx_header *header, const clv_palette *palette, size_t width,
                     uint8_t *rgba) {
    memset(rgba, UINT8_MAX, 4 * width);
    for (uint32_t plane = 0; plane < header->planes; plane++) {
        for (size_t x = 0; x < header->bytes_per_row; x++) {
            if (!next_byte(in)) return false;
            if (x < width && palette) memcpy(&rgba[4 * x], palette->rgb[in->value], 3);
            if (x < width && !palette) rgba[4 * x + plane] = in->value;
        }
    }
    return true;
}

clv_decode_result clv_read_pcx(clv_span file, clv_image *image, uint8_t *rgba) {
    pcx_header header;
    if (file.size < sizeof header) return CLV_DECODE_DAMAGED;
    memcpy(&header, file.data, sizeof header);
    clv_palette palette;
    const bool is_indexed = header.planes == 1 && clv_pcx_palette(file, &palette);
    *image = (clv_image){header.right + 1u - header.left, header.bottom + 1u - header.top, NULL};
    if (header.run_length_coded != 1 || header.bits != 8 || (!is_indexed && header.planes != 3) ||
        header.bytes_per_row < image->width || (uint64_t)image->width * image->height / MAX_RUN > file.size)
        return CLV_DECODE_DAMAGED;
    run_reader in = {.at = file.data + sizeof header,
                     .end = file.data + file.size - (is_indexed ? sizeof palette : 0)};
    for (size_t y = 0; rgba && y < image->height; y++)
        if (!read_row(&in, &header, is_indexed ? &palette : NULL, image->width, rgba + 4 * y * image->width))
            return CLV_DECODE_DAMAGED;
    return CLV_DECODED;
}
