#include "cli/compat/light_outputs.h"

#include "base/text.h"
#include "cli/compat/compat_flags.h"
#include "common/compile_flags.h"

#include <math.h>
#include <string.h>

enum { MOST_TEXELS = 32768 };

/* What a switch asks for, besides bits of the options' storage. */
enum { COLOURS = 1 << 0, HDR = 1 << 1, DIRECTIONS = 1 << 2, GRID = 1 << 3 };

static bool take_output_switch(clv_compile_options *options, const char *name, const char *value) {
    static const struct {
        const char *name;
        uint32_t asks, storage;
    } switches[] = {
        {"lit", COLOURS, 0},
        {"bspxlit", COLOURS, 0},
        {"bspx", COLOURS | DIRECTIONS, 0},
        {"bspxonly", COLOURS | DIRECTIONS, CLV_STORE_NO_FALLBACK},
        {"novanilla", 0, CLV_STORE_NO_FALLBACK},
        {"hdr", HDR, CLV_STORE_HDR_LIT},
        {"bspxhdr", HDR, 0},
        {"lux", DIRECTIONS, CLV_STORE_LUX},
        {"bspxlux", DIRECTIONS, 0},
        {"lightgrid", GRID, 0},
        {"litonly", 0, CLV_STORE_ONLY_LIT},
        {"nolighting", 0, CLV_STORE_NO_LIGHT},
    };
    clv_light_options *light = &options->light;
    for (size_t i = 0; i < CLV_COUNT_OF(switches); i++) {
        if (!is(name, switches[i].name)) continue;
        const uint32_t asks = switches[i].asks;
        if (!is_switched_on(value)) return true;
        if (asks & COLOURS) options->flags |= CLV_ALWAYS_RGB_LIGHT;
        if (asks & HDR) light->hdr = true;
        if (asks & DIRECTIONS) light->directions = true;
        if (asks & GRID) light->grid = true;
        light->storage |= switches[i].storage;
        return true;
    }
    return false;
}

static bool take_view(clv_light_options *light, const char *name) {
    static const char *const names[] = {[CLV_VIEW_LIGHT] = "",
                                        [CLV_VIEW_DIRT] = "dirtdebug",
                                        [CLV_VIEW_PHONG] = "phongdebug",
                                        [CLV_VIEW_BOUNCE] = "bouncedebug",
                                        [CLV_VIEW_EMITTERS] = "bouncelightsdebug",
                                        [CLV_VIEW_OCCLUDED] = "debugoccluded",
                                        [CLV_VIEW_MOTTLE] = "debugmottle"};
    const uint32_t view =
        is(name, "debugdirt") ? CLV_VIEW_DIRT : find_name(name, strlen(name), names, CLV_COUNT_OF(names));
    if (view != CLV_NONE) light->view = view;
    return view != CLV_NONE;
}

/* The compiler rounds it to a power of two, and says so. */
const char *take_scaled_texels(uint32_t *texels, const char *value, double factor) {
    double number = 0;
    if (!clv_read_numbers(value, &number, 1)) return "a number";
    *texels = number > 0 ? (uint32_t)fmin(fmax(number * factor, 1), MOST_TEXELS) : 0;
    return NULL;
}

static const char *take_shift(uint32_t *texels, const char *value) {
    uint32_t shift = 0;
    if (!read_whole_number(value, 0, 15, &shift)) return "a whole number up to 15";
    *texels = 1u << shift;
    return NULL;
}

static const char *take_units(float *units, const char *value) {
    double number = 0;
    if (!clv_read_numbers(value, &number, 1)) return "a number";
    *units = (float)fmin(fmax(number, 0), INT32_MAX);
    return NULL;
}

static const char *take_distances(clv_vec3 *spacing, const char *value) {
    double steps[3];
    if (clv_read_numbers(value, steps, 3) < 3 || steps[0] < 1 || steps[1] < 1 || steps[2] < 1)
        return "three numbers from 1 up";
    for (uint32_t i = 0; i < 3; i++) steps[i] = fmin(steps[i], INT32_MAX);
    *spacing = (clv_vec3){(float)steps[0], (float)steps[1], (float)steps[2]};
    return NULL;
}

bool take_output_flag(clv_compile_options *options, const char *name, const char *value,
                      const char **expected) {
    clv_light_options *light = &options->light;
    if (is(name, "world_units_per_luxel"))
        *expected = take_units(&light->luxel_size, value);
    else if (is(name, "lmscale") || is(name, "lightmap_scale"))
        *expected = take_scaled_texels(&light->luxel_texels, value, 1);
    else if (is(name, "lmshift"))
        *expected = take_shift(&light->luxel_texels, value);
    else if (is(name, "lightgrid_dist"))
        *expected = take_distances(&light->grid_spacing, value);
    else if (is(name, "emissivequality"))
        *expected = take_light_quality(&light->quality, value);
    else
        return take_output_switch(options, name, value) || take_view(light, name);
    return true;
}
