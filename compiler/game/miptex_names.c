#include "game/miptex_names.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/quake/miptex.h"

#include <string.h>

const char *clv_miptex_name(clv_arena *arena, const char *texture) {
    const char *bare = clv_bare_texture_name(texture);
    char *name = clv_text_copy(arena, bare, strnlen(bare, CLV_MIPTEX_NAME_SIZE - 1));
    for (char *at = name; at && *at; at++) *at = clv_lower(*at);
    return name;
}

bool clv_miptex_is_frame(const char *texture) {
    const char *bare = clv_bare_texture_name(texture);
    return bare[0] == '+' && bare[1] && strchr("0123456789abcdefghij", clv_lower(bare[1]));
}

const char *clv_miptex_name_fault(const char *material, const char **remedy) {
    *remedy = "rename it, with no + or with a frame from 0 to 9 or from a to j after the +";
    return *material == '+' && !clv_miptex_is_frame(material)
               ? "begins as an animation's does, but names no frame"
               : NULL;
}

const char *clv_miptex_frame_name(clv_arena *arena, const char *texture, uint32_t sequence, uint32_t frame) {
    const char *bare = clv_bare_texture_name(texture);
    const char mark = (char)((sequence ? 'a' : '0') + (char)frame);
    return clv_text_format(arena, "%.*s%c%s", (int)(bare + 1 - texture), texture, mark, bare + 2);
}

/* A liquid's star cannot be in a file's name on Windows. */
const char *clv_miptex_picture_name(clv_arena *arena, const char *texture) {
    char *name = clv_text_copy(arena, texture, strlen(texture));
    char *star = name ? strchr(name, '*') : NULL;
    if (star) *star = '#';
    return name;
}

const char *clv_miptex_mesh_name(clv_arena *arena, const char *material, bool is_fence, uint32_t number) {
    enum { LONGEST_STEM = 9 }; /* leaves room for a brace, a tilde and four digits */
    char stem[CLV_MIPTEX_NAME_SIZE] = "";
    for (size_t i = 0; i < LONGEST_STEM && material[i]; i++) {
        const char letter = clv_lower(material[i]);
        stem[i] = (char)((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ? letter : '_');
    }
    if (clv_name_starts(stem, "sky")) stem[2] = '_';
    return clv_text_format(arena, "%s%s~%u", is_fence ? "{" : "", stem, number);
}
