#include "tree/csg/facet.h"

clv_split_priority clv_first_priority(const clv_facet *facets, uint32_t count) {
    uint32_t priority = CLV_PRIORITY_BURIED;
    for (uint32_t i = 0; i < count; i++)
        if (facets[i].priority < priority) priority = facets[i].priority;
    return (clv_split_priority)priority;
}

clv_facet clv_facet_reshaped(clv_facet facet, const clv_winding *winding) {
    const clv_bounds bounds = clv_winding_bounds(winding);
    for (uint32_t axis = 0; axis < 3; axis++) {
        facet.centre[axis] = (float)((bounds.min.at[axis] + bounds.max.at[axis]) / 2);
        facet.half[axis] = (float)((bounds.max.at[axis] - bounds.min.at[axis]) / 2);
    }
    facet.winding = winding;
    facet.area = (float)clv_winding_area(winding);
    return facet;
}
