/* How a level's materials look, as plain data for any renderer: what a game keeps beside the level and not
 * in it. libcleave_data fills it in from a game's files and libcleave_gl draws it, and neither needs the
 * other. The stages are those of Quake 3's shader scripts, and docs/other-games.md has their keywords.
 *
 * Times are in seconds, colours run from 0 to 1, and texture coordinates count repeats of a picture. All
 * zero is a usable value of each enumeration. */
#ifndef CLEAVE_LOOKS_H
#define CLEAVE_LOOKS_H

#include <cleave/types.h>

typedef struct {
    uint32_t width, height;
    const uint8_t *rgba; /* the top row first; NULL where there is no picture */
} clv_bitmap;

/* The sides of a sky box, as the names of their files end. `rt` is toward +X and `bk` toward +Y. */
enum { CLV_SKY_RT, CLV_SKY_LF, CLV_SKY_BK, CLV_SKY_FT, CLV_SKY_UP, CLV_SKY_DN, CLV_SKY_SIDES };

typedef struct {
    uint32_t sides[CLV_SKY_SIDES]; /* images; one that is CLV_NONE is black */
} clv_sky_box;

typedef enum {
    CLV_WAVE_SINE, /* these three run from -1 to 1, and are positive in their first half */
    CLV_WAVE_TRIANGLE,
    CLV_WAVE_SQUARE,
    CLV_WAVE_SAWTOOTH, /* rises from 0 to 1 */
    CLV_WAVE_INVERSE_SAWTOOTH,
    CLV_WAVE_NOISE, /* wanders between -1 and 1 */
} clv_waveform;

/* base + amplitude * form(phase + frequency * time), where a form's period is 1. */
typedef struct {
    clv_waveform form;
    float base, amplitude, phase, frequency;
} clv_wave;

typedef enum {
    CLV_TCMOD_TRANSFORM,  /* s becomes s * values[0] + t * values[2] + values[4], and t takes the odd ones */
    CLV_TCMOD_SCROLL,     /* by values[0] and values[1] a second */
    CLV_TCMOD_ROTATE,     /* about the picture's middle, clockwise by values[0] degrees a second */
    CLV_TCMOD_STRETCH,    /* the picture grows about its middle, by the wave's value as a factor */
    CLV_TCMOD_TURBULENCE, /* each vertex swirls by the wave's amplitude; only a stage's first counts */
} clv_tcmod_kind;

/* A change to texture coordinates. */
typedef struct {
    clv_tcmod_kind kind;
    float values[6];
    clv_wave wave;
} clv_tcmod;

/* Where texture coordinates start from. */
typedef enum {
    CLV_TCGEN_TEXTURE,
    CLV_TCGEN_LIGHTMAP,
    CLV_TCGEN_ENVIRONMENT, /* the line of sight, mirrored in the surface */
    CLV_TCGEN_VECTORS,     /* the position along two vectors */
} clv_tcgen;

/* What a stage's colour, or its alpha, is multiplied by. */
typedef enum {
    CLV_TINT_ONE,
    CLV_TINT_CONSTANT,
    CLV_TINT_WAVE,
    CLV_TINT_VERTEX,
    CLV_TINT_ONE_MINUS_VERTEX,
    CLV_TINT_SPECULAR, /* alpha only: a highlight */
    CLV_TINT_DISTANCE, /* alpha only: rises from 0 at the eye to 1 at the stage's `range` */
} clv_tint;

/* As in OpenGL. The source is the stage, and the destination what is drawn already. */
typedef enum {
    CLV_BLEND_ZERO,
    CLV_BLEND_ONE,
    CLV_BLEND_SRC_COLOUR,
    CLV_BLEND_ONE_MINUS_SRC_COLOUR,
    CLV_BLEND_DST_COLOUR,
    CLV_BLEND_ONE_MINUS_DST_COLOUR,
    CLV_BLEND_SRC_ALPHA,
    CLV_BLEND_ONE_MINUS_SRC_ALPHA,
    CLV_BLEND_DST_ALPHA,
    CLV_BLEND_ONE_MINUS_DST_ALPHA,
} clv_blend_factor;

/* Which fragments a stage keeps, by their alpha. */
typedef enum { CLV_KEEP_ALL, CLV_KEEP_ABOVE_ZERO, CLV_KEEP_BELOW_HALF, CLV_KEEP_FROM_HALF } clv_alpha_test;

/* One layer of a surface. With no frames and no lightmap it is white. */
typedef struct {
    const uint32_t *frames; /* images, shown in turn */
    uint32_t frame_count;
    float frames_a_second;
    bool is_lightmap; /* the face's own, in place of frames */
    bool clamps;      /* the picture does not repeat */
    bool writes_depth, needs_equal_depth;
    clv_blend_factor source, destination; /* ONE and ZERO for a stage that is opaque */
    clv_alpha_test alpha_test;

    clv_tint rgb, alpha;
    float constant[4];
    clv_wave rgb_wave, alpha_wave;
    float range;

    clv_tcgen tcgen;
    clv_vec3 vectors[2];
    const clv_tcmod *tcmods; /* in order */
    uint32_t tcmod_count;
} clv_look_stage;

static inline bool clv_stage_is_opaque(const clv_look_stage *stage) {
    return stage->source == CLV_BLEND_ONE && stage->destination == CLV_BLEND_ZERO;
}

typedef enum {
    CLV_DEFORM_WAVE,    /* along the normal by the wave, whose phase gains `spread` * (x + y + z) */
    CLV_DEFORM_BULGE,   /* the same, but the phase gains `spread` * s */
    CLV_DEFORM_MOVE,    /* by `vector` times the wave */
    CLV_DEFORM_NORMALS, /* only normals waver, by the wave's amplitude and frequency */
    CLV_DEFORM_SPRITE,  /* each quad turns to face the camera */
    CLV_DEFORM_BEAM,    /* the same, but only about its long axis */
} clv_deform_kind;

typedef struct {
    clv_deform_kind kind;
    clv_wave wave;
    float spread;
    clv_vec3 vector;
} clv_deform;

typedef enum { CLV_SHOW_FRONT, CLV_SHOW_BACK, CLV_SHOW_BOTH } clv_shown_sides;

/* Lower sorts are drawn first. Any number between these will do too. */
enum {
    CLV_SORT_PORTAL = 1,
    CLV_SORT_SKY = 2,
    CLV_SORT_OPAQUE = 3,
    CLV_SORT_DECAL = 4,
    CLV_SORT_SEE_THROUGH = 5, /* grates: blended, but they write depth */
    CLV_SORT_BANNER = 6,
    CLV_SORT_FOG = 7,
    CLV_SORT_UNDERWATER = 8,
    CLV_SORT_BLENDED = 9,
    CLV_SORT_ADDITIVE = 10,
    CLV_SORT_NEAREST = 16,
};

/* Of a shader, as in Quake 3. Any more are not drawn. */
enum { CLV_MAX_STAGES = 8, CLV_MAX_DEFORMS = 3 };

/* What one shader script says. */
typedef struct {
    const clv_look_stage *stages; /* each goes over those before it */
    uint32_t stage_count;
    const clv_deform *deforms;
    uint32_t deform_count;
    clv_shown_sides sides;
    float sort;
    bool lacks_mipmaps;
    bool is_decal; /* it shows in front of a surface that it lies on */
    bool is_fog;   /* it bounds a volume of fog, and takes that fog whatever its sort */

    /* A sky lies behind all else. Its stages are layers of cloud, over its box. */
    bool is_sky;
    float cloud_height;
    const clv_sky_box *sky_box; /* or NULL */
} clv_shader;

/* How one of the level's textures looks. With neither part, it keeps the level's own pixels. */
typedef struct {
    uint32_t image;           /* or CLV_NONE; a face's light multiplies it */
    const clv_shader *shader; /* or NULL; it goes before the image, in a Quake 3 level */
    uint32_t texel_width,
        texel_height; /* the size that the level's coordinates go by, or 0 for the image's */
} clv_look;

/* Over a distance d in it, the fog's share of the colour is sqrt(d / opaque_distance). */
typedef struct {
    float colour[3];
    float opaque_distance; /* 0 for no fog */
} clv_fog_look;

/* Any list may be shorter than the level's, or empty. */
typedef struct {
    const clv_bitmap *images; /* all else names them by their index */
    uint32_t image_count;
    const clv_look *textures; /* one for each of the level's */
    uint32_t texture_count;
    const clv_fog_look *fogs; /* one for each of the level's */
    uint32_t fog_count;
    const uint32_t *light_pages; /* images, as their files have them, for a level whose pages lie beside it */
    uint32_t light_page_count;
    const clv_sky_box *sky_box; /* or NULL: what the sky shows in Quake, Quake 2 and Half-Life */
} clv_looks;

#endif
