/* The splitters other than the default. They score every plane against every facet, to be easy to trust. */
#ifndef CLV_BSP_SPLIT_RULES_H
#define CLV_BSP_SPLIT_RULES_H

#include "tree/csg/facet.h"

#include <cleave/algorithms.h>

/* `options` may be NULL. */
static inline bool clv_has_split_rule(const clv_split_options *options) {
    return options && (options->rule != CLV_SPLIT_DEFAULT || options->cost);
}

/* The index of the facet whose plane should split the node. There must be at least one. */
uint32_t clv_split_by_rule(const clv_split_options *options, clv_arena *scratch, const clv_plane *planes,
                           const clv_facet *facets, uint32_t count, const clv_bounds *node);

#endif
