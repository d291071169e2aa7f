#include "game/quake.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/quake/quake.h"
#include "formats/quake/texture_names.h"
#include "game/miptex_names.h"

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

static clv_side_rules side_rules(const char *texture, clv_side_flags flags) {
    (void)flags;
    const char *name = clv_bare_texture_name(texture);
    return (clv_side_rules){.kind = kind_of_texture(name),
                            .is_skip = is_skip(name),
                            .is_hint = clv_same_name(name, "hint"),
                            .marker = clv_same_name(name, "origin") ? CLV_ORIGIN_MARKER : CLV_NO_MARKER,
                            .region = clv_region_role_of(name)};
}

/* The first side that is not a hint decides. */
static clv_brush_makeup makeup(const clv_painted_side *sides, uint32_t count, const clv_brush_owner *owner) {
    clv_brush_makeup made = {0};
    clv_brush_kind decided = CLV_BRUSH_HINT;
    for (const clv_painted_side *side = sides; side < sides + count && !made.overruled; side++) {
        const clv_brush_kind kind = side->rules.kind;
        if (kind == CLV_BRUSH_HINT) continue;
        if (!made.deciding) {
            made.deciding = side;
            decided = kind;
        }
        /* Sky beside plain faces blocks either way, and skip on a liquid only hides that face. */
        const bool harmless = side->rules.is_skip || (clv_seals(kind) && clv_seals(decided));
        if (kind != decided && !harmless && owner->is_world) made.overruled = side;
    }
    made.kind = clv_kind_in_entity(decided, owner);
    made.is_two_sided = clv_is_liquid(made.kind);
    return made;
}

static clv_material_traits traits(const char *texture, clv_side_flags flags) {
    (void)flags;
    return clv_quake_traits(clv_bare_texture_name(texture));
}

/* ---- entities ---- */

static clv_entity_rules entity_rules(const clv_entity *entity) {
    return (clv_entity_rules){.kind = clv_world_kind(clv_classname(entity))};
}

/* Engines treat every item as a player-sized box from its low corner. */
static const clv_spawn_rules *spawn_rules(const char *classname) {
    static const clv_spawn_rules player = {{{-16, -16, -24}, {16, 16, 32}}, 1, false, CLV_BLOCKS_PLAYER, 0},
                                 centred = {{{-16, -16, -24}, {16, 16, 32}}, 6, true, CLV_BLOCKS_PLAYER, 64},
                                 standing = {{{-16, -16, 0}, {16, 16, 56}}, 6, true, CLV_BLOCKS_PLAYER, 64},
                                 boxed = {{{0, 0, 0}, {32, 32, 56}}, 6, true, CLV_BLOCKS_PLAYER, 64};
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
    .name = "Quake",
    .target = "quake",
    .base_folder = "id1",
    .format = &clv_quake_format,
    .max_luxels = 16,
    .loadable_luxels = 126,
    .side_rules = side_rules,
    .makeup = makeup,
    .entity_rules = entity_rules,
    .insets_bounds = true,
    .hints_go_first = true,
    .cover_weight = 1,
    .slant_weight = 1,
    .textures = CLV_TEXTURES_IN_LEVEL,
    .material_name = clv_miptex_name,
    .traits = traits,
    .frames = CLV_QUAKE_FRAMES,
    .is_animated = clv_miptex_is_frame,
    .frame_name = clv_miptex_frame_name,
    .name_fault = clv_miptex_name_fault,
    .picture_name = clv_miptex_picture_name,
    .mesh_texture = clv_miptex_mesh_name,
    .sky_texture = "sky_day",
    .sky_width = 256,
    .sky_height = 128,
    .spawn_rules = spawn_rules,
    .has_body = has_body,
    .body_offsets = body_offsets,
    .body_offset_count = CLV_COUNT_OF(body_offsets),
};
