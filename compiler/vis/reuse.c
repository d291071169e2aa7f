#include "vis/reuse.h"

static clv_cache_entry pvs_key(const clv_portal_graph *graph, clv_vis_quality quality) {
    clv_cache_entry entry = {0};
    const uint32_t clusters = clv_cluster_count(graph);
    CLV_KEY_ADD_VALUE(&entry, quality);
    CLV_KEY_ADD_VALUE(&entry, clusters);
    CLV_KEY_ADD_ARRAY(&entry, graph->portals);
    CLV_KEY_ADD_ARRAY(&entry, graph->points);
    return entry;
}

bool clv_kept_pvs_fits(const clv_kept_pvs *kept, const clv_portal_graph *graph, clv_vis_quality quality) {
    if (!kept->entry.key.count) return false;
    clv_cache_entry wanted = pvs_key(graph, quality);
    const bool same = clv_same_key(&kept->entry, &wanted);
    clv_cache_entry_clear(&wanted);
    return same;
}

void clv_keep_pvs(clv_kept_pvs *kept, const clv_portal_graph *graph, clv_vis_quality quality,
                  const clv_pvs_matrix *pvs) {
    clv_cache_entry_clear(&kept->entry);
    *kept = (clv_kept_pvs){pvs_key(graph, quality), *pvs};
    kept->pvs.rows =
        clv_duplicate(&kept->entry.arena, pvs->rows, (size_t)pvs->clusters * pvs->words * sizeof *pvs->rows);
    if (kept->entry.arena.exhausted) clv_cache_entry_clear(&kept->entry);
}
