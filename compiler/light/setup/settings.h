/* What the keys of the worldspawn, of brush entities and of groups ask of the lighting. */
#ifndef CLV_SETUP_SETTINGS_H
#define CLV_SETUP_SETTINGS_H

#include "light/setup/key_values.h"
#include "light/setup/styles.h"

/* Light is in the units of the `light` key. In a clv_vec3, x is red, y green and z blue. */

/* Steps of this angle never line up, and so spread points evenly. */
#define CLV_GOLDEN_DEGREES 137.50776405003785

enum { CLV_DIRT_RINGS = 3, CLV_DIRT_RAYS = 16 * CLV_DIRT_RINGS };

/* Lights and brushes are on this channel unless a mask says otherwise, and only its light bounces. */
enum { CLV_DEFAULT_CHANNEL = 1 };

/* Dirt is ambient occlusion. Light in a corner is multiplied by 1 - scale * occlusion ^ gain. */
typedef struct {
    float scale, gain;
} clv_dirt;

typedef struct clv_light_rules clv_light_rules;

/* A byte is white * (light * range * gain / white) ^ exponent, in each channel. */
typedef struct {
    clv_vec3 gain, exponent;
    clv_vec3 ambient; /* is first added to steady light */
    float white;
    float limit;    /* the channels are scaled down together to this; or 0, and each stops at 255 by itself */
    float least;    /* of a steady byte */
    float rounding; /* is added before the fraction is dropped */
} clv_tone;

typedef struct {
    const clv_light_rules *game;
    clv_entity keys; /* the game's defaults, the worldspawn's, and then the options' */
    float range, fade, angle_scale;
    clv_tone tone;
    uint32_t subsamples; /* of each luxel: 4 or 16, or 0 where its centre is its only sample */
    float footprint;     /* the side of the square that those cover, in luxels */
    bool adds_minimum;
    clv_switches switches; /* left to clv_list_switches */

    bool has_dirt;
    clv_dirt dirt, minlight_dirt, bounce_dirt;
    float dirt_depth;
    clv_vec3 dirt_rays[CLV_DIRT_RAYS]; /* about a normal that is Z */

    clv_light_quality quality; /* the options', or else that of _emissivequality */
    float copy_spacing;        /* of the lamps that _surface makes */
    float speck_spacing;       /* of the specks of an area light */
    bool shines_from_middles;  /* and not from specks at that spacing */

    float widest_fork; /* the angle, in radians, within which lamps in a tree may be taken for one */

    uint32_t bounces;
    float bounce_scale, bounce_colour;
    float texture_gamma, texture_scale; /* a texel reflects scale * colour ^ gamma */
    bool bounce_styled;
} clv_light_settings;

/* What brushes' keys ask of the surface lights on their faces. */
typedef struct {
    float atten, minlight_scale; /* the world's, which are 1 by default, unless the brushes set them */
    clv_vec3 colour;             /* as fractions of 1 */
    uint32_t style;              /* that of _surflight_targetname, or else _surflight_style */
    bool rescales;
    bool sets_atten, sets_minlight_scale, sets_colour, sets_style, sets_rescale;
} clv_glow;

/* What a brush entity takes of the light at one point: _autominlight. */
typedef enum {
    CLV_AUTO_MEAN,       /* none; its hidden faces get the mean of the others */
    CLV_AUTO_NONE,       /* none, and its hidden faces stay dark */
    CLV_AUTO_HIDDEN,     /* its hidden faces get it */
    CLV_AUTO_EVERYWHERE, /* it is the minimum of every face */
} clv_auto_minimum;

enum { CLV_MINLIGHT_EXCLUSIONS = 10 }; /* there are this many keys */

/* How some faces take and cast light. */
typedef struct {
    clv_vec3 minlight;
    const char *without_minlight[CLV_MINLIGHT_EXCLUSIONS]; /* textures, "*" for all, or NULL */
    float maxlight, saturation;
    float smooth_convex, smooth_concave; /* cosines of the sharpest smoothed edges; above 1 for none */
    float smooth_between; /* takes the place of both between two textures, where it `parts_textures` */
    int32_t smooth_group, surface_group;
    uint32_t channels;
    float opacity;   /* below 1 it is glass, which tints light and does not stop it */
    clv_vec3 filter; /* what glass lets through, where it `has_filter` and so no colour of its texture's */
    uint32_t shadow_style; /* that gets the steady light which it keeps from other models, or 0 */
    clv_auto_minimum auto_minimum;
    clv_glow glow;
    bool may_smooth, parts_textures, is_mottled, has_filter;
    bool shades_all, shades_self, shades_world;
    bool ignores_light, ignores_dirt, two_sided, bounces;
} clv_face_rules;

/* The dirt for a source whose key `names` can switch it on (1) or off (-1). */
clv_dirt clv_dirt_for(const clv_light_settings *settings, const clv_entity *entity, const char *names);

/* With the context's options. False when memory runs out. */
bool clv_light_settings_read(clv_arena *arena, const clv_light_rules *game, const clv_entity *world,
                             clv_context *context, clv_light_settings *settings);

/* Sets both limits of smoothing to one angle, or none for 0. */
void clv_smooth_within(clv_face_rules *rules, float degrees);

/* A game's texture_rules for the glass of a mesh. */
bool clv_glass_rules(const clv_level *level, const clv_light_settings *settings, const clv_material *material,
                     clv_face_rules *rules);

clv_face_rules clv_world_rules(const clv_light_settings *settings);
clv_face_rules clv_model_rules(const clv_light_settings *settings, const clv_face_rules *world,
                               const clv_entity *entity);
clv_face_rules clv_group_rules(const clv_light_settings *settings, const clv_face_rules *model,
                               const clv_entity *group);

#endif
