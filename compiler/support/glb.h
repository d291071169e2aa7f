/* glTF's binary container. */
#ifndef CLV_SUPPORT_GLB_H
#define CLV_SUPPORT_GLB_H

#include "base/array.h"
#include "base/span.h"

/* Fills an empty array with the two chunks and their headers. The caller checks the arena. */
void clv_write_glb(clv_arena *arena, clv_span json, clv_span buffer, clv_bytes *file);

#endif
