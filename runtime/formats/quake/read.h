/* From the bytes of a Quake .bsp to a level. Offsets and sizes are checked here, and most indices later. */
#ifndef CLV_QUAKE_READ_H
#define CLV_QUAKE_READ_H

#include "formats/quake/layout.h"

bool clv_quake_read(clv_level *level, clv_span file, const clv_file_shape *shape,
                    const clv_quake_variant *variant, clv_error *error);

#endif
