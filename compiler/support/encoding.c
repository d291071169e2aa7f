#include "support/encoding.h"

#include "base/text.h"
#include "platform/os.h"

#include <string.h>

enum { END_OF_FILE_MARK = 0x1a }; /* DOS editors end a file with it */

/* With a zero byte after it. */
static clv_span to_utf8(clv_arena *arena, clv_span text, clv_os_encoding encoding) {
    char *out = CLV_ALLOC(arena, char, 2 * text.size + 1);
    const size_t size = out ? clv_os_to_utf8(encoding, text.data, text.size, out) : SIZE_MAX;
    if (size == SIZE_MAX) return (clv_span){0};
    out[size] = 0;
    return (clv_span){(const uint8_t *)out, size};
}

clv_span clv_plain_text(clv_arena *arena, clv_span text) {
    /* UTF-16 shows in its byte-order mark, or in the zeros beside two ASCII characters. */
    const uint8_t *b = text.data;
    if (text.size >= 4 && ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3])))
        text = to_utf8(arena, text, CLV_OS_UTF_16LE);
    else if (text.size >= 4 && ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3])))
        text = to_utf8(arena, text, CLV_OS_UTF_16BE);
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
    return (const char *)to_utf8(arena, (clv_span){from, strlen(text)}, CLV_OS_LATIN_1).data;
}

void clv_append_base64(clv_arena *arena, clv_bytes *text, clv_bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.count; at += 3) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < bytes.count ? bytes.at[at + i] : 0u);
        for (uint32_t i = 0; i < 4; i++)
            CLV_PUSH(arena, *text,
                     (uint8_t)(at + i <= bytes.count ? digits[bits >> (18 - 6 * i) & 63] : '='));
    }
}
