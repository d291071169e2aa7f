#include "support/encoding.h"

#include "base/text.h"

#include <string.h>

enum { END_OF_FILE_MARK = 0x1a }; /* DOS editors end a file with it */

/* The top six bits of the two UTF-16 units that make a character over 0xffff. */
enum { HIGH_SURROGATE = 0xd800 >> 10, LOW_SURROGATE = 0xdc00 >> 10 };

static size_t put_utf8(uint8_t *out, uint32_t code) {
    const size_t length = 1 + (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length; --i; code >>= 6) out[i] = (uint8_t)(0x80 | (code & 0x3f));
    out[0] = (uint8_t)(length == 1 ? code : (0xf00 >> length & 0xf0) | code);
    return length;
}

static clv_span from_utf16(clv_arena *arena, clv_span text, bool big_endian) {
    uint8_t *out = CLV_ALLOC(arena, uint8_t, text.size / 2 * 3 + 1);
    size_t size = 0;
    uint32_t high = 0;
    for (size_t at = 0; out && at + 1 < text.size; at += 2) {
        const uint32_t unit = (uint32_t)text.data[at + !big_endian] << 8 | text.data[at + big_endian];
        if (high && unit >> 10 == LOW_SURROGATE)
            size += put_utf8(out + size, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
        else if (unit >> 10 != HIGH_SURROGATE)
            size += put_utf8(out + size, unit);
        high = unit >> 10 == HIGH_SURROGATE ? unit : 0;
    }
    if (out) out[size] = 0;
    return (clv_span){out, size};
}

clv_span clv_plain_text(clv_arena *arena, clv_span text) {
    /* UTF-16 shows in its byte-order mark, or in the zeros beside two ASCII characters. */
    const uint8_t *b = text.data;
    if (text.size >= 4 && ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3])))
        text = from_utf16(arena, text, false);
    else if (text.size >= 4 && ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3])))
        text = from_utf16(arena, text, true);
    if (!text.data) return text;
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        text = (clv_span){text.data + 3, text.size - 3};
    if (!text.size || text.data[text.size - 1] != END_OF_FILE_MARK) return text;
    uint8_t *copy = clv_duplicate(arena, text.data, text.size);
    if (copy) copy[text.size - 1] = 0;
    return (clv_span){copy, text.size - 1};
}

static bool is_utf8(const uint8_t *text) {
    while (*text) {
        const size_t length = clv_utf8_length(text);
        if (!length) return false;
        text += length;
    }
    return true;
}

const char *clv_as_utf8(clv_arena *arena, const char *text) {
    const uint8_t *from = (const uint8_t *)text;
    if (is_utf8(from)) return clv_duplicate(arena, text, strlen(text) + 1);
    uint8_t *out = CLV_ZEROED(arena, uint8_t, 2 * strlen(text) + 1);
    for (uint8_t *to = out; to && *from; from++) to += put_utf8(to, *from);
    return (const char *)out;
}
