/* platform/os.h for Windows: text encodings. */
#include "platform/os.h"

#include <limits.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* 0 outside the text. */
static wchar_t unit_at(clv_os_encoding encoding, const uint8_t *text, size_t count, size_t index) {
    if (index >= count) return 0;
    if (encoding == CLV_OS_LATIN_1) return text[index];
    const size_t high = encoding == CLV_OS_UTF_16LE;
    return (wchar_t)(text[2 * index + high] << 8 | text[2 * index + 1 - high]);
}

size_t clv_os_to_utf8(clv_os_encoding encoding, const uint8_t *text, size_t size, char *out) {
    const size_t count = encoding == CLV_OS_LATIN_1 ? size : size / 2;
    wchar_t *units = calloc(count + 1, sizeof *units);
    if (!units) return SIZE_MAX;
    int kept = 0;
    for (size_t i = 0; i < count; i++) {
        const wchar_t unit = unit_at(encoding, text, count, i);
        if (IS_HIGH_SURROGATE(unit) && !IS_LOW_SURROGATE(unit_at(encoding, text, count, i + 1))) continue;
        if (IS_LOW_SURROGATE(unit) && !IS_HIGH_SURROGATE(unit_at(encoding, text, count, i - 1))) continue;
        units[kept++] = unit;
    }
    const int room = size < INT_MAX / 2 ? 2 * (int)size : INT_MAX;
    const int length = WideCharToMultiByte(CP_UTF8, 0, units, kept, out, room, NULL, NULL);
    free(units);
    return length || !kept ? (size_t)length : SIZE_MAX;
}
