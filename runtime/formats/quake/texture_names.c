#include "formats/quake/texture_names.h"

#include "base/name_table.h"
#include "base/text.h"

#include <string.h>

static clv_surface surface_of(const char *name) {
    if (*name == '*') return CLV_SURFACE_LIQUID;
    if (*name == '{') return CLV_SURFACE_FENCE;
    return clv_name_starts(name, "sky") ? CLV_SURFACE_SKY : CLV_SURFACE_WALL;
}

clv_liquid clv_liquid_of_name(const char *texture) {
    if (clv_name_starts(texture, "*lava")) return CLV_LIQUID_LAVA;
    if (clv_name_starts(texture, "*slime")) return CLV_LIQUID_SLIME;
    return clv_name_starts(texture, "*tele") ? CLV_LIQUID_TELEPORTER : CLV_LIQUID_WATER;
}

/* Teleporters and other odd liquids make no sound. */
static uint32_t sound_of(const char *name) {
    static const struct {
        const char *prefix;
        uint32_t contents;
    } sounds[] = {{"*water", CLV_WATER},
                  {"*04water", CLV_WATER},
                  {"*slime", CLV_SLIME},
                  {"*lava", CLV_LAVA},
                  {"sky", CLV_SKY}};
    for (size_t i = 0; i < CLV_COUNT_OF(sounds); i++)
        if (clv_name_starts(name, sounds[i].prefix)) return sounds[i].contents;
    return CLV_EMPTY;
}

clv_material_traits clv_quake_traits(const char *name) {
    clv_material_traits traits = {surface_of(name), clv_liquid_of_name(name), .sound = sound_of(name)};
    if (clv_same_name(name, "trigger")) traits.flags |= CLV_MATERIAL_NO_LIGHTMAP;
    if (!*name || clv_name_ends(name, "skip") || clv_same_name(name, "null"))
        traits.flags |= CLV_MATERIAL_NO_DRAW;
    return traits;
}

/* From 0 for +0name, and from CLV_QUAKE_FRAMES for +aname; random tiles count alike. CLV_NONE for a
 * still. */
static uint32_t frame_of(const clv_material *material) {
    const char *name = material->name;
    if (name[0] != '+' && !(material->traits.texture_flags & CLV_TEXTURE_RANDOM_TILES)) return CLV_NONE;
    const char mark = clv_lower(name[1]);
    if (mark >= '0' && mark <= '9') return (uint32_t)(mark - '0');
    return mark >= 'a' && mark < 'a' + CLV_QUAKE_FRAMES ? (uint32_t)(mark - 'a') + CLV_QUAKE_FRAMES
                                                        : CLV_NONE;
}

/* The materials whose names differ only by their frame. */
typedef struct {
    uint32_t materials[2 * CLV_QUAKE_FRAMES]; /* by frame_of; CLV_NONE for a gap */
} animation;

typedef CLV_ARRAY(animation) animations;

/* Adds one where the stem is new. NULL when memory runs out. */
static animation *find_animation(clv_arena *arena, animations *all, clv_name_table *by_stem,
                                 const char *stem) {
    const uint32_t index = clv_name_table_find(by_stem, stem);
    if (index < all->count) return &all->at[index];
    animation added;
    memset(added.materials, UINT8_MAX, sizeof added.materials);
    if (!CLV_PUSH(arena, *all, added) || !clv_name_table_add(arena, by_stem, stem, all->count - 1))
        return NULL;
    return &all->at[all->count - 1];
}

/* Lists its frames in two runs, with no gaps, and points each of its materials at them. */
static void link_frames(clv_level *level, const animation *frames) {
    clv_range runs[2] = {{0}};
    for (uint32_t frame = 0; frame < 2 * CLV_QUAKE_FRAMES; frame++) {
        if (frames->materials[frame] == CLV_NONE) continue;
        clv_range *run = &runs[frame / CLV_QUAKE_FRAMES];
        if (!run->count++) run->first = level->frames.count;
        CLV_PUSH(&level->arena, level->frames, frames->materials[frame]);
    }
    for (uint32_t frame = 0; frame < 2 * CLV_QUAKE_FRAMES; frame++) {
        if (frames->materials[frame] == CLV_NONE) continue;
        const clv_range own = runs[frame / CLV_QUAKE_FRAMES], other = runs[1 - frame / CLV_QUAKE_FRAMES];
        clv_material *material = &level->materials.at[frames->materials[frame]];
        material->frames[0] = own;
        material->frames[1] = other.count ? other : own;
    }
}

bool clv_quake_link_animations(clv_level *level) {
    clv_arena scratch = {0};
    animations all = {0};
    clv_name_table by_stem[2] = {{.ignores_case = true}, {.ignores_case = true}}; /* the second is of tiles */
    for (uint32_t i = 0; i < level->materials.count; i++) {
        const char *name = level->materials.at[i].name;
        const uint32_t frame = frame_of(&level->materials.at[i]);
        animation *found =
            frame != CLV_NONE ? find_animation(&scratch, &all, &by_stem[*name != '+'], name + 2) : NULL;
        if (found) found->materials[frame] = i;
    }
    level->frames.count = 0;
    CLV_EACH (const animation, each, all) link_frames(level, each);
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}
