/* The flags that set members of clv_compile_options, which several commands share. */
#ifndef CLEAVE_COMMON_COMPILE_FLAGS_H
#define CLEAVE_COMMON_COMPILE_FLAGS_H

#include "common/arguments.h"

#include <cleave/compile.h>

#define TARGET_NAMES "quake|half-life|quake2"
#define SPLITTER_HELP "default[:WEIGHT=X]..., first, random[:SEED], fewest, balanced or axial"

const char *take_threads(void *count, const char *value);
const char *take_target(void *dialect, const char *value);
const char *take_clip_type(void *type, const char *value);
const char *take_vis(void *quality, const char *value);
const char *take_silent(void *contents, const char *value);
const char *take_splitter(void *split_options, const char *value);
const char *take_scale(void *positive_double, const char *value);
const char *take_up(void *axis, const char *value);
const char *take_bounces(void *count, const char *value);
const char *take_supersample(void *count, const char *value);
const char *take_soften(void *count, const char *value);
const char *take_luxel_size(void *units, const char *value);
const char *take_luxel_texels(void *count, const char *value);
const char *take_grid_spacing(void *light_options, const char *value);
const char *take_light_view(void *view, const char *value);
const char *take_light_quality(void *quality, const char *value);

/* Rows for a table of flags. Each takes a pointer to the options. */
// clang-format off
#define THREADS_FLAG(options) \
    {"threads", "N", "by default one for each core", take_threads, &(options)->threads, 0}
#define TARGET_FLAG(options) \
    {"target", TARGET_NAMES, "the game to compile a source for; by default quake", take_target, &(options)->target, 0}
#define CLIP_FLAG(options) \
    {"clip-type", "exact|centred|rounded", "how a box stands on a slope, in the clip hulls; by default exact", take_clip_type, &(options)->clip_type, 0}
#define VIS_FLAG(options) \
    {"vis", "none|fast|full", "how tight a PVS to compute; by default full. For study: flood, textbook, sampled", take_vis, &(options)->vis, 0}
#define AMBIENT_FLAG(options) \
    {"no-ambient", "KIND,...", "no ambient sound from sky, water, slime or lava", take_silent, &(options)->silent, 0}
#define IFC_FLAG(options) \
    {"ifc-converter", "PROGRAM|none", "IfcConvert, to read IFC with; by default $CLEAVE_IFCCONVERT, or that on the PATH", take_text, &(options)->ifc_converter, 0}
#define MESH_FLAGS(options) \
    IFC_FLAG(options), \
    {"scale", "N", "map units in one of a mesh's: 32 for metres", take_scale, &(options)->scale, 0}, \
    {"up", "y|z", "a mesh's up axis", take_up, &(options)->up, 0}
#define LIGHT_FLAGS(options, is_final) \
    {"final", NULL, "--supersample 4, with --bounce 1 --dirt for Quake and else --light-quality high", take_switch, is_final, 0}, \
    {"bounce", "N", "how often light bounces; by default as the map asks", take_bounces, &(options)->light.bounces, 0}, \
    {"dirt", NULL, "darken corners, even where the map does not ask", take_switch, &(options)->light.dirt, 0}, \
    {"supersample", "1|2|4", "samples along each side of a luxel", take_supersample, &(options)->light.supersample, 0}, \
    {"soften", "N", "blur shadows by N samples", take_soften, &(options)->light.soften, 0}, \
    {"light-quality", "low|medium|high", "of bounced light and glowing surfaces", take_light_quality, &(options)->light.quality, 0}, \
    {"luxel-size", "UNITS", "lightmaps of this density, whatever the textures' scale", take_luxel_size, &(options)->light.luxel_size, 0}, \
    {"luxel-texels", "N", "or of so many texels to a luxel; by default 16", take_luxel_texels, &(options)->light.luxel_texels, 0}, \
    {"hdr", NULL, "also store light that is brighter than a byte", take_switch, &(options)->light.hdr, 0}, \
    {"directions", NULL, "also store where each luxel's light comes from", take_switch, &(options)->light.directions, 0}, \
    {"light-grid", NULL, "also store light in open space, for models", take_switch, &(options)->light.grid, 0}, \
    {"grid-spacing", "N", "the same, with points N or X,Y,Z apart; by default 32", take_grid_spacing, &(options)->light, 0}, \
    {"light-view", "dirt|phong|bounce|emitters|occluded|mottle", "bake this in place of light, to study it", take_light_view, &(options)->light.view, 0}
// clang-format on

/* What --final asks for in one game. Flags that were given win over it. */
void make_light_final(clv_light_options *light, clv_dialect game);

/* Points the options at the folders that --wad-path gathered. False when memory ran out for those. */
bool use_wad_paths(clv_compile_options *options, const text_list *folders);

#endif
