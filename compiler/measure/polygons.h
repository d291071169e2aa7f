/* A level's faces and portals as windings, and the questions that checks ask of those. */
#ifndef CLV_MEASURE_POLYGONS_H
#define CLV_MEASURE_POLYGONS_H

#include "geometry/winding.h"
#include "level/level.h"

clv_plane clv_face_plane(const clv_level *level, const clv_face *face);

/* Without the corners that lie along its edges. NULL for a sliver. */
const clv_winding *clv_face_outline(clv_arena *arena, const clv_level *level, const clv_face *face);

const clv_winding *clv_portal_winding(clv_arena *arena, const clv_portal_graph *graph,
                                      const clv_portal *portal);

/* The plane through edge `i` that faces out of the polygon, moved out by CLV_VERIFY_SLACK. */
clv_plane clv_edge_plane(const clv_winding *polygon, uint32_t i, clv_vec normal);

/* To within CLV_VERIFY_SLACK. */
bool clv_polygon_holds(const clv_winding *polygon, const clv_plane *plane, clv_vec point);

/* Places to test: one near each corner, and for an `i` of polygon->count the centre. */
clv_vec clv_polygon_probe(const clv_winding *polygon, uint32_t i);

#endif
