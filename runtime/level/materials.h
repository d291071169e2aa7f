/* What a texture's name and colours mean. */
#ifndef CLV_LEVEL_MATERIALS_H
#define CLV_LEVEL_MATERIALS_H

#include "level/level.h"

/* The colour of a fence texture's holes. */
enum { CLV_HOLE = 255 };

/* The colours from here on glow, whatever the light. */
enum { CLV_FIRST_FULLBRIGHT = 224 };

clv_surface clv_surface_of_name(const char *name);

/* Cleave's own colours, for a map that comes with none: 16 ramps of 16 shades. Their hues and
 * directions are near enough to Quake's that its textures stay legible. */
clv_palette clv_own_palette(void);

#endif
