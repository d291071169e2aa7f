/* Here a side's flags say what it is, and its texture's name says nothing. */
#include "game/quake2.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/quake2/flags.h"
#include "formats/quake2/quake2.h"
#include "formats/quake2/texinfo.h"

#include <cleave/compile.h>

#include <string.h>

enum {
    CLIPS = CLV_Q2_PLAYER_CLIP | CLV_Q2_MONSTER_CLIP | CLV_Q2_SHOT_CLIP,
    /* These differ among the sides of many a real brush, and change nothing in a game. */
    FOR_COMPILERS = CLV_Q2_DETAIL | CLV_Q2_TRANSLUCENT,
};

/* ---- brushes ---- */

/* The sky often has the flag for no drawing too, and is drawn all the same. A light with that flag needs a
 * face to shine from. */
static clv_side_rules side_rules(const char *texture, clv_side_flags side) {
    const bool only_splits = side.flags & (CLV_Q2_SIDE_HINT | CLV_Q2_SIDE_SKIP);
    const bool needs_face =
        side.flags & CLV_Q2_SIDE_SKY || (side.flags & CLV_Q2_SIDE_LIGHT && (int32_t)side.value > 0);
    return (clv_side_rules){
        .kind = only_splits ? CLV_BRUSH_HINT : CLV_BRUSH_STRUCTURE,
        .is_skip = only_splits || (side.flags & CLV_Q2_SIDE_NO_DRAW && !needs_face),
        .is_hint = side.flags & CLV_Q2_SIDE_HINT,
        .marker = side.contents & CLV_Q2_ORIGIN ? CLV_ORIGIN_MARKER : CLV_NO_MARKER,
        .region = clv_region_role_of(texture),
    };
}

/* A side that says nothing else is solid. */
static uint32_t contents_of_side(const clv_painted_side *side) {
    const uint32_t contents = side->flags.contents & ~(uint32_t)CLV_Q2_ORIGIN;
    return contents & (CLV_Q2_VISIBLE | CLIPS | CLV_Q2_AREA_PORTAL) ? contents : contents | CLV_Q2_SOLID;
}

/* The classes of detail do to a solid brush what flags would. */
static uint32_t contents_in_entity(uint32_t contents, const clv_brush_owner *owner) {
    const uint32_t rest = contents & ~(uint32_t)CLV_Q2_SOLID;
    if (owner->is_area_portal) return CLV_Q2_AREA_PORTAL;
    if (owner->only_clips) return CLV_Q2_PLAYER_CLIP | CLV_Q2_MONSTER_CLIP | CLV_Q2_DETAIL;
    if (!owner->is_world || owner->solid == CLV_BRUSH_STRUCTURE) return contents;
    if (contents & CLV_Q2_SOLID && owner->solid == CLV_BRUSH_DETAIL_FENCE) contents = rest | CLV_Q2_WINDOW;
    if (contents & CLV_Q2_SOLID && clv_is_illusion(owner->solid)) contents = rest | CLV_Q2_AUX;
    return contents | CLV_Q2_DETAIL;
}

/* The strongest of the contents that can be seen. */
static clv_brush_kind kind_of(uint32_t contents, const clv_brush_owner *owner) {
    if (contents & CLV_Q2_SOLID) {
        if (!owner->is_world || !(contents & CLV_Q2_DETAIL)) return CLV_BRUSH_STRUCTURE;
        return owner->solid == CLV_BRUSH_DETAIL_WALL ? CLV_BRUSH_DETAIL_WALL : CLV_BRUSH_DETAIL;
    }
    if (contents & CLV_Q2_WINDOW) return CLV_BRUSH_WINDOW;
    if (owner->solid == CLV_BRUSH_VISBLOCKER) return CLV_BRUSH_VISBLOCKER;
    if (contents & CLV_Q2_LAVA) return CLV_BRUSH_LAVA;
    if (contents & CLV_Q2_SLIME) return CLV_BRUSH_SLIME;
    if (contents & CLV_Q2_WATER) return CLV_BRUSH_WATER;
    return contents & CLV_Q2_VISIBLE ? CLV_BRUSH_ILLUSIONARY : CLV_BRUSH_VOLUME;
}

/* The first side decides, as in the game's own compiler, unless it is a skip on a brush that has no hint.
 * One side that is seen through makes a solid brush a window. */
static clv_brush_makeup makeup(const clv_painted_side *sides, uint32_t count, const clv_brush_owner *owner) {
    clv_brush_makeup made = {0};
    uint32_t flags = 0;
    for (const clv_painted_side *side = sides; side < sides + count; side++) {
        flags |= side->flags.flags;
        if (side->rules.kind == CLV_BRUSH_HINT) continue;
        if (!made.deciding) made.deciding = side;
        if ((contents_of_side(side) ^ contents_of_side(made.deciding)) & ~(uint32_t)FOR_COMPILERS)
            made.overruled = side;
    }
    if (!owner->is_area_portal && (!made.deciding || (made.deciding != sides && flags & CLV_Q2_SIDE_HINT)))
        return (clv_brush_makeup){.kind = clv_kind_in_entity(CLV_BRUSH_HINT, owner)};
    uint32_t contents = made.deciding ? contents_of_side(made.deciding) : 0;
    if (flags & (CLV_Q2_SIDE_BLENDED | CLV_Q2_SIDE_ALPHA_TEST)) {
        contents |= CLV_Q2_TRANSLUCENT;
        if (contents & CLV_Q2_SOLID) contents = (contents & ~(uint32_t)CLV_Q2_SOLID) | CLV_Q2_WINDOW;
    }
    if (contents & CLV_Q2_DETAIL && contents & CLV_Q2_VISIBLE && owner->is_world &&
        owner->detail_flags & CLV_OMIT_DETAIL)
        return (clv_brush_makeup){.kind = CLV_BRUSH_AIR};
    if (owner->detail_flags & CLV_DETAIL_AS_STRUCTURE) contents &= ~(uint32_t)CLV_Q2_DETAIL;
    made.stored_contents = contents_in_entity(contents, owner);
    made.kind = kind_of(made.stored_contents, owner);
    made.more_contents = clv_quake2_contents_of(made.stored_contents);
    made.is_two_sided = !clv_is_opaque(made.kind) && !(made.stored_contents & (CLV_Q2_WINDOW | CLV_Q2_AUX));
    if (owner->is_area_portal) made.overruled = NULL;
    return made;
}

static clv_entity_rules entity_rules(const clv_entity *entity) {
    const bool is_area_portal = clv_same_name(clv_classname(entity), "func_areaportal");
    return (clv_entity_rules){.kind = is_area_portal ? CLV_BRUSH_STRUCTURE
                                                     : clv_world_kind(clv_classname(entity)),
                              .is_area_portal = is_area_portal};
}

/* ---- textures ---- */

static const char *with_forward_slashes(clv_arena *arena, const char *texture) {
    char *name = clv_text_copy(arena, texture, strlen(texture));
    for (char *at = name; at && (at = strchr(at, '\\'));) *at = '/';
    return name;
}

/* Cut to the whole of a file's field, so that one that leaves no room for its zero can be told. */
static const char *material_name(clv_arena *arena, const char *texture) {
    const char *name = with_forward_slashes(arena, texture);
    return name ? clv_text_copy(arena, name, strnlen(name, CLV_Q2_NAME_SIZE)) : NULL;
}

static clv_material_traits traits(const char *texture, clv_side_flags side) {
    (void)texture;
    return clv_quake2_traits(side.flags, side.value);
}

/* The game's own tool textures. */
static clv_side_flags guess_flags(const char *texture) {
    static const struct {
        const char *name;
        clv_side_flags side;
    } tools[] = {
        {"clip", {CLV_Q2_PLAYER_CLIP | CLV_Q2_MONSTER_CLIP, CLV_Q2_SIDE_NO_DRAW, 0}},
        {"clip_mon", {CLV_Q2_MONSTER_CLIP, CLV_Q2_SIDE_NO_DRAW, 0}},
        {"hint", {0, CLV_Q2_SIDE_HINT, 0}},
        {"skip", {0, CLV_Q2_SIDE_SKIP, 0}},
        {"trigger", {0, CLV_Q2_SIDE_NO_DRAW, 0}},
        {"origin", {CLV_Q2_ORIGIN, 0, 0}},
        {"sky1", {0, CLV_Q2_SIDE_SKY, 0}},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(tools); i++)
        if (clv_same_name(clv_bare_texture_name(texture), tools[i].name)) return tools[i].side;
    return (clv_side_flags){0};
}

/* A .wal names its next frame. */
static bool is_animated(const char *texture) {
    (void)texture;
    return false;
}

static const char *name_fault(const char *material, const char **remedy) {
    *remedy = "give it or its folder a shorter name";
    return strlen(material) >= CLV_Q2_NAME_SIZE ? "has more than 31 characters" : NULL;
}

/* ---- entities ---- */

static bool is_item(const char *classname) {
    return clv_name_starts(classname, "item_") || clv_name_starts(classname, "weapon_") ||
           clv_name_starts(classname, "ammo_") || clv_name_starts(classname, "key_");
}

static const clv_spawn_rules *spawn_rules(const char *classname) {
    static const clv_spawn_rules player = {{{-16, -16, -24}, {16, 16, 32}}, 10, false, CLV_BLOCKS_PLAYER, 0},
                                 item = {{{-15, -15, -15}, {15, 15, 15}}, 0, true, CLV_BLOCKS_SHOTS, 0};
    if (is_item(classname)) return &item;
    return clv_name_starts(classname, "info_player_") && !clv_same_name(classname, "info_player_intermission")
               ? &player
               : NULL;
}

static bool has_body(const char *classname) {
    return is_item(classname) || clv_name_starts(classname, "monster_");
}

const clv_game clv_quake2_game = {
    .name = "Quake 2",
    .target = "quake2",
    .base_folder = "baseq2",
    .format = &clv_quake2_format,
    .max_luxels = 16,
    .loadable_luxels = 126,
    .side_rules = side_rules,
    .makeup = makeup,
    .entity_rules = entity_rules,
    .mixing = UINT32_MAX,
    .detail_seals = true,
    .origin_key_is_pivot = true,
    .cover_weight = 0.4f,
    .slant_weight = 2,
    .cluster_halvings = 1,
    .textures = CLV_TEXTURES_IN_WALS,
    .material_name = material_name,
    .traits = traits,
    .guess_flags = guess_flags,
    .is_animated = is_animated,
    .name_fault = name_fault,
    .picture_name = with_forward_slashes,
    .sky_width = 64,
    .sky_height = 64,
    .spawn_rules = spawn_rules,
    .has_body = has_body,
};
