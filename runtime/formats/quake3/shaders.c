/* What a shader's two words of flags mean. The compiler took them from its script. */
#include "base/text.h"
#include "formats/quake3/steps.h"

static uint32_t contents_of(const clv_q3_shader *shader) {
    static const struct {
        uint32_t stored, contents;
    } bits[] = {{0x1, CLV_SOLID},         {0x8, CLV_LAVA},
                {0x10, CLV_SLIME},        {0x20, CLV_WATER},
                {0x40, CLV_FOG},          {0x8000, CLV_AREA_PORTAL},
                {0x10000, CLV_CLIP},      {0x20000, CLV_MONSTER_CLIP},
                {0x400000, CLV_BOT_CLIP}, {0x40000000, CLV_TRIGGER},
                {0x80000000, CLV_NO_DROP}};
    uint32_t contents = shader->flags & CLV_Q3_LADDER ? CLV_LADDER : CLV_EMPTY;
    for (size_t i = 0; i < CLV_COUNT_OF(bits); i++)
        if (shader->contents & bits[i].stored) contents |= bits[i].contents;
    return contents;
}

uint32_t clv_q3_contents(const clv_level *level, uint32_t shader) {
    return contents_of(&CLV_Q3_RECORD(level, CLV_Q3_SHADERS, clv_q3_shader, shader));
}

static clv_material_traits traits_of(const clv_q3_shader *shader) {
    const uint32_t liquid = clv_main_contents(contents_of(shader) & CLV_LIQUID);
    clv_material_traits traits = {.surface = liquid ? CLV_SURFACE_LIQUID : CLV_SURFACE_WALL,
                                  .liquid = liquid == CLV_LAVA    ? CLV_LIQUID_LAVA
                                            : liquid == CLV_SLIME ? CLV_LIQUID_SLIME
                                                                  : CLV_LIQUID_WATER,
                                  .texture_flags = CLV_TEXTURE_EXTERNAL | CLV_TEXTURE_UNSIZED};
    if (shader->flags & CLV_Q3_SKY) {
        traits.surface = CLV_SURFACE_SKY;
        traits.texture_flags |= CLV_TEXTURE_SKY_BOX;
    }
    if (shader->flags & CLV_Q3_NO_DRAW) {
        traits.flags |= CLV_MATERIAL_NO_DRAW;
        traits.texture_flags |= CLV_TEXTURE_HIDDEN;
    }
    if (shader->flags & CLV_Q3_SLICK) traits.texture_flags |= CLV_TEXTURE_SLICK;
    if (shader->flags & CLV_Q3_NO_IMPACT) traits.texture_flags |= CLV_TEXTURE_NO_IMPACT;
    return traits;
}

void clv_q3_add_material(clv_level *level, const clv_q3_shader *shader) {
    const char *name = clv_text_copy(&level->arena, shader->name, sizeof shader->name);
    if (name)
        CLV_PUSH(&level->arena, level->materials, (clv_material){.name = name, .traits = traits_of(shader)});
}

bool clv_q3_read_shaders(clv_level *level, clv_error *error) {
    (void)error;
    for (uint32_t i = 0; i < clv_q3_count(level, CLV_Q3_SHADERS); i++) {
        clv_q3_add_material(level, &CLV_Q3_RECORD(level, CLV_Q3_SHADERS, clv_q3_shader, i));
        CLV_PUSH(&level->arena, level->mappings, (clv_mapping){.material = i});
    }
    return true;
}
