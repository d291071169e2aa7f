#include "support/encoding.h"

#include "base/text.h"

#include <iconv.h>
#include <string.h>

enum { END_OF_FILE_MARK = 0x1a }; /* DOS editors end a file with it */

/* With a zero byte after it. `unit` is the bytes in one code unit of the encoding; a stray one is dropped. */
static clv_span to_utf8(clv_arena *arena, clv_span text, const char *encoding, size_t unit) {
    size_t room = 2 * text.size;
    char *out = CLV_ALLOC(arena, char, room + 1), *to = out, *from = NULL;
    if (!out) return (clv_span){0};
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return (clv_span){0};
    memcpy(&from, &text.data, sizeof from); /* iconv does not write through it */
    for (; iconv(converter, &from, &text.size, &to, &room) == SIZE_MAX && text.size >= unit; from += unit)
        text.size -= unit;
    iconv_close(converter);
    *to = 0;
    return (clv_span){(const uint8_t *)out, (size_t)(to - out)};
}

clv_span clv_plain_text(clv_arena *arena, clv_span text) {
    /* UTF-16 shows in its byte-order mark, or in the zeros beside two ASCII characters. */
    const uint8_t *b = text.data;
    if (text.size >= 4 && ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3])))
        text = to_utf8(arena, text, "UTF-16LE", 2);
    else if (text.size >= 4 && ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3])))
        text = to_utf8(arena, text, "UTF-16BE", 2);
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
    return (const char *)to_utf8(arena, (clv_span){from, strlen(text)}, "ISO-8859-1", 1).data;
}
