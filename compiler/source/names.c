#include "source/names.h"

#include "base/text.h"

#include <string.h>

const char *clv_bare_texture_name(const char *texture) {
    const char *slash = strrchr(texture, '/');
    return slash && slash[1] ? slash + 1 : texture;
}

const char *clv_bare_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1])) name--;
    return name;
}

uint32_t clv_name_set_find(const clv_name_set *set, const char *name) {
    const uint64_t hash = clv_hash_name(name);
    for (uint32_t probe = 0;;) {
        const uint32_t number = clv_table_next(&set->by_hash, hash, &probe);
        if (number == CLV_NONE || clv_same_name(set->names.at[number], name)) return number;
    }
}

bool clv_name_set_add(clv_arena *arena, clv_name_set *set, const char *name) {
    return CLV_PUSH(arena, set->names, name) &&
           clv_table_add(arena, &set->by_hash, clv_hash_name(name), set->names.count - 1);
}
