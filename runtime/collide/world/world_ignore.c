/* Pairs of bodies that never meet: by a call, or by the "_ignore" keys of their entities. */
#include "collide/world/world.h"

#include <string.h>

static bool has_word(const char *words, const char *word) {
    static const char separators[] = " ,\t";
    for (words += strspn(words, separators); *words; words += strspn(words, separators)) {
        const size_t length = strcspn(words, separators);
        if (length == strlen(word) && memcmp(words, word, length) == 0) return true;
        words += length;
    }
    return false;
}

bool clv_read_ignore_keys(clv_world *world) {
    for (uint32_t entity = 0; entity < world->level->entities.count; entity++) {
        const char *names = clv_entity_value(world->level, entity, "_ignore");
        if (names && !CLV_PUSH(&world->arena, world->ignore_keys, (clv_ignore_key){entity, names}))
            return false;
    }
    return true;
}

/* Whether a key has the name of an entity, which may be CLV_NONE. */
static bool names_entity(const clv_level *level, const clv_ignore_key *key, uint32_t entity) {
    const char *name = entity == 0 ? "worldspawn" : clv_entity_value(level, entity, "targetname");
    return name && has_word(key->names, name);
}

static void forget(clv_world *world, uint32_t slot, uint32_t other) {
    clv_indices *ignored = &world->details.at[slot].ignored;
    for (uint32_t i = ignored->count; i--;)
        if (ignored->at[i] == other) ignored->at[i] = ignored->at[--ignored->count];
    world->states.at[slot].ignores_some = ignored->count > 0;
}

static bool set_ignored(clv_world *world, uint32_t a, uint32_t b, bool ignored) {
    clv_indices *lists[2] = {&world->details.at[a].ignored, &world->details.at[b].ignored};
    if (ignored && !(CLV_RESERVE(&world->arena, *lists[0], 1) && CLV_RESERVE(&world->arena, *lists[1], 1)))
        return false;
    forget(world, a, b);
    forget(world, b, a);
    if (!ignored || a == b) return true;
    lists[0]->at[lists[0]->count++] = b;
    lists[1]->at[lists[1]->count++] = a;
    world->states.at[a].ignores_some = world->states.at[b].ignores_some = true;
    return true;
}

bool clv_apply_ignore_keys(clv_world *world, uint32_t slot) {
    const uint32_t own = world->details.at[slot].entity;
    if (own == CLV_NONE) return true;
    CLV_EACH (const clv_ignore_key, key, world->ignore_keys) {
        const bool is_own_key = key->entity == own, is_named = names_entity(world->level, key, own);
        for (uint32_t other = 0; (is_own_key || is_named) && other < world->details.count; other++) {
            const uint32_t theirs = world->details.at[other].entity;
            const bool ignored = (is_named && theirs == key->entity) ||
                                 (is_own_key && names_entity(world->level, key, theirs));
            if (ignored && !set_ignored(world, slot, other, true)) return false;
        }
    }
    return true;
}

void clv_forget_ignored(clv_world *world, uint32_t slot) {
    clv_indices *ignored = &world->details.at[slot].ignored;
    CLV_EACH (const uint32_t, other, *ignored) forget(world, *other, slot);
    ignored->count = 0;
}

bool clv_body_ignore(clv_world *world, clv_body a, clv_body b, bool ignored, clv_error *error) {
    const uint32_t first = clv_body_slot(world, a), second = clv_body_slot(world, b);
    if (first == CLV_NONE || second == CLV_NONE) return CLV_STALE_BODY(error);
    return set_ignored(world, first, second, ignored) || CLV_OUT_OF_MEMORY(error, NULL);
}
