#include "support/cache_entry.h"

#include "level/arrays.h"

#include <string.h>

void clv_key_add_text(clv_cache_entry *entry, const char *text) {
    clv_bytes_append(&entry->arena, &entry->key, text, strlen(text) + 1);
}

/* A little more than a level adds to a key, so that the key need not grow in steps. */
static size_t key_size_of(const clv_level *level) {
    size_t size = 0;
    const clv_array_place *place = NULL;
    for (uint32_t i = 0; (place = clv_level_array(i)); i++)
        size += sizeof(uint32_t) + clv_get_array(level, *place).count * place->item_size;
    CLV_EACH (const clv_material, material, level->materials)
        size += sizeof *material + strlen(material->name) +
                (size_t)material->texture.width * material->texture.height;
    return size;
}

void clv_key_add_level(clv_cache_entry *entry, const clv_level *level) {
    if (!CLV_RESERVE(&entry->arena, entry->key, key_size_of(level))) return;
    const clv_array_place *place = NULL;
    for (uint32_t i = 0; (place = clv_level_array(i)); i++) {
        if (place->offset == offsetof(clv_level, elements)) continue;
        const clv_any_array items = clv_get_array(level, *place);
        CLV_KEY_ADD_VALUE(entry, items.count);
        clv_bytes_append(&entry->arena, &entry->key, items.at, items.count * place->item_size);
    }
    CLV_EACH (const clv_material, material, level->materials) {
        const clv_texture *texture = &material->texture;
        const uint32_t shape[] = {texture->width, texture->height, texture->mips[0] != NULL};
        clv_key_add_text(entry, material->name);
        CLV_KEY_ADD_VALUE(entry, material->traits);
        CLV_KEY_ADD_VALUE(entry, shape);
        clv_bytes_append(&entry->arena, &entry->key, texture->mips[0],
                         (size_t)shape[0] * shape[1] * shape[2]);
    }
}

bool clv_same_key(const clv_cache_entry *kept, const clv_cache_entry *wanted) {
    return kept->key.count && !wanted->arena.exhausted && kept->key.count == wanted->key.count &&
           memcmp(kept->key.at, wanted->key.at, kept->key.count) == 0;
}

void clv_cache_entry_clear(clv_cache_entry *entry) {
    clv_arena_free(&entry->arena);
    entry->key = (clv_bytes){0};
}
