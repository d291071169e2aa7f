/* From a level that is ready to be lit to a lightmap for each face. */
#ifndef CLV_BAKE_BAKE_H
#define CLV_BAKE_BAKE_H

#include "light/rays/casters.h"
#include "light/sources/sources.h"
#include "simd/dispatch.h"

/* Faces are lit in runs that share a shadow cache. The runs are the same on any number
 * of threads, and so are the results. */
enum { CLV_FACE_RUN = 32 };

typedef struct {
    const clv_level *level;
    clv_context *context;
    clv_light_settings settings;
    clv_lit_faces lit_faces;
    clv_sources sources;
    clv_casters casters;
    const clv_vec3 *albedos; /* of each texture, where light bounces */
    const bool *reused_runs; /* for each run, whether an earlier compile lit it; NULL for none */
    uint32_t reused;         /* the faces in those runs */
} clv_lighting;

/* A lamp whose reach misses this has no effect on the face. */
static inline clv_bounds clv_lamp_search_bounds(const clv_lit_face *lit) {
    enum { SMALLEST_STEP = 16 }; /* units */
    return clv_bounds_padded(lit->bounds,
                             2 * clv_min(clv_max(lit->luxel_size, SMALLEST_STEP), CLV_FARTHEST_HOST));
}

typedef struct {
    uint32_t luxels, style_count;
    uint8_t styles[CLV_FACE_STYLES];
    uint8_t *rgb;        /* one style after another */
    bool buried;         /* no part of the face is in the open */
    clv_indices dropped; /* the entities whose styles found no room */
} clv_baked_lightmap;

/* The grey lump has each luxel's brightest channel. */
static inline uint8_t clv_grey(const uint8_t rgb[3]) {
    const uint8_t most = rgb[0] > rgb[1] ? rgb[0] : rgb[1];
    return most > rgb[2] ? most : rgb[2];
}

/* Fills in a zeroed lightmap for each face. Check the arena's `exhausted`. */
CLV_WIDE_DECLARE(void, clv_bake_level, clv_arena *arena, clv_lighting *job, clv_baked_lightmap *lightmaps);

#endif
