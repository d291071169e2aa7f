#include "game/key_table.h"

const clv_key_row clv_common_keys[] = {
    /* What is built. */
    {CLV_KEY_TEXT, CLV_ON_WORLD, "wad|_wad"},
    {CLV_KEY_NUMBER, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL, "_litwater|_splitturb _omitbrushes"},
    {CLV_KEY_NUMBER, CLV_ON_GROUP | CLV_ON_MODEL, "_mirrorinside _noclipfaces _chop_order|_chop"},
    {CLV_KEY_NUMBER, CLV_ON_WORLD | CLV_ON_MODEL, "_hulls"},
    {CLV_KEY_NUMBER, CLV_ON_WORLD | CLV_ON_GROUP, "_noambient"},
    {CLV_KEY_NUMBER, CLV_ON_POINT, "_nofill|_lightgrid_hint"},
    {CLV_KEY_TEXT, CLV_ON_EXTERNAL_MAP, "_external_map _external_map_classname"},
    {CLV_KEY_NUMBER, CLV_ON_EXTERNAL_MAP, "_external_map_angle _external_map_scale"},
    {CLV_KEY_TRIPLE, CLV_ON_EXTERNAL_MAP, "_external_map_angles"},
    {CLV_KEY_NUMBER, CLV_ON_MESH, "_scale _structure"},
    {CLV_KEY_TEXT, CLV_ON_MESH, "_up"},

    {CLV_KEY_PASSED_ON, 0,
     "classname origin angles target target2 targetname killtarget spawnflags message model sounds worldtype "
     "mapversion fog fog_color sky skyfog alpha _wateralpha _telealpha _lavaalpha _slimealpha height width "
     "style2 color2 light_lev ignore switchshadstyle"},
    {0},
};

const clv_key_row clv_quake_light_keys[] = {
    /* Lights. */
    {CLV_KEY_NUMBER, CLV_ON_LIGHT | CLV_ON_WORLD,
     "light _anglescale|_anglesense _dirtscale _dirtgain _bouncescale _sunlight2 _sunlight3"},
    {CLV_KEY_NUMBER, CLV_ON_LIGHT,
     "wait style angle _falloff _softangle _deviance _samples _sun _surface_offset _surface_spotlight "
     "_light_channel_mask _shadow_channel_mask _nostaticlight _bleed _nonudge _project_fov "
     "_surface_radiosity _surface_is_sky"},
    {CLV_KEY_SIZE, CLV_ON_LIGHT, "_cone _dirt_off_radius _dirt_on_radius"},
    {CLV_KEY_FALLOFF, CLV_ON_LIGHT, "delay"},
    {CLV_KEY_TRIPLE, CLV_ON_LIGHT, "_color mangle _project_mangle"},
    {CLV_KEY_TEXT, CLV_ON_LIGHT, "_surface _project_texture _suntexture _switchableshadow_target"},

    /* The world's light. */
    {CLV_KEY_NUMBER, CLV_ON_WORLD,
     "_range _dist _gamma _sunlight|_sun_light _sun2 _sunlight_penumbra _sunlight_dirt _sunlight2_dirt "
     "_minlight_dirt _dirtdepth _dirtangle _bouncecolorscale _bouncestyled _spotlightautofalloff "
     "_addmin _dirtmode _compilerstyle_start _compilerstyle_max _sunsamples _nolights _surflight_radiosity "
     "_surflightskydist _physical _supersample _soften"},
    {CLV_KEY_SIZE, CLV_ON_WORLD,
     "_surflightscale _surflightskyscale _surflightsubdivision|_choplight _surflight_subdivide"},
    {CLV_KEY_QUALITY, CLV_ON_WORLD, "_emissivequality"},
    {CLV_KEY_TRIPLE, CLV_ON_WORLD,
     "_sun_mangle|_sunlight_mangle|_sun_angle _sunlight_color|_sun_color _sun2_mangle _sun2_color "
     "_sunlight2_color|_sunlight_color2 _sunlight3_color|_sunlight_color3 _sky_surface|_sun_surface"},

    /* How brushes take and cast light. */
    {CLV_KEY_NUMBER, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL | CLV_ON_LIGHT,
     "_dirt|_dirty _surflight_group"},
    {CLV_KEY_NUMBER, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL,
     "_minlight _maxlight _bounce _phong _phong_angle _phong_angle_concave _phong_group _lightcolorscale "
     "_minlight_mottle|_minlightmottle"},
    {CLV_KEY_SIZE, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL, "_lmscale _world_units_per_luxel"},
    {CLV_KEY_SIZE, CLV_ON_WORLD, "_lightmap_scale"},
    {CLV_KEY_TRIPLE, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL, "_minlight_color|_mincolor"},
    {CLV_KEY_TEXT, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL,
     "_minlight_exclude _minlight_exclude1 _minlight_exclude2 _minlight_exclude3 _minlight_exclude4 "
     "_minlight_exclude5 _minlight_exclude6 _minlight_exclude7 _minlight_exclude8 _minlight_exclude9"},
    {CLV_KEY_NUMBER, CLV_ON_GROUP | CLV_ON_MODEL,
     "_shadow _lightignore _light_twosided _object_channel_mask"},
    {CLV_KEY_NUMBER, CLV_ON_MODEL,
     "_shadowself|_selfshadow _shadowworldonly _switchableshadow _autominlight"},
    {CLV_KEY_TEXT, CLV_ON_MODEL, "_autominlight_target"},
    {CLV_KEY_FRACTION, CLV_ON_GROUP | CLV_ON_MODEL, "_light_alpha"},

    /* How brushes shine under a surface light. */
    {CLV_KEY_SIZE, CLV_ON_WORLD | CLV_ON_GROUP | CLV_ON_MODEL | CLV_ON_LIGHT,
     "_surflight_atten _surflight_minlight_scale"},
    {CLV_KEY_NUMBER, CLV_ON_GROUP | CLV_ON_MODEL, "_surflight_rescale"},
    {CLV_KEY_STYLE, CLV_ON_GROUP | CLV_ON_MODEL, "_surflight_style"},
    {CLV_KEY_TRIPLE, CLV_ON_GROUP | CLV_ON_MODEL, "_surflight_color"},
    {CLV_KEY_TEXT, CLV_ON_GROUP | CLV_ON_MODEL, "_surflight_targetname"},

    {CLV_KEY_IGNORED, 0, "_bouncelightsubdivision _gate _visapprox _facestyles _radlights _lightgrid_format"},
    {CLV_KEY_IGNORED_IF_ON, 0, "_super_detail _arghradcompat _lit2 _wrnormals"},
    {CLV_KEY_IGNORED_FLAG, 0,
     "_extra _extra4 _soft _lit _lux _hdr _bspx _bspxlit _bspxlux _bspxhdr _bspxonly _novanilla _lmshift "
     "_lightgrid _lightgrid_dist _litonly _nolighting _dirtdebug _phongdebug _bouncedebug _bouncelightsdebug "
     "_debugoccluded _debugmottle"},
    {0},
};
