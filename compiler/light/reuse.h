/* Keeps a bake for the next compile. Where an edit changes only lamps, the faces that those neither reached
 * nor reach keep their direct light, and bounced light takes the ways that are already traced. */
#ifndef CLV_LIGHT_REUSE_H
#define CLV_LIGHT_REUSE_H

#include "light/bake/bake.h"
#include "light/kept_light.h"

/* Fills in job->edit, and returns an entry for clv_keep_bake. In both, `kept` may be NULL. */
clv_cache_entry clv_recall_bake(clv_arena *arena, const clv_kept_light *kept, clv_lighting *job);

/* Takes over the entry and the bake, to keep them or to free them. */
void clv_keep_bake(clv_arena *arena, clv_kept_light *kept, clv_cache_entry *entry, const clv_lighting *job,
                   clv_bake *bake);

#endif
