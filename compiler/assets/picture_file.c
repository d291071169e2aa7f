#include "assets/picture_file.h"

#include "assets/picture_check.h"

#include <errno.h>
#include <stdlib.h>

/* stb_image unpacks a PNG into a block of the size that the header implies, and doubles it for as long
 * as data comes. An interlaced picture needs that once; a crafted one goes on to gigabytes. So each block
 * remembers how far it may grow. */
typedef union {
    size_t ceiling;
    max_align_t alignment;
} block_header;

static void *start_block(size_t size, size_t ceiling) {
    /* Zeroed, as stb_image leaves unwritten whatever a damaged file does not fill. */
    block_header *block = calloc(1, sizeof *block + size);
    if (!block) return NULL;
    block->ceiling = ceiling;
    return block + 1;
}

static void *new_block(size_t size) {
    enum { ROOM_FOR_TRAILING_DATA = 1 << 20 };
    return start_block(size, 2 * size + ROOM_FOR_TRAILING_DATA);
}

/* The one block that grows from nothing gathers a PNG's chunks, which all lie within the file. */
static void *grow_block(void *memory, size_t size) {
    if (!memory) return start_block(size, SIZE_MAX);
    block_header *block = (block_header *)memory - 1;
    block = size <= block->ceiling ? realloc(block, sizeof *block + size) : NULL;
    return block ? block + 1 : NULL;
}

static void free_block(void *memory) {
    if (memory) free((block_header *)memory - 1);
}

/* Compiled here and kept private, so that a game may have its own stb. */
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS        /* they are kept in globals */
#define STBI_ASSERT(condition) (void)0 /* a damaged file must not abort a debug build */
#define STBI_MALLOC new_block
#define STBI_REALLOC grow_block
#define STBI_FREE free_block
#include <stb/stb_image.h>

clv_image clv_picture_measure(clv_span file) {
    int width = 0, height = 0, channels = 0;
    if (!clv_picture_layout_is_sound(file) ||
        !stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels) || width < 1 ||
        height < 1 || width > CLV_MAX_TEXTURE || height > CLV_MAX_TEXTURE)
        return (clv_image){0};
    return (clv_image){(uint32_t)width, (uint32_t)height, NULL};
}

clv_image clv_picture_decode(clv_arena *arena, clv_span file) {
    if (!clv_picture_measure(file).width) return (clv_image){0};
    clv_arena scratch = {0};
    file = clv_picture_with_whole_palette(&scratch, file);
    int width = 0, height = 0, channels = 0;
    errno = 0;
    uint8_t *decoded =
        file.data ? stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4) : NULL;
    if (!decoded && errno == ENOMEM) arena->exhausted = true;
    clv_arena_retire(&scratch, arena);
    const clv_image image = {(uint32_t)width, (uint32_t)height,
                             decoded ? clv_duplicate(arena, decoded, 4 * (size_t)width * (size_t)height)
                                     : NULL};
    stbi_image_free(decoded);
    return image;
}
