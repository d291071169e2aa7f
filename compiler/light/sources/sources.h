/* What gives light: lamps at points, and suns that shine in through the sky. */
#ifndef CLV_SOURCES_SOURCES_H
#define CLV_SOURCES_SOURCES_H

#include "geometry/box_index.h"
#include "light/setup/lit_faces.h"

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

/* In the order of the `delay` key. */
typedef enum {
    CLV_LINEAR,
    CLV_INVERSE,
    CLV_INVERSE_SQUARE,
    CLV_CONSTANT,
    CLV_LOCAL_MINIMUM,
    CLV_SOFT_SQUARE
} clv_falloff;

/* The distance at which the inverse falloffs give a lamp's own strength. */
#define CLV_FALLOFF_UNIT 128.0f

typedef struct {
    clv_vec3 position;
    float reach;
    clv_falloff falloff;
    float fade; /* multiplies distances */
    bool is_spot;
    clv_vec3 aim;
    float outer, inner; /* cosines: a spot fades in from one to the other */
    clv_emission emission;
} clv_lamp;

/* Of all that it reaches. */
static inline clv_bounds clv_lamp_bounds(const clv_lamp *lamp) {
    const clv_vec position = clv_widen(lamp->position);
    return clv_bounds_padded((clv_bounds){position, position}, lamp->reach);
}

/* Its strength is shared among its directions, which point at the sky. */
typedef struct {
    clv_range directions;
    clv_emission emission;
} clv_sun;

typedef struct {
    CLV_ARRAY(clv_lamp) lamps;
    clv_box_index lamp_index; /* of all that each reaches */
    CLV_ARRAY(clv_sun) suns;
    CLV_ARRAY(clv_vec3) directions;
    bool wants_dirt;
} clv_sources;

/* Fails, with the context's error, where the entities make too many or memory runs out. */
bool clv_sources_read(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_settings *settings,
                      clv_context *context, clv_sources *sources);

#endif
