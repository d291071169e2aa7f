/* A reader for each kind of picture, over that kind's library. */
#ifndef CLV_PICTURES_PICTURE_READERS_H
#define CLV_PICTURES_PICTURE_READERS_H

#include "base/span.h"
#include "level/materials.h"

typedef struct {
    uint32_t width, height;
    const uint8_t *rgba; /* NULL where there is no picture */
} clv_image;

typedef enum { CLV_DECODED, CLV_DECODE_DAMAGED, CLV_DECODE_NO_MEMORY } clv_decode_result;

/* Sets the image's size from the file's header. Given room for that many pixels, it decodes them too, as rows
 * of RGBA from the top. */
typedef clv_decode_result clv_picture_reader(clv_span file, clv_image *image, uint8_t *rgba);

enum { CLV_PCX_SIGNATURE = 10 }; /* its first byte */

clv_picture_reader clv_read_png, clv_read_jpeg, clv_read_tga_or_bmp, clv_read_pcx;

/* The 256 colours that end a PCX file. False where it has none. */
bool clv_pcx_palette(clv_span file, clv_palette *palette);

#endif
