/* The flags that set members of clv_compile_options, which several commands share. */
#ifndef CLEAVE_COMMON_COMPILE_FLAGS_H
#define CLEAVE_COMMON_COMPILE_FLAGS_H

#include "common/arguments.h"

#include <cleave/compile.h>

#define SPLITTER_HELP "default[:WEIGHT=X]..., first, random[:SEED], fewest, balanced or axial"

const char *take_threads(void *count, const char *value);
const char *take_vis(void *quality, const char *value);
const char *take_silent(void *contents, const char *value);
const char *take_splitter(void *split_options, const char *value);
const char *take_scale(void *positive_double, const char *value);
const char *take_up(void *axis, const char *value);
const char *take_final(void *light_options, const char *value);
const char *take_bounces(void *count, const char *value);
const char *take_supersample(void *count, const char *value);
const char *take_soften(void *count, const char *value);

/* Rows for a table of flags. Each takes a pointer to the options. */
// clang-format off
#define THREADS_FLAG(options) \
    {"threads", "N", "by default one for each core", take_threads, &(options)->threads, 0}
#define VIS_FLAG(options) \
    {"vis", "none|fast|full", "how tight a PVS to compute; by default full. For study: flood, textbook, sampled", take_vis, &(options)->vis, 0}
#define AMBIENT_FLAG(options) \
    {"no-ambient", "KIND,...", "no ambient sound from sky, water, slime or lava", take_silent, &(options)->silent, 0}
#define MESH_FLAGS(options) \
    {"scale", "N", "map units in one of a mesh's: 32 for metres", take_scale, &(options)->scale, 0}, \
    {"up", "y|z", "a mesh's up axis", take_up, &(options)->up, 0}
#define LIGHT_FLAGS(options) \
    {"final", NULL, "the same as --bounce 1 --dirt --supersample 4", take_final, &(options)->light, 0}, \
    {"bounce", "N", "how often light bounces; by default as the map asks", take_bounces, &(options)->light.bounces, 0}, \
    {"dirt", NULL, "darken corners, even where the map does not ask", take_switch, &(options)->light.dirt, 0}, \
    {"supersample", "1|2|4", "samples along each side of a luxel", take_supersample, &(options)->light.supersample, 0}, \
    {"soften", "N", "blur shadows by N samples", take_soften, &(options)->light.soften, 0}
// clang-format on

/* Points the options at the folders that --wad-path gathered. False when memory ran out for those. */
bool use_wad_paths(clv_compile_options *options, const text_list *folders);

#endif
