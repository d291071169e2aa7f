/* What the view and the renderer agree on about the things that a game hands to both. */
#ifndef CLV_VIEW_PROPS_H
#define CLV_VIEW_PROPS_H

#include "geometry/vec.h"

#include <cleave/view.h>

/* A script may move a draw surface's vertices, which the runtime cannot know. It is culled as if by this far.
 */
enum { CLV_DEFORM_REACH = 32 };

static inline bool clv_prop_has_place(const clv_prop *prop) {
    return clv_is_finite(prop->offset) && clv_is_finite(prop->angles);
}

static inline bool clv_light_shines(const clv_moving_light *light) {
    return light->radius > 0 && clv_is_finite(light->origin) && clv_is_finite(light->colour);
}

#endif
