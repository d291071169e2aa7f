/* Polygons that overlap in one plane. */
#ifndef CLV_MESH_OVERLAPS_H
#define CLV_MESH_OVERLAPS_H

#include "scene/scene.h"
#include "source/mesh/fill_outlines.h"

/* Where two of a model's sheets lie in one plane and face one way, cuts the smaller out of the
 * larger, so that they do not flicker. */
bool clv_cut_overlaps(clv_arena *arena, clv_scene *scene, uint32_t model);

/* What of `polygon` lies within the outline of `other`, which faces along `normal`, or NULL. The rest
 * goes to `outside`, unless that is NULL. */
const clv_winding *clv_within_outline(clv_arena *arena, const clv_winding *polygon, const clv_winding *other,
                                      clv_vec normal, clv_windings *outside);

#endif
