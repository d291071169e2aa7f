/* From a model's units and axes to a map's. */
#ifndef CLV_IMPORT_AXES_H
#define CLV_IMPORT_AXES_H

#include "source/import/soup.h"

typedef struct {
    double scale;   /* map units in one of the model's; 0 to find out */
    clv_up_axis up; /* or CLV_UP_AUTO */
    clv_vec shift;  /* the model's point that becomes the origin */
} clv_mesh_axes;

/* Fills in what the frame leaves open, from the format or else by a guess, which it reports. */
void clv_settle_axes(const clv_soup *soup, clv_context *context, clv_mesh_axes *frame);

/* Turns Y up to Z up, if need be. */
static inline clv_vec clv_upright(const clv_mesh_axes *frame, clv_vec v) {
    return frame->up == CLV_UP_Y ? clv_xyz(v.x, -v.z, v.y) : v;
}

static inline clv_vec clv_to_map(const clv_mesh_axes *frame, clv_vec point) {
    return clv_scale(clv_upright(frame, clv_sub(point, frame->shift)), frame->scale);
}

/* Moves all that the soup holds into the map's coordinates. Fails where it is then too large. */
bool clv_apply_axes(const clv_mesh_axes *frame, clv_context *context, clv_soup *soup);

#endif
