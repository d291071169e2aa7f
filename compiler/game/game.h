/* A game's rules, as one table: all that the stages may know of what its names mean. To add a game, give it
 * a file beside quake.c and a line in games.c. */
#ifndef CLV_GAME_GAME_H
#define CLV_GAME_GAME_H

#include "formats/common/format.h"
#include "game/brush_rules.h"

/* How the game stands an entity in the level. */
typedef struct {
    clv_box box;
    float lift;   /* before it is dropped to the floor */
    bool is_item; /* else a player */
    uint32_t blocked_by;
    int32_t longest_drop; /* within which one that starts in a ceiling may fall free of it */
} clv_spawn_rules;

/* Where a level keeps the pixels of its textures. */
typedef enum {
    CLV_TEXTURES_IN_LEVEL,    /* in the colours of the game's one palette */
    CLV_TEXTURES_OWN_PALETTE, /* each with its own, in the level or in a WAD3; the first WAD to have it wins
                               */
    CLV_TEXTURES_IN_WALS,     /* in files of their own, which also give flags to the sides that have none */
} clv_texture_home;

/* A `texture` is a name as a map has it. A function that takes an arena gives NULL when that runs out. */
typedef struct {
    const char *name, *target; /* such as "Quake 2", and "quake2" */
    const char *base_folder;   /* of its own data, beside a mod's */
    const clv_format *format;
    uint32_t max_luxels;      /* along a side of a lightmap, in the game's own engine */
    uint32_t loadable_luxels; /* and samples along one, in the engines that people use now */

    /* ---- brushes ---- */

    clv_side_rules (*side_rules)(const char *texture, clv_side_flags flags);
    clv_brush_makeup (*makeup)(const clv_painted_side *sides, uint32_t count, const clv_brush_owner *owner);
    clv_entity_rules (*entity_rules)(const clv_entity *entity);

    uint32_t mixing;   /* the contents that add up in an open leaf; of others, the strongest brush's count */
    bool detail_seals; /* if it is opaque */
    /* A body can change its hull, as by ducking, and so get to where no way in one hull leads. */
    bool keeps_hull_pockets;
    bool insets_bounds;       /* a model's, by the unit that engines add */
    bool origin_key_is_pivot; /* of a brush entity with no origin brush; else the game moves it by that */

    /* ---- the tree, as suits the way that the game's maps are built ---- */

    bool hints_go_first;              /* else they split it when a wall would */
    float cover_weight, slant_weight; /* as in clv_split_options, whose own they multiply */
    uint32_t cluster_halvings;        /* each costs vis time and leaves, and makes an engine draw less */

    /* ---- textures ---- */

    clv_texture_home textures;

    /* The name of a texture's material in a level, and the traits that go with either name. */
    const char *(*material_name)(clv_arena *arena, const char *texture);
    clv_material_traits (*traits)(const char *texture, clv_side_flags flags);

    /* For CLV_TEXTURES_IN_WALS: what such a file most likely says, where there is none. */
    clv_side_flags (*guess_flags)(const char *texture);

    /* The other textures that a level must have with one that is animated: `frames` for each of two
     * sequences, of which any at the end may be missing. frame_name is only for such a texture. */
    uint32_t frames;
    bool (*is_animated)(const char *texture);
    const char *(*frame_name)(clv_arena *arena, const char *texture, uint32_t sequence, uint32_t frame);

    /* Why engines refuse a level with a material of this name, and what to do; NULL where they do not. */
    const char *(*name_fault)(const char *material, const char **remedy);

    /* How a texture is spelled in the name of a picture's file. */
    const char *(*picture_name)(clv_arena *arena, const char *texture);

    /* For a mesh: a texture that means no more than a wall or a fence, and one that means sky. NULL in a game
     * that cannot take meshes. */
    const char *(*mesh_texture)(clv_arena *arena, const char *material, bool is_fence, uint32_t number);
    const char *sky_texture;
    uint32_t sky_width, sky_height; /* engines insist on these */

    /* ---- entities ---- */

    /* NULL for an entity that needs no room. */
    const clv_spawn_rules *(*spawn_rules)(const char *classname);

    /* Whether an entity is a thing in the level, so that an origin of (0 0 0) is a place and not a default.
     */
    bool (*has_body)(const char *classname);

    /* From an entity's origin to the places where a body that stands there may have its own. */
    const clv_vec *body_offsets;
    uint32_t body_offset_count;

    /* What the game's usual compilers act on in making a tree or a PVS, and Cleave does not. Each list ends
     * with NULL, or is NULL. */
    const char *const *ignored_classes, *const *ignored_keys;
} clv_game;

/* Whether brushes of a kind keep the outside out. */
static inline bool clv_seals_in(const clv_game *game, clv_brush_kind kind) {
    return game->detail_seals ? clv_is_opaque(kind) : clv_seals(kind);
}

#endif
