#include "light/setup/pictures.h"

#include "base/text.h"
#include "geometry/elementary.h"
#include "light/setup/lit_faces.h"

bool clv_pictures_start(clv_arena *arena, const clv_level *level, const clv_palette *palette,
                        clv_picture_finder finder, clv_light_pictures *pictures) {
    *pictures =
        (clv_light_pictures){level, CLV_ZEROED(arena, clv_light_picture, (size_t)level->materials.count + 1),
                             palette ? clv_duplicate(arena, palette, sizeof *palette) : NULL, finder};
    return !arena->exhausted;
}

/* With no pixels when memory runs out. */
static clv_light_picture decode(clv_arena *arena, const clv_light_pictures *pictures, uint32_t material) {
    static const uint8_t mid_grey[] = {128, 128, 128, UINT8_MAX};
    if (pictures->finder.find &&
        clv_material_at(pictures->level, material)->traits.texture_flags & CLV_TEXTURE_EXTERNAL) {
        const clv_light_picture found = pictures->finder.find(pictures->finder.user, arena, material);
        return found.rgba ? found : (clv_light_picture){1, 1, mid_grey};
    }
    const uint32_t source = clv_texture_to_read(pictures->level, material);
    const clv_texture_info texture = clv_level_texture(pictures->level, source);
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * texture.width * texture.height);
    if (!rgba) return (clv_light_picture){0};
    clv_texture_pixels(pictures->level, source, pictures->palette, rgba);
    return (clv_light_picture){texture.width, texture.height, rgba};
}

const clv_light_picture *clv_read_picture(clv_arena *arena, const clv_light_pictures *pictures,
                                          uint32_t material) {
    const uint32_t count = pictures->level->materials.count;
    clv_light_picture *picture = &pictures->at[material < count ? material : count];
    if (!picture->rgba) *picture = decode(arena, pictures, material);
    return picture->rgba ? picture : NULL;
}

clv_vec clv_mean_colour(clv_arena *scratch, const clv_light_pictures *pictures, uint32_t material,
                        float gamma) {
    double levels[UINT8_MAX + 1];
    for (uint32_t i = 0; i <= UINT8_MAX; i++)
        levels[i] = gamma == 1 ? (float)i : UINT8_MAX * clv_power((float)i / UINT8_MAX, gamma);
    const clv_mark mark = clv_arena_mark(scratch);
    const clv_light_picture picture = decode(scratch, pictures, material);
    clv_vec sum = clv_xyz(0, 0, 0);
    double weight = 0;
    for (size_t i = 0; picture.rgba && i < (size_t)picture.width * picture.height; i++) {
        const uint8_t *texel = picture.rgba + 4 * i;
        sum = clv_along(sum, clv_xyz(levels[texel[0]], levels[texel[1]], levels[texel[2]]), texel[3]);
        weight += texel[3];
    }
    clv_arena_rewind(scratch, mark);
    return clv_scale(sum, 1 / (UINT8_MAX * clv_max(weight, 1)));
}

uint32_t clv_material_named(const clv_level *level, const char *name) {
    for (uint32_t i = 0; i < level->materials.count; i++)
        if (clv_same_name(level->materials.at[i].name, name)) return i;
    return CLV_NONE;
}
