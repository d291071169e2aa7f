#include "formats/quake2/texinfo.h"

#include "base/name_table.h"
#include "base/text.h"
#include "formats/quake2/flags.h"
#include "level/check.h"

#include <string.h>

static clv_surface surface_of(uint32_t flags) {
    if (flags & CLV_Q2_SIDE_SKY) return CLV_SURFACE_SKY;
    if (flags & CLV_Q2_SIDE_WARP) return CLV_SURFACE_LIQUID;
    return flags & CLV_Q2_SIDE_ALPHA_TEST ? CLV_SURFACE_FENCE : CLV_SURFACE_WALL;
}

/* The sky often has the flag for no drawing too, and is drawn all the same. */
clv_material_traits clv_quake2_traits(uint32_t flags, uint32_t value) {
    clv_material_traits traits = {.surface = surface_of(flags),
                                  .texture_flags = CLV_TEXTURE_EXTERNAL | CLV_TEXTURE_UNSIZED,
                                  .side_flags = flags,
                                  .side_value = value};
    if (flags & CLV_Q2_SIDE_SKY) traits.texture_flags |= CLV_TEXTURE_SKY_BOX | CLV_TEXTURE_NO_IMPACT;
    if (flags & CLV_Q2_SIDE_WARP) traits.texture_flags |= CLV_TEXTURE_WARPED;
    if (flags & CLV_Q2_SIDE_FLOWING) traits.texture_flags |= CLV_TEXTURE_FLOWING;
    if (flags & CLV_Q2_SIDE_SLICK) traits.texture_flags |= CLV_TEXTURE_SLICK;
    if ((flags & (CLV_Q2_SIDE_NO_DRAW | CLV_Q2_SIDE_SKY)) == CLV_Q2_SIDE_NO_DRAW) {
        traits.texture_flags |= CLV_TEXTURE_HIDDEN;
        traits.flags |= CLV_MATERIAL_NO_DRAW;
    }
    if (!(flags & CLV_Q2_SIDE_SKY))
        traits.transparency = flags & CLV_Q2_SIDE_THIRD_OPAQUE        ? 0.67f
                              : flags & CLV_Q2_SIDE_TWO_THIRDS_OPAQUE ? 0.34f
                                                                      : 0;
    return traits;
}

/* `firsts` gets the first texinfo of each material. False when memory runs out. */
static bool add_mappings(clv_level *level, const clv_quake2_data *data, clv_arena *scratch,
                         clv_indices *firsts) {
    clv_name_table by_key = {.ignores_case = true};
    if (!CLV_RESERVE(&level->arena, level->mappings, data->texinfos.count)) return false;
    CLV_EACH (const clv_q2_texinfo, texinfo, data->texinfos) {
        const char *key =
            clv_text_format(scratch, "%x %x %.32s", texinfo->flags, texinfo->value, texinfo->name);
        clv_mapping mapping = {.material = clv_name_table_find(&by_key, key),
                               .flags = texinfo->flags & CLV_Q2_SIDE_UNLIT ? CLV_MAPPING_UNLIT : 0};
        if (mapping.material == CLV_NONE) {
            const char *name = clv_text_copy(&level->arena, texinfo->name, sizeof texinfo->name);
            mapping.material = level->materials.count;
            if (!key || !name || !clv_name_table_add(scratch, &by_key, key, mapping.material) ||
                !CLV_PUSH(scratch, *firsts, level->mappings.count) ||
                !CLV_PUSH(&level->arena, level->materials,
                          (clv_material){.name = name,
                                         .traits = clv_quake2_traits(texinfo->flags, texinfo->value)}))
                return false;
        }
        memcpy(mapping.axes, texinfo->axes, sizeof mapping.axes);
        level->mappings.at[level->mappings.count++] = mapping;
    }
    return true;
}

/* Lists a ring of frames twice over, so that each of its materials has a run that starts with itself. */
static void link_ring(clv_level *level, bool *linked, uint32_t start) {
    const uint32_t first = level->frames.count;
    for (uint32_t at = start; at != CLV_NONE && !linked[at]; at = level->materials.at[at].next_frame - 1) {
        linked[at] = true;
        CLV_PUSH(&level->arena, level->frames, at);
    }
    const uint32_t count = level->frames.count - first;
    if (count < 2 || !CLV_RESERVE(&level->arena, level->frames, count)) {
        level->frames.count = first;
        return;
    }
    for (uint32_t i = first; i < first + count; i++) {
        clv_material *material = &level->materials.at[level->frames.at[i]];
        material->frames[0] = material->frames[1] = (clv_range){i, count};
        level->frames.at[level->frames.count++] = level->frames.at[i];
    }
}

bool clv_quake2_link_animations(clv_level *level) {
    clv_arena scratch = {0};
    bool *linked = CLV_ZEROED(&scratch, bool, level->materials.count);
    level->frames.count = 0;
    for (uint32_t i = 0; linked && i < level->materials.count; i++) link_ring(level, linked, i);
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}

/* Engines take 0, like any negative number, for no next frame. */
static void find_next_frames(clv_level *level, const clv_quake2_data *data, const uint32_t *firsts) {
    for (uint32_t i = 0; i < level->materials.count; i++) {
        const uint32_t next = data->texinfos.at[firsts[i]].next;
        if (next && next < level->mappings.count)
            level->materials.at[i].next_frame = level->mappings.at[next].material + 1;
    }
}

bool clv_quake2_read_texinfos(clv_level *level, const clv_quake2_data *data, clv_error *error) {
    for (uint32_t i = 0; i < data->texinfos.count; i++)
        if ((int32_t)data->texinfos.at[i].next > 0 && data->texinfos.at[i].next >= data->texinfos.count)
            return clv_report_damage(level, "texture mapping", i, "has a next frame that is not there",
                                     error);
    clv_arena scratch = {0};
    clv_indices firsts = {0};
    if (add_mappings(level, data, &scratch, &firsts) && firsts.at) find_next_frames(level, data, firsts.at);
    clv_arena_retire(&scratch, &level->arena);
    return (!level->arena.exhausted && clv_quake2_link_animations(level)) ||
           CLV_OUT_OF_MEMORY(error, level->name);
}
