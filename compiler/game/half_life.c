/* The tool textures and the zhlt_ keys mean what they do in the compilers that the game's mappers use. */
#include "game/half_life.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/half_life/half_life.h"
#include "formats/quake/texture_names.h"
#include "game/miptex_names.h"

enum { CLIP_HULLS = 0xe };

/* ---- textures ---- */

/* How much say a side has in what its brush is. */
typedef enum { NO_SAY, AS_DRAWN, OVERRULES } say;

typedef struct {
    const char *prefix;
    say say;
    clv_side_rules rules;
    uint32_t more_contents;
    uint32_t clip_hulls; /* that its brush is solid in, whatever else it is */
    bool is_passable;    /* its brush is in no clip hull */
    bool bevels_brush;
} texture_meaning;

#define UNDRAWN(...) .rules = {.is_skip = true, __VA_ARGS__}
#define CURRENT(way) AS_DRAWN, {.kind = CLV_BRUSH_WATER}, .more_contents = CLV_CURRENT_##way

/* The first whose prefix fits counts. A brush that is CLV_BRUSH_ILLUSIONARY is drawn where it can be. */
static const texture_meaning meanings[] = {
    {"null", NO_SAY, UNDRAWN()},
    {"solidhint", NO_SAY, UNDRAWN()},
    {"noclip", NO_SAY, UNDRAWN(), .is_passable = true},
    {"bevelbrush", NO_SAY, UNDRAWN(.is_bevel = true), .bevels_brush = true},
    {"bevel", NO_SAY, UNDRAWN(.is_bevel = true)},
    {"aaatrigger", NO_SAY, UNDRAWN()},
    {"origin", NO_SAY, UNDRAWN(.marker = CLV_ORIGIN_MARKER)},
    {"boundingbox", NO_SAY, UNDRAWN(.marker = CLV_BOUNDS_MARKER)},

    {"skip", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY, .is_absent = true)},
    {"hint", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY, .is_hint = true)},
    {"splitface", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY, .is_hint = true)},
    {"cliphull1", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY), .clip_hulls = 1 << 1},
    {"cliphull2", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY), .clip_hulls = 1 << 2},
    {"cliphull3", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY), .clip_hulls = 1 << 3},
    {"clipbevelbrush", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY, .is_bevel = true),
     .clip_hulls = CLIP_HULLS, .bevels_brush = true},
    {"clipbevel", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY, .is_bevel = true),
     .clip_hulls = CLIP_HULLS},
    {"clip", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY), .clip_hulls = CLIP_HULLS},
    {"contentempty", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_ILLUSIONARY)},
    {"contentwater", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_WATER)},
    {"contentsolid", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_STRUCTURE)},
    {"contentsky", OVERRULES, UNDRAWN(.kind = CLV_BRUSH_SKY)},

    {"sky", AS_DRAWN, .rules = {.kind = CLV_BRUSH_SKY}},
    {"env_sky", AS_DRAWN, .rules = {.kind = CLV_BRUSH_SKY}},
    {"!lava", AS_DRAWN, .rules = {.kind = CLV_BRUSH_LAVA}},
    {"!slime", AS_DRAWN, .rules = {.kind = CLV_BRUSH_SLIME}},
    {"!cur_0", CURRENT(EAST)},
    {"!cur_90", CURRENT(NORTH)},
    {"!cur_180", CURRENT(WEST)},
    {"!cur_270", CURRENT(SOUTH)},
    {"!cur_up", CURRENT(UP)},
    {"!cur_dwn", CURRENT(DOWN)},
    {"!", AS_DRAWN, .rules = {.kind = CLV_BRUSH_WATER}},
    {"translucent", AS_DRAWN, .rules = {.kind = CLV_BRUSH_ILLUSIONARY}},
    {"@", AS_DRAWN, .rules = {.kind = CLV_BRUSH_ILLUSIONARY}},
    {"", AS_DRAWN, .rules = {.kind = CLV_BRUSH_STRUCTURE}},
};

static const texture_meaning *meaning_of(const char *texture) {
    const char *name = clv_bare_texture_name(texture);
    const texture_meaning *meaning = meanings;
    while (!clv_name_starts(name, meaning->prefix)) meaning++;
    return meaning;
}

static clv_side_rules side_rules(const char *texture, clv_side_flags flags) {
    (void)flags;
    clv_side_rules rules = meaning_of(texture)->rules;
    rules.is_skip |= clv_name_ends(texture, "_hidden");
    rules.region = clv_region_role_of(texture);
    return rules;
}

/* What the sides of a brush say between them. */
typedef struct {
    const texture_meaning *decided;
    const clv_painted_side *deciding, *overruled;
    uint32_t clip_hulls, named_hulls;
    bool is_passable, has_faces, has_ripples, has_hints, bevels_all;
} brush_vote;

/* A brush that has sky on one side and wall on another is a wall. */
static void cast_vote(brush_vote *vote, const clv_painted_side *side) {
    const texture_meaning *own = meaning_of(side->texture), *held = vote->decided;
    *(own->clip_hulls == CLIP_HULLS ? &vote->clip_hulls : &vote->named_hulls) |= own->clip_hulls;
    vote->is_passable |= own->is_passable;
    vote->bevels_all |= own->bevels_brush;
    vote->has_faces |= !side->rules.is_skip;
    vote->has_ripples |= !side->rules.is_skip && clv_is_liquid(side->rules.kind);
    vote->has_hints |= own->rules.is_hint;
    const bool both_seal = clv_seals(own->rules.kind) && clv_seals(held->rules.kind);
    if (own->say > held->say || (own->say == AS_DRAWN && held->say == AS_DRAWN && both_seal &&
                                 own->rules.kind == CLV_BRUSH_STRUCTURE)) {
        if (own->say > held->say) vote->overruled = NULL;
        vote->decided = own;
        vote->deciding = side;
    } else if (own->say == held->say && !both_seal &&
               (own->rules.kind != held->rules.kind || own->more_contents != held->more_contents)) {
        vote->overruled = side;
    }
}

static clv_brush_makeup makeup(const clv_painted_side *sides, uint32_t count, const clv_brush_owner *owner) {
    brush_vote vote = {.decided = meanings};
    for (uint32_t i = 0; i < count; i++)
        if (!i || sides[i].texture != sides[i - 1].texture) cast_vote(&vote, &sides[i]);
    const uint32_t clip_hulls = vote.named_hulls ? vote.named_hulls : vote.clip_hulls;
    clv_brush_kind kind = vote.decided->rules.kind;
    if (kind == CLV_BRUSH_ILLUSIONARY && !vote.has_faces)
        kind = clip_hulls ? CLV_BRUSH_CLIP : vote.has_hints ? CLV_BRUSH_HINT : CLV_BRUSH_AIR;
    /* What is not solid stays so in a brush model. */
    const bool is_passable = clv_is_liquid(kind) || kind == CLV_BRUSH_ILLUSIONARY || kind == CLV_BRUSH_AIR;
    if (!is_passable) kind = clv_kind_in_entity(kind, owner);
    /* In a model, the engine draws a liquid's faces from behind too. */
    const bool is_two_sided = is_passable && (clv_is_liquid(kind) || vote.decided->say == AS_DRAWN) &&
                              (owner->is_world || !vote.has_ripples);
    for (uint32_t i = 0; vote.decided->rules.is_hint && i < count; i++)
        if (!sides[i].rules.is_skip) vote.overruled = &sides[i];
    return (clv_brush_makeup){
        .kind = kind,
        .more_contents = vote.decided->more_contents | (clip_hulls ? CLV_CLIP : CLV_EMPTY),
        .empty_hulls = vote.is_passable ? CLIP_HULLS
                       : clip_hulls     ? CLIP_HULLS & ~clip_hulls
                                        : 0,
        .is_two_sided = is_two_sided,
        .bevels_all = vote.bevels_all,
        .deciding = vote.deciding,
        .overruled = vote.overruled,
    };
}

static clv_material_traits traits(const char *texture, clv_side_flags flags) {
    (void)flags;
    return clv_half_life_traits(clv_bare_texture_name(texture));
}

/* The engine picks among -0name, -1name and so on, and wants them all as it does an animation's. */
static bool is_animated(const char *texture) {
    const char *bare = clv_bare_texture_name(texture);
    return clv_miptex_is_frame(bare) || (bare[0] == '-' && bare[1] >= '0' && bare[1] <= '9');
}

/* The engine takes a name that starts with "water" or "laser" for a liquid's. */
static const char *mesh_texture(clv_arena *arena, const char *material, bool is_fence, uint32_t number) {
    const bool misleads =
        clv_half_life_traits(material).surface == CLV_SURFACE_LIQUID || clv_name_starts(material, "scroll");
    const char *plain = misleads ? clv_text_format(arena, "_%s", material) : material;
    return plain ? clv_miptex_mesh_name(arena, plain, is_fence, number) : NULL;
}

/* ---- entities ---- */

static const clv_key *key_with_value(const clv_entity *entity, const char *name) {
    const clv_key *key = clv_find_key(entity, name);
    return key && *key->value && !clv_same_name(key->value, "null") ? key : NULL;
}

/* Detail of level 0 is structure. Any other cuts no face of the world's, unless it chops down that far. */
static clv_entity_rules entity_rules(const clv_entity *entity) {
    enum { MOST = 127 };
    const char *classname = clv_classname(entity);
    const double level = clv_clamp(clv_key_number(entity, "zhlt_detaillevel", 0), 0, MOST),
                 priority = clv_clamp(clv_key_number(entity, "zhlt_coplanarpriority", 0), -MOST, MOST);
    clv_entity_rules rules = {
        .kind = clv_world_kind(classname),
        .empty_hulls = clv_key_number(entity, "zhlt_noclip", 0) != 0 ? CLIP_HULLS : 0,
        .order = (int32_t)priority - 2 * (MOST + 1) * (int32_t)level,
        .is_invisible = clv_key_number(entity, "zhlt_invisible", 0) != 0,
        .template = key_with_value(entity, "zhlt_usemodel"),
        .bounds = key_with_value(entity, "zhlt_minsmaxs"),
    };
    if (clv_same_name(classname, "func_detail") || clv_same_name(classname, "func_group")) {
        const bool chops = clv_key_number(entity, "zhlt_chopdown", 0) >= level;
        rules.kind = level < 1 ? CLV_BRUSH_STRUCTURE : chops ? CLV_BRUSH_DETAIL : CLV_BRUSH_DETAIL_WALL;
    }
    return rules;
}

static const clv_spawn_rules *spawn_rules(const char *classname) {
    static const clv_spawn_rules player = {{{-16, -16, -36}, {16, 16, 36}}, 1, false, CLV_BLOCKS_PLAYER, 0};
    const bool is_start = clv_same_name(classname, "info_player_start") ||
                          clv_same_name(classname, "info_player_deathmatch") ||
                          clv_same_name(classname, "info_player_coop");
    return is_start ? &player : NULL;
}

static bool has_body(const char *classname) {
    return clv_name_starts(classname, "item_") || clv_name_starts(classname, "weapon_") ||
           clv_name_starts(classname, "ammo_") || clv_name_starts(classname, "monster_");
}

/* A player's origin is at the middle of its box, and that of all else at the feet. */
static const clv_vec body_offsets[] = {{.at = {0, 0, 0}}, {.at = {0, 0, 19}}, {.at = {0, 0, 37}}};

static const char *const ignored_classes[] = {"info_hullshape", "info_overview_point",     "info_portal",
                                              "info_leaf",      "info_compile_parameters", NULL};
static const char *const ignored_keys[] = {"zhlt_hull1", "zhlt_hull2", "zhlt_hull3", "zhlt_transform", NULL};

const clv_game clv_half_life_game = {
    .name = "Half-Life",
    .target = "half-life",
    .base_folder = "valve",
    .format = &clv_half_life_format,
    .max_luxels = 16,
    .loadable_luxels = 126,
    .side_rules = side_rules,
    .makeup = makeup,
    .entity_rules = entity_rules,
    .mixing = CLV_CURRENT,
    .keeps_hull_pockets = true,
    .origin_key_is_pivot = true,
    .cover_weight = 0.4f,
    .slant_weight = 2,
    .cluster_halvings = 2,
    .textures = CLV_TEXTURES_OWN_PALETTE,
    .material_name = clv_miptex_name,
    .traits = traits,
    .frames = CLV_QUAKE_FRAMES,
    .is_animated = is_animated,
    .frame_name = clv_miptex_frame_name,
    .name_fault = clv_miptex_name_fault,
    .picture_name = clv_miptex_picture_name,
    .mesh_texture = mesh_texture,
    .sky_texture = "sky",
    .sky_width = 16,
    .sky_height = 16,
    .spawn_rules = spawn_rules,
    .has_body = has_body,
    .body_offsets = body_offsets,
    .body_offset_count = CLV_COUNT_OF(body_offsets),
    .ignored_classes = ignored_classes,
    .ignored_keys = ignored_keys,
};
