#ifndef CLV_OBJ_TEXT_H
#define CLV_OBJ_TEXT_H

#include "base/system.h"
#include "report.h"

/* Makes an OBJ fit for Assimp, which names no lines, takes one encoding, and reads into floats.
 * Checks its vertices and faces, and moves them near the origin: add `shift` to have them back. */
bool clv_prepare_obj(clv_arena *arena, clv_reporter *reporter, clv_span *text, clv_vec *shift);

#endif
