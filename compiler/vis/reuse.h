/* Keeps a PVS for the next compile. It depends on the portals alone. */
#ifndef CLV_VIS_REUSE_H
#define CLV_VIS_REUSE_H

#include "level/pvs.h"
#include "support/cache_entry.h"

#include <cleave/compile.h>

/* All zero is empty. */
typedef struct {
    clv_cache_entry entry;
    clv_pvs_matrix pvs;
} clv_kept_pvs;

/* Whether `kept` is for these portals, at this quality. */
bool clv_kept_pvs_fits(const clv_kept_pvs *kept, const clv_portal_graph *graph, clv_vis_quality quality);

/* Keeps nothing where memory runs out. */
void clv_keep_pvs(clv_kept_pvs *kept, const clv_portal_graph *graph, clv_vis_quality quality,
                  const clv_pvs_matrix *pvs);

#endif
