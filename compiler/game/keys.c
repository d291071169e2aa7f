#include "game/keys.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_KEY = 40 };

typedef enum {
    TEXT,
    NUMBER,
    TRIPLE,
    FALLOFF,     /* a whole number from 0 to 5 */
    UNSUPPORTED, /* ericw-tools acts on it, and Cleave does not */
} value_kind;

/* The names have no leading underscore, which is optional on lights and the worldspawn. */
static const struct {
    value_kind kind;
    const char *names;
} known_keys[] = {
    {NUMBER, "light wait style angle anglescale anglesense falloff softangle deviance samples sun "
             "surface_offset surface_spotlight minlight maxlight minlight_dirt range dist gamma sunlight "
             "sun_light sunlight2 sunlight3 sunlight_penumbra sunlight_dirt sunlight2_dirt dirt dirty "
             "dirtdepth dirtscale dirtgain dirtangle dirtmode bounce bouncescale bouncecolorscale "
             "bouncestyled phong phong_angle phong_angle_concave phong_group shadow shadowself selfshadow "
             "shadowworldonly lightignore litwater splitturb mirrorinside noclipfaces chop chop_order "
             "external_map_angle external_map_scale sun2 scale structure light_channel_mask "
             "object_channel_mask shadow_channel_mask surflight_group lightcolorscale light_twosided "
             "nostaticlight spotlightautofalloff"},
    {TRIPLE, "color mangle sun_mangle sun_angle sunlight_mangle sunlight_color sun_color sunlight2_color "
             "sunlight_color2 sunlight3_color sunlight_color3 minlight_color mincolor sun2_color "
             "sun2_mangle external_map_angles"},
    {FALLOFF, "delay"},
    {UNSUPPORTED, "hulls lmscale lightmap_scale world_units_per_luxel noambient project_texture "
                  "switchableshadow switchableshadow_target suntexture surface_radiosity "
                  "surflight_radiosity autominlight light_alpha"},
    /* The rest are the game's, an engine's or an editor's, or harmless to ignore. */
    {TEXT, "classname origin angles target target2 targetname killtarget spawnflags message model wad "
           "surface minlight_exclude minlight_exclude2 minlight_exclude3 external_map "
           "external_map_classname sounds worldtype mapversion fog sky skyfog alpha wateralpha telealpha "
           "lavaalpha slimealpha height width style2 color2 light_lev minlight_mottle ignore fog_color up"},
};

bool clv_is_face_light_key(const char *name) {
    static const char *const beginnings[] = {"_minlight",  "_mincolor",      "_maxlight", "_shadow",
                                             "_dirt",      "_phong",         "_light",    "_bounce",
                                             "_surflight", "_object_channel"};
    for (size_t i = 0; i < CLV_COUNT_OF(beginnings); i++)
        if (clv_name_starts(name, beginnings[i])) return true;
    return false;
}

typedef struct {
    value_kind kind;
    const char *name;
    size_t length, distance;
} match;

/* The nearest known key that is at most `farthest` edits away. Its name is NULL where there is none. */
static match find_known(const char *name, size_t farthest) {
    const size_t length = strlen(name);
    match best = {.distance = farthest + 1};
    for (size_t group = 0; group < CLV_COUNT_OF(known_keys) && best.distance; group++) {
        for (const char *at = known_keys[group].names; *at && best.distance; at += strspn(at, " ")) {
            const size_t size = strcspn(at, " ");
            if (size <= length + farthest && length <= size + farthest) {
                const size_t distance =
                    farthest ? clv_edit_distance(name, length, at, size) : strncmp(name, at, size) != 0;
                if (distance < best.distance) best = (match){known_keys[group].kind, at, size, distance};
            }
            at += size;
        }
    }
    return best;
}

static void check_value(const clv_key *key, value_kind kind, clv_place place, clv_context *context) {
    double numbers[3];
    const uint32_t count = clv_read_numbers(key->value, numbers, 3);
    const char *wanted = NULL;
    if (kind == NUMBER && !count) wanted = "a number";
    if (kind == TRIPLE && count < (clv_name_ends(key->name, "mangle") ? 2u : 3u)) wanted = "three numbers";
    if (kind == FALLOFF && (!count || numbers[0] < 0 || numbers[0] > 5 || numbers[0] != floor(numbers[0])))
        wanted = "a whole number from 0 to 5";
    if (wanted)
        clv_warn(context, place, "correct it or remove it", "%s should be %s, not \"%s\"", key->name, wanted,
                 key->value);
    if (kind == UNSUPPORTED)
        clv_warn(context, place, "remove it, or expect another result than ericw-tools gives",
                 "Cleave ignores the key %s", key->name);
}

static void check_key(const clv_key *key, bool is_light_or_world, clv_place place, clv_context *context) {
    const bool underscored = *key->name == '_';
    const char *name = key->name + underscored;
    const size_t length = strlen(name);
    /* Mappers switch a key off with an underscore after it, or slashes before. */
    const bool switched_off = !length || name[length - 1] == '_' || *name == '/' || *name == '_';
    if ((!underscored && !is_light_or_world) || switched_off || length > LONGEST_KEY - 2 ||
        clv_name_starts(name, "tb_"))
        return;
    match found = find_known(name, 0);
    if (!found.name && length >= 3) found = find_known(name, length >= 8 ? 2 : 1);
    if (found.name && !found.distance) {
        check_value(key, found.kind, place, context);
    } else if (found.name && found.kind != TEXT) {
        char remedy[2 * LONGEST_KEY];
        snprintf(remedy, sizeof remedy, "did you mean %s%.*s?", underscored ? "_" : "", (int)found.length,
                 found.name);
        clv_warn(context, place, remedy, "the key %s means nothing to the compiler", key->name);
    }
}

void clv_check_keys(const clv_entity *entity, clv_place where, clv_context *context) {
    const char *classname = clv_classname(entity);
    const bool is_light_or_world =
        clv_name_starts(classname, "light") || clv_same_name(classname, "worldspawn");
    if (!*classname) clv_warn(context, where, "give it one or delete it", "an entity has no classname");
    CLV_EACH (const clv_key, key, entity->keys) {
        const clv_place place = {key->line, where.position};
        clv_vec origin;
        if (strcmp(key->name, "origin") == 0 && !clv_entity_origin(entity, &origin))
            clv_warn(context, place, "correct it",
                     "origin should be three numbers within the world, not \"%s\"", key->value);
        check_key(key, is_light_or_world, place, context);
    }
}
