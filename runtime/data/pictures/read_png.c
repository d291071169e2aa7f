/* PNG, through libpng. Like the games' own readers, it ignores checksums, gamma and colour profiles. */
#include "data/pictures/picture_readers.h"

#include <errno.h>
#include <png.h>
#include <string.h>

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    clv_span *left = png_get_io_ptr(png);
    if (size > left->size) png_error(png, "cut off");
    memcpy(out, left->data, size);
    *left = (clv_span){left->data + size, left->size - size};
}

/* libpng's own handlers print. */
static void jump_out(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* What follows the last row does not matter, and some writers leave out the checksum there. */
static bool has_every_row(png_structp png, png_infop info) {
    if (png_get_interlace_type(png, info))
        return png_get_current_pass_number(png) >= PNG_INTERLACE_ADAM7_PASSES;
    return png_get_current_row_number(png) &&
           png_get_current_row_number(png) == png_get_image_height(png, info);
}

static bool run_libpng(png_structp png, png_infop info, clv_image *image, uint8_t *rgba) {
    if (setjmp(png_jmpbuf(png))) return has_every_row(png, info);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);     /* some writers understate theirs */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips all but pixels and palette */
    png_read_info(png, info);
    *image = (clv_image){png_get_image_width(png, info), png_get_image_height(png, info), NULL};
    if (!rgba) return true;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++) png_read_row(png, rgba + 4 * y * image->width, NULL);
    return true;
}

clv_decode_result clv_read_png(clv_span file, clv_image *image, uint8_t *rgba) {
    errno = 0;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, jump_out, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, read_bytes);
    const bool done = info && run_libpng(png, info, image, rgba);
    const bool lacked_memory = errno == ENOMEM;
    png_destroy_read_struct(&png, &info, NULL);
    if (done) return CLV_DECODED;
    return lacked_memory ? CLV_DECODE_NO_MEMORY : CLV_DECODE_DAMAGED;
}
