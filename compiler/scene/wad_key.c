#include "scene/wad_key.h"

#include "base/paths.h"
#include "base/text.h"

bool clv_wad_is_referred_to(const clv_compile_options *options, const clv_archive *wad) {
    for (uint32_t i = 0; i < options->embedded_wad_count; i++)
        for (const char *at = wad->path; *at; at++)
            if (clv_name_starts(at, options->embedded_wads[i])) return false;
    /* One inside a PAK has no name of its own here. */
    return options->flags & CLV_REFER_TO_WADS && clv_name_ends(wad->path, ".wad");
}

static bool is_needed(const clv_texture_set *set, const clv_archive *wad) {
    const clv_compile_options *options = set->context->options;
    CLV_EACH (const clv_texture_use, use, set->uses)
        if (use->wad == wad) return true;
    return options->flags & CLV_KEEP_UNUSED_WADS && clv_wad_is_referred_to(options, wad);
}

/* The engine looks only at a WAD's name, but light, run later, needs the folder that the map gives. */
static const char *as_written(clv_arena *arena, const char *list, const clv_archive *wad) {
    const char *name = clv_foreign_file_name(wad->path);
    for (size_t length = 0; (length = clv_next_listed_wad(&list)); list += length) {
        const char *path = clv_text_copy(arena, list, length);
        if (path && clv_same_name(clv_foreign_file_name(path), name)) return path;
    }
    return name;
}

bool clv_set_wad_key(clv_arena *arena, clv_entity *world, const char *list) {
    uint32_t kept = 0;
    CLV_EACH (const clv_key, key, world->keys)
        if (!clv_same_name(key->name, "wad") && !clv_same_name(key->name, "_wad"))
            world->keys.at[kept++] = *key;
    world->keys.count = kept;
    return !list || clv_set_key(arena, world, "wad", list);
}

void clv_rewrite_wad_key(clv_texture_set *set) {
    if (!set->scene->entities.count) return;
    clv_entity *world = set->scene->entities.at;
    const clv_key *old =
        clv_find_key(world, "_wad") ? clv_find_key(world, "_wad") : clv_find_key(world, "wad");
    const char *written = old ? old->value : "";
    clv_bytes list = {0};
    CLV_EACH (const clv_archive, wad, set->search.wads)
        if (is_needed(set, wad))
            clv_text_append(set->lasting, &list, "%s;", as_written(set->lasting, written, wad));
    clv_set_wad_key(set->lasting, world, (const char *)list.at);
}
