/* What one compile leaves for the next: the geometry, which is kept here, and what the parser, vis and light
 * keep. */
#ifndef CLV_PIPELINE_CACHE_H
#define CLV_PIPELINE_CACHE_H

#include "light/kept_light.h"
#include "pipeline/model_build.h"
#include "source/map/text/kept_brushes.h"
#include "vis/reuse.h"

struct clv_cache {
    clv_kept_brushes brushes;

    clv_cache_entry geometry;
    clv_level arrays;              /* only its plain arrays are set */
    clv_fill fills[CLV_MAX_HULLS]; /* of the world */

    clv_kept_pvs pvs;
    clv_kept_light light;
};

/* NULL where the options have no cache. */
static inline clv_kept_pvs *clv_cached_pvs(const clv_compile_options *options) {
    return options->cache ? &options->cache->pvs : NULL;
}

static inline clv_kept_light *clv_cached_light(const clv_compile_options *options) {
    return options->cache ? &options->cache->light : NULL;
}

/* Whether a scene's trees can be kept at all. If so, the world's hulls must keep their fills. */
bool clv_cache_takes_scene(const clv_compile_options *options, const clv_scene *scene);

/* Fills in an empty level's trees, faces, portals and collision, where the brushes are those of the
 * last compile and the entities occupy the same regions. Else it leaves the level as it was. */
bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level);

/* Takes over the world's fills. `builds` has hull 0 of each model, then hull 1, and so on. Where
 * memory runs out, or the map is not sealed, nothing is kept. */
void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene,
                             clv_model_build *builds, const clv_level *level);

#endif
