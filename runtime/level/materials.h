/* What faces are made of. A format or a game says what a material's name means, and all else asks its
 * traits. */
#ifndef CLV_LEVEL_MATERIALS_H
#define CLV_LEVEL_MATERIALS_H

#include "base/array.h"

#include <cleave/view.h>

enum {
    CLV_MIP_LEVELS = 4,
    CLV_MAX_TEXTURE = 8192,     /* texels along a side */
    CLV_HOLE = 255,             /* the colour of a fence's holes */
    CLV_FIRST_FULLBRIGHT = 224, /* the colours from here on glow, whatever the light */
};

enum {
    CLV_MATERIAL_NO_LIGHTMAP = 1 << 0, /* no game shows its faces, as with a trigger's */
    CLV_MATERIAL_NO_DRAW = 1 << 1,     /* a compiler makes no faces of it, or there is no telling */
};

typedef struct {
    clv_surface surface;
    clv_liquid liquid; /* where the surface is one */
    uint32_t flags;
    uint32_t sound;         /* the contents whose ambient sound it makes, or CLV_EMPTY */
    uint32_t texture_flags; /* the public CLV_TEXTURE_ bits */
    float transparency;
    /* In a game whose maps give each side flags and a value, as Quake 2's do: those, as its files have them.
     */
    uint32_t side_flags, side_value;
} clv_material_traits;

/* A picture in a palette's colours, with its mipmaps. */
typedef struct {
    uint32_t width, height;
    const uint8_t *mips[CLV_MIP_LEVELS]; /* all NULL where the file has no pixels */
    const clv_palette *palette;          /* its own, in which no colour glows; or NULL */
} clv_texture;

/* Where a file has flags for each use of a texture, there is a material for each set of them. */
typedef struct {
    const char *name; /* of any length */
    clv_material_traits traits;
    /* In the level's frames: its animation, and the one that a switch turns that into. Empty for a still. */
    clv_range frames[2];
    clv_texture texture;
    uint32_t next_frame; /* where no name tells: one more than the material that follows it, or 0 */
} clv_material;

typedef struct {
    uint32_t material;
    uint32_t first; /* of its width * height pixels */
} clv_true_colour;

/* What a mesh's material has that a texture's name cannot say. Other engines take its glass for a fence that
 * is all holes. */
typedef struct {
    uint32_t material;
    float transparency;
    uint32_t first_glow; /* of its width * height texels; CLV_NONE where none glows */
} clv_finish;

/* Textures that came with colours of their own. Their 8-bit pixels are the nearest that the palette has. */
typedef struct {
    CLV_ARRAY(clv_true_colour) textures;
    clv_indices pixels; /* the bytes of each are red, green, blue and alpha */
    CLV_ARRAY(clv_finish) finishes;
    clv_bytes glows; /* 1 for a texel that shows in full, whatever the light */
} clv_true_colours;

/* Gives the materials the traits that their finishes ask for. */
void clv_apply_finishes(clv_level *level);

/* A nameless wall with no pixels for one that is not there: a file may have no materials at all. */
const clv_material *clv_material_at(const clv_level *level, uint32_t material);

/* Cleave's own colours, for a map that comes with none: 16 ramps of 16 shades. Their hues and
 * directions are near enough to Quake's that its textures stay legible. */
clv_palette clv_own_palette(void);

#endif
