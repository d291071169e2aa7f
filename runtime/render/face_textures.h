/* How each game shows a texture on a face: which pixels, at what size, and how they move. */
#ifndef CLV_RENDER_FACE_TEXTURES_H
#define CLV_RENDER_FACE_TEXTURES_H

#include <cleave/level.h>
#include <cleave/looks.h>

/* Texels here are those of the picture that is shown. */
typedef struct {
    clv_texture_info info;                    /* with that picture's size */
    const uint8_t *rgba;                      /* from the looks, or NULL for the level's own */
    float scale[2];                           /* texels for each of the level's */
    float flow, flow_period, warp, warp_rate; /* as in a clv_atlas_row */
    bool is_unlit;                            /* even where its face has a lightmap */
} clv_face_texture;

/* `looks` may be NULL. */
clv_face_texture clv_face_texture_of(const clv_level *level, const clv_looks *looks, uint32_t texture);

/* Writes its pixels, and sets those of `glows` that do. */
void clv_paint_face_texture(const clv_level *level, uint32_t texture, const clv_face_texture *shown,
                            const clv_palette *palette, uint8_t *rgba, bool *glows);

/* The texture that a face shows in place of its own, which differs only among random tiles. */
uint32_t clv_tile_of_face(const clv_level *level, uint32_t face, uint32_t texture);

/* Of animated textures. */
float clv_frames_a_second(const clv_level *level);

#endif
