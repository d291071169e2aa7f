#include "source/map/light_groups.h"

#include "game/keys.h"

#include <string.h>

uint32_t clv_light_group_of(clv_arena *arena, clv_group_set *set, const clv_entity *entity,
                            bool casts_by_default) {
    clv_entity group = {0};
    CLV_EACH (const clv_key, key, entity->keys)
        if (clv_is_face_light_key(key->name) && !strchr(key->name, '"') && !strchr(key->value, '"'))
            CLV_PUSH(arena, group.keys, *key);
    if (!casts_by_default && clv_key_number(&group, "_shadow", 0) <= 0)
        clv_set_key(arena, &group, "_shadow", "-1");
    if (!group.keys.count) return CLV_NONE;
    uint64_t hash = 0; /* a sum, so that the order of the keys does not count */
    CLV_EACH (const clv_key, key, group.keys)
        hash += clv_hash_mix(clv_hash_mix(0, clv_hash_bytes(key->name, strlen(key->name))),
                             clv_hash_bytes(key->value, strlen(key->value)));
    const uint32_t known = clv_table_find(&set->by_keys, hash), next = set->entities.count;
    if (known != CLV_NONE) return known;
    return CLV_PUSH(arena, set->entities, group) && clv_table_add(arena, &set->by_keys, hash, next)
               ? next
               : CLV_NONE;
}
