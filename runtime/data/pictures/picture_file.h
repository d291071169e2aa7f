/* Reads PNG, JPEG, TGA, BMP and PCX files. */
#ifndef CLV_PICTURES_PICTURE_FILE_H
#define CLV_PICTURES_PICTURE_FILE_H

#include "data/pictures/picture_readers.h"

/* The size that the file's header gives, and no pixels. It is 0 by 0 where the header is damaged or the size
 * is over the limit. */
clv_image clv_picture_measure(clv_span file);

/* No pixels where the file is cut off or damaged. The memory that this takes goes by the measured size,
 * whatever else the file says. */
clv_image clv_picture_decode(clv_arena *arena, clv_span file);

#endif
