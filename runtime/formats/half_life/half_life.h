/* Half-Life's BSP 30: Quake's lumps, with coloured light and a palette for each texture. */
#ifndef CLV_HALF_LIFE_HALF_LIFE_H
#define CLV_HALF_LIFE_HALF_LIFE_H

#include "formats/common/format.h"

enum { CLV_BSP30 = 30 };

extern const clv_format clv_half_life_format;

/* What the engine reads into the name of a texture. */
clv_material_traits clv_half_life_traits(const char *name);

#endif
