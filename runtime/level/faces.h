/* How a texture and a lightmap lie on a face. */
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

/* The lightmap samples that cover a face: the first one on each axis, and how many. */
typedef struct {
    double first[2], size[2];
} clv_lightmap_extents;

clv_lightmap_extents clv_face_lightmap_extents(const clv_level *level, uint32_t face);

/* False for a lightmap larger than any engine takes. */
static inline bool clv_lightmap_extents_fit(const clv_lightmap_extents *grid) {
    enum { LARGEST = 256 };
    return grid->size[0] <= LARGEST && grid->size[1] <= LARGEST;
}

#endif
