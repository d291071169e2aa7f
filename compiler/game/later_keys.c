/* The keys that only the games after Quake have. */
#include "game/key_table.h"

/* ArghRad's, which many maps carry. */
const clv_key_row clv_quake2_light_keys[] = {
    {CLV_KEY_FOREIGN, CLV_ON_WORLD,
     "_sun _sun_target _sun_vector _sun_ambient _sun_diffuse _sun_diffwait _sun_diffade _sun_style "
     "_sun2_light "
     "_sun2_target _sun2_angle _sun2_vector _sun2_diffuse _sun2_diffade _sky_ambient _ambient"},
    {CLV_KEY_FOREIGN, CLV_ON_WORLD, "_physical"}, /* Cleave's own, for Quake alone */
    {0},
};

const clv_key_row clv_half_life_keys[] = {
    {CLV_KEY_NUMBER, CLV_ON_LIGHT, "_light _diffuse_light _diffuse_light2 style angle pitch _sky"},
    {CLV_KEY_SIZE, CLV_ON_LIGHT, "_fade _cone _cone2 _spread _frange _fdist _scale"},
    {CLV_KEY_TRIPLE, CLV_ON_LIGHT, "_texcolor"},
    {CLV_KEY_TEXT, CLV_ON_LIGHT, "_tex _fclass _fname convertto zhlt_usestyle"},
    {CLV_KEY_SIZE, CLV_ON_WORLD | CLV_ON_MODEL, "_minlight _lmscale _world_units_per_luxel _lightmap_scale"},
    {CLV_KEY_NUMBER, CLV_ON_WORLD, "_supersample _soften"},
    {CLV_KEY_SIZE, CLV_ON_MODEL, "zhlt_lightflags zhlt_customshadow"},
    {CLV_KEY_TEXT, CLV_ON_MODEL, "light_origin zhlt_usemodel zhlt_minsmaxs"},
    {CLV_KEY_SIZE, CLV_ON_GROUP | CLV_ON_MODEL, "zhlt_detaillevel zhlt_chopdown zhlt_noclip zhlt_invisible"},
    {CLV_KEY_NUMBER, CLV_ON_GROUP | CLV_ON_MODEL, "zhlt_coplanarpriority"},
    {CLV_KEY_IGNORED_IF_ON, 0, "_texlightgap zhlt_studioshadow zhlt_embedlightmap"},
    {CLV_KEY_IGNORED, 0, "zhlt_copylight"},
    {CLV_KEY_FOREIGN, 0, "_falloff"},
    {CLV_KEY_PASSED_ON, 0, "_chop _fast _fake convertfrom pattern skyname zhlt_chopup"},
    {0},
};
