/* JPEG, through libjpeg-turbo. */
#include "data/pictures/picture_readers.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h> /* after jpeglib.h, which needs stdio.h before it */

/* A scan of ten bytes costs a pass over the whole picture. Progressive files have about ten. */
enum { MAX_SCANS = 256 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that a handler can get at the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failure;
} jpeg_job;

/* The library's own handlers print and exit. */
static void jump_out(j_common_ptr jpeg) {
    longjmp(((jpeg_job *)jpeg)->failure, 1);
}

/* For a file that is cut off, the library would only warn, and make up the missing rows. */
static void fail_if_cut_off(j_common_ptr jpeg, int level) {
    if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF) jump_out(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    if (((jpeg_job *)jpeg)->jpeg.input_scan_number > MAX_SCANS) jump_out(jpeg);
}

/* The library does not turn CMYK into RGB. Files hold each ink inverted, as Adobe writes it. */
static void inks_to_rgba(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (uint32_t i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        pixel[3] = UINT8_MAX;
    }
}

static void decompress(jpeg_job *job, clv_span file, clv_image *image, uint8_t *rgba) {
    struct jpeg_decompress_struct *jpeg = &job->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &job->progress;
    jpeg_mem_src(jpeg, file.data, (uint32_t)file.size);
    jpeg_read_header(jpeg, TRUE);
    *image = (clv_image){jpeg->image_width, jpeg->image_height, NULL};
    if (!rgba) return;
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (!has_inks) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){rgba + (size_t)4 * image->width * jpeg->output_scanline}, 1);
    if (has_inks) inks_to_rgba(rgba, (size_t)image->width * image->height);
}

static bool try_to_decompress(jpeg_job *job, clv_span file, clv_image *image, uint8_t *volatile rgba) {
    if (setjmp(job->failure)) return false;
    decompress(job, file, image, rgba);
    return true;
}

clv_decode_result clv_read_jpeg(clv_span file, clv_image *image, uint8_t *rgba) {
    jpeg_job job = {.progress.progress_monitor = limit_scans};
    job.jpeg.err = jpeg_std_error(&job.errors);
    job.errors.error_exit = jump_out;
    job.errors.emit_message = fail_if_cut_off;
    const bool done = try_to_decompress(&job, file, image, rgba);
    jpeg_destroy_decompress(&job.jpeg);
    if (done) return CLV_DECODED;
    return job.errors.msg_code == JERR_OUT_OF_MEMORY ? CLV_DECODE_NO_MEMORY : CLV_DECODE_DAMAGED;
}
