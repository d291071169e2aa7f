/* A world as its functions see it. */
#ifndef CLV_WORLD_WORLD_H
#define CLV_WORLD_WORLD_H

#include "base/error.h"
#include "collide/mesh/trimesh.h"

#include <cleave/world.h>

/* Simplest first: the tests of two bodies rely on this order. */
typedef enum {
    CLV_BODY_VACANT,
    CLV_BODY_SPHERE,
    CLV_BODY_AABB,
    CLV_BODY_OTHER_VOLUME,
    CLV_BODY_MESH,
    CLV_BODY_MODEL
} clv_body_kind;

/* What moving and pairing read, kept apart from the rest so that a crowd of them fits the cache. */
typedef struct {
    clv_box bounds; /* in its own coordinates; a sphere or an AABB is known by these alone */
    clv_pose pose;
    uint32_t generation, layers, meets;
    uint8_t kind; /* a clv_body_kind */
    bool enabled, ignores_some;
} clv_body_state;

/* A volume, ready to be traced. */
typedef struct {
    clv_swept_shape shape;
    clv_convex_store store[]; /* one for a k-DOP */
} clv_body_volume;

typedef struct {
    clv_body_volume *volume;
    clv_convex_hull *hull; /* that the volume is of */
    clv_trimesh *mesh;
    uint32_t model, entity;
    uint32_t contents;
    uint32_t last_generation; /* the highest that the slot has had */
    bool has_own_contents;    /* a model whose brushes say what they are */
    void *user;
    clv_indices ignored; /* slots, each of which lists this one */
} clv_body_detail;

typedef struct {
    uint32_t entity;
    const char *names; /* the value of its "_ignore" */
} clv_ignore_key;

/* A handle has its slot's generation in the high half, and the slot in the low. */
struct clv_world {
    clv_arena arena;
    const clv_level *level;
    clv_body level_body;
    clv_octree tree;
    CLV_ARRAY(clv_body_state) states;
    CLV_ARRAY(clv_body_detail) details;
    CLV_ARRAY(uint64_t) vacant; /* a bit for each slot */
    uint32_t first_vacant_word; /* none before it has a bit */
    CLV_ARRAY(clv_ignore_key) ignore_keys;
};

static inline clv_body clv_body_at(const clv_world *world, uint32_t slot) {
    return (clv_body)world->states.at[slot].generation << 32 | slot;
}

/* CLV_NONE for a stale handle. */
static inline uint32_t clv_body_slot(const clv_world *world, clv_body body) {
    const uint32_t slot = (uint32_t)body;
    if (slot >= world->states.count || world->states.at[slot].kind == CLV_BODY_VACANT) return CLV_NONE;
    return clv_body_at(world, slot) == body ? slot : CLV_NONE;
}

#define CLV_STALE_BODY(error) CLV_BAD_INPUT(error, NULL, 0, "the body is not in this world")

/* Reads the level's keys once, and applies them to a new body. Each is false where memory runs out. */
bool clv_read_ignore_keys(clv_world *world);
bool clv_apply_ignore_keys(clv_world *world, uint32_t slot);

/* Ends every ignored pair that a body is in. */
void clv_forget_ignored(clv_world *world, uint32_t slot);

/* By their layers and ignored pairs. */
bool clv_bodies_may_meet(const clv_world *world, uint32_t a, uint32_t b);

/* False where the filter, which may be NULL, has a stale asker. */
bool clv_filter_is_valid(const clv_world *world, const clv_filter *filter);

/* Whether a query with a valid filter, or NULL, sees a body. */
bool clv_filter_sees(const clv_world *world, const clv_filter *filter, uint32_t slot);

/* A body that is a volume, in the world. */
clv_swept_shape clv_body_shape(const clv_world *world, uint32_t slot);

/* The mask picks among a model's brushes. For a volume or a mesh, it is the caller's to apply. */
void clv_trace_body(const clv_world *world, uint32_t slot, clv_trace *trace);

#endif
