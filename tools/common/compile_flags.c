#include "common/compile_flags.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define MAX_WEIGHT 1e6

bool use_wad_paths(clv_compile_options *options, const text_list *folders) {
    options->wad_paths = folders->items.at;
    options->wad_path_count = folders->items.count;
    return !folders->arena->exhausted;
}

const char *take_threads(void *count, const char *value) {
    return read_whole_number(value, 0, 256, count) ? NULL : "a whole number up to 256";
}

const char *take_target(void *dialect, const char *value) {
    static const char *const names[] = {[CLV_DIALECT_QUAKE] = "quake",
                                        [CLV_DIALECT_HALF_LIFE] = "half-life",
                                        [CLV_DIALECT_QUAKE2] = "quake2"};
    const uint32_t index = find_name(value, strlen(value), names, CLV_COUNT_OF(names));
    if (index == CLV_NONE) return "quake, half-life or quake2";
    *(clv_dialect *)dialect = index;
    return NULL;
}

const char *take_clip_type(void *type, const char *value) {
    static const char *const names[] = {
        [CLV_CLIP_EXACT] = "exact", [CLV_CLIP_CENTRED] = "centred", [CLV_CLIP_ROUNDED] = "rounded"};
    const uint32_t index = find_name(value, strlen(value), names, CLV_COUNT_OF(names));
    if (index == CLV_NONE) return "exact, centred or rounded";
    *(clv_clip_type *)type = index;
    return NULL;
}

const char *take_vis(void *quality, const char *value) {
    static const char *const names[] = {
        [CLV_VIS_NONE] = "none",   [CLV_VIS_FAST] = "fast",         [CLV_VIS_FULL] = "full",
        [CLV_VIS_FLOOD] = "flood", [CLV_VIS_TEXTBOOK] = "textbook", [CLV_VIS_SAMPLED] = "sampled"};
    const uint32_t index = find_name(value, strlen(value), names, CLV_COUNT_OF(names));
    if (index == CLV_NONE) return "none, fast or full, or for study flood, textbook or sampled";
    *(clv_vis_quality *)quality = index;
    return NULL;
}

const char *take_silent(void *contents, const char *value) {
    static const char *const names[] = {"sky", "water", "slime", "lava"};
    static const uint32_t kinds[] = {CLV_SKY, CLV_WATER, CLV_SLIME, CLV_LAVA};
    uint32_t named = 0;
    if (!read_name_set(value, names, CLV_COUNT_OF(names), &named))
        return "some of sky, water, slime and lava, with commas between them";
    for (uint32_t i = 0; i < CLV_COUNT_OF(kinds); i++)
        if (named >> i & 1) *(uint32_t *)contents |= kinds[i];
    return NULL;
}

/* Steps over the name that a splitter's text starts with, and returns its index or CLV_NONE. */
static uint32_t read_name(const char **text, const char *const *names, size_t count) {
    const char *name = *text;
    *text += strcspn(name, ":=");
    return find_name(name, (size_t)(*text - name), names, count);
}

static bool read_weights(const char *text, clv_split_weights *weights) {
    static const char *const names[] = {"balance", "coplanar", "cover", "slant"};
    float *const targets[] = {&weights->balance, &weights->coplanar, &weights->cover, &weights->slant};
    while (*text == ':') {
        text++;
        const uint32_t index = read_name(&text, names, CLV_COUNT_OF(names));
        double factor = 0;
        text = index != CLV_NONE && *text == '=' ? clv_read_number(text + 1, &factor) : NULL;
        if (!text || factor < 0 || factor > MAX_WEIGHT) return false;
        *targets[index] = (float)factor;
    }
    return !*text;
}

static bool read_seed(const char *text, uint64_t *seed) {
    double number = 0;
    text = clv_read_number(text, &number);
    if (!text || *text || number < 0 || number > UINT32_MAX || number != floor(number)) return false;
    *seed = (uint64_t)number;
    return true;
}

const char *take_splitter(void *split_options, const char *value) {
    static const char *const names[] = {
        [CLV_SPLIT_DEFAULT] = "default", [CLV_SPLIT_FIRST] = "first",       [CLV_SPLIT_RANDOM] = "random",
        [CLV_SPLIT_FEWEST] = "fewest",   [CLV_SPLIT_BALANCED] = "balanced", [CLV_SPLIT_AXIAL] = "axial"};
    clv_split_options *splitter = split_options;
    *splitter = clv_compile_defaults().splitter;
    const uint32_t rule = read_name(&value, names, CLV_COUNT_OF(names));
    if (rule == CLV_NONE) return SPLITTER_HELP;
    splitter->rule = rule;
    if (!*value) return NULL;
    if (rule == CLV_SPLIT_DEFAULT) {
        if (read_weights(value, &splitter->weights)) return NULL;
        return "factors from 0 up for balance, coplanar, cover and slant, as in default:balance=4:cover=0";
    }
    if (rule != CLV_SPLIT_RANDOM || *value != ':') return SPLITTER_HELP;
    return read_seed(value + 1, &splitter->seed) ? NULL : "a whole number as the seed, as in random:7";
}

const char *take_scale(void *positive_double, const char *value) {
    double *scale = positive_double;
    const char *rest = clv_read_number(value, scale);
    return rest && !*rest && *scale > 0 ? NULL : "a number above 0";
}

const char *take_up(void *axis, const char *value) {
    *(clv_up_axis *)axis = clv_same_name(value, "y") ? CLV_UP_Y : CLV_UP_Z;
    return clv_same_name(value, "y") || clv_same_name(value, "z") ? NULL : "y or z";
}

/* The later games bounce light anyway, and their look has no dirt. */
void make_light_final(clv_light_options *light, clv_dialect game) {
    if (!light->supersample) light->supersample = 4;
    if (game == CLV_DIALECT_QUAKE) {
        if (light->bounces < 0) light->bounces = 1;
        light->dirt = true;
    } else if (light->quality == CLV_QUALITY_DEFAULT) {
        light->quality = CLV_QUALITY_HIGH;
    }
}

const char *take_bounces(void *count, const char *value) {
    return read_whole_number(value, 0, 100, count) ? NULL : "a whole number up to 100";
}

const char *take_supersample(void *count, const char *value) {
    uint32_t *side = count;
    return read_whole_number(value, 1, 4, side) && *side != 3 ? NULL : "1, 2 or 4";
}

const char *take_soften(void *count, const char *value) {
    return read_whole_number(value, 0, 8, count) ? NULL : "a whole number up to 8";
}

const char *take_luxel_size(void *units, const char *value) {
    return read_number_within(value, 0.0625f, 4096, units) ? NULL : "a number from 0.0625 to 4096";
}

const char *take_luxel_texels(void *count, const char *value) {
    uint32_t *texels = count;
    return read_whole_number(value, 1, 32768, texels) && !(*texels & (*texels - 1))
               ? NULL
               : "a power of two, such as 4 or 8";
}

const char *take_grid_spacing(void *light_options, const char *value) {
    clv_light_options *light = light_options;
    float steps[3];
    if (read_number_list(value, ',', steps, 1))
        steps[1] = steps[2] = steps[0];
    else if (!read_number_list(value, ',', steps, 3))
        steps[0] = 0;
    if (steps[0] < 1 || steps[1] < 1 || steps[2] < 1) return "a number from 1 up, or three such as 32,32,64";
    light->grid = true;
    light->grid_spacing = (clv_vec3){steps[0], steps[1], steps[2]};
    return NULL;
}

const char *take_light_view(void *view, const char *value) {
    static const char *const names[] = {
        [CLV_VIEW_LIGHT] = "light",   [CLV_VIEW_DIRT] = "dirt",         [CLV_VIEW_PHONG] = "phong",
        [CLV_VIEW_BOUNCE] = "bounce", [CLV_VIEW_EMITTERS] = "emitters", [CLV_VIEW_OCCLUDED] = "occluded",
        [CLV_VIEW_MOTTLE] = "mottle"};
    const uint32_t index = find_name(value, strlen(value), names, CLV_COUNT_OF(names));
    if (index == CLV_NONE) return "dirt, phong, bounce, emitters, occluded or mottle";
    *(clv_light_view *)view = index;
    return NULL;
}

const char *take_light_quality(void *quality, const char *value) {
    static const char *const names[] = {"low", "medium", "high"};
    for (uint32_t i = 0; i < CLV_COUNT_OF(names); i++) {
        if (!clv_same_name(value, names[i])) continue;
        *(clv_light_quality *)quality = CLV_QUALITY_LOW + i;
        return NULL;
    }
    return "low, medium or high";
}
