/* Text in the encodings that editors save it in, and bytes as text. */
#ifndef CLV_SUPPORT_ENCODING_H
#define CLV_SUPPORT_ENCODING_H

#include "base/array.h"
#include "base/span.h"

/* Text with one byte for each ASCII character and no byte-order mark: UTF-16 becomes UTF-8, and any
 * other encoding stays as it is. A zero byte must follow the text, and follows the result. No data
 * when memory runs out. */
clv_span clv_plain_text(clv_arena *arena, clv_span text);

/* A copy in UTF-8, of a text that is either that or Latin-1. NULL when memory runs out. */
const char *clv_as_utf8(clv_arena *arena, const char *text);

/* Adds bytes to a text in base 64, as for a data URI. */
void clv_append_base64(clv_arena *arena, clv_bytes *text, clv_bytes bytes);

#endif
