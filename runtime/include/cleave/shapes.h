/* Bounding volumes, planes and polygons. Nothing here allocates, but for making a convex hull.
 *
 * A volume is invalid where a value is not finite, a size is negative or its axes are not
 * perpendicular unit vectors. An invalid one overlaps nothing, and nothing hits it. */
#ifndef CLEAVE_SHAPES_H
#define CLEAVE_SHAPES_H

#include <cleave/collide.h>

CLV_BEGIN_API

typedef struct {
    clv_vec3 centre;
    float radius;
} clv_sphere;

typedef struct {
    clv_vec3 centre, axes[3];
    clv_vec3 half; /* of its size along each axis */
} clv_oriented_box;

/* All that is within `radius` of the segment between its ends. */
typedef struct {
    clv_vec3 ends[2];
    float radius;
} clv_capsule;

typedef struct clv_convex_hull clv_convex_hull;

/* The least convex solid that holds the points. A query's time grows with its corners, of which a few dozen
 * suit most things. Returns NULL where a point is not finite, or all lie in one plane. */
clv_convex_hull *clv_convex_hull_create(const clv_vec3 *points, uint32_t count, clv_error *error);
void clv_convex_hull_free(clv_convex_hull *hull);

/* Writes up to `capacity` of its corners, and returns how many it has. */
size_t clv_convex_hull_corners(const clv_convex_hull *hull, clv_vec3 *corners, size_t capacity);

typedef struct {
    const clv_convex_hull *hull;
    clv_pose pose;
} clv_posed_hull;

enum { CLV_DOP_SLABS = 13 };

/* The least and the greatest dot product with each of: the 3 axes; the 4 space diagonals (1 1 1),
 * (1 1 -1), (1 -1 1), (1 -1 -1); and the 6 face diagonals (1 1 0), (1 -1 0), (1 0 1), (1 0 -1),
 * (0 1 1), (0 1 -1). A 14-DOP ignores the face diagonals, and an 18-DOP the space diagonals. */
typedef struct {
    float min[CLV_DOP_SLABS], max[CLV_DOP_SLABS];
} clv_dop;

typedef enum {
    CLV_NO_VOLUME,
    CLV_SPHERE,
    CLV_AABB,
    CLV_ORIENTED_BOX,
    CLV_DOP14,
    CLV_DOP18,
    CLV_DOP26,
    CLV_CAPSULE,
    CLV_CONVEX_HULL,
} clv_volume_kind;

struct clv_volume {
    clv_volume_kind kind;
    union {
        clv_sphere sphere;
        clv_box box;
        clv_oriented_box oriented;
        clv_dop dop;
        clv_capsule capsule;
        clv_posed_hull convex;
    };
};

/* The largest upright capsule in the middle of a box. */
clv_volume clv_capsule_in_box(clv_box box);

/* A box at a pose, as an oriented box. */
clv_volume clv_turned_box(clv_box box, const clv_pose *pose);

/* A volume that holds all the points: the smallest of its kind, but for the oriented box, which is
 * a close fit and never larger than the AABB, and the capsule, which lies along that box. With no points,
 * one that is not finite, or for a convex hull, its kind is CLV_NO_VOLUME. */
clv_volume clv_volume_fit(clv_volume_kind kind, const clv_vec3 *points, uint32_t count);

/* The oriented box around a mesh's own bounds under an affine matrix, given column by column. It is
 * exact unless the matrix shears. */
clv_volume clv_volume_of_bounds(clv_box bounds, const float matrix[16]);

clv_box clv_volume_bounds(const clv_volume *volume);

/* Exact for every pair of kinds. The way out is for `a`. Merely touching is not overlapping. */
clv_overlap clv_volume_overlap(const clv_volume *a, const clv_volume *b);

/* The same for two boxes seen from above, by 4 axes. Of each box's axes, the most upright is ignored. */
clv_overlap clv_footprint_overlap(const clv_oriented_box *a, const clv_oriented_box *b);

/* These two hits are exact: `end` is not short of the surface. */
clv_hit clv_volume_ray(const clv_volume *volume, clv_vec3 from, clv_vec3 to);

/* When two moving volumes first touch. The normal faces `a`, and `end` is how far `a` has moved. */
clv_hit clv_volume_impact(const clv_volume *a, clv_vec3 a_motion, const clv_volume *b, clv_vec3 b_motion);

/* ---- planes and polygons ---- */

/* The front is where dot(normal, point) > dist. The normal is a unit vector. */
typedef struct {
    clv_vec3 normal;
    float dist;
} clv_plane3;

/* Flat and convex, and anticlockwise seen from the front. */
typedef struct {
    const clv_vec3 *points;
    uint32_t count;
} clv_polygon;

typedef enum { CLV_ON_PLANE, CLV_IN_FRONT, CLV_BEHIND, CLV_SPANNING } clv_plane_side;

/* A point within `tolerance` of the plane is on it, and so is one that is not a number. */
clv_plane_side clv_classify_point(clv_plane3 plane, clv_vec3 point, float tolerance);
clv_plane_side clv_classify_polygon(clv_plane3 plane, clv_polygon polygon, float tolerance);

/* The normal is zero where the polygon has no area. */
clv_plane3 clv_polygon_plane(clv_polygon polygon);

typedef struct {
    clv_polygon front, back; /* an absent part has no points */
} clv_polygon_parts;

/* Writes the parts to `front` and `back`, which each have room for one point more than the polygon.
 * A polygon on the plane goes to the side that it faces. One that crosses the plane more than
 * twice is not convex, and gives no parts. */
clv_polygon_parts clv_polygon_split(clv_polygon polygon, clv_plane3 plane, float tolerance, clv_vec3 *front,
                                    clv_vec3 *back);

/* Whether they could all bound one convex space: they all face into it, or all out of it. */
bool clv_polygons_convex(const clv_polygon *polygons, uint32_t count, float tolerance);

CLV_END_API

#endif
