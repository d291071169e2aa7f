/* The flags for lighting, which `cleave compile` and `cleave light` share. */
#ifndef CLEAVE_LIGHT_FLAGS_H
#define CLEAVE_LIGHT_FLAGS_H

#include "cli/arguments.h"

const char *take_final(void *light_options, const char *value);
const char *take_bounces(void *count, const char *value);
const char *take_supersample(void *count, const char *value);
const char *take_soften(void *count, const char *value);

// clang-format off
#define LIGHT_FLAGS(light) \
    {"final", NULL, "the same as --bounce 1 --dirt --supersample 4", take_final, light, 0}, \
    {"bounce", "N", "how often light bounces; by default as the map asks", take_bounces, &(light)->bounces, 0}, \
    {"dirt", NULL, "darken corners, even where the map does not ask", take_switch, &(light)->dirt, 0}, \
    {"supersample", "1|2|4", "samples along each side of a luxel", take_supersample, &(light)->supersample, 0}, \
    {"soften", "N", "blur shadows by N samples", take_soften, &(light)->soften, 0}
// clang-format on

#endif
