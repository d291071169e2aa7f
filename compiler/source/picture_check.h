/* Looks a picture's file over for the kinds of damage that stb_image does not survive or notice. */
#ifndef CLV_PICTURE_CHECK_H
#define CLV_PICTURE_CHECK_H

#include "base/system.h"

/* A file that passes may still fail to decode. */
bool clv_picture_layout_is_sound(clv_span file);

#endif
