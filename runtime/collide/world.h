#ifndef CLV_WORLD_H
#define CLV_WORLD_H

#include "collide/trimesh.h"

#include <cleave/world.h>

typedef enum { CLV_VACANT, CLV_ROUND, CLV_UPRIGHT_BOX, CLV_OTHER_VOLUME, CLV_MESH, CLV_MODEL } clv_body_kind;

/* What moving and pairing read, apart from the rest. */
typedef struct {
    clv_box bounds; /* in its own coordinates; a sphere or an upright box fills them */
    clv_pose pose;
    uint32_t generation, layers, meets;
    uint8_t kind;
    bool enabled, ignores_some;
} clv_body_state;

/* Any other volume, ready to be traced. */
typedef struct {
    clv_probe probe;
    clv_convex_store store[]; /* one for a k-DOP */
} clv_body_volume;

typedef struct {
    clv_body_volume *volume;
    clv_trimesh *mesh;
    uint32_t model, contents, entity;
    uint32_t next_vacant;
    void *user;
    clv_indices ignored; /* slots, each of which lists this one */
} clv_body_detail;

typedef struct {
    uint32_t entities[2];
} clv_entity_pair;

/* A handle has its slot's generation in the high half, and the slot in the low. */
struct clv_world {
    clv_arena arena;
    const clv_level *level;
    clv_body level_body;
    clv_octree tree;
    CLV_ARRAY(clv_body_state) states;
    CLV_ARRAY(clv_body_detail) details;
    uint32_t first_vacant;
    CLV_ARRAY(clv_entity_pair) ignored_entities; /* each pair in both orders */
};

static inline clv_body clv_body_at(const clv_world *world, uint32_t slot) {
    return (clv_body)world->states.at[slot].generation << 32 | slot;
}

/* CLV_NONE for a stale handle. */
static inline uint32_t clv_body_slot(const clv_world *world, clv_body body) {
    const uint32_t slot = (uint32_t)body;
    return slot < world->states.count && world->states.at[slot].kind != CLV_VACANT &&
                   clv_body_at(world, slot) == body
               ? slot
               : CLV_NONE;
}

/* By their layers and ignored pairs. */
bool clv_bodies_may_meet(const clv_world *world, uint32_t a, uint32_t b);

/* False where the filter, which may be NULL, has a stale asker. */
bool clv_filter_is_sound(const clv_world *world, const clv_filter *filter);

/* Whether a query with a sound filter, or NULL, sees a body. */
bool clv_filter_sees(const clv_world *world, const clv_filter *filter, uint32_t slot);

/* A body that is a volume, in the world. */
clv_probe clv_body_probe(const clv_world *world, uint32_t slot);

void clv_trace_body(const clv_world *world, uint32_t slot, clv_trace *trace);

#endif
