/* A reader for each kind of picture, over that kind's library. */
#ifndef CLV_ASSETS_PICTURE_READERS_H
#define CLV_ASSETS_PICTURE_READERS_H

#include "assets/image.h"

typedef enum { CLV_PICTURE_READ, CLV_PICTURE_DAMAGED, CLV_PICTURE_NO_MEMORY } clv_picture_result;

/* Sets the image's size from the file's header. Given room for that many pixels, it decodes them too, as rows
 * of RGBA from the top. */
typedef clv_picture_result clv_picture_reader(clv_span file, clv_image *image, uint8_t *rgba);

clv_picture_reader clv_read_png, clv_read_jpeg, clv_read_tga;

#endif
