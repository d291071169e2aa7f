#include "data/pictures/picture_file.h"

/* A TGA has no signature, but its second byte is 0 or 1. */
static clv_picture_reader *reader_for(clv_span file) {
    if (file.size < 2 || file.data[1] <= 1 || file.data[0] == 'B') return clv_read_tga_or_bmp;
    if (file.data[0] == CLV_PCX_SIGNATURE) return clv_read_pcx;
    return file.data[1] == 'P' ? clv_read_png : clv_read_jpeg;
}

static clv_decode_result measure_within_limit(clv_span file, clv_image *image) {
    const clv_decode_result result = file.size ? reader_for(file)(file, image, NULL) : CLV_DECODE_DAMAGED;
    const bool fits =
        image->width && image->height && image->width <= CLV_MAX_TEXTURE && image->height <= CLV_MAX_TEXTURE;
    return result == CLV_DECODED && !fits ? CLV_DECODE_DAMAGED : result;
}

clv_image clv_picture_measure(clv_span file) {
    clv_image image = {0};
    return measure_within_limit(file, &image) == CLV_DECODED ? image : (clv_image){0};
}

clv_image clv_picture_decode(clv_arena *arena, clv_span file) {
    const clv_mark mark = clv_arena_mark(arena);
    clv_image image = {0};
    clv_decode_result result = measure_within_limit(file, &image);
    if (result == CLV_DECODED) {
        uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * image.width * image.height);
        result = rgba ? reader_for(file)(file, &image, rgba) : CLV_DECODE_NO_MEMORY;
        image.rgba = rgba;
    }
    if (result == CLV_DECODED) return image;
    clv_arena_rewind(arena, mark);
    arena->exhausted |= result == CLV_DECODE_NO_MEMORY;
    return (clv_image){0};
}
