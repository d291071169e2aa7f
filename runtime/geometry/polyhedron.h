/* A convex solid with a polygon for each side: the shape of a brush. */
#ifndef CLV_GEOMETRY_POLYHEDRON_H
#define CLV_GEOMETRY_POLYHEDRON_H

#include "base/array.h"
#include "geometry/cell.h"

typedef CLV_ARRAY(clv_plane) clv_planes;

typedef struct {
    clv_cell cell;                   /* its planes are those given, in order */
    const clv_winding *const *sides; /* one for each plane; NULL where the plane adds no surface */
} clv_polyhedron;

typedef enum { CLV_SHAPE_SOUND, CLV_SHAPE_HOLLOW, CLV_SHAPE_UNBOUNDED } clv_shape_verdict;

/* The solid behind all the planes, which must outlive it. An exhausted arena makes it hollow. */
clv_shape_verdict clv_polyhedron_build(clv_arena *arena, clv_arena *scratch, const clv_plane *planes,
                                       uint32_t count, clv_polyhedron *solid);

/* Appends the planes of the solid's sides, then its bevels: the planes that touch it along a
 * corner or an edge and that a box's face or edge can rest on. Pushing all of them out by a box's
 * reach gives exactly the places where the box overlaps the solid. */
bool clv_polyhedron_bevelled(clv_arena *arena, const clv_polyhedron *solid, clv_planes *planes);

/* The same with no bevels but the sides of its bounds. */
bool clv_polyhedron_boxed(clv_arena *arena, const clv_polyhedron *solid, clv_planes *planes);

#endif
