/* TGA and BMP, through stb_image. */
#include "data/pictures/picture_readers.h"

#include <errno.h>
#include <string.h>

/* Compiled here and kept private, so that a game may have its own stb. The analyzer sees it as any library:
 * by its declarations. */
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS        /* they are kept in globals */
#define STBI_ASSERT(condition) (void)0 /* a damaged file must not abort a debug build */
#include <stb/stb_image.h>

/* The densest file has a run of 128 pixels in every two bytes. */
enum { MAX_PIXELS_PER_BYTE = 64 };

/* stb_image makes up what a file lacks, so it reads through callbacks that notice when it asks for more. */
typedef struct {
    clv_span left;
    const char *buffer; /* the library's own, which it fills first, and then asks more for than it needs */
    bool cut_off;
} stb_stream;

static void skip_bytes(void *user, int size) {
    stb_stream *in = user;
    const size_t count = (size_t)size < in->left.size ? (size_t)size : in->left.size;
    in->left = (clv_span){in->left.data + count, in->left.size - count};
}

static int read_bytes(void *user, char *out, int size) {
    stb_stream *in = user;
    if (!in->buffer) in->buffer = out;
    const int count = (size_t)size < in->left.size ? size : (int)in->left.size;
    in->cut_off |= out == in->buffer ? !count : count < size;
    memcpy(out, in->left.data, (size_t)count);
    memset(out + count, 0, (size_t)(size - count));
    skip_bytes(in, count);
    return count;
}

static int is_at_end(void *user) {
    return !((stb_stream *)user)->left.size;
}

clv_decode_result clv_read_tga_or_bmp(clv_span file, clv_image *image, uint8_t *rgba) {
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
        return CLV_DECODE_DAMAGED;
    /* A BMP whose rows run from the top has a negative height. */
    *image = (clv_image){(uint32_t)width, height < 0 ? 0 - (uint32_t)height : (uint32_t)height, NULL};
    const size_t pixels = (size_t)image->width * image->height;
    if (pixels / MAX_PIXELS_PER_BYTE > file.size) return CLV_DECODE_DAMAGED;
    if (!rgba) return CLV_DECODED;
    stb_stream in = {.left = file};
    errno = 0;
    uint8_t *decoded = stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &in,
                                                &width, &height, &channels, 4);
    if (!decoded) return errno == ENOMEM ? CLV_DECODE_NO_MEMORY : CLV_DECODE_DAMAGED;
    memcpy(rgba, decoded, 4 * pixels);
    stbi_image_free(decoded);
    return in.cut_off ? CLV_DECODE_DAMAGED : CLV_DECODED;
}
