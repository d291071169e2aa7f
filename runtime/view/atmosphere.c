/* How a level looks at one moment: its light styles, its fog, and how clear its liquids are. */
#include "base/text.h"
#include "level/level.h"

#include <cleave/view.h>

#include <float.h>
#include <string.h>

/* Where the world's keys do not say. */
#define DEFAULT_WATER_ALPHA 0.7f
#define DEFAULT_FOG_GREY 0.3f
#define DEFAULT_SKY_FOG 0.5f

#define THICKEST_FOG 64.0f /* nothing shows beyond a few units */

enum { STYLE_STEPS_A_SECOND = 10, STARTS_OFF = 1 };

/* A letter for each step: 'a' is dark, 'm' is as compiled and 'z' about double. The numbers are those
 * that editors list for Quake, and each pattern has the character and the pace that its name promises. */
static const char *const patterns[] = {
    "m",                                                  /* steady */
    "mnmlmonmnpmmlnomnmmon",                              /* flicker */
    "abbcdefghjklnoqrsuvwxyyzzzyyxwvusrqonlkjhgfedcbbaa", /* slow strong pulse */
    "mmlmmdabmmmlbacegmmkabdfh",                          /* candle */
    "ma",                                                 /* fast strobe */
    "jjklnprtvxyzzyxvtrpnlkj",                            /* gentle pulse */
    "nmonpnmqnomlnpomn",                                  /* another flicker */
    "mmlbacefmmmmcaalmmbdm",                              /* another candle */
    "mlmbaammkaamlmacabdfbaammlmbdeamml",                 /* a third candle */
    "aaaaaaaazzzzzzzz",                                   /* slow strobe */
    "mmmammamaammmmmammaamamm",                           /* fluorescent flicker */
    "bbcdefhikmnopqrrqponmkihfedc",                       /* slow pulse that stays lit */
};

void clv_atmosphere_set_time(clv_atmosphere *atmosphere, double seconds) {
    if (!(seconds >= 0 && seconds <= FLT_MAX)) seconds = 0;
    atmosphere->seconds = (float)seconds;
    for (size_t style = 0; style < CLV_COUNT_OF(patterns); style++) {
        const double step = fmod(seconds * STYLE_STEPS_A_SECOND, (double)strlen(patterns[style]));
        atmosphere->styles[style] = (float)(patterns[style][(size_t)step] - 'a') / ('m' - 'a');
    }
}

/* Engines take the world's keys with or without their leading underscore. */
static uint32_t read_setting(const clv_level *level, const char *key, float *numbers, uint32_t count) {
    const uint32_t found = clv_entity_numbers(level, 0, key, numbers, count);
    return found ? found : clv_entity_numbers(level, 0, key + 1, numbers, count);
}

static float clamp_to_unit(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static void read_fog(const clv_level *level, clv_atmosphere *atmosphere) {
    float fog[4] = {0, DEFAULT_FOG_GREY, DEFAULT_FOG_GREY, DEFAULT_FOG_GREY}, in_sky = DEFAULT_SKY_FOG;
    read_setting(level, "_fog", fog, 4);
    /* Mods of the other games give the key other meanings, such as two distances and a colour in bytes. */
    if (level->dialect != CLV_DIALECT_QUAKE && fmaxf(fmaxf(fog[0], fog[1]), fmaxf(fog[2], fog[3])) > 1)
        fog[0] = 0;
    read_setting(level, "_skyfog", &in_sky, 1);
    atmosphere->fog_density = fminf(fmaxf(fog[0], 0), THICKEST_FOG);
    for (uint32_t i = 0; i < 3; i++) atmosphere->fog_colour[i] = clamp_to_unit(fog[i + 1]);
    atmosphere->sky_fog = fog[0] > 0 ? clamp_to_unit(in_sky) : 0;
}

/* +1 where the PVS sees through a liquid's face, -1 where it does not, 0 where the face parts nothing. */
static int32_t vote_on_sight(const clv_level *level, const clv_face *face) {
    clv_vec middle = {0};
    for (uint32_t i = 0; i < face->corners.count; i++)
        middle = clv_along(middle, clv_widen(clv_face_vertex(level, face, i)), 1.0 / face->corners.count);
    const clv_vec normal = clv_node_plane(level, face->plane).normal;
    const uint32_t front = clv_level_leaf_at(level, clv_narrow(clv_add(middle, normal)));
    const uint32_t back = clv_level_leaf_at(level, clv_narrow(clv_sub(middle, normal)));
    const uint32_t difference = level->leaves.at[front].contents ^ level->leaves.at[back].contents;
    if (!difference || difference & CLV_BLOCKS_SIGHT) return 0;
    return clv_level_can_see(level, front, back) ? 1 : -1;
}

/* Where the PVS stops at a liquid, there would be nothing drawn to see through it. */
static void read_liquids(const clv_level *level, float alpha[CLV_LIQUID_KINDS]) {
    static const char *const keys[] = {"_wateralpha", "_slimealpha", "_lavaalpha", "_telealpha"};
    int64_t votes[CLV_LIQUID_KINDS] = {0};
    const clv_range faces = level->models.at[0].faces;
    for (uint32_t i = 0; i < faces.count; i++) {
        const clv_face *face = &level->faces.at[faces.first + i];
        const clv_material_traits *traits = &clv_face_material(level, face)->traits;
        if (traits->surface == CLV_SURFACE_LIQUID) votes[traits->liquid] += vote_on_sight(level, face);
    }
    float water = level->dialect == CLV_DIALECT_QUAKE ? DEFAULT_WATER_ALPHA : 1; /* other games have flags */
    read_setting(level, keys[CLV_LIQUID_WATER], &water, 1);
    for (uint32_t kind = 0; kind < CLV_LIQUID_KINDS; kind++) {
        float asked = kind == CLV_LIQUID_WATER || kind == CLV_LIQUID_SLIME ? water : 1;
        read_setting(level, keys[kind], &asked, 1);
        alpha[kind] = asked > 0 && votes[kind] >= 0 ? clamp_to_unit(asked) : 1;
    }
}

clv_atmosphere clv_level_atmosphere(const clv_level *level) {
    clv_atmosphere atmosphere = {0};
    for (uint32_t style = 0; style < CLV_LIGHT_STYLES; style++) atmosphere.styles[style] = 1;
    CLV_EACH (const clv_entity, entity, level->entities) {
        if (!clv_name_starts(clv_classname(entity), "light")) continue;
        const double style = clv_key_number(entity, "style", 0);
        if (style >= CLV_FIRST_SWITCHED_STYLE && style < CLV_LIGHT_STYLES &&
            fmod(clv_key_number(entity, "spawnflags", 0), 2) == STARTS_OFF)
            atmosphere.styles[(size_t)style] = 0;
    }
    clv_atmosphere_set_time(&atmosphere, 0);
    read_fog(level, &atmosphere);
    read_liquids(level, atmosphere.liquid_alpha);
    return atmosphere;
}
