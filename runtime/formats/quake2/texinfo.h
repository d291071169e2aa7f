/* From texinfos to mappings, materials and animations. */
#ifndef CLV_QUAKE2_TEXINFO_H
#define CLV_QUAKE2_TEXINFO_H

#include "formats/quake2/layout.h"

clv_material_traits clv_quake2_traits(uint32_t flags, uint32_t value);

/* By the materials' next frames. False when memory runs out. */
bool clv_quake2_link_animations(clv_level *level);

bool clv_quake2_read_texinfos(clv_level *level, const clv_quake2_data *data, clv_error *error);

#endif
