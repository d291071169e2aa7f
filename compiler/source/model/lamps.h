/* A model's light, as the keys of the game's compiler: its own lamps, or else daylight. */
#ifndef CLV_MODEL_LAMPS_H
#define CLV_MODEL_LAMPS_H

#include "scene/texture_set.h"
#include "source/import/soup.h"

/* Gives the worldspawn its light keys, and adds an entity for each lamp, whose index goes in `entities`: 0
 * for a sun that the worldspawn has. `metre` is the map units in one of the model's. */
void clv_add_lamps(clv_texture_set *textures, const clv_soup *soup, double metre, bool has_sky,
                   uint32_t *entities);

#endif
