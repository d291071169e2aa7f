#include "game/keys.h"

#include "base/text.h"
#include "game/key_table.h"
#include "level/lightmaps.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_KEY = 40, KEY_TABLES = 3 };

bool clv_is_face_light_key(const char *name) {
    static const char *const beginnings[] = {
        "_minlight", "_mincolor",  "_maxlight",       "_shadow",    "_dirt",        "_phong",  "_light",
        "_bounce",   "_surflight", "_object_channel", "_noambient", "_world_units", "_lmscale"};
    for (size_t i = 0; i < CLV_COUNT_OF(beginnings); i++)
        if (clv_name_starts(name, beginnings[i])) return true;
    return false;
}

uint32_t clv_omitted_hulls(const clv_entity *entity) {
    const double wanted = clv_key_number(entity, "_hulls", 0);
    return wanted >= 1 && wanted <= UINT32_MAX ? ~(uint32_t)wanted : 0;
}

static bool is_ignored(clv_key_kind kind) {
    return kind == CLV_KEY_IGNORED || kind == CLV_KEY_IGNORED_IF_ON || kind == CLV_KEY_IGNORED_FLAG ||
           kind == CLV_KEY_FOREIGN;
}

typedef struct {
    const clv_key_row *row; /* NULL where none is near */
    const char *name;       /* with no underscore */
    size_t length, distance;
} match;

/* The nearest key of a table that is at most `farthest` edits away. */
static match find_in(const clv_key_row *table, const char *name, size_t farthest) {
    const size_t length = strlen(name);
    match best = {.distance = farthest + 1};
    for (const clv_key_row *row = table; row->names; row++) {
        for (const char *at = row->names; *at && best.distance; at += strspn(at, " |")) {
            at += *at == '_';
            const size_t size = strcspn(at, " |");
            if (size <= length + farthest && length <= size + farthest) {
                const size_t distance =
                    farthest ? clv_edit_distance(name, length, at, size) : strncmp(name, at, size) != 0;
                if (distance < best.distance) best = (match){row, at, size, distance};
            }
            at += size;
        }
    }
    return best;
}

/* What an entity's keys are held against. */
typedef struct {
    const clv_key_row *tables[KEY_TABLES]; /* earlier ones win, and the last may be NULL */
    const char *compiler;                  /* the game's usual one */
    bool is_half_life, is_light, is_world;
} key_rules;

static key_rules rules_for(const clv_entity *entity, clv_dialect target) {
    const bool is_light = clv_name_starts(clv_classname(entity), "light"),
               is_world = clv_same_name(clv_classname(entity), "worldspawn");
    if (target == CLV_DIALECT_HALF_LIFE)
        return (key_rules){{clv_half_life_keys, clv_common_keys}, "SDHLT", true, is_light, is_world};
    if (target == CLV_DIALECT_QUAKE2 && is_world)
        return (key_rules){{clv_quake2_light_keys, clv_common_keys, clv_quake_light_keys},
                           "ericw-tools",
                           false,
                           is_light,
                           is_world};
    return (key_rules){{clv_common_keys, clv_quake_light_keys}, "ericw-tools", false, is_light, is_world};
}

static match find_known(const key_rules *rules, const char *name, size_t farthest) {
    match best = {.distance = farthest + 1};
    for (size_t i = 0; i < KEY_TABLES && rules->tables[i]; i++) {
        const match found = find_in(rules->tables[i], name, farthest);
        if (found.distance < best.distance) best = found;
    }
    return best;
}

/* Whether the value is numbers, and one has a comma for its point, which every reader takes for its end. */
static bool has_decimal_comma(const char *value) {
    const char *const digits = "0123456789";
    bool found = false;
    for (const char *at = value + strspn(value, " "); *at; at += strspn(at, " ")) {
        at += *at == '-';
        const size_t whole = strspn(at, digits);
        const size_t part = at[whole] == ',' || at[whole] == '.' ? strspn(at + whole + 1, digits) : 0;
        found |= part && at[whole] == ',';
        at += whole + (part ? 1 + part : 0);
        if (*at && *at != ' ') return false;
    }
    return found;
}

/* Whether the numbers at the start of a value run into something else, as in 1O0 or 0x10. */
static bool ends_in_junk(const char *value) {
    double number = 0;
    for (const char *at = value; (at = clv_read_number(at + strspn(at, " \t"), &number));)
        if (*at && !clv_is_space(*at)) return true;
    return false;
}

static void warn_of_ignored(const key_rules *rules, const clv_key *key, clv_key_kind kind, clv_place place,
                            clv_context *context) {
    if (kind == CLV_KEY_FOREIGN) {
        const bool aims_sun = clv_same_name(key->name, "_sun") || clv_name_ends(key->name, "_target") ||
                              clv_name_ends(key->name, "_vector");
        clv_warn(context, place, aims_sun ? "aim the sun with _sun_angle" : "remove it",
                 "Cleave ignores the key %s, as %s does", key->name, rules->compiler);
        return;
    }
    char remedy[2 * LONGEST_KEY];
    snprintf(remedy, sizeof remedy, "remove it, or expect another result than %s gives", rules->compiler);
    clv_warn(context, place, kind == CLV_KEY_IGNORED_FLAG ? "remove it, and use the flag" : remedy,
             "Cleave ignores the key %s", key->name);
}

static void check_value(const key_rules *rules, const clv_key *key, clv_key_kind kind, clv_place place,
                        clv_context *context) {
    double numbers[3];
    const uint32_t count = ends_in_junk(key->value) ? 0 : clv_read_numbers(key->value, numbers, 3);
    const char *wanted = NULL;
    const bool is_unset = rules->is_half_life && !*key->value; /* as its editors leave a default */
    if (kind == CLV_KEY_NUMBER && !count) wanted = "a number";
    if (kind == CLV_KEY_TRIPLE &&
        count < (clv_name_ends(key->name, "mangle") || clv_name_ends(key->name, "sun_angle") ? 2u : 3u))
        wanted = "three numbers";
    if (kind == CLV_KEY_FALLOFF &&
        (!count || numbers[0] < 0 || numbers[0] > 5 || numbers[0] != floor(numbers[0])))
        wanted = "a whole number from 0 to 5";
    if (kind == CLV_KEY_QUALITY && !clv_same_name(key->value, "low") &&
        !clv_same_name(key->value, "medium") && !clv_same_name(key->value, "high"))
        wanted = "low, medium or high";
    if (kind == CLV_KEY_SIZE && (!count || numbers[0] < 0)) wanted = "a number from 0 up";
    if (kind == CLV_KEY_FRACTION && (!count || numbers[0] < 0 || numbers[0] > 1))
        wanted = "a number from 0 to 1";
    if (kind == CLV_KEY_STYLE && (!count || numbers[0] < 0 || numbers[0] >= CLV_NO_STYLE))
        wanted = "a style from 0 to 254";
    if (wanted && !is_unset)
        clv_warn(context, place, "correct it or remove it", "%s should be %s, not \"%s\"", key->name, wanted,
                 key->value);
    const bool is_off =
        (kind == CLV_KEY_IGNORED_IF_ON || kind == CLV_KEY_FOREIGN) && count == 1 && numbers[0] == 0;
    if (is_ignored(kind) && !is_off && !is_unset) warn_of_ignored(rules, key, kind, place, context);
}

/* False for a key that may hold any text. */
static bool may_be_number(const key_rules *rules, const char *name) {
    const clv_key_row *row = find_known(rules, name, 0).row;
    return !(row && row->kind == CLV_KEY_TEXT) && !strstr(name, "target") && !strstr(name, "message") &&
           !strstr(name, "name");
}

static void check_key(const key_rules *rules, const clv_key *key, clv_place place, clv_context *context) {
    const bool underscored = *key->name == '_';
    const char *name = key->name + underscored;
    const size_t length = strlen(name);
    /* Mappers switch a key off with an underscore after it, or slashes before. */
    const bool switched_off = !length || name[length - 1] == '_' || *name == '/' || *name == '_';
    if (switched_off || length > LONGEST_KEY - 2 || clv_name_starts(name, "tb_")) return;
    if (has_decimal_comma(key->value) && may_be_number(rules, name)) {
        clv_warn(context, place, "write a decimal point",
                 "%s is \"%.64s\", which is read only up to its comma", key->name, key->value);
        return;
    }
    const bool is_own = underscored || rules->is_light || rules->is_world;
    if (!is_own && !(rules->is_half_life && clv_name_starts(name, "zhlt_"))) return;
    match found = find_known(rules, name, 0);
    const bool is_misplaced = found.row && found.row->places == CLV_ON_LIGHT && rules->is_world;
    if (rules->is_half_life && (!found.row || is_misplaced) && find_in(clv_quake_light_keys, name, 0).row) {
        check_value(rules, key, CLV_KEY_FOREIGN, place, context);
        return;
    }
    if (rules->is_half_life && is_misplaced) return; /* such as the sky that an engine draws */
    if (!found.row && length >= 3) found = find_known(rules, name, length >= 8 ? 2 : 1);
    if (!found.row) return;
    const clv_key_kind kind = found.row->kind;
    if (!found.distance) {
        check_value(rules, key, kind, place, context);
    } else if (kind != CLV_KEY_TEXT && kind != CLV_KEY_PASSED_ON && !is_ignored(kind)) {
        char remedy[2 * LONGEST_KEY];
        snprintf(remedy, sizeof remedy, "did you mean %s%.*s?", underscored ? "_" : "", (int)found.length,
                 found.name);
        clv_warn(context, place, remedy, "the key %s means nothing to the compiler", key->name);
    }
}

void clv_check_keys(const clv_entity *entity, clv_place where, clv_context *context) {
    const char *classname = clv_classname(entity);
    const key_rules rules = rules_for(entity, context->options->target);
    if (rules.is_half_life &&
        (clv_same_name(classname, "info_translucent") || clv_same_name(classname, "info_angularfade")))
        clv_warn(context, where, "remove it, or expect another result than SDHLT gives", "Cleave ignores %s",
                 classname);
    if (!*classname) clv_warn(context, where, "give it one or delete it", "an entity has no classname");
    CLV_EACH (const clv_key, key, entity->keys) {
        const clv_place place = {key->line, where.position};
        clv_vec origin;
        if (strcmp(key->name, "origin") == 0 && !clv_entity_origin(entity, &origin))
            clv_warn(context, place, "correct it",
                     "origin should be three numbers within the world, not \"%s\"", key->value);
        else
            check_key(&rules, key, place, context);
    }
}
