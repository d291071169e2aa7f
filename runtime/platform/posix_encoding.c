/* platform/os.h for Linux and other POSIX systems: text encodings. */
#include "platform/os.h"

#include <iconv.h>
#include <string.h>

size_t clv_os_to_utf8(clv_os_encoding encoding, const uint8_t *text, size_t size, char *out) {
    static const char *const names[] = {
        [CLV_OS_UTF_16LE] = "UTF-16LE", [CLV_OS_UTF_16BE] = "UTF-16BE", [CLV_OS_LATIN_1] = "ISO-8859-1"};
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1) return SIZE_MAX;
    const size_t unit = encoding == CLV_OS_LATIN_1 ? 1 : 2;
    size_t room = 2 * size;
    char *to = out, *from = NULL;
    memcpy(&from, &text, sizeof from); /* iconv does not write through it */
    for (; iconv(converter, &from, &size, &to, &room) == SIZE_MAX && size >= unit; from += unit) size -= unit;
    iconv_close(converter);
    return (size_t)(to - out);
}
