/* The light at a point, from the lightmap below it. */
#ifndef CLV_VIEW_FLOOR_LIGHT_H
#define CLV_VIEW_FLOOR_LIGHT_H

#include "geometry/vec.h"

#include <cleave/view.h>

/* Light that is being added up. */
typedef struct {
    clv_vec colour;
    clv_vec
        toward; /* the sum of each part's direction, times its share that is directed and its brightness */
    clv_vec directed; /* from a grid that keeps this apart; the colour is then the ambient light alone */
} clv_light_sum;

static inline double clv_brightness(clv_vec colour) {
    return colour.x + colour.y + colour.z;
}

/* Adds one style's colour. `atmosphere` may be NULL. */
static inline void clv_add_light(clv_light_sum *sum, clv_vec colour, clv_vec toward, uint8_t style,
                                 const clv_atmosphere *atmosphere) {
    colour = clv_scale(colour, atmosphere ? clv_max(atmosphere->styles[style], 0) : 1);
    sum->colour = clv_add(sum->colour, colour);
    sum->toward = clv_along(sum->toward, toward, clv_brightness(colour));
}

/* The share of light that counts as directed where the level does not say. */
#define CLV_USUAL_DIRECTED_SHARE 0.5

/* Adds to an empty sum. False where no floor is below. */
bool clv_add_floor_light(const clv_level *level, clv_vec3 point, const clv_atmosphere *atmosphere,
                         clv_light_sum *sum);

#endif
