/* What one compile leaves for the next. Each part is kept with an exact copy of all that it was made
 * from, so that what is reused is what would have been made. */
#ifndef CLV_PIPELINE_CACHE_H
#define CLV_PIPELINE_CACHE_H

#include "pipeline/model_build.h"
#include "vis/flow/solve.h"

/* A part of the cache: its memory, and the inputs that it is for. With no key it is empty. */
typedef struct {
    clv_arena arena;
    clv_bytes key;
} clv_cache_entry;

typedef struct clv_kept_light clv_kept_light;

struct clv_cache {
    clv_cache_entry geometry;
    clv_level tables;
    clv_fill fills[CLV_HULLS];

    clv_cache_entry visibility;
    clv_pvs_matrix pvs;

    clv_cache_entry lighting;
    const clv_kept_light *light; /* see light/reuse.h */
};

/* These add to an entry's key. A level goes in without its entities and its elements' lines. */
#define CLV_KEY_ADD_VALUE(entry, value)                                                                      \
    clv_bytes_append(&(entry)->arena, &(entry)->key, &(value), sizeof(value))
#define CLV_KEY_ADD_ARRAY(entry, array)                                                                      \
    (CLV_KEY_ADD_VALUE(entry, (array).count),                                                                \
     clv_bytes_append(&(entry)->arena, &(entry)->key, (array).at, (array).count * sizeof *(array).at))
void clv_key_add_level(clv_cache_entry *entry, const clv_level *level);

bool clv_same_key(const clv_cache_entry *kept, const clv_cache_entry *wanted);
void clv_cache_entry_clear(clv_cache_entry *entry);

/* Whether a scene's trees can be kept at all. If so, the world's hulls must keep their fills. */
bool clv_cache_takes_scene(const clv_compile_options *options, const clv_scene *scene);

/* Fills in an empty level's trees, faces, portals and collision, where the brushes are those of the
 * last compile and the entities occupy the same regions. Check the level's arena. */
bool clv_cache_recall_geometry(const clv_compile_options *options, const clv_scene *scene, clv_level *level);

/* Takes over the world's fills. `hulls` has hull 0 of each model, then hull 1, then hull 2. Where
 * memory runs out, or the map is not sealed, nothing is kept. */
void clv_cache_keep_geometry(const clv_compile_options *options, const clv_scene *scene,
                             clv_model_build *hulls, const clv_level *level);

/* The same for sight, which depends on the portals alone. What is recalled stays the cache's. */
bool clv_cache_recall_pvs(const clv_compile_options *options, const clv_portal_graph *graph,
                          clv_pvs_matrix *pvs);
void clv_cache_keep_pvs(const clv_compile_options *options, const clv_portal_graph *graph,
                        const clv_pvs_matrix *pvs);

#endif
