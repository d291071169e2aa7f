#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool clv_name_starts(const char *name, const char *prefix) {
    for (; *prefix; name++, prefix++)
        if (clv_lower(*name) != clv_lower(*prefix)) return false;
    return true;
}

bool clv_same_name(const char *a, const char *b) {
    return clv_name_starts(a, b) && !a[strlen(b)];
}

bool clv_name_ends(const char *name, const char *suffix) {
    const size_t length = strlen(name), tail = strlen(suffix);
    return length >= tail && clv_name_starts(name + length - tail, suffix);
}

size_t clv_edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    enum { LONGEST = 63 };
    if (a_length > LONGEST || b_length > LONGEST) return a_length + b_length;
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                const size_t ways[] = {cost[i - 1][j] + 1u, cost[i][j - 1] + 1u,
                                       cost[i - 1][j - 1] + (size_t)(clv_lower(a[i - 1]) != b[j - 1]),
                                       i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]
                                           ? cost[i - 2][j - 2] + 1u
                                           : best};
                for (size_t way = 0; way < CLV_COUNT_OF(ways); way++)
                    best = ways[way] < best ? ways[way] : best;
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

char *clv_text_copy(clv_arena *arena, const char *text, size_t length) {
    char *copy = CLV_ALLOC(arena, char, length + 1);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *clv_text_format(clv_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = CLV_ALLOC(arena, char, size);
    if (!text) return NULL;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void clv_text_append(clv_arena *arena, clv_bytes *text, const char *format, ...) {
    for (size_t wanted = 128; CLV_RESERVE(arena, *text, wanted);) {
        const size_t room = text->capacity - text->count;
        va_list arguments;
        va_start(arguments, format);
        wanted = (size_t)vsnprintf((char *)text->at + text->count, room, format, arguments) + 1;
        va_end(arguments);
        if (wanted > room) continue;
        text->count += (uint32_t)wanted - 1;
        return;
    }
}

void clv_hide_control_characters(char *text) {
    for (; *text; text++)
        if ((uint8_t)*text < ' ' || *text == 127) *text = '?';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *read_exponent(const char *text, int32_t *exponent) {
    if (clv_lower(*text) != 'e') return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at)) return text;
    int32_t size = 0;
    for (; is_digit(*at); at++)
        if (size < 10000) size = 10 * size + (*at - '0');
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

/* Exact up to 15 digits, and within a few units of the last place beyond. */
const char *clv_read_number(const char *text, double *value) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t full = INT64_MAX / 10 - 1;
    const char *at = text + (*text == '-' || *text == '+');
    if (!is_digit(*at) && !(*at == '.' && is_digit(at[1]))) return NULL;
    int64_t digits = 0;
    int32_t exponent = 0;
    for (; is_digit(*at); at++) {
        if (digits < full)
            digits = 10 * digits + (*at - '0');
        else
            exponent++;
    }
    if (*at == '.') {
        for (at++; is_digit(*at); at++) {
            if (digits >= full) continue;
            digits = 10 * digits + (*at - '0');
            exponent--;
        }
    }
    at = read_exponent(at, &exponent);
    double size = (double)digits;
    for (; exponent > 22; exponent -= 22) size *= tens[22];
    for (; exponent < -22; exponent += 22) size /= tens[22];
    if (exponent) size = exponent < 0 ? size / tens[-exponent] : size * tens[exponent];
    *value = *text == '-' ? -size : size;
    return isfinite(size) ? at : NULL;
}

uint32_t clv_read_numbers(const char *text, double *values, uint32_t count) {
    uint32_t found = 0;
    while (text && found < count) {
        while (clv_is_space(*text)) text++;
        double value = 0;
        text = clv_read_number(text, &value);
        if (text) values[found++] = value;
    }
    return found;
}
