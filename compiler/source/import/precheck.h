/* Checks of what Assimp takes on trust, and would hang or crash on. Other faults are left to it. */
#ifndef CLV_IMPORT_PRECHECK_H
#define CLV_IMPORT_PRECHECK_H

#include "support/context.h"

/* The file must have room for the elements that its header counts. A zero byte must follow it. */
bool clv_precheck_ply(clv_span file, const clv_context *context);

#endif
