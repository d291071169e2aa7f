/* Makes a texture of a mesh's material: its colours, its glass, and the light that it gives. */
#ifndef CLV_MESH_FINISHES_H
#define CLV_MESH_FINISHES_H

#include "scene/texture_set.h"
#include "source/import/soup.h"

/* The light under which a texture shows as it is, in the units of Quake's keys and of Half-Life's. */
#define CLV_QUAKE_WHITE 256.0
#define CLV_HALF_LIFE_WHITE 36.3

/* Glass, leaves and the like, which hide nothing. */
bool clv_is_see_through(const clv_soup_material *material);

/* Whether its texture is more than one colour. */
static inline bool clv_has_picture(const clv_soup_material *material) {
    return material->picture.rgba || material->emission_picture.rgba;
}

/* Linear, and 1 shows as white. */
clv_vec clv_mean_emission(const clv_soup_material *material);

/* Returns the scene's new material, or CLV_NONE. One that shines also adds a light entity, so the worldspawn
 * must be there. */
uint32_t clv_add_finished_texture(clv_texture_set *set, const clv_soup_material *material);

/* A picture of one sRGB colour. */
clv_image clv_swatch(clv_arena *arena, uint32_t width, uint32_t height, const uint8_t rgb[3]);

#endif
