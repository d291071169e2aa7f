#include "tree/csg/facet.h"

clv_tier clv_first_tier(const clv_facet *facets, uint32_t count) {
    uint32_t tier = CLV_TIER_BURIED;
    for (uint32_t i = 0; i < count; i++)
        if (facets[i].tier < tier) tier = facets[i].tier;
    return (clv_tier)tier;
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
