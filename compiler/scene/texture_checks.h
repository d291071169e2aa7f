/* The warnings about a set of textures that is complete. */
#ifndef CLV_SCENE_TEXTURE_CHECKS_H
#define CLV_SCENE_TEXTURE_CHECKS_H

#include "scene/texture_set.h"

/* One for them all. The observer hears of each. */
void clv_warn_of_missing_textures(clv_texture_set *set);

/* Of names that engines would refuse or mix up. */
void clv_check_texture_names(clv_texture_set *set);

#endif
