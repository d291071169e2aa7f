/* A game's rules, as one table: all that the stages may know of what its names mean. To add a game, give it
 * a file beside quake.c and a line in games.c. */
#ifndef CLV_GAME_GAME_H
#define CLV_GAME_GAME_H

#include "formats/common/format.h"
#include "game/brush_kind.h"

/* A brush that is all of such a texture limits the compile to its inside, or to its outside. */
typedef enum { CLV_NO_REGION, CLV_REGION, CLV_ANTIREGION } clv_region_role;

/* What a texture makes of the brush side that has it. */
typedef struct {
    clv_brush_kind kind; /* that it gives its brush */
    bool is_skip;        /* the side is not drawn, and does not clash with the brush's other textures */
    bool is_hint;        /* on a hint brush, only such a side splits the tree */
    bool is_origin;      /* the brush only marks the point that its entity turns about */
    clv_region_role region;
} clv_side_rules;

/* How the game stands an entity in the level: as hull 1's box, from a low corner. */
typedef struct {
    clv_vec3 low_corner;
    float lift;   /* before it is dropped to the floor */
    bool is_item; /* else a player */
} clv_spawn_rules;

/* A `texture` is a name as a map has it. A function that takes an arena gives NULL when that runs out. */
typedef struct {
    const clv_format *format;
    uint32_t max_luxels;      /* along a side of a lightmap, in the game's own engine */
    uint32_t loadable_luxels; /* and samples along one, in the engines that people use now */

    clv_side_rules (*side_rules)(const char *texture);

    /* The name of a texture's material in a level, and the traits that go with either name. */
    const char *(*material_name)(clv_arena *arena, const char *texture);
    clv_material_traits (*traits)(const char *texture);

    /* The other textures that a level must have with one that is animated: `frames` for each of two
     * sequences, of which any at the end may be missing. frame_name is only for such a texture. */
    uint32_t frames;
    bool (*is_animated)(const char *texture);
    const char *(*frame_name)(clv_arena *arena, const char *texture, uint32_t sequence, uint32_t frame);

    /* Why engines refuse a level with a material of this name, and what to do; NULL where they do not. */
    const char *(*name_fault)(const char *material, const char **remedy);

    /* How a texture is spelled in the name of a picture's file. */
    const char *(*picture_name)(clv_arena *arena, const char *texture);

    /* For a mesh: a texture that means no more than a wall or a fence, and one that means sky. */
    const char *(*mesh_texture)(clv_arena *arena, const char *material, bool is_fence, uint32_t number);
    const char *sky_texture;
    uint32_t sky_width, sky_height; /* engines insist on these */

    /* What the brushes of an entity that joins the world are made of; CLV_BRUSH_AIR for any other entity. */
    clv_brush_kind (*world_kind)(const char *classname);

    /* NULL for an entity that needs no room. */
    const clv_spawn_rules *(*spawn_rules)(const char *classname);

    /* Whether an entity is a thing in the level, so that an origin of (0 0 0) is a place and not a default.
     */
    bool (*has_body)(const char *classname);

    /* From an entity's origin to the places where a body that stands there may have its own. */
    const clv_vec *body_offsets;
    uint32_t body_offset_count;
} clv_game;

#endif
