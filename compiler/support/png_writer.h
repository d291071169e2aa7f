/* Writes PNG and JPEG pictures, through stb_image_write. */
#ifndef CLV_SUPPORT_PNG_WRITER_H
#define CLV_SUPPORT_PNG_WRITER_H

#include "base/array.h"

/* Encodes rows of grey, RGB or RGBA, from the top. A failure exhausts the arena. */
clv_bytes clv_png(clv_arena *arena, uint32_t width, uint32_t height, uint32_t channels,
                  const uint8_t *pixels);

/* The same, with little loss and no alpha. */
clv_bytes clv_jpeg(clv_arena *arena, uint32_t width, uint32_t height, uint32_t channels,
                   const uint8_t *pixels);

#endif
