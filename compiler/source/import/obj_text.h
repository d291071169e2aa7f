/* A pass over an OBJ file before Assimp reads it. */
#ifndef CLV_IMPORT_OBJ_TEXT_H
#define CLV_IMPORT_OBJ_TEXT_H

#include "support/context.h"

/* Assimp names no lines in its errors, takes one encoding, silently drops a vertex whose form it does not
 * know, and reads into floats. So this checks the vertices and faces, writes them again in one plain form,
 * and moves them near the origin: add `shift` to have them back. A zero byte must follow the text. */
bool clv_prepare_obj(clv_arena *arena, clv_context *context, clv_span *text, clv_vec *shift);

#endif
