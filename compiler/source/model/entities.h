/* Makes entities and brush models of a model's objects. */
#ifndef CLV_MODEL_ENTITIES_H
#define CLV_MODEL_ENTITIES_H

#include "scene/texture_set.h"
#include "source/model/objects.h"

/* For all but the world, whose `light_density` they share. False when memory runs out. */
bool clv_add_objects(clv_texture_set *textures, const clv_soup *soup, const clv_model_objects *objects,
                     double light_density);

/* Gives one of the scene's entities custom properties as keys, in place of any that it has. */
void clv_add_properties(clv_texture_set *textures, const clv_soup *soup, clv_range properties,
                        uint32_t entity);

#endif
