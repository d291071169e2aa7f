#include "light/setup/pictures.h"

#include "base/text.h"
#include "light/setup/lit_faces.h"

bool clv_pictures_start(clv_arena *arena, const clv_level *level, const clv_palette *palette,
                        clv_pictures *pictures) {
    *pictures = (clv_pictures){level, CLV_ZEROED(arena, clv_picture, (size_t)level->materials.count + 1),
                               palette ? clv_duplicate(arena, palette, sizeof *palette) : NULL};
    return !arena->exhausted;
}

const clv_picture *clv_read_picture(clv_arena *arena, const clv_pictures *pictures, uint32_t material) {
    const clv_level *level = pictures->level;
    clv_picture *picture =
        &pictures->at[material < level->materials.count ? material : level->materials.count];
    if (picture->rgba) return picture;
    const uint32_t source = clv_texture_to_read(level, material);
    const clv_texture_info texture = clv_level_texture(level, source);
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * texture.width * texture.height);
    if (!rgba) return NULL;
    clv_texture_pixels(level, source, pictures->palette, rgba);
    *picture = (clv_picture){texture.width, texture.height, rgba};
    return picture;
}

clv_vec3 clv_mean_colour(clv_arena *arena, const clv_pictures *pictures, uint32_t material) {
    const clv_picture *picture = clv_read_picture(arena, pictures, material);
    clv_vec sum = clv_xyz(0, 0, 0);
    double weight = 0;
    for (size_t i = 0; picture && i < (size_t)picture->width * picture->height; i++) {
        const uint8_t *texel = picture->rgba + 4 * i;
        sum = clv_along(sum, clv_xyz(texel[0], texel[1], texel[2]), texel[3]);
        weight += texel[3];
    }
    return clv_narrow(clv_scale(sum, 1 / (UINT8_MAX * clv_max(weight, 1))));
}

uint32_t clv_material_named(const clv_level *level, const char *name) {
    for (uint32_t i = 0; i < level->materials.count; i++)
        if (clv_same_name(level->materials.at[i].name, name)) return i;
    return CLV_NONE;
}
