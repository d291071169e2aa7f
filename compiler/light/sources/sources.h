/* What gives light: lamps at points, and suns that shine in through the sky. */
#ifndef CLV_SOURCES_SOURCES_H
#define CLV_SOURCES_SOURCES_H

#include "geometry/box_index.h"
#include "light/setup/lit_faces.h"
#include "light/setup/pictures.h"

/* What a source does to the light that is there. */
typedef enum { CLV_ADDS, CLV_RAISES_TO, CLV_SUBTRACTS } clv_effect;

/* What lamps and suns have in common. */
typedef struct {
    float strength; /* above 0 */
    clv_vec3 colour;
    clv_effect effect;
    uint32_t style;
    float angle_scale, bounce_scale;
    clv_dirt dirt;
    uint32_t channels, shadow_channels;
    uint32_t entity;
} clv_emission;

typedef CLV_ARRAY(clv_emission) clv_emissions;

/* In the order of the `delay` key, which lacks the last. */
typedef enum {
    CLV_LINEAR,
    CLV_INVERSE,
    CLV_INVERSE_SQUARE,
    CLV_CONSTANT,
    CLV_LOCAL_MINIMUM,
    CLV_SOFT_SQUARE,
    CLV_AREA /* a speck of an area light: its strength over the square of the distance */
} clv_falloff;

/* The distance at which the inverse falloffs give a lamp's own strength. */
#define CLV_FALLOFF_UNIT 128.0f

/* What few lamps have. It has no padding and no pointer, so that it can be hashed. */
typedef struct {
    uint32_t bleeds;         /* it lights faces from behind too */
    float dirt_off, dirt_on; /* its dirt fades in from one distance to the other, if that is greater */
    uint32_t slide;          /* the material that it projects, or CLV_NONE */
    /* A way from the lamp meets the slide at its dot products with `right` and `down` over that with
     * `ahead`, each from -1 to 1. */
    clv_vec3 ahead, right, down;
} clv_lamp_extras;

/* What a speck of an area light has. Its `aim` is its face's normal. */
typedef struct {
    float added, nearest; /* a distance is lengthened by one, faded, and then raised to the other */
    float lean;           /* as an angle scale, for the angle at which light leaves; 0 for most other lamps */
    float minimum;        /* of its own face */
} clv_area_shine;

/* What a lamp has that stands for two others (lamp_trees.h). They light points that are nearer than `near`,
 * it lights those beyond `far`, and between the two they share. Its reach holds theirs. */
typedef struct {
    uint32_t branches; /* the first, which the other follows; 0 for none */
    float radius;      /* that holds every lamp under it */
    float near, far;
} clv_fork;

typedef struct {
    clv_vec3 position;
    float reach;
    clv_falloff falloff;
    float fade; /* multiplies distances */
    bool is_spot;
    clv_vec3 aim;
    float outer, inner; /* cosines: a spot fades in from one to the other */
    uint32_t extras;    /* counted from 1 in the sources' list; 0 for none */
    clv_emission emission;
    clv_vec3 shadow_origin; /* its position, or for a fork that of a lamp under it, which is in the open */
    clv_fork fork;
    clv_area_shine area;
} clv_lamp;

/* Of all that it reaches. */
static inline clv_bounds clv_lamp_bounds(const clv_lamp *lamp) {
    const clv_vec position = clv_widen(lamp->position);
    return clv_bounds_padded((clv_bounds){position, position}, lamp->reach);
}

/* Its strength is shared among its directions, which point at the sky. */
typedef struct {
    clv_range directions;
    uint32_t sky; /* the one material that it shines through, or CLV_NONE for any */
    clv_emission emission;
} clv_sun;

typedef struct {
    /* First the roots: lamps on their own, and the top forks of trees. Then the branches. A change to any
     * one changes light only within its own clv_lamp_bounds. */
    CLV_ARRAY(clv_lamp) lamps;
    uint32_t root_count, given_count; /* the second leaves out forks */
    clv_box_index lamp_index;         /* of all that each root reaches */
    CLV_ARRAY(clv_lamp_extras) extras;
    CLV_ARRAY(clv_sun) suns;
    CLV_ARRAY(clv_vec3) directions;
    clv_emissions *glows;  /* for each face, what it gives itself as an area light; NULL for none */
    clv_vec3 *auto_points; /* for each model, where its _autominlight is measured */
    bool wants_dirt;
} clv_sources;

/* A face that is an area light does not also bounce light. */
static inline bool clv_is_glowing(const clv_sources *sources, uint32_t face) {
    return sources->glows && sources->glows[face].count;
}

/* Fails, with the context's error, where the entities make too many or memory runs out. */
bool clv_sources_read(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_settings *settings,
                      const clv_light_pictures *pictures, clv_context *context, clv_sources *sources);

#endif
