#include "cli/output/names.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const char *printable_copy(clv_arena *arena, const char *name) {
    char *copy = clv_text_copy(arena, name, strlen(name));
    if (copy) clv_hide_control_characters(copy);
    return copy ? copy : "?";
}

static int count_characters(const char *utf8) {
    int count = 0;
    for (; *utf8; utf8++) count += ((uint8_t)*utf8 & 0xc0) != 0x80;
    return count;
}

int name_width(const char *name) {
    clv_arena arena = {0};
    const int width = count_characters(printable_copy(&arena, name));
    clv_arena_free(&arena);
    return width;
}

void print_name(const char *name, int width) {
    clv_arena arena = {0};
    const char *shown = printable_copy(&arena, name);
    const int spaces = width - count_characters(shown);
    printf("%s%*s", shown, spaces > 0 ? spaces : 0, "");
    clv_arena_free(&arena);
}
