#include "common/values.h"

#include "base/text.h"
#include "common/suggestion.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool read_number_list(const char *text, char separator, float *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtof(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? separator : '\0')) return false;
        text = end + 1;
    }
    return true;
}

bool read_number_within(const char *text, float least, float most, float *number) {
    return read_number_list(text, ',', number, 1) && *number >= least && *number <= most;
}

bool read_whole_number(const char *text, uint32_t least, uint32_t most, uint32_t *number) {
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most) || value != floor(value)) return false;
    *number = (uint32_t)value;
    return true;
}

uint32_t find_name(const char *text, size_t length, const char *const *names, size_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (word_is((word){text, length}, names[i])) return i;
    return CLV_NONE;
}

bool read_name_set(const char *text, const char *const *names, size_t count, uint32_t *bits) {
    do {
        const size_t length = strcspn(text, ",");
        const uint32_t index = find_name(text, length, names, count);
        if (index == CLV_NONE) return false;
        *bits |= 1u << index;
        text += length;
    } while (*text++);
    return true;
}

bool split_list(const char *text, text_list *list) {
    do {
        const size_t length = strcspn(text, ",");
        take_another_text(list, clv_text_copy(list->arena, text, length));
        text += length;
    } while (*text++);
    return !list->arena->exhausted;
}

const char *take_switch(void *boolean, const char *value) {
    (void)value;
    *(bool *)boolean = true;
    return NULL;
}

const char *take_negation(void *boolean, const char *value) {
    (void)value;
    *(bool *)boolean = false;
    return NULL;
}

const char *take_text(void *text, const char *value) {
    *(const char **)text = value;
    return NULL;
}

const char *take_another_text(void *list, const char *value) {
    text_list *texts = list;
    CLV_PUSH(texts->arena, texts->items, value);
    return NULL;
}

const char *take_number(void *number, const char *value) {
    return read_number_list(value, ',', number, 1) ? NULL : "a number";
}

const char *take_count(void *count, const char *value) {
    if (!*value || strlen(value) > 9 || value[strspn(value, "0123456789")])
        return "a whole number of up to nine digits";
    *(uint32_t *)count = (uint32_t)strtoul(value, NULL, 10);
    return NULL;
}

const char *take_point(void *vec3, const char *value) {
    float v[3];
    if (!read_number_list(value, ',', v, 3)) return "three numbers with commas between them";
    *(clv_vec3 *)vec3 = (clv_vec3){v[0], v[1], v[2]};
    return NULL;
}

const char *take_box(void *box, const char *value) {
    float v[6];
    if (!read_number_list(value, ',', v, 6) || v[0] > v[3] || v[1] > v[4] || v[2] > v[5])
        return "six numbers with commas between them, the low corner first";
    *(clv_box *)box = (clv_box){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    return NULL;
}
