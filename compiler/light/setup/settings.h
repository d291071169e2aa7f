/* What the keys of the worldspawn, of brush entities and of groups ask of the lighting. */
#ifndef CLV_SETUP_SETTINGS_H
#define CLV_SETUP_SETTINGS_H

#include "light/setup/key_values.h"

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

typedef struct {
    clv_entity keys; /* the worldspawn's, and then the options' */
    float range, gamma, fade, angle_scale;
    uint32_t supersample, soften;

    bool has_dirt;
    clv_dirt dirt, minlight_dirt, bounce_dirt;
    float dirt_depth;
    clv_vec3 dirt_rays[CLV_DIRT_RAYS]; /* about a normal that is Z */

    uint32_t bounces;
    float bounce_scale, bounce_colour;
    bool bounce_styled;
} clv_light_settings;

/* How some faces take and cast light. */
typedef struct {
    clv_vec3 minlight;
    const char *without_minlight[3]; /* textures, "*" for all, or NULL */
    float maxlight, saturation;
    float smooth_convex, smooth_concave; /* cosines of the sharpest smoothed edges; above 1 for none */
    int32_t smooth_group, surface_group;
    uint32_t channels;
    bool may_smooth;
    bool shades_all, shades_self, shades_world;
    bool ignores_light, ignores_dirt, two_sided, bounces;
} clv_face_rules;

/* The dirt for a source whose key `names` can switch it on (1) or off (-1). */
clv_dirt clv_dirt_for(const clv_light_settings *settings, const clv_entity *entity, const char *names);

/* With the context's options. False when memory runs out. */
bool clv_light_settings_read(clv_arena *arena, const clv_entity *world, clv_context *context,
                             clv_light_settings *settings);

clv_face_rules clv_world_rules(const clv_light_settings *settings);
clv_face_rules clv_model_rules(const clv_face_rules *world, const clv_entity *entity);
clv_face_rules clv_group_rules(const clv_face_rules *model, const clv_entity *group);

#endif
