/* Gives a mesh's flats their textures and mappings. */
#ifndef CLV_MESH_TEXTURING_H
#define CLV_MESH_TEXTURING_H

#include "source/mesh/finishes.h"
#include "source/mesh/flats.h"

typedef struct {
    clv_texture_set *textures;
    const clv_soup *soup;
    double light_density; /* the lightmap's texels in a map unit */
} clv_texturing;

/* Sets the sheet's two mappings. False when memory runs out. */
bool clv_texture_sheet(const clv_texturing *texturing, const clv_flat *flat, clv_scene_sheet *sheet);

/* The mapping of a plain sky, blue or dark grey; or CLV_NONE. */
uint32_t clv_sky_mapping(clv_texture_set *textures, clv_vec normal, bool is_night);

#endif
