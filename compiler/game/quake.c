#include "game/quake.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/quake/miptex.h"
#include "formats/quake/quake.h"
#include "formats/quake/texture_names.h"

#include <string.h>

/* ---- textures ---- */

static clv_brush_kind kind_of_texture(const char *name) {
    if (*name == '*') {
        if (clv_name_starts(name, "*lava")) return CLV_BRUSH_LAVA;
        return clv_name_starts(name, "*slime") ? CLV_BRUSH_SLIME : CLV_BRUSH_WATER;
    }
    if (clv_name_starts(name, "sky")) return CLV_BRUSH_SKY;
    if (clv_same_name(name, "clip")) return CLV_BRUSH_CLIP;
    return clv_same_name(name, "hint") || clv_same_name(name, "hintskip") ? CLV_BRUSH_HINT
                                                                          : CLV_BRUSH_STRUCTURE;
}

static bool is_skip(const char *name) {
    static const char *const names[] = {"skip", "*waterskip", "*slimeskip", "*lavaskip",
                                        "hint", "hintskip",   "null",       "bevel"};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        if (clv_same_name(name, names[i])) return true;
    return false;
}

static clv_region_role region_role(const char *name) {
    if (!clv_name_ends(name, "region")) return CLV_NO_REGION;
    return clv_name_ends(name, "antiregion") ? CLV_ANTIREGION : CLV_REGION;
}

static clv_side_rules side_rules(const char *texture) {
    const char *name = clv_bare_texture_name(texture);
    return (clv_side_rules){kind_of_texture(name), is_skip(name), clv_same_name(name, "hint"),
                            clv_same_name(name, "origin"), region_role(name)};
}

/* In lower case, and cut to what a file holds. */
static const char *material_name(clv_arena *arena, const char *texture) {
    const char *bare = clv_bare_texture_name(texture);
    char *name = clv_text_copy(arena, bare, strnlen(bare, CLV_MIPTEX_NAME_SIZE - 1));
    for (char *at = name; at && *at; at++) *at = clv_lower(*at);
    return name;
}

static clv_material_traits traits(const char *texture) {
    return clv_quake_traits(clv_bare_texture_name(texture));
}

static bool is_animated(const char *texture) {
    const char *bare = clv_bare_texture_name(texture);
    return bare[0] == '+' && bare[1] && strchr("0123456789abcdefghij", clv_lower(bare[1]));
}

static const char *name_fault(const char *material, const char **remedy) {
    *remedy = "rename it, with no + or with a frame from 0 to 9 or from a to j after the +";
    return *material == '+' && !is_animated(material) ? "begins as an animation's does, but names no frame"
                                                      : NULL;
}

static const char *frame_name(clv_arena *arena, const char *texture, uint32_t sequence, uint32_t frame) {
    const char *bare = clv_bare_texture_name(texture);
    const char mark = (char)((sequence ? 'a' : '0') + (char)frame);
    return clv_text_format(arena, "%.*s+%c%s", (int)(bare - texture), texture, mark, bare + 2);
}

/* A liquid's star cannot be in a file's name on Windows. */
static const char *picture_name(clv_arena *arena, const char *texture) {
    char *name = clv_text_copy(arena, texture, strlen(texture));
    char *star = name ? strchr(name, '*') : NULL;
    if (star) *star = '#';
    return name;
}

static const char *mesh_texture(clv_arena *arena, const char *material, bool is_fence, uint32_t number) {
    enum { LONGEST_STEM = 9 }; /* leaves room for a brace, a tilde and four digits */
    char stem[CLV_MIPTEX_NAME_SIZE] = "";
    for (size_t i = 0; i < LONGEST_STEM && material[i]; i++) {
        const char letter = clv_lower(material[i]);
        stem[i] = (char)((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ? letter : '_');
    }
    if (clv_name_starts(stem, "sky")) stem[2] = '_';
    return clv_text_format(arena, "%s%s~%u", is_fence ? "{" : "", stem, number);
}

/* ---- entities ---- */

static clv_brush_kind world_kind(const char *classname) {
    static const struct {
        const char *classname;
        clv_brush_kind kind;
    } classes[] = {
        {"worldspawn", CLV_BRUSH_STRUCTURE},
        {"func_group", CLV_BRUSH_STRUCTURE},
        {"func_detail", CLV_BRUSH_DETAIL},
        {"func_detail_wall", CLV_BRUSH_DETAIL_WALL},
        {"func_detail_fence", CLV_BRUSH_DETAIL_FENCE},
        {"func_detail_illusionary", CLV_BRUSH_ILLUSIONARY},
        {"func_illusionary_visblocker", CLV_BRUSH_VISBLOCKER},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++)
        if (clv_same_name(classname, classes[i].classname)) return classes[i].kind;
    return CLV_BRUSH_AIR;
}

/* Engines treat every item as a player-sized box from its low corner. */
static const clv_spawn_rules *spawn_rules(const char *classname) {
    static const clv_spawn_rules player = {{-16, -16, -24}, 1, false}, centred = {{-16, -16, -24}, 6, true},
                                 standing = {{-16, -16, 0}, 6, true}, boxed = {{0, 0, 0}, 6, true};
    static const struct {
        const char *prefix;
        const clv_spawn_rules *rules;
    } classes[] = {
        {"info_player_", &player}, {"item_artifact_", &centred}, {"item_key", &centred},
        {"item_sigil", &centred},  {"item_armor", &standing},    {"weapon_", &standing},
        {"item_health", &boxed},   {"item_shells", &boxed},      {"item_spikes", &boxed},
        {"item_rockets", &boxed},  {"item_cells", &boxed},       {"item_weapon", &boxed},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++)
        if (clv_name_starts(classname, classes[i].prefix)) return classes[i].rules;
    return NULL;
}

static bool has_body(const char *classname) {
    static const char *const prefixes[] = {"item_",    "weapon_",       "ammo_",
                                           "monster_", "misc_explobox", "info_teleport_destination"};
    for (size_t i = 0; i < CLV_COUNT_OF(prefixes); i++)
        if (clv_name_starts(classname, prefixes[i])) return true;
    return false;
}

/* The game stands teleport destinations and items on their origins, and ammunition boxes by a corner. */
static const clv_vec body_offsets[] = {{.at = {0, 0, 0}}, {.at = {0, 0, 27}}, {.at = {16, 16, 30}}};

const clv_game clv_quake_game = {
    .format = &clv_quake_format,
    .max_luxels = 16,
    .loadable_luxels = 126,
    .side_rules = side_rules,
    .material_name = material_name,
    .traits = traits,
    .frames = CLV_QUAKE_FRAMES,
    .is_animated = is_animated,
    .frame_name = frame_name,
    .name_fault = name_fault,
    .picture_name = picture_name,
    .mesh_texture = mesh_texture,
    .sky_texture = "sky_day",
    .sky_width = 256,
    .sky_height = 128,
    .world_kind = world_kind,
    .spawn_rules = spawn_rules,
    .has_body = has_body,
    .body_offsets = body_offsets,
    .body_offset_count = CLV_COUNT_OF(body_offsets),
};
