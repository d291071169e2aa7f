/* Moving bodies beside a level: volumes, triangle meshes and the level's brush models.
 *
 * Queries and moves allocate nothing. Any threads may call those that take a const world, while none changes
 * it. A function given a stale handle changes nothing, and returns false or an empty answer.
 *
 * Answers depend on the bodies that a world has, and not on how they came there; only the order of pairs
 * does. So to restore a world, remove the bodies that it did not have, add those that it lacks with their old
 * `handle`, and give each its pose, layers and ignored pairs. */
#ifndef CLEAVE_BODIES_H
#define CLEAVE_BODIES_H

#include <cleave/shapes.h>
#include <cleave/trimesh.h>

CLV_BEGIN_API

typedef struct clv_world clv_world;

/* The level may be NULL, and otherwise must outlive the world. Returns NULL on failure. */
clv_world *clv_world_create(const clv_level *level, clv_error *error);
void clv_world_free(clv_world *world);

/* The level's model 0 is a body like any other, with the default options; 0 where there is no level. */
clv_body clv_world_level(const clv_world *world);

typedef struct {
    /* What it is, in its own coordinates: give exactly one of these three. */
    clv_volume volume;              /* a convex hull is copied */
    const clv_trimesh_source *mesh; /* copied */
    uint32_t model;                 /* a brush model of the level, or CLV_NONE */

    clv_pose pose;
    /* For a sweep's mask; it touches whatever they are. CLV_EMPTY stops no sweep. With CLV_SOLID, a model's
     * brushes keep their own. */
    uint32_t contents;
    uint32_t layers; /* that it is in */
    uint32_t meets;  /* two bodies meet where each has a layer of the other's here */
    /* The entity that it stands for, or CLV_NONE; a model's own by default. It ignores the bodies of
     * entities whose "targetname" is among the words of its "_ignore" key, and they ignore it. */
    uint32_t entity;
    void *user;
    uint32_t model_contents; /* unless 0, sweeps take all of a model for this, as for a pool or a ladder */
    clv_body handle;         /* 0 for a new one; or that of a body of a saved game, to bring it back */
} clv_body_options;

/* Solid, in layer 1, meeting every layer, and with no shape yet. */
clv_body_options clv_body_defaults(void);

/* Returns 0 on failure. A `handle` fails where another body has taken its place: remove newer ones first. */
clv_body clv_body_add(clv_world *world, const clv_body_options *options, clv_error *error);
bool clv_body_remove(clv_world *world, clv_body body);

/* Puts it there, whatever is in the way. A failure leaves it where it was. */
bool clv_body_move(clv_world *world, clv_body body, const clv_pose *pose, clv_error *error);

/* clv_trimesh_deform, for a body that is a mesh. */
bool clv_body_deform(clv_world *world, clv_body body, const clv_vec3 *vertices, clv_error *error);

/* No query sees a disabled body. It keeps its place, its layers and its ignored pairs. */
bool clv_body_enable(clv_world *world, clv_body body, bool enabled);
bool clv_body_set_layers(clv_world *world, clv_body body, uint32_t layers, uint32_t meets);

/* An ignored pair is never listed, and neither's queries see the other. */
bool clv_body_ignore(clv_world *world, clv_body a, clv_body b, bool ignored, clv_error *error);

typedef struct {
    bool exists, enabled;
    clv_pose pose;
    clv_box bounds; /* in the world */
    uint32_t layers, meets, entity, model;
    const clv_trimesh *mesh; /* in its own coordinates; NULL unless it is one */
    void *user;
} clv_body_info;

clv_body_info clv_body_describe(const clv_world *world, clv_body body);

/* As clv_sweep_box and clv_level_overlap, on all that the sweep's filter sees. Its model and pose
 * are not read. With a stale asker it hits nothing and ends at `from`. */
clv_hit clv_world_sweep(const clv_world *world, const clv_sweep *sweep);
clv_overlap clv_world_overlap(const clv_world *world, const clv_sweep *place);

/* The functions below write up to `capacity` items, and return how many there are in all. A NULL
 * filter sees every body. Of a model with its own contents, only what blocks a player can be touched. */

/* As clv_level_sweep_all. The level gives a hit for each of its brushes and loose triangles, and any other
 * body gives one. */
size_t clv_world_sweep_all(const clv_world *world, const clv_sweep *sweep, clv_hit *hits, size_t capacity);

/* The bodies that touch or overlap a volume. */
size_t clv_world_touching(const clv_world *world, const clv_volume *volume, const clv_filter *filter,
                          clv_body *bodies, size_t capacity);

typedef struct {
    clv_body a, b; /* a < b */
} clv_pair;

/* Each pair that touches or overlaps, and of which the filter sees both.
 * The same calls on a new world give the same order. */
size_t clv_world_pairs(const clv_world *world, const clv_filter *filter, clv_pair *pairs, size_t capacity);

/* The same for pairs whose bounds are no more than `margin` apart on any axis. */
size_t clv_world_candidates(const clv_world *world, float margin, const clv_filter *filter, clv_pair *pairs,
                            size_t capacity);

CLV_END_API

#endif
