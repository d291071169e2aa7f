#include "cli/light_flags.h"

#include <math.h>

static bool read_count(const char *value, float most, uint32_t *count) {
    float number = 0;
    if (!read_number_list(value, ',', &number, 1) || number < 0 || number > most || number != floorf(number))
        return false;
    *count = (uint32_t)number;
    return true;
}

/* A flag that says more, before or after it, wins. */
const char *take_final(void *light_options, const char *value) {
    (void)value;
    clv_light_options *light = light_options;
    if (light->bounces < 0) light->bounces = 1;
    if (!light->supersample) light->supersample = 4;
    light->dirt = true;
    return NULL;
}

const char *take_bounces(void *count, const char *value) {
    return read_count(value, 100, count) ? NULL : "a whole number up to 100";
}

const char *take_supersample(void *count, const char *value) {
    uint32_t *side = count;
    return read_count(value, 4, side) && *side != 0 && *side != 3 ? NULL : "1, 2 or 4";
}

const char *take_soften(void *count, const char *value) {
    return read_count(value, 8, count) ? NULL : "a whole number up to 8";
}
