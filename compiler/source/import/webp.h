/* WebP pictures, through libwebp, which is loaded when the first is met. */
#ifndef CLV_IMPORT_WEBP_H
#define CLV_IMPORT_WEBP_H

#include "data/pictures/picture_file.h"

/* False on a machine without libwebp. */
bool clv_reads_webp(void);

bool clv_is_webp(clv_span file);

/* As clv_picture_measure and clv_picture_decode. */
clv_image clv_webp_measure(clv_span file);
clv_image clv_webp_decode(clv_arena *arena, clv_span file);

#endif
