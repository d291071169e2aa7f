/* Small picture files, in each of the layouts that decoders treat differently. */
#ifndef TEST_PICTURES_H
#define TEST_PICTURES_H

#include "support/files.h"

enum { PICTURE_SIZE = 16 };

typedef struct {
    uint32_t width, height;
    uint8_t bits, colour_type;
    bool interlaced;
    size_t unpacked_size; /* of its rows, with the byte before each that names a filter */
    uint8_t fill;         /* all of those bytes */
} png_layout;

file_bytes flat_png(png_layout layout);

/* A grey one, whose first scan is followed by empty ones. */
file_bytes progressive_jpeg(uint32_t scans);

/* A baseline one of 8 by 8, with 1, 3 or 4 channels. */
file_bytes blank_jpeg(uint8_t channels);

/* The PICTURE_SIZE square in each layout in turn, and then a file with no data. */
file_bytes sound_picture(uint32_t index);

#endif
