/* How a texture lies on a face. faces.c also answers the public questions about faces. */
#ifndef CLV_LEVEL_FACES_H
#define CLV_LEVEL_FACES_H

#include "geometry/winding.h"
#include "level/level.h"

/* A texture coordinate, summed in double and rounded to float as engines do it. */
static inline float clv_texel(const float axis[4], clv_vec3 point) {
    return (float)(clv_dot(clv_xyz(axis[0], axis[1], axis[2]), clv_widen(point)) + axis[3]);
}

/* Whether two mappings put the texture in the same place on a polygon, to within `tolerance` texels at each
 * corner. Their numbers may still differ: by whole repeats, or along the polygon's normal. */
bool clv_mappings_align(const clv_mapping *a, const clv_mapping *b, const clv_texture *texture,
                        const clv_winding *polygon, double tolerance);

#endif
