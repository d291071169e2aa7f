#include "cli/compat/flag_lists.h"

#define ALL_HONOURED "threads= gamedir= basedir= path= quiet? noverbose? nopercent? noprogress? nostat? "
#define ALL_GRANTED "nolog? nocolor? defaultpaths? filepriority=loose "
#define ALL_NEEDLESS "log? logfile= logappend? verbose? v? lowpriority? "
#define ALL_LACKING "nodefaultpaths? q2rtx? tex_saturation_boost= "

const compat_flags qbsp_flags = {
    .honoured = ALL_HONOURED
    "wadpath= xwadpath= leaktest? bsp2? 2psb? onlyents? nofill? noclip? wrbrushesonly? bspxonly? notex? "
    "nodetail? omitdetail? omitdetailwall? omitdetailillusionary? omitdetailfence? litwater? splitturb? "
    "nolitwater? nosplitturb? noextendedsurfflags? lmscale= keep-omitted-layers q2bsp? qbism? hlbsp?",
    .granted = ALL_GRANTED
    "bspx? wrbrushes? transwater? oldaxis? allowupgrade? software? filldetail? noextendedcontentflags? "
    "subdivide?240 scale=1 filltype=inside",
    .needless = ALL_NEEDLESS
    "nosoftware? forcegoodtree? chop? nochop? chopfragment? leakdist? midsplitsurffraction= "
    "midsplitbrushfraction= maxnodesize? maxedges= tjunc= epsilon= microvolume= worldextent= loghulls? "
    "logbmodels? oldleak? bspleak? fixupdetailfence?",
    .lacking = ALL_LACKING
    "hexen2? nofilldetail? nomerge? nomergeacrossliquids? noedgereuse? noskip? "
    "includeskip? notjunc missing_textures_as_zero_size? notriggermodels? noallowupgrade? nosubdivide "
    "splitsky? splitspecial? notranswater? transsky? nooldaxis? oldrottex? bmodelcontents? contenthack? "
    "convert= add= aliasdef= texturedefs= forceprt1? keepprt? objexport? outsidedebug? debugchop? debugleak? "
    "debugbspbrushes? debugleafvolumes? debugexpand+ debug_missing_portal_sides? expand",
};

/* After ericw-tools' flags, each list has those of the vis of Half-Life's, Quake 2's and Quake 3's tools. */
const compat_flags vis_flags = {
    .honoured = ALL_HONOURED "fast? noambient? noambientsky? noambientwater? noambientslime? noambientlava? "
                             "prtfile= chart",
    .granted = ALL_GRANTED
    "level=4 nostate? noautoclean? visdist=0 "
    "vis? full? nofixprt? noestimate? noinfo? maxdistance=0 saveprt? moddir= game= fs_basepath= "
    "fs_game= fs_basegame= fs_home= fs_homebase= fs_homepath= fs_pakpath= "
    "fs_forbiddenpath= fs_nobasepath? fs_nohomepath? fs_nomagicpath? nocmdline?",
    .needless = ALL_NEEDLESS "autoclean? targetchecks= vv "
                             "estimate low high dev= console= texdata= lightdata= lang= nosort merge "
                             "mergeportals nopassage passageonly hint force",
    .lacking = ALL_LACKING "phsonly? tmpin tmpout connect= werror",
};

const compat_flags light_flags = {
    .honoured = ALL_HONOURED
    "world_units_per_luxel= lmscale= lightmap_scale= lmshift= hdr bspxhdr lux bspxlux bspxonly novanilla? "
    "lightgrid? lightgrid_dist+ emissivequality= litonly? nolighting? dirtdebug debugdirt phongdebug "
    "bouncedebug bouncelightsdebug debugoccluded debugmottle "
    "extra extra4 soft? onlyents? lit? bspxlit? bspx bounce? bouncestyled? bouncescale= bouncecolorscale= "
    "dirt? dirty? dirtdepth= dirtscale= dirtgain= dirtangle= range= dist= gamma= anglescale= anglesense= "
    "light= minlight= minlight_color+ mincolor+ minlight_dirt? maxlight= phong? phong_angle= "
    "addmin? minlight_mottle? minlightmottle? dirtmode= sunsamples? nolights? compilerstyle_start= "
    "compilerstyle_max= "
    "spotlightautofalloff? sunlight= sun_light= sunlight_color+ sun_color+ sunlight_mangle+ sun_mangle+ "
    "sun_angle+ sunlight_penumbra= sunlight_dirt? sun2= sun2_color+ sun2_mangle+ sunlight2= "
    "sunlight2_color+ sunlight_color2+ sunlight2_dirt? sunlight3= sunlight3_color+ sunlight_color3+ "
    "surflight_subdivide= surflight_radiosity= surflightscale= surflightskyscale= surflightskydist= "
    "surflightsubdivision= choplight= surflight_minlight_scale= surflight_atten= sky_surface+ sun_surface+",
    .granted = ALL_GRANTED "facestyles=4 lightgrid_format=octree",
    .needless = ALL_NEEDLESS "gate= visapprox= novisapprox? backend= bouncelightsubdivision=",
    .lacking =
        ALL_LACKING "arghradcompat? radlights= lit2 wrnormals? exportobj? surflight_dump? phongdebug_obj "
                    "debugneighbours+ debugface+ debugvert+ debug_lightgrid_octree? highlightseams?",
};

/* ---- Half-Life's tools ---- */

#define HL_HONOURED "threads= chart nolog "
#define HL_GRANTED "noestimate noinfo "
#define HL_NEEDLESS "estimate low high verbose dev= console= lang= texdata= lightdata= "

const compat_flags hlcsg_flags = {
    .honoured =
        HL_HONOURED "nowadtextures wadinclude= wadautodetect nowadautodetect cliptype= noclip onlyents "
                    "noresetlog wadpath= gamedir= keep-omitted-layers",
    .granted = HL_GRANTED "skyclip noclipeconomy scale=1",
    .needless = HL_NEEDLESS "worldextent= tiny= brushunion= nolightopt notextconvert",
    .lacking = "clipeconomy noskyclip nonulltex nonullifytrigger nullfile= hullfile= wadconfig= "
               "wadcfgfile= viewsurface glview proj=",
};

const compat_flags hlbsp_flags = {
    .honoured = HL_HONOURED "nofill noclip",
    .granted = HL_GRANTED "leakonly subdivide=240",
    .needless = HL_NEEDLESS "maxnodesize= nobrink noopt noclipnodemerge",
    .lacking = "notjunc noinsidefill nonulltex nohull2 viewportal",
};

const compat_flags hlvis_flags = {
    .honoured = HL_HONOURED "fast",
    .granted = HL_GRANTED "full nofixprt maxdistance=0",
    .needless = HL_NEEDLESS "rate=",
    .lacking = "server connect= port= postcompile",
};

const compat_flags hlrad_flags = {
    .honoured = HL_HONOURED
    "fast extra bounce= pre25 lights= waddir= gamma= scale= limiter= smooth= smooth2= ambient+ minlight= "
    "fade= dscale= sky= blur= texreflectgamma= texreflectscale= colourgamma+ colourscale+ noopaque nopaque "
    "nospread noskyfix notextures sunsamples=",
    .granted = HL_GRANTED "nostudioshadow softsky=1 blockopaque=1 texlightgap=0 falloff=2",
    .needless = HL_NEEDLESS
    "chop= texchop= notexscale nosubdivide coring= dlight= sparse nomatrix vismatrix= incremental nolerp "
    "rgbtransfers customshadowwithbounce compress= rgbcompress= noemitterrange nobleedfix nodynbounce",
    .lacking = "maxlight= circus dump jitter+ colourjitter+ bscale= depth= nodiffuse nospotpoints "
               "softlight+ drawpatch drawsample+ drawedge drawlerp drawnudge drawoverload",
};
