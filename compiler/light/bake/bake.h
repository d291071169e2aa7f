/* From a level that is ready to be lit to a lightmap for each face. */
#ifndef CLV_BAKE_BAKE_H
#define CLV_BAKE_BAKE_H

#include "light/rays/casters.h"
#include "light/setup/rules.h"
#include "light/sources/sources.h"
#include "simd/dispatch.h"

/* Faces are lit in runs that share a shadow cache. The runs are the same on any number
 * of threads, and so are the results. */
enum { CLV_FACE_RUN = 32 };

static inline uint32_t clv_run_count(uint32_t faces) {
    return (faces + CLV_FACE_RUN - 1) / CLV_FACE_RUN;
}

typedef struct clv_bake clv_bake;

/* How a level differs from that of an earlier bake, where only lamps have changed. Else it is all zero. */
typedef struct {
    const clv_bake *earlier;
    CLV_ARRAY(clv_lamp) lamps; /* as they were, and as they are */
    bool *stale_runs;          /* for each run, whether those can reach it */
} clv_edit;

typedef struct {
    const clv_level *level;
    clv_context *context;
    clv_light_settings settings;
    clv_lit_faces lit_faces;
    clv_sources sources;
    clv_casters casters;
    clv_light_pictures pictures;
    const clv_vec3 *albedos; /* of each texture, where light bounces */
    clv_edit edit;
    uint32_t reused;             /* the faces whose direct light an earlier compile gave */
    struct clv_baked_grid *grid; /* to be filled in; NULL where none is wanted */
} clv_lighting;

/* A draft is exact but for its bounced light, which is an earlier bake's or none. */
static inline bool clv_is_draft(const clv_lighting *job) {
    return job->settings.bounces && job->context->options->flags & CLV_DRAFT_LIGHT;
}

/* How much of a face's light the map's keys ask to have bounced. */
static inline clv_vec3 clv_face_albedo(const clv_lighting *job, uint32_t face) {
    const clv_face_rules *rules = job->lit_faces.at[face].rules;
    const uint32_t texture = job->level->mappings.at[job->level->faces.at[face].mapping].material;
    const bool bounces = rules->bounces && rules->shades_all && !clv_is_glowing(&job->sources, face);
    return scaled(job->albedos[texture < job->level->materials.count ? texture : 0],
                  bounces ? job->settings.bounce_scale : 0);
}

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
    /* These two may be NULL. Each has an item for every three bytes of `rgb`. */
    clv_vec3 *colours; /* for HDR: `rgb` before it is capped at 255 and rounded. Else the bytes are taken. */
    clv_vec3 *directions; /* toward the light, in the world, of any length. Else, or for zero, the normal. */
} clv_baked_lightmap;

static inline bool clv_wants_hdr(const clv_light_options *options) {
    return options->hdr || options->storage & CLV_STORE_HDR_LIT;
}

static inline bool clv_wants_directions(const clv_light_options *options) {
    return options->directions || options->storage & CLV_STORE_LUX;
}

/* The others show what a surface is like, whatever the lamps. */
static inline bool clv_view_shows_light(clv_light_view view) {
    return view == CLV_VIEW_LIGHT || view == CLV_VIEW_BOUNCE || view == CLV_VIEW_EMITTERS;
}

/* It may point into the arenas of the earlier bake that it does not replace. */
struct clv_bake {
    clv_arena shape_arena;  /* what geometry alone decides, which adds to the earlier bake's */
    clv_arena direct_arena; /* direct light and the lightmaps */
    clv_arena bounce_arena; /* empty for a draft */
    clv_baked_lightmap *lightmaps;
    const struct clv_bounce_work *work; /* which only the same kernels can read */
};

/* Fills in a zeroed bake. False where the arena is exhausted, or else the compile was stopped. */
CLV_WIDE_DECLARE(bool, clv_bake_level, clv_arena *arena, clv_lighting *job, clv_bake *bake);

#endif
