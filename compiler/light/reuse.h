/* Keeps lightmaps for the next compile. Where an edit changes only lamps, and light does not bounce,
 * the faces that those lamps neither reached nor reach are not lit again. */
#ifndef CLV_LIGHT_REUSE_H
#define CLV_LIGHT_REUSE_H

#include "light/bake/bake.h"
#include "light/kept_light.h"

/* Fills in the lightmaps that still hold, and job->reused_runs. Returns an entry for clv_keep_lightmaps. In
 * both, `kept` may be NULL. */
clv_cache_entry clv_recall_lightmaps(clv_arena *arena, const clv_kept_light *kept, clv_lighting *job,
                                     clv_baked_lightmap *lightmaps);

/* Takes over the entry. The lightmaps may be moved into its memory. */
void clv_keep_lightmaps(clv_kept_light *kept, clv_cache_entry *entry, const clv_lighting *job,
                        clv_baked_lightmap *lightmaps, bool are_whole);

#endif
