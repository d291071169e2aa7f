/* The pixels of the textures that light passes through or comes from. */
#ifndef CLV_SETUP_PICTURES_H
#define CLV_SETUP_PICTURES_H

#include "level/level.h"

typedef struct {
    uint32_t width, height;
    const uint8_t *rgba; /* NULL until it is read */
} clv_light_picture;

/* Finds the pixels of a material that a level leaves to a game's files, with CLV_TEXTURE_EXTERNAL. It gives
 * none where they are missing. */
typedef struct {
    clv_light_picture (*find)(void *user, clv_arena *arena, uint32_t material);
    void *user;
} clv_picture_finder;

/* Each is read once, when it is first needed. */
typedef struct {
    const clv_level *level;
    clv_light_picture *at;      /* one for each material, and one for none */
    const clv_palette *palette; /* NULL for the level's */
    clv_picture_finder finder;
} clv_light_pictures;

/* False when memory runs out. */
bool clv_pictures_start(clv_arena *arena, const clv_level *level, const clv_palette *palette,
                        clv_picture_finder finder, clv_light_pictures *pictures);

/* NULL when memory runs out. */
const clv_light_picture *clv_read_picture(clv_arena *arena, const clv_light_pictures *pictures,
                                          uint32_t material);

/* Of its texels as fractions of 1, each to the power `gamma`, and without a fence's holes. Black when memory
 * runs out. */
clv_vec clv_mean_colour(clv_arena *scratch, const clv_light_pictures *pictures, uint32_t material,
                        float gamma);

/* The first material of that name, or CLV_NONE. */
uint32_t clv_material_named(const clv_level *level, const char *name);

#endif
