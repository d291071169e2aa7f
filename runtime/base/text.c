#include "base/text.h"

#include "platform/os.h"

#include <math.h>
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

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The optimal string alignment distance: cost[i][j] turns a's first i letters into b's first j. */
size_t clv_edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    enum { LONGEST = 63 }; /* anything longer is no slip for one of our words */
    if (a_length > LONGEST || b_length > LONGEST) return a_length + b_length;
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                const size_t changed = clv_lower(a[i - 1]) != b[j - 1];
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + changed);
            }
            if (i > 1 && j > 1 && clv_lower(a[i - 1]) == b[j - 2] && clv_lower(a[i - 2]) == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1u);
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
    const size_t size = (size_t)clv_format_in_c_locale(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = CLV_ALLOC(arena, char, size);
    if (!text) return NULL;
    va_start(arguments, format);
    clv_format_in_c_locale(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void clv_text_append(clv_arena *arena, clv_bytes *text, const char *format, ...) {
    for (size_t wanted = 128; CLV_RESERVE(arena, *text, wanted);) {
        const size_t room = text->capacity - text->count;
        va_list arguments;
        va_start(arguments, format);
        wanted = (size_t)clv_format_in_c_locale((char *)text->at + text->count, room, format, arguments) + 1;
        va_end(arguments);
        if (wanted > room) continue;
        text->count += (uint32_t)wanted - 1;
        return;
    }
}

size_t clv_utf8_length(const uint8_t *text) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*text < 0xc0 || *text >= 0xf8) return *text < 0x80;
    const size_t length = 2 + (size_t)(*text >= 0xe0) + (*text >= 0xf0);
    uint32_t code = *text & 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_code[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* The same, but 0 for a control character too. U+0080 to U+009F are the C1 controls. */
static size_t printable_length(const uint8_t *text) {
    const bool is_control = *text < ' ' || *text == 0x7f || (*text == 0xc2 && text[1] < 0xa0);
    return is_control ? 0 : clv_utf8_length(text);
}

void clv_hide_control_characters(char *text) {
    while (*text) {
        const size_t length = printable_length((const uint8_t *)text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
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
