#include "support/png_writer.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifdef __clang_analyzer__ /* the library's own code is not ours to lint */
#undef STB_IMAGE_WRITE_IMPLEMENTATION
#undef STB_IMAGE_WRITE_STATIC
#endif
#include <stb/stb_image_write.h>

typedef struct {
    clv_arena *arena;
    clv_bytes bytes;
} sink;

static void keep(void *user, void *data, int size) {
    sink *out = user;
    clv_bytes_append(out->arena, &out->bytes, data, (size_t)size);
}

clv_bytes clv_png(clv_arena *arena, uint32_t width, uint32_t height, uint32_t channels,
                  const uint8_t *pixels) {
    sink out = {arena, {0}};
    if (!stbi_write_png_to_func(keep, &out, (int)width, (int)height, (int)channels, pixels, 0))
        arena->exhausted = true;
    return out.bytes;
}

clv_bytes clv_jpeg(clv_arena *arena, uint32_t width, uint32_t height, uint32_t channels,
                   const uint8_t *pixels) {
    enum { QUALITY = 95 }; /* over 90, colour keeps its full resolution */
    sink out = {arena, {0}};
    if (!stbi_write_jpg_to_func(keep, &out, (int)width, (int)height, (int)channels, pixels, QUALITY))
        arena->exhausted = true;
    return out.bytes;
}
