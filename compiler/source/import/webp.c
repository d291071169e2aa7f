#include "source/import/webp.h"

#include "platform/os.h"

#include <string.h>

typedef int header_reader(const uint8_t *data, size_t size, int *width, int *height);
typedef uint8_t *pixel_reader(const uint8_t *data, size_t size, uint8_t *rgba, size_t room, int stride);

static clv_os_function find(const char *name) {
    return clv_os_library_function(CLV_WEBP_LIBRARY, name);
}

bool clv_reads_webp(void) {
    return find("WebPGetInfo") != NULL;
}

bool clv_is_webp(clv_span file) {
    return file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 && memcmp(file.data + 8, "WEBP", 4) == 0;
}

clv_image clv_webp_measure(clv_span file) {
    header_reader *read_header = (header_reader *)find("WebPGetInfo");
    int width = 0, height = 0;
    const bool fits = read_header && read_header(file.data, file.size, &width, &height) &&
                      width <= CLV_MAX_TEXTURE && height <= CLV_MAX_TEXTURE;
    return fits ? (clv_image){(uint32_t)width, (uint32_t)height, NULL} : (clv_image){0};
}

clv_image clv_webp_decode(clv_arena *arena, clv_span file) {
    pixel_reader *read_pixels = (pixel_reader *)find("WebPDecodeRGBAInto");
    clv_image image = clv_webp_measure(file);
    const size_t bytes = (size_t)4 * image.width * image.height;
    uint8_t *rgba = bytes && read_pixels ? CLV_ALLOC(arena, uint8_t, bytes) : NULL;
    if (rgba) image.rgba = read_pixels(file.data, file.size, rgba, bytes, (int)(4 * image.width));
    return image;
}
