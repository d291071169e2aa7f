/* What a game makes of a brush, from the way that its sides are painted and from its entity. */
#ifndef CLV_GAME_BRUSH_RULES_H
#define CLV_GAME_BRUSH_RULES_H

#include "game/brush_kind.h"
#include "level/entities.h"

/* The three numbers that may end a side in a map, or else come from its texture's file. */
typedef struct {
    uint32_t contents, flags, value;
} clv_side_flags;

/* A brush that is all of such a texture limits the compile to its inside, or to its outside. */
typedef enum { CLV_NO_REGION, CLV_REGION, CLV_ANTIREGION } clv_region_role;

/* A brush that only says something of its entity: the point that it turns about, or its bounds. */
typedef enum { CLV_NO_MARKER, CLV_ORIGIN_MARKER, CLV_BOUNDS_MARKER } clv_marker;

/* What a texture makes of the brush side that has it. */
typedef struct {
    clv_brush_kind kind; /* that it gives its brush */
    bool is_skip;        /* the side is not drawn, and does not clash with the brush's other textures */
    bool is_absent;      /* nor does it count towards its model's bounds */
    bool is_hint;        /* on a hint brush, only such a side splits the tree */
    bool is_bevel;       /* the side does not move out in the clip hulls */
    clv_marker marker;
    clv_region_role region;
} clv_side_rules;

typedef struct {
    const char *texture;
    clv_side_flags flags;
    clv_side_rules rules;
} clv_painted_side;

/* What an entity's class and keys say of its brushes. */
typedef struct {
    clv_brush_kind kind;  /* of a plain brush, where they join the world; CLV_BRUSH_AIR where they do not */
    uint32_t empty_hulls; /* a bit for each clip hull that they stay out of */
    int32_t order;        /* of flush faces, the higher shows */
    bool is_invisible;
    bool is_area_portal;
    const clv_key *template; /* or NULL: it names the entity whose model this one has */
    const clv_key *bounds;   /* or NULL: six numbers in place of the model's own */
} clv_entity_rules;

/* The entity that a brush is in. */
typedef struct {
    clv_brush_kind solid; /* what a plain brush is made of */
    bool is_world;
    bool only_clips; /* it has no part in hull 0 */
    bool is_area_portal;
    uint32_t detail_flags; /* the compile's, for a game in which a brush can say that it is detail */
} clv_brush_owner;

typedef struct {
    clv_brush_kind kind;      /* CLV_BRUSH_AIR where the brush has no part in its entity */
    uint32_t more_contents;   /* than its kind has */
    uint32_t stored_contents; /* where the game's files list brushes: as they have it */
    uint32_t empty_hulls;
    bool is_two_sided; /* unless its entity says otherwise */
    bool bevels_all;   /* as if every side were a bevel */
    /* Or NULL: a side that asks for other contents than the one that decided. */
    const clv_painted_side *deciding, *overruled;
} clv_brush_makeup;

/* For a game whose textures' names say what a brush is: the kind that a painted one has in its entity. */
clv_brush_kind clv_kind_in_entity(clv_brush_kind painted, const clv_brush_owner *owner);

clv_region_role clv_region_role_of(const char *texture);

/* For the classes that join the world in every game: func_group and the kinds of detail. */
clv_brush_kind clv_world_kind(const char *classname);

#endif
