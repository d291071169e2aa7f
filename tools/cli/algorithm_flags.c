#include "cli/algorithm_flags.h"

#include "base/text.h"

#include <cleave/compile.h>

#include <math.h>
#include <string.h>

/* Steps over the name that the text starts with, and returns its index; or `count` where there is none. */
static size_t take_name(const char **text, const char *const *names, size_t count) {
    const size_t length = strcspn(*text, ":=");
    size_t index = 0;
    while (index < count && (strlen(names[index]) != length || strncmp(*text, names[index], length) != 0))
        index++;
    *text += length;
    return index;
}

static bool take_weights(const char *text, clv_split_weights *weights) {
    static const char *const names[] = {"balance", "coplanar", "cover", "slant"};
    float *const targets[] = {&weights->balance, &weights->coplanar, &weights->cover, &weights->slant};
    while (*text == ':') {
        text++;
        const size_t index = take_name(&text, names, CLV_COUNT_OF(names));
        double factor = 0;
        text = index < CLV_COUNT_OF(names) && *text == '=' ? clv_read_number(text + 1, &factor) : NULL;
        if (!text || factor < 0 || factor > 1e6) return false;
        *targets[index] = (float)factor;
    }
    return !*text;
}

const char *take_splitter(void *options, const char *value) {
    static const char *const names[] = {
        [CLV_SPLIT_DEFAULT] = "default", [CLV_SPLIT_FIRST] = "first",       [CLV_SPLIT_RANDOM] = "random",
        [CLV_SPLIT_FEWEST] = "fewest",   [CLV_SPLIT_BALANCED] = "balanced", [CLV_SPLIT_AXIAL] = "axial"};
    clv_split_options *splitter = options;
    *splitter = clv_compile_defaults().splitter;
    const size_t rule = take_name(&value, names, CLV_COUNT_OF(names));
    if (rule == CLV_COUNT_OF(names)) return SPLITTER_HELP;
    splitter->rule = (clv_split_rule)rule;
    if (rule == CLV_SPLIT_DEFAULT)
        return take_weights(value, &splitter->weights) ? NULL
                                                       : "factors from 0 up for balance, coplanar, cover and "
                                                         "slant, as in default:balance=4:cover=0";
    if (rule == CLV_SPLIT_RANDOM && *value == ':') {
        double seed = 0;
        value = clv_read_number(value + 1, &seed);
        if (!value || seed < 0 || seed > UINT32_MAX || seed != floor(seed))
            return "a whole number as the seed, as in random:7";
        splitter->seed = (uint64_t)seed;
    }
    return *value ? SPLITTER_HELP : NULL;
}
