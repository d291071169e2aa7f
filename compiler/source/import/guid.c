#include "source/import/guid.h"

#include "base/text.h"

#include <string.h>

static const char alphabet[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";

/* The UUID's 128 bits, after four zeros, are written six at a time. */
static bool from_uuid(const char *text, char guid[CLV_GUID_LENGTH + 1]) {
    static const char form[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    uint32_t bits = 0, held = 4, length = 0;
    for (size_t i = 0; form[i]; i++) {
        const int32_t digit = clv_hex_digit(text[i]);
        if (form[i] == '-' ? text[i] != '-' : digit < 0) return false;
        if (digit < 0) continue;
        bits = bits << 4 | (uint32_t)digit;
        held += 4;
        if (held < 6) continue;
        held -= 6;
        guid[length++] = alphabet[bits >> held & 63];
    }
    guid[length] = '\0';
    return true;
}

bool clv_guid_in_name(const char *name, char guid[CLV_GUID_LENGTH + 1]) {
    const size_t length = strlen(name);
    const char *tail = length >= CLV_GUID_LENGTH ? name + length - CLV_GUID_LENGTH : NULL;
    if (tail && (tail == name || tail[-1] == '_') && *tail >= '0' && *tail <= '3' &&
        strspn(tail, alphabet) == CLV_GUID_LENGTH) {
        memcpy(guid, tail, CLV_GUID_LENGTH + 1);
        return true;
    }
    for (; *name; name++)
        if (from_uuid(name, guid)) return true;
    return false;
}

const char *clv_guid_of(clv_arena *arena, const char *name) {
    char guid[CLV_GUID_LENGTH + 1];
    const char *copy = clv_guid_in_name(name, guid) ? clv_text_copy(arena, guid, CLV_GUID_LENGTH) : NULL;
    return copy ? copy : "";
}
