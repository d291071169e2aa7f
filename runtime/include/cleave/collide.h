/* Rays, swept shapes and overlaps, on a level.
 *
 * They allocate nothing and write nothing shared, so any thread may call them. */
#ifndef CLEAVE_COLLIDE_H
#define CLEAVE_COLLIDE_H

#include <cleave/view.h>

CLV_BEGIN_API

/* Where something is. All zero leaves it as it was built. */
typedef struct {
    clv_vec3 origin;
    clv_vec3 angles; /* degrees, applied in turn: z rolls about X, x pitches down, y yaws anticlockwise */
} clv_pose;

/* From a posed thing's own coordinates to the world's, and back. */
clv_vec3 clv_pose_point(const clv_pose *pose, clv_vec3 local);
clv_vec3 clv_pose_local(const clv_pose *pose, clv_vec3 point);

/* The same as a matrix, column by column. */
void clv_pose_matrix(const clv_pose *pose, float matrix[16]);

/* A body in a clv_world (world.h). 0 is none, and a removed body's handle never names another. */
typedef uint64_t clv_body;

/* Which of a world's bodies a query sees. All zero sees all, and queries on a bare level ignore it. */
typedef struct {
    uint32_t layers; /* only bodies in one of these; 0 for any */
    clv_body asker;  /* only those that could be in a pair with this one */
    bool (*accept)(void *context, clv_body body);
    void *context;
} clv_filter;

typedef struct clv_volume clv_volume; /* in shapes.h */

typedef struct {
    clv_vec3 from, to;
    clv_box box;    /* about the moving point; all zero for a ray */
    uint32_t mask;  /* the contents that stop it, such as CLV_BLOCKS_PLAYER */
    uint32_t model; /* 0 for the world, or a brush model */
    clv_pose pose;  /* of that model */
    float radius;   /* above 0, a sphere about the moving point takes the box's place */
    clv_filter filter;
    /* Unless NULL, this takes the place of both: a capsule, a turned box, a convex hull or any other volume,
     * with the moving point for the origin of its coordinates. */
    const clv_volume *volume;
} clv_sweep;

/* Indices are CLV_NONE where they do not apply. */
typedef struct {
    float fraction;    /* of the way that was free; 1 where nothing was hit */
    clv_vec3 end;      /* 1/32 unit short of the surface, so that the next sweep can start there */
    clv_vec3 point;    /* where they touch, on the surface; `end` where they do not */
    clv_vec3 normal;   /* out of the surface; zero where nothing was hit, or the start was solid */
    uint32_t contents; /* of what was hit */
    uint32_t face;     /* for a ray, the one at `point`; else one of the same plane and texture */
    uint32_t texture;
    uint32_t entity;      /* 0 for the world */
    uint32_t element;     /* the brush or mesh of the source */
    uint32_t source_line; /* of that element; 0 where unknown */
    uint32_t triangle;    /* of a mesh body */
    bool start_solid;     /* it overlapped something at `from`, and has not moved */
    bool all_solid;       /* and it would overlap something all the way to `to` */
    clv_body body;
} clv_hit;

/* Sweeps a ray, a box, a sphere or a volume. Exact at edges and corners, at any size. Merely touching is not
 * overlapping, and a level's loose triangles stop it from both sides. With a value that is not
 * finite, an inverted box, an invalid volume or an unknown model, it hits nothing and ends at `from`.
 *
 * Another compiler's Quake or Half-Life file keeps its clip brushes only in its clip hulls, so there they
 * stop only boxes of those hulls' sizes, such as the player's, in models that are not turned.
 *
 * In Quake 2 and 3 the outside stops nothing, and boxes go where they go in the game: by the file's own
 * bevels, and against coarse facets of a patch. In Quake 3 a box's hit has a texture and no face. */
clv_hit clv_sweep_box(const clv_level *level, const clv_sweep *sweep);

/* The same, but it goes on through what it meets. There is a hit for each brush and loose triangle on its
 * way, as if that were alone: first those that it starts in, then the rest from near to far. A start outside
 * the level is one more, and so is the first wall that only a clip hull has.
 *
 * Writes the first `capacity` of them, and returns how many there are in all. */
size_t clv_level_sweep_all(const clv_level *level, const clv_sweep *sweep, clv_hit *hits, size_t capacity);

/* Shorthands, for the world. */
clv_hit clv_sweep_sphere(const clv_level *level, clv_vec3 from, clv_vec3 to, float radius, uint32_t mask);
clv_hit clv_cast_ray(const clv_level *level, clv_vec3 from, clv_vec3 to, uint32_t mask);

typedef struct {
    bool overlaps;
    clv_vec3 direction; /* the shortest way out is `depth` along this; zero where none was found */
    float depth;
} clv_overlap;

/* Whether the sweep's shape overlaps anything at `from`, and its way out of everything at once.
 * `to` is not read. The search ends 4096 units away. The way is the shortest among flat surfaces, and
 * nearly so where one of several is round. */
clv_overlap clv_level_overlap(const clv_level *level, const clv_sweep *place);

/* The sight line through a point of the picture, from (0, 0) at top left to (1, 1) at bottom right. */
clv_sweep clv_camera_ray(const clv_camera *camera, float x, float y, float length);

CLV_END_API

#endif
