/* What Quake's engines read into the name of a texture. */
#ifndef CLV_QUAKE_TEXTURE_NAMES_H
#define CLV_QUAKE_TEXTURE_NAMES_H

#include "level/level.h"

/* +0name to +9name are an animation's frames, and +aname to +jname those that a switch turns it into. */
enum { CLV_QUAKE_FRAMES = 10 };

clv_material_traits clv_quake_traits(const char *name);

/* Sets the level's frames, and each material's runs of them. False when memory runs out. */
bool clv_quake_link_animations(clv_level *level);

#endif
