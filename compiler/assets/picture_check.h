/* Looks a picture's file over for the kinds of damage that stb_image does not survive or notice. */
#ifndef CLV_ASSETS_PICTURE_CHECK_H
#define CLV_ASSETS_PICTURE_CHECK_H

#include "base/arena.h"
#include "base/span.h"

/* A file that passes may still fail to decode. */
bool clv_picture_layout_is_sound(clv_span file);

/* A PNG with a short palette is copied, with black added: for a pixel past the palette's end, stb_image
 * reads whatever is on its stack. Any other file comes back as it is. Empty when memory runs out. */
clv_span clv_picture_with_whole_palette(clv_arena *arena, clv_span file);

#endif
